// What a served game saves into its own project is kept in the browser, as a copy. A copy lies over the server's file
// until that changes, so each has a note of the file's hash when it was saved.

/** @typedef {import("../engine/messages.js").Files} Files */

export const PROJECTS = "/game/";
const NOTES = "/originals";

/**
 * Adds a note for each copy among what the game has saved.
 * @param {Files} changes
 * @param {Map<string, string>} hashes of the server's files
 * @returns {Files}
 */
export function withNotes(changes, hashes) {
    const noted = new Map(changes);
    for (const path of changes.keys()) {
        if (path.startsWith(PROJECTS)) {
            noted.set(NOTES + path, new TextEncoder().encode(hashes.get(path) ?? ""));
        }
    }
    return noted;
}

/**
 * The files to start with.
 * @param {Files} saved
 * @param {Files} served
 * @param {Map<string, string>} hashes of those
 * @returns {Files}
 */
export function layOver(saved, served, hashes) {
    const files = new Map([...[...saved].filter(([path]) => !path.startsWith(PROJECTS) && !path.startsWith(NOTES)), ...served]);
    for (const [note, hash] of saved) {
        const path = note.slice(NOTES.length);
        if (hash && note.startsWith(NOTES) && new TextDecoder().decode(hash) === (hashes.get(path) ?? "")) {
            files.set(path, saved.get(path) ?? null);
        }
    }
    return files;
}
