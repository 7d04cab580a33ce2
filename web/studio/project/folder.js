// Follows a folder on the disk, so that people can keep their own editor. It is only ever read.
import { arrange } from "./arrange.js";
import { checkSize, isLitter } from "./intake.js";

/** @typedef {import("./arrange.js").Tree} Tree */

const PERIOD = 300; // milliseconds between looks, at the least

/** @returns {Promise<FileSystemDirectoryHandle>} */
export const pickFolder = () => /** @type {any} */ (window).showDirectoryPicker({ mode: "read" });

/**
 * A browser forgets its leave to read when the page closes, and asks again only from a click.
 * @param {FileSystemDirectoryHandle} handle
 * @param {boolean} ask
 */
export async function mayRead(handle, ask) {
    return await /** @type {any} */ (handle)[ask ? "requestPermission" : "queryPermission"]() === "granted";
}

/**
 * @param {FileSystemDirectoryHandle} handle
 * @returns {() => Promise<ReturnType<typeof arrange> | undefined>} gives the project, if it has changed since last time
 */
export function folderReader(handle) {
    /** @type {Map<string, {stamp: string, bytes: Uint8Array}>} */
    let known = new Map();
    return async () => {
        /** @type {typeof known} */
        const found = new Map();
        const folders = [{ path: "", folder: handle }];
        let size = 0;
        for (const { path, folder } of folders) {
            for await (const entry of folder.values()) {
                checkSize(found.size + folders.length, size);
                if (isLitter(entry.name)) {
                    continue;
                } else if (entry.kind === "directory") {
                    folders.push({ path: `${path}${entry.name}/`, folder: /** @type {FileSystemDirectoryHandle} */ (entry) });
                    continue;
                }
                const file = await /** @type {FileSystemFileHandle} */ (entry).getFile();
                checkSize(0, size += file.size);
                const [stamp, old] = [`${file.lastModified} ${file.size}`, known.get(path + entry.name)];
                found.set(path + entry.name, old?.stamp === stamp ? old : { stamp, bytes: new Uint8Array(await file.arrayBuffer()) });
            }
        }
        if (found.size > 0 && found.size === known.size && [...found].every(([path, file]) => known.get(path) === file)) {
            return undefined;
        }
        const project = arrange(new Map([...found].map(([path, { bytes }]) => [path, bytes])), handle.name.replace(/\.codea$/i, ""));
        known = found;
        return project;
    };
}

/**
 * @param {import("./project.js").Project} project
 * @param {Tree} files
 * @param {FileSystemDirectoryHandle} handle
 */
function takeFiles(project, files, handle) {
    /** @type {import("../../engine/messages.js").Files} */
    const changes = new Map(project.details.folder?.paths.filter((path) => !files.has(path)).map((path) => [path, null]));
    for (const [path, bytes] of files) {
        const old = project.files.get(path);
        if (old !== bytes && (old?.length !== bytes.length || old.some((byte, index) => byte !== bytes[index]))) {
            changes.set(path, bytes);
        }
    }
    if (changes.size > 0) {
        project.details.folder = { handle, paths: [...files.keys()] };
        project.change(changes, "studio");
    }
}

/**
 * Returns when the project no longer follows it, or `signal` says so.
 * @param {import("./project.js").Project} project
 * @param {FileSystemDirectoryHandle} handle
 * @param {(trouble: Error | undefined) => void} report
 * @param {AbortSignal} signal
 */
export async function followFolder(project, handle, report, signal) {
    const read = folderReader(handle);
    const isFollowing = () => !signal.aborted && project.details.folder && !project.superseded;
    for (let failures = 0; isFollowing();) {
        const start = performance.now();
        try {
            const found = await read();
            if (found && isFollowing()) {
                takeFiles(project, found.files, handle);
            }
            failures = 0;
            report(undefined);
        } catch (error) {
            if (++failures > 2) { // one or two may only be a save under way
                report(/** @type {Error} */ (error));
            }
        }
        await new Promise((resolve) => setTimeout(resolve, PERIOD + Math.min(4 * (performance.now() - start), 2000)));
    }
}
