-- Reticle's globals are read from the editor definitions in types/.
local api = {}
for path in io.popen("find types -name '*.lua'"):lines() do
    for line in io.lines(path) do
        local name = line:match("^function ([%w_]+)") or line:match("^([%w_]+)[%w_.]* =")
        api[#api + 1] = name
    end
end

stds.reticle = { globals = api }
std = "lua54+reticle"
max_line_length = 120
self = false

-- A Codea program shares globals between its tabs, and defines callbacks that only the engine calls.
local program = { allow_defined = true, ignore = { "131" } }
files["examples"] = program
files["bench"] = program
files["bench/*/love"] = { globals = { "love" } }
files["data"] = program
files["tests"] = program
files["scripts/reload/host.lua"] = { unused_args = false }
files["scripts/debug/host.lua"] = { unused_args = false }
files["scripts/debug/mirror.lua"] = { unused_args = false }
files["types"] = { unused = false, unused_args = false, ignore = { "241" }, max_line_length = false }
