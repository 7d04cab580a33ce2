-- Returns the text that the console prints for a line's values, if it has any.

---@type fun(value: any): string
local inspect = ...

local values = table.pack(select(2, ...))
for i = 1, values.n do
    values[i] = type(values[i]) == "string" and values[i] or inspect(values[i])
end
return values.n > 0 and table.concat(values, "\t", 1, values.n) or nil
