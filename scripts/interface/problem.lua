-- The error screen of a program that has stopped, and the banner over one that runs on.
local Box = require("interface.box")
local button = require("interface.button")
local host = require("interface.host")
local paint = require("interface.paint")
local Scroller = require("interface.scroller")
local source = require("interface.source")
local theme = require("interface.theme")
local timeline = require("interface.timeline")
local zones = require("interface.zones")

local problem = {}

local WIDEST, PADDING, FOOTER, SOURCE_LINE = 800, 24, 56, 21
local LONGEST_MESSAGE = 3000 -- bytes

local scroller = Scroller.new()

---@param shown interface.Problem
local function place(shown)
    return shown.file and ("%s:%d"):format(shown.file:match("[^/]*$"), shown.line) or "Error"
end

---The stack, with its files' folders left out.
---@param shown interface.Problem
local function stackOf(shown)
    local frames = {}
    for i, frame in ipairs(shown.stack) do
        frames[i] = frame:match("([^/]*:%d+: .*)") or frame
    end
    return frames
end

---The excerpt, without the indentation that all its lines share.
---@param shown interface.Problem
local function sourceOf(shown)
    local lines, shared = {}, math.maxinteger
    for i, line in ipairs(shown.excerpt) do
        lines[i] = line:gsub("\t", "    ")
        shared = math.min(shared, lines[i]:find("%S") or shared)
    end
    for i, line in ipairs(lines) do
        lines[i] = line:sub(shared)
    end
    return lines
end

---The message and the stack, as lines.
---@param shown interface.Problem
function problem.text(shown)
    local lines = { (shown.file and place(shown) .. ": " or "") .. shown.message }
    for _, frame in ipairs(stackOf(shown)) do
        lines[#lines + 1] = "  " .. frame
    end
    return table.concat(lines, "\n")
end

---@param box interface.Box
---@param blamed boolean
local function drawSourceLine(number, line, box, blamed)
    if blamed then
        paint.box(box, theme.errorWell)
        paint.box(box:split(2), theme.error)
    end
    local gutter, rest = box:split(64)
    paint.label(tostring(number), gutter:split(-16), theme.source, blamed and theme.error or theme.faint, 1)
    source.draw(line, (rest:split(-8)))
end

---Parts that stack from the top down, each measured before any is drawn.
---@alias interface.Part { gap: number, height: number, draw: fun(box: interface.Box) }

---@return interface.Part
local function paragraph(gap, words, face, colour, width)
    return {
        gap = gap,
        height = select(2, paint.measure(words, face, width)),
        draw = function(box) paint.paragraph(words, box, face, colour) end,
    }
end

---@param shown interface.Problem
---@return interface.Part
local function excerpt(shown)
    local function draw(box)
        paint.rounded(box, 6, theme.well)
        for i, line in ipairs(sourceOf(shown)) do
            local number = shown.excerptLine + i - 1
            drawSourceLine(number, line, box:row(8 + (i - 1) * SOURCE_LINE, SOURCE_LINE), number == shown.line)
        end
    end
    return { gap = 18, height = #shown.excerpt * SOURCE_LINE + 16, draw = draw }
end

---@param shown interface.Problem
---@return interface.Part[]
local function partsOf(shown, width)
    local message = shown.message:sub(1, LONGEST_MESSAGE)
    local parts = {
        paragraph(PADDING, place(shown), theme.title, theme.error, width),
        paragraph(8, message, #message > 200 and theme.title or theme.message, theme.ink, width),
    }
    parts[#parts + 1] = shown.hint and paragraph(10, shown.hint, theme.body, theme.hint, width)
    parts[#parts + 1] = #shown.excerpt > 0 and excerpt(shown) or nil
    for _, list in ipairs({ { "LOCALS", shown.locals }, { "STACK", stackOf(shown) } }) do
        for i, line in ipairs(list[2]) do
            parts[#parts + 1] = i == 1 and paragraph(20, list[1], theme.heading, theme.faint, width) or nil
            parts[#parts + 1] = paragraph(i == 1 and 8 or 4, line, theme.source, theme.ink, width)
        end
    end
    return parts
end

---@param shown interface.Problem
---@param box interface.Box
local function drawFooter(shown, box)
    paint.box(box:row(0, 1), theme.edge)
    local rest, restart = box:inset(PADDING, 14):split(-84)
    local words, copy = rest:split(-8):split(-68)
    if timeline.hasPast() then
        local narrow = words.width < 256
        local back, save
        words, save = words:split(-8):split(narrow and -76 or -108)
        words, back = words:split(-8):split(narrow and -72 or -132)
        button.draw("go back", narrow and "Back 1 s" or "Go back a second", back, timeline.goBackASecond)
        button.draw("save tape", narrow and "Save tape" or "Save the tape", save,
            function() host.request("saveTape") end)
    end
    paint.label("Save a fix to carry on.", words:split(-8), theme.body, theme.faint)
    button.draw("copy error", "Copy", copy, function() host.copy(problem.text(shown)) end)
    button.draw("restart after error", "Restart", restart, function() host.request("restart") end)
end

function problem.scrollToTop()
    scroller.offset = 0
end

---Covers `view`, and returns it.
---@param shown interface.Problem
---@param view interface.Box
function problem.drawScreen(shown, view)
    zones.add({ id = "error", box = view })
    paint.box(view, theme.scrim)
    local room = view:inset(math.max((view.width - WIDEST) // 2, 12), 12)
    local parts, height = partsOf(shown, math.max(room.width - 2 * PADDING, 1)), PADDING
    for _, part in ipairs(parts) do
        height = height + part.gap + part.height
    end
    local spare = math.max(room.height - height - FOOTER, 0)
    local card = room:row(spare // 3, room.height - spare)
    paint.framed(card, 10, theme.panel, theme.edge)
    scroller:draw(card:row(0, card.height - FOOTER), height, function(y)
        for _, part in ipairs(parts) do
            part.draw(Box.new(card.x + PADDING, y + part.gap, card.width - 2 * PADDING, part.height))
            y = y + part.gap + part.height
        end
    end)
    drawFooter(shown, card:row(card.height - FOOTER, FOOTER))
    return view
end

---Draws across the top of `view`, and returns the box that it took.
---@param shown interface.Problem
---@param view interface.Box
function problem.drawBanner(shown, view)
    local inside = view:inset(theme.margin, 0)
    local words = place(shown) .. "  " .. shown.message:sub(1, LONGEST_MESSAGE // 5)
    local _, height = paint.measure(words, theme.title, inside.width)
    local line = shown.excerpt[shown.line - shown.excerptLine + 1]
    local banner = view:row(0, height + (line and SOURCE_LINE + 8 or 0) + 44)
    paint.box(banner, theme.panel)
    paint.box(banner:row(banner.height - 2, 2), theme.warning)
    paint.paragraph(words, inside:row(12, height), theme.title, theme.warning)
    if line then
        drawSourceLine(shown.line, line:gsub("^%s+", ""), inside:row(height + 20, SOURCE_LINE), true)
    end
    local note = shown.hint or "Still running the last version that loaded."
    paint.label(note, inside:row(banner.height - 28, 20), theme.body, theme.faint)
    return banner
end

return problem
