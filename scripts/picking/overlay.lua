-- What reticle.debug shows: the objects that can be hit, their parts, the latest shots, and why they missed.
local _, engine, hooks = ...

-- The program may have given these names other meanings by the time that they are needed.
local color, fill, noFill, stroke, strokeWidth, noStroke = color, fill, noFill, stroke, strokeWidth, noStroke
local ellipse, line, rect, vec2, vec3 = ellipse, line, rect, vec2, vec3
local fontSize, text, textMode, textSize = fontSize, text, textMode, textSize
local ipairs, rawequal, rawget, tostring, type = ipairs, rawequal, rawget, tostring, type
local cos, sin, min, max, pi = math.cos, math.sin, math.min, math.max, math.pi
local concat, insert, move, remove, CORNER = table.concat, table.insert, table.move, table.remove, CORNER

local KEPT_SHOTS = 24 -- the latest of each source
local EXPLAINED = 4 -- of those
local ROUTINE_FRAMES = 3 -- a line that shoots in this many frames running is polling, as a guard does
local MOST_HITS = 32 -- that are marked for an overlap or a move
local NAMED_HITS = 3 -- of those
local MOST_LABELS = 100
local LABEL_TRIES = 2 -- lines on which a label looks for room
local OBJECT, PART = color(90, 220, 255), color(255, 200, 70)
local HIT, MISS = color(120, 255, 140), color(255, 110, 110)

---@class (private) reticle.NotedShot
---@field site string the file and line that took it
---@field shooter any the object that a cast was from
---@field firstIgnored any
---@field fromInput boolean it was taken between frames, as in `touched`
---@field point? vec2 of a pick
---@field from? vec3
---@field to? vec3
---@field flat? boolean
---@field hit? reticle.Hit
---@field excuse? "range"|"filter"|"ignore"|"hole"|"wide"
---@field spared? reticle.Hit
---@field kind? "overlap"|"sees"|"move" nil for a pick or a cast
---@field hits? reticle.Hit[] of an overlap or a move
---@field count? integer how many there were
---@field radius? number of the sphere round `to`
---@field length? number by which a capsule's upper sphere is above that
---@field grounded? boolean
---@field sought? any the object that `sees` looked for
---@field reason? "range"|"cone"|"hidden" why it was not seen
---@field streak integer frames running in which that line has shot

---@type reticle.NotedShot[] the one that the player most likely wants explained comes first
local shots = {}
local frame = 0
local labelled = {} -- the boxes of this frame's labels

local function nameOf(value)
    if type(value) == "table" then
        local name = rawget(value, "name")
        return type(name) == "string" and name or "object"
    end
    return (type(value) == "string" or type(value) == "number") and tostring(value) or type(value)
end

local function nameStruck(hit)
    if hit.object == nil then
        return "scenery"
    end
    return nameOf(hit.object) .. (hit.part ~= nil and " (" .. nameOf(hit.part) .. ")" or "")
end

local function listHits(shot)
    local names = {}
    for i = 1, min(NAMED_HITS, shot.count) do
        local hit = shot.hits[i]
        names[i] = nameStruck(hit) .. (hit.exposure and (" %.0f%%"):format(100 * hit.exposure) or "")
    end
    local more = shot.count > #names and (" and %d more"):format(shot.count - #names) or ""
    return #names > 0 and concat(names, ", ") .. more or "nothing"
end

local UNSEEN = { range = "out of range", cone = "outside the cone", hidden = "hidden, or was not drawn" }

local function explain(shot)
    if shot.kind == "overlap" then
        return "found " .. listHits(shot)
    elseif shot.kind == "move" then
        return ("met %s, and is %s"):format(listHits(shot), shot.grounded and "on ground" or "not on ground")
    elseif shot.reason then
        return ("missed: %s is %s"):format(nameOf(shot.sought), UNSEEN[shot.reason])
    end
    local hit, spared = shot.hit, shot.spared
    local result = hit and ("hit %s at %.1f"):format(nameStruck(hit), hit.distance) or "missed"
    if shot.excuse == "range" then
        return ("%s: %s is out of range, at %.1f"):format(result, nameStruck(spared), spared.distance)
    elseif shot.excuse == "filter" then
        return ("%s: the filter let it through %s"):format(result, nameStruck(spared))
    elseif shot.excuse == "ignore" then
        return ("%s: it passed through %s, which is in ignore"):format(result, nameStruck(spared))
    elseif shot.excuse == "hole" then
        return ("%s: it went through a hole in %s"):format(result, nameStruck(spared))
    elseif shot.excuse == "wide" then
        return ("%s: it was %.1f points wide of %s"):format(result, spared.offset, nameStruck(spared))
    end
    return hit and result or "missed: nothing is there"
end

local function isRoutine(shot)
    return shot.streak >= ROUTINE_FRAMES
end

-- Enemies cast all the time, and must not push the player's one shot out of sight. Lower ranks come first.
local function rankOf(shot)
    if shot.fromInput then
        return 1
    end
    return (isRoutine(shot) and 4 or 2) + (shot.point and 0 or 1)
end

local function haveSameSource(a, b)
    return a.site == b.site and rawequal(a.shooter, b.shooter) and rawequal(a.firstIgnored, b.firstIgnored)
end

-- How many frames running each line of the program has shot in. It outlasts the shots, of which few are kept.
local streaks = {}

function hooks.shot(shot)
    if shot.hits then -- the array is the program's to change
        shot.count, shot.hits = #shot.hits, move(shot.hits, 1, MOST_HITS, 1, {})
    end
    local streak = streaks[shot.site]
    if not streak or streak.last < frame - 1 then
        streak = { first = frame }
        streaks[shot.site] = streak
    end
    streak.last, shot.streak = frame, frame - streak.first + 1

    local place = 1
    for i = #shots, 1, -1 do
        local other = shots[i]
        local provedRoutine = isRoutine(shot) and other.site == shot.site and not isRoutine(other)
        if haveSameSource(other, shot) or provedRoutine and not other.fromInput then
            remove(shots, i)
        end
    end
    while shots[place] and rankOf(shots[place]) < rankOf(shot) do
        place = place + 1
    end
    insert(shots, place, shot)
    shots[KEPT_SHOTS + 1] = nil
end

-- Draws the part of a segment that is in front of the eye. With no view, it is on the screen already.
local function segment(view, from, to)
    if view then
        local a, b = view:project(from), view:project(to)
        if not a then
            from, to, a, b = to, from, b, a
        end
        if not a then
            return
        elseif not b then
            local ahead, behind = (from - view.eye):dot(view.forward), (to - view.eye):dot(view.forward)
            b = ahead > behind and view:project(from + (to - from) * min(1, 0.99 * ahead / (ahead - behind))) or a
        end
        from, to = a, b
    end
    line(from.x, from.y, to.x, to.y)
end

local function outline(view, box)
    local axes = { box.x, box.y, box.z }
    for i, u in ipairs(axes) do
        local v, w = axes[i % 3 + 1], axes[(i + 1) % 3 + 1]
        if box.round then
            for step = 1, u:cross(v):lenSqr() > 0 and 24 or 0 do
                local a, b = (step - 1) * pi / 12, step * pi / 12
                segment(view, box.center + u * cos(a) + v * sin(a), box.center + u * cos(b) + v * sin(b))
            end
        else
            for _, offset in ipairs({ v + w, v - w, w - v, -v - w }) do
                segment(view, box.center + offset - u, box.center + offset + u)
            end
        end
    end
end

local function isFree(x, y, width, height)
    for _, box in ipairs(labelled) do
        if x < box.x + box.width and box.x < x + width and y < box.y + box.height and box.y < y + height then
            return false
        end
    end
    return true
end

-- Claims room for a label, at `y` or a few lines higher. One that finds none is left out.
local function label(words, x, y, ink)
    local width, height = textSize(words)
    width, height = width + 8, height + 2
    for _ = 1, LABEL_TRIES do
        if isFree(x, y, width, height) then
            labelled[#labelled + 1] = { words = words, x = x, y = y, width = width, height = height, ink = ink }
            return
        end
        y = y + height + 1
    end
end

local function drawLabels()
    noStroke()
    for _, box in ipairs(labelled) do
        fill(10, 14, 22, 190)
        rect(box.x, box.y, box.width, box.height)
        fill(box.ink)
        text(box.words, box.x + 4, box.y + 1)
    end
end

local function labelAt(view, position, words, ink, lift)
    local point, _, onScreen = view:project(position)
    if onScreen and #labelled < MOST_LABELS then
        local width, height = textSize(words)
        label(words, point.x - width / 2 - 4, point.y + lift * height, ink)
    end
end

local function drawObjects(objects)
    strokeWidth(1.5)
    for _, entry in ipairs(objects) do
        stroke(PART)
        for _, box in ipairs(entry) do
            outline(entry.view, box)
        end
        stroke(OBJECT)
        outline(entry.view, entry.box)
    end
    for _, entry in ipairs(objects) do
        local up = entry.box.y.y < 0 and -entry.box.y or entry.box.y
        labelAt(entry.view, entry.box.center + up, nameOf(entry.object), OBJECT, 0.3)
    end
    for _, entry in ipairs(objects) do
        local named = {}
        for _, box in ipairs(entry) do
            local name = nameOf(box.part)
            if not named[name] then
                named[name] = true
                labelAt(entry.view, box.center, name, PART, -0.5)
            end
        end
    end
end

local function inkOf(shot)
    if shot.hits then
        return (shot.count > 0 or shot.kind == "move") and HIT or MISS
    end
    return shot.hit and shot.hit.object ~= nil and HIT or MISS
end

local function drawVolume(view, shot)
    local radius, top = shot.radius, shot.to + vec3(0, shot.length, 0)
    local x, y, z = vec3(radius, 0, 0), vec3(0, radius, 0), vec3(0, 0, view and radius or 0)
    outline(view, { center = shot.to, x = x, y = y, z = z, round = true })
    if shot.length > 0 then
        outline(view, { center = top, x = x, y = y, z = z, round = true })
        for _, side in ipairs(view and { x, -x, z, -z } or { x, -x }) do
            segment(view, shot.to + side, top + side)
        end
    end
    for _, hit in ipairs(shot.hits) do
        if hit.screen then
            ellipse(hit.screen.x, hit.screen.y, 10)
        end
    end
end

local function drawShots(view)
    noFill()
    strokeWidth(2)
    for i, shot in ipairs(shots) do
        local ink, seenBy = inkOf(shot), not shot.flat and view or nil
        stroke(ink.r, ink.g, ink.b, max(60, 290 - 35 * i))
        local mark = shot.point
        if shot.from and (view or shot.flat) then
            segment(seenBy, shot.from, shot.to)
            if shot.radius then
                drawVolume(seenBy, shot)
            end
            mark = shot.hit and (shot.flat and vec2(shot.to.x, shot.to.y) or view:project(shot.to)) or mark
        end
        if mark then
            ellipse(mark.x, mark.y, 14)
        end
    end
end

-- One line for each of the first few lines of the program that shot, with the foremost on top.
local function explainShots()
    local chosen, sites = {}, {}
    for _, shot in ipairs(shots) do
        if #chosen < EXPLAINED and not sites[shot.site] then
            chosen[#chosen + 1], sites[shot.site] = shot, true
        end
    end
    for i, shot in ipairs(chosen) do
        local kind = shot.kind or shot.point and "pick" or "cast"
        kind = shot.shooter and kind .. " from " .. nameOf(shot.shooter) or kind
        local site = shot.site:match("[^/]*$")
        label(("%s%s %s"):format(site, kind, explain(shot)), 8, 8 + 22 * (#chosen - i), inkOf(shot))
    end
end

---@param view reticle.View? the main one, unless it is flat
function hooks.drawOverlay(view)
    frame, labelled = frame + 1, {}
    fontSize(13)
    textMode(CORNER)
    explainShots()
    drawObjects(engine.outlines())
    drawShots(view)
    drawLabels()
end
