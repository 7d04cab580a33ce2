// One run of a project: it is sent the edits, and what it saves goes back into the project.
import { BEGAN, ENDED } from "../../engine/messages.js";
import { play } from "../../player/player.js";
import { saveFile } from "../dom.js";
import { DATA } from "../project/project.js";
import { decode } from "../project/text.js";
import { Engine } from "./engine.js";
import { mount, optionsOf, OUT } from "./mount.js";

/** @typedef {import("../../engine/messages.js").FromEngine} FromEngine */
/** @typedef {import("../../engine/messages.js").Files} Files */

const CLOSING_TIME = 2000; // milliseconds that willClose may take
const LONGEST_CALL = 6; // seconds, by when the engine has stopped an endless loop of Lua

/** Tab leaves the game, so that the keyboard is never trapped in it. @param {KeyboardEvent} event */
function isForBrowser(event) {
    return ["Tab", "F11", "F12"].includes(event.key) || ((event.ctrlKey || event.metaKey) && /^([svl0+=-]|Enter)$/i.test(event.key));
}

export class Run {
    /** Edits that the engine has not had yet. @type {Files} */
    #pending = new Map();
    #engine = new Engine();
    #onEnd = () => {};
    #mount;
    #player;

    /**
     * @param {import("../project/project.js").Project} project
     * @param {HTMLElement} frame
     * @param {(message: FromEngine) => void} listen a problem's file is its path in the project
     */
    constructor(project, frame, listen) {
        const { folder, toEngine, fromEngine, locate } = (this.#mount = mount(project));
        this.#player = play(frame, {
            start: (canvas, launch, send) => this.#engine.start(canvas, launch, send),
            launch: {
                args: ["run", "--watch", "--data", DATA, ...optionsOf(project.details), "--", folder.slice(0, -1)],
                files: toEngine(project.files).set(OUT, new Uint8Array()),
                followed: [DATA, folder, OUT],
                workingFolder: OUT,
                patient: project.details.patient,
            },
            tilt: project.paths.some((path) => path.endsWith(".lua") && decode(project.files.get(path)).includes("Gravity")),
            isForBrowser,
            listen: (message) => {
                if (message.type === "files") {
                    for (const [path, bytes] of [...message.files].filter(([path]) => path.startsWith(OUT))) {
                        message.files.delete(path);
                        if (bytes) {
                            saveFile(path.slice(OUT.length), bytes);
                        }
                    }
                    const saved = [...fromEngine(message.files)].filter(([path]) => !this.#pending.has(path));
                    project.change(new Map(saved), "game");
                } else if (message.type === "exit" || message.type === "failure") {
                    this.#engine.end();
                    this.#onEnd();
                }
                listen(message.type === "problem" ? { ...message, file: locate(message.file) } : message);
            },
        });
    }

    get isResponsive() {
        return this.#engine.silence < 2;
    }

    /** It has ended, or hangs where the engine cannot stop it. */
    get isLost() {
        return this.#engine.silence > LONGEST_CALL;
    }

    get hasPendingEdits() {
        return this.#pending.size > 0;
    }

    /** @param {Files} changes wait for `reload` */
    note(changes) {
        changes.forEach((bytes, path) => this.#pending.set(path, bytes));
    }

    reload() {
        this.#player.tell({ type: "files", files: this.#mount.toEngine(this.#pending) });
        this.#pending.clear();
    }

    /** @param {import("../../engine/messages.js").InputEvent} event */
    input(event) {
        this.#player.tell({ type: "input", event });
    }

    /** @param {string[]} names are held down together */
    press(...names) {
        names.forEach((name) => this.input({ kind: "key", phase: BEGAN, name }));
        names.reverse().forEach((name) => this.input({ kind: "key", phase: ENDED, name }));
    }

    /** Gives the program a moment to save. */
    async close() {
        if (this.isResponsive) {
            await new Promise((resolve) => {
                this.#onEnd = () => resolve(undefined);
                setTimeout(resolve, CLOSING_TIME);
                this.#player.tell({ type: "close" });
            });
        }
        this.#player.stop();
        this.#engine.end();
    }
}
