// Downloads, which are made by `reticle export` itself.
import { zipSync } from "fflate";
import { attempt, showDialog, toast } from "./dialogs.js";
import { make, saveFile } from "./dom.js";
import { Engine } from "./game/engine.js";
import { mount, optionsOf, OUT } from "./game/mount.js";
import { DATA } from "./project/project.js";
import { siteFile } from "./site.js";

/** @typedef {import("./project/project.js").Project} Project */

const WEB_BUILD = ["engine.js", "engine.wasm", "engine-small.js", "engine-small.wasm", "page.js", "page.html", "licences.txt"];

/**
 * @param {Project} project
 * @param {"zip" | "html"} form
 * @returns {Promise<{bytes?: Uint8Array | null, said: string}>}
 */
async function runExport(project, form) {
    const { bundle, toEngine, reword } = mount(project);
    const output = `${OUT}game.${form}`;
    const files = toEngine(project.files).set(OUT, new Uint8Array());
    for (const name of form === "html" ? WEB_BUILD : []) {
        files.set(`/web/${name}`, await siteFile(`engine/${name.replace(".html", ".txt")}`));
    }
    const args = ["export", "-o", output, "--data", DATA, ...(form === "html" ? optionsOf(project.details) : []), "--", bundle];
    const launch = { args, files, followed: [OUT], room: { width: 1, height: 1, ratio: 1 } };
    /** @type {Awaited<ReturnType<typeof runExport>>} */
    const result = { said: "" };
    return new Promise((resolve, reject) => new Engine().start(null, launch, (message) => {
        if (message.type === "files") {
            result.bytes = message.files.get(output);
        } else if (message.type === "log" || message.type === "failure") {
            result.said += `${reword(message.text)}\n`;
        }
        if (message.type === "exit" || message.type === "failure") {
            resolve(result);
        }
    }).catch(reject));
}

/**
 * Needs neither the engine nor a program that compiles, so that work can always be rescued.
 * @param {Project} project
 */
function zipAsItIs(project) {
    const { bundle } = mount(project);
    const entries = [...project.files].filter(([path]) => !path.endsWith("/") && /^(?!\/)|^\/data\/(Documents|Packs)\//.test(path));
    return zipSync(Object.fromEntries(entries.map(([path, bytes]) => [path.startsWith(DATA) ? path.slice(DATA.length) : `${bundle}/${path}`, bytes])));
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @param {string} warnings
 */
async function deliver(name, bytes, warnings) {
    saveFile(name, bytes);
    toast(warnings ? "" : `Downloaded ${name}.`);
    if (warnings) {
        await showDialog(`Downloaded ${name}, with warnings`, [make("pre", { tabIndex: 0 }, warnings)]);
    }
}

/** @param {Project} project */
export function downloadZip(project) {
    return attempt("The zip could not be made", async () => {
        toast("Making the zip…");
        const { bytes, said } = await runExport(project, "zip").catch(() => ({ bytes: null, said: "" }));
        await deliver(`${project.details.name}.zip`, bytes ?? zipAsItIs(project), said.replace(/^nothing was exported, because/m, "The zip holds your files as they are, but"));
    });
}

/** @param {Project} project */
export function downloadPage(project) {
    return attempt("The page could not be made", async () => {
        toast("Making the page…");
        const { bytes, said } = await runExport(project, "html").finally(() => toast(""));
        if (!bytes) {
            throw new Error(said);
        }
        await deliver(`${project.details.name}.html`, bytes, said);
    });
}
