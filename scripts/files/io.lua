-- Puts the functions of `io` and `os` that name files inside the sandbox.

-- luacheck: ignore 122 (this file exists to change the standard tables)
---@diagnostic disable: duplicate-set-field, redundant-parameter

---@class reticle.Files What src/api/files gives to the scripts of this folder.
---@field name string of the project
---@field project string its folder
---@field documents string
---@field data string
---@field [string] function
local files = ...

local type = type
---@type function, function, function
local lines, input, output = io.lines, io.input, io.output
local write, flush = io.stdout.write, io.stdout.flush

local function isName(value)
    return type(value) == "string" or type(value) == "number" or files.pathOfKey(value) ~= nil
end

local function checked(result, message)
    return result or files.fail(message)
end

-- Standard input belongs to the console, and reading it would stop the game.
io.stdin = io.open("/dev/null")
input(io.stdin)

io.open = files.open
os.remove, os.rename = files.remove, files.rename

local function closeAtEnd(file, line, ...)
    if line == nil then
        file:close()
        return
    end
    return line, ...
end

function io.lines(path, ...)
    if path == nil then
        return lines(nil, ...)
    end
    local file = checked(files.open(path, "r"))
    local nextLine = file:lines(...)
    return function() return closeAtEnd(file, nextLine()) end, nil, nil, file
end

function io.input(file)
    return input(isName(file) and checked(files.open(file, "r")) or file)
end

function io.output(file)
    return output(isName(file) and checked(files.open(file, "w")) or file)
end

function io.write(...)
    return write(output(), ...)
end

function io.flush()
    return flush(output())
end

-- Programs find their documents at HOME/Documents.
function os.getenv(name)
    return name == "HOME" and files.data or nil
end

local temporaries = 0

function os.tmpname()
    local folder = files.data .. "/tmp"
    checked(files.makeFolder(folder))
    temporaries = temporaries + 1
    local path = folder .. "/" .. files.name .. "-" .. temporaries
    checked(files.open(path, "w")):close()
    return path
end
