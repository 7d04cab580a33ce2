// The mouse, fingers and pens, as input events.
import { BEGAN, CANCELLED, ENDED, MOVING } from "../engine/messages.js";

const BUTTONS = ["left", "middle", "right"];
const FIRST_FINGER_ID = 2 * 268435456; // clear of those that the mouse makes
const POINTS_PER_LINE = 40 / 3;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} size of the window in points, kept current by the caller
 * @param {(event: import("../engine/messages.js").InputEvent) => void} input
 * @param {AbortSignal} signal
 */
export function followPointer(canvas, size, input, signal) {
    /** @param {MouseEvent} event */
    function place(event) {
        const box = canvas.getBoundingClientRect();
        const zoom = size.width / box.width;
        return {
            x: (event.clientX - box.left) * zoom,
            y: (box.bottom - event.clientY) * zoom,
            dx: (event.movementX ?? 0) * zoom,
            dy: -(event.movementY ?? 0) * zoom,
        };
    }

    const fingers = new Set();

    /**
     * @param {PointerEvent} event
     * @param {number} phase
     */
    function onPointer(event, phase) {
        const { x, y, dx, dy } = place(event);
        if (phase === BEGAN && !document.pointerLockElement) {
            canvas.setPointerCapture(event.pointerId);
        }
        if (event.pointerType === "mouse") {
            if (phase === MOVING) {
                input({ kind: "mouse", phase, x, y, dx, dy });
            }
        } else if (phase === BEGAN || fingers.has(event.pointerId)) {
            fingers[phase >= ENDED ? "delete" : "add"](event.pointerId);
            input({ kind: "touch", phase, x, y, id: FIRST_FINGER_ID + (event.pointerId & 0xffffff) });
        }
    }

    /**
     * A second button makes no pointer event of its own.
     * @param {MouseEvent} event
     * @param {number} phase
     */
    function onButton(event, phase) {
        const { x, y } = place(event);
        if (BUTTONS[event.button]) {
            input({ kind: "button", phase, name: BUTTONS[event.button], x, y });
        }
    }

    /** @param {WheelEvent} event */
    function onWheel(event) {
        event.preventDefault();
        const points = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : POINTS_PER_LINE;
        input({ kind: "scroll", ...place(event), dx: -event.deltaX * points, dy: event.deltaY * points });
    }

    const options = { signal, passive: false };
    canvas.addEventListener("pointerdown", (event) => onPointer(event, BEGAN), options);
    canvas.addEventListener("pointermove", (event) => onPointer(event, MOVING), options);
    canvas.addEventListener("pointerup", (event) => onPointer(event, ENDED), options);
    canvas.addEventListener("pointercancel", (event) => onPointer(event, CANCELLED), options);
    canvas.addEventListener("mousedown", (event) => onButton(event, BEGAN), options);
    canvas.addEventListener("mouseup", (event) => onButton(event, ENDED), options);
    canvas.addEventListener("mouseleave", () => input({ kind: "mouse", phase: ENDED }), options);
    canvas.addEventListener("wheel", onWheel, options);
    // These would bring a menu, a magnifier, or a mouse click after each tap.
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    canvas.addEventListener("touchstart", (event) => event.preventDefault(), options);
}
