---@meta

---A screen point: a touch, a vec2, or any table with `x` and `y`.
---@alias reticle.Point vec2|{x: number, y: number}|userdata

---A vector, a table with `pos`, `position` or `x`, `y` and perhaps `z`, or an object tagged in the last frame.
---@alias reticle.Target any

---@class reticle.ViewOptions
---@field view? reticle.View positions going in and out are in its world

---A camera, frozen at one moment.
---@class reticle.View
---@field eye vec3
---@field forward vec3 of length 1
---@field matrix matrix from the world to clip space
local View = {}

---The ray through a screen point.
---@param point reticle.Point
---@return reticle.Ray
function View:ray(point) end

---Where a target appears.
---@param target reticle.Target
---@return vec2? point nil if it is behind the camera
---@return number|"behind" depth along `forward`
---@return boolean? onScreen
function View:project(target) end

---A snapshot of the main camera, or with "current", of the camera and clip now in effect.
---@param world? matrix applied first; a game that scrolls with `translate` passes `modelMatrix()`
---@return reticle.View
---@overload fun(current: "current", world?: matrix): reticle.View
function reticle.view(world) end

---Where a target appears to the main camera.
---@param target reticle.Target
---@param options? reticle.ViewOptions
---@return vec2? point nil if it is behind the camera
---@return number|"behind" depth along the camera's forward direction
---@return boolean? onScreen
function reticle.project(target, options) end

---@class reticle.Ray
---@field origin vec3
---@field dir vec3 of length 1
local Ray = {}

---The position this far along the ray.
---@param distance number
---@return vec3
function Ray:at(distance) end

---Where the ray meets a plane, if it does.
---@param point reticle.Target
---@param normal vec2|vec3
---@return vec3? position
---@return number? distance
function Ray:plane(point, normal) end

---Where the ray first touches a solid sphere, if it does.
---@param center reticle.Target
---@param radius number
---@return vec3? position
---@return number? distance
function Ray:sphere(center, radius) end

---Where the ray first touches a solid box, if it does.
---@param min vec2|vec3
---@param max vec2|vec3
---@return vec3? position
---@return number? distance
function Ray:box(min, max) end

---How far the target is from the point of the ray that is as far from the origin as the target.
---@param target reticle.Target
---@return number
function Ray:error(target) end

---The main camera's ray through a screen point, or any ray.
---@param point reticle.Point
---@param options? reticle.ViewOptions
---@return reticle.Ray
---@overload fun(origin: reticle.Target, dir: vec2|vec3): reticle.Ray
function reticle.ray(point, options) end

---How far a shot at a screen point passes from a target, in world units.
---@param FOV number degrees, as given to `perspective`
---@param camPos vec3
---@param camLook vec3
---@param enemyPos reticle.Target
---@param point reticle.Point
---@return number
---@overload fun(enemyPos: reticle.Target, point: reticle.Point, options?: reticle.ViewOptions): number
function ShootError(FOV, camPos, camLook, enemyPos, point) end

---Later draws belong to `object`, until the next tag or `popMatrix`. With nil they are scenery, and shots pass through
---those under `false`.
---@param object? any
---@param part? any
function reticle.tag(object, part) end

---@class reticle.Hit
---@field object any nil for scenery
---@field part any the mesh's region, or else its bone, or else the tag's part
---@field bone string? of a model: the one with the most weight at the hit
---@field point vec3
---@field normal vec3 of length 1, facing the ray
---@field distance number
---@field uv vec2? texture coordinates
---@field triangle integer? of a mesh, from 1
---@field instance integer? of a mesh, from 1
---@field screen vec2? nil behind the camera
---@field offset number points between the finger and the hit
---@field exposure number? of an `overlap` with `visible`: the share of the surface that is in the clear

---@class reticle.PickOptions: reticle.ViewOptions
---@field radius? number a pick's tolerance in points, or a cast's sphere in world units
---@field range? number the farthest distance that counts
---@field filter? fun(object: any, part: any): any shots pass through the objects that it rejects
---@field ignore? any[] objects that shots pass through
---@field alpha? number texels under this opacity (128) are holes
---@field all? boolean return an array of hits, nearest first, ending with the first scenery
---@field target? image read the draws made into this image

---The first thing at a screen point in the last frame.
---@param point reticle.Point
---@param options? reticle.PickOptions
---@return reticle.Hit? hit with `all`, an array of them
---@return "nothing"|"range"? why
function reticle.pick(point, options) end

---The first thing along a segment or a ray in the last frame. From a vec2, it crosses the tagged flat draws.
---@param from reticle.Target
---@param to reticle.Target
---@param options? reticle.PickOptions
---@return reticle.Hit? hit with `all`, an array of them
---@return "nothing"|"range"? why
---@overload fun(ray: reticle.Ray, options?: reticle.PickOptions): reticle.Hit?, string?
function reticle.cast(from, to, options) end

---@alias reticle.PartRegion
---| {center: vec2|vec3, radius: number}
---| {min: vec2|vec3, max: vec2|vec3}
---| {first: integer, last: integer}
---| {mask: any, color?: color}

---@class mesh
local Mesh = {}

---Names a region of the mesh, in its own coordinates. The latest that holds a hit is its `part`.
---@param name string
---@param region reticle.PartRegion? nil removes it
---@return mesh self
function Mesh:part(name, region) end

---@class reticle.Model
---@field meshes mesh[] one for each group and material
---@field bounds {min: vec3, max: vec3, center: vec3, size: vec3}
---@field clips table<string|integer, number> each animation's length in seconds, by its name or else its number
---@field bones string[] the names of its nodes, parents first
local Model = {}

---Draws each of its meshes, in a pose or else at rest.
---@param pose? reticle.Pose
---@param instances? integer
---@overload fun(self: reticle.Model, instances: integer)
function Model:draw(pose, instances) end

---A new pose: that of a clip at a time, or with no clip the rest pose.
---@param clip? string|integer
---@param time? number seconds (0)
---@param wraps? boolean false holds the clip's first and last poses, where it would start again
---@return reticle.Pose
function Model:pose(clip, time, wraps) end

---As `mesh:part`, for all of its meshes. Triangles are numbered through the whole model.
---@param name string
---@param region reticle.PartRegion|{bones: string[]}|nil bones take in those below; nil removes it
---@return reticle.Model self
function Model:part(name, region) end

---Where each node of a model is, and the weights of its morph targets.
---@class reticle.Pose
local Pose = {}

---A new pose: this one at 0, and `other` at 1.
---@param other reticle.Pose
---@param t number kept within 0 and 1
---@param node? string mix only this bone and those below it
---@return reticle.Pose
function Pose:mix(other, t, node) end

---Turns a bone about its own axes, in this pose.
---@param node string
---@param rotation quat
---@return reticle.Pose self
function Pose:turn(node, rotation) end

---The matrix from a bone's space to the model's.
---@param name string
---@return matrix
function Pose:node(name) end

---Loads an OBJ or glTF file. Its named groups are parts.
---@param asset any an asset key or "Pack:Name"
---@return reticle.Model
function reticle.model(asset) end

---@class reticle.LockOptions: reticle.ViewOptions
---@field cone? number degrees from the aim (180)
---@field range? number
---@field part? any the part to aim at, on objects that have it
---@field filter? fun(object: any, part: any): any which objects may be chosen
---@field ignore? any[] objects that are neither chosen nor in the way
---@field grace? number seconds for which a hidden object is held (0)
---@field stick? number degrees by which a rival must be better (0)
---@field target? image read the draws made into this image

---@class reticle.Lock: reticle.LockOptions
---@field object any
---@field point vec3? the centre of the object, or of its part; a visible piece if that is behind the eye
local Lock = {}

---Chooses the object with a visible piece nearest in angle to a point. Call it once a frame.
---@param point? reticle.Point the screen's centre by default
---@return any object
function Lock:update(point) end

---Switches to the neighbour in a direction on the screen, if there is one.
---@param direction vec2|"left"|"right"|"up"|"down"
---@return any object
function Lock:next(direction) end

---This frame's turn of the view, slowed near the locked object, plus a share of that object's own motion.
---@param turn vec2 degrees to the right and upward
---@param options? {slow: number?, follow: number?} shares from 0 to 1; each is 0.5 by default
---@return vec2
function Lock:assist(turn, options) end

---Lets go of the object.
function Lock:clear() end

---A lock-on.
---@param options? reticle.LockOptions
---@return reticle.Lock
function reticle.lock(options) end

---Overlays objects, parts, shots and sweeps. F3 switches it.
---@type boolean?
reticle.debug = nil
