// A row of the keys that code needs and an on-screen keyboard hides.
import { insertBracket } from "@codemirror/autocomplete";
import { cursorCharLeft, cursorCharRight, indentMore, redo, undo } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import { button, make } from "../dom.js";

/** @param {import("@codemirror/view").EditorView} view */
export function makeKeys(view) {
    /** @param {string} text */
    function type(text) {
        view.dispatch(insertBracket(view.state, text) ?? view.state.update(view.state.replaceSelection(text), { userEvent: "input.type" }));
        view.focus();
    }
    const row = make("div", { className: "keys", role: "toolbar", ariaLabel: "Keys" },
        button("Undo", "undo", () => undo(view), "icon"),
        button("Redo", "redo", () => redo(view), "icon"),
        button("Find", "search", () => openSearchPanel(view), "icon"),
        button("⇥", null, () => indentMore(view)),
        ...[...'(){}["=:'].map((text) => button(text, null, () => type(text))),
        button("←", null, () => cursorCharLeft(view)),
        button("→", null, () => cursorCharRight(view)));
    row.onmousedown = (event) => event.preventDefault(); // or the keyboard would go down
    return row;
}
