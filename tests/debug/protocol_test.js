// Wrong requests, and clients that go away.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { Editor, env, launch, RETICLE, writeFolder } from "./lib.js";

const frame = (text) => `Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`;
const request = (command, args) => frame(JSON.stringify({ seq: 7, type: "request", command, arguments: args }));

test("each malformed message gets an error, and the next is still read", () => {
    const cases = [
        [frame("{nope"), /not JSON/],
        [frame("[".repeat(300000)), /not JSON/],
        [frame("12"), /not an object/],
        [frame('{"seq": 1}'), /a request needs/],
        ["Content-Length: many\r\n\r\n", /Content-Length/],
        [frame(" ".repeat(5 << 20)), /may have 4194304 bytes/],
        [request("fly"), /no request 'fly'/],
        [request("launch", "game"), /"arguments" must be an object/],
        [request("launch", { program: 3 }), /"program" must be a string, got 3/],
        [request("launch", { program: "a", args: [1] }), /must be a string/],
        [request("setBreakpoints", { source: { path: "a" }, breakpoints: [{ line: "x" }] }), /"line" must be a whole/],
        [request("stackTrace", { threadId: 1 }), /running/],
        [request("stepBack"), /not stopped/],
        [request("evaluate", { expression: "x" }), /no program/],
    ];
    const input = cases.map(([message]) => message).join("") + request("threads") + "Content-Length: 50\r\n\r\n{";
    const result = spawnSync(RETICLE, ["debug"], { env, input, encoding: "utf8" });
    const replies = result.stdout.split(/Content-Length: \d+\r\n\r\n/).slice(1).map((text) => JSON.parse(text));
    assert.equal(result.status, 0, result.stderr);
    assert.deepEqual(replies.map((reply) => reply.success), [...cases.map(() => false), true]);
    cases.forEach(([, expected], i) => assert.match(replies[i].message, expected));
});

test("the settings that `reticle new` writes launch its project, and fit the extension", async (t) => {
    const project = `${writeFolder({})}/New.codea`;
    spawnSync(RETICLE, ["new", project], { env });
    const read = (file) => JSON.parse(fs.readFileSync(file, "utf8").replace("${workspaceFolder}", project));
    const [settings] = read(`${project}/.vscode/launch.json`).configurations;
    assert.equal(settings.type, read(new URL("../../packaging/vscode/package.json", import.meta.url)).contributes.debuggers[0].type);
    const editor = new Editor(t);
    await editor.prepare(settings.program, {}, [...settings.args, "--frames", "3"]);
    assert.equal(await editor.finish("configurationDone"), 0);
});

test("a launch that cannot work says why", async (t) => {
    const editor = new Editor(t);
    const program = writeFolder({ "Main.lua": "io.write('bare')" });
    await editor.initializeRequest();
    await assert.rejects(editor.launchRequest({ program: `${program}/missing` }), /missing/);
    await assert.rejects(editor.launchRequest({ program, args: ["--frame", "3"] }), /did you mean --frames/);
    await editor.launchRequest({ program, args: ["--headless", "--frames", "2"] });
    await assert.rejects(editor.launchRequest({ program }), /already/);
    assert.equal(await editor.finish("configurationDone"), 0);
    assert.equal(editor.output, "bare");
});

test("when the client vanishes at a stop, the run ends as usual", async (t) => {
    const source = "function draw()\n    x = 1\nend\nfunction willClose() saveText('Project:last', 'closed') end";
    const editor = await launch(t, source, [2]);
    await editor.go("configurationDone");
    editor.process.stdout.destroy();
    editor.process.stdin.end();
    await editor.exit;
    assert.equal(fs.readFileSync(`${editor.folder}/last.txt`, "utf8"), "closed");
});

test("disconnecting ends even an endless loop", async (t) => {
    const editor = await launch(t, "function draw()\n    while true do pcall(next, {}) end\nend", [2]);
    await editor.go("configurationDone");
    await editor.disconnectRequest();
    assert.deepEqual(await editor.exit, [0, null]);
});
