// The studio's editor, its projects and their storage. No game runs here.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import http from "node:http";
import test from "node:test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { newContext, reticle, ROOT, until } from "./lib.js";
import { ADDRESS, openStudio, PORT, VIEW, withoutEngine } from "./studio_lib.js";

async function start(t, { options = VIEW, prepare } = {}) {
    const context = await newContext(t, options);
    await withoutEngine(context);
    if (prepare) {
        await context.addInitScript(prepare);
    }
    return { context, ...await openStudio(context) };
}

const zipOf = (files) => zipSync(Object.fromEntries(Object.entries(files).map(([path, contents]) => [path, Buffer.from(contents)])));
const binaryPlist = (value) => execFileSync("python3", ["-c",
    "import json, plistlib, sys; sys.stdout.buffer.write(plistlib.dumps(json.load(sys.stdin), fmt=plistlib.FMT_BINARY))",
], { input: strToU8(JSON.stringify(value)) });

test("the server gives the site and nothing else, and will not move to another port", async () => {
    assert.equal(ADDRESS, `http://127.0.0.1:${PORT}/`);
    const status = (path) => new Promise((resolve) => http.get({ host: "127.0.0.1", port: PORT, path, agent: false }, (reply) => resolve(reply.resume().statusCode)));
    assert.deepEqual(await Promise.all(["/", "/engine", "/none.js", "/../share/page.js"].map(status)), [200, 404, 404, 404]);
    const second = reticle("studio", "--port", PORT);
    assert.equal(second.status, 2);
    assert.match(second.stderr, /in use/);
});

test("by touch, an example becomes a project at its first edit, and can be deleted", async (t) => {
    const { page, button, code, shows } = await start(t, { options: { viewport: { width: 820, height: 1100 }, hasTouch: true, isMobile: true } });
    const cards = page.getByRole("region", { name: "Examples" }).getByRole("link");
    await cards.first().waitFor();
    assert.equal(await cards.count(), fs.readdirSync(`${ROOT}/examples`).length);
    const mine = page.getByRole("region", { name: "Your projects" });
    await page.getByRole("link", { name: "Pinball" }).tap();
    await code.waitFor();
    await page.goBack();
    await cards.first().waitFor();
    assert.equal(await mine.count(), 0);

    await page.getByRole("link", { name: "Pinball" }).tap();
    await button("{").tap();
    await page.reload();
    await shows(code, /^\{\}?-- Pinball/);
    await page.getByRole("link", { name: "All projects" }).tap();
    await button("Delete Pinball").tap();
    await button("Delete").tap();
    await mine.waitFor({ state: "detached" });
});

test("the editor completes and explains the API, and the manual is at hand", async (t) => {
    const { page, button, code, shows, paste, append } = await start(t);
    await paste("ball = physics.body(CIRCLE, 5)\n");
    const chosen = page.locator("[role=option][aria-selected]");
    await append("ball:applyTo");
    await shows(chosen, "applyTorque(newtonMetres)");
    await chosen.click();
    await page.keyboard.type("(3");
    await shows(page.locator(".foot"), "Twists during the next step.");
    await append("\nif a then\nb = 1\nend\nellipse");
    assert.deepEqual((await page.locator(".cm-line").allTextContents()).slice(1), ["ball:applyTorque(3)", "if a then", "    b = 1", "end", "ellipse"]);
    await code.getByText("ellipse").hover();
    await shows(page.locator(".cm-tooltip"), "ellipse(x, y, width, height?)");

    await button("Look up ellipse").click();
    const manual = page.getByRole("complementary", { name: "Manual" });
    await manual.getByRole("link").first().click();
    await shows(manual.locator("h1"), "Drawing");
    await button("Run this").first().click();
    await shows(code, "function draw()");
});

test("a zip keeps its order, dependencies and bytes through changes to its tabs", async (t) => {
    const { page, button, code, shows, tabs, choose, download } = await start(t);
    await choose("download.zip", zipOf({
        "x/Raid.codea/Info.plist": binaryPlist({ "Buffer Order": ["Zoë", "Main", "Able"], Dependencies: ["Documents:Lib"], Author: "<me>" }),
        "x/Raid.codea/Main.lua": Buffer.from("\ufeffprint(LIB, ORDER)", "utf16le"),
        "x/Raid.codea/Zoë.lua": 'ORDER = "z"',
        "x/Raid.codea/Able.lua": 'ORDER = ORDER .. "a"',
        "x/Lib.codea/Lib.lua": "LIB = 7",
        "__MACOSX/x/._Raid.codea": "litter",
    }));
    await shows(code, "print(LIB, ORDER)");
    assert.deepEqual(await tabs(), ["Zoë", "Main", "Able"]);

    await button("New tab").click();
    await page.keyboard.type("able\n");
    await page.getByText("There is already a file called Able.lua.").waitFor();
    await page.keyboard.type("r\n");
    await shows(code, "-- abler");
    await button("Files").click();
    await button("Load Able.lua earlier").click();
    await button("Rename Zoë.lua").click();
    await page.keyboard.type("First\n");
    await button("Delete abler.lua").click();
    await button("Delete").click();
    await choose("notes.bin", [0, 255, 7], "Add pictures, sounds or models…");
    await button("notes.bin").waitFor();
    await button("Close").click();
    assert.deepEqual(await tabs(), ["First", "Able", "Main"]);

    const zip = await download("Zip for Codea");
    const files = unzipSync(fs.readFileSync(zip));
    assert.deepEqual([...files["Raid.codea/notes.bin"]], [0, 255, 7]);
    assert.match(strFromU8(files["Raid.codea/Info.plist"]), /&lt;me&gt;/);
    assert.equal(reticle(zip, "--headless", "--frames", "1").stdout, "7\tza\n");
});

test("what is no project gets a message, and a project in one text file opens", async (t) => {
    const { page, button, code, shows, tabs, choose } = await start(t);
    const whole = Buffer.from(zipOf({ "Main.lua": "print(1)\n".repeat(99) }));
    const altered = Buffer.from(zipSync({ "Main.lua": strToU8("print(1)") }, { level: 0 }));
    altered.write("2", altered.indexOf("1)"));
    const huge = Buffer.from(zipOf({ "Main.lua": randomBytes(1 << 19) }));
    huge.writeUInt32LE(257 << 20, huge.lastIndexOf("PK\x01\x02") + 24); // the size that it unpacks to
    for (const [name, contents, message] of [
        ["photo.png", "\x89PNG", "no .lua file"],
        ["Main.lua", "\x1bLua\0\0", "not text"],
        ["cut.zip", whole.subarray(0, 60), "damaged or incomplete"],
        ["altered.zip", altered, "damaged or incomplete"],
        ["empty.zip", "", "damaged or incomplete"],
        ["huge.zip", huge, "may have 256 MB"],
        ["out.zip", zipOf({ "../<b>.lua": "" }), "../<b>.lua leads outside"],
        ["two.zip", zipOf({ "A/Main.lua": "", "B/Main.lua": "" }), "2 projects, such as A and B"],
    ]) {
        await choose(name, contents);
        await shows(page.getByRole("dialog"), message);
        await button("Close").click();
    }
    await page.goto(`${ADDRESS}#project/none`);
    await shows(page.getByRole("dialog"), "no such project");
    await button("Close").click();
    await choose("Old.codea", "\r\n--# Main\r\na = 1\r\n--# Ship\r\nb = 2");
    await shows(code, /^a = 1$/);
    assert.deepEqual(await tabs(), ["Main", "Ship"]);
});

test("a second tab takes the project over with every edit, and the first can take it back", async (t) => {
    const first = await start(t);
    await first.paste("a = 1");
    await first.append("1");
    const second = await openStudio(first.context, first.page.url());
    await second.append("2");
    await first.shows(first.page.getByRole("alert"), "another tab");
    await first.append("9");
    assert.equal(await first.code.textContent(), "a = 11");
    await first.button("Edit it here").click();
    await first.shows(first.code, /^a = 112$/);
    await second.shows(second.page.getByRole("alert"), "another tab");
});

test("with full storage, edits can be downloaded, and are stored when there is room", async (t) => {
    const { page, code, shows, paste, append, download } = await start(t, { prepare: () => {
        const { put } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.put = function (...values) {
            if (window.isFull && this.name === "files") {
                throw new DOMException("", "QuotaExceededError");
            }
            return put.apply(this, values);
        };
    } });
    await paste("a = 1");
    await page.evaluate(() => (window.isFull = true));
    await append("23 +");
    await shows(page.getByRole("alert"), "storage is full");
    const files = unzipSync(fs.readFileSync(await download("Download a zip")));
    assert.equal(strFromU8(files["Pasted code.codea/Main.lua"]), "a = 123 +");
    await page.evaluate(() => (window.isFull = false));
    await page.getByText("Saved in this browser").waitFor();
    await page.reload();
    await shows(code, "a = 123 +");
});

test("with refused storage, a project lasts as long as the tab", async (t) => {
    const { page, code, shows, paste, append } = await start(t, { prepare: () => {
        indexedDB.open = () => {
            throw new DOMException("", "SecurityError");
        };
    } });
    await shows(page.getByRole("alert"), "refuses storage");
    await paste("a = 1");
    await append("2");
    await shows(page.getByRole("alert"), "only in this tab");
    await page.getByRole("link", { name: "All projects" }).click();
    await page.getByRole("link", { name: "Pasted code" }).click();
    await shows(code, "a = 12");
    const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
    assert.equal(question.type(), "beforeunload");
    await question.accept();
});

test("a folder is followed, and never written to", async (t) => {
    // The browser's private file system stands in for the disk, whose picker a test cannot work.
    const { page, button, code, shows, tabs, append } = await start(t, { prepare: () => {
        window.showDirectoryPicker = async () => (await navigator.storage.getDirectory()).getDirectoryHandle("Raid.codea", { create: true });
    } });
    const save = (name, text) => page.evaluate(async ([name, text]) => {
        const file = await (await (await window.showDirectoryPicker()).getFileHandle(name, { create: true })).createWritable();
        await file.write(text);
        await file.close();
    }, [name, text]);
    await save("Main.lua", "a = 1");
    await button("Follow a folder").click();
    await append("9");
    await shows(code, /^a = 1$/);
    await save("Main.lua", "a = 22");
    await save("Ship.lua", "b = 1");
    await shows(code, /^a = 22$/);
    await until(async () => String(await tabs()) === "Main,Ship", () => "the new tab");
    await page.evaluate(async () => (await window.showDirectoryPicker()).removeEntry("Ship.lua"));
    await until(async () => String(await tabs()) === "Main", () => "the tab to go");

    await button("Edit here instead").click();
    await append("3");
    await shows(code, /^a = 223$/);
    assert.equal(await page.evaluate(async () => (await (await (await window.showDirectoryPicker()).getFileHandle("Main.lua")).getFile()).text()), "a = 22");
});
