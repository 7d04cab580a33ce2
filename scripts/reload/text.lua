-- A file's tokens, and the simple questions about them.

local host = require("reload.host")

---@class reload.Text: reload.Outline
---@field source string
---@field cells table<integer, string> the id of each file-level local, by the token that declares it
local Text = {}
Text.__index = Text

local DEPTHS = { ["("] = 1, ["{"] = 1, ["["] = 1, [")"] = -1, ["}"] = -1, ["]"] = -1 }

---The first and last token of each top-level statement.
---@return fun(): integer?, integer
function Text:eachStatement()
    local index = 0
    return function()
        index = index + 1
        return self.statements[index], (self.statements[index + 1] or #self.words + 1) - 1
    end
end

---The first of `wanted` between two tokens that is outside all brackets and functions, or closes a bracket that was
---open at the start.
---@param wanted table<string, true>
---@param first integer
---@param last integer
---@return integer?
function Text:find(wanted, first, last)
    local depth, at = 0, first
    while at <= last do
        local word = self.words[at]
        if depth == 0 and wanted[word] then
            return at
        end
        if self.functionEnds[at] then
            at = self.functionEnds[at]
        else
            depth = depth + (DEPTHS[word] or 0)
        end
        at = at + 1
    end
end

---The items of a list that commas or semicolons separate, each as its first and last token.
---@param first integer
---@param last integer
---@return [integer, integer][]
function Text:split(first, last)
    local separators, items = { [","] = true, [";"] = true }, {}
    while first <= last do
        local separator = self:find(separators, first, last) or last + 1
        items[#items + 1] = { first, separator - 1 }
        first = separator + 1
    end
    return items
end

---@param first integer
---@param last integer
---@return boolean
function Text:isConstructor(first, last)
    return self.words[first] == "{" and self:find({ ["}"] = true }, first + 1, last) == last
end

---True for `return { ... }`, which is how many modules end.
---@param first integer
---@param last integer
---@return boolean
function Text:returnsTable(first, last)
    return self.words[first] == "return" and self:isConstructor(first + 1, self.words[last] == ";" and last - 1 or last)
end

---Where a token ends in the source.
---@param token integer
---@return integer
function Text:finish(token)
    return self.offsets[token] + #self.words[token] - 1
end

---The tokens of the names that a statement declares.
---@param first integer
---@param last integer
---@return integer[]
function Text:declared(first, last)
    if self.words[first] ~= "local" then
        return { self:returnsTable(first, last) and first or nil }
    elseif self.words[first + 1] == "function" then
        return { first + 2 }
    end
    local names = {}
    for i, name in ipairs(self:split(first + 1, (self:find({ ["="] = true }, first, last) or last + 1) - 1)) do
        names[i] = name[1]
    end
    return names
end

---@param source string
---@param scope string begins the ids of its file-level locals
---@param adopted table<string, string> the ids that locals from other files have instead
---@return reload.Text
return function(source, scope, adopted)
    local text = setmetatable(host.outline(source), Text) --[[@as reload.Text]]
    text.source, text.cells = source, {}
    local counts = {}
    for first, last in text:eachStatement() do
        for _, token in ipairs(text:declared(first, last)) do
            local name = text.words[token]
            counts[name] = (counts[name] or 0) + 1
            local id = scope .. name .. "#" .. counts[name]
            text.cells[token] = adopted[id] or id
        end
    end
    return text
end
