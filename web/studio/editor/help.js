// Completion, and help on hovering and for the call that the cursor is in.
import { autocompletion } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { hoverTooltip } from "@codemirror/view";
import { make } from "../dom.js";
import { lookUp, membersOf } from "./api.js";

/** @typedef {import("@codemirror/state").EditorState} EditorState */
/** @typedef {import("./api.js").Entry} Entry */

const KEYWORDS = "and break do else elseif end false for function goto if in local nil not or repeat return then true until while".split(" ");
const LOOK_BACK = 120; // characters
const PATH_AT_END = /(?:[A-Za-z_]\w*[.:])*\w*$/;

/**
 * @param {EditorState} state
 * @param {number} position
 */
function textBefore(state, position) {
    return state.sliceDoc(Math.max(state.doc.lineAt(position).from, position - LOOK_BACK), position);
}

/**
 * @param {EditorState} state
 * @param {number} position
 */
function isProse(state, position) {
    return /string|comment/i.test(syntaxTree(state).resolveInner(position, -1).name);
}

/**
 * @param {string} path
 * @param {Entry} entry
 */
export function describe(path, { calls, about }) {
    const lines = calls?.map((parameters) => `${path}(${parameters})`) ?? [path];
    const parts = (about ?? "").split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));
    return make("div", "help", ...lines.map((line) => make("b", {}, line)), make("span", {}, ...parts));
}

/**
 * The API's name that covers a position.
 * @param {EditorState} state
 * @param {number} position
 */
function nameAt(state, position) {
    const word = state.wordAt(position);
    const path = (word && !isProse(state, word.to) && PATH_AT_END.exec(textBefore(state, word.to))?.[0]) || "";
    const entry = lookUp(path, state.doc.toString());
    return word && entry && (entry.about || entry.calls) ? { word, path, entry } : undefined;
}

/**
 * The name at the cursor, or else the call around it.
 * @param {EditorState} state
 */
export function nameNearCursor(state) {
    const { head } = state.selection.main;
    const before = textBefore(state, head);
    let found = nameAt(state, head);
    for (let at = before.length - 1, depth = 0; !found && at >= 0; at--) {
        depth += Number(before[at] === ")") - Number(before[at] === "(");
        if (depth < 0) {
            [found, depth] = [nameAt(state, head - before.length + at), 0];
        }
    }
    return found;
}

/**
 * @param {import("@codemirror/autocomplete").CompletionContext} context
 * @param {() => string} readCode of the whole project
 */
function complete({ state, pos, explicit }, readCode) {
    const before = textBefore(state, pos);
    const [, owner = "", separator = "", word] = /** @type {string[]} */ (/^(?:(.*)([.:]))?(\w*)$/.exec(PATH_AT_END.exec(before)?.[0] ?? ""));
    const isNew = /\b(local|function|for) +\w*$/.test(before);
    if (isProse(state, pos) || /^\d/.test(word) || (!explicit && (isNew || (!owner && word.length < 2)))) {
        return null;
    }
    const code = readCode();
    const members = new Map([...membersOf(owner, code)].filter(([, entry]) => Boolean(entry.method) === (separator === ":")));
    const pattern = !owner ? /(?<![\w.:])[A-Za-z_]\w*/g : separator === ":" ? /(?<=\w:)[A-Za-z_]\w*/g : /(?<=\w\.)[A-Za-z_]\w*/g;
    const words = owner && members.size > 0 ? [] : [...code.replace(/--.*|"[^"\n]*"/g, "").match(pattern) ?? []];
    const isWhole = KEYWORDS.includes(word) || members.has(word) || words.indexOf(word) !== words.lastIndexOf(word);
    if (isWhole && !explicit) {
        return null; // so that Enter starts a new line
    }
    const own = new Set([...words, ...(owner ? [] : KEYWORDS)].filter((name) => name !== word && !members.has(name)));
    const options = [...members].map(([label, entry]) => ({
        label,
        detail: entry.calls && `(${entry.calls[0]})`,
        info: entry.about ? () => describe(owner + separator + label, entry) : undefined,
    }));
    return { from: pos - word.length, options: [...options, ...[...own].map((label) => ({ label }))] };
}

/** @param {() => string} readCode of the whole project */
export function help(readCode) {
    return [
        autocompletion({ override: [(context) => complete(context, readCode)], icons: false }),
        hoverTooltip((view, position) => {
            const found = nameAt(view.state, position);
            return found ? { pos: found.word.from, end: found.word.to, above: true, create: () => ({ dom: describe(found.path, found.entry) }) } : null;
        }, { hideOnChange: true }),
    ];
}
