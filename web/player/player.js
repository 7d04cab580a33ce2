// Shows one run of the engine in an element, and gives it the user's input.
import { NO_WEBGL } from "../engine/engine.js";
import { followFullscreen, followPointerLock } from "./capture.js";
import { openHttp } from "./http.js";
import { followKeyboard } from "./keyboard.js";
import { followPointer } from "./pointer.js";
import { followGamepads, followTilt, rumble } from "./sensors.js";
import { openSpeaker } from "./sound.js";

/** @typedef {import("../engine/messages.js").FromEngine} FromEngine */
/** @typedef {import("../engine/messages.js").ToEngine} ToEngine */
/** @typedef {import("../engine/messages.js").Launch} Launch */

/**
 * Starts the engine: in this page, or in a worker.
 * @typedef {(canvas: HTMLCanvasElement, launch: Launch, send: (message: FromEngine) => void)
 *     => Promise<(message: ToEngine) => void>} Start
 */

/**
 * @typedef {object} Settings
 * @property {Start} start
 * @property {Omit<Launch, "room">} launch
 * @property {boolean} tilt whether the program can use it, as an iPad asks the player's leave
 * @property {(event: KeyboardEvent) => boolean} isForBrowser
 * @property {(message: FromEngine) => void} listen hears every message
 */

function hasWebGl() {
    const context = document.createElement("canvas").getContext("webgl2");
    context?.getExtension("WEBGL_lose_context")?.loseContext();
    return Boolean(context);
}

/**
 * @param {HTMLElement} frame is emptied, and filled with the game as far as its proportions allow
 * @param {Settings} settings
 * @returns {{tell: (message: ToEngine) => void, stop: () => void, toggleFullscreen: () => void}} `stop` lets go of
 *     the frame and the input
 */
export function play(frame, settings) {
    const stopper = new AbortController();
    const { signal } = stopper;
    const canvas = document.createElement("canvas");
    canvas.style.cssText = "position:absolute;inset:0;margin:auto;touch-action:none;user-select:none;-webkit-user-select:none";
    frame.replaceChildren(canvas);
    frame.tabIndex = 0;

    /** Messages wait here until the engine has started. @type {ToEngine[]} */
    const early = [];
    /** @type {(message: ToEngine) => void} */
    let deliver = (message) => void early.push(message);
    /** @param {ToEngine} message */
    const tell = (message) => deliver(message);
    /** @param {import("../engine/messages.js").InputEvent} event */
    const input = (event) => tell({ type: "input", event });

    const size = { width: 1, height: 1 };
    const room = () => ({ width: frame.clientWidth, height: frame.clientHeight, ratio: devicePixelRatio });
    function fit() {
        const zoom = Math.min(frame.clientWidth / size.width, frame.clientHeight / size.height);
        canvas.style.width = `${size.width * zoom}px`;
        canvas.style.height = `${size.height * zoom}px`;
    }
    const observer = new ResizeObserver(() => {
        fit();
        tell({ type: "room", room: room() });
    });
    observer.observe(frame);

    const wantLock = followPointerLock(canvas, input, signal);
    const toggleFullscreen = followFullscreen(frame, input, signal);
    followPointer(canvas, size, input, signal);
    followGamepads(input, signal);
    if (settings.tilt) {
        followTilt(frame, input, signal);
    }
    const wantText = followKeyboard(frame, tell, settings.isForBrowser, signal);
    const devices = [openSpeaker(tell, signal), openHttp(tell, signal)];

    function stop() {
        stopper.abort();
        observer.disconnect();
        wantLock(false);
    }

    /** @param {FromEngine} message */
    function receive(message) {
        switch (message.type) {
        case "window":
            Object.assign(size, { width: message.width, height: message.height });
            fit();
            break;
        case "fullscreen":
            toggleFullscreen();
            break;
        case "lockPointer":
            wantLock(Boolean(message.locked));
            break;
        case "rumble":
            rumble(message);
            break;
        case "textInput":
            wantText(Boolean(message.wanted));
            break;
        case "copy":
            navigator.clipboard?.writeText(message.text).catch(() => {});
            break;
        case "open":
            window.open(message.url, "_blank", "noopener");
            break;
        case "exit":
        case "failure":
            stop();
            break;
        }
        devices.forEach((take) => take(message));
        settings.listen(message);
    }

    const started = hasWebGl()
        ? settings.start(canvas, { ...settings.launch, room: room() }, receive)
        : Promise.reject(new Error(NO_WEBGL));
    started.then((toEngine) => {
        deliver = toEngine;
        early.splice(0).forEach(tell);
    }, (error) => receive({ type: "failure", text: error.message }));
    return { tell, stop, toggleFullscreen };
}
