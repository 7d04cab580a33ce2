// Finds the project among files that the user brings, as `reticle run` would, and lays it out as a bundle.
import { isTab, tidyName, withoutExtension } from "./names.js";
import { infoWith, readList } from "./plist.js";
import { DATA } from "./project.js";
import { INFO, ORDER } from "./tabs.js";
import { decode, encode } from "./text.js";

/** @typedef {Map<string, Uint8Array>} Tree contents by relative path */

/** @param {string} path */
const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);
/** @param {string} folder ends in a slash */
const nameOf = (folder) => (folder.split("/").at(-2) ?? "").replace(/\.codea$/i, "");

/**
 * @param {Tree} tree
 * @param {string} from a folder
 * @param {string} to
 * @returns {[string, Uint8Array][]}
 */
function moved(tree, from, to) {
    return [...tree].filter(([path]) => path.startsWith(from)).map(([path, bytes]) => [to + path.slice(from.length), bytes]);
}

/**
 * A line `--# Name` starts a tab, as in code that Codea exports.
 * @param {string} code
 * @returns {Tree}
 */
export function splitTabs(code) {
    const [before, ...parts] = code.replace(/\r\n?/g, "\n").split(/^--# +(\S.*)\n?/m);
    /** @type {Map<string, string>} */
    const tabs = new Map();
    for (let index = 0; index < parts.length; index += 2) {
        let name = tidyName(parts[index]);
        while ([...tabs.keys()].some((other) => other.toLowerCase() === name.toLowerCase())) {
            name += "2";
        }
        tabs.set(name, (index === 0 && before.trim() ? before : "") + parts[index + 1]);
    }
    if (tabs.size === 0) {
        tabs.set("Main", before);
    }
    /** @type {Tree} */
    const tree = new Map([...tabs].map(([name, text]) => [`${name}.lua`, encode(text)]));
    return tree.set(INFO, infoWith(undefined, ORDER, [...tabs.keys()]));
}

/**
 * @param {Tree} tree
 * @param {string} hint
 * @returns {{top: string, others: string[]}} the project's folder, and those with tabs that lie as deep
 */
function findFolders(tree, hint) {
    const depth = (/** @type {string} */ folder) => folder.split("/").length;
    const all = [...new Set([...tree.keys()].filter((path) => isTab(path.slice(folderOf(path).length))).map(folderOf))]
        .filter((folder) => !/(^|\/)tests\//.test(folder));
    const least = all.reduce((least, folder) => Math.min(least, depth(folder)), Infinity);
    const folders = all.filter((folder) => depth(folder) === least && (all.length === 1 || !/^(Documents|Packs)$/.test(nameOf(folder))));
    const needed = folders.flatMap((folder) => readList(tree.get(folder + INFO), "Dependencies") ?? []).map((key) => key.replace(/.*:/, "").toLowerCase());
    const unneeded = folders.filter((folder) => !needed.includes(nameOf(folder).toLowerCase()));
    const choices = unneeded.length > 0 ? unneeded : folders;
    const top = choices.length === 1 ? choices[0] : choices.find((folder) => nameOf(folder).toLowerCase() === hint.toLowerCase());
    if (top === undefined) {
        throw new Error(folders.length === 0
            ? "There is no .lua file in it. The studio opens a .lua file, a .codea bundle, a folder, or a zip of one of those."
            : `It holds ${choices.length} projects, such as ${nameOf(choices[0])} and ${nameOf(choices[1])}. Open one of them.`);
    }
    return { top, others: folders.filter((folder) => folder !== top && needed.includes(nameOf(folder).toLowerCase())) };
}

/**
 * Throws a sentence if there is no one project.
 * @param {Tree} tree
 * @param {string} hint the name of the zip or folder that it came in
 * @returns {{name: string, files: Tree}}
 */
export function arrange(tree, hint) {
    const { top, others } = findFolders(tree, hint);
    const parent = folderOf(top.slice(0, -1));
    const isTabsFolder = nameOf(top) === "tabs" && tree.has(parent + INFO);
    const beside = top && !isTabsFolder ? ["Documents/", "Packs/"] : [];
    const files = new Map([
        ...(isTabsFolder ? moved(tree, parent, "").filter(([path]) => !path.startsWith("tabs/")) : []),
        ...moved(tree, top, ""),
        ...others.flatMap((folder) => moved(tree, folder, `Dependencies/${nameOf(folder)}/`)),
        ...beside.flatMap((folder) => moved(tree, parent + folder, DATA + folder)),
    ]);
    const name = nameOf(isTabsFolder ? parent : top) || hint;
    const [tab, ...moreTabs] = [...files.keys()].filter(isTab);
    if (moreTabs.length > 0 || files.has(INFO)) {
        return { name, files };
    }
    const code = decode(files.get(tab));
    if (code.includes("\0")) {
        throw new Error(`${tab} is not text, so it cannot be Lua code.`);
    }
    files.delete(tab);
    return { name: name || withoutExtension(tab).replace(/^main$/i, "My game"), files: new Map([...files, ...splitTabs(code)]) };
}
