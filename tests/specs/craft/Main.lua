-- What the specs of Craft share.

NAN = 0 / 0

function setup()
    scene = craft.scene()
    lens = scene.camera:get(craft.camera)
end

function draw()
    scene:update(DeltaTime)
    scene:draw()
end

-- A cube of side 2.
function box(x, y, z)
    local entity = scene:entity()
    entity.model = craft.model.cube(vec3(2, 2, 2))
    entity.position = vec3(x, y, z)
    return entity
end

function expectWarning(t, text)
    assert(t.output():find(text, 1, true), ("no warning holds %q:\n%s"):format(text, t.output()))
end
