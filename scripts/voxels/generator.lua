-- The code that voxels:generate is given. It has globals of its own, and random numbers that depend only on the chunk,
-- so a chunk comes out the same whenever it is made.
local native, spaces, volume = require("native"), require("voxels.spaces"), require("voxels.volume")
local floor = math.floor

local SHARED = [[_VERSION assert class color error getmetatable ipairs matrix next noise pairs pcall print quat rawequal
    rawget rawlen rawset select setmetatable tonumber tostring type unpack vec2 vec3 vec4 xpcall OPAQUE TRANSPARENT]]
local COPIED = "coroutine json math string table utf8"

local generator = {}

local chunkMetatable = { __index = volume.methods }

-- Also returns the generator of its random numbers.
local function newGlobals()
    local globals, own = native.generatorGlobals(), native.newMath()
    for name in SHARED:gmatch("%S+") do
        globals[name] = _ENV[name]
    end
    for name in COPIED:gmatch("%S+") do
        globals[name] = {}
        for key, value in next, _ENV[name] do
            globals[name][key] = value
        end
    end
    own.randomseed(0)
    function globals.math.random(low, high)
        if high then
            return own.random(floor(low), floor(high))
        end
        return low and own.random(floor(low)) or own.random()
    end
    function globals.math.randomseed(seed)
        own.randomseed(seed and floor(seed) or own.random(0))
    end
    globals._G = globals
    return globals, own
end

-- Runs the source, and returns a function that fills the chunk of a terrain that starts at x, z.
function generator.new(source, name)
    if type(source) ~= "string" or type(name) ~= "string" then
        spaces.raise("generate: Lua source, and the name of a function in it, are expected")
    end
    local globals, random = newGlobals()
    local run, problem = load(source, "=generate", "t", globals)
    if not run then
        return spaces.raise("generate: %s", problem)
    end
    run()
    if type(globals[name]) ~= "function" then
        spaces.raise("generate: the source defines no global function %q", name)
    end
    local seed = random.random(0)
    return function(terrain, x, z)
        local chunk = setmetatable({}, chunkMetatable)
        local space = spaces.new(terrain.world, chunk, terrain.grid, function(space)
            return space.chunk
        end)
        space.chunk, space.quiet, space.left, space.front = spaces.newChunk(space), true, x, z
        space.sizeX, space.sizeY, space.sizeZ = terrain.chunkX, terrain.sizeY, terrain.chunkZ
        random.randomseed(seed ~ spaces.cell(x, 0, z))
        globals[name](chunk)
        space.sizeX = 0 -- it may be kept, but it is of no more use
    end
end

return generator
