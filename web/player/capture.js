// Full screen and pointer lock. A browser grants them only from a click or a key, so a wish may have to wait for one.
import { BEGAN, ENDED } from "../engine/messages.js";

/** @typedef {(event: import("../engine/messages.js").InputEvent) => void} Input */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Input} input
 * @param {AbortSignal} signal
 * @returns {(wanted: boolean) => void}
 */
export function followPointerLock(canvas, input, signal) {
    let wanted = false;
    const isLocked = () => document.pointerLockElement === canvas;
    const lock = () => wanted && !isLocked() && canvas.requestPointerLock?.()?.catch(() => {});
    canvas.addEventListener("click", lock, { signal });
    document.addEventListener("pointerlockchange", () => {
        if (wanted && !isLocked()) { // by an Esc, which the browser keeps to itself
            [BEGAN, ENDED].forEach((phase) => input({ kind: "key", phase, name: "escape" }));
        }
    }, { signal });

    return (wantedNow) => {
        wanted = wantedNow;
        if (wanted && navigator.userActivation?.isActive) {
            lock();
        } else if (!wanted && isLocked()) {
            document.exitPointerLock();
        }
    };
}

/**
 * @param {HTMLElement} frame
 * @param {Input} input
 * @param {AbortSignal} signal
 * @returns {() => void} turns it on or off
 */
export function followFullscreen(frame, input, signal) {
    let waiting = false;
    const report = () => input({ kind: "fullscreen", phase: document.fullscreenElement ? BEGAN : ENDED });
    const request = async () => frame.requestFullscreen();
    function retry() {
        if (waiting) {
            waiting = false;
            request().catch(report);
        }
    }
    document.addEventListener("fullscreenchange", report, { signal });
    frame.addEventListener("pointerup", retry, { signal });
    frame.addEventListener("keydown", retry, { signal });

    return () => {
        if (document.fullscreenElement) {
            document.exitFullscreen();
        } else if (waiting && !navigator.userActivation?.isActive) {
            waiting = false;
        } else {
            request().catch(() => (waiting = true));
        }
    };
}
