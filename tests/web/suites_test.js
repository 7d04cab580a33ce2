// Runs the Lua specs, the picture tests and the examples' play-throughs on the web build, in a browser.
// An argument chooses the projects whose paths hold it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { newContext, newFolder, reticle, ROOT } from "./lib.js";

const SITE = "http://localhost"; // answered by the test, and never sent anywhere

function filesIn(folder) {
    return fs.readdirSync(folder, { withFileTypes: true })
        .flatMap((entry) => (entry.isDirectory() ? filesIn : (file) => [file])(path.join(folder, entry.name)));
}

// The fonts of a page for development, with the characters that the text tests draw.
const fonts = newFolder();
const textTests = path.join(newFolder(), "Text.lua");
fs.writeFileSync(textTests, filesIn(`${ROOT}/tests/pictures/text`).map((file) => fs.readFileSync(file, "utf8")).join("\n"));
assert.equal(reticle("write-fonts", fonts, textTests).status, 0);

const projects = ["tests/specs", "tests/pictures", "examples"]
    .flatMap((kind) => fs.readdirSync(`${ROOT}/${kind}`).map((name) => `${kind}/${name}`))
    .filter((project) => fs.existsSync(`${ROOT}/${project}/tests`) && project.includes(process.argv[2] ?? ""));
assert.ok(projects.length > 0);

async function runInPage({ args, places }) {
    const { startEngine } = await import("/web/engine/engine.js");
    const read = async (file) => new Uint8Array(await (await fetch(`/file?${encodeURIComponent(file)}`)).arrayBuffer());
    const files = new Map(await Promise.all(places.map(async ([inside, file]) => [inside, await read(file)])));
    const wasm = await (await fetch("/build-web/share/engine.wasm")).arrayBuffer();
    const launch = { args, files, followed: [], room: { width: 1, height: 1, ratio: 1 } };
    const lines = [];
    return new Promise((resolve) => {
        startEngine(window.createReticle, wasm, document.createElement("canvas"), launch, (message) => {
            lines.push(message.text ?? "");
            if (message.type === "exit" || message.type === "failure") {
                resolve({ status: message.status, output: lines.join("\n") });
            }
        });
    });
}

for (const project of projects) {
    test(project, async (t) => {
        const page = await (await newContext(t)).newPage();
        await page.route("**", (route) => {
            const { pathname, search } = new URL(route.request().url());
            return route.fulfill(pathname === "/"
                ? { contentType: "text/html", body: '<script src="/build-web/share/engine.js"></script>' }
                : { path: search ? decodeURIComponent(search.slice(1)) : ROOT + pathname });
        });
        await page.goto(SITE);
        const places = [
            ...filesIn(`${ROOT}/${project}`).map((file) => [file.slice(ROOT.length), file]),
            ...filesIn(fonts).map((file) => [`/fonts/${path.basename(file)}`, file]),
        ];
        const { status, output } = await page.evaluate(runInPage, { args: ["test", `/${project}`, "--data", "/data"], places });
        assert.equal(status, 0, output);
        assert.match(output, /[1-9]\d* passed, 0 failed/);
    });
}
