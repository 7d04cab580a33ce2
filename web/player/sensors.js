// Gamepads and tilt, as input events.

/** @typedef {(event: import("../engine/messages.js").InputEvent) => void} Input */

// SDL's names, in the order of the browser's standard layout.
const BUTTONS = [
    "a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger", "back", "start",
    "leftstick", "rightstick", "dpup", "dpdown", "dpleft", "dpright", "guide",
];
const AXES = ["leftx", "lefty", "rightx", "righty"];
const MOST_GAMEPADS = 8;

/**
 * @param {Input} input
 * @param {AbortSignal} signal
 */
export function followGamepads(input, signal) {
    /** The last value of each control. @type {Map<string, number>[]} */
    const known = Array.from({ length: MOST_GAMEPADS }, () => new Map());

    function poll() {
        const gamepads = navigator.getGamepads?.() ?? [];
        known.forEach((values, index) => {
            const gamepad = gamepads[index];
            /** @type {(name: string, value: number) => void} */
            const set = (name, value) => {
                if (name && value !== (values.get(name) ?? 0)) {
                    values.set(name, value);
                    input({ kind: "gamepad", id: index + 1, name, value });
                }
            };
            set("connected", gamepad?.connected ? 1 : 0);
            if (gamepad?.connected) {
                gamepad.buttons.forEach((button, number) => set(BUTTONS[number], button.value));
                gamepad.axes.forEach((value, number) => set(AXES[number], value));
            } else {
                values.clear();
            }
        });
        if (!signal.aborted) {
            requestAnimationFrame(poll);
        }
    }
    poll();
}

/**
 * Shakes a gamepad, numbered from 0, if it and the browser can.
 * @param {{gamepad: number, strength: number, seconds: number}} order
 */
export function rumble({ gamepad, strength, seconds }) {
    const effect = { duration: seconds * 1000, strongMagnitude: strength, weakMagnitude: strength };
    navigator.getGamepads?.()[gamepad]?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
}

/**
 * The direction of gravity on the screen: x to its right, y to its top, z out of it.
 * @param {number} beta degrees that the device is tipped up from lying flat
 * @param {number} gamma degrees that its right edge is tipped down
 * @param {number} angle degrees that it is turned anticlockwise from its natural way up
 */
export function gravityOf(beta, gamma, angle) {
    const [b, g, a] = [beta, gamma, angle].map((degrees) => (degrees * Math.PI) / 180);
    const [x, y] = [Math.cos(b) * Math.sin(g), -Math.sin(b)];
    return { x: x * Math.cos(a) - y * Math.sin(a), y: x * Math.sin(a) + y * Math.cos(a), z: -Math.cos(b) * Math.cos(g) };
}

/**
 * @param {HTMLElement} frame
 * @param {Input} input
 * @param {AbortSignal} signal
 */
export function followTilt(frame, input, signal) {
    window.addEventListener("deviceorientation", ({ beta, gamma }) => {
        if (beta !== null && gamma !== null) {
            // Safari's older property counts from the way up that its sensors do.
            input({ kind: "gravity", ...gravityOf(beta, gamma, window.orientation ?? screen.orientation.angle) });
        }
    }, { signal });
    // Safari asks the player first, and only from a touch.
    const ask = () => /** @type {any} */ (window.DeviceOrientationEvent)?.requestPermission?.().catch(() => {});
    frame.addEventListener("touchend", ask, { signal, once: true });
}
