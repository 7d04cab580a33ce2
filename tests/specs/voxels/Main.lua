-- What the specs of voxels and noise share.

NAN = 0 / 0

function setup()
    scene = craft.scene()
    voxels, types = scene.voxels, scene.voxels.blocks
    lens = scene.camera:get(craft.camera)
end

function draw()
    scene:update(DeltaTime)
    scene:draw()
end

function newVolume(...)
    return scene:entity():add(craft.volume, ...)
end

-- The blocks in a box, or only those with one id.
function count(space, far, wanted)
    local found = 0
    space:iterateBounds(vec3(0, 0, 0), far, function(_, _, _, id)
        found = found + ((wanted and id == wanted or not wanted and id and id ~= 0) and 1 or 0)
    end)
    return found
end

function faces(volume)
    return volume.model.indexCount // 6
end

-- A module with its sources. A number stands for a constant.
function combine(name, ...)
    local module = craft.noise[name]()
    for i, source in ipairs({ ... }) do
        module:setSource(i - 1, type(source) == "number" and craft.noise.const(source) or source)
    end
    return module
end

function expectWarning(t, text)
    assert(t.output():find(text, 1, true), ("no warning holds %q:\n%s"):format(text, t.output()))
end
