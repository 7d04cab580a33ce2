-- Reads a stretch of tokens into what comparing and recompiling it need.

---@class reload.Code
---@field text string
---@field line integer
---@field signature string its tokens, without the functions in it
---@field outline string the same without the text of shaders, which can change on its own
---@field variables table<string, string|false> the locals from outside that it uses: a file-level one's id, or false
---@field declarations table<string, integer> the tokens that declare those
---@field functions reload.Function[] those directly in it
---@field reads reload.Read[] the names directly in it
---@field shaders string[] the literals directly in it that hold GLSL

---@class reload.Function: reload.Code
---@field label string what it is called, or else what it is given to
---@field context string tokens that tell which call, table or condition it stands in
---@field tokens string? its signature with those of the functions in it, once that has been needed
---@field source reload.Text of its file
---@field first integer the token before its parameters
---@field last integer its `end`
---@field name string? as others would name it: "fire" for a variable, ".fire" for a field
---@field lastLine integer
---@field parent reload.Function?
---@field binding reload.Statement? the top-level assignment that it is directly in
---@field unit reload.Unit

---@class reload.Read
---@field path string? "Config.speed", starting with an id for a file-level local; nil for other locals
---@field names string[] "Config", ".speed"
---@field called true?
---@field passed boolean it is the whole of an argument, or of an item in a list
---@field tested boolean the program may be looking to see whether it is there, and not just calling or storing it
---@field assigned true?

---@class reload.Reader
---@field text reload.Text
---@field unit reload.Unit
---@field globals string begins the paths of globals
---@field functions table<integer, reload.Function> by the bracket before the parameters

local code = {}

local SHORTEST_SHADER = 20 -- bytes
local BEFORE_ITEM = { ["("] = true, ["{"] = true, [","] = true, ["="] = true }
local AFTER_ITEM = { [")"] = true, ["}"] = true, [","] = true }
local TESTERS = { ["type"] = true, ["if"] = true, ["elseif"] = true, ["not"] = true, ["and"] = true, ["or"] = true }
local OPENS_ARGUMENT, CLOSES_ARGUMENT = { ["("] = true, [","] = true }, { [")"] = true, [","] = true }

---@param word string
---@return boolean
local function isShader(word)
    return #word > SHORTEST_SHADER
        and word:find("^[\"'[]") ~= nil
        and (word:find("void%s+main%s*%(") or word:find("uniform%s[^;\n]+%w;") or word:find("vec%d%s+[%w_]+%s*%(.*}"))
            ~= nil
end

---@param reader reload.Reader
---@param first integer
---@return reload.Read
function code.readReference(reader, first)
    local words, reference = reader.text.words, reader.text.references[first]
    local isVariable = reference.global or reference.declaration
    local names = { isVariable and words[first] or "." .. words[first] }
    for at = first + 2, reference.last, 2 do
        names[#names + 1] = "." .. words[at]
    end
    local root = reference.global and reader.globals .. words[first] or reader.text.cells[reference.declaration]
    local isItem = BEFORE_ITEM[words[first - 1]] and AFTER_ITEM[words[reference.last + 1]]
    return {
        tested = not isItem or TESTERS[words[first - 2]] == true,
        path = root and root .. table.concat(names, "", 2),
        names = names,
        called = reference.called,
        passed = OPENS_ARGUMENT[words[first - 1]] and CLOSES_ARGUMENT[words[reference.last + 1]] or false,
        assigned = reference.assigned or not (isVariable or reference.called) or nil,
    }
end

local OPENERS = { ["("] = true, ["{"] = true, ["["] = true, ["if"] = true, ["do"] = true, ["repeat"] = true }
local CLOSERS = { [")"] = true, ["}"] = true, ["]"] = true, ["end"] = true, ["until"] = true }

---A bracket or a block that is open.
---@class reload.Enclosure
---@field start integer where its opener, or its latest `elseif` or `else`, is among the parts
---@field header integer? where the condition of an `if` ends
---@field functions reload.Function[]? those directly in a bracket

---A table is known by its key and its first string, as in `play = { title = "Play"`. Its other fields come and go.
---@param bracket reload.Enclosure
---@param parts string[] up to the closing bracket
---@return string
local function describeTable(bracket, parts)
    local key = parts[bracket.start - 1] == "=" and parts[bracket.start - 2] or ""
    for at = bracket.start, #parts do
        if parts[at]:find("^[\"']") then
            return key .. " " .. parts[at]
        end
    end
    return key
end

---Gives the functions in a bracket their context, and to those with no name, that of the call or table as a label.
---@param bracket reload.Enclosure
---@param parts string[] up to the closing bracket
local function describeArguments(bracket, parts)
    local first, isCall = bracket.start, parts[bracket.start] == "("
    if isCall and first > 1 and parts[first - 1]:find("^[%a_]") then
        first = first - 1
        while first > 2 and (parts[first - 1] == "." or parts[first - 1] == ":") do
            first = first - 2
        end
    end
    local callee = table.concat(parts, "", first, bracket.start)
    local context = isCall and table.concat(parts, " ", bracket.start) or describeTable(bracket, parts)
    for i, literal in ipairs(bracket.functions) do
        literal.context = context
        if not literal.name and literal.label == "" then
            literal.label = isCall and callee .. i or callee
        end
    end
end

---Keeps `open` in step with the last of `parts`, which is `literal` if that is given.
---@param open reload.Enclosure[]
---@param parts string[]
---@param literal reload.Function?
local function followEnclosures(open, parts, literal)
    local word, innermost = parts[#parts], open[#open]
    if literal then
        if innermost and innermost.functions then
            table.insert(innermost.functions, literal)
        elseif innermost and innermost.header then
            literal.context = table.concat(parts, " ", innermost.start + 1, innermost.header)
        end
    elseif OPENERS[word] then
        open[#open + 1] = { start = #parts, functions = #word == 1 and {} or nil }
    elseif innermost and (word == "elseif" or word == "else") then
        innermost.start, innermost.header = #parts, nil
    elseif innermost and word == "then" then
        innermost.header = #parts
    elseif innermost and CLOSERS[word] then
        open[#open] = nil
        if innermost.functions and innermost.functions[1] then
            describeArguments(innermost, parts)
        end
    end
end

---Reads the tokens from `first` to `last`, but for the function that they are, if they are one.
---@param reader reload.Reader
---@param first integer
---@param last integer
---@return reload.Code
function code.read(reader, first, last)
    local text = reader.text
    local words, references, functionEnds = text.words, text.references, text.functionEnds
    local parts, functions, reads, shaders, declarations, shaderParts = {}, {}, {}, {}, {}, {}
    local at, open = first, {}
    while at <= last do
        parts[#parts + 1] = words[at]
        local literal = functionEnds[at] and at > first and code.readFunction(reader, at) or nil
        followEnclosures(open, parts, literal)
        if literal then
            functions[#functions + 1] = literal
            for name, token in pairs(literal.declarations) do
                declarations[name] = token < first and token or declarations[name]
            end
            at = functionEnds[at]
        elseif references[at] then
            reads[#reads + 1] = code.readReference(reader, at)
            if (references[at].declaration or first) < first then
                declarations[words[at]] = references[at].declaration
            end
        elseif isShader(words[at]) then
            shaders[#shaders + 1], shaderParts[#shaders + 1] = words[at], #parts
        end
        at = at + 1
    end

    local variables = {}
    for name, token in pairs(declarations) do
        variables[name] = text.cells[token] or false
    end
    local signature = table.concat(parts, " ")
    for _, index in ipairs(shaderParts) do
        parts[index] = "GLSL"
    end
    return {
        text = text.source:sub(text.offsets[first], text:finish(last)),
        line = text.lines[first],
        signature = signature,
        outline = #shaders > 0 and table.concat(parts, " ") or signature,
        variables = variables,
        declarations = declarations,
        functions = functions,
        reads = reads,
        shaders = shaders,
    }
end

---@param words string[]
---@param keyword integer
---@param parameters integer
---@return string label, string? name
local function labelOf(words, keyword, parameters)
    local first, last = keyword + 1, parameters - 1
    if first > last then
        if words[keyword - 1] ~= "=" then
            return words[keyword - 1] == "return" and "return" or ""
        elseif not words[keyword - 2]:find("^[%a_]") then
            return table.concat(words, "", math.max(keyword - 4, 1), keyword - 2) -- [key]
        end
        first, last = keyword - 2, keyword - 2
        while words[first - 1] == "." do
            first = first - 2
        end
    end
    local before = words[first - 1]
    local isField = first < last or before == "{" or before == "," or before == ";"
    return (table.concat(words, "", first, last):gsub(":", ".")), (isField and "." or "") .. words[last]
end

---@param reader reload.Reader
---@param parameters integer the bracket before them
---@return reload.Function
function code.readFunction(reader, parameters)
    if reader.functions[parameters] then
        return reader.functions[parameters]
    end
    local words, last = reader.text.words, reader.text.functionEnds[parameters]
    local result = code.read(reader, parameters, last) --[[@as reload.Function]]
    if words[parameters - 2] == ":" then
        result.text = (words[parameters + 1] == ")" and "(self" or "(self, ") .. result.text:sub(2)
        result.signature, result.outline = ":" .. result.signature, ":" .. result.outline
        result.variables.self, result.declarations.self = nil, nil
    end
    result.text = "function" .. result.text

    local keyword = parameters - 1
    while words[keyword] ~= "function" do
        keyword = keyword - 1
    end
    result.label, result.name = labelOf(words, keyword, parameters)
    result.context, result.source, result.first, result.last = "", reader.text, parameters, last
    result.lastLine, result.unit = reader.text.lines[last], reader.unit
    for _, inner in ipairs(result.functions) do
        inner.parent = result
    end
    reader.functions[parameters] = result
    return result
end

return code
