// Makes elements. A string always goes in as text.

/** Outlines on a grid of 20. */
const ICONS = {
    back: "M12 4l-6 6 6 6", close: "M5 5l10 10M15 5L5 15", plus: "M10 4v12M4 10h12", up: "M10 16V4M5 9l5-5 5 5",
    play: "M6 4l10 6-10 6z", pause: "M7 4v12M13 4v12", step: "M5 4l8 6-8 6zM16 4v12", stepBack: "M15 4l-8 6 8 6zM4 4v12",
    restart: "M4 10a6 6 0 1 0 2-4.5L3.5 8M3.5 3.5V8H8", sidebar: "M3 4h14v12H3zM12 4v12",
    grow: "M3 8V3h5M17 12v5h-5M3 3l5 5M17 17l-5-5", shrink: "M8 3v5H3M12 17v-5h5M8 8L3 3M12 12l5 5",
    download: "M10 3v10M6 9l4 4 4-4M4 16.5h12", folder: "M2.5 5h5l2 2h8v9h-15z", file: "M5 2.5h6l4 4v11H5zM11 2.5v4h4",
    book: "M10 5C8 3.5 5 3.5 3 4v11c2-.5 5-.5 7 1 2-1.5 5-1.5 7-1V4c-2-.5-5-.5-7 1v11",
    settings: "M3 6h7m4 0h3M3 14h3m4 0h7M12 3.5v5M8 11.5v5", paste: "M7 4H4.5v13.5h11V4H13M7 2.5h6v3H7z",
    trash: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 11h7.6l.7-11", rename: "M3.5 16.5l1-4L14 3l3 3-9.5 9.5z",
    undo: "M7 4L3 8l4 4M3 8h9a4 4 0 0 1 0 8H9", redo: "M13 4l4 4-4 4M17 8H8a4 4 0 0 0 0 8h3",
    search: "M9 3.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M13 13l4 4",
    cube: "M10 2.5l6.5 3.7v7.6L10 17.5l-6.5-3.7V6.2zM3.5 6.2L10 10l6.5-3.8M10 10v7.5",
};

/** @typedef {keyof typeof ICONS} IconName */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} [properties] a string is the class
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(typeof properties === "string" ? { className: properties } : properties)) {
        if (/^(aria|role)/.test(name)) {
            element.setAttribute(name.replace(/^aria/, "aria-").toLowerCase(), value);
        } else {
            Object.assign(element, { [name]: value });
        }
    }
    element.append(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
    return element;
}

/** @param {IconName} name */
export function icon(name) {
    const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    svg.setAttribute("viewBox", "0 0 20 20");
    svg.setAttribute("aria-hidden", "true");
    path.setAttribute("d", ICONS[name]);
    svg.append(path);
    return svg;
}

/**
 * @param {string} label
 * @param {IconName | null} picture
 * @param {() => unknown} action
 * @param {string} [className] with "icon", the label shows only as a tip
 */
export function button(label, picture, action, className = "") {
    const element = make("button", { type: "button", className, onclick: () => action() });
    relabel(element, label, picture);
    return element;
}

/**
 * @param {HTMLButtonElement} element
 * @param {string} label
 * @param {IconName | null} picture
 */
export function relabel(element, label, picture) {
    element.replaceChildren(...(picture ? [icon(picture)] : []), make("span", {}, label));
    element.setAttribute("aria-label", label);
    element.title = element.classList.contains("icon") ? label : "";
}

/**
 * @param {boolean} [folder]
 * @returns {Promise<File[]>} never settles if the user cancels
 */
export function chooseFiles(folder = false) {
    document.getElementById("chooser")?.remove();
    const input = make("input", { id: "chooser", type: "file", multiple: true, webkitdirectory: folder, hidden: true });
    document.body.append(input); // or Safari forgets it
    input.click();
    return new Promise((resolve) => (input.onchange = () => resolve([...input.files ?? []])));
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function saveFile(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}
