-- Works out which function, and which shader, of the new text each of the old text has become: its successor. A wrong
-- guess would give a stored callback another's body, so where the text allows two readings the function is left in
-- doubt, and the program restarts if a closure of it is alive.

local matching = {}

local NEIGHBOURS = 8 -- how far apart two edited functions are checked for having changed places
local CLEAR_MARGIN = 3 -- the nearest candidate counts only if every other is this many times as far

---@class reload.Matching
---@field successors table<reload.Function, reload.Function>
---@field predecessors table<reload.Function, reload.Function>
---@field doubtful table<reload.Function, true> old functions with no successor, which may have been edited

---@alias reload.Naming fun(literal: reload.Function): string?

---Its tokens, with those of the functions in it.
---@param literal reload.Function
---@return string
local function tokensOf(literal)
    if not literal.tokens then
        local parts = { literal.signature }
        for i, inner in ipairs(literal.functions) do
            parts[i + 1] = tokensOf(inner)
        end
        literal.tokens = table.concat(parts, " ")
    end
    return literal.tokens
end

---How many tokens one function has and the other lacks.
---@param old reload.Function
---@param new reload.Function
---@return integer
local function distance(old, new)
    local surplus, total = {}, 0
    for word in (old.context .. " " .. tokensOf(old)):gmatch("%S+") do
        surplus[word] = (surplus[word] or 0) + 1
    end
    for word in (new.context .. " " .. tokensOf(new)):gmatch("%S+") do
        surplus[word] = (surplus[word] or 0) - 1
    end
    for _, count in pairs(surplus) do
        total = total + math.abs(count)
    end
    return total
end

---A function's role is what it is called or given to, and with which names and strings. Numbers get tuned, and are no
---part of it.
---@type reload.Naming
local function byRole(literal)
    return literal.label .. "\0" .. (" " .. literal.context):gsub(" %- ([%d.])", " %1"):gsub(" %.?%d%S*", " 0")
end

---@type reload.Naming
local function byRoleAndTokens(literal)
    return literal.label .. "\0" .. literal.context .. "\0" .. tokensOf(literal)
end

---@type reload.Naming
local function byLabelAndTokens(literal)
    return literal.label .. "\0" .. tokensOf(literal)
end

---@type reload.Naming
local function byName(literal)
    return literal.name and literal.label
end

---The function is all that a top-level statement assigns, so its label is a path.
---@type reload.Naming
local function byPath(literal)
    return literal.binding and literal.binding.value.isFunction and literal.label or nil
end

---@param nameOf reload.Naming
---@return reload.Naming
local function inItsFile(nameOf)
    return function(literal)
        local name = nameOf(literal)
        return name and literal.unit.scope .. name
    end
end

---Calls `visit` with the old and the new functions of each name that both lists have, but for those already paired.
---@param match reload.Matching
---@param olds reload.Function[]
---@param news reload.Function[]
---@param nameOf reload.Naming
---@param visit fun(match: reload.Matching, olds: reload.Function[], news: reload.Function[])
local function eachGroup(match, olds, news, nameOf, visit)
    local byGroupName, groups = {}, {}
    for _, old in ipairs(olds) do
        local name = not match.successors[old] and nameOf(old)
        if name then
            if not byGroupName[name] then
                byGroupName[name] = { olds = {}, news = {} }
                groups[#groups + 1] = byGroupName[name]
            end
            table.insert(byGroupName[name].olds, old)
        end
    end
    for _, new in ipairs(groups[1] and news or {}) do
        local group = not match.predecessors[new] and byGroupName[nameOf(new) or false]
        if group then
            table.insert(group.news, new)
        end
    end
    for _, group in ipairs(groups) do
        if group.news[1] then
            visit(match, group.olds, group.news)
        end
    end
end

---@param match reload.Matching
---@param olds reload.Function[]
---@param news reload.Function[]
local function pairInOrder(match, olds, news)
    for i = 1, math.min(#olds, #news) do
        match.successors[olds[i]], match.predecessors[news[i]] = news[i], olds[i]
    end
end

---@param match reload.Matching
---@param olds reload.Function[]
---@param news reload.Function[]
local function pairIfAlone(match, olds, news)
    if #olds == 1 and #news == 1 then
        pairInOrder(match, olds, news)
    end
end

---If copies of a function have become fewer, only their places can tell which of them changed.
---@param match reload.Matching
---@param olds reload.Function[]
---@param news reload.Function[]
local function pairIfAllRemain(match, olds, news)
    if #olds <= #news then
        pairInOrder(match, olds, news)
    end
end

---Takes back each pair of edited functions where one of the two is more like a third than that is like its own partner.
---@param match reload.Matching
---@param olds reload.Function[] edited ones of one role, paired or not
---@param news reload.Function[]
local function unpairRivals(match, olds, news)
    local apart, contested = {}, {}
    for _, old in ipairs(olds) do
        local new = match.successors[old]
        if new then
            apart[old] = distance(old, new)
            apart[new] = apart[old]
        end
    end
    for i, old in ipairs(olds) do
        for j = math.max(i - NEIGHBOURS, 1), math.min(i + NEIGHBOURS, #news) do
            local new = news[j]
            if distance(old, new) < math.min(apart[old] or math.huge, apart[new] or math.huge) then
                contested[old], contested[match.predecessors[new] or old] = true, true
            end
        end
    end
    for old in pairs(contested) do
        match.predecessors[match.successors[old] or old], match.successors[old] = nil, nil
    end
end

---@param literal reload.Function
---@param candidates reload.Function[]
---@return reload.Function?
local function clearlyNearest(literal, candidates)
    local nearest, least, second = nil, math.huge, math.huge
    for _, candidate in ipairs(candidates) do
        local length = distance(literal, candidate)
        second = math.min(second, math.max(length, least))
        if length < least then
            nearest, least = candidate, length
        end
    end
    return second > least and second >= CLEAR_MARGIN * least and nearest or nil
end

---Pairs functions that have one role and stand between the same unchanged neighbours.
---@param match reload.Matching
---@param olds reload.Function[]
---@param news reload.Function[]
local function pairEdited(match, olds, news)
    if #olds == #news then
        pairInOrder(match, olds, news)
    elseif math.max(#olds, #news) <= NEIGHBOURS then
        for _, old in ipairs(olds) do
            local new = clearlyNearest(old, news)
            if new and clearlyNearest(new, olds) == old then
                pairInOrder(match, { old }, { new })
            end
        end
    end
end

---Names each unpaired function by the paired ones on either side of it.
---@param match reload.Matching
---@param olds reload.Function[]
---@param news reload.Function[]
---@return reload.Naming
local function byGap(match, olds, news)
    local numbers, gaps = {}, {}
    for i, old in ipairs(olds) do
        if match.successors[old] then
            numbers[old], numbers[match.successors[old]] = i, i
        end
    end
    for _, list in ipairs({ olds, news }) do
        local before, after = 0, 0
        for _, literal in ipairs(list) do
            before = numbers[literal] or before
            gaps[literal] = before
        end
        for i = #list, 1, -1 do
            after = numbers[list[i]] or after
            gaps[list[i]] = gaps[list[i]] .. "-" .. after
        end
    end
    return function(literal)
        return gaps[literal]
    end
end

---Gives only the names that one function has in each list, whether that is paired or not.
---@param olds reload.Function[]
---@param news reload.Function[]
---@param nameOf reload.Naming
---@return reload.Naming
local function whereUnique(olds, news, nameOf)
    local names, repeated = {}, {}
    for _, list in ipairs({ olds, news }) do
        local seen = {}
        for _, literal in ipairs(list) do
            local name = nameOf(literal)
            if name then
                names[literal], repeated[name], seen[name] = name, repeated[name] or seen[name], true
            end
        end
    end
    return function(literal)
        return not repeated[names[literal]] and names[literal] or nil
    end
end

---Pairs the functions that stand directly in one function, or at the top level, and then those inside each pair. The
---surest evidence is tried first.
---@param match reload.Matching
---@param olds reload.Function[]
---@param news reload.Function[]
local function matchSiblings(match, olds, news)
    if #olds == 0 then
        return
    end
    eachGroup(match, olds, news, inItsFile(byRoleAndTokens), pairIfAllRemain)
    eachGroup(match, olds, news, inItsFile(byPath), pairInOrder)
    eachGroup(match, olds, news, byPath, pairInOrder)
    eachGroup(match, olds, news, whereUnique(olds, news, byRole), pairIfAlone)
    eachGroup(match, olds, news, whereUnique(olds, news, byLabelAndTokens), pairIfAlone)
    local gapOf = byGap(match, olds, news)
    eachGroup(match, olds, news, byRole, function(_, editedOlds, editedNews)
        eachGroup(match, editedOlds, editedNews, gapOf, pairEdited)
        unpairRivals(match, editedOlds, editedNews)
    end)
    eachGroup(match, olds, news, whereUnique(olds, news, byName), function(_, old, new)
        -- Fields of one name in different tables, as in { id = "a", run = function() end }, are different things.
        if old[1].binding or old[1].name:sub(1, 1) ~= "." or old[1].label:find(".", 1, true) then
            pairIfAlone(match, old, new)
        end
    end)
    for _, old in ipairs(olds) do
        if match.successors[old] then
            matchSiblings(match, old.functions, match.successors[old].functions)
        end
    end
end

---Appends the functions, inner ones too, that are not keys of `paired`.
---@param literals reload.Function[]
---@param paired table<reload.Function, reload.Function>
---@param found reload.Function[]
---@return reload.Function[] found
local function unpaired(literals, paired, found)
    for _, literal in ipairs(literals) do
        found[#found + 1] = not paired[literal] and literal or nil
        unpaired(literal.functions, paired, found)
    end
    return found
end

---A function that has no successor was deleted, unless a new one that has no predecessor may be what it became: one
---beside it, or one with its label anywhere. In a top-level assignment only the label counts.
---@param match reload.Matching
---@param olds reload.Function[] unpaired
---@param news reload.Function[] likewise
local function findDoubtful(match, olds, news)
    local parents, labels = {}, {}
    for _, new in ipairs(news) do
        if not byPath(new) then
            parents[new.parent or new.unit], labels[new.label] = true, true
        end
    end
    for _, old in ipairs(olds) do
        local home = old.parent and match.successors[old.parent] or not (old.parent or old.binding) and old.unit
        match.doubtful[old] = not byPath(old) and (parents[home] or labels[old.label]) or nil
    end
end

---@param olds reload.Function[] the top-level functions of the files that have changed or gone
---@param news reload.Function[] those of the files that have changed or come
---@param unchanged reload.Function[] those of the other files
---@param retired reload.Function[] functions that earlier edits deleted, and whose closures may live on
---@return reload.Matching match of inner functions too
---@return reload.Function[] deleted those of `olds` and `retired` that have no successor, and their inner ones
function matching.functions(olds, news, unchanged, retired)
    local match = { successors = {}, predecessors = {}, doubtful = {} }
    matchSiblings(match, olds, news)

    -- What is left may have moved: to another function or file, or in two saves, cut first or pasted first.
    local function pairMoved(_, from, to)
        if #from == 1 and (#to == 1 or byPath(from[1])) then
            pairInOrder(match, from, { to[#to] })
            matchSiblings(match, from[1].functions, to[#to].functions)
        end
    end
    for _, sources in ipairs({ unpaired(olds, match.successors, {}), retired }) do
        for _, targets in ipairs({ news, unchanged }) do
            local free = unpaired(sources[1] and targets or {}, match.predecessors, {})
            eachGroup(match, sources, free, byPath, pairMoved)
            eachGroup(match, sources, free, byRoleAndTokens, pairMoved)
        end
    end

    local deleted = unpaired(olds, match.successors, {})
    findDoubtful(match, deleted, unpaired(news, match.predecessors, {}))
    for _, old in ipairs(retired) do
        deleted[#deleted + 1] = not match.successors[old] and old or nil
    end
    return match, deleted
end

matching.tokensOf = tokensOf

---The literals that hold GLSL and have changed, where all else about them stays.
---@param old reload.Code
---@param new reload.Code
---@param edits table<string, string> receives them: from the old literal to the new
function matching.shaders(old, new, edits)
    local kept = {}
    for _, literal in ipairs(new.shaders) do
        kept[literal] = true
    end
    for i = 1, #old.shaders == #new.shaders and #old.shaders or 0 do
        if not kept[old.shaders[i]] then
            edits[old.shaders[i]] = new.shaders[i]
        end
    end
end

return matching
