---@meta
-- What src/host/reload gives the scripts of this folder. They run in the program's Lua state, with their own globals.

---A Lua file of the program's.
---@class reload.File
---@field chunkName string
---@field name string
---@field source string
---@field isTab boolean

---A variable and the fields that follow it, `a.b.c` or `a.b:c`; or a method of something nameless.
---@class reload.Reference
---@field last integer
---@field declaration integer? the token that declares a local
---@field global true?
---@field assigned true?
---@field called true?

---Tokens are numbered from 1.
---@class reload.Outline
---@field words string[]
---@field lines integer[]
---@field offsets integer[]
---@field statements integer[] the first token of each at the top level
---@field functionEnds table<integer, integer> from the bracket before each function's parameters to its `end`
---@field references table<integer, reload.Reference> by first token

local host = {}

---The globals as they were before the program ran.
---@type table<string, any>
host.builtins = {}

---@param source string
---@return reload.Outline
function host.outline(source) end

---@param text string
---@param chunkName string
---@return function
function host.compile(text, chunkName) end

---@param closure function
---@return string
function host.bytecode(closure) end

---@param skipped table[]
---@return function[] closures, any[] holders, any[] objects, thread[] coroutines
function host.findFunctions(skipped) end

---@param holders any[]
---@param successors table<function, function>
function host.replaceFunctions(holders, successors) end

---@param old string
---@param new string
function host.replaceShaderSource(old, new) end

return host
