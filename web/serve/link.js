// A page's link to `reticle serve`. src/host/serve/site.h lists the requests.

/** @typedef {import("../engine/messages.js").Files} Files */

const PATIENCE = 5000; // milliseconds for a small request, as one made before a device slept may never end
const MOST_OUTPUT = 100000; // characters that wait to be sent

/** The server no longer knows this page's token, so it has been started again. */
export class Disowned extends Error {}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options) {
    const response = await fetch(path, options);
    if (!response.ok) {
        throw response.status === 403 ? new Disowned() : new Error(`${path}: status ${response.status}`);
    }
    return response;
}

export class Link {
    version = "0";
    project = "";
    /** The hash of each file that the page has, by its path. @type {Map<string, string>} */
    hashes = new Map();
    output = "";
    dropped = 0;

    /**
     * Gives all that has changed since the last call that succeeded, so that a save reaches the engine in one piece.
     * @returns {Promise<Files>}
     */
    async fetchChanges() {
        const response = await request(`list/${this.version}`, { signal: AbortSignal.timeout(PATIENCE) });
        if (response.status === 204) {
            return new Map();
        }
        const [version, project, ...fields] = (await response.text()).split("\0").slice(0, -1);
        const hashes = new Map();
        for (let i = 0; i < fields.length; i += 2) {
            hashes.set(fields[i + 1], fields[i]);
        }
        /** @type {Files} */
        const changes = new Map([...this.hashes.keys()].filter((path) => !hashes.has(path)).map((path) => [path, null]));
        const wanted = [...hashes].filter(([path, hash]) => this.hashes.get(path) !== hash).values();
        const download = async () => {
            for (const [path, hash] of wanted) {
                changes.set(path, new Uint8Array(await (await request(`file/${hash}`)).arrayBuffer()));
            }
        };
        await Promise.all(Array.from({ length: 6 }, download));
        Object.assign(this, { version, project, hashes });
        return changes;
    }

    /**
     * Keeps a line for the terminal.
     * @param {"p" | "e"} kind printed by the program, or said by the engine
     * @param {string} text
     */
    say(kind, text) {
        // The engine's lines have more room, so that a flood of printing cannot hide an error.
        if (this.output.length < (kind === "p" ? MOST_OUTPUT : 2 * MOST_OUTPUT)) {
            this.output += `${kind}${text.slice(0, MOST_OUTPUT).replaceAll("\0", "")}\0`;
        } else {
            this.dropped++;
        }
    }

    async sendOutput() {
        const { output, dropped } = this;
        if (output) {
            const note = dropped ? `ereticle: ${dropped} more lines are only in the browser's console\0` : "";
            await request("output", { method: "POST", body: output + note, signal: AbortSignal.timeout(PATIENCE) });
            this.output = this.output.slice(output.length);
            this.dropped -= dropped;
        }
    }
}
