// Keeps a game's files in the browser's IndexedDB. Every game on one site shares a database, so each has a shelf in it.

/** @typedef {import("../engine/messages.js").Files} Files */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

/** @param {IDBTransaction} transaction */
function commit(transaction) {
    return new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
        transaction.commit(); // at once, as the page may be closing
    });
}

function openDatabase() {
    const request = indexedDB.open("reticle-saves", 1);
    request.onupgradeneeded = () => {
        request.result.createObjectStore("shelves"); // a game's name -> its shelf
        request.result.createObjectStore("files"); // [shelf, path] -> bytes
    };
    return resultOf(request);
}

/**
 * Opens the shelf that the first known one of `names` leads to, and has them all lead there. Rejects if the browser
 * refuses storage.
 * @param {string[]} names
 * @param {(changes: Files) => void} onOtherTab hears what the same game saves in another tab
 */
export async function openSaves(names, onOtherTab) {
    const database = await openDatabase();
    const opening = database.transaction(["shelves", "files"], "readwrite");
    const shelves = opening.objectStore("shelves");
    const shelf = (await Promise.all(names.map((name) => resultOf(shelves.get(name))))).find(Boolean) ?? names[0];
    names.forEach((name) => shelves.put(shelf, name));
    const range = IDBKeyRange.bound([shelf], [shelf, []]);
    const store = opening.objectStore("files");
    const [keys, contents] = await Promise.all([resultOf(store.getAllKeys(range)), resultOf(store.getAll(range))]);

    const tabs = new BroadcastChannel(`reticle-saves ${shelf}`);
    tabs.onmessage = (event) => onOtherTab(event.data);
    /** What a refused write held goes with the next. @type {Files} */
    const unstored = new Map();

    return {
        /** @type {Files} */
        files: new Map(keys.map((key, index) => [/** @type {string[]} */ (key)[1], contents[index]])),
        /** @param {Files} changes are stored whole or not at all */
        async store(changes) {
            tabs.postMessage(changes);
            changes.forEach((bytes, path) => unstored.set(path, bytes));
            const batch = new Map(unstored);
            const transaction = database.transaction("files", "readwrite");
            const files = transaction.objectStore("files");
            batch.forEach((bytes, path) => (bytes ? files.put(bytes, [shelf, path]) : files.delete([shelf, path])));
            await commit(transaction);
            batch.forEach((bytes, path) => unstored.get(path) === bytes && unstored.delete(path));
        },
    };
}
