---@meta

---@class reticle.Fog
---@field color? color White
---@field near? number The depth at which it starts; 0
---@field far? number The depth at which it hides everything; 100 beyond `near`

---@class reticle.PointLight
---@field position vec3
---@field color? color White
---@field range? number Where it has faded to nothing. Without it, it does not fade

---@class reticle.LightOptions
---@field direction? vec3 The way that the sun shines
---@field color? color The sun's
---@field ambient? color
---@field fog? reticle.Fog
---@field points? reticle.PointLight[] Up to 31

---Lights later meshes and models that have no shader of their own. It is part of the style. With no options, it is off.
---@param options? reticle.LightOptions
function reticle.light(options) end

---A box round the origin, with normals and texture coordinates.
---@param size? number|vec3
---@return mesh
function reticle.box(size) end

---@param radius? number
---@return mesh
function reticle.sphere(radius) end

---Along y, and centred on the origin.
---@param radius? number
---@param height? number
---@return mesh
function reticle.cylinder(radius, height) end

---Ground in x and z, centred on the origin.
---@param size number|vec2
---@param cells integer Along each side, up to 1024
---@param height? fun(x: number, z: number): number
---@return mesh
function reticle.terrain(size, cells, height) end
