// Projects in the browser's IndexedDB. Every call rejects if the browser refuses storage.

/**
 * @typedef {object} Details
 * @property {string} id
 * @property {string} name
 * @property {number} modified
 * @property {string} [picture] a data: address
 * @property {string} [size] of the view, as for --size
 * @property {boolean} [allowNet]
 * @property {boolean} [patient] as in a Launch
 * @property {{handle: FileSystemDirectoryHandle, paths: string[]}} [folder] the one that it follows, and what came from it
 */

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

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

async function openDatabase() {
    const request = indexedDB.open("reticle-studio", 1);
    request.onupgradeneeded = () => {
        request.result.createObjectStore("projects", { keyPath: "id" });
        request.result.createObjectStore("files"); // [id, path] -> bytes
    };
    const database = await resultOf(request);
    database.onclose = () => (opened = undefined); // Safari does this to a tab in the background
    return database;
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(projects: IDBObjectStore, files: IDBObjectStore) => T} action happens whole or not at all
 * @returns {Promise<Awaited<T>>}
 */
async function transact(mode, action) {
    let transaction;
    try {
        transaction = (await (opened ??= openDatabase())).transaction(["projects", "files"], mode);
    } catch (error) {
        opened = undefined;
        throw error;
    }
    const done = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
    });
    try {
        const result = action(transaction.objectStore("projects"), transaction.objectStore("files"));
        transaction.commit(); // at once, as the page may be closing
        return (await Promise.all([result, done]))[0];
    } catch (error) {
        done.catch(() => {});
        await Promise.resolve().then(() => transaction.abort()).catch(() => {});
        throw error;
    }
}

/** @param {string} id */
const filesOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @returns {Promise<Details[]>} */
export function listProjects() {
    return transact("readonly", (projects) => resultOf(projects.getAll()));
}

/**
 * @param {string} id
 * @returns {Promise<{details: Details, files: Map<string, Uint8Array>} | undefined>}
 */
export async function readProject(id) {
    const [details, keys, contents] = await transact("readonly", (projects, files) => Promise.all([
        resultOf(projects.get(id)), resultOf(files.getAllKeys(filesOf(id))), resultOf(files.getAll(filesOf(id))),
    ]));
    return details && { details, files: new Map(keys.map((key, index) => [/** @type {string[]} */ (key)[1], contents[index]])) };
}

/**
 * @param {Details} details
 * @param {import("../../engine/messages.js").Files} changes
 */
export function writeProject(details, changes) {
    return transact("readwrite", (projects, files) => {
        projects.put(details);
        changes.forEach((bytes, path) => (bytes ? files.put(bytes, [details.id, path]) : files.delete([details.id, path])));
    });
}

/** @param {string} id */
export function deleteProject(id) {
    return transact("readwrite", (projects, files) => {
        projects.delete(id);
        files.delete(filesOf(id));
    });
}
