// What the game prints, as text that can be read at any size and copied, and a line to run in it.
import { button, make } from "../dom.js";

const MOST_LINES = 300;

/** @param {(line: string) => void} onEnter */
export function makeConsole(onEnter) {
    const lines = make("div", { className: "lines", role: "log", ariaLive: "off", ariaLabel: "Output", tabIndex: 0 });
    const field = make("input", { ariaLabel: "Console", placeholder: "Run a line of Lua in the game", autocapitalize: "off", spellcheck: false });
    field.setAttribute("autocorrect", "off");
    /** @type {{kind: string, text: string, count: number, element?: HTMLElement}[]} */
    let entries = [];
    /** @type {string[]} */
    const history = [];
    let recalled = 0;
    let drawing = 0;

    function draw() {
        const atEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 24;
        entries = entries.slice(-MOST_LINES);
        while (lines.firstChild && lines.firstChild !== entries[0]?.element) {
            lines.firstChild.remove();
        }
        for (const entry of entries) {
            entry.element ??= lines.appendChild(make("div", entry.kind, entry.text));
            if (entry.count > 1) {
                entry.element.dataset.count = String(entry.count);
            }
        }
        if (atEnd) {
            lines.scrollTop = lines.scrollHeight;
        }
        drawing = 0;
    }

    /**
     * @param {"print" | "log" | "typed"} kind
     * @param {string} text
     */
    function add(kind, text) {
        const last = entries.at(-1);
        if (last?.text === text && last.kind === kind) {
            last.count++;
        } else {
            entries.push({ kind, text, count: 1 });
        }
        drawing ||= window.setTimeout(draw, 50);
    }

    function clear() {
        entries = [];
        draw();
    }

    field.onkeydown = (event) => {
        if (event.key === "Enter" && !event.isComposing && field.value.trim()) {
            add("typed", field.value);
            onEnter(field.value);
            recalled = history.push(field.value);
            field.value = "";
            lines.scrollTop = lines.scrollHeight;
        } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
            event.preventDefault();
            recalled = Math.max(0, Math.min(history.length, recalled + (event.key === "ArrowUp" ? -1 : 1)));
            field.value = history[recalled] ?? "";
        }
    };
    const prompt = make("div", "prompt", field, button("Clear the output", "trash", clear, "icon"));
    return { element: make("div", "console", lines, prompt), add, clear };
}
