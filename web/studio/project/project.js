// A project in memory. Each change goes to the browser's storage at once, and what that refuses goes with the next.
import { writeProject } from "./database.js";
import { bundleName } from "./names.js";

/** @typedef {import("../../engine/messages.js").Files} Files */
/** @typedef {import("./database.js").Details} Details */
/** @typedef {"editor" | "studio" | "game"} Author */

/** A project's paths start in its bundle. Those of its own data folder start with this instead. */
export const DATA = "/data/";

const PAUSE = 1000; // milliseconds before a refused write is tried again

export class Project {
    /** Why the last write failed. @type {Error | undefined} */
    refusal;
    /** Another tab has opened it since, so this copy may no longer be stored. */
    superseded = false;
    /** @type {Set<(changes: Files, author: Author) => void>} */
    onChange = new Set();
    /** Hears of its details and of how it is stored. @type {Set<() => void>} */
    onStatus = new Set();

    /** @type {Files} */
    #unstored = new Map();
    #writes = 0;
    #retry = 0;

    /**
     * @param {Details} details
     * @param {Map<string, Uint8Array>} files
     * @param {boolean} kept false for one that is not stored until it is edited
     */
    constructor(details, files, kept) {
        this.details = details;
        this.files = files;
        this.kept = kept;
    }

    /** Whether closing the tab now would lose something. */
    get atRisk() {
        return Boolean(this.refusal) || this.#writes > 0;
    }

    get readOnly() {
        return this.superseded || Boolean(this.details.folder);
    }

    /** The bundle's files, without folders or saved data. */
    get paths() {
        return [...this.files.keys()].filter((path) => !path.startsWith(DATA) && !path.endsWith("/"));
    }

    /**
     * @param {Files} changes
     * @param {Author} author
     */
    change(changes, author) {
        changes.forEach((bytes, path) => {
            this.files[bytes ? "set" : "delete"](path, /** @type {Uint8Array} */ (bytes));
            this.#unstored.set(path, bytes);
        });
        if (author !== "game") {
            this.details.modified = Date.now();
            this.keep();
        } else if (this.#writes === 0) { // a game may save in every frame
            this.#store();
        }
        this.onChange.forEach((listen) => listen(changes, author));
    }

    /** @param {Partial<Details>} details */
    describe(details) {
        Object.assign(this.details, details);
        this.#store();
        this.#tell();
    }

    /**
     * The engine files saves under the bundle's name, so they are renamed with it.
     * @param {string} name
     */
    rename(name) {
        const [from, to] = [this.details.name, name].map(bundleName);
        /** @type {Files} */
        const changes = new Map();
        for (const [path, bytes] of from === to ? [] : this.files) {
            const [, place, rest] = /^(\/data\/(?:Local|Saved|Projects)\/)(.*)$/s.exec(path) ?? [];
            if (rest?.startsWith(from) && /^(\.plist$|\.journal$|(\.tabs)?\/)/.test(rest.slice(from.length))) {
                changes.set(path, null).set(place + to + rest.slice(from.length), bytes);
            }
        }
        this.details.name = name;
        this.change(changes, "studio");
        this.#tell();
    }

    keep() {
        if (!this.kept) {
            this.kept = true;
            this.#unstored = new Map(this.files);
            navigator.storage?.persist?.().catch(() => {});
            this.#tell();
        }
        this.#store();
    }

    /** @param {string} id */
    fork(id) {
        this.details.id = id;
        this.kept = false;
        this.keep();
    }

    supersede() {
        this.superseded = true;
        this.#tell();
    }

    #tell() {
        this.onStatus.forEach((listen) => listen());
    }

    async #store() {
        if (!this.kept || this.superseded || this.#retry) {
            return;
        }
        const batch = this.#unstored;
        const before = this.refusal;
        this.#unstored = new Map();
        this.#writes++;
        try {
            await writeProject(this.details, batch);
            this.refusal = this.#unstored.size > 0 ? this.refusal : undefined;
        } catch (error) {
            batch.forEach((_, path) => this.#unstored.set(path, this.files.get(path) ?? null));
            this.refusal = /** @type {Error | null} */ (error) ?? new Error();
            this.#retry ||= window.setTimeout(() => {
                this.#retry = 0;
                this.#store();
            }, PAUSE);
        }
        this.#writes--;
        if (before?.name !== this.refusal?.name) {
            this.#tell();
        }
        if (this.#writes === 0 && this.#unstored.size > 0) {
            this.#store();
        }
    }
}
