---@meta
-- What src/host/stage/interface.c gives the scripts of this folder. Only an editor reads this file.
-- luacheck: no unused args

---@class interface.Parameter
---@field kind "number"|"integer"|"boolean"|"text"|"color"|"action"|"watch"
---@field label string
---@field name string what a request calls it
---@field min number
---@field max number
---@field numbers number[] one for a slider or a switch, four for a colour
---@field text string? nil while a watch fails

---@class interface.Problem
---@field message string
---@field file string?
---@field line integer
---@field hint string?
---@field excerpt string[]
---@field excerptLine integer the number of the excerpt's first line
---@field stack string[]
---@field locals string[]

---@class interface.Status
---@field scale number pixels per point
---@field title string
---@field paused boolean
---@field frameTime number seconds
---@field scriptTime number seconds
---@field drawCalls integer
---@field luaMemory integer bytes
---@field dearest { name: string, seconds: number }[] functions, with their time in a frame
---@field parameters interface.Parameter[]

local host = {}

---True if the developer's tools are left out.
host.forPlayer = false

---Asks something of the program. Only while an event is being handled.
---@param kind "parameter"|"console"|"pause"|"resume"|"step"|"restart"|"saveTape"
---@param text? string
---@param name? string
function host.request(kind, text, name) end

---Likewise.
---@param frame integer
function host.rewind(frame) end

---Likewise. With no frames, it ends the loop.
---@param first? integer
---@param last? integer
function host.loop(first, last) end

---Shows the picture that is nearest to this frame in place of the view, or with none stops doing so.
---@param frame? integer
function host.preview(frame) end

---@param points integer
function host.setSidebarWidth(points) end

---@param text string
function host.copy(text) end

---@return string?
function host.paste() end

return host
