-- reticle.model: the meshes of an OBJ or glTF file, kept in step with it.
local reticle, engine, hooks = ...

local error, ipairs, pairs, pcall, setmetatable, tostring = error, ipairs, pairs, pcall, setmetatable, tostring
local max, remove = math.max, table.remove

local WHOLE_MESH = { first = 1, last = 1 << 40 }
local OTHER_SIDE = { [FRONT] = BACK, [BACK] = FRONT }

---@class (private) reticle.ModelSource
---@field asset any
---@field groups string[] each mesh's name in the file, or ""
---@field files table<string, boolean> the paths that it was read from
---@field parts { name: string, region: table? }[] what the program has named, earliest first

---@type table<table, reticle.ModelSource>
local sources = setmetatable({}, { __mode = "k" })

local Model = { __name = "model" }
Model.__index = Model

local function sourceOf(model, method)
    return sources[model] or error(("%s: call it on a model, with a colon: model:%s()"):format(method, method), 3)
end

-- Triangles are numbered through the whole model, one mesh after another.
local function applyPart(model, name, region)
    local before = 0
    for _, piece in ipairs(model.meshes) do
        piece:part(name, region)
        if region and region.first then
            local first, last = max(1, region.first - before), region.last - before
            piece:part(name, last >= first and { first = first, last = last } or nil)
        end
        before = before + piece.size // 3
    end
end

local function load(model, source)
    local file = engine.load(source.asset, model.meshes)
    for i = #model.meshes, #file.groups + 1, -1 do
        model.meshes[i] = nil
    end
    for i, piece in ipairs(model.meshes) do
        piece:part(source.groups[i] or "", nil)
        piece:part(file.groups[i], file.groups[i] ~= "" and WHOLE_MESH or nil)
    end
    for _, part in ipairs(source.parts) do
        applyPart(model, part.name, part.region)
    end
    source.groups, source.files = file.groups, file.files
    model.bounds = { min = file.min, max = file.max, center = (file.min + file.max) / 2, size = file.max - file.min }
end

function Model:draw(instances)
    sourceOf(self, "draw")
    local mirrored = engine.isMirrored()
    for _, piece in ipairs(self.meshes) do
        -- A mirror image shows the same sides of its faces, though they wind the other way.
        local culling = mirrored and piece.culling
        if OTHER_SIDE[culling] then
            piece.culling = OTHER_SIDE[culling]
            piece:draw(instances)
            piece.culling = culling
        else
            piece:draw(instances)
        end
    end
end

function Model:part(name, region)
    local parts = sourceOf(self, "part").parts
    applyPart(self, name, region)
    for i = #parts, 1, -1 do
        if parts[i].name == name then
            remove(parts, i)
        end
    end
    local copy = region and {}
    for field, value in pairs(region or {}) do
        copy[field] = value
    end
    parts[#parts + 1] = { name = name, region = copy }
    return self
end

function reticle.model(asset)
    local model = setmetatable({ meshes = {} }, Model)
    local source = { asset = asset, groups = {}, files = {}, parts = {} }
    load(model, source)
    sources[model] = source
    return model
end

function hooks.fileChanged(path)
    local changed = {}
    for model, source in pairs(sources) do
        changed[#changed + 1] = source.files[path] and model
    end
    for _, model in ipairs(changed) do
        local done, problem = pcall(load, model, sources[model])
        if not done then
            engine.warn(tostring(problem) .. "; keeping the old model")
        end
    end
end
