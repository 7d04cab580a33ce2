// What an exported page sends to the loudspeakers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { exportPage, newContext, open, reticle, ROOT, until, writeProject } from "./lib.js";

const FILES = ["a.wav", "b.adpcm.wav", "c.float.wav", "d.aiff", "e.caf", "f.alac.caf", "g.flac", "h.ogg", "i.opus.ogg", "j.mp3"];
const hertzOf = (index) => 500 + 200 * index;

// Each key runs the next step.
const project = writeProject(`
    local files = { ${FILES.map((name) => `"${name}"`)} }
    local voice
    local steps = {
        function() voice = sound(asset .. "a.wav", 1, 1, -1, true) end,
        function() voice.pan, voice.pitch, voice.volume = 1, 2, 0.5 end,
        function() voice.paused = true end,
        function() voice.paused = false end,
        function() voice:stop() end,
    }
    for _, name in ipairs(files) do
        steps[#steps + 1] = function() voice:stop() voice = sound(asset .. name, 1, 1, -1, true) end
    end
    function setup()
        for _, name in ipairs(files) do
            music(asset .. name)
            print(("length %s %.6f"):format(name, music.duration))
        end
        music(asset .. "long.flac", true, 1, -1)
        music.currentTime = 11
        print("ready")
    end
    function draw()
        if reticle.key("n") and not held then music.stop() table.remove(steps, 1)() print("stepped") end
        held = reticle.key("n")
    end`);
execFileSync("python3", [`${ROOT}/tests/web/tone.py`, project, "long.flac:22050:1:264600:300",
    ...FILES.map((name, i) => `${name}:48000:${1 + (i % 2)}:${24000 + 480 * i}:${hertzOf(i)}`)]);
const PAGE = exportPage(project, ["--size", "64x48"]);

// Runs in the page: listens to each loudspeaker, and notes each buffer that is started at a set time.
function eavesdrop() {
    const { AudioNode, AudioBufferSourceNode } = globalThis;
    const { connect } = AudioNode.prototype;
    const { start } = AudioBufferSourceNode.prototype;
    let splitter;
    let ears = [];
    AudioNode.prototype.connect = function (target, ...rest) {
        if (target === this.context.destination) {
            if (!splitter) {
                globalThis.audio = this.context;
                splitter = this.context.createChannelSplitter(2);
                ears = [0, 1].map((side) => connect.call(splitter, Object.assign(this.context.createAnalyser(), { fftSize: 4096 }), side));
            }
            connect.call(this, splitter);
        }
        return connect.call(this, target, ...rest);
    };
    globalThis.pieces = [];
    AudioBufferSourceNode.prototype.start = function (when, ...rest) {
        const levels = this.buffer.getChannelData(0);
        const { sampleRate: rate } = this.context;
        globalThis.pieces.push({ rate, frame: when * rate, length: levels.length, head: levels[0], tail: [...levels.slice(-2)] });
        start.call(this, when, ...rest);
    };
    globalThis.hear = () => ears.map((ear) => {
        const levels = new Float32Array(ear.fftSize);
        ear.getFloatTimeDomainData(levels);
        const rises = levels.filter((level, i) => level >= 0 && levels[i - 1] < 0).length;
        return { peak: Math.max(...levels), hertz: (rises * ear.context.sampleRate) / levels.length };
    });
}

async function start(t) {
    const context = await newContext(t);
    await context.addInitScript(eavesdrop);
    const { page, printed, lines } = await open(context, PAGE);
    await printed(/^ready/);
    async function step() {
        await page.keyboard.down("n");
        await printed(/^stepped/);
        await page.keyboard.up("n");
        await page.evaluate(() => new Promise((done) => globalThis.requestAnimationFrame(() => globalThis.requestAnimationFrame(done))));
    }
    /** Waits for these peaks on the left and the right, at this pitch. */
    async function hears(peaks, hertz) {
        let heard;
        const fits = (ear, side) => Math.abs(ear.peak - peaks[side]) < 0.06 * (peaks[side] + 0.1) && (!peaks[side] || Math.abs(ear.hertz - hertz) < 25);
        await until(async () => (heard = await page.evaluate(() => globalThis.hear())).length > 0 && heard.every(fits),
            () => `${peaks} at ${hertz} Hz, but heard ${JSON.stringify(heard)}`);
    }
    return { page, lines, step, hears };
}

test("effects follow volume, pitch, pan and pause, and every format plays for as long as on the desktop", async (t) => {
    const { lines, step, hears } = await start(t);
    const lengths = (all) => all.filter((line) => line.startsWith("length"));
    const desktop = lengths(reticle(project, "--headless", "--frames", "1", "--size", "64x48").stdout.split("\n"));
    assert.equal(desktop[0], "length a.wav 0.500000");
    assert.equal(desktop[9], "length j.mp3 0.590000");
    assert.deepEqual(lengths(lines), desktop);

    for (const [peaks, hertz] of [[[0.5, 0], 500], [[0, 0.25], 1000], [[0, 0]], [[0, 0.25], 1000], [[0, 0]]]) {
        await step();
        await hears(peaks, hertz);
    }
    for (const index of FILES.keys()) {
        await step();
        await hears([index % 2 ? 1 : 0.5, 0], hertzOf(index)); // both channels of a stereo file move to the left
    }
});

test("long music is streamed round its loop without a click, and waits while the tab is hidden", async (t) => {
    const { page, hears } = await start(t);
    await page.mouse.click(50, 50);
    await hears([0.5, 0], 300);

    // A sine wave's next sample follows from its last two. Pieces lie apart only where a busy machine ran dry.
    const joins = await until(async () => {
        const pieces = await page.evaluate(() => globalThis.pieces);
        const found = pieces.slice(1).map((next, i) => [pieces[i], next]).filter(([a, b]) => Math.abs(a.frame + a.length - b.frame) < 1e-3);
        return found.length >= 3 && found;
    }, () => "pieces that meet");
    for (const [{ tail, rate }, { head }] of joins) {
        assert.ok(Math.abs(2 * Math.cos((2 * Math.PI * 300) / rate) * tail[1] - tail[0] - head) < 1e-3);
    }

    const hide = (hidden) => page.evaluate((value) => {
        const { document } = globalThis;
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
    await hide(true);
    await until(() => page.evaluate(() => globalThis.audio.state === "suspended"), () => "the sound to be suspended");
    await hide(false);
    await until(() => page.evaluate(() => globalThis.audio.state === "running"), () => "the sound to go on");
    await hears([0.5, 0], 300);
});
