-- How the program's text uses each name. Few edits ask, so the text is gone through only when one does.

---@class reload.Uses
---@field statements reload.Statement[]
---@field called table<string, true>? by name: "fire" for a variable, ".fire" for a field
---@field tested table<string, true> perhaps tested for being there, or spelt in a string
---@field taken table<string, true> the keys of fields that are read without being called
---@field listed table<string, true> the paths of the tables that `pairs` or a top-level call is given
local Uses = {}
Uses.__index = Uses

---@param piece reload.Code
---@param isAction boolean
function Uses:add(piece, isAction)
    local loops = isAction or piece.signature:find("pairs (", 1, true)
    for _, read in ipairs(piece.reads) do
        local name = read.names[#read.names]
        if read.called then
            self.called[name] = true
        elseif not read.assigned then
            self.tested[name] = self.tested[name] or read.tested or nil
            self.taken[name:sub(2)] = name:sub(1, 1) == "." or self.taken[name:sub(2)]
            if read.path and read.passed and loops then
                self.listed[read.path] = true
            end
        end
    end
    for name in piece.signature:gmatch("[\"']([%a_][%w_]*)[\"']") do
        self.tested["." .. name] = true
    end
    for _, literal in ipairs(piece.functions) do
        self:add(literal, false)
    end
end

---@return reload.Uses
function Uses:read()
    if not self.called then
        self.called, self.tested, self.taken, self.listed = {}, {}, {}, {}
        for _, statement in ipairs(self.statements) do
            self:add(statement.value, not statement.path)
        end
    end
    return self
end

---Whether the program calls the function of a binding, and never looks to see if it is there, as `class` does for
---`init`.
---@param binding reload.Statement
---@return boolean
function Uses:isNeeded(binding)
    local name = binding.value.functions[1].name
    return name ~= ".init" and self:read().called[name] == true and not self.tested[name]
end

---@return table<string, true>
function Uses:fieldsTaken()
    return self:read().taken
end

---Whether a loop may have gone through the table at `path`.
---@param path string
---@return boolean
function Uses:isListed(path)
    return self:read().listed[path] == true
end

---@param statements reload.Statement[] the whole program
---@return reload.Uses
return function(statements)
    return setmetatable({ statements = statements }, Uses)
end
