local function load(t, text)
    saveText(asset .. "shape.obj", text)
    local model = reticle.model(asset .. "shape.obj")
    show(t, function() place("shape", vec2(0, 0), function() model:draw() end) end)
    return model
end

test("a concave face keeps its notch, wherever its corners start", function(t)
    local corners = { -6, -5, -4, -3, -2, -1 }
    for _ = 1, 6 do
        table.insert(corners, table.remove(corners, 1))
        load(t, "v 0 0 0\nv 90 0 0\nv 90 30 0\nv 30 30 0\nv 30 90 \\\n 0\nv 0 90 0\nf " .. table.concat(corners, " "))
        expect.equal({ objectAt(80, 20), objectAt(20, 80), objectAt(5, 5), objectAt(40, 40) },
            { "shape", "shape", "shape", "nothing" })
    end
end)

test("vertices may have colours, and a face without normals gets its own", function(t)
    local vertices = "v 0 0 0 0 1 0\nv 90 0 0 0 1 0\nv 0 90 0 0 1 0\n"
    local piece = load(t, vertices .. "vn 2 0 0\nf 1//1 2//1 3//1 # a\nf 1 2 3").meshes[1]
    expect.equal({ t.pixel(10, 10), piece:normal(1), piece:normal(4) },
        { color(0, 255, 0), vec3(1, 0, 0), vec3(0, 0, 1) })
end)

test("a picture's options and spaces are read, and it repeats", function(t)
    saveImage("Project:old oak", paintedImage(30, function(u) return u < 0.5 and color(255, 0, 0) or color(255) end))
    saveText(asset .. "shape.mtl", "newmtl wood\n\tmap_Kd -bm 1 -blendu off old oak.png\n")
    load(t, "usemtl wood\nmtllib renamed.mtl\nv 0 0 0\nv 90 0 0\nv 0 90 0\nvt 1.25 0.5\nf 1/1 2/1 3/1")
    expect.equal(t.pixel(10, 10), color(255, 0, 0))
end)

test("a damaged file is refused with its line", function(t)
    expect.error(function() load(t, "v 0 0 0\n\nv 1 x 0") end, "line 3 has too few numbers")
    expect.error(function() load(t, "v 0 0 0\nf 1 1 -2") end, "on line 2, index -2 is out of range")
end)
