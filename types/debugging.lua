---@meta

---Stops the program here, in an editor's debugger or else for the console, which then sees this function's locals.
---It does nothing for a player or in a test.
function reticle.breakpoint() end
