local function matt()
    return panel("Specular", { specular = BLACK })
end

local function lamp(kind, z)
    scene.sun.active = false
    local light = scene:entity():add(craft.light, kind)
    light.entity.z, light.entity.eulerAngles = z, vec3(-90, 0, 0)
    return light
end

test("the sun shines along its -y, in its colour, times its intensity", function(t)
    matt()
    sun.color, sun.intensity = color(100, 50, 0), 2
    expectPixel(t, 0, 0, color(200, 100, 0))
    scene.sun.eulerAngles = vec3(90, 0, 0)
    expectPixel(t, 0, 0, BLACK)
end)

test("a point light fades to nothing at its distance", function(t)
    matt()
    local light = lamp(POINT, -1)
    expectPixel(t, 0.75, 0, color(0.8 * 255))
    light.distance, light.decay = 4, 2
    expectPixel(t, 0, 0, color(0.75 ^ 2 * 255))
    light.distance = 0.9
    expectPixel(t, 0, 0, BLACK)
end)

test("a spot is full inside its penumbra, and dark outside its angle", function(t)
    matt()
    local light = lamp(SPOT, -1)
    light.angle, light.penumbra = 40, 38 -- x = 0.75 is at 36.9 degrees
    expectPixel(t, 0.75, 0, color(0.8 * 255))
    expectPixel(t, 0.9, 0, BLACK)
    light.angle, light.penumbra = math.deg(math.acos(0.6)), 0
    expectPixel(t, 0.75, 0, color(0.5 * 0.8 * 255), 4)
end)

test("masks choose what a light lights and what a camera sees", function(t)
    local a, b = matt(), matt()
    a.x, b.x, b:get(craft.renderer).mask, sun.mask = 2, -2, 2, 2
    scene.ambientColor = color(50)
    expectPixel(t, 2, 0, color(50))
    expectPixel(t, -2, 0, WHITE)
    lens.mask = ~1
    expectPixel(t, 2, 0, BLACK)
end)

test("of too many lights, the nearest to the camera shine", function(t)
    matt()
    for _ = 1, 40 do
        lamp(POINT, 500)
    end
    lamp(POINT, -5).color = GREEN
    expectPixel(t, 0, 0, GREEN)
end)

test("fog blends in by depth", function(t)
    local e = panel("Basic", { diffuse = RED })
    scene.fogNear, scene.fogFar, scene.fogColor = 5, 25, BLUE
    expectPixel(t, 0, 0, RED)
    scene.fogEnabled = true
    expectPixel(t, 0, 0, color(255 * 27 / 32, 0, 255 * 5 / 32)) -- smoothstep of a quarter
    e.z = 20
    expectPixel(t, 0, 0, BLUE)
end)
