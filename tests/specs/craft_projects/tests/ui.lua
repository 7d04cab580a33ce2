local function plain(width, height, tone)
    local picture = image(width, height)
    setContext(picture)
    background(tone)
    setContext()
    return picture
end

test("a panel is placed in points, or by fractions of its parent", function()
    expect.equal({ ui.panel({}):getFrame() }, { 0, 0, 200, 100 })
    local outer = ui.panel({ x = 10, y = 20, w = 400, h = 200 })
    local inner = ui.panel({ anchor = vec2(0.5, 1), size = vec2(0.25, 0.5), pivot = vec2(0.5, 1) })
    outer:addChild(inner)
    expect.equal({ inner:getFrame() }, { 150, 100, 100, 100 })
    inner.anchor.y = 0.75
    outer:update()
    expect.equal(inner.frame, { x = 150, y = 50, w = 100, h = 100 })
    inner.x = 5
    outer:update()
    expect.equal({ inner:hitTest(16, 71), inner:hitTest(14, 71) }, { true, false })
    outer.visible = false
    expect.equal(inner:hitTest(16, 71), false)
    expect.error(function()
        inner:addChild(outer)
    end, "inside itself")
end)

test("children follow the edges that they are aligned to", function()
    local outer = ui.panel({ w = 100, h = 100 })
    local a = ui.panel({ parent = outer, x = 10, y = 10, w = 20, h = 20, align = { h = ui.RIGHT, v = ui.CENTER } })
    local b = ui.panel({ parent = outer, x = 10, y = 10, w = 20, h = 20, align = { h = ui.STRETCH, v = ui.TOP } })
    local c = ui.panel({ parent = outer, x = 10, y = 10, w = 20, h = 20 })
    outer:setFrame(0, 0, 160, 140)
    outer:update()
    expect.equal({ a:getFrame() }, { 70, 30, 20, 20 })
    expect.equal({ b:getFrame() }, { 10, 50, 80, 20 })
    expect.equal({ c:getFrame() }, { 10, 10, 20, 20 })
    outer:layoutHorizontal(10, true)
    expect.equal({ a.x, b.x, c.x, c.w }, { 10, 60, 110, 40 })
    outer:layoutVertical(5)
    expect.equal({ a.y, b.y, c.y }, { 115, 90, 65 })
end)

test("a background keeps its edges as it stretches", function(t)
    local picture = plain(16, 16, color(255, 0, 0))
    setContext(picture)
    noStroke()
    noSmooth()
    fill(255)
    rect(4, 4, 8, 8)
    setContext()
    panel = ui.panel({ x = 100, y = 100, w = 300, bg = picture, inset = 6, border = 5, fill = color(255, 0, 255) })
    t.step()
    expect.equal(t.pixel(103, 150), color(0))
    expect.equal(t.pixel(107, 150), color(255, 0, 0))
    expect.equal(t.pixel(113, 150), color(255, 0, 255))
end)

test("a picture has its own size, or fits, fills or stretches", function(t)
    local function covers(mode, x, y)
        panel = ui.image({ x = 100, y = 100, w = 80, h = 80, image = plain(20, 10, color(255)), fillMode = mode })
        t.step()
        return t.pixel(140 + x, 140 + y) == color(255)
    end
    expect.equal({ covers(nil, 8, 3), covers(nil, 12, 0) }, { true, false })
    expect.equal({ covers(IMAGE_FIT, 38, 18), covers(IMAGE_FIT, 0, 22) }, { true, false })
    expect.equal({ covers(IMAGE_STRETCH, 38, 38), covers(IMAGE_STRETCH, 42, 0) }, { true, false })
    expect.equal(covers(IMAGE_FILL, 78, 38), true)
end)

test("a label shows its text in the middle", function(t)
    panel = ui.label({ w = 200, h = 200, text = "I", fontSize = 120, fill = color(0, 255, 0) })
    t.step()
    expect.equal({ t.pixel(100, 100), t.pixel(60, 100) }, { color(0, 255, 0), color(0) })
end)

test("a button shows that it is held, calls back, and keeps the touch from a camera", function(t)
    local orbit, log = scene.camera:add(OrbitViewer), {}
    panel = ui.button({
        normalBg = plain(8, 8, color(0, 0, 255)),
        highlightedBg = plain(8, 8, color(255, 0, 0)),
        selectedBg = plain(8, 8, color(0, 255, 0)),
        onPressed = function(button, touch)
            log[#log + 1] = button == panel and touch.x
        end,
        onReleased = function()
            log[#log + 1] = "released"
        end,
    })
    t.step()
    expect.equal(t.pixel(50, 50), color(0, 0, 255))
    finger(t, "began", 30, 30)
    finger(t, "moving", 90, 30)
    expect.equal(t.pixel(50, 50), color(255, 0, 0))
    panel.selected = true
    finger(t, "ended", 90, 30)
    expect.equal(t.pixel(50, 50), color(0, 255, 0))
    finger(t, "began", 40, 30)
    finger(t, "ended", 400, 30)
    expect.equal({ log, orbit.ry }, { { 30, "released", 40 }, 0 })
end)

test("a finger slides from one sharing button to the next", function(t)
    local left, right = ui.button({ w = 50, share = true }), ui.button({ x = 60, w = 50, share = true })
    finger(t, "began", 10, 10)
    finger(t, "moving", 70, 10)
    expect.equal({ left.highlighted, right.highlighted }, { false, true })
    finger(t, "moving", 20, 10)
    expect.equal({ left.highlighted, right.highlighted }, { true, false })
    finger(t, "ended", 20, 10)
    expect.equal(left.highlighted, false)
end)

test("only an interactive panel takes touches", function(t)
    local orbit = scene.camera:add(OrbitViewer)
    panel = ui.panel({})
    for _, interactive in ipairs({ true, false }) do
        panel.interactive = interactive
        t.step()
        finger(t, "began", 10, 10)
        finger(t, "moving", 50, 10)
        finger(t, "ended", 50, 10)
        expect.equal(orbit.ry, interactive and 0 or -10)
    end
end)
