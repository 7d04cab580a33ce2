-- `require`, `loadfile` and `dofile` inside the sandbox, and Codea's `require` of an asset.

-- luacheck: ignore 121 122 (this file exists to change the standard library)
---@diagnostic disable: duplicate-set-field

---@type reticle.Files
local files = ...

local error, ipairs, next, select, setmetatable, type = error, ipairs, next, select, setmetatable, type
local concat, find, gmatch, gsub = table.concat, string.find, string.gmatch, string.gsub
local package, loaded, globals, json = package, package.loaded, _G, json

local option = { loadMain = 1, noImport = 2 }

local function compileOrFail(path, ...)
    local chunk, message = files.compile(path, ...)
    return chunk or error(message, 0)
end

function loadfile(path, mode, ...)
    if mode and not find(mode, "t", 1, true) then
        return nil, "a program can load only text, not bytecode"
    end
    return files.compile(path, ...)
end

function dofile(path)
    return compileOrFail(path)()
end

local function escaped(text)
    return (gsub(text, "%p", "%%%0"))
end

local function searchPath(name, templates, separator, replacement)
    if separator ~= "" then
        name = gsub(name, escaped(separator or "."), { [separator or "."] = replacement or "/" })
    end
    local tried = {}
    for template in gmatch(templates, "[^;]+") do
        local path = gsub(template, "%?", { ["?"] = name })
        if files.describe(path) == "file" then
            return path
        end
        tried[#tried + 1] = "no file '" .. path .. "'"
    end
    return nil, concat(tried, "\n\t")
end

package.searchpath = searchPath
package.path = find(files.project, "[;?]") and "./?.lua;./?/init.lua"
    or files.project .. "/?.lua;" .. files.project .. "/?/init.lua"

package.searchers[2] = function(name)
    local path, tried = searchPath(name, package.path)
    if path then
        return compileOrFail(path), path
    elseif name == "json" or name == "dkjson" then
        return function() return json end
    end
    return tried
end

-- As Lua's own `require`, which would give this file's line for a module that is not found.
local function requireModule(name)
    if loaded[name] then
        return loaded[name]
    end
    local tried = { "module '" .. name .. "' not found:" }
    for _, searcher in ipairs(package.searchers) do
        local loader, origin = searcher(name)
        if type(loader) == "function" then
            local module = loader(name, origin)
            if module ~= nil then
                loaded[name] = module
            elseif loaded[name] == nil then
                loaded[name] = true
            end
            return loaded[name], origin
        end
        tried[#tried + 1] = type(loader) == "string" and loader or nil
    end
    return files.fail(concat(tried, "\n\t"))
end

-- The paths that are being required, innermost last, each with the globals that it runs in.
---@type { path: string, environment: table }[]
local loading = {}

local leaveOnClose = setmetatable({}, { __close = function() loading[#loading] = nil end })

local function runProject(folder, flags, caller)
    local inherited = setmetatable({ asset = files.library(folder) }, { __index = globals })
    local importer = flags & option.noImport == 0 and caller or nil -- live reload passes later edits on to it
    local made = setmetatable({}, { __index = inherited, __importer = importer })
    loading[#loading].environment = made
    for _, tab in ipairs(files.readTabs(folder, true)) do
        if tab.name ~= "Main" or flags & option.loadMain ~= 0 then
            compileOrFail(tab.path, made)()
        end
    end
    if importer then
        for name, value in next, made do
            importer[name] = value
        end
    end
    return made
end

local function requireAsset(path, ...)
    local flags = 0
    for i = 1, select("#", ...) do
        local flag = select(i, ...)
        flags = flags | ((flag == 1 or flag == 2 or flag == 3) and flag or 0)
    end
    for _, outer in ipairs(loading) do
        if outer.path == path then
            return files.warn("require: " .. path .. " requires itself, so this call does nothing")
        end
    end
    local caller = loading[1] and loading[#loading].environment or globals
    loading[#loading + 1] = { path = path, environment = caller }
    local _ <close> = leaveOnClose

    -- asset.Ship is also the key of Ship.png, and `asset .. "Ship"` has no extension.
    local kind = files.describe(path)
    if kind == "directory" then
        return runProject(path, flags, caller)
    end
    local script = (kind and gsub(path, "%.[^./]+$", "") or path) .. ".lua"
    return compileOrFail(files.find(script) and script or path, caller)()
end

require = setmetatable({ option = { loadMain = option.loadMain, noImport = option.noImport } }, {
    __call = function(_, name, ...)
        local path = files.pathOfKey(name)
        if path then
            return requireAsset(path, ...)
        elseif type(name) ~= "string" then
            files.fail("require needs the name of a module or an asset that exists, not " .. type(name))
        end
        return requireModule(name)
    end,
})
