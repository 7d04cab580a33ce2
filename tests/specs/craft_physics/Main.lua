-- What the specs of Craft's physics share. They take steps by hand, and draw nothing.

NAN = 0 / 0
DOWN_Y = vec3(0, -1, 0)

function setup()
    scene = craft.scene()
    scene.physics.gravity = vec3(0, -10, 0)
end

function steps(count)
    for _ = 1, count do
        scene:update(1 / 60)
    end
end

-- Returns an entity with a body and a shape, and the body.
function solid(motion, position, shape, ...)
    local entity = scene:entity()
    entity.position = position
    local body = entity:add(craft.rigidbody, motion)
    if shape then
        entity:add(shape, ...)
    end
    return entity, body
end

-- Its top is at y = 0.
function ground()
    return solid(STATIC, vec3(0, -1, 0), craft.shape.box, vec3(200, 2, 200))
end

function ball(x, y, z)
    return solid(DYNAMIC, vec3(x, y, z), craft.shape.sphere, 0.5)
end

function crate(x, y, z)
    return solid(DYNAMIC, vec3(x, y, z), craft.shape.box, vec3(1, 1, 1))
end

function weightless()
    scene.physics.gravity = vec3(0, 0, 0)
end

-- The height of what a ray meets on its way down from y = 50, or nil.
function heightAt(x, z, ...)
    local hit = scene.physics:raycast(vec3(x, 50, z), DOWN_Y, 100, ...)
    return hit and hit.point.y
end
