// `reticle serve`, on loopback: a game that is edited while a browser plays it, and requests that must get nothing.
import { execFileSync, spawn } from "node:child_process";
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { colourAt, newContext, newFolder, open, reticle, RETICLE, until, writeProject } from "./lib.js";

/** Starts a server for the length of a test. `said(stream, pattern)` waits for what its terminal shows. */
async function serve(t, project) {
    const child = spawn(RETICLE, ["serve", project, "--size", "200x150", "--data", newFolder()]);
    const terminal = { stdout: "", stderr: "" };
    for (const stream of Object.keys(terminal)) {
        child[stream].setEncoding("utf8").on("data", (text) => (terminal[stream] += text));
    }
    const exit = once(child, "exit");
    const stop = async () => (child.kill("SIGINT"), (await exit)[0]);
    t.after(stop);
    const said = (stream, pattern) => until(() => terminal[stream].match(pattern), () => `${pattern} in ${JSON.stringify(terminal)}`);
    const [address, port, token] = await said("stdout", /http:\/\/127\.0\.0\.1:(\d+)\/([0-9a-f]{32})\//);
    return { address, port, token, terminal, said, stop };
}

/** Sends the path as it is written, which `fetch` would tidy. */
async function ask(server, target, { body, ...options } = {}) {
    const request = http.request({ host: "127.0.0.1", port: server.port, path: target, agent: false, ...options });
    const [response] = await once(request.end(body), "response");
    return { status: response.statusCode, text: Buffer.concat(await response.toArray()).toString() };
}

function edit(project, from, to) {
    const main = path.join(project, "Main.lua");
    fs.writeFileSync(main, fs.readFileSync(main, "utf8").replace(from, to));
}

const square = (colour) => execFileSync("convert", ["-size", "8x8", `xc:${colour}`, "png32:-"]);

const TAPS = `taps = 0
function setup() print("set up") end
function draw() sprite("Project:wall", 100, 75, 200, 150) end
function touched(touch)
    if touch.state == BEGAN then taps = taps + 1 print("first " .. taps) end
end
`;

test("saves reload a page with its state kept, and errors come to the terminal", async (t) => {
    const project = writeProject({ "Main.lua": TAPS, "wall.png": square("red") });
    const server = await serve(t, project);
    const context = await newContext(t);
    const { page, printed } = await open(context, server.address);
    const tap = () => page.mouse.click(200, 150);
    await page.locator("#loading").waitFor({ state: "hidden" });
    await tap();
    await server.said("stdout", /^first 1$/m);

    edit(project, "first", "second");
    await server.said("stderr", /reloaded Main.lua/);
    await tap();
    await server.said("stdout", /^second 2$/m);

    fs.writeFileSync(path.join(project, "wall.png"), square("blue"));
    await printed(/reloaded wall.png/);
    await until(async () => `${await colourAt(page, 200, 50)}` === "0,0,255", () => "the new picture");

    edit(project, 'print("second " .. taps)', "missing(taps)");
    await printed(/reloaded Main.lua/);
    await tap();
    await server.said("stderr", /attempt to call a nil value/);
    assert.ok(server.terminal.stderr.includes(`${project}/Main.lua:5:`), server.terminal.stderr);

    await context.setOffline(true);
    await page.locator("#notice").waitFor();
    fs.writeFileSync(path.join(project, "More.lua"), 'function missing(n) print("third " .. n) end');
    await context.setOffline(false);
    await printed(/reloaded/);
    await tap();
    await server.said("stdout", /^third 4$/m);
    assert.equal(server.terminal.stdout.match(/set up/g).length, 1);
    assert.equal(await server.stop(), 0);
});

test("what the game saves into its project outlasts the page, until that file changes at the desk", async (t) => {
    const project = writeProject({
        "level.txt": "one",
        "gone.txt": "here",
        "Main.lua": `local runs = readProjectData("runs", 0)
            print("saw", runs, readText("Project:level"), readText("Project:gone"))
            saveProjectData("runs", runs + 1) saveText("Project:level", "mine") saveText("Project:gone", nil)`,
    });
    const server = await serve(t, project);
    const { page, printed } = await open(await newContext(t), server.address);
    const expectRun = async (expected) => {
        assert.equal((await printed(/^saw/)).replaceAll("\t", " "), expected);
        await page.locator("#loading").waitFor({ state: "hidden" });
    };
    await expectRun("saw 0 one here");
    await page.reload();
    await expectRun("saw 1 mine nil");

    await page.goto("about:blank");
    const list = async () => (await ask(server, `/${server.token}/list/0`)).text;
    const before = await list();
    fs.writeFileSync(path.join(project, "level.txt"), "two");
    await until(async () => (await list()) !== before, () => "the server to see the change");
    await page.goto(server.address);
    await expectRun("saw 2 two nil");
    assert.equal(fs.readFileSync(path.join(project, "gone.txt"), "utf8"), "here");
});

test("it gives only what an export holds, and only with the token and its own Host", async (t) => {
    const project = writeProject({ "Main.lua": "-- shown", ".env": "secret", "notes.txt": "also shown" });
    fs.writeFileSync(path.join(project, "../outside.txt"), "secret");
    fs.symlinkSync("../outside.txt", path.join(project, "link.txt"));
    const server = await serve(t, project);
    const root = `/${server.token}/`;

    const fields = (await ask(server, `${root}list/0`)).text.split("\0").slice(2, -1);
    const places = fields.filter((_, index) => index % 2);
    assert.deepEqual(places.map((place) => path.basename(place)).sort(), ["Info.plist", "Main.lua", "notes.txt"]);
    const notes = `file/${fields[fields.indexOf("/game/Game.codea/notes.txt") - 1]}`;
    assert.deepEqual(await ask(server, root + notes), { status: 200, text: "also shown" });

    for (const target of ["/", `/${notes}`, `/${"0".repeat(32)}/${notes}`, `/${server.token.slice(1)}/`, `/x${root}`]) {
        assert.equal((await ask(server, target)).status, 403, target);
    }
    for (const host of ["example.test", `127.0.0.1.example.test:${server.port}`]) {
        assert.equal((await ask(server, root + notes, { headers: { host } })).status, 403, host);
    }
    for (const rest of ["../outside.txt", "%2e%2e/outside.txt", "file/../../outside.txt", ".env", "link.txt", "file/1", "file/"]) {
        assert.deepEqual(await ask(server, root + rest), { status: 404, text: "" }, rest);
    }

    assert.equal((await ask(server, "/output", { method: "POST", body: "puninvited\0" })).status, 403);
    await ask(server, `${root}output`, { method: "POST", body: "pa\x1b]0;title\x07b\0" });
    await server.said("stdout", /^a\\x1b\]0;title\\x07b$/m);
    assert.doesNotMatch(server.terminal.stdout, /uninvited/);
    await assert.rejects(ask(server, `${root}output`, { method: "POST", body: Buffer.alloc(4 << 20, "p") }));
    assert.equal((await ask(server, root + notes)).status, 200);
});

test("a port in use is refused if it was asked for, and otherwise passed over", async (t) => {
    const project = writeProject("");
    const first = await serve(t, project);
    const refused = reticle("serve", project, "--port", first.port);
    assert.equal(refused.status, 2);
    assert.match(refused.stderr, new RegExp(`port ${first.port}: it is in use .* --port`));
    const second = await serve(t, project);
    assert.notEqual(second.port, first.port);
    assert.notEqual(second.token, first.token);
    assert.match(reticle("serve", project, "--port", "70000").stderr, /from 1 to 65535, got '70000'/);
});
