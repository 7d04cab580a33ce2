-- Finishes the module "socket.core", which "socket" extends and returns.

---@type table, fun(seconds: number), fun(): number
local socket, sleepBriefly, calendar = ...
local realTime = socket.gettime

-- Like os.time, this follows the simulated clock while a run is recorded or replayed.
socket.gettime = calendar

-- Sleeping a little at a time lets the host stop a program that sleeps for too long.
function socket.sleep(seconds)
    local deadline = realTime() + seconds
    repeat
        sleepBriefly(deadline - realTime())
    until not (realTime() < deadline) -- luacheck: ignore 581 (NaN must end the wait)
end

-- In Codea, require("socket") brings its parts with it.
local parts = { ftp = true, headers = true, http = true, smtp = true, tp = true, url = true }
return setmetatable(socket, {
    __index = function(_, name)
        return parts[name] and require("socket." .. name) or nil
    end,
})
