// Breakpoints, steps, errors and coroutines, forward and backward.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Editor, env, launch, RETICLE, writeFolder } from "./lib.js";

const COUNTER = `local total = 0
local function add(...)
    local amount = ...
    total = total + amount

    return total
end
function draw()
    local before = total
    add(2)
    print("total " .. total)
end
`;

test("steps go in, over and out, and on into the next frame", async (t) => {
    const editor = await launch(t, COUNTER, [9]);
    assert.equal(await editor.go("configurationDone"), "breakpoint draw:9");
    assert.deepEqual(editor.event.hitBreakpointIds, [editor.placed[0].id]);
    await editor.breakAt(editor.main, []);
    const path = [];
    for (const step of ["next", "stepIn", "next", "stepOut", "next", "next", "next", "next", "next"]) {
        path.push((await editor.go(step)).replace("step ", ""));
    }
    assert.deepEqual(path, ["draw:10", "add:3", "add:4", "draw:11", "draw:12", "draw:9", "draw:10", "draw:11", "draw:12"]);
    assert.equal(editor.output, "total 2\ntotal 4\n");
});

test("a breakpoint after a call is met, and one on a blank line moves down", async (t) => {
    const editor = await launch(t, COUNTER, [5, 11, 40, { line: 3, condition: "1 +" }, { line: 4, hitCondition: "x" }]);
    assert.deepEqual(editor.placed.map((b) => b.verified && b.line), [6, 11, false, false, false]);
    assert.equal(await editor.go("configurationDone"), "breakpoint add:6");
    await editor.breakAt(editor.main, [11]);
    assert.equal(await editor.go("continue"), "breakpoint draw:11");
    assert.equal(await editor.go("continue"), "breakpoint draw:11");
    assert.equal(await editor.value("total"), "4");
});

test("conditions, hit counts and log messages", async (t) => {
    const log = { line: 4, logMessage: "at {total} {vec2(amount, 1)}", hitCondition: "% 4" };
    const editor = await launch(t, COUNTER, [log, { line: 10, condition: "before == 6" }, { line: 11, hitCondition: "9" }]);
    assert.equal(await editor.go("configurationDone"), "breakpoint draw:10");
    assert.equal(await editor.value("total"), "6");
    assert.equal(await editor.go("continue"), "breakpoint draw:11");
    assert.equal(await editor.value("total"), "18");
    assert.deepEqual(editor.output.match(/^at .*/gm), ["at 6 vec2(2, 1)", "at 14 vec2(2, 1)"]);
    await editor.breakAt(editor.main, [{ line: 9, condition: "missing.field" }]);
    assert.equal(await editor.go("continue"), "breakpoint draw:9");
    assert.match(editor.output, /condition failed: attempt to index a nil value/);
});

test("pause stops an endless loop, and a program with no code to run", async (t) => {
    const looping = await launch(t, "function draw()\n    print('in')\n    while not done do end\n    viewer.close()\nend");
    await looping.configurationDoneRequest();
    await looping.untilPrinted("in");
    assert.equal(await looping.go("pause"), "pause draw:3");
    await looping.value("done = true");
    assert.equal(await looping.finish("continue"), 0);

    const idle = await launch(t, "lives = 3 function setup() print('in') end");
    await idle.configurationDoneRequest();
    await idle.untilPrinted("in");
    assert.equal(await idle.go("pause"), "pause (between frames):0");
    assert.equal(await idle.value("lives"), "3");
});

test("an error stops where it is raised, unless it is caught", async (t) => {
    const editor = await launch(t, `local function divide(a, b)
    return a / b
end
function draw()
    pcall(error, "caught")
    reticle.breakpoint()
    divide(4)
end`);
    assert.equal(await editor.go("configurationDone"), "breakpoint draw:6");
    assert.equal(await editor.go("continue"), "exception divide:2");
    assert.match((await editor.exceptionInfoRequest({ threadId: 1 })).body.description, /^attempt to perform arithmetic/);
    assert.deepEqual(await editor.values(await editor.scope("Locals")), { a: "4", b: "nil" });
    assert.equal(await editor.finish("continue"), 1);

    const quiet = await launch(t, "function draw() error('no') end");
    await quiet.setExceptionBreakpointsRequest({ filters: [] });
    assert.equal(await quiet.finish("configurationDone"), 1);
    const misspelt = await launch(t, "x = 1\ny = = 2");
    assert.equal(await misspelt.go("configurationDone"), "exception (loading):2");
});

test("an overflowing stack and willClose can be looked at", async (t) => {
    const editor = await launch(t, `local function dive(n) return 1 + dive(n + 1) end
function draw() dive(1) end
function willClose()
    closed = true
end`, [4]);
    assert.equal(await editor.go("configurationDone"), "exception dive:1");
    assert.equal(Number(await editor.value("n", 0)) - Number(await editor.value("n", 5)), 5);
    assert.equal(await editor.go("continue"), "breakpoint willClose:4");
    await assert.rejects(editor.stepBackRequest({ threadId: 1 }), /ended/);
    assert.equal(await editor.finish("continue"), 1);
});

test("a step stays with its coroutine, and an error stops inside one", async (t) => {
    const editor = await launch(t, `local function patrol(leg)
    coroutine.yield()
    leg = leg + 1
    error("lost")
end
local resume = coroutine.wrap(patrol)
function draw()
    resume(7)
end`, [2]);
    assert.equal(await editor.go("configurationDone"), "breakpoint patrol:2");
    assert.deepEqual(editor.frames.map((frame) => `${frame.name}:${frame.line}`), ["patrol:2", "draw:8"]);
    assert.equal(await editor.go("next"), "step patrol:3");
    assert.equal(await editor.go("continue"), "exception patrol:4");
    assert.equal(await editor.value("math.abs(-leg)"), "8");
    assert.equal(await editor.finish("continue"), 1);
});

test("paths are the user's, for tabs in one file and through a link", async (t) => {
    const folder = writeFolder({ "Game.lua": "--# Main\nfunction draw()\n    fire()\nend\n--# Gun\nfunction fire()\n    shots = 1\nend\n" });
    fs.symlinkSync(folder, `${folder}-link`);
    const file = `${folder}-link/Game.lua`;
    const editor = new Editor(t);
    await editor.prepare(file, { [file]: [7] }, [], { stopOnEntry: true });
    assert.match(await editor.go("configurationDone"), /^entry \(top level\)/);
    assert.equal(await editor.go("continue"), "breakpoint fire:7");
    assert.deepEqual(editor.frames.map((frame) => [frame.source.path, frame.line]), [[file, 7], [file, 3]]);
});

test("the client's own way of hitting a breakpoint works, in a bundle", async (t) => {
    const program = writeFolder({ "Main.lua": COUNTER }, "Game.codea");
    await new Editor(t).hitBreakpoint({ program, args: ["--headless"] }, { path: path.join(program, "Main.lua"), line: 4 });
});

test("a breakpoint follows its line through a live reload", async (t) => {
    const editor = await launch(t, COUNTER, [{ line: 4, condition: "amount == 50" }], ["--watch"]);
    await editor.configurationDoneRequest();
    await editor.untilPrinted("total 2");
    const events = [editor.waitForEvent("breakpoint"), editor.waitForEvent("stopped")];
    fs.writeFileSync(editor.main, `-- two more\n-- lines\n${COUNTER.replace("add(2)", "add(50)")}`);
    const [moved, stopped] = await Promise.all(events);
    assert.equal(moved.body.breakpoint.line, 6);
    assert.equal(await editor.arrive(stopped), "breakpoint add:6");
});

test("stepBack undoes a line, and crosses into the frame before", async (t) => {
    const editor = await launch(t, COUNTER, [{ line: 11, condition: "total == 10" }]);
    await editor.go("configurationDone");
    await editor.breakAt(editor.main, []);
    const path = [];
    for (const step of ["stepBack", "stepIn", "stepBack", "stepBack", "stepBack", "stepBack", "next"]) {
        path.push(`${(await editor.go(step)).replace("step ", "")} ${await editor.value("total")}`);
    }
    assert.deepEqual(path, ["draw:10 8", "add:3 8", "draw:10 8", "draw:9 8", "draw:12 8", "draw:11 8", "draw:12 8"]);
    assert.deepEqual(editor.output.match(/total [246]\n/g), ["total 2\n", "total 4\n", "total 6\n"]);
    await editor.breakAt(editor.main, [{ line: 9, condition: "total == 30" }]);
    assert.equal(await editor.go("continue"), "breakpoint draw:9");
});

test("going backward plays the old input again, and prints and saves nothing twice", async (t) => {
    const input = `${writeFolder({ input: "3 touch began 4 5\n4 touch ended 4 5\n6 touch began 7 8\n" })}/input`;
    const editor = await launch(t, `function touched(touch)
    if touch.state == BEGAN then
        saveLocalData("taps", readLocalData("taps", 0) + 1)
        print("tap " .. touch.x)
    end
end
function draw()
    if reticle.frame == 9 then reticle.breakpoint() end
end`, [], ["--input", input]);
    assert.equal(await editor.go("configurationDone"), "breakpoint draw:8");
    await editor.breakAt(editor.main, [4]);
    for (const expected of ["7.0", "4.0"]) {
        assert.equal(await editor.go("reverseContinue"), "breakpoint touched:4");
        assert.equal(await editor.value("touch.x"), expected);
    }
    assert.equal(await editor.go("stepBack"), "step touched:3");
    assert.doesNotMatch(editor.output, /tap 4[^]*tap 4/);
    await editor.finish("terminate");
    fs.writeFileSync(editor.main, "print(math.tointeger(readLocalData('taps')))");
    assert.equal(execFileSync(RETICLE, [editor.folder, "--headless", "--frames", "1"], { env, input: "" }).toString(), "2\n");
});

test("reverseContinue finds the last breakpoint that was passed, from an error", async (t) => {
    const editor = await launch(t, `function setup() n = 0 end
function draw()
    for _ = 1, 3 do
        n = n + 1
    end
    assert(n < 30)
end`, [], ["--watch"]);
    assert.equal(await editor.go("configurationDone"), "exception draw:6");
    await editor.breakAt(editor.main, [{ line: 4, condition: "n % 14 == 13" }]);
    for (const expected of ["27", "13"]) {
        assert.equal(await editor.go("reverseContinue"), "breakpoint draw:4");
        assert.equal(await editor.value("n"), expected);
    }
    assert.equal(await editor.go("reverseContinue"), "entry setup:1");
});
