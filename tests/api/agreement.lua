-- Prints each difference between types/ and the engine.

local definitions = require("api.definitions")
local samples = require("api.samples")

local TEST_ONLY = { test = true, expect = true, t = true }

local function isTestOnly(path)
    return TEST_ONLY[path:match("^[^.]+")]
end

-- What plain Lua 5.4 has, which the editor knows already.
local known = {}
for path in readText(asset .. "lua.txt"):gmatch("%S+") do
    known[path] = true
end

local function isOptional(kind)
    return kind:find("%?$") or kind:find("nil") or kind == "any"
end

-- A sample of a class has the methods of its base, and may be of a class that is based on it.
local function hasMethod(class, key)
    for name, other in pairs(definitions.classes) do
        if other.methods[key] and (other == class or name == class.base or other.base == class.name) then
            return true
        end
    end
end

local function checkClass(class, object)
    for method in pairs(class.methods) do
        if type(object[method]) ~= "function" then
            print(("the engine lacks %s:%s"):format(class.name, method))
        end
    end
    for field, kind in pairs(class.fields) do
        if object[field] == nil and not isOptional(kind) then
            print(("the engine lacks %s.%s"):format(class.name, field))
        end
    end
    local metatable = not class.path and getmetatable(object)
    for key in pairs(type(metatable) == "table" and metatable or {}) do
        if type(key) == "string" and not key:find("^_") and not hasMethod(class, key) then
            print(("types/ lacks %s:%s"):format(class.name, key))
        end
    end
end

local function checkKeys(owner, prefix, depth)
    for key, value in next, owner do
        local path = prefix .. tostring(key)
        if not known[path] then
            print("types/ lacks " .. path)
        elseif type(value) == "table" and depth > 0 and value ~= _G and value ~= package.loaded then
            checkKeys(value, path .. ".", value == package and 0 or depth - 1)
        end
    end
end

local function check()
    for path in pairs(definitions.globals) do
        known[path] = true
        if definitions.find(path) == nil and not isTestOnly(path) and path ~= "reticle.debug" then
            print("the engine lacks " .. path)
        end
    end

    for name, class in pairs(definitions.classes) do
        for field, kind in pairs(class.path and class.fields or {}) do
            known[class.path .. "." .. field] = true
            for inner in pairs(definitions.classes[kind] and definitions.classes[kind].fields or {}) do
                known[("%s.%s.%s"):format(class.path, field, inner)] = true
            end
        end
        if samples[name] then
            checkClass(class, samples[name]())
        elseif class.path and not isTestOnly(class.path) then
            checkClass(class, definitions.find(class.path))
        elseif next(class.methods) then
            print("samples.lua lacks " .. name)
        end
    end

    known.setup, known.draw = true, true
    checkKeys(_G, "", 2)
end

-- A pick reads the frame before.
samples["reticle.Hit"]()

function draw()
    check()
    print("checked")
end
