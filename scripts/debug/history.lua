-- Steps backward, by rewinding. Lines are not counted while a program runs, so a stop is first placed by how many lines
-- are left in its frame. That frame is then played twice more: once to list its lines, and once to stop at one of them.

local breakpoints = require("debug.breakpoints")
local host = require("debug.host")

---@class debug.Journey
---@field toBreakpoint boolean or else one line back
---@field depth integer of the stop
---@field midLine boolean the stop was not at the start of its line
---@field linesLeft integer of its frame
---@field frameBefore integer the last that had ended
---@field depths integer[]? of the lines of its frame, if an earlier journey ended there

local history = {
    ---While it is set, this hears of each line in place of the breakpoints.
    ---@type fun(chunk: string, line: integer, atBreakpoint: boolean)?
    listener = nil,
    ---@type debug.Journey?
    journey = nil,
}

---While a journey is stopped at its end: the depth of each line of that frame.
---@type integer[]?
local listed

---Has `listener` hear of every line.
---@param listener fun(chunk: string, line: integer, atBreakpoint: boolean)
local function listenToAll(listener)
    host.setStep("in")
    function history.listener(...)
        host.setStep("in")
        listener(...)
    end
end

---Call it at a stop, and let the frame finish. Then call history.travel.
---@param journey debug.Journey
function history.begin(journey)
    history.journey, journey.depths = journey, listed
    host.setSilent(listed ~= nil) -- the rest of that frame has been heard before
    listenToAll(function()
        journey.linesLeft = journey.linesLeft + 1
    end)
end

function history.cancel()
    history.journey, history.listener = nil, nil
    host.setStep("none")
    host.setSilent(false)
end

---@class debug.Driver
---@field step fun(): boolean plays a turn of the session and serves the client; false if the run is to end
---@field stop fun(reason: string) stops the program where it is

---@param driver debug.Driver
---@param journey debug.Journey
local function turn(driver, journey)
    if not driver.step() or history.journey ~= journey then
        error(journey)
    end
end

---Goes to just before a frame.
---@param driver debug.Driver
---@param journey debug.Journey
---@param frame integer
---@return integer? latest the last frame on the way in or just after which a breakpoint was met
local function goBefore(driver, journey, frame)
    local latest
    host.setStep("none")
    function history.listener(chunk, line)
        latest = journey.toBreakpoint and breakpoints.wouldStop(chunk, line) and host.frame() or latest
    end
    host.setSilent(false)
    host.rewind(frame - 1)
    while host.isRewinding() do
        turn(driver, journey)
    end
    if host.frame() ~= frame - 1 then
        error("the rewind did not reach frame " .. frame - 1, 0)
    end
    return latest
end

---@param driver debug.Driver
---@param journey debug.Journey
---@return integer[] depths, table<integer, true> breaks by the place of each line in the frame
local function listLines(driver, journey)
    local depths, breaks = {}, {}
    listenToAll(function(chunk, line, atBreakpoint)
        depths[#depths + 1] = host.depth()
        breaks[#depths] = journey.toBreakpoint and atBreakpoint and breakpoints.wouldStop(chunk, line) or nil
    end)
    host.setSilent(true)
    host.send("step")
    turn(driver, journey)
    host.setSilent(false)
    return depths, breaks
end

---@param driver debug.Driver
---@param journey debug.Journey
---@return integer frame, integer place, string reason, integer[] depths
local function findTarget(driver, journey)
    local frame = host.frame()
    local isPresent = frame > journey.frameBefore
    while frame >= 1 do
        local depths, breaks, latest = isPresent and not journey.toBreakpoint and journey.depths, {}, nil
        if not depths then
            latest = goBefore(driver, journey, frame)
            depths, breaks = listLines(driver, journey)
        end
        local place = #depths
        if isPresent then
            place = place - journey.linesLeft
            place = place - ((journey.midLine or depths[place] ~= journey.depth) and 0 or 1)
        end
        for earlier = place, 1, -1 do
            if breaks[earlier] or not journey.toBreakpoint and depths[earlier] <= journey.depth then
                return frame, earlier, breaks[earlier] and "breakpoint" or "step", depths
            end
        end
        if journey.toBreakpoint then
            frame = latest and math.min(latest + 1, frame - 1) or 0
        elseif place >= 1 then -- all that came before was deeper, as other callbacks are
            return frame, place, "step", depths
        else
            frame = frame - 1
        end
        isPresent = false
    end
    goBefore(driver, journey, 1)
    return 1, 1, "entry", (listLines(driver, journey))
end

---@param driver debug.Driver
---@param journey debug.Journey
local function travel(driver, journey)
    local frame, place, reason, depths = findTarget(driver, journey)
    goBefore(driver, journey, frame)
    listenToAll(function()
        place = place - 1
        if place == 0 then
            history.cancel()
            driver.stop(reason)
        end
    end)
    host.setSilent(true)
    host.send("step")
    listed = depths
    local goesOn = driver.step()
    listed = nil
    if goesOn and place > 0 and history.journey == journey then
        history.cancel()
        driver.stop(reason)
    end
end

---Makes the journey that was begun, and returns when the frame that it ended in has.
---@param driver debug.Driver
---@return string? problem
function history.travel(driver)
    local journey = history.journey --[[@as debug.Journey]]
    local arrived, problem = pcall(travel, driver, journey)
    if history.journey == journey then
        history.cancel()
    end
    return not arrived and problem ~= journey and tostring(problem) or nil
end

return history
