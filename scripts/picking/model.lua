-- reticle.model: the meshes of an OBJ or glTF file, kept in step with it.
local reticle, engine, hooks = ...

local error, ipairs, pairs, pcall, setmetatable, tostring = error, ipairs, pairs, pcall, setmetatable, tostring
local type, max, move, remove = type, math.max, table.move, table.remove

local WHOLE_MESH = { first = 1, last = 1 << 40 }

---@class (private) reticle.ModelSource
---@field asset any
---@field file userdata its nodes and clips
---@field numbers table<table, integer> each mesh's place in the file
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
local function applyPart(model, source, name, region, isNew)
    if type(region) == "table" and region.bones then
        -- A bone that the file has since lost is left out.
        engine.setBones(source.file, model.meshes, source.numbers, name, region.bones, isNew)
        return
    end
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
    local file, contents = engine.load(source.asset, model.meshes, source.file)
    source.file, source.numbers = contents, {}
    for i = #model.meshes, #file.groups + 1, -1 do
        model.meshes[i] = nil
    end
    for i, piece in ipairs(model.meshes) do
        source.numbers[piece] = i
        piece:part(source.groups[i] or "", nil)
        piece:part(file.groups[i], file.groups[i] ~= "" and WHOLE_MESH or nil)
    end
    for _, part in ipairs(source.parts) do
        applyPart(model, source, part.name, part.region)
    end
    source.groups, source.files = file.groups, file.files
    model.clips, model.bones = file.clips, file.bones
    model.bounds = { min = file.min, max = file.max, center = (file.min + file.max) / 2, size = file.max - file.min }
end

function Model:draw(pose, instances)
    local source = sourceOf(self, "draw")
    if type(pose) == "number" then
        pose, instances = nil, pose
    end
    engine.draw(source.file, self.meshes, source.numbers, pose, instances)
end

function Model:pose(clip, time, wraps)
    local pose = engine.pose(sourceOf(self, "pose").file, clip, time, wraps)
    return pose
end

local function checkBones(name, region)
    if type(name) ~= "string" then
        error("part: name must be a string, got " .. tostring(name), 3)
    end
    for field in pairs(region) do
        if field ~= "bones" then
            error(("part: a region with bones cannot also have %s"):format(tostring(field)), 3)
        end
    end
    if type(region.bones) ~= "table" or region.bones[1] == nil then
        error('part: bones must be a list of names, such as {"head"}', 3)
    end
    return { bones = move(region.bones, 1, #region.bones, 1, {}) }
end

function Model:part(name, region)
    local source = sourceOf(self, "part")
    local parts = source.parts
    if type(region) == "table" and region.bones ~= nil then
        region = checkBones(name, region)
    end
    applyPart(self, source, name, region, true)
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
