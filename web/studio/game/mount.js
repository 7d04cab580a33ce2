// Where the engine sees a project's files. It sees no other project's.
import { bundleName } from "../project/names.js";
import { DATA } from "../project/project.js";

/** @typedef {import("../../engine/messages.js").Files} Files */

/** The engine's working folder. What it writes there is for the user to download. */
export const OUT = "/out/";

// This ties saves to one file of one disk. Without it they go to the project of their name.
const OWNER = /^\/data\/Projects\/[^/]+\/Owner\.txt$/;

/** @type {[RegExp, string][]} */
const WORDINGS = [
    [/^reticle: /, ""],
    [/(run|export) with --allow-net/, "allow it in Settings"],
    [/^saved \/out\/(.*); --input/, "downloaded $1; on a desktop, --input"],
    [/see `reticle trash list`/, "see Files"],
    [/Ctrl\+R restarts/, "Ctrl+Enter restarts"],
];

/** @param {import("../project/project.js").Project} project */
export function mount(project) {
    const bundle = `${bundleName(project.details.name)}.codea`;
    const folder = `/${bundle}/`;
    /** @param {string} path */
    const pathOf = (path) => (path.startsWith(folder) ? path.slice(folder.length) : path);
    return {
        bundle,
        folder,
        /** @type {(files: Files) => Files} */
        toEngine: (files) => new Map([...files].map(([path, bytes]) => [path.startsWith(DATA) ? path : folder + path, bytes])),
        /** @type {(files: Files) => Files} */
        fromEngine: (files) => new Map([...files].filter(([path]) => !OWNER.test(path)).map(([path, bytes]) => [pathOf(path), bytes])),
        /** @type {(label: string) => string} the path of a file that a message names */
        locate: (label) => pathOf(label.replace(/^\/?/, "/")),
        /** @type {(text: string) => string} one of the engine's messages, in the studio's terms */
        reword: (text) => WORDINGS.reduce((text, [old, words]) => text.replace(old, words), text.replaceAll(folder, "").replaceAll(`${bundle}/`, "")),
    };
}

/**
 * The options that a run and an exported page share.
 * @param {import("../project/database.js").Details} details
 */
export function optionsOf({ size, allowNet }) {
    return [...(size ? ["--size", size] : []), ...(allowNet ? ["--allow-net"] : [])];
}
