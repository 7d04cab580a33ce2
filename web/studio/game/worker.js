// The engine, where it cannot hold up the editor.
import { describeCrash, startEngine } from "../../engine/engine.js";

/** @typedef {import("../../engine/messages.js").FromEngine} FromEngine */

const MOST_LINES = 200; // of one frame's output
const LONGEST_LINE = 4000;

const scope = /** @type {any} */ (self);
/** @type {FromEngine[]} */
let lines = [];

function flush() {
    if (lines.length > 0) {
        scope.postMessage(lines.slice(-MOST_LINES));
        lines = [];
    }
}

/**
 * Output goes a frame at a time, so that a program cannot flood the page with it.
 * @param {FromEngine} message
 */
function send(message) {
    if (message.type !== "print" && message.type !== "log") {
        flush();
        scope.postMessage([message]);
    } else if (lines.push({ type: message.type, text: message.text.slice(0, LONGEST_LINE) }) === 1) {
        queueMicrotask(flush);
    } else if (lines.length > 2 * MOST_LINES) {
        lines = lines.slice(-MOST_LINES);
    }
}

scope.onmessage = async (/** @type {MessageEvent} */ { data: { wasm, canvas, launch } }) => {
    try {
        scope.importScripts("engine/engine.js");
        const tell = await startEngine(scope.createReticle, wasm, canvas ?? new EventTarget(), launch, send);
        scope.onmessage = (/** @type {MessageEvent} */ { data }) => (data === "ping" ? scope.postMessage([]) : tell(data));
        scope.postMessage("started");
    } catch (error) {
        send({ type: "failure", text: describeCrash(error) });
    }
};
