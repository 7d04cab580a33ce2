// A served game: the exported page, but its files come from `reticle serve` and keep coming as they are saved.
import { showNotice } from "../page/screens.js";
import { showGame } from "../page/show.js";
import { layOver, PROJECTS, withNotes } from "./copies.js";
import { Disowned, Link } from "./link.js";

const PERIOD = 150; // milliseconds between looks
const RETRY_PERIOD = 1000;

const link = new Link();

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Tries until the server answers.
 * @returns {Promise<import("../engine/messages.js").Files>}
 */
async function exchange() {
    for (let failures = 0; ; failures++) {
        try {
            await link.sendOutput();
            const changes = await link.fetchChanges();
            if (failures > 1) {
                showNotice("Connected again.");
            }
            return changes;
        } catch (error) {
            if (error instanceof Disowned) {
                showNotice("The server has been started again. Open its new address.");
            } else if (failures > 0) { // the first may only be a save that overtook the download
                showNotice("No connection to the server. Saves will arrive when it is back.");
            }
            await sleep(failures > 0 ? RETRY_PERIOD : PERIOD);
        }
    }
}

showGame({
    async load(saved) {
        const files = layOver(saved, await exchange(), link.hashes);
        return { project: link.project, files, followed: PROJECTS };
    },
    toStore: (changes) => withNotes(changes, link.hashes),
    listen(message) {
        if (message.type === "print" || message.type === "log" || message.type === "failure") {
            link.say(message.type === "print" ? "p" : "e", message.text);
        }
    },
    async follow(tell) {
        for (;;) {
            await sleep(PERIOD);
            const files = await exchange();
            if (files.size > 0) {
                tell({ type: "files", files });
            }
        }
    },
});
