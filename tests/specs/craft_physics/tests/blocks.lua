-- Its top is at y = 4, and it has a wall two blocks high at x = 20.
local function terrain()
    scene.voxels:resize(vec3(2, 1, 2))
    scene.voxels:fill("solid")
    scene.voxels:box(0, 0, 0, 31, 3, 31)
    scene.voxels:box(20, 4, 0, 20, 5, 31)
end

local function volume()
    local entity = scene:entity()
    local blocks = entity:add(craft.volume, 2, 3, 2)
    blocks:set(1, 2, 0, "solid")
    return entity, blocks
end

test("casts meet the terrain, which has no entity", function()
    terrain()
    local hit = scene.physics:raycast(vec3(10, 5, 3.5), vec3(1, 0, 0), 40)
    expect.equal(hit, { point = vec3(20, 5, 3.5), normal = vec3(-1, 0, 0), fraction = 0.25 })
    hit = scene.physics:spherecast(vec3(-80, 5, 3.5), vec3(1, 0, 0), 199, 0.5)
    expect.near(hit.fraction, 0.5, 1e-4)
    expect.near(hit.point, vec3(20, 5, 3.5), 2e-3)
    expect.near(scene.physics:spherecast(vec3(19.5, 5, 3.5), DOWN_Y, 0.5, 0.52).normal, vec3(-1, 0, 0), 1e-6)
end)

test("what slides over blocks does not trip on their seams, and stops at a wall", function()
    terrain()
    local capsule, walker = solid(DYNAMIC, vec3(2, 5, 3.3), craft.shape.capsule, 0.5, 1)
    local box, slider = crate(2, 4.5, 9.2)
    local round, roller = ball(2, 4.5, 15)
    for _, body in ipairs({ walker, slider, roller }) do
        body.friction, body.angularFactor, body.linearVelocity = 0, vec3(0, 0, 0), vec3(5, 0, 1)
    end
    for _ = 1, 180 do
        steps(1)
        expect.near(vec3(capsule.y, box.y, round.y), vec3(5, 4.5, 4.5), 0.01)
    end
    expect.near(vec3(capsule.x, box.x, round.x), vec3(17, 17, 17), 0.01)
    steps(120)
    expect.near(vec3(capsule.x, box.x, round.x), vec3(19.5, 19.5, 19.5), 0.02)
end)

test("a sleeper falls when the block under it is dug away", function()
    terrain()
    local entity, body = solid(DYNAMIC, vec3(5.5, 4.3, 5.5), craft.shape.sphere, 0.3)
    steps(150)
    expect.equal(body.awake, false)
    scene.voxels:set(5, 3, 5, "empty")
    steps(60)
    expect.near(entity.y, 3.3, 0.01)
end)

test("a long fall ends on a floor one block thick", function()
    scene.voxels:resize(vec3(1, 1, 1))
    scene.voxels:set(5, 9, 5, "solid")
    local entity = solid(DYNAMIC, vec3(5.5, 900, 5.5), craft.shape.capsule, 0.3, 1)
    entity:get(craft.rigidbody).angularFactor = vec3(0, 0, 0)
    steps(900)
    expect.near(entity.y, 10.8, 0.02)
end)

test("a volume is solid as it is drawn, with no body", function()
    local entity, blocks = volume()
    expect.equal(scene.physics:raycast(vec3(1.5, 9, 0.5), DOWN_Y, 9).entity, entity)
    expect.equal({ heightAt(1.5, 0.5), heightAt(0.5, 0.5) }, { 3 })
    entity.position, entity.scale, entity.eulerAngles = vec3(10, 1, 0), vec3(2, 0.5, 2), vec3(0, 180, 0)
    local round = ball(7, 4, -1)
    steps(60)
    expect.near(round.y, 3, 0.01)
    blocks:resize(9, 9, 9)
    blocks:set(8, 7, 0, "solid")
    expect.near(heightAt(-7, -1), 5)
    entity:remove(craft.volume)
    expect.equal(heightAt(-7, -1), nil)
end)

test("a volume takes the filters of the body above it, and does not stand in a dynamic one's way", function()
    local parent, body = solid(STATIC, vec3(0, 0, 0))
    volume().parent = parent
    body.group = 4
    expect.equal({ heightAt(1.5, 0.5, ~0, 4), heightAt(1.5, 0.5, ~0, 3) }, { 3 })
    body.type = DYNAMIC
    expect.equal(heightAt(1.5, 0.5), nil)
end)
