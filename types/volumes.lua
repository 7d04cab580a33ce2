---@meta

---The centre of what the last frame drew of an object, or of one of its parts: a vec2 if it was drawn flat.
---@param object any
---@param part? any
---@param options? reticle.ViewOptions
---@return vec3|vec2|nil center nil if it was not drawn
function reticle.center(object, part, options) end

---@class reticle.VolumeOptions: reticle.ViewOptions
---@field filter? fun(object: any, part: any): any what it rejects is not there
---@field ignore? any[] objects that are not there
---@field alpha? number texels under this opacity (128) are holes
---@field target? image read the draws made into this image

---@class reticle.OverlapOptions: reticle.VolumeOptions
---@field visible? boolean keep only the objects in a clear line from the centre, and give their `exposure`

---One hit for each object with surface inside a sphere, at its nearest point, nearest first.
---@param center reticle.Target
---@param radius number
---@param options? reticle.OverlapOptions
---@return reticle.Hit[]
function reticle.overlap(center, radius, options) end

---@class reticle.SeesOptions: reticle.VolumeOptions
---@field forward? vec2|vec3
---@field cone? number the largest angle from `forward`, in degrees (180)
---@field range? number

---A hit on some visible piece of an object. An object as `from` looks from its centre, and through itself.
---@param from reticle.Target
---@param object any
---@param options? reticle.SeesOptions
---@return reticle.Hit? hit
---@return "range"|"cone"|"hidden"? why
function reticle.sees(from, object, options) end

---@class reticle.MoveOptions: reticle.VolumeOptions
---@field radius number
---@field height? number of an upright capsule that stands on `pos`; without it, a sphere is centred there
---@field stair? number the highest step that it climbs (0)
---@field slope? number the steepest slope that it climbs, in degrees (45)

---Moves a sphere or a capsule through the last frame, sliding along what it meets.
---@param pos reticle.Target
---@param step vec2|vec3
---@param options reticle.MoveOptions
---@return vec3|vec2 position a vec2 if `pos` is 2D
---@return boolean grounded
---@return reticle.Hit[] hits in the order in which it met them
function reticle.move(pos, step, options) end

---`dir` turned toward `toward` by at most an angle, with its length kept.
---@generic V: vec2|vec3
---@param dir V
---@param toward vec2|vec3
---@param degrees number
---@return V
function reticle.turn(dir, toward, degrees) end
