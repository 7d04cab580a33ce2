// How CodeMirror is set up for a file. Its looks are in style/editor.css.
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { shader } from "@codemirror/legacy-modes/mode/clike";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightActiveLine, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { membersOf } from "./api.js";
import { help } from "./help.js";

const LUA = StreamLanguage.define({
    ...lua,
    token(stream, state) {
        const isField = /[^.][.:]$/.test(stream.string.slice(Math.max(0, stream.pos - 2), stream.pos));
        const style = lua.token(stream, state);
        const isApi = style === "variable" && !isField && membersOf("", "").has(stream.current().replace(/\..*/, ""));
        return isApi || style === "builtin" ? "typeName" : style;
    },
});
const SHADER = StreamLanguage.define(shader);

/** Its value is a line's number, or 0 for none. @type {import("@codemirror/state").StateEffectType<number>} */
export const markLine = StateEffect.define();

const marks = StateField.define({
    create: () => Decoration.none,
    update(marked, { effects, changes, newDoc }) {
        const number = effects.find((effect) => effect.is(markLine))?.value;
        if (number === undefined) {
            return marked.map(changes);
        }
        return Decoration.set(number > 0 ? [Decoration.line({ class: "marked" }).range(newDoc.line(Math.min(number, newDoc.lines)).from)] : []);
    },
    provide: (field) => EditorView.decorations.from(field),
});

const DEEPEST_HANG = 32; // characters

/** A line that wraps goes on to the right of its start. */
const hangingIndents = EditorView.decorations.compute(["doc"], ({ doc }) => {
    const ranges = [];
    let from = 0;
    for (const text of doc.iterLines()) {
        if (text.length > DEEPEST_HANG) {
            const hang = Math.min(text.search(/[^ ]|$/) + 2, DEEPEST_HANG);
            ranges.push(Decoration.line({ attributes: { style: `--hang: ${hang}ch` } }).range(from));
        }
        from += text.length + 1;
    }
    return Decoration.set(ranges);
});

/**
 * @param {string} path
 * @param {() => string} readCode of the whole project
 */
export function extensionsFor(path, readCode) {
    return [
        /\.lua$/i.test(path) ? [LUA, help(readCode)] : /\.([vf]sh?|vert|frag|glsl)$/i.test(path) ? SHADER : [],
        lineNumbers(), highlightActiveLine(), highlightActiveLineGutter(), highlightSpecialChars(), highlightSelectionMatches(),
        history(), indentOnInput(), indentUnit.of("    "), bracketMatching(), closeBrackets(), search({ top: true }),
        syntaxHighlighting(classHighlighter), marks, EditorView.lineWrapping, hangingIndents, EditorView.darkTheme.of(true),
        EditorView.scrollMargins.of(() => ({ bottom: 40 })),
        EditorView.contentAttributes.of({ "aria-label": "Code" }),
        keymap.of([
            { key: "Tab", run: acceptCompletion }, indentWithTab, ...closeBracketsKeymap,
            ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...searchKeymap, ...historyKeymap,
        ]),
    ];
}
