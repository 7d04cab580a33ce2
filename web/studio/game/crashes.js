// A game can take the whole page down where memory is short, or where it runs outside a worker. If it started again
// with the page, its code could never be mended. So there is a note for as long as it runs, which only a crash leaves.

/** @param {string} id */
const keyOf = (id) => `reticle-studio-running ${id}`;

/**
 * @param {string} id
 * @param {boolean} running
 */
function note(id, running) {
    try {
        localStorage[running ? "setItem" : "removeItem"](keyOf(id), "");
    } catch { /* a browser that refuses storage has no project to open again */ }
}

/** @param {string} id */
export function crashedLastTime(id) {
    try {
        return localStorage.getItem(keyOf(id)) !== null;
    } catch {
        return false;
    }
}

/**
 * @param {string} id
 * @param {AbortSignal} signal says that the project has been closed
 */
export function watchForCrash(id, signal) {
    note(id, true);
    document.addEventListener("visibilitychange", () => note(id, !document.hidden), { signal }); // also as the page closes
    signal.addEventListener("abort", () => note(id, false));
}
