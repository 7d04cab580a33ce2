// The text of a project's files. Each has its own history, and every keystroke goes into the project.
import { completionStatus } from "@codemirror/autocomplete";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { decode, encode } from "../project/text.js";
import { extensionsFor, markLine } from "./setup.js";

/** Marks a change that came from the project. */
const fromOutside = Annotation.define();

export class Editor {
    /** The file on show. */
    path = "";
    view = new EditorView();
    /** Those of the files that are not on show. @type {Map<string, EditorState>} */
    #states = new Map();
    /** @type {import("../game/pane.js").Problem | null} */
    #problem = null;
    #project;
    #onUpdate;

    /**
     * @param {import("../project/project.js").Project} project
     * @param {() => void} onUpdate hears of the text and the cursor
     */
    constructor(project, onUpdate) {
        this.#project = project;
        this.#onUpdate = onUpdate;
    }

    get isCompleting() {
        return completionStatus(this.view.state) === "active";
    }

    /** @param {string} path */
    show(path) {
        if (path !== this.path) {
            this.#states.set(this.path, this.view.state);
            this.view.setState(this.#states.get(path) ?? this.#newState(path));
            this.path = path;
            this.view.dispatch({ effects: EditorView.scrollIntoView(this.view.state.selection.main.head, { y: "center" }) });
            this.mark(this.#problem);
        }
        this.refresh();
    }

    /** Takes up what has changed the file from outside, as an edit that can be undone. */
    refresh() {
        const { state } = this.view;
        const [old, text] = [state.doc.toString(), state.toText(decode(this.#project.files.get(this.path))).toString()];
        if (old !== text) {
            let from = 0;
            while (old[from] === text[from]) {
                from++;
            }
            this.view.dispatch({ changes: { from, to: old.length, insert: text.slice(from) }, annotations: fromOutside.of(true) });
        }
    }

    /** @param {import("../game/pane.js").Problem | null} problem */
    mark(problem) {
        this.#problem = problem;
        this.view.dispatch({ effects: markLine.of(problem?.file === this.path ? problem.line : 0) });
    }

    /** @param {number} line */
    goTo(line) {
        const { doc } = this.view.state;
        const anchor = doc.line(Math.max(1, Math.min(line, doc.lines))).to;
        this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
        this.view.focus();
    }

    /** @param {string} path */
    #newState(path) {
        const project = this.#project;
        const readCode = () => project.paths.filter((other) => other.endsWith(".lua")).map((other) => decode(project.files.get(other))).join("\n");
        return EditorState.create({
            doc: decode(project.files.get(path)),
            extensions: [
                extensionsFor(path, readCode),
                EditorState.changeFilter.of((change) => Boolean(change.annotation(fromOutside)) || (!project.readOnly && project.files.has(path))),
                EditorView.updateListener.of((update) => {
                    if (update.transactions.some((change) => change.docChanged && !change.annotation(fromOutside))) {
                        project.change(new Map([[path, encode(update.state.doc.toString())]]), "editor");
                    }
                    this.#onUpdate();
                }),
            ],
        });
    }
}
