local function showBuiltIn(t, name, uniforms, texture)
    local effect = shader(name)
    for uniform, value in pairs(uniforms) do
        effect[uniform] = value
    end
    expect.equal(effect.errors, nil)
    noSmooth()
    return showShader(t, effect, texture or quarters(100))
end

test("Basic: Invert and Blend Images", function(t)
    showBuiltIn(t, "Basic:Invert", {})
    expectPixel(t, 25, 25, color(0, 255, 255))
    showBuiltIn(t, "Basic:Blend Images", { texture2 = plain(BLUE), mixAmount = 0.2 })
    expectPixel(t, 25, 25, color(204, 0, 51))
end)

test("Effects: Ripple and Swirl", function(t)
    local ramp = image(100, 1)
    for x = 1, 100 do
        ramp:set(x, 1, x, 0, 0)
    end
    -- At 75, 50 the radius is 0.51, so the cosine is 1 and the texture is read 0.03 * freq farther out.
    showBuiltIn(t, "Effects:Ripple", { freq = 5, time = 24 * 0.51 / 4 }, ramp)
    expectPixel(t, 75, 50, color(91, 0, 0))

    -- Half way out, the turn is 8 * angle / 4: a quarter.
    showBuiltIn(t, "Effects:Swirl", { texSize = vec2(100, 100), radius = 40, angle = math.pi / 4 })
    expectPixel(t, 64, 64, BLUE)
    expectPixel(t, 95, 95, YELLOW)
end)

test("Filters: Blur, Radial Blur, Edge and Posterize", function(t)
    showBuiltIn(t, "Filters:Blur", { conPixel = vec2(0.1, 0.1), conWeight = 1 / 9 })
    expectPixel(t, 45, 20, color(170, 85, 0))

    -- Of eleven samples along the line to the centre, those 0.05 and 0.08 times 6 away have crossed it.
    showBuiltIn(t, asset.builtin.Filters.Radial_Blur, { sampleDist = 6, sampleStrength = 10 })
    expectPixel(t, 30, 30, color(255, 2 * 255 / 11, 0))

    showBuiltIn(t, "Filters:Edge", { conPixel = vec2(0.05, 0.05) })
    expectPixel(t, 48, 20, YELLOW)
    expectPixel(t, 20, 20, BLACK)

    showBuiltIn(t, "Filters:Posterize", { numColors = 5 }, plain(color(60, 120, 220)))
    expectPixel(t, 50, 50, color(51, 102, 204))
end)

test("Patterns: Arc, Checker and Mandelbrot", function(t)
    showBuiltIn(t, "Patterns:Arc", { a1 = 0, a2 = math.pi / 2, size = 0.3, color = vec4(0, 1, 0, 1) })
    expectPixel(t, 78, 78, GREEN)
    expectPixel(t, 22, 78, BLACK)
    expectPixel(t, 60, 60, BLACK)
    expectPixel(t, 95, 95, BLACK)

    showBuiltIn(t, "Patterns:Checker", { size = 10 * ContentScaleFactor })
    expectPixel(t, 15, 15, BLACK)
    expectPixel(t, 15, 5, WHITE)

    showBuiltIn(t, "Patterns:Mandelbrot", {})
    expectPixel(t, 60, 50, BLACK)
    expect.equal(t.pixel(5, 5).b > 50, true)
end)

test("Surface: Basic Lighting", function(t)
    local m = showBuiltIn(t, "Surface:Basic Lighting", { light = vec3(0, 4, 3) })
    local up = vec3(0, 0, 1)
    m.normals = { up, up, up, up, up, up }
    t.step()
    expectPixel(t, 25, 25, color(153, 0, 0))
end)

test("a built-in shader that Reticle lacks draws the texture, with a warning", function(t)
    showBuiltIn(t, "Effects:Sparkle", {})
    expectPixel(t, 25, 25, RED)
    expectText(t.output(), 'Reticle has no "Effects:Sparkle"')
end)
