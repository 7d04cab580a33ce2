// Text in an exported page, with the desktop as the oracle.
import assert from "node:assert/strict";
import { test } from "node:test";
import { exportPage, newContext, open, reticle, writeProject } from "./lib.js";

const project = writeProject(`
    local names = { "Helvetica", "Futura-Bold", "Georgia-Italic", "Courier", "ArialRoundedMTBold", "Zapfino", "Copperplate",
        "AvenirNext-Heavy", "MarkerFelt-Wide", "AmericanTypewriter", "Impact", "Verdana", "Optima" .. "-BoldItalic" }
    local samples = { "AVATAR To. office fjord", "Žluťoučký café – 12 €", "e\\u{301} \\u{3A9}μέγα Привет", "مرحبا (שלום)", "日本語", "😀👩‍🚀❤️" }

    local function ink(words)
        local picture = image(120, 60)
        setContext(picture)
        fill(0, 255, 0)
        text(words, 60, 30)
        setContext()
        local sum = 0
        for y = 1, 60 do
            for x = 1, 120 do
                sum = sum + select(4, picture:get(x, y)) * (x + y)
            end
        end
        return sum
    end

    function setup()
        fontSize(24)
        for _, name in ipairs(names) do
            font(name)
            for _, sample in ipairs(samples) do
                print(("size %s %s %.3f %.3f"):format(name, sample, textSize(sample)))
            end
            print("shape", name, ink("Hamburg"))
        end
        font("Helvetica")
        -- Computed characters, which the exporter cannot see. The last is in no font at all.
        for _, code in ipairs({ 0x416, 0x6C34, 0x706B, 0x1F680, 0x1F40D, 0x10FFF0 }) do
            print("ink", ink(utf8.char(code)), (textSize(utf8.char(code))))
        end
        local beh = utf8.char(0x62B)
        print("joined", textSize(beh:rep(4)) < 3 * textSize(beh))
    end`);

test("text is laid out as on the desktop, and characters that were not packed still show", async (t) => {
    const context = await newContext(t, { viewport: { width: 64, height: 48 } }); // a pixel to a point, as on the desktop
    const { lines, printed } = await open(context, exportPage(project, ["--size", "64x48"]));
    assert.equal(await printed(/^joined/), "joined\ttrue");

    const sizes = (all) => all.filter((line) => line.startsWith("size"));
    const desktop = reticle(project, "--headless", "--frames", "1", "--size", "64x48").stdout.split("\n");
    assert.equal(sizes(desktop).length, 13 * 6);
    assert.deepEqual(sizes(lines), sizes(desktop));

    const shapes = (all) => all.filter((line) => line.startsWith("shape")).map((line) => line.split("\t"));
    assert.equal(shapes(desktop).length, 13);
    shapes(desktop).forEach(([, name, ink], i) => {
        assert.ok(Math.abs(shapes(lines)[i][2] / ink - 1) < 0.02, `${name} has ${shapes(lines)[i][2]} of ink, not ${ink}`);
    });

    const inks = lines.filter((line) => line.startsWith("ink")).map((line) => line.split("\t").slice(1).map(Number));
    assert.equal(new Set(inks.map(([ink]) => ink)).size, 6, "each has a shape of its own, not the box of a missing glyph");
    assert.ok(inks.slice(0, 5).every(([ink, width]) => ink > 0 && width > 12 && width < 36), `${inks}`);
});
