-- The sidebar, from the top down: the title, the buttons that run the program, parameters, output, the timeline and
-- the console. A player's has only the title and the parameters.
local button = require("interface.button")
local console = require("interface.console")
local host = require("interface.host")
local output = require("interface.output")
local paint = require("interface.paint")
local Scroller = require("interface.scroller")
local theme = require("interface.theme")
local timeline = require("interface.timeline")
local widgets = require("interface.widgets")
local zones = require("interface.zones")

local sidebar = { WIDTH = 300, open = false }

local HEADER = host.forPlayer and 48 or 88
local HEADING, FOOTER, GAP = 34, 48, 8
local LEAST_PANE = 70

local scroller = Scroller.new()
local lastHeights = {}
local parametersShare = 0.7 -- the most that parameters take of the height that they share with the output

function sidebar.setOpen(open)
    sidebar.open = open
    host.setSidebarWidth(open and sidebar.WIDTH or 0)
end

---@param box interface.Box
---@param status interface.Status
local function drawHeader(box, status)
    local inside = box:inset(theme.margin, 0)
    local title, fold = inside:row(10, 28):split(-64)
    paint.label(status.title, title, theme.title, theme.ink)
    button.quiet("fold", "Hide  F1", fold, function() sidebar.setOpen(false) end)
    if host.forPlayer then
        return
    end
    local rest = inside:row(46, 28)
    local width = (rest.width - 2 * GAP) // 3
    for _, label in ipairs({ status.paused and "Resume" or "Pause", "Step", "Restart" }) do
        button.draw(label, label, (rest:split(width)), function() host.request(label:lower()) end, label == "Resume")
        rest = select(2, rest:split(width + GAP))
    end
end

---Draws a rule and a heading at the top of `box`, and returns the heading's row and the room below it.
---@param box interface.Box
local function drawHeading(words, box)
    local row = box:row(1, HEADING):inset(theme.margin, 0)
    paint.box(box:row(0, 1), theme.edge)
    paint.label(words, row, theme.heading, theme.faint)
    return row, box:row(HEADING, box.height - HEADING)
end

---Draws at the top of `room`, and returns the height that it took.
---@param room interface.Box
---@param parameters interface.Parameter[]
local function drawParameters(room, parameters)
    local inside = room:inset(theme.margin, 0)
    local heights, total, unfolded = {}, GAP / 2, nil
    for i, parameter in ipairs(parameters) do
        heights[i] = widgets[parameter.kind].height(parameter, inside.width)
        total = total + heights[i] + GAP
        if parameter.kind == "color" and #lastHeights == #parameters and heights[i] > lastHeights[i] then
            unfolded = total
        end
    end
    lastHeights = heights
    local most = math.max(LEAST_PANE, math.min(room.height * parametersShare // 1, room.height - LEAST_PANE))
    local box = room:row(0, host.forPlayer and room.height or math.min(HEADING + total, most))
    local _, list = drawHeading("PARAMETERS", box)
    -- A colour's picker that has just opened comes into view.
    scroller.offset = math.max(scroller.offset, (unfolded or 0) - list.height)
    scroller:draw(list, total, function(y)
        for i, parameter in ipairs(parameters) do
            if y < list:bottom() and y + heights[i] > list.y then
                widgets[parameter.kind].draw(parameter, inside:row(y - inside.y, heights[i]))
            end
            y = y + heights[i] + GAP
        end
    end)
    return box.height
end

---@param box interface.Box
---@param shared interface.Box the room that it shares with the parameters
local function drawOutput(box, shared)
    paint.box(box, theme.well)
    local heading, pane = drawHeading("OUTPUT", box)
    if box.y > shared.y then
        local function divide(_, _, dy)
            parametersShare = math.max(0, math.min(parametersShare + dy / shared.height, 1))
        end
        local function grip()
            parametersShare = (box.y - shared.y + 0.5) / shared.height
        end
        zones.add({ id = "divider", box = heading, press = grip, drag = divide })
    end
    local rest, clear = heading:inset(-6, 6):split(-48)
    button.quiet("clear", "Clear", clear, output.clear)
    button.quiet("copy", "Copy", select(2, rest:split(-48)), function() host.copy(output.text()) end)
    output.draw(pane)
end

---@param box interface.Box
---@param status interface.Status
local function drawPanes(box, status)
    local shared = box:row(HEADER, box.height - HEADER - FOOTER - timeline.height())
    local taken = #status.parameters > 0 and drawParameters(shared, status.parameters) or 0
    drawOutput(shared:row(taken, shared.height - taken), shared)

    timeline.draw(box:row(HEADER + shared.height, timeline.height()))

    local footer = box:row(box.height - FOOTER, FOOTER)
    paint.box(footer, theme.panel)
    paint.box(footer:row(0, 1), theme.edge)
    console.draw(footer:inset(theme.margin, 10))
end

---@param box interface.Box
---@param status interface.Status
function sidebar.draw(box, status)
    zones.add({ id = "sidebar", box = box })
    paint.box(box, theme.panel)
    drawHeader(box:row(0, HEADER), status)
    if host.forPlayer then
        drawParameters(box:row(HEADER, box.height - HEADER), status.parameters)
    else
        drawPanes(box, status)
    end
    paint.box(box:split(1), theme.edge)
end

return sidebar
