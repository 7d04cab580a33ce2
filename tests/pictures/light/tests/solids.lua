-- The volume that a mesh's anticlockwise faces enclose. It also checks that normals agree with them.
local function volume(solid)
    local p, normals, sum = solid.vertices, solid.normals, 0
    assert(#normals == #p and #solid.texCoords == #p)
    for i = 1, #p, 3 do
        assert((p[i + 1] - p[i]):cross(p[i + 2] - p[i]):dot(normals[i]) > 0, i)
        sum = sum + p[i]:dot(p[i + 1]:cross(p[i + 2])) / 6
    end
    return sum
end

test("a box, a sphere and a cylinder are closed, centred and of their size", function()
    expect.near({ volume(reticle.box(2)), volume(reticle.box(vec3(1, 2, 3))) }, { 8, 6 }, 1e-5)
    expect.near(volume(reticle.sphere(3)), 36 * math.pi, 1)
    expect.near(volume(reticle.cylinder(2, 5)), 20 * math.pi, 0.3)
    for _, corner in ipairs(reticle.cylinder(2, 5).vertices) do
        expect.equal(math.abs(corner.y), 2.5)
    end
end)

test("a terrain follows its function, with the normals of its slope", function(t)
    local ground = reticle.terrain(vec2(8, 4), 4, function(x, z) return 0.5 * x - z end)
    volume(ground)
    expect.equal(ground.size, 6 * 16)
    for _, normal in ipairs(ground.normals) do
        expect.near(normal, vec3(-1, 2, 2) / 3, 1e-5)
    end
    middle(t, function() ground:draw() end)
    local hit = reticle.cast(vec3(3, 9, 1), vec3(3, -9, 1))
    expect.near({ hit.point.y, hit.uv }, { 0.5, vec2(7 / 8, 1 / 4) }, 1e-5)
end)

test("senseless sizes are refused", function()
    expect.error(function() reticle.box(vec3(1, 0 / 0, 1)) end, "size must be positive")
    expect.error(function() reticle.sphere(-1) end, "radius must be positive")
    expect.error(function() reticle.terrain(1, 5000) end, "from 1 to 1024")
    expect.error(function() reticle.terrain(1, 2, function() end) end, "the height")
end)
