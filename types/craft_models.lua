---@meta

OPAQUE = 4
TRANSPARENT = 2

---Loads an .obj, .gltf or .glb file, or makes an empty model.
---@overload fun(asset?: string|AssetKey): craft.Model
craft.model = {}

---@param size? vec3
---@param offset? vec3
---@return craft.Model
function craft.model.cube(size, offset) end

---A rectangle in x and z that faces +y.
---@param size? vec2
---@param offset? vec3
---@return craft.Model
function craft.model.plane(size, offset) end

---@param radius? number A negative one turns it inside out
---@param level? integer From 0 to 6; each has four times the triangles of the one before
---@param flat? boolean
---@return craft.Model
function craft.model.icosphere(radius, level, flat) end

---Triangles whose fronts are clockwise. The arrays are copies, and are those of the first submesh.
---@class craft.Model
---@field positions vec3[] Sets the number of vertices
---@field normals vec3[]
---@field colors color[]
---@field uvs vec2[]
---@field indices integer[] Three for each triangle, from 1
---@field material? craft.Material
---@field vertexCount integer Read only
---@field indexCount integer Read only
---@field submeshCount integer Read only
---@field bounds bounds Read only
---@field [string] any
local Model = {}

---Returns a vertex's position as three numbers, or sets it.
---@param vertex integer
---@param value? vec3
---@return number x, number y, number z
---@overload fun(self: craft.Model, vertex: integer, x: number, y: number, z: number)
function Model:position(vertex, value) end

---@param vertex integer
---@param value? vec3
---@return number x, number y, number z
---@overload fun(self: craft.Model, vertex: integer, x: number, y: number, z: number)
function Model:normal(vertex, value) end

---@param vertex integer
---@param value? vec2
---@return number u, number v
---@overload fun(self: craft.Model, vertex: integer, u: number, v: number)
function Model:uv(vertex, value) end

---@param vertex integer
---@param value? color
---@return number r, number g, number b, number a
---@overload fun(self: craft.Model, vertex: integer, r: number, g: number, b: number, a?: number)
function Model:color(vertex, value) end

---@param count integer
function Model:resizeVertices(count) end

---@param count integer
function Model:resizeIndices(count) end

---Appends indices.
---@param ... integer
function Model:addElement(...) end

---Empties every submesh.
function Model:clear() end

---Gives each triangle vertices of its own.
---@param submesh? integer
function Model:split(submesh) end

---@param submesh? integer
---@return craft.Material?
function Model:getMaterial(submesh) end

---@param material? craft.Material
---@param submesh? integer
function Model:setMaterial(material, submesh) end

---An upright box.
---@class bounds
---@field min vec3
---@field max vec3
---@field size vec3 Read only
---@field center vec3 Read only
---@field offset vec3 Read only; the same as `min`
---@field valid boolean Read only; no side is negative
local Bounds = {}

---@param min vec3
---@param max vec3
---@return bounds
function bounds(min, max) end

---Whether it meets another box, or a ray.
---@param other bounds
---@return boolean
---@overload fun(self: bounds, origin: vec3, direction: vec3): boolean
function Bounds:intersects(other) end

---Grows to hold a point.
---@param point vec3
function Bounds:encapsulate(point) end

---@param step vec3
function Bounds:translate(step) end

---@param size vec3
---@param offset vec3
function Bounds:set(size, offset) end

---Makes a material from `Materials:Basic`, `Specular`, `Standard` or `Skybox`, or from a Name.shader folder.
---@overload fun(asset: string|AssetKey): craft.Material
craft.material = { float = 1, vec2 = 2, vec3 = 3, vec4 = 4, texture2D = 5, cubeTexture = 6 }

---A Standard material with the pictures "Name Color", "Name Normal", "Name Roughness" and "Name AO".
---@param name string|AssetKey
---@return craft.Material
function craft.material.preset(name) end

---Not supported: its materials are Standard ones.
---@param asset any
---@return string
function craft.shader(asset) end

---@alias craft.Picture image|string|AssetKey|craft.Texture

---@class craft.Material
---@field diffuse vec3|color Reads as a vec3, in which 1 is full
---@field opacity number Shows once there is a `blendMode`
---@field map? craft.Picture
---@field offsetRepeat vec4 Texture coordinates are multiplied by z, w, and moved by x, y
---@field blendMode integer `NORMAL`, `ADDITIVE` or `MULTIPLY`. Assigning makes it transparent
---@field renderQueue integer `OPAQUE` or `TRANSPARENT`
---@field emissive vec3|color
---@field emissiveMap? craft.Picture
---@field specular vec3|color Of Specular
---@field shininess number Of Specular
---@field roughness number Of Standard
---@field metalness number Of Standard
---@field roughnessMap? craft.Picture
---@field metalnessMap? craft.Picture
---@field normalMap? craft.Picture
---@field normalScale vec2
---@field aoMap? craft.Picture
---@field aoMapIntensity number
---@field displacementMap? craft.Picture
---@field displacementScale number
---@field displacementBias number
---@field envMap? craft.CubeTexture What it mirrors, or what a Skybox shows
---@field envMapIntensity number
---@field reflectivity number
---@field refractionRatio number Changes nothing
---@field flipEnvMap number -1 mirrors the environment in x
---@field sky color Of Skybox
---@field horizon color Of Skybox
---@field ground color Of Skybox
---@field [string] any
local Material = {}

---For a Setup.lua: a name that the shader has defined if it is `on`, or one of `properties` is set.
---@param name string
---@param on boolean
---@param properties? string[]
function Material:addOption(name, on, properties) end

---For a Setup.lua: a field that feeds the uniform of its name.
---@param name string
---@param kind integer Such as `craft.material.float`
---@param default? any
function Material:addProperty(name, kind, default) end

---@class craft.Texture
local Texture = {}

---Changes nothing: mipmaps are made when they are needed.
function Texture:generateMipmaps() end

---@param picture craft.Picture
---@return craft.Texture
function craft.texture(picture) end

---@class craft.CubeTexture
local CubeTexture = {}

---Changes nothing.
function CubeTexture:generateMipmaps() end

---From the six views along -x, +x, -y, +y, +z and -z, or from one picture of a cross.
---@param pictures craft.Picture[]|craft.Picture
---@return craft.CubeTexture
function craft.cubeTexture(pictures) end
