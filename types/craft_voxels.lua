---@meta

EAST = 0
SOUTH = 1
WEST = 2
NORTH = 3
UP = 4
DOWN = 5
ALL = 6

EMPTY = 0
SOLID = 1
TRANSLUCENT = 3
CUTOUT = 5

REPLACE = 0
UNION = 1
INTERSECT = 2
CLEAR = 3

STEP = 1

BLOCK_ID = "id"
BLOCK_NAME = "name"
BLOCK_STATE = "state"
COLOR = "color"

---For `entity:add`: `(craft.volume[, x, y, z])`, or `(craft.volume, asset)`.
craft.volume = {}

---Whatever is put in `static` can be read from here, and from every block type.
---@class craft.Blocks
---@field static table
---@field [string] any
craft.block = { static = {} }

---@class craft.Scene
---@field voxels craft.Terrain

---What volumes and terrain share. A position is a vec3 or three numbers.
---@class craft.Voxels
local Voxels = {}

---Takes a position, and then an id, a name, pairs of a key and a value, or a table of those.
---@param ... any
function Voxels:set(...) end

---Takes a position, and then keys. Returns a value for each key, or the block if there is none; nil outside.
---@param ... any
---@return any ...
function Voxels:get(...) end

---@return integer x
---@return integer y
---@return integer z
function Voxels:size() end

---@param name string
---@return integer
function Voxels:blockID(name) end

---Calls `visit` for each cell along a ray, until it returns true. `id` is nil outside.
---@param origin vec3
---@param direction vec3
---@param distance number
---@param visit fun(coord: vec3, id: integer?, face: vec3): boolean?
function Voxels:raycast(origin, direction, distance, visit) end

---Sets the brush. It takes what `set` does, without the position.
---@param ... any
function Voxels:fill(...) end

---@param style integer REPLACE, UNION, INTERSECT or CLEAR
function Voxels:fillStyle(style) end

---Paints one position.
---@param ... vec3|number
function Voxels:block(...) end

---Paints between two corners, both included.
---@param ... vec3|number
function Voxels:box(...) end

---Paints between two ends.
---@param ... vec3|number
function Voxels:line(...) end

---Takes a position and a radius.
---@param ... vec3|number
function Voxels:sphere(...) end

---Takes two corners, and a function to call for each cell.
---@param ... vec3|number|fun(x: integer, y: integer, z: integer, id: integer?)
function Voxels:iterateBounds(...) end

---Takes two corners.
---@param ... vec3|number
---@return boolean
function Voxels:isRegionLoaded(...) end

---Takes a position, and the sixtieths of a second until its block's `blockUpdate`.
---@param ... vec3|number
function Voxels:updateBlock(...) end

---@class craft.Volume: craft.Voxels
---@field entity craft.Entity
---@field model craft.Model It follows the volume, and outlives it
local Volume = {}

---Keeps what fits.
---@param x integer
---@param y integer
---@param z integer
function Volume:resize(x, y, z) end

---@param asset any A .cvox file
function Volume:load(asset) end

---@param asset any
function Volume:save(asset) end

---@return table snapshot
function Volume:saveSnapshot() end

---@param snapshot table
function Volume:loadSnapshot(snapshot) end

---Gives each cell the value at x / 16, y / height, z / 16 as its id.
---@param noise craft.Noise
function Volume:setWithNoise(noise) end

---@class craft.Terrain: craft.Voxels
---@field blocks craft.BlockTypes
---@field coordinates vec3 The middle of what is shown, in blocks
---@field visibleRadius number In chunks
---@field visibleChunks integer
---@field generatingChunks integer
---@field meshingChunks integer
local Terrain = {}

---Makes the terrain anew, and empty.
---@param chunks vec3
---@param chunkSize? vec3
function Terrain:resize(chunks, chunkSize) end

---Runs `source` with globals of its own, and then calls its function `name` with each chunk that comes into range.
---@param source string
---@param name string
function Terrain:generate(source, name) end

---Keeps edited chunks in that folder of the project.
---@param name string
function Terrain:enableStorage(name) end

function Terrain:disableStorage() end

---@param name string
function Terrain:deleteStorage(name) end

---@class craft.BlockTypes
---@field Empty craft.BlockType
---@field Solid craft.BlockType
---@field [string] craft.BlockType
local BlockTypes = {}

---@param name string
---@return craft.BlockType
function BlockTypes:new(name) end

---@param name string In any case
---@return craft.BlockType?
function BlockTypes:get(name) end

---@return craft.BlockType[]
function BlockTypes:all() end

---@param pack string
function BlockTypes:addAssetPack(pack) end

---Functions that are put here become methods of its blocks.
---@class craft.BlockType
---@field id integer
---@field name string
---@field geometry integer SOLID, TRANSPARENT, TRANSLUCENT or EMPTY
---@field renderPass integer OPAQUE or TRANSLUCENT
---@field tinted boolean Its state is a colour
---@field scripted boolean
---@field dynamic boolean Each of its blocks keeps a table and an entity
---@field static table
---@field state craft.BlockState
---@field setTexture fun(face: integer, picture: any)
---@field setColor fun(face: integer, color: color)
---@field created? fun(self: craft.Block)
---@field destroyed? fun(self: craft.Block)
---@field blockUpdate? fun(self: craft.Block, ticks: integer)
---@field buildModel? fun(self: craft.Block, model: craft.BlockModel)
---@field update? fun(self: craft.Block, seconds: number)
---@field load? fun(self: craft.Block)
---@field [string] any

---@class craft.BlockState
---@field addFlag fun(self: craft.BlockState, name: string, default?: boolean)
---@field addRange fun(self: craft.BlockState, name: string, min: integer, max: integer, default?: integer)

---@class craft.Block
---@field x integer
---@field y integer
---@field z integer
---@field name string
---@field class craft.BlockType
---@field voxels craft.Terrain|craft.Volume
---@field entity craft.Entity Of a dynamic block
---@field xyz fun(self: craft.Block): integer, integer, integer
---@field get fun(self: craft.Block, ...: string): ...
---@field set fun(self: craft.Block, ...: any)
---@field schedule fun(self: craft.Block, ticks: number)
---@field [string] any

---@class craft.BlockModel
---@field clear fun(self: craft.BlockModel)
---@field addElement fun(self: craft.BlockModel, box: {lower: vec3, upper: vec3, textures: any, ao: boolean?, collision: integer?})
---@field rotateY fun(self: craft.BlockModel, quarters: integer)
