-- Defines the parts of an iPad that a desktop lacks. A program that starts one is warned once, and runs on.

---@type fun(feature: string)
local warnOfMissing = ...
local asin, cos, min, rad, sin, sqrt = math.asin, math.cos, math.min, math.rad, math.sin, math.sqrt

local EARTH_RADIUS = 6371008.8 -- metres, the mean

local function nothing() end

local function never()
    return false
end

local function lacking(feature)
    return function()
        warnOfMissing(feature)
    end
end

CAMERA, CAMERA_DEPTH = "CAMERA", "CAMERA_DEPTH"
CAMERA_BACK, CAMERA_FRONT = 1, 2

function cameraSource(source)
    if source then
        warnOfMissing("camera")
    end
    return -1
end

local function distanceBetween(latitude1, longitude1, latitude2, longitude2)
    local north, east = sin(rad(latitude2 - latitude1) / 2), sin(rad(longitude2 - longitude1) / 2)
    local halfChord = sqrt(north ^ 2 + cos(rad(latitude1)) * cos(rad(latitude2)) * east ^ 2)
    return 2 * EARTH_RADIUS * asin(min(halfChord, 1))
end

-- A receiver with no fix: it lies still at 0, 0, and a negative accuracy says that this means nothing.
location = {
    latitude = 0.0,
    longitude = 0.0,
    altitude = 0.0,
    speed = 0.0,
    course = 0.0,
    horizontalAccuracy = -1.0,
    verticalAccuracy = -1.0,
    enable = lacking("location service"),
    disable = nothing,
    available = never,
    distanceBetween = distanceBetween,
    distanceTo = function(latitude, longitude)
        return distanceBetween(0, 0, latitude, longitude)
    end,
}

local function newUtterance(settings, text)
    return {
        text = text,
        volume = settings.volume,
        pitch = settings.pitch,
        rate = settings.rate,
        preDelay = settings.preDelay,
        postDelay = settings.postDelay,
    }
end

speech = setmetatable({
    say = lacking("speech"),
    pause = nothing,
    stop = nothing,
    continue = nothing,
    speaking = false,
    paused = false,
    voices = {},
    language = "en-US",
    volume = 1,
    pitch = 1,
    rate = 0.5,
    preDelay = 0,
    postDelay = 0,
}, { __call = newUtterance })

mic = { start = lacking("microphone"), stop = nothing, amplitude = 0, frequency = 0 }

startRecording, stopRecording, isRecording = lacking("screen recorder"), nothing, never
