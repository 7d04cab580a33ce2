---@meta
-- What src/host/debug gives the scripts of this folder. They run in a Lua state of their own.

---A frame that runs the program's own code.
---@class debug.Frame
---@field number integer? for host.evaluate
---@field name string
---@field chunk string?
---@field path string? in place of a chunk
---@field line integer
---@field func debug.Reflection?
---@field locals [string, any][] each extra argument is named "..."

local host = {}

---What the client has sent, after waiting up to `seconds` for it; nil once it has gone.
---@param seconds number
---@return string?
function host.read(seconds) end

---@param bytes string
---@return boolean sent
function host.write(bytes) end

---What has been written to standard output and error since the last call.
---@return string output, string errors
function host.collect() end

---@return number seconds
function host.now() end

---@param path string
---@return string
function host.realPath(path) end

---@param path string
---@return string?
function host.readFile(path) end

---@param chunk string
---@return string? realPath
function host.fileOf(chunk) end

---Reads the arguments of `reticle run`. If they are right it calls adapter.play, and then closes the session.
---@param arguments string[]
---@return integer status
function host.launch(arguments) end

---Opens the window and loads the program.
function host.open() end

---Plays a frame.
---@return number? seconds until the next; nil at the end of the run
function host.step() end

---The frame that is being played, or was last.
---@return integer
function host.frame() end

---Asks to go to the end of a frame, or raises why not. Turns of host.step get there.
---@param frame integer
function host.rewind(frame) end

---@return boolean
function host.isRewinding() end

---@return boolean
function host.isWatching() end

---For the next host.step. In the past, a step plays the frame that followed.
---@param event "step"|"resume"
function host.send(event) end

---Holds back what the program prints and sounds.
---@param silent boolean
function host.setSilent(silent) end

---Keeps the window alive in a stop, and says what the user has asked for there.
---@return "resume"|"step"|"end"|nil
function host.idle() end

---Call it whenever adapter.hasBreakpoint would answer differently.
---@param any boolean
function host.setBreakpoints(any) end

---@param kind "none"|"in"|"over"|"out"
function host.setStep(kind) end

---The number of frames on the stack, with those of the engine and of the coroutines that wait.
---@return integer
function host.depth() end

---The innermost first.
---@param most integer?
---@param coroutine debug.Reflection? in place of the running ones
---@return debug.Frame[]
function host.stack(most, coroutine) end

---The numbers in a vector, a colour, a quaternion or a matrix; for a hit, its point, normal and distance.
---@param userdata debug.Reflection
---@return string? type, number[] numbers
function host.components(userdata) end

---Runs an expression or statements in the program, which gets the `...`.
---@param text string
---@param frameNumber integer?
---@param ... any a few
---@return boolean succeeded, any ... the results, or the error
function host.evaluate(text, frameNumber, ...) end

return host
