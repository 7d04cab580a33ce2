-- reticle.sound: a sound that is panned and faded by where it is, for as long as it plays.
local reticle, engine, hooks = ...

-- The program may have given these names other meanings by the time that they are needed.
local sound, pcall, type = sound, pcall, type

local PRESETS = {} -- `sound` takes a seed after one of these
for name in ("blit explode hit jump pickup powerup random shoot"):gmatch("%S+") do
    PRESETS[name] = true
end

local playing = {}

function reticle.sound(asset, position, options)
    if type(options) == "number" then -- the distance that ray:plane and its like give after a position
        options = nil
    end
    local volume, pitch, loop = engine.checkOptions(options)
    local gain, pan, place = engine.hear(position, options)
    local source
    if PRESETS[asset] then
        source = sound(asset, options and options.seed, volume * gain, pitch, pan, loop)
    else
        source = sound(asset, volume * gain, pitch, pan, loop)
    end
    if source then
        playing[#playing + 1] = {
            source = source,
            position = position,
            place = place,
            options = options,
            volume = volume,
            level = source.volume,
        }
    end
    return source
end

local function follow(entry)
    local source = entry.source
    local isHeard, gain, pan, place = pcall(engine.hear, entry.position, entry.options)
    if not isHeard then -- what is no longer drawn is heard where it was
        isHeard, gain, pan, place = pcall(engine.hear, entry.place, entry.options)
    end
    if isHeard then
        -- A volume that the program has set, or is fading to, is its own from then on.
        if entry.level == source.volume then
            source.volume = entry.volume * gain
            entry.level = source.volume
        else
            entry.level = nil
        end
        source.pan, entry.place = pan, place
    end
end

function hooks.followSounds()
    for i = #playing, 1, -1 do
        if playing[i].source.playing then
            follow(playing[i])
        else
            playing[i] = playing[#playing]
            playing[#playing] = nil
        end
    end
end
