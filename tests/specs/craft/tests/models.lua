-- True if (b - a) x (c - a) points against the normals of every triangle, as Craft's front faces have it.
local function facesAgreeWithNormals(model)
    local p, n, indices = model.positions, model.normals, model.indices
    for i = 1, #indices, 3 do
        local a, b, c = indices[i], indices[i + 1], indices[i + 2]
        if (p[b] - p[a]):cross(p[c] - p[a]):dot(n[a]) >= 0 then
            return false
        end
    end
    return #indices > 0
end

test("a cube has four white vertices for each face, in Codea's order", function()
    local cube = craft.model.cube(vec3(2, 4, 6), vec3(10, 0, 0))
    expect.equal({ cube.vertexCount, cube.indexCount, cube.submeshCount }, { 24, 36, 1 })
    local normals = cube.normals
    for face, normal in ipairs({ { 1, 0, 0 }, { 0, 0, 1 }, { -1, 0, 0 }, { 0, 0, -1 }, { 0, 1, 0 }, { 0, -1, 0 } }) do
        expect.near(normals[4 * face], normal)
    end
    expect.equal({ cube.positions[5], cube.uvs[5], cube.colors[24] }, { vec3(9, 2, 3), vec2(0, 1), color(255) })
    expect.equal({ cube.bounds.min, cube.bounds.max }, { vec3(9, -2, -3), vec3(11, 2, 3) })
    assert(facesAgreeWithNormals(cube))
end)

test("a plane faces up, with the top of its picture toward -z", function()
    local plane = craft.model.plane(vec2(4, 2))
    expect.equal({ plane.vertexCount, plane.positions[2], plane.uvs[2] }, { 4, vec3(2, 0, -1), vec2(1, 1) })
    assert(facesAgreeWithNormals(plane) and plane.normals[1].y == 1)
end)

test("an icosphere is smooth or flat, and a negative radius turns it inside out", function()
    local smooth, flat, hollow =
        craft.model.icosphere(3, 2), craft.model.icosphere(3, 1, true), craft.model.icosphere(-3, 0)
    expect.equal({ smooth.vertexCount, smooth.indexCount, flat.vertexCount, flat.indices[238] }, { 162, 960, 240, 238 })
    for i, position in ipairs(smooth.positions) do
        expect.near(position, vec3(smooth:normal(i)) * 3, 1e-5)
    end
    expect.near(hollow.positions[1], hollow.normals[1] * -3, 1e-5)
    assert(facesAgreeWithNormals(smooth) and facesAgreeWithNormals(flat) and facesAgreeWithNormals(hollow))
    expect.equal(craft.model.icosphere(1, 80).indexCount, 3 * 20 * 4096)
end)

test("editing one model leaves its twin alone", function()
    local a, b = craft.model.cube(), craft.model.cube()
    a:position(1, 7, 8, 9)
    a:color(1, color(10, 20, 30, 40))
    a:color(2, 50, 60, 70)
    a:uv(1, vec2(0.25, 0.75))
    a:normal(1, 0, 0, -1)
    expect.equal({ { a:position(1) }, { a:uv(1) }, { a:normal(1) } }, { { 7, 8, 9 }, { 0.25, 0.75 }, { 0, 0, -1 } })
    expect.equal({ { a:color(1) }, { a:color(2) } }, { { 10, 20, 30, 40 }, { 50, 60, 70, 255 } })
    expect.equal({ a.bounds.max, b.bounds.max, b.colors[1] }, { vec3(7, 8, 9), vec3(0.5, 0.5, 0.5), color(255) })
    expect.equal(craft.model.cube().positions, b.positions)
end)

test("arrays may come in any order and at any length", function(t)
    local m = craft.model()
    m.colors, m.indices = { color(255, 0, 0) }, { 1, 2, 3, 1, 2, 9, 0, -4, NAN, 1 }
    m.uvs = { vec2(1, 1), vec2(1, 1), vec2(1, 1), vec2(1, 1) }
    m.positions = { vec3(0, 0, 5), vec3(0, 1, 5), vec3(NAN, 0, 5) }
    expect.equal(m.colors, { color(255, 0, 0), color(255), color(255) })
    expect.equal({ #m.uvs, m.normals[3], m.indexCount }, { 3, vec3(0, 0, 0), 10 })
    scene:entity().model = m
    t.step(2)
    m:split()
    expect.equal({ m.vertexCount, m.indices }, { 3, { 1, 2, 3 } })
    expect.error(function() m:position(4) end, "there is no vertex 4: the model has 3")
    expect.error(function() m:getMaterial(2) end, "no submesh 2")
    expect.error(function() m.normals = { 1 } end, "model.normals[1]")
    expect.error(function() m:resizeVertices(1e12) end, "over the limit")
end)

test("resizing keeps what fits, addElement appends, split unshares and clear empties", function()
    local m = craft.model.plane()
    m:resizeVertices(5)
    m:resizeIndices(3)
    m:addElement(1, 2, 5)
    expect.equal({ m.positions[1], m.positions[5] }, { vec3(-0.5, 0, -0.5), vec3(0, 0, 0) })
    expect.equal(m.indices, { 1, 2, 3, 1, 2, 5 })
    m:split()
    expect.equal({ m.vertexCount, m.positions[4], m.indices[6] }, { 6, vec3(-0.5, 0, -0.5), 6 })
    m:clear()
    expect.equal({ m.vertexCount, m.indexCount }, { 0, 0 })
end)

test("a file gives a submesh and a material of its own for each of its materials", function()
    saveText(asset .. "two.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n")
    saveText(
        asset .. "two.obj",
        "mtllib two.mtl\nv 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\nvn 0 0 1\n"
            .. "usemtl red\nf 1//1 2//1 3//1\nusemtl blue\nf 1 2 4\n"
    )
    local a, b = craft.model("Project:two"), craft.model(asset .. "two.obj")
    expect.equal({ a.submeshCount, a.bounds.size }, { 2, vec3(2, 3, 4) })
    expect.equal({ a.material.diffuse, a:getMaterial(2).diffuse }, { vec3(1, 0, 0), vec3(0, 0, 1) })
    assert(facesAgreeWithNormals(a) and a.material == a:getMaterial())
    a.material.diffuse = color(0)
    expect.equal({ b.material.diffuse, craft.model("Project:two").material.diffuse }, { vec3(1, 0, 0), vec3(1, 0, 0) })
    a:setMaterial(b.material, 2)
    assert(a:getMaterial(2) == b.material)
    expect.error(function() craft.model("Project:three") end, "three")
end)

test("programs may add constructors and methods to models", function()
    local metatable = getmetatable(craft.model)
    rawset(metatable, "slab", function() return craft.model.cube(vec3(1, 0, 1)) end)
    rawset(metatable.___class, "triangles", function(self) return self.indexCount // 3 end)
    expect.equal(craft.model.slab():triangles(), 12)
end)

test("bounds measure, grow and move", function()
    local b = bounds(vec3(1, 2, 3), vec3(3, 6, 9))
    expect.equal({ b.size, b.center, b.offset, b.valid }, { vec3(2, 4, 6), vec3(2, 4, 6), vec3(1, 2, 3), true })
    b:encapsulate(vec3(0, 7, 4))
    b:translate(vec3(1, 0, -1))
    expect.equal({ b.min, b.max }, { vec3(1, 2, 2), vec3(4, 7, 8) })
    b:set(vec3(1, -1, 1), vec3(5, 5, 5))
    expect.equal({ b.min, b.max, b.valid }, { vec3(5, 5, 5), vec3(6, 4, 6), false })
end)

test("bounds meet boxes and rays", function()
    local b = bounds(vec3(0, 0, 0), vec3(2, 2, 2))
    assert(b:intersects(bounds(vec3(1, 1, 1), vec3(5, 5, 5))))
    assert(not b:intersects(bounds(vec3(1, 3, 1), vec3(5, 5, 5))))
    assert(b:intersects(vec3(1, 1, -5), vec3(0, 0, 1)) and b:intersects(vec3(5, 5, 5), vec3(-1, -1, -1)))
    assert(not b:intersects(vec3(1, 1, -5), vec3(0, 0, -1)) and not b:intersects(vec3(3, 1, -5), vec3(0, 0, 1)))
    assert(not b:intersects(vec3(1, 1, -5), vec3(1, 0, 1)) and not b:intersects(vec3(NAN, 1, 1), vec3(1, 0, 0)))
end)
