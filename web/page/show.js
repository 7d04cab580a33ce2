// Plays a game in the whole page. The engine runs in the page itself, where `willClose` can still save as the tab closes.
import { startEngine } from "../engine/engine.js";
import { play } from "../player/player.js";
import { openSaves } from "../player/saves.js";
import { readPayload, waitForPayload } from "./payload.js";
import { find, PATIENT, showEnd, showNotice } from "./screens.js";

/** @typedef {import("../engine/messages.js").Files} Files */
/** @typedef {import("../engine/messages.js").FromEngine} FromEngine */

/**
 * Where a game comes from, if the page does not hold it.
 * @typedef {object} Source
 * @property {(saved: Files) => Promise<{project: string, files: Files, followed: string}>} load the files to start with,
 *   and one more folder whose changes to keep
 * @property {(changes: Files) => Files} toStore
 * @property {(message: FromEngine) => void} listen
 * @property {(tell: (message: import("../engine/messages.js").ToEngine) => void) => void} follow once it is playing
 */

const GAME = "/game/Game.zip/"; // which a player need not see
const DATA = "/data/";
const NO_STORAGE = "This browser refuses storage, so what the game saves will be gone when the page closes.";

/** @param {KeyboardEvent} event */
function isForBrowser(event) {
    return ["F5", "F11", "F12"].includes(event.key) || ((event.ctrlKey || event.metaKey) && /^[rvl0+=-]$/i.test(event.key));
}

/** @param {Source} [source] */
async function show(source) {
    await waitForPayload(/** @type {HTMLProgressElement} */ (find("progress")));
    const { settings, files, wasm } = await readPayload();

    /** @type {ReturnType<typeof play> | undefined} */
    let game = undefined;
    // The next version of a game has its id, or else its name and address.
    const names = [settings.id, JSON.stringify([location.pathname, document.title])];
    const saves = await openSaves(names, (changes) => game?.tell({ type: "files", files: changes })).catch(() => null);
    if (!saves) {
        showNotice(NO_STORAGE);
    }
    const saved = saves?.files ?? new Map();
    const loaded = await source?.load(saved);

    /** What the engine has said in this frame. @type {string[]} */
    let lastWords = [];

    /** @param {FromEngine} message */
    function listen(message) {
        source?.listen(message);
        if (message.type === "print") {
            console.log(message.text);
        } else if (message.type === "log") {
            console.warn(message.text);
            if (lastWords.push(message.text) === 1) {
                queueMicrotask(() => (lastWords = []));
            }
        } else if (message.type === "files") {
            saves?.store(source?.toStore(message.files) ?? message.files).catch(() => showNotice(NO_STORAGE));
        } else if (message.type === "shown") {
            find("#loading").hidden = true;
            find("#fullscreen").hidden = !document.fullscreenEnabled;
        } else if (message.type === "failure") {
            showEnd("The game cannot go on", message.text);
        } else if (message.type === "exit") {
            showEnd(message.status ? "The game stopped with an error" : document.title, message.status ? lastWords.join("\n").replaceAll(GAME, "") : "");
        }
    }

    const frame = find("#game");
    game = play(frame, {
        start: (canvas, launch, send) => startEngine(/** @type {any} */ (window).createReticle, wasm, canvas, launch, send),
        launch: {
            args: [...(loaded ? [loaded.project] : []), ...settings.args, "--data", DATA],
            files: new Map([...files, ...(loaded?.files ?? saved)]),
            followed: loaded ? [DATA, loaded.followed] : [DATA],
            patient: location.hash === PATIENT,
        },
        tilt: settings.tilt,
        isForBrowser,
        listen,
    });
    source?.follow(game.tell);
    frame.focus();
    find("#fullscreen").onclick = () => {
        game?.toggleFullscreen();
        frame.focus();
    };
    window.addEventListener("pagehide", (event) => event.persisted || game?.tell({ type: "close" }));
}

/** @param {Source} [source] */
export function showGame(source) {
    show(source).catch((error) => showEnd("The game could not be loaded", `The page is incomplete, or this browser is too old. (${error})`));
}
