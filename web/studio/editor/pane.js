// The half of the workspace that holds the code: its tabs, the editor, and a line for help or an error.
import { button, make } from "../dom.js";
import { isText, withoutExtension, isTab } from "../project/names.js";
import { listTabs } from "../project/tabs.js";
import { addTab, showFiles } from "../screens/files.js";
import { Editor } from "./editor.js";
import { describe, nameNearCursor } from "./help.js";
import { makeKeys } from "./keys.js";

/** @typedef {import("../game/pane.js").Problem} Problem */

export class CodePane {
    #tabs = make("div", { className: "tabs", role: "tablist", ariaLabel: "Tabs" });
    #foot = make("div", "foot");
    #add = button("New tab", "plus", () => addTab(this.#project).then((path) => path && this.open(path, true)), "icon");
    /** Other files that have been opened, such as shaders. @type {Set<string>} */
    #others = new Set();
    /** @type {Problem | null} */
    #problem = null;
    /** What the foot shows. @type {Problem | string | undefined} */
    #shown;
    #drawnTabs = "";
    #project;
    #lookUp;

    /**
     * @param {import("../project/project.js").Project} project
     * @param {(name: string) => void} lookUp in the manual
     */
    constructor(project, lookUp) {
        this.#project = project;
        this.#lookUp = lookUp;
        this.editor = new Editor(project, () => this.#drawFoot());
        const files = button("Files", "folder", () => showFiles(project, (path) => this.open(path, true)));
        const bar = make("div", "bar", this.#tabs, this.#add, make("span", "spacer"), files);
        const { view } = this.editor;
        this.element = make("section", { className: "code", ariaLabel: "Editor" }, bar, view.dom, this.#foot, makeKeys(view));
        this.#tabs.onkeydown = (event) => {
            const tab = /** @type {HTMLElement} */ (event.target);
            const next = event.key === "ArrowRight" ? tab.nextSibling : event.key === "ArrowLeft" ? tab.previousSibling : null;
            if (next instanceof HTMLElement) {
                this.open(next.dataset.path ?? "");
                this.#selectedTab()?.focus();
            }
        };
        const hint = () => this.#tabs.classList.toggle("more", this.#tabs.scrollLeft + this.#tabs.clientWidth < this.#tabs.scrollWidth - 1);
        this.#tabs.onscroll = hint;
        this.#tabs.onwheel = (event) => this.#tabs.scrollBy(event.deltaY, 0);
        new ResizeObserver(hint).observe(this.#tabs);
        for (const path of project.paths.filter((path) => /\.shader\/[^/]+\.[vf]sh$/.test(path))) {
            this.#others.add(path);
        }
        this.refresh();
    }

    /**
     * @param {string} path
     * @param {boolean} [focus]
     */
    open(path, focus) {
        this.#others.add(path);
        this.editor.show(path);
        this.#drawTabs();
        this.#selectedTab()?.scrollIntoView({ block: "nearest", inline: "nearest" });
        if (focus) {
            this.editor.view.focus();
        }
    }

    /** After the project's files have changed from outside the editor. */
    refresh() {
        const { path } = this.editor;
        const tabs = listTabs(this.#project);
        this.editor.show(this.#project.files.has(path) ? path : tabs.find((tab) => tab === "Main.lua") ?? tabs[0] ?? "Main.lua");
        this.#add.hidden = this.#project.readOnly;
        this.#drawTabs();
    }

    /** @param {Problem | null} problem */
    mark(problem) {
        this.#problem = problem;
        this.editor.mark(problem);
        this.#drawTabs();
    }

    /** @returns {HTMLElement | null} */
    #selectedTab() {
        return this.#tabs.querySelector("[aria-selected=true]");
    }

    #drawTabs() {
        const others = [...this.#others].filter((path) => !isTab(path) && this.#project.files.has(path));
        const paths = [...listTabs(this.#project), ...others];
        const drawn = JSON.stringify([paths, this.editor.path, this.#problem?.file]);
        if (drawn === this.#drawnTabs) {
            return; // as a game may save in every frame, and a click needs its tab to last
        }
        this.#drawnTabs = drawn;
        const hadFocus = this.#tabs.contains(document.activeElement);
        const scrolled = this.#tabs.scrollLeft;
        this.#tabs.replaceChildren(...paths.map((path) => {
            const selected = path === this.editor.path;
            const tab = make("button", {
                role: "tab", ariaSelected: String(selected), tabIndex: selected ? 0 : -1,
                className: path === this.#problem?.file ? "faulty" : "",
                onclick: () => this.open(path, !matchMedia("(pointer: coarse)").matches),
            }, isTab(path) ? withoutExtension(path) : path.replace(".shader/", "/"));
            tab.dataset.path = path;
            return tab;
        }));
        this.#tabs.scrollLeft = scrolled;
        if (hadFocus) {
            this.#selectedTab()?.focus();
        }
    }

    #drawFoot() {
        const problem = this.#problem;
        const name = problem ? undefined : nameNearCursor(this.editor.view.state);
        const subject = problem ?? name?.path ?? "";
        if (subject === this.#shown) {
            return;
        }
        this.#shown = subject;
        if (problem) {
            const { file, line, text } = problem;
            const canOpen = this.#project.files.has(file) && isText(file);
            const onclick = () => {
                this.open(file);
                this.editor.goTo(line);
            };
            const place = canOpen && make("b", {}, `${file}:${line} `);
            this.#foot.replaceChildren(make("div", { role: "alert" }, make("button", { className: "problem", disabled: !canOpen, onclick }, place, text)));
        } else if (name) {
            this.#foot.replaceChildren(describe(name.path, name.entry), button(`Look up ${name.path}`, "book", () => this.#lookUp(name.path), "icon"));
        } else {
            this.#foot.replaceChildren(make("p", {}, "Change a number or a colour. The game follows as you type."));
        }
    }
}
