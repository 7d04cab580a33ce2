---@meta

---For `entity:add`: `(craft.rigidbody, STATIC, KINEMATIC or DYNAMIC[, mass])`.
craft.rigidbody = {}

---The shapes of a rigid body. They ignore the entity's scale.
craft.shape = {}
---For `entity:add`: `(craft.shape.box, size[, offset])`.
craft.shape.box = {}
---For `entity:add`: `(craft.shape.sphere, radius[, offset])`.
craft.shape.sphere = {}
---For `entity:add`: `(craft.shape.capsule, radius, height)`.
craft.shape.capsule = {}
---For `entity:add`: `(craft.shape.model, model)`.
craft.shape.model = {}

---@class craft.BoxShape
---@field entity craft.Entity Read only
---@field size vec3 From side to side
---@field offset vec3

---@class craft.SphereShape
---@field entity craft.Entity Read only
---@field radius number
---@field offset vec3

---@class craft.CapsuleShape
---@field entity craft.Entity Read only
---@field radius number
---@field height number Along y, without the two caps
---@field offset vec3

---@class craft.ModelShape
---@field entity craft.Entity Read only
---@field model? craft.Model Its triangles are copied when it is assigned. A dynamic body has their convex hull

---Metres, kilograms, seconds and degrees. Vectors are in the world.
---@class craft.RigidBody
---@field entity craft.Entity Read only
---@field type integer `STATIC`, `KINEMATIC` or `DYNAMIC`
---@field mass number At 0, a dynamic body stays put
---@field centerOfMass vec3 Read only; the entity's origin
---@field linearVelocity vec3
---@field angularVelocity vec3
---@field linearFactor vec3 From 0 to 1: how much forces move it along each axis
---@field angularFactor vec3 From 0 to 1: how much they turn it about each axis
---@field linearDamping number From 0 to 1: the share of its velocity that it loses in a second
---@field angularDamping number
---@field friction number
---@field rollingFriction number
---@field restitution number
---@field group integer Two things meet if each one's group shares a bit with the other's mask
---@field mask integer
---@field awake boolean
---@field sleepingAllowed boolean
local RigidBody = {}

---Pushes it during the next step.
---@param force vec3
---@param worldPoint? vec3 Its centre unless given
function RigidBody:applyForce(force, worldPoint) end

---Turns it during the next step.
---@param torque vec3
function RigidBody:applyTorque(torque) end

---@alias craft.Hit {entity: craft.Entity?, point: vec3, normal: vec3, fraction: number, triangleIndex: integer?, barycentric: vec3?, uv: vec2?}

---@class craft.Physics
---@field gravity vec3
---@field paused boolean
local Physics = {}

---The first thing between `origin` and `origin + direction * distance`.
---@param origin vec3
---@param direction vec3
---@param distance number
---@param group? integer
---@param mask? integer
---@return craft.Hit?
function Physics:raycast(origin, direction, distance, group, mask) end

---The first thing that a sphere touches on that way.
---@param origin vec3
---@param direction vec3
---@param distance number
---@param radius number
---@param group? integer
---@param mask? integer
---@return craft.Hit?
function Physics:spherecast(origin, direction, distance, radius, group, mask) end

---The same as `spherecast`.
---@param origin vec3
---@param direction vec3
---@param distance number
---@param radius number
---@param group? integer
---@param mask? integer
---@return craft.Hit?
function Physics:sphereCast(origin, direction, distance, radius, group, mask) end
