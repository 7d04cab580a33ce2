---@meta

---@class reticle.ShotsOptions
---@field radius? number Of each shot. Default 0.
---@field gravity? vec2|vec3
---@field drag? number Speed falls by a factor of e in `1 / drag` seconds. Default 0.
---@field life? number Seconds. Default 10.
---@field turn? number Degrees a second at which a shot turns toward its `target`. Default 0.
---@field bounce? number The share of its speed that a shot keeps on meeting scenery. By default it ends there.
---@field pierce? integer Objects that a shot goes through. Default 0.
---@field filter? fun(object: any, part: any): any Shots pass through what it rejects.
---@field ignore? any[] Objects to pass through.
---@field scenery? any[] Objects that count as scenery, such as the walls of a 2D game.
---@field view? reticle.View Shots fly in its world.

---@class reticle.FireOptions
---@field owner? any The shot passes through it. Default: `from`, if that is an object.
---@field target? any What the shot homes on.
---@field data? any Anything; hits and `each` give it back.

---@class reticle.ShotHit: reticle.Hit
---@field owner any
---@field data any
---@field velocity vec2|vec3 On arrival.
---@field time number Seconds into the update.
---@field ended boolean False if the shot pierced or bounced.

---A pool of shots that fly by the same rules.
---@class reticle.Shots
---@field count integer
local Shots = {}

---Adds a shot. The pool is 2D if its first shot is.
---@param from any A position, or an object.
---@param velocity vec2|vec3
---@param options? reticle.FireOptions
function Shots:fire(from, velocity, options) end

---Moves every shot along its whole step, through the last finished frame. Returns the hits in order of time.
---@param dt number
---@return reticle.ShotHit[]
function Shots:update(dt) end

---Draws them all at once. Pictures face the camera; a mesh's z axis (x in 2D) points along the flight.
---@param look reticle.Picture|mesh
---@param size? number|vec2 A picture's width, or width and height; a mesh's scale.
function Shots:draw(look, size) end

---An iterator of each shot's position, velocity and data, oldest first.
---@return fun(): vec2|vec3, vec2|vec3, any
function Shots:each() end

---Removes every shot.
function Shots:clear() end

---Makes a pool of shots, which moves, tests and draws them in bulk.
---@param options? reticle.ShotsOptions
---@return reticle.Shots
function reticle.shots(options) end
