// The studio with a game running in it.
import assert from "node:assert/strict";
import test from "node:test";
import { colourAt, newContext, open, reticle, until } from "./lib.js";
import { ADDRESS, openStudio, VIEW } from "./studio_lib.js";

// So that drawing without a GPU is cheap.
const SMALL = "viewer.mode = FULLSCREEN viewer.resize(120, 90) viewer.preferredFPS = 15";

test("pasted code is edited as it runs, is mended, and is downloaded", async (t) => {
    const context = await newContext(t, VIEW);
    const { page, requests, lines, button, code, shows, tabs, output, paste, append, ask, download } = await openStudio(context);
    await paste(`--# Paint\nRED = 200\n--# Main\nfunction setup() ${SMALL} taps = 0 print("<b>up</b>") end
function touched(touch) if touch.state == ENDED then taps = taps + 1 print("taps " .. taps) end end
function draw() background(RED, 0, 40) if step then step() end end`);
    assert.deepEqual(await tabs(), ["Paint", "Main"]);
    await output("<b>up</b>");
    const game = page.getByRole("application");
    await game.click();
    await output("taps 1");

    await page.getByRole("tab", { name: "Paint" }).click();
    await code.getByText("200").dblclick();
    await page.keyboard.type("90");
    const box = await game.boundingBox();
    await until(async () => String(await colourAt(page, box.x + 100, box.y + 100)) === "90,0,40", () => "the new colour");
    await game.click();
    await output("taps 2");

    await append("function step() return nothing.x end");
    await shows(page.getByRole("alert"), "Paint.lua:2 attempt to index a nil value (global 'nothing')");
    await page.getByRole("tab", { name: "Main" }).click();
    assert.equal(await page.locator(".marked").count(), 0);
    await page.locator(".problem").click();
    await shows(page.locator(".marked"), "nothing.x");
    await button("Resume").waitFor();
    await page.keyboard.press("Shift+Home");
    await page.keyboard.type("function step() end");
    await button("Pause").waitFor();
    assert.equal(await page.locator(".marked").count(), 0);
    await ask("taps * 21");
    await output(/^42$/);

    await button("Pause").click();
    await button("Resume").waitFor();
    await ask("print('at', reticle.frame)");
    await output(/^at\s\d+$/);
    const frame = Number((await page.getByRole("log").textContent()).match(/at\s(\d+)/)[1]);
    await button("Step back").click();
    await until(async () => {
        await ask("print('now', reticle.frame, taps)");
        return (await page.getByRole("log").innerText()).includes(`now\t${frame - 1}\t2`);
    }, () => "the frame before");

    const zip = await download("Zip for Codea");
    assert.match(zip, /Pasted code\.zip$/);
    assert.equal(reticle(zip, "--headless", "--frames", "1").stdout, "<b>up</b>\n");
    const html = await download("Web page");
    assert.deepEqual(requests.filter((url) => !url.startsWith(ADDRESS) && !url.startsWith("data:")), []);
    assert.deepEqual(lines.filter((line) => /page error|Content Security/.test(line)), []);
    await page.close();
    const exported = await open(context, html);
    await exported.printed(/<b>up<\/b>/);
    await until(async () => String(await colourAt(exported.page, 460, 240)) === "90,0,40", () => "the page to play");
});

test("saves outlast a rewrite and a rename, and no other project sees them", async (t) => {
    const context = await newContext(t, VIEW);
    const { page, button, code, output, paste } = await openStudio(context);
    const READ = `function setup() ${SMALL} print(readLocalData("a"), readProjectData("b"), readGlobalData("c")) end`;
    await paste(`function setup()\n${SMALL}\nsaveLocalData("a", 11)\nsaveProjectData("b", 22)\nprint("saved")\nend
function willClose() saveGlobalData("c", 33) end`);
    await output("saved");
    await button("Settings").click();
    await page.getByLabel("Name").fill("a/b");
    await button("Apply").click();
    await page.getByText("A name has up to").waitFor();
    await page.getByLabel("Name").fill("-<i>Main & co");
    await button("Apply").click();
    await page.getByRole("button", { name: "-<i>Main & co" }).waitFor();
    await code.fill(READ);
    await page.reload();
    await output(/^11\s22\s33$/);

    await page.getByRole("link", { name: "All projects" }).click();
    await paste(READ);
    await output(/^nil\snil\snil$/);
});

test("a game that hangs or floods the output leaves the editor working", async (t) => {
    const context = await newContext(t, VIEW);
    const { page, button, code, output, paste, append, ask } = await openStudio(context);
    await paste(`function setup() ${SMALL} end
function draw() for i = 1, 20000 do print(i) end draw = hang end
function hang() while true do end end`);
    await output(/^20000$/);
    assert.ok(await page.getByRole("log").locator("div").count() <= 300);
    await append("\n-- typed in a hang");
    await page.locator(".problem").filter({ hasText: "Main.lua:3" }).waitFor();
    assert.match(await code.textContent(), /typed in a hang/);
    await code.fill(`function setup() ${SMALL} print("well again") end function draw() end`);
    await output("well again");

    // A hang that the engine cannot stop.
    const [worker] = page.workers();
    await worker.evaluate(() => void setTimeout(() => { for (;;); }));
    await until(async () => {
        await button("Restart").click();
        return page.workers().some((other) => other !== worker);
    }, () => "another engine");
    await output("well again");
    await ask("close()");
    await button("Run again").waitFor();
});

test("where a worker cannot draw, the game runs in the page", async (t) => {
    const context = await newContext(t, VIEW);
    await context.addInitScript(() => delete window.OffscreenCanvas);
    const { page, output, paste, append } = await openStudio(context);
    await paste(`function setup() ${SMALL} print("up") end function draw() end`);
    await output("up");
    await append("\nfunction draw() print(6 * 7) end");
    await output("42");
    assert.equal(page.workers().length, 0);

    // After a crash, the code can be mended before it runs again.
    const address = page.url();
    const crashed = page.waitForEvent("crash");
    (await context.newCDPSession(page)).send("Page.crash").catch(() => {});
    await crashed;
    const again = await openStudio(context, address);
    await again.button("Run it").waitFor();
    assert.match(await again.code.textContent(), /6 \* 7/);
});
