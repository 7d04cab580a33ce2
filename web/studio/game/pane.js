// The half of the workspace that holds the running game, its buttons and its console.
import { button, make, relabel } from "../dom.js";
import { makeConsole } from "./console.js";
import { mount } from "./mount.js";
import { Run } from "./run.js";

/** @typedef {{file: string, line: number, text: string}} Problem */

const LEGIBLE_ZOOM = 0.7; // below this, the sidebar is too small to use
const PICTURE = { width: 320, height: 240 };

export class GamePane {
    /** @type {Run | undefined} */
    #run;
    /** Runs start and end one at a time. @type {Promise<unknown>} */
    #turn = Promise.resolve();
    #frame = make("div", { className: "frame", role: "application", tabIndex: 0, ariaLabel: "The game" });
    #cover = make("div", { className: "cover", role: "status" });
    #console = makeConsole((text) => this.#run?.input({ kind: "console", text }));
    #pause = button("Pause", "pause", () => this.#run?.press("f5"), "icon");
    #catchUp = button("Catch up", null, () => this.#run?.press("f7"), "outlined");
    #enlarge = button("Enlarge the game", "grow", () => this.#setLarge(!this.#isLarge), "icon");
    #window = { width: 4, height: 3 };
    #sidebarOpen = false;
    #askedForSidebar = false;
    #project;
    #onProblem;

    /**
     * @param {import("../project/project.js").Project} project
     * @param {(problem: Problem | null) => void} onProblem
     */
    constructor(project, onProblem) {
        this.#project = project;
        this.#onProblem = onProblem;
        const bar = make("div", "bar",
            button("Restart", "restart", () => this.restart()),
            button("Step back", "stepBack", () => this.#run?.press("left shift", "f6"), "icon"),
            this.#pause,
            button("Step", "step", () => this.#run?.press("f6"), "icon"),
            this.#catchUp,
            make("span", "spacer"),
            button("Sidebar", "sidebar", () => this.#toggleSidebar()),
            this.#enlarge);
        bar.onclick = (event) => event.detail > 0 ? this.focus() : undefined; // or the game's keys would press the button
        this.#showStatus({});
        const stage = make("div", "stage", this.#frame, this.#cover);
        this.element = make("section", { className: "game", ariaLabel: "Game" }, bar, stage, this.#console.element);
    }

    focus() {
        this.#frame.focus({ preventScroll: true });
    }

    /** @param {import("../../engine/messages.js").Files} changes wait for `reload` */
    note(changes) {
        this.#run?.note(changes);
    }

    /** Sends the edits. A game that has ended or hung starts again with them. */
    reload() {
        if (!this.#run?.hasPendingEdits) {
            return;
        } else if (this.#run.isLost) {
            this.start();
        } else {
            this.#onProblem(null);
            this.#run.reload();
        }
    }

    /** The engine's own restart keeps the parameters' values. */
    restart() {
        if (this.#run?.isResponsive) {
            this.#console.clear();
            this.#run.reload();
            this.#run.input({ kind: "restart" });
        } else {
            this.start();
        }
    }

    /** @param {() => void} [meanwhile] is done while no engine has the project's files */
    start(meanwhile) {
        this.#showCover(make("progress", { ariaLabel: "Starting" }), make("p", {}, "Starting the game…"));
        this.#turn = this.stop().then(() => {
            meanwhile?.();
            this.#showStatus({});
            this.#console.clear();
            const run = new Run(this.#project, this.#frame, (message) => run === this.#run && this.#listen(message));
            this.#run = run;
        });
    }

    /**
     * @param {string} why
     * @param {boolean} mayRun
     */
    halt(why, mayRun) {
        this.#showCover(make("p", {}, why), ...(mayRun ? [button("Run it", "play", () => this.start(), "primary")] : []));
        this.stop();
    }

    stop() {
        return (this.#turn = this.#turn.then(() => {
            const run = this.#run;
            this.#run = undefined;
            return run?.close();
        }));
    }

    /** The view as a small picture, without the sidebar. @returns {string | undefined} */
    picture() {
        const canvas = this.#frame.querySelector("canvas");
        if (!canvas || !this.#cover.hidden) {
            return undefined;
        }
        const small = make("canvas", PICTURE);
        const width = Math.min(canvas.width, canvas.height * PICTURE.width / PICTURE.height);
        const height = width * PICTURE.height / PICTURE.width;
        small.getContext("2d")?.drawImage(canvas, 0, (canvas.height - height) / 2, width, height, 0, 0, small.width, small.height);
        return small.toDataURL("image/jpeg", 0.8);
    }

    /** @param {Node[]} contents none uncovers the game */
    #showCover(...contents) {
        this.#cover.replaceChildren(...contents);
        this.#cover.hidden = contents.length === 0;
    }

    /** @param {boolean} large */
    #setLarge(large) {
        this.element.classList.toggle("large", large);
        relabel(this.#enlarge, large ? "Show the code" : "Enlarge the game", large ? "shrink" : "grow");
    }

    get #isLarge() {
        return this.element.classList.contains("large");
    }

    get #isLegible() {
        return Math.min(this.#frame.clientWidth / this.#window.width, this.#frame.clientHeight / this.#window.height) >= LEGIBLE_ZOOM;
    }

    /** One that is open, but too small to use, is enlarged instead. */
    #toggleSidebar() {
        if (this.#sidebarOpen && !this.#isLegible && !this.#isLarge) {
            this.#setLarge(true);
        } else {
            this.#askedForSidebar = true;
            this.#run?.press("f1");
        }
    }

    /** @param {{paused?: number, sidebarOpen?: number, offersCatchUp?: number}} status */
    #showStatus({ paused, sidebarOpen, offersCatchUp }) {
        relabel(this.#pause, paused ? "Resume" : "Pause", paused ? "play" : "pause");
        this.#sidebarOpen = Boolean(sidebarOpen);
        this.#catchUp.hidden = !offersCatchUp;
    }

    /** @param {{width: number, height: number}} size */
    #fit({ width, height }) {
        const opened = width > this.#window.width;
        this.#window = { width, height };
        if (this.#askedForSidebar) {
            this.#setLarge(opened && (this.#isLarge || !this.#isLegible));
        }
        this.#askedForSidebar = false;
        this.element.style.setProperty("--shape", `${width} / ${height}`);
    }

    /** @param {import("../../engine/messages.js").FromEngine} message */
    #listen(message) {
        switch (message.type) {
        case "print":
            this.#console.add("print", message.text);
            break;
        case "log":
            this.#console.add("log", mount(this.#project).reword(message.text));
            break;
        case "shown":
            this.#showCover();
            break;
        case "window":
            this.#fit(message);
            break;
        case "status":
            this.#showStatus(message);
            break;
        case "problem":
            this.#onProblem(message.text ? message : null);
            break;
        case "exit":
        case "failure": {
            const why = message.type === "failure" ? message.text : message.status ? "The game could not go on. The output says why." : "The game has ended.";
            this.#showCover(make("p", {}, why), button("Run again", "play", () => this.start(), "primary"));
        }
        }
    }
}
