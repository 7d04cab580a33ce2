// The ways to get a project.
import { siteFile } from "../site.js";
import { arrange, splitTabs } from "./arrange.js";
import { folderReader, pickFolder } from "./folder.js";
import { readOffer } from "./intake.js";
import { newProject } from "./library.js";
import { withoutExtension } from "./names.js";
import { unzip } from "./zip.js";

/** @param {string} name */
export const titleOf = (name) => (name === "vip" ? "VIP" : name.replace(/^./, (letter) => letter.toUpperCase()));

/** @param {string} name */
export async function fromExample(name) {
    return newProject(titleOf(name), unzip(await siteFile(`examples/${name}.zip`)));
}

/** @param {string} name */
export async function fromTemplate(name) {
    return newProject("My game", unzip(await siteFile(`templates/${name}.zip`)));
}

/**
 * @param {string} code
 * @param {string} [name] unless given, that in the comment with which Codea starts a project
 */
export function fromCode(code, name = /^-- (\w[\w ]{0,30})\r?\n\s*\n/m.exec(code)?.[1] ?? "Pasted code") {
    return newProject(name, splitTabs(code));
}

/** @param {import("./intake.js").Offer} offer */
export async function fromOffer(offer) {
    const tree = await readOffer(offer);
    const [[path, bytes] = ["", new Uint8Array()]] = tree;
    const isZip = tree.size === 1 && (/\.zip$/i.test(path) || (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 8));
    const isCode = tree.size === 1 && /^[^/]+\.(codea|txt)$|^[^/.]+$/i.test(path); // as Codea once exported a project
    const { name, files } = isZip
        ? arrange(unzip(bytes), path.replace(/(\.codea)?(\.zip)?$/i, ""))
        : arrange(isCode ? new Map([[`${withoutExtension(path)}.lua`, bytes]]) : tree, "");
    return newProject(name, files);
}

export async function fromFolder() {
    const handle = await pickFolder();
    const { name, files } = /** @type {ReturnType<typeof arrange>} */ (await folderReader(handle)());
    const project = await newProject(name, files);
    project.describe({ folder: { handle, paths: [...files.keys()] } });
    return project;
}
