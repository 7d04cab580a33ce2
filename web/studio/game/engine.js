// Starts the engine: in a worker, which can be ended whatever it is doing, or else in the page.
import { describeCrash, startEngine } from "../../engine/engine.js";
import { make } from "../dom.js";
import { unzip } from "../project/zip.js";
import { siteFile } from "../site.js";

/** @typedef {import("../../engine/messages.js").FromEngine} FromEngine */
/** @typedef {import("../../engine/messages.js").ToEngine} ToEngine */
/** @typedef {import("../../engine/messages.js").Launch} Launch */

// Seconds. The engine stops an endless loop of Lua by itself, well before these.
const PATIENCE = 15;
const LONG_PATIENCE = 130;

/** @type {boolean | undefined} */
let workersCanDraw;

function canDrawInWorker() {
    const context = "OffscreenCanvas" in window ? new OffscreenCanvas(1, 1).getContext("webgl2") : null;
    context?.getExtension("WEBGL_lose_context")?.loseContext();
    return Boolean(context);
}

/** @returns {Promise<any>} Emscripten's loader */
async function loadInPage() {
    if (!("createReticle" in window)) {
        await new Promise((onload, reject) => document.head.append(make("script", {
            src: "engine/engine.js", onload, onerror: () => reject(new Error("The studio could not load the engine.")),
        })));
    }
    return /** @type {any} */ (window).createReticle;
}

export class Engine {
    /** @type {Worker | undefined} */
    #worker;
    /** @type {(message: ToEngine) => void} */
    #tell = () => {};
    #silence = 0; // seconds
    #timer = 0;
    #ended = false;

    /** The seconds for which it has not answered; infinite once it has ended. */
    get silence() {
        return this.#ended ? Infinity : this.#silence;
    }

    /**
     * @param {HTMLCanvasElement | null} canvas none for a command that draws nothing
     * @param {Launch} launch
     * @param {(message: FromEngine) => void} listen
     * @returns {Promise<(message: ToEngine) => void>}
     */
    async start(canvas, launch, listen) {
        const [wasm, fonts] = await Promise.all([siteFile("engine/engine.wasm"), siteFile("engine/fonts.zip")]);
        unzip(fonts).forEach((bytes, name) => launch.files.set(`/fonts/${name}`, bytes));
        /** @param {FromEngine} message */
        const send = (message) => {
            if (!this.#ended) {
                listen(message);
                if (message.type === "exit" || message.type === "failure") {
                    this.end();
                }
            }
        };
        if (this.#ended) {
            return this.#tell;
        } else if (canvas && !(workersCanDraw ??= canDrawInWorker())) {
            return (this.#tell = await startEngine(await loadInPage(), wasm, canvas, launch, send));
        }

        const worker = (this.#worker = new Worker("worker.js"));
        const surface = canvas?.transferControlToOffscreen();
        worker.postMessage({ wasm, canvas: surface, launch }, surface ? [surface] : []);
        worker.onerror = (event) => send({ type: "failure", text: describeCrash(event.message ?? "it could not be loaded") });
        return new Promise((resolve) => {
            worker.onmessage = ({ data }) => {
                this.#silence = 0;
                if (data === "started") {
                    this.#keepWatch(worker, launch.patient ? LONG_PATIENCE : PATIENCE, send);
                    resolve((message) => worker.postMessage(message));
                } else {
                    data.forEach(send);
                }
            };
        });
    }

    /**
     * It counts its own ticks, so that a sleeping computer is not taken for a hung game.
     * @param {Worker} worker
     * @param {number} patience
     * @param {(message: FromEngine) => void} send
     */
    #keepWatch(worker, patience, send) {
        this.#timer = this.#ended ? 0 : window.setInterval(() => {
            worker.postMessage("ping");
            if (++this.#silence > patience) {
                send({ type: "failure", text: `The game did not answer for ${patience} seconds, so it was stopped.` });
            }
        }, 1000);
    }

    end() {
        this.#ended = true;
        clearInterval(this.#timer);
        this.#worker?.terminate();
        queueMicrotask(() => this.#tell({ type: "close" })); // as the engine may be in the middle of a call
    }
}
