-- What reticle.debug shows of each pool of shots: its count, where some of its shots are going, and its latest hits.
local reticle, _, hooks = ...

-- The program may have given these names other meanings by the time that they are needed.
local color, fill, noFill, stroke, strokeWidth, noStroke = color, fill, noFill, stroke, strokeWidth, noStroke
local ellipse, line, rect, fontSize, text, textMode, textSize = ellipse, line, rect, fontSize, text, textMode, textSize
local ipairs, pcall, rawget, setmetatable, tostring, type = ipairs, pcall, rawget, setmetatable, tostring, type
local project, min, remove, CORNER = reticle.project, math.min, table.remove, CORNER

local MOST_POOLS = 8
local MOST_COURSES, MOST_HITS = 200, 24 -- of each pool
local COURSE_SECONDS = 0.1
local COURSE, HIT, MISS = color(255, 150, 255), color(120, 255, 140), color(255, 110, 110)

local updated = {} -- the notes of the pools that were updated in this frame
local notes = setmetatable({}, { __mode = "k" }) -- by pool

function hooks.poolUpdated(pool, hits, site, view)
    local note = notes[pool] or { pool = pool, hits = {}, options = { view = view } }
    notes[pool] = note
    if not note.count and #updated < MOST_POOLS then
        updated[#updated + 1], note.count = note, 0
    end
    note.site, note.count = site:match("[^/]*$"), note.count and note.count + #hits
    for i = #hits - min(#hits, MOST_HITS) + 1, #hits do
        note.hits[#note.hits + 1] = hits[i]
        if #note.hits > MOST_HITS then
            remove(note.hits, 1)
        end
    end
end

local function nameOf(value)
    if type(value) == "table" then
        return type(rawget(value, "name")) == "string" and value.name or "object"
    end
    return (type(value) == "string" or type(value) == "number") and tostring(value) or type(value)
end

local function describe(note)
    local words = ("%spool of %d shots, %d hit"):format(note.site, note.pool.count, note.count)
    local last = note.hits[#note.hits]
    if not last then
        return words
    end
    local part = last.part ~= nil and " (" .. nameOf(last.part) .. ")" or ""
    return ("%s; the last hit %s%s"):format(words, last.object == nil and "scenery" or nameOf(last.object), part)
end

local function drawCourses(note)
    local left = MOST_COURSES
    stroke(COURSE)
    for position, velocity in note.pool:each() do
        local from, to = project(position, note.options), project(position + velocity * COURSE_SECONDS, note.options)
        if from and to then
            line(from.x, from.y, to.x, to.y)
        end
        left = left - 1
        if left == 0 then
            return
        end
    end
end

local function drawMarks(note)
    drawCourses(note)
    for _, hit in ipairs(note.hits) do
        local point = project(hit.point, note.options)
        if point then
            stroke(hit.object ~= nil and HIT or MISS)
            ellipse(point.x, point.y, 12)
        end
    end
end

function hooks.drawPools(height)
    local shown = updated
    updated = {}
    noFill()
    strokeWidth(1.5)
    for _, note in ipairs(shown) do
        pcall(drawMarks, note) -- a camera that cannot project, or a shot beyond every number, goes without
    end
    noStroke()
    fontSize(13)
    textMode(CORNER)
    for i, note in ipairs(shown) do
        local words = describe(note)
        local width, tall = textSize(words)
        fill(10, 14, 22, 190)
        rect(8, height - 8 - 22 * i, width + 8, tall + 2)
        fill(COURSE)
        text(words, 12, height - 7 - 22 * i)
        note.count = nil
    end
end
