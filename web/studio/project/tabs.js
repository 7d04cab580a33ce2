// The order of a bundle's tabs, which is the Buffer Order of its Info.plist. A plain folder has none: the engine works
// one out.
import { isTab, withoutExtension } from "./names.js";
import { infoWith, readList } from "./plist.js";

/** @typedef {import("./project.js").Project} Project */
/** @typedef {import("../../engine/messages.js").Files} Files */

export const INFO = "Info.plist";
export const ORDER = "Buffer Order";

/** @param {string} name */
const fold = (name) => name.normalize().toLowerCase();

/**
 * The paths of the tabs. Those that the order leaves out come last.
 * @param {Project} project
 */
export function listTabs(project) {
    const order = (readList(project.files.get(INFO), ORDER) ?? ["Main"]).map(fold);
    const place = (/** @type {string} */ path) => order.indexOf(fold(withoutExtension(path))) + 1 || order.length + 1;
    return project.paths.filter(isTab).sort((a, b) => place(a) - place(b) || a.localeCompare(b));
}

/**
 * @param {Project} project
 * @param {string} path
 */
export function findPath(project, path) {
    return project.paths.find((other) => fold(other) === fold(path));
}

/** @param {Project} project */
export function hasOrder(project) {
    return Boolean(readList(project.files.get(INFO), ORDER));
}

/**
 * @param {Project} project
 * @param {Files} changes
 * @param {(order: string[]) => string[]} reorder of the tabs' paths
 */
function changeWithOrder(project, changes, reorder) {
    const info = project.files.get(INFO);
    const before = readList(info, ORDER)?.map((name) => findPath(project, `${name}.lua`) ?? `${name}.lua`);
    const after = before && reorder(before).filter(isTab);
    if (after && after.join("/") !== before.join("/")) {
        changes.set(INFO, infoWith(info, ORDER, after.map(withoutExtension)));
    }
    project.change(changes, "studio");
}

/**
 * @param {Project} project
 * @param {Map<string, Uint8Array>} files
 */
export function addFiles(project, files) {
    changeWithOrder(project, new Map(files), (order) => [...new Set([...order, ...files.keys()])]);
}

/**
 * @param {Project} project
 * @param {string} from
 * @param {string} [to] without one, it is deleted
 */
export function moveFile(project, from, to) {
    /** @type {Files} */
    const changes = new Map([[from, null]]);
    if (to) {
        changes.set(to, project.files.get(from) ?? null);
    }
    changeWithOrder(project, changes, (order) => order.map((path) => (path === from ? to ?? "" : path)));
}

/**
 * @param {Project} project
 * @param {string} path
 */
export function loadEarlier(project, path) {
    changeWithOrder(project, new Map(), (order) => {
        const others = order.filter((other) => other !== path);
        others.splice(order.includes(path) ? Math.max(order.indexOf(path) - 1, 0) : order.length, 0, path);
        return others;
    });
}
