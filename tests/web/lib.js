// What the browser tests share. Usage: RETICLE=build/reticle node tests/web/NAME_test.js
// $CHROMIUM names the browser, if it is not `chromium` on the PATH.
import { execFileSync, spawnSync } from "node:child_process";
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = path.resolve(path.dirname(fileURLToPath(import.meta.url)), "../..");
export const RETICLE = path.resolve(process.env.RETICLE ?? `${ROOT}/build/reticle`);
export const PATIENCE = Number(process.env.PATIENCE ?? 90000); // milliseconds, as the machine may be busy

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "reticle-web-"));
export const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
    ignoreDefaultArgs: ["--disable-back-forward-cache"],
});
after(async () => {
    await browser.close();
    fs.rmSync(scratch, { recursive: true });
});

export function newFolder() {
    return fs.mkdtempSync(path.join(scratch, "t"));
}

/** Writes NAME.codea from a Main.lua, or from contents by file name. */
export function writeProject(files, name = "Game", folder = newFolder()) {
    const project = path.join(folder, `${name}.codea`);
    fs.mkdirSync(project, { recursive: true });
    for (const [file, contents] of Object.entries(typeof files === "string" ? { "Main.lua": files } : files)) {
        fs.writeFileSync(path.join(project, file), contents);
    }
    return project;
}

/** Runs the desktop's Reticle with a data folder of the tests'. */
export function reticle(...args) {
    return spawnSync(RETICLE, args, { encoding: "utf8", env: { ...process.env, XDG_DATA_HOME: scratch } });
}

/** Gives the page's path. */
export function exportPage(project, options = [], output = path.join(newFolder(), "game.html")) {
    const result = reticle("export", project, "-o", output, ...options);
    assert.equal(result.status, 0, result.stderr);
    return output;
}

/** A browser profile that lasts as long as the test. */
export async function newContext(t, options = {}) {
    const context = await browser.newContext({ viewport: { width: 400, height: 300 }, ...options });
    context.setDefaultTimeout(PATIENCE);
    t.after(() => context.close());
    return context;
}

export async function until(condition, describe) {
    for (const start = Date.now(); ; await new Promise((resolve) => setTimeout(resolve, 20))) {
        const result = await condition();
        if (result) {
            return result;
        }
        assert.ok(Date.now() - start < PATIENCE, `waited in vain for ${describe()}`);
    }
}

/**
 * Opens a file or an address. `printed(pattern)` waits for the next line of the console that matches, and gives it.
 */
export async function open(context, address) {
    const page = await context.newPage();
    const lines = [];
    const requests = [];
    page.on("console", (message) => lines.push(message.text()));
    page.on("pageerror", (error) => lines.push(`page error: ${error.stack}`));
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(/^https?:/.test(address) ? address : pathToFileURL(address).href);
    let next = 0;
    async function printed(pattern) {
        const find = () => lines.findIndex((line, index) => index >= next && pattern.test(line)) + 1;
        next = await until(find, () => `${pattern} in:\n${lines.slice(-30).join("\n")}`);
        return lines[next - 1];
    }
    return { page, lines, requests, printed };
}

/** The red, green and blue that the page shows at a place. */
export async function colourAt(page, x, y) {
    const input = await page.screenshot({ clip: { x, y, width: 1, height: 1 }, scale: "css" });
    return [...execFileSync("convert", ["png:-", "-depth", "8", "rgb:-"], { input })];
}
