-- Leaves these guards in the courtyard, standing still, with the player at `pos`.
local function stage(t, pos, posts)
    viewer.fixedSize = vec2(400, 300)
    t.step()
    player.pos, guards = pos, {}
    lock.grace = 0
    for i, post in ipairs(posts) do
        guards[i] = Guard(post, false)
        guards[i].think = nothing
    end
    t.step(2)
    return table.unpack(guards)
end

local function aimAt(t, point)
    for _ = 1, 4 do -- the eye moves as the view turns
        local way = (point - eye):normalize()
        yaw, pitch = yawOf(way), math.deg(math.asin(way.y))
        t.step()
    end
end

local function press(t, down, up, frames)
    t.input(down)
    t.step()
    t.input(up)
    t.step(frames)
end

test("a shot in the chest wounds, and one in the head kills and brings the next wave", function(t)
    local guard = stage(t, vec3(0, 0, -13), { vec3(0, 0, -7) })
    aimAt(t, reticle.center(guard, "chest"))
    press(t, "mouse down left", "mouse up left", 16)
    expect.equal(guard.health, 83)
    aimAt(t, reticle.center(guard, "head"))
    press(t, "gamepad 1 righttrigger 1", "gamepad 1 righttrigger 0", 6)
    expect.equal({ guard.health <= 0, score }, { true, 150 })
    guard.hurtAt = -10
    t.step()
    expect.equal({ wave, #guards }, { 2, 5 })
end)

test("a wall shelters from a blast, and missiles home on the locked guard", function(t)
    local exposed, sheltered = stage(t, vec3(9.8, 0, -14), { vec3(11, 0, -5), vec3(7, 0, -6) })
    explode(vec3(9, 1, -6))
    expect.equal({ exposed.health < 80, sheltered.health }, { true, 100 })

    exposed.health = 100
    aimAt(t, exposed.pos + vec3(-1, 1, 0))
    expect.equal(lock.object == exposed, true)
    press(t, "key down e", "key up e", 45)
    expect.equal({ exposed.health <= 0, missiles.count }, { true, 0 })
end)

test("a guard sees only within his cone, and then shoots", function(t)
    local guard = stage(t, vec3(0, 0, -13), { vec3(0, 0, -8) })
    guard.think, guard.facing, guard.course, guard.reload = nil, heading(130), heading(130), 0
    t.step(2)
    expect.equal(guard.alertUntil, 0)
    guard.facing, guard.course, guard.reload = heading(170), heading(170), 0.1
    t.step(30)
    expect.equal({ guard.alertUntil > 0, player.health }, { true, 91 })
end)

test("keys, a stick and a thumb each walk, up the steps and as far as the brazier", function(t)
    stage(t, vec3(0, 0, -4.5), { vec3(15, 0, 15) })
    press(t, "key down w", "key up w")
    press(t, "gamepad 1 lefty -1", "gamepad 1 lefty 0")
    expect.near(player.pos.z, -4.5 + 2 * 5 / 60, 1e-3)
    t.input("touch began 50 50")
    t.input("touch moving 50 150")
    t.step(55)
    expect.near({ player.pos.y, player.pos.z }, { 0.75, -0.85 }, 0.1)
end)

test("a stick turns the view more slowly across a guard", function(t)
    local guard = stage(t, vec3(0, 0, -13), { vec3(0, 0, -7) })
    local turns = {}
    for i, point in ipairs({ guard.pos + UP * 1.3, guard.pos + vec3(9, 1.3, 0) }) do
        aimAt(t, point)
        t.step()
        local before = yaw
        press(t, "gamepad 1 rightx 1", "gamepad 1 rightx 0")
        turns[i] = before - yaw
    end
    expect.near(turns[2], 170 / 60, 1e-3)
    expect.equal(turns[1] < 0.7 * turns[2], true)
end)
