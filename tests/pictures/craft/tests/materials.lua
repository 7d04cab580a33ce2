test("Basic is diffuse times map times vertex colour", function(t)
    local e = panel("Basic", { diffuse = color(255, 128, 255), map = plain(color(200, 200, 100)) })
    for i = 1, 24 do
        e.model:color(i, 128, 255, 255, 0)
    end
    expectPixel(t, 0, 0, color(100, 100, 100))
    expectPixel(t, 1.1, 0, BLACK)
end)

test("a map is upright, repeats, and stays live", function(t)
    local picture = quarters()
    local e = panel("Basic", { map = craft.texture(picture) })
    expectPixel(t, 0.5, -0.5, RED)
    expectPixel(t, -0.5, 0.5, YELLOW)
    e.material.offsetRepeat = vec4(0.5, 0, 2, 1)
    expectPixel(t, 0.75, -0.5, GREEN)
    expectPixel(t, 0.25, -0.5, RED)
    setContext(picture)
    background(WHITE)
    setContext()
    expectPixel(t, 0.25, -0.5, WHITE)
end)

test("copies in one batch keep their own places and colours", function(t)
    panel("Basic", { diffuse = RED }).x = 2
    panel("Basic", { diffuse = GREEN }).x = -2
    panel("Basic", { map = plain(BLUE) }).y = 2
    expectPixel(t, 2, 0, RED)
    expectPixel(t, -2, 0, GREEN)
    expectPixel(t, 0, 2, BLUE)
end)

test("only clockwise faces show", function(t)
    local e = panel("Basic")
    e.model = craft.model()
    e.model.positions = { vec3(1, -1, 0), vec3(0, 1, 0), vec3(-1, -1, 0) }
    e.model.indices = { 1, 2, 3 }
    expectPixel(t, 0, 0, WHITE)
    e.model.indices = { 3, 2, 1 }
    expectPixel(t, 0, 0, BLACK)
end)

test("opacity shows once there is a blend mode, from far to near", function(t)
    local front = panel("Basic", { diffuse = RED, opacity = 0.5 })
    panel("Basic", { diffuse = GREEN, opacity = 0.5, blendMode = NORMAL }).z = 1
    panel("Basic", { diffuse = BLUE }).z = 2
    expectPixel(t, 0, 0, RED)
    front.material.blendMode = NORMAL
    expectPixel(t, 0, 0, color(128, 64, 64))
    front.material.blendMode = ADDITIVE
    expectPixel(t, 0, 0, color(128, 128, 128))
    front.material.blendMode = MULTIPLY
    expectPixel(t, 0, 0, color(0, 64, 64))
end)

test("Specular is Lambert with a Blinn-Phong highlight, without gamma", function(t)
    local e = panel("Specular", { diffuse = color(200), specular = BLACK, emissive = color(10) })
    scene.ambientColor, scene.sun.eulerAngles = color(51), vec3(-30, 0, 0) -- 60 degrees from the normal
    expectPixel(t, 0, 0, color(200 * (0.5 + 0.2) + 10))
    scene.ambientColor, scene.sun.eulerAngles = BLACK, vec3(-90, 0, 0)
    e.material.diffuse, e.material.specular, e.material.shininess = BLACK, color(51), 14
    expectPixel(t, 0, 0, color(51 * 0.25 * (14 / 2 + 1) + 10))
end)

test("Standard has gamma, and a GGX highlight that roughness and metalness shape", function(t)
    local e = panel("Standard", { diffuse = vec3(0.2, 0.2, 0.2), roughness = 1 })
    expectPixel(t, 0, 0, shown(0.2 + 0.04 / 4)) -- head on, the highlight is F0 / (4 roughness ^ 4)
    e.material.roughness = 0.5
    expectPixel(t, 0, 0, shown(0.2 + 0.04 * 4))
    e.material.metalness = 1
    expectPixel(t, 0, 0, shown(0.2 * 4))
    e.material.metalnessMap, e.material.roughnessMap, e.material.roughness = plain(BLACK), plain(color(128)), 1
    expectPixel(t, 0, 0, shown(0.2 + 0.04 * 4), 2)
end)

test("a map keeps its colours under white ambient light, which an aoMap dims", function(t)
    local e = panel("Standard", { map = plain(color(200, 100, 50)) })
    scene.sun.active, scene.ambientColor = false, WHITE
    expectPixel(t, 0, 0, color(200, 100, 50))
    e.material.map, e.material.aoMap, e.material.aoMapIntensity = nil, plain(BLACK), 0.75
    expectPixel(t, 0, 0, shown(0.25))
end)

test("a normal map tilts the surface along the picture's axes", function(t)
    local e = panel("Specular", { specular = BLACK, normalMap = plain(color(128, 204, 230)) }) -- 0, 0.6, 0.8
    scene.sun.eulerAngles = vec3(0, 0, 0)
    expectPixel(t, 0, 0, color(0.6 * 255))
    e.material.normalScale = vec2(1, -1)
    expectPixel(t, 0, 0, BLACK)
    e.material.normalMap, scene.sun.eulerAngles = plain(color(204, 128, 230)), vec3(0, 0, 90) -- from the right
    expectPixel(t, 0, 0, color(0.6 * 255))
end)

test("normals follow an uneven scale, and a model without them is lit flat", function(t)
    local e = panel("Specular", { specular = BLACK })
    local parent = scene:entity()
    e.parent, e.eulerAngles, parent.scale = parent, vec3(0, 45, 0), vec3(3, 1, 4)
    expectPixel(t, 0, 0, color(0.6 * 255))
    e.model.normals = {}
    expectPixel(t, 0, 0, color(0.6 * 255))
end)

test("a mirror shows the cube texture behind the camera", function(t)
    local cube = craft.cubeTexture({ plain(RED), plain(RED), plain(RED), plain(RED), plain(RED), plain(GREEN) })
    local e = panel("Basic", { envMap = cube })
    expectPixel(t, 0, 0, GREEN)
    e.material.reflectivity = 0.5
    expectPixel(t, 0, 0, color(128, 255, 128))
    e:destroy()
    scene.sun.active = false
    panel("Standard", { envMap = cube, metalness = 1, roughness = 0, envMapIntensity = 0.5 })
    expectPixel(t, 0, 0, color(0, shown(0.5).r, 0), 4)
end)

test("flipEnvMap mirrors the environment in x, and an emissiveMap multiplies what is emitted", function(t)
    local cube = craft.cubeTexture({ plain(RED), plain(GREEN), plain(BLUE), plain(BLUE), plain(BLUE), plain(BLUE) })
    local e = panel("Basic", { envMap = cube })
    e.eulerAngles = vec3(0, 45, 0) -- it faces -x and -z, and so mirrors -x
    expectPixel(t, 0, 0, RED)
    e.material.flipEnvMap = -1
    expectPixel(t, 0, 0, GREEN)
    e:destroy()
    panel("Specular", { diffuse = BLACK, specular = BLACK, emissive = color(128), emissiveMap = plain(YELLOW) })
    expectPixel(t, 0, 0, color(128, 128, 0))
end)

test("a custom material has options, properties, lights and Craft's attributes", function(t)
    local e = panel("Project:Toon")
    expect.equal({ e.material.tint, e.material.gain, e.material.slide }, { vec3(1, 0, 0), 1, vec2(0, 0) })
    expectPixel(t, 0, 0, RED)
    e.material.tint, e.material.gain, e.material.extra = WHITE, 0.5, vec4(0, 0, 0.25, 0)
    expectPixel(t, 0, 0, color(128, 128, 191))
    scene.sun.eulerAngles = vec3(-30, 0, 0)
    e.material.map, e.material.gain, e.material.slide = quarters(), 1, vec2(2, 0)
    e.material.extra = vec4(0, 0, 0, 0)
    expectPixel(t, 1.5, 0.5, color(128, 128, 0))
    assert(reticle.pick(vec2(WIDTH / 2 - 200, HEIGHT / 2)).object == e)
    assert(not reticle.pick(vec2(WIDTH / 2, HEIGHT / 2)))
    e.material.sky = craft.cubeTexture({ plain(RED), plain(RED), plain(RED), plain(RED), plain(BLUE), plain(RED) })
    expectPixel(t, 2, 0, BLUE)
    assert(setup ~= nil and t.output() == "", t.output())
end)

test("a custom material that does not compile is drawn as Standard, with a warning", function(t)
    panel("Project:Toon").material:addOption("BROKEN", true)
    expectPixel(t, 0, 0, WHITE)
    assert(t.output():find('"Project:Toon" does not compile.*Fragment.fsh:17'), t.output())
end)
