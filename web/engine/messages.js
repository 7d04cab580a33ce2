// What the engine and its page say to each other. Every message can be copied to a worker.

/**
 * Input, as in src/platform/event.h. Positions are points from the window's bottom left.
 * @typedef {object} InputEvent
 * @property {typeof INPUT_KINDS[number]} kind
 * @property {number} [phase]
 * @property {number} [x]
 * @property {number} [y]
 * @property {number} [z]
 * @property {number} [dx]
 * @property {number} [dy]
 * @property {number} [id]
 * @property {number} [value]
 * @property {string} [name]
 * @property {string} [text]
 */

/**
 * Contents by absolute path. A path that ends in a slash is a folder, and null stands for something removed.
 * @typedef {Map<string, Uint8Array | null>} Files
 */

/**
 * @typedef {object} Launch
 * @property {string[]} args as on the command line
 * @property {Files} files
 * @property {string[]} followed the folders whose changes are sent back
 * @property {Room} room
 * @property {string} [workingFolder] one of `files`
 * @property {boolean} [patient] let a callback run for minutes before it is taken for an endless loop
 */

/** @typedef {{width: number, height: number, ratio: number}} Room the space for the window, in CSS pixels */

/**
 * @typedef {{type: "input", event: InputEvent}
 *     | {type: "files", files: Files}
 *     | {type: "room", room: Room}
 *     | {type: "paste", text: string}
 *     | import("../player/sound.js").SoundReply
 *     | import("../player/http.js").HttpReply
 *     | {type: "close"}} ToEngine
 */

/**
 * Fields that are true or false in C are numbers here.
 * @typedef {{type: "print" | "log", text: string}
 *     | {type: "files", files: Files}
 *     | {type: "window", width: number, height: number}
 *     | {type: "shown"}
 *     | {type: "fullscreen"}
 *     | {type: "lockPointer", locked: number}
 *     | {type: "rumble", gamepad: number, strength: number, seconds: number}
 *     | {type: "textInput", wanted: number}
 *     | {type: "copy", text: string}
 *     | {type: "open", url: string}
 *     | import("../player/sound.js").SoundOrder
 *     | import("../player/http.js").HttpOrder
 *     | {type: "problem", file: string, line: number, text: string}
 *     | {type: "status", paused: number, sidebarOpen: number, offersCatchUp: number}
 *     | {type: "exit", status: number}
 *     | {type: "failure", text: string}} FromEngine
 */

export const INPUT_KINDS = /** @type {const} */ ([
    "touch", "key", "text", "mouse", "button", "scroll", "gamepad", "gravity", "console", "focusLost", "restart",
    "focus", "fullscreen",
]);

export const BEGAN = 0;
export const MOVING = 1;
export const ENDED = 2;
export const CANCELLED = 3;
