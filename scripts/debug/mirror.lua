---@meta
-- The library of src/vm/mirror.h. All reading is raw.

---A table, function, userdata or coroutine of the program's.
---@class debug.Reflection

local mirror = {}

---The metatable of reflections.
---@type table
mirror.Reflection = {}

---@param table debug.Reflection
---@param key any
---@return any
function mirror.get(table, key) end

---@param table debug.Reflection
---@param position integer 0 at first
---@return integer? nextPosition, any key, any value
function mirror.entry(table, position) end

---@param table debug.Reflection
---@return integer
function mirror.length(table) end

---@param value any
---@return string
function mirror.type(value) end

---@param value debug.Reflection
---@return debug.Reflection?
function mirror.metatable(value) end

---@param userdata debug.Reflection
---@param number integer
---@return any
function mirror.userValue(userdata, number) end

---@param closure debug.Reflection
---@param number integer
---@return string? name, any value
function mirror.upvalue(closure, number) end

---@param closure debug.Reflection
---@return string? chunk, integer line
function mirror.definition(closure) end

---@return debug.Reflection
function mirror.registry() end

---@param source string
---@return table<integer, true>? nil if it does not compile
function mirror.linesWithCode(source) end

return mirror
