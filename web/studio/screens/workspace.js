// An open project: its code beside its game.
import { button, make } from "../dom.js";
import { downloadPage, downloadZip } from "../downloads.js";
import { loadApi } from "../editor/api.js";
import { CodePane } from "../editor/pane.js";
import { crashedLastTime, watchForCrash } from "../game/crashes.js";
import { GamePane } from "../game/pane.js";
import { closeProject } from "../project/library.js";
import { DATA } from "../project/project.js";
import { makeBanner } from "./banner.js";
import { makeDivider } from "./divider.js";
import { addOffer } from "./files.js";
import { askSettings } from "./settings.js";

/** @typedef {import("../project/project.js").Project} Project */

const TYPING_PAUSE = 450; // milliseconds after the last key, before the game gets the edit
const PICTURE_DELAY = 5000;

/**
 * @param {Project} project
 * @param {import("../main.js").Studio} studio
 * @returns {Promise<import("../main.js").Screen>}
 */
export async function makeWorkspace(project, studio) {
    await loadApi();
    const closer = new AbortController();
    const { signal } = closer;
    const code = new CodePane(project, (name) => studio.showManual(name));
    const game = new GamePane(project, (problem) => {
        isFaulty = Boolean(problem);
        code.mark(problem);
    });
    const banner = makeBanner(project, studio.reopen, signal);
    const name = make("button", { className: "title", title: "Rename", onclick: changeSettings });
    const status = make("span", "status");
    const settings = button("Settings", "settings", changeSettings, "icon");
    let isFaulty = false;
    let reloadTimer = 0;
    let pictureTimer = 0;

    async function changeSettings() {
        const answer = await askSettings(project.details);
        if (answer) {
            game.start(() => {
                project.rename(answer.name);
                project.describe(answer);
            });
        }
    }

    function takePicture() {
        clearTimeout(pictureTimer);
        pictureTimer = 0;
        const picture = !isFaulty && game.picture();
        if (picture) {
            project.describe({ picture });
        }
    }

    function reloadSoon() {
        clearTimeout(reloadTimer);
        reloadTimer = window.setTimeout(() => (code.editor.isCompleting ? reloadSoon() : game.reload()), TYPING_PAUSE);
    }

    /** @type {(changes: import("../../engine/messages.js").Files, author: string) => void} */
    function onChange(changes, author) {
        if (author !== "game") {
            game.note(changes);
            pictureTimer ||= window.setTimeout(takePicture, PICTURE_DELAY);
            (author === "editor" ? reloadSoon : () => game.reload())();
        }
        if (author !== "editor" && [...changes.keys()].some((path) => !path.startsWith(DATA))) {
            code.refresh();
        }
    }

    function onStatus() {
        name.textContent = project.details.name;
        document.title = `${project.details.name} – Reticle Studio`;
        status.textContent = project.refusal ? "Not saved" : project.kept ? "Saved in this browser" : "Edit it to keep a copy";
        name.disabled = settings.disabled = project.superseded;
        banner.draw();
        code.refresh();
        if (project.superseded) {
            game.halt("The game has stopped in this tab.", false);
        } else if (project.kept) {
            studio.showAddress(project);
        }
    }

    /** @param {KeyboardEvent} event */
    function onKey(event) {
        if ((event.ctrlKey || event.metaKey) && (event.key === "s" || event.key === "Enter") && !project.superseded) {
            event.preventDefault();
            game[event.key === "s" ? "reload" : "restart"]();
        }
    }

    const header = make("header", {},
        make("a", { href: "#", className: "home", ariaLabel: "All projects", title: "All projects" }, make("img", { src: "icon.svg", alt: "" }), make("span", {}, "Projects")),
        name, status, make("span", "spacer"),
        button("Manual", "book", () => studio.showManual(), "book"),
        button("Zip for Codea", "download", () => downloadZip(project), "zip"),
        button("Web page", "download", () => downloadPage(project), "primary page"),
        settings);
    const panes = make("main", "panes");
    panes.append(code.element, makeDivider(panes), game.element);

    return {
        element: make("div", "workspace", header, banner.element, panes),
        shown() {
            project.onChange.add(onChange);
            project.onStatus.add(onStatus);
            window.addEventListener("keydown", onKey, { signal });
            if (crashedLastTime(project.details.id)) {
                game.halt("The page may have crashed while this game ran, so it waits for you.", true);
            } else {
                game.start();
                game.focus();
            }
            watchForCrash(project.details.id, signal);
            onStatus();
            pictureTimer = window.setTimeout(takePicture, PICTURE_DELAY);
        },
        // A zip or a bundle is another project.
        takeDrop: (offer) => !project.readOnly && ![...offer.keys()].some((path) => /\.zip$|\.codea(\/|$)/i.test(path)) && Boolean(addOffer(project, offer)),
        async close() {
            closer.abort();
            clearTimeout(reloadTimer);
            project.onChange.delete(onChange);
            project.onStatus.delete(onStatus);
            takePicture();
            await game.stop();
            code.editor.view.destroy();
            closeProject(project);
        },
    };
}
