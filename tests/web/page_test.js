// An exported page, opened from a file and played as a player would.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { colourAt, exportPage, newContext, newFolder, open, reticle, ROOT, until, writeProject } from "./lib.js";

const SMALL = ["--size", "200x150"];

const ECHO = exportPage(writeProject(`
    function setup() print("up", WIDTH, HEIGHT) end
    function draw()
        background(0, 0, 255)
        fill(255, 0, 0)
        rect(0, 0, 100, 75)
        if reticle.key("left") ~= held then held = reticle.key("left") print("left", held) end
        if Gravity.x ~= tilt then tilt = Gravity.x print(("tilt %.2f %.2f %.2f"):format(Gravity:unpack())) end
        if reticle.key("k") then showKeyboard() print("typing") end
        if reticle.key("l") then viewer.pointerLocked = true end
    end
    function touched(t) print(("touch %d %.0f %.0f id%d"):format(t.state, t.x, t.y, t.id)) end
    function keyboard(key) print("typed " .. (key == BACKSPACE and "backspace" or key)) end
`), SMALL);

const COUNTER = `
    function setup()
        print("saved", readLocalData("runs", 0), readLocalData("closed", 0), readText("Documents:note"), readProjectData("p"))
        saveLocalData("runs", readLocalData("runs", 0) + 1)
        saveText("Documents:note", "kept")
        saveProjectData("p", 7)
    end
    function willClose() saveLocalData("closed", readLocalData("closed", 0) + 1) end`;

async function trouble(page) {
    await page.locator("#trouble").waitFor();
    return page.locator("#trouble").innerText();
}

test("the game fills a window with its proportions kept, and makes no request", async (t) => {
    const { page, printed, requests } = await open(await newContext(t, { viewport: { width: 600, height: 300 } }), ECHO);
    assert.equal(await printed(/^up/), "up\t200\t150");
    await page.locator("#loading").waitFor({ state: "hidden" });
    assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 100, y: 0, width: 400, height: 300 });
    await until(async () => `${await colourAt(page, 150, 250)}` === "255,0,0", () => "red at the lower left");
    assert.deepEqual(await colourAt(page, 450, 100), [0, 0, 255]);
    assert.equal(await page.locator("canvas").evaluate((canvas) => canvas.width), 400);

    await page.setViewportSize({ width: 200, height: 450 });
    await until(async () => (await page.locator("canvas").evaluate((canvas) => canvas.width)) === 200, () => "a new scale");
    assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 0, y: 150, width: 200, height: 150 });
    assert.equal(requests.length, 1);
});

test("clicks, keys and typing arrive", async (t) => {
    const { page, printed } = await open(await newContext(t), ECHO);
    await printed(/^left\tfalse/);
    await page.mouse.click(100, 60); // twice the view's size, and from the top
    assert.match(await printed(/^touch/), /^touch 0 50 120/);
    assert.match(await printed(/^touch/), /^touch 2 50 120/);
    await page.keyboard.down("ArrowLeft");
    await printed(/^left\ttrue/);
    await page.keyboard.up("ArrowLeft");
    await printed(/^left\tfalse/);

    await page.keyboard.down("k");
    await printed(/^typing/);
    await page.keyboard.up("k");
    await until(() => page.evaluate(() => document.activeElement.tagName === "TEXTAREA"), () => "the on-screen keyboard");
    await page.keyboard.press("Shift+A");
    await page.keyboard.insertText("é");
    await page.keyboard.press("Backspace");
    for (const key of ["A", "é", "backspace"]) {
        assert.equal(await printed(/^typed/), `typed ${key}`);
    }
});

test("a click locks the pointer once the game asks", async (t) => {
    const { page, printed } = await open(await newContext(t), ECHO);
    await printed(/^left/);
    await page.keyboard.down("l");
    await until(async () => {
        await page.mouse.click(30, 30);
        return page.evaluate(() => document.pointerLockElement !== null);
    }, () => "the lock");
    await page.mouse.down();
    await printed(/^touch 0 100 75/);
});

test("two fingers are two touches, and tilt is Gravity", async (t) => {
    const context = await newContext(t, { hasTouch: true });
    const { page, printed } = await open(context, ECHO);
    await printed(/^left/);
    const browser = await context.newCDPSession(page);
    const touch = (type, ...touchPoints) => browser.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: 40, y: 100, id: 1 }, { x: 300, y: 200, id: 2 });
    const first = (await printed(/^touch 0 20 100/)).split(" ")[4];
    const second = (await printed(/^touch 0 150 50/)).split(" ")[4];
    assert.notEqual(first, second);
    await touch("touchMove", { x: 40, y: 100, id: 1 }, { x: 360, y: 200, id: 2 });
    assert.equal(await printed(/^touch 1 180/), `touch 1 180 50 ${second}`);
    await touch("touchEnd");
    await printed(/^touch 2/);

    await page.evaluate(() => dispatchEvent(new DeviceOrientationEvent("deviceorientation", { alpha: 0, beta: 30, gamma: 90 })));
    assert.match(await printed(/^tilt 0.87/), /^tilt 0.87 -0.50 -?0.00$/);
});

test("saves survive a reload and the next version, and stay apart from another game's", async (t) => {
    const context = await newContext(t);
    const project = writeProject(COUNTER);
    const file = exportPage(project, SMALL);
    const { page, printed } = await open(context, file);
    assert.equal(await printed(/^saved/), "saved\t0\t0\tnil\tnil");
    await page.reload();
    assert.equal(await printed(/^saved/), "saved\t1\t1\tkept\t7");
    await page.goto("about:blank");

    const namesake = await open(context, exportPage(writeProject(COUNTER), SMALL));
    assert.equal(await namesake.printed(/^saved/), "saved\t0\t0\tnil\tnil");

    const renamed = path.join(path.dirname(project), "Sequel.codea");
    fs.renameSync(project, renamed);
    fs.appendFileSync(path.join(renamed, "Main.lua"), "\nfunction draw() background(9) end");
    const next = await open(context, exportPage(renamed, SMALL));
    assert.match(await next.printed(/^saved/), /^saved\t2\t\d\tkept\t7$/);
});

test("refused storage is told, and the game plays on", async (t) => {
    const context = await newContext(t);
    await context.addInitScript(() => Object.defineProperty(window, "indexedDB", { get: () => { throw new DOMException("no", "SecurityError"); } }));
    const { page, printed } = await open(context, ECHO);
    await printed(/^up/);
    assert.match(await page.locator("#notice").textContent(), /refuses storage/);
});

test("a browser without WebGL 2, and a lost context, are told", async (t) => {
    const context = await newContext(t);
    const lost = await open(context, ECHO);
    await lost.printed(/^left/);
    await lost.page.locator("canvas").evaluate((canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
    assert.match(await trouble(lost.page), /took the graphics away/);

    await context.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    assert.match(await trouble((await open(context, ECHO)).page), /needs WebGL 2/);
});

test("each kind of failure is shown with its line, and loses no save", async (t) => {
    const failures = [
        ['error("<img src=x onerror=alert(1)>")', /Main.lua:3: <img src=x onerror=alert\(1\)>/],
        ["while true do pcall(function() repeat until false end) end", /Main.lua:3: .*endless/],
        ['string.rep("a", 99):find(("a*"):rep(30) .. "b")', /Main.lua:3: .*endless/],
        ["setmetatable({}, { __gc = function() while true do end end }) collectgarbage()", /Main.lua:[34]: .*endless/],
        ['local pile = {} for i = 1, 1e9 do pile[i] = image(4096, 4096) pile[i]:set(1, 1, 9, 9, 9) end', /memory/],
    ];
    const context = await newContext(t);
    await Promise.all(failures.map(async ([code, message]) => {
        const { page, printed } = await open(context, exportPage(writeProject(`function setup() print("best", readLocalData("best")) end
            function draw() if readLocalData("best") then return end saveLocalData("best", 42)
                ${code}
            end`), SMALL));
        assert.match(await trouble(page), message);
        assert.equal(await page.locator("img").count(), 0);
        await page.getByText("Play again").click();
        await printed(/^best\t42/);
        await page.close();
    }));
});

test("a player on a slow device can give a long setup more time", async (t) => {
    const slow = writeProject(`function setup()
        local start = os.time()
        repeat until os.time() > start + 5
        print("ready")
    end`);
    const { page, printed } = await open(await newContext(t), exportPage(slow, SMALL));
    await page.getByText("give it more time").click();
    await printed(/^ready/);
});

test("a name stays text, and the icon is the project's", async (t) => {
    const name = "<b onclick=\"x()\">&amp; {{files}} <!-- '";
    const icon = fs.readFileSync(`${ROOT}/tests/pictures/images/Corners.png`);
    const project = writeProject({ "Main.lua": 'print("</script>%c%s")', "Icon.png": icon }, name);
    const { page, printed } = await open(await newContext(t), exportPage(project, SMALL));
    await printed(/<\/script>%c%s/);
    assert.equal(await page.title(), name);
    assert.equal(await page.locator("b").count(), 0);
    assert.equal(await page.locator("link[rel=icon]").getAttribute("href"), `data:image/png;base64,${icon.toString("base64")}`);
});

test("an export replaces only an earlier page, and warns of sockets", () => {
    const project = writeProject('function setup() socket.tcp() http.request("http://localhost", print) end');
    const output = path.join(newFolder(), "index.html");
    fs.writeFileSync(output, "<!doctype html>mine");
    assert.equal(reticle("export", project, "-o", output).status, 2);
    assert.equal(fs.readFileSync(output, "utf8"), "<!doctype html>mine");
    fs.rmSync(output);
    exportPage(project, [], output);
    const again = reticle("export", project, "-o", output);
    assert.equal(again.status, 0);
    assert.match(again.stderr, /Main.lua:1: a page cannot open sockets/);
    assert.match(again.stderr, /export with --allow-net/);
});

test("a page has Craft and model import only if it can use them", async (t) => {
    const crafty = exportPage(writeProject('function setup() print("gravity", craft.scene().physics.gravity.y < 0) end'), SMALL);
    assert.ok(fs.statSync(crafty).size > fs.statSync(ECHO).size + 2e5);
    await (await open(await newContext(t), crafty)).printed(/^gravity\ttrue/);
});

test("pinball fits in 4 MB", () => {
    assert.ok(fs.statSync(exportPage(`${ROOT}/examples/pinball`)).size <= 4e6);
});
