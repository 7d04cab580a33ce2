---@meta

---Modules that give a number for each point in space, and may take others as their sources.
craft.noise = {}

---@class craft.Noise
---@overload fun(x: number, y: number, z: number): number
local Noise = {}

---Raises an error if a source is missing.
---@param x number
---@param y? number
---@param z? number
---@return number
---@overload fun(self: craft.Noise, point: vec3): number
function Noise:getValue(x, y, z) end

---@param index integer From 0
---@param source craft.Noise
function Noise:setSource(index, source) end

---@class craft.RidgedNoise: craft.Noise
---@field frequency number
---@field octaves integer From 1 to 30
---@field lacunarity number The factor between the frequencies of octaves
---@field seed integer

---@class craft.FractalNoise: craft.RidgedNoise
---@field persistence number The factor between the strengths of octaves

---@class craft.TurbulenceNoise: craft.Noise
---@field frequency number
---@field power number How far points move
---@field roughness integer From 1 to 30
---@field seed integer

---@class craft.ScaleOffsetNoise: craft.Noise
---@field scale number
---@field offset number

---@class craft.SelectNoise: craft.Noise
---@field falloff number Half the width of the blend at each bound
local Select = {}

---@param low number
---@param high number
function Select:setBounds(low, high) end

---Smooth noise, from about -1 to 1.
---@return craft.FractalNoise
function craft.noise.perlin() end

---Lumpy noise, like clouds.
---@return craft.FractalNoise
function craft.noise.billow() end

---Noise with sharp ridges.
---@return craft.RidgedNoise
function craft.noise.rigidMulti() end

---@param value? number
---@return craft.Noise
function craft.noise.const(value) end

---1 - y, kept from 0 to 1.
---@return craft.Noise
function craft.noise.gradient() end

---Its source, at a point moved by noise.
---@return craft.TurbulenceNoise
function craft.noise.turbulence() end

---@return craft.Noise
function craft.noise.abs() end

---@return craft.Noise
function craft.noise.invert() end

---Its source, worked out once for each point.
---@return craft.Noise
function craft.noise.cache() end

---Its source, worked out once for each column of `setWithNoise`.
---@param chunk? craft.Volume
---@return craft.Noise
function craft.noise.chunkCache2D(chunk) end

---Its source times `scale`, plus `offset`.
---@return craft.ScaleOffsetNoise
function craft.noise.scaleOffset() end

---Its source, at the multiplied point.
---@param x? number
---@param y? number
---@param z? number
---@return craft.Noise
function craft.noise.scale(x, y, z) end

---@return craft.Noise
function craft.noise.add() end

---@return craft.Noise
function craft.noise.multiply() end

---@return craft.Noise
function craft.noise.min() end

---@return craft.Noise
function craft.noise.max() end

---Source 0 unless it is zero, and otherwise source 1.
---@return craft.Noise
function craft.noise.merge() end

---Source 1 where source 2 is within the bounds, and otherwise source 0.
---@return craft.SelectNoise
function craft.noise.select() end

---Source 0, at the point plus sources 1, 2 and 3.
---@return craft.Noise
function craft.noise.displace() end
