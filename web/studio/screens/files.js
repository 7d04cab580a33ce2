// The list of a project's files, where they are added, renamed, ordered and deleted.
import { askName, attempt, confirmDeletion, showDialog, toast } from "../dialogs.js";
import { button, chooseFiles, make, saveFile } from "../dom.js";
import { checkSize, offerOfFiles, readOffer } from "../project/intake.js";
import { isTab, isText, objectToName, withoutExtension } from "../project/names.js";
import { DATA } from "../project/project.js";
import { addFiles, findPath, hasOrder, INFO, listTabs, loadEarlier, moveFile } from "../project/tabs.js";
import { encode } from "../project/text.js";

/** @typedef {import("../project/project.js").Project} Project */

/** @param {number} bytes */
const describeSize = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

/**
 * @param {Project} project
 * @param {string} name
 * @param {string} path that it would have
 * @param {string} [own] that it has
 */
function objectToFile(project, name, path, own) {
    const other = findPath(project, path);
    return objectToName(name) ?? (other && other !== own ? `There is already a file called ${other}.` : undefined);
}

/**
 * @param {Project} project
 * @returns {Promise<string | undefined>} its path
 */
export async function addTab(project) {
    const pathOf = (/** @type {string} */ name) => (isText(name) ? name : `${name}.lua`);
    const name = await askName("New tab", "Add", "", (name) => objectToFile(project, name, pathOf(name)));
    if (name) {
        addFiles(project, new Map([[pathOf(name), encode(isTab(pathOf(name)) ? `-- ${name}\n` : "")]]));
    }
    return name && pathOf(name);
}

/**
 * @param {Project} project
 * @param {import("../project/intake.js").Offer} offer
 */
export function addOffer(project, offer) {
    return attempt("The files could not be added", async () => {
        const tree = await readOffer(offer);
        const files = new Map([...tree].map(([path, bytes]) => [findPath(project, path) ?? path, bytes]));
        const after = [...new Map([...project.files, ...files]).values()];
        checkSize(after.length, after.reduce((sum, bytes) => sum + bytes.length, 0));
        const replaced = [...files.keys()].filter((path) => project.files.has(path));
        const question = make("p", {}, `The project already has ${replaced.join(", ")}.`);
        if (files.size > 0 && (replaced.length === 0 || await showDialog("Replace?", [question], { verb: "Replace", danger: true }))) {
            addFiles(project, files);
            const [first] = files.keys();
            const use = /^[^/]+\.(png|jpe?g)$/i.test(first) ? ` Draw it with sprite("Project:${withoutExtension(first)}", x, y).` : "";
            toast(files.size === 1 ? `Added ${first}.${use}` : `Added ${files.size} files.`);
        }
    });
}

/**
 * @param {Project} project
 * @param {string} path
 */
async function rename(project, path) {
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    const extension = path.slice(withoutExtension(path).length);
    const pathOf = (/** @type {string} */ name) => folder + name + (/\.\w+$/.test(name) ? "" : extension);
    const name = await askName(`Rename ${path}`, "Rename", path.slice(folder.length), (name) => objectToFile(project, name, pathOf(name), path));
    if (name && pathOf(name) !== path) {
        moveFile(project, path, pathOf(name));
    }
}

/**
 * @param {Project} project
 * @param {(path: string) => void} edit
 */
export async function showFiles(project, edit) {
    const list = make("ul", "files");

    /**
     * @param {string} path
     * @param {boolean} canMove
     * @param {boolean} canDelete
     */
    function row(path, canMove, canDelete) {
        const bytes = project.files.get(path) ?? new Uint8Array();
        const open = () => {
            list.closest("dialog")?.close();
            edit(path);
        };
        const remove = async () => await confirmDeletion(path, "This cannot be undone.") && moveFile(project, path);
        const actions = project.readOnly ? [] : [
            canMove && button(`Load ${path} earlier`, "up", () => loadEarlier(project, path), "icon"),
            button(`Rename ${path}`, "rename", () => rename(project, path), "icon"),
            Object.assign(button(`Delete ${path}`, "trash", remove, "icon"), { disabled: !canDelete }),
        ];
        const name = isText(path) ? button(path, "file", open, "name") : button(path, "download", () => saveFile(path.replace(/.*\//, ""), bytes), "name");
        return make("li", {}, name, make("small", {}, describeSize(bytes.length)), ...actions);
    }

    function savedRows() {
        return [...project.files].filter(([path]) => /^\/data\/(Documents|Trash\/files)\/(.*\/)?[^./][^/]*$/.test(path)).map(([path, bytes]) => make("li", {},
            button(path.slice(DATA.length), "download", () => saveFile(path.replace(/.*\//, ""), bytes), "name"),
            make("small", {}, describeSize(bytes.length))));
    }

    function draw() {
        const focused = list.querySelector(":focus")?.ariaLabel;
        const tabs = listTabs(project);
        const ordered = hasOrder(project);
        const rest = project.paths.filter((path) => !isTab(path) && path !== INFO).sort();
        list.replaceChildren(...tabs.map((path, index) => row(path, ordered && index > 0, tabs.length > 1)), ...rest.map((path) => row(path, false, true)), ...savedRows());
        [...list.querySelectorAll("button")].find((element) => element.ariaLabel === focused)?.focus();
    }

    /** @type {(changes: unknown, author: string) => unknown} */
    const redraw = (_, author) => author === "game" || draw();
    draw();
    project.onChange.add(redraw);
    const add = button("Add pictures, sounds or models…", "plus", async () => addOffer(project, offerOfFiles(await chooseFiles())), "outlined");
    await showDialog("Files", [list, !project.readOnly && add]);
    project.onChange.delete(redraw);
}
