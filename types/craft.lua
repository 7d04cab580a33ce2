---@meta

DIRECTIONAL = 0
POINT = 1
SPOT = 2

AR_NOT_AVAILABLE = 0
AR_LIMITED = 1
AR_NORMAL = 2
AR_WORLD_TRACKING = 0
AR_FACE_TRACKING = 1
AR_FEATURE_POINT = 1
AR_ESTIMATED_PLANE = 2
AR_EXISTING_PLANE = 8
AR_EXISTING_PLANE_CLIPPED = 16

---Codea's 3D engine.
craft = {}

---There is no augmented reality.
craft.ar = { isSupported = false, isFaceTrackingSupported = false }

---For `entity:add`: `(craft.camera[, fieldOfView, near, far])`, or `(craft.camera, orthoSize, near, far, true)`.
craft.camera = {}
---For `entity:add`: `(craft.light[, DIRECTIONAL, POINT or SPOT])`.
craft.light = {}
---For `entity:add`: `(craft.renderer[, model])`.
craft.renderer = {}

---Makes a world with a camera, a sun and a sky.
---@class craft.Scenes
---@field main? craft.Scene A scene that is updated and drawn before each `draw`
---@overload fun(): craft.Scene
craft.scene = {}

---@class craft.Scene
---@field camera craft.Entity
---@field sun craft.Entity It shines along its -y
---@field sky craft.Entity Its material is a Skybox
---@field ambientColor color
---@field fogEnabled boolean
---@field fogNear number The depth at which fog starts
---@field fogFar number The depth at which it hides everything
---@field fogColor color
---@field renderBatchCount integer Read only; the submeshes that the last draw showed
---@field renderBatchCullCount integer Read only; those that were out of view
---@field debug craft.Debug
---@field physics craft.Physics
---@field ar table Does nothing
---@field [string] any
local Scene = {}

---A new entity, at the origin.
---@return craft.Entity
function Scene:entity() end

---Runs physics, and each component's `fixedUpdate` and `update`.
---@param seconds? number `DeltaTime` unless given
function Scene:update(seconds) end

---Draws through every active camera.
---@param extra? function Called for each camera, to draw more among the entities
function Scene:draw(extra) end

---Lines in the world, which the next draw shows.
---@class craft.Debug
local Debug = {}

---@param from vec3
---@param to vec3
---@param color? color
function Debug:line(from, to, color) end

---@param box bounds
---@param color? color
function Debug:bounds(box, color) end

---A place in a scene, with components. Vectors are copies: assign a whole one. It takes keys of your own too.
---@class craft.Entity
---@field position vec3 Relative to the parent
---@field x number
---@field y number
---@field z number
---@field rotation quat
---@field eulerAngles vec3 Degrees. Set, they turn about z, x and y; read, about x, y and z
---@field scale vec3
---@field worldPosition vec3
---@field worldRotation quat
---@field forward vec3 Read only; its +z in the world
---@field up vec3 Read only; its +y
---@field right vec3 Read only; its +x, which is on a camera's left
---@field parent? craft.Entity Assigning keeps the local values
---@field children craft.Entity[] Read only
---@field active boolean
---@field model? craft.Model Its renderer's
---@field material? craft.Material Its renderer's
---@field [string] any
local Entity = {}

---Adds a component, in place of any of that type. A class is called with the entity and the other arguments.
---@param type table|function
---@param ... any
---@return any
function Entity:add(type, ...) end

---@param type table|function
---@return any
function Entity:get(type) end

---@param typeOrComponent any
function Entity:remove(typeOrComponent) end

---Takes it and its descendants out of the scene.
function Entity:destroy() end

---What targeting calls it and its descendants, as with `reticle.tag`: an object, scenery (nil), or nothing (false).
---@param object? any
---@param part? any
function Entity:setTag(object, part) end

---From its own space to the world.
---@param point vec3
---@return vec3
function Entity:transformPoint(point) end

---@param point vec3
---@return vec3
function Entity:inverseTransformPoint(point) end

---@param direction vec3
---@return vec3
function Entity:transformDirection(direction) end

---@param direction vec3
---@return vec3
function Entity:inverseTransformDirection(direction) end

---@class craft.Renderer
---@field entity craft.Entity Read only
---@field model? craft.Model
---@field material? craft.Material Overrides the model's own
---@field mask integer Cameras and lights must share a bit with it

---It shines along its entity's -y.
---@class craft.Light
---@field entity craft.Entity Read only
---@field type integer `DIRECTIONAL`, `POINT` or `SPOT`
---@field color color
---@field intensity number
---@field distance number Where it has faded to nothing; 0 for no fading
---@field decay number The power of that fading
---@field angle number Degrees from a spot's axis, outside which it is dark
---@field penumbra number Degrees inside which it is full
---@field mask integer

---It looks along its entity's +z.
---@class craft.Camera
---@field entity craft.Entity Read only
---@field fieldOfView number Degrees, from the bottom to the top
---@field nearPlane number
---@field farPlane number
---@field ortho boolean
---@field orthoSize number Half the height that is seen
---@field clearColor color
---@field clearColorEnabled boolean
---@field clearDepthEnabled boolean
---@field mask integer
---@field hdr boolean Light above 1 reaches a bloom effect
---@field colorTextureEnabled boolean Changes nothing
local Camera = {}

---Sets the part of the target that it fills, in fractions from the lower left; or returns it.
---@param x number
---@param y number
---@param width number
---@param height number
---@overload fun(self: craft.Camera): number, number, number, number
function Camera:viewport(x, y, width, height) end

---@param point vec2
---@return vec3 origin On the near plane
---@return vec3 direction
function Camera:screenToRay(point) end

---@param point vec3 With the distance along `forward` as z
---@return vec3
function Camera:screenToWorld(point) end

---@param position vec3
---@return vec2
function Camera:worldToScreen(position) end

---Draws the scene through this camera alone.
---@param extra? function
function Camera:draw(extra) end

---@param effect craft.BloomEffect
function Camera:addPostEffect(effect) end

---@class craft.BloomEffect
---@field threshold number The brightness above which light spreads
---@field softThreshold number From 0 to 1: how gently it starts to
---@field intensity number
---@field iterations number Each doubles how far it spreads

---@return craft.BloomEffect
function craft.bloomEffect() end
