---@meta

---The camera's picture, which is 0 by 0 on a desktop.
CAMERA = "CAMERA"
CAMERA_DEPTH = "CAMERA_DEPTH"
CAMERA_BACK = 1
CAMERA_FRONT = 2

---Chooses a camera and returns the one in use: -1, for none.
---@param source? integer
---@return integer
function cameraSource(source) end

---Where the device is. On a desktop the accuracies are -1, for no fix, and the rest are 0.
---@class reticle.Location
---@field latitude number
---@field longitude number
---@field altitude number
---@field speed number
---@field course number
---@field horizontalAccuracy number
---@field verticalAccuracy number
location = {}

---Has no effect on a desktop.
function location.enable() end

---Has no effect on a desktop.
function location.disable() end

---False on a desktop.
---@return boolean
function location.available() end

---Metres from the device to a place.
---@param latitude number
---@param longitude number
---@return number
function location.distanceTo(latitude, longitude) end

---Metres between two places given in degrees, over the surface of a round Earth.
---@param latitude1 number
---@param longitude1 number
---@param latitude2 number
---@param longitude2 number
---@return number
function location.distanceBetween(latitude1, longitude1, latitude2, longitude2) end

---@class reticle.Utterance
---@field text? string
---@field volume number
---@field pitch number
---@field rate number
---@field preDelay number
---@field postDelay number

---Spoken text. On a desktop nothing is said, and the fields keep what is assigned.
---@class reticle.Speech
---@field speaking boolean
---@field paused boolean
---@field voices table
---@field volume number
---@field pitch number
---@field rate number
---@field preDelay number
---@field postDelay number
---@field language string
---@field voice? any
---@overload fun(text: string): reticle.Utterance
speech = {}

---Has no effect on a desktop.
---@param what string|reticle.Utterance
function speech.say(what) end

---Has no effect on a desktop.
function speech.pause() end

---Has no effect on a desktop.
function speech.continue() end

---Has no effect on a desktop.
function speech.stop() end

---The microphone. On a desktop both fields are 0.
---@class reticle.Microphone
---@field amplitude number
---@field frequency number
mic = {}

---Has no effect on a desktop.
function mic.start() end

---Has no effect on a desktop.
function mic.stop() end

---Has no effect on a desktop: use `--gif`.
function startRecording() end

---Has no effect on a desktop.
function stopRecording() end

---False on a desktop.
---@return boolean
function isRecording() end

---Shows a web page in the browser, given `--allow-net`. Otherwise the address goes to the output.
---@param url string
---@param internal? boolean Ignored
function openURL(url, internal) end
