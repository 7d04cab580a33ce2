---@meta

---What Reticle adds to Codea. The callbacks `keyChanged`, `buttonChanged`, `focusChanged` and `reloaded` are yours to define.
---@class reticle
---@field keyChanged? fun(name: string, down: boolean) Called when a key goes down or up.
---@field buttonChanged? fun(name: string, down: boolean, gamepad: integer) Likewise for a gamepad's button or trigger.
---@field focusChanged? fun(focused: boolean) Called when the window loses or regains the focus, even in a pause.
---@field reloaded? fun(files: string[]) Called after live reload has changed the running program.
---@field frame integer The number of the present frame. `setup` is 1.
reticle = {}

---Pauses the game at the end of an earlier frame, exactly as it was then, once the present callback has returned.
---Only in a run that is being watched.
---@param frame integer
function reticle.rewind(frame) end

---The view's width in points.
WIDTH = 1024
---The view's height in points.
HEIGHT = 768
---Pixels per point.
ContentScaleFactor = 1.0
---Seconds since the last frame.
DeltaTime = 0.0
---The sum of every `DeltaTime` so far.
ElapsedTime = 0.0

BEGAN = 0
MOVING = 1
CHANGED = 1
ENDED = 2
CANCELLED = 3
STATIONARY = 4

DIRECT = 0
INDIRECT = 1
STYLUS = 2
POINTER = 3

---What `touched` receives: one change of one finger.
---@class touch
---@field id integer The same from `BEGAN` to `ENDED`.
---@field state integer `BEGAN`, `MOVING`, `ENDED` or `CANCELLED`.
---@field pos vec2
---@field prevPos vec2
---@field delta vec2
---@field x number
---@field y number
---@field prevX number
---@field prevY number
---@field deltaX number
---@field deltaY number
---@field tapCount integer 2 for a double tap; 0 once the finger has dragged.
---@field timestamp number
---@field type integer Always `DIRECT`.
---@field precisePos vec2
---@field precisePrevPos vec2
---@field force number
---@field maxForce number
---@field altitude number
---@field azimuth number
---@field azimuthVec vec2
---@field radius number
---@field radiusTolerance number

---The first finger, updated in place.
---@type touch
CurrentTouch = nil

---What `hover`, `scroll` and `pinch` receive.
---@class gesture
---@field state integer `BEGAN`, `CHANGED` or `ENDED`.
---@field location vec2
---@field translation vec2 Since the gesture began.
---@field delta vec2
---@field pinchScale number
---@field pinchVelocity number
---@field touchCount integer
---@field shift boolean
---@field capsLock boolean
---@field alt boolean
---@field control boolean
---@field command boolean
---@field numPad boolean

---In g. Ctrl and the arrow keys tilt it.
---@type vec3
Gravity = nil
---Always zero.
---@type vec3
UserAcceleration = nil
---Always zero.
---@type vec3
RotationRate = nil

BACKSPACE = ""
RETURN = "\n"

---Starts sending typed text to the `keyboard` callback.
function showKeyboard() end

function hideKeyboard() end

---@return boolean
function isKeyboardShowing() end

---What has been typed since `showKeyboard`.
---@return string?
function keyboardBuffer() end

---True while a key is held. Names are like "w", "space", "left" and "left shift".
---@param name string
---@return boolean
function reticle.key(name) end

---Where the program is running.
---@type "desktop"|"web"
reticle.platform = "desktop"

---@class reticle.Mouse
---@field pos vec2
---@field delta vec2 Its movement in this frame, also while the pointer is locked.
---@field left boolean
---@field right boolean
---@field middle boolean
reticle.mouse = {}

---Sticks run from -1 to 1, with y down; triggers from 0 to 1.
---@class reticle.Gamepad
---@field leftx number
---@field lefty number
---@field rightx number
---@field righty number
---@field lefttrigger number
---@field righttrigger number
---@field [string] boolean The buttons: a, b, x, y, back, guide, start, leftstick, rightstick, leftshoulder, rightshoulder, dpup, dpdown, dpleft, dpright.

---The state of a gamepad (the first), or nil when there is none.
---@param number? integer
---@param deadZone? number A tilt up to this counts as none. Default 0.15.
---@return reticle.Gamepad?
function reticle.gamepad(number, deadZone) end

---Shakes a gamepad (the first), if there is one that can be shaken.
---@param strength number From 0, which stops it, to 1.
---@param seconds number At most 5.
---@param number? integer
function reticle.rumble(strength, seconds, number) end

---Shows a line in the output pane and on standard error.
---@param ... any
function warning(...) end

output = {}

---Empties the output pane.
function output.clear() end

---The old name of `output.clear`.
function clearOutput() end

---Shows a message in the output pane, or to a player in a dialog. It does not wait.
---@param message any
---@param title? string
function alert(message, title) end

---Ends the program when the present callback returns.
function close() end

---Starts the program again when the present callback returns.
function restart() end

STANDARD = 0
FULLSCREEN = 1
FULLSCREEN_NO_BUTTONS = 2
OVERLAY = 3
LEGACY = 0
MODERN = 1

---Shows or hides the sidebar. With no argument, returns the mode.
---@param mode? integer
---@return integer?
function displayMode(mode) end

PORTRAIT = 0
PORTRAIT_UPSIDE_DOWN = 1
LANDSCAPE_LEFT = 2
LANDSCAPE_RIGHT = 3
PORTRAIT_ANY = 4
LANDSCAPE_ANY = 5
ANY = 6

---`LANDSCAPE_LEFT` when the view is wider than it is tall, otherwise `PORTRAIT`.
CurrentOrientation = 2

---Notes the orientations that the program wants. With no arguments, returns them. Naming only upright ones, in `setup`
---or before, turns the view, unless `--size` was given.
---@param ... integer
---@return integer ...
function supportedOrientations(...) end

---@class reticle.Insets
---@field top integer
---@field left integer
---@field bottom integer
---@field right integer

---@class reticle.Layout
---@field safeArea reticle.Insets All zero.
---@field horizontal integer
---@field vertical integer
layout = { UNSPECIFIED = 0, COMPACT = 1, REGULAR = 2 }

---@class reticle.Viewer
---@field mode integer As `displayMode`.
---@field framerate integer Frames a second in a window (60).
---@field preferredFPS integer The old name of `framerate`.
---@field paused boolean
---@field showWarnings boolean Whether warnings appear in the output pane.
---@field displayStats boolean
---@field drawOnRequest boolean Call `draw` only after `viewer.redraw`.
---@field pointerLocked boolean Hide the pointer and report its movement. Esc frees it until the next click.
---@field fullscreen boolean Whether the window fills the screen. F11 changes it too.
---@field fixedSize vec2? The view's size, whatever the window's. The picture is scaled to fit.
---@field samples integer Multisampling: 1 (none), 2, 4 or 8 samples a pixel.
---@field focused boolean Whether the window has the keyboard. Read-only.
---@field uniformResizing boolean Has no effect.
---@field runtime integer Always `LEGACY`.
---@field isPresenting boolean Always false.
---@field safeArea reticle.Insets
viewer = { STANDARD = 0, FULLSCREEN = 1, FULLSCREEN_NO_BUTTONS = 2, OVERLAY = 3, LEGACY = 0, MODERN = 1 }

---As `close`.
function viewer.close() end

---As `restart`.
function viewer.restart() end

---Asks for a frame, when `viewer.drawOnRequest` is set.
function viewer.redraw() end

---Changes the size of the view after this frame.
---@param width integer
---@param height integer
function viewer.resize(width, height) end

---As `alert`.
---@param message any
---@param title? string
function viewer.alert(message, title) end

---Only warns: a desktop has no share sheet.
---@param item any
function viewer.share(item) end

---A copy of the view.
---@return image
function viewer.snapshot() end

---Describes an iPad, so that programs choose their tablet layout.
---@return {hwmodel: string, platform: string, platformName: string, systemName: string, systemVersion: string, batteryLevel: number, batteryState: string}
function deviceMetrics() end

---@class reticle.Pasteboard
---@field text string? What the program copied, or what the user pasted with Ctrl+V.
---@field string string? The same.
---@field image image? Kept within the run.
pasteboard = {}

---@param item string|image
function pasteboard.copy(item) end
