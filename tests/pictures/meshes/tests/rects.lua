test("a rectangle faces +z however it is turned, and earlier normals stay", function(t)
    local m = square()
    m.normals = { vec3(1, 0, 0) }
    m:addRect(150, 40, 60, 30, 1)
    expect.equal({ m:normal(1), m:normal(6), m:normal(7), m:normal(12) },
        { vec3(1, 0, 0), vec3(0, 0, 0), vec3(0, 0, 1), vec3(0, 0, 1) })

    m.shader = shader([[
        uniform mat4 modelViewProjection; attribute vec4 position; attribute vec3 normal; varying float light;
        void main() { light = dot(normal, vec3(0.0, 0.8, 0.6)); gl_Position = modelViewProjection * position; }
    ]], "varying float light; void main() { gl_FragColor = vec4(vec3(light), 1.0); }")
    show(t, function() m:draw() end)
    expectPixel(t, 150, 40, color(153))
end)
