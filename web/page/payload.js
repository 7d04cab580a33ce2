// What `reticle export` puts in a page: settings, and files that are deflated and in base 64 (src/host/page/page.c).

/**
 * @typedef {object} PageSettings
 * @property {string} id the same in every version of one game
 * @property {string[]} args
 * @property {boolean} tilt
 */

const ENGINE = "/engine.wasm";

/** @returns {HTMLScriptElement[]} */
function fileElements() {
    return [...document.scripts].filter((script) => script.dataset.path);
}

/**
 * Shows how much of the page has arrived, until all of it has.
 * @param {HTMLProgressElement} bar
 */
export async function waitForPayload(bar) {
    const lengthOf = (/** @type {Node} */ script) => [...script.childNodes].reduce((sum, text) => sum + /** @type {Text} */ (text).length, 0);
    const timer = setInterval(() => (bar.value = fileElements().reduce((sum, script) => sum + lengthOf(script), 0)), 100);
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
    clearInterval(timer);
    bar.removeAttribute("value");
}

/** @param {HTMLScriptElement} script */
async function unpack(script) {
    const text = atob(script.text);
    script.remove();
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) {
        bytes[i] = text.charCodeAt(i);
    }
    const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
}

export async function readPayload() {
    /** @type {PageSettings} */
    const settings = JSON.parse(document.getElementById("settings")?.textContent ?? "");
    /** @type {import("../engine/messages.js").Files} */
    const files = new Map();
    for (const script of fileElements()) {
        files.set(script.dataset.path ?? "", await unpack(script));
    }
    const wasm = /** @type {BufferSource} */ (files.get(ENGINE));
    files.delete(ENGINE);
    return { settings, files, wasm };
}
