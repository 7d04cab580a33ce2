// Looking at a stopped program, and changing it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { env, launch, RETICLE } from "./lib.js";

const SHIP = `local limit, unused = 9, "spare"
Ship = class()
function Ship:init() self.at, self.tint = vec2(1, 2.5), color(255, 128, 0) end
function Ship:move(speed, ...)
    local speed = math.min(speed, limit)
    self.at.x = self.at.x + speed
end
function draw()
    local ship, label = Ship(), "a\\n\\255"
    score, list, co = 5, {}, coroutine.create(function(leg) coroutine.yield() end)
    for i = 1, 250 do list[i] = i * i end
    coroutine.resume(co, 3)
    ship:move(20, true)
    print(ship.at.x, label == "b", limit, score, list[2], unused)
    viewer.close()
end
`;

test("variables are shown readably, in every scope and frame", async (t) => {
    const editor = await launch(t, SHIP, [6]);
    assert.equal(await editor.go("configurationDone"), "breakpoint Ship:move:6");
    const locals = await editor.children(await editor.scope("Locals"));
    assert.deepEqual(Object.keys(locals), ["self", "speed", "...[1]"]);
    assert.equal(locals.speed.value, "9");
    assert.match(locals.self.value, /^Ship \{.*at = vec2\(1, 2.5\)/);
    assert.deepEqual(await editor.values(locals.self), { at: "vec2(1, 2.5)", tint: "color(255, 128, 0, 255)" });
    assert.deepEqual(await editor.values(await editor.scope("File")), { limit: "9", unused: '"spare"' });
    assert.equal((await editor.values(await editor.scope("Locals", 1))).label, '"a\\n\uFFFD"');

    const globals = await editor.children(await editor.scope("Globals"));
    assert.equal(globals.draw.value, "function at Main.lua:8");
    assert.equal(globals.sprite, undefined);
    assert.equal(globals.list.indexedVariables, 250);
    assert.deepEqual(await editor.values(globals.list, { filter: "indexed", start: 199, count: 2 }), { "[200]": "40000", "[201]": "40401" });
    assert.equal(globals.co.value, "coroutine at Main.lua:10");
    assert.deepEqual(await editor.values(globals.co), { leg: "3" });
});

test("evaluate and set reach every kind of variable, in any frame", async (t) => {
    const editor = await launch(t, SHIP, [6]);
    await editor.go("configurationDone");
    assert.equal(await editor.value("self.at.y * 2 + #list + speed"), "264.0");
    assert.equal(await editor.value("self.at * 2, unused:upper(), self.move == Ship.move"), 'vec2(2, 5), "SPARE", true');
    assert.equal(await editor.value("speed, ship.tint.g", 1), "nil, 128.0");
    await assert.rejects(editor.value("error('mine')"), /mine/);
    await assert.rejects(editor.value("1 +"), /near/);
    await assert.rejects(editor.value("while true do end"), /too long/);

    const locals = await editor.scope("Locals");
    assert.equal(await editor.set(locals, "speed", "limit * 10"), "90");
    assert.equal((await editor.values(locals)).speed, "90");
    await editor.set((await editor.children((await editor.children(locals)).self)).at, "x", "0.5");
    await editor.set(await editor.scope("Locals", 1), "label", "'b'");
    await editor.set(await editor.scope("File"), "limit", "2");
    await editor.value("unused = 'used'");
    const globals = await editor.scope("Globals");
    await editor.set(globals, "score", "score + 1");
    await editor.set((await editor.children(globals)).list, "[2]", "false");
    await assert.rejects(editor.set(locals, "nothing", "1"), /no variable nothing/);
    assert.equal(await editor.finish("continue"), 0);
    assert.equal(editor.output, "90.5\ttrue\t2\t6\tfalse\tused\n");
});

test("a hit shows where it is and what was hit", async (t) => {
    const editor = await launch(t, `function draw()
    camera(0, 0, 10, 0, 0, 0) perspective()
    reticle.tag("wall") rect(-1, -1, 2, 2)
    local hit = reticle.cast(vec3(0.5, 0.25, 4), vec3(0.5, 0.25, -4))
    if hit then reticle.breakpoint() end
end`);
    await editor.go("configurationDone");
    const { hit } = await editor.children(await editor.scope("Locals"));
    assert.equal(hit.value, "hit at (0.5, 0.25, 0), 4 away");
    assert.equal((await editor.values(hit)).object, '"wall"');
});

test("stopping, stepping and looking leave the program's heap as it would have been", async (t) => {
    const source = `local things = {}
function draw()
    things[#things % 50 + 1] = { at = vec2(#things, 1) }
    print({}, collectgarbage("count"))
end`;
    const args = ["--frames", "40", "--watch"];
    const watch = { line: 4, condition: "things[1].at.y > 0 and #things == 5" };
    const editor = await launch(t, source, [watch, { line: 3, logMessage: "{things[1]}" }], args);
    await editor.go("configurationDone");
    await editor.children((await editor.children(await editor.scope("File"))).things);
    await editor.children(await editor.scope("Globals"));
    assert.equal(await editor.value("things[3].at.x"), "2.0");
    await editor.go("stepIn");
    await editor.finish("continue");
    const plain = execFileSync(RETICLE, [editor.folder, "--headless", "--size", "16x16", ...args], { env, input: "" });
    assert.equal(editor.output.match(/^table.*\n/gm).join(""), plain.toString());
});
