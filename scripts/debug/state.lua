-- What the debugger's scripts share.

---@class debug.Stop
---@field frames debug.Frame[] never empty
---@field containers debug.Container[] by variablesReference
---@field text string? the message of an error
---@field midLine boolean? it is in a call or at an error, and not at the start of a line

local state = {
    ---@type debug.Stop?
    stop = nil,
    ---A callback is taking long, and has been interrupted only to read requests.
    busy = false,
    ---What the client counts from.
    firstLine = 1,
    firstColumn = 1,
    ---How the client wrote each real path, which may be through a link.
    ---@type table<string, string>
    spellings = {},
}

---A real path as the client would write it.
---@param path string
---@return string
function state.spell(path)
    local prefix = path
    while prefix and not state.spellings[prefix] do
        prefix = prefix:match("^(.+)/")
    end
    return prefix and state.spellings[prefix] .. path:sub(#prefix + 1) or path
end

return state
