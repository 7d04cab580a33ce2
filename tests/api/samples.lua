-- Functions that make a working value of each class that the engine hands out.

local VERTEX = [[
uniform mat4 modelViewProjection;
uniform float amounts[3];
attribute vec4 position;
attribute vec2 extra;
void main() { gl_Position = modelViewProjection * (position + vec4(extra, amounts[2], 0.0)); }
]]
local FRAGMENT = [[
uniform sampler2D texture;
uniform highp vec4 tone;
void main() { if (tone.a > 0.5) discard; gl_FragColor = tone + texture2D(texture, tone.xy); }
]]

local samples = {}

local function between(low, high)
    return low + (high - low) * math.random()
end

function samples.vec2() return vec2(between(0, 100), between(0, 100)) end
function samples.vec3() return vec3(between(0, 100), between(0, 100), between(-5, 5)) end
function samples.vec4() return vec4(between(0, 1), 1, 0, 1) end
function samples.quat() return quat.eulerAngles(between(0, 360), 20, 0) end
function samples.matrix() return matrix():translate(between(0, 50), 0):rotate(between(0, 360)) end
function samples.color() return color(between(0, 255), 128, 0, between(0, 255)) end
function samples.image() return image(math.random(20), math.random(20)) end
function samples.shader() return shader(VERTEX, FRAGMENT) end
function samples.buffer() return buffer("vec3", 3) end
function samples.touch() return CurrentTouch end
function samples.soundbuffer() return soundbuffer(("\0\255"):rep(200)) end
function samples.soundsource() return sound(samples.soundbuffer(), 1, 1, 0, true) end
function samples.AssetLibrary() return asset.documents end

function samples.AssetKey()
    return asset .. ({ "picture.png", "triangle.obj", "note.txt", "absent.wav" })[math.random(4)]
end

function samples.mesh()
    local square = mesh()
    square:addRect(50, 50, 100, 100)
    return square
end

samples["reticle.Model"] = function() return reticle.model(asset .. "triangle.obj") end
samples["reticle.Pose"] = function() return samples["reticle.Model"]():pose() end
samples["reticle.View"] = function() return reticle.view() end
samples["reticle.Ray"] = function() return reticle.ray(samples.vec2()) end
samples["reticle.Lock"] = function() return reticle.lock() end
samples["reticle.Shape"] = function() return reticle.flipper({ pivot = samples.vec2(), length = 50 }) end
samples["reticle.Shot"] = function() return reticle.aim(vec2(), vec2(100, 0), 50) end
samples["reticle.Mark"] = function() return reticle.indicator(samples.vec2()) end
samples["reticle.Tween"] = function() return tween(1, { x = 0 }, { x = 1 }) end
samples["reticle.Body"] = function() return physics.body(CIRCLE, between(1, 50)) end
samples["reticle.Utterance"] = function() return speech("word") end
samples["reticle.FontMetrics"] = function() return fontMetrics() end

samples["reticle.SheetRegion"] = function() return reticle.region(image(8, 8), 1, 2, 3, 4) end

samples["reticle.Shots"] = function()
    local pool = reticle.shots({ turn = 90, pierce = 1 })
    pool:fire(samples.vec2(), samples.vec2(), { target = samples.vec2(), data = {} })
    return pool
end

samples["reticle.Joint"] = function()
    local kind = ({ REVOLUTE, PRISMATIC, DISTANCE, WELD, ROPE })[math.random(5)]
    return physics.joint(kind, physics.body(CIRCLE, 5), physics.body(CIRCLE, 9), samples.vec2(), samples.vec2(), 50)
end

samples["reticle.Hit"] = function()
    reticle.tag("square")
    rect(0, 0, 100, 100)
    reticle.tag()
    return reticle.pick(vec2(50, 50))
end

require("api.craft_samples")(samples)

return samples
