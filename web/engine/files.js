// The engine's files live in Emscripten's memory. This puts them there, and tells what the engine has changed.

/** @typedef {import("./messages.js").Files} Files */
/** @typedef {any} FileSystem Emscripten's `FS` */

/**
 * @param {FileSystem} fs
 * @param {string} folder ends in a slash
 * @returns {Generator<[string, object]>} each path below it, with Emscripten's node
 */
function* walk(fs, folder) {
    const { object } = fs.analyzePath(folder);
    for (const [name, node] of Object.entries(object?.contents ?? {})) {
        if (fs.isDir(node.mode)) {
            yield [`${folder}${name}/`, node];
            yield* walk(fs, `${folder}${name}/`);
        } else if (fs.isFile(node.mode)) {
            yield [folder + name, node];
        }
    }
}

/**
 * @param {FileSystem} fs
 * @param {string} path
 */
function remove(fs, path) {
    if (!fs.analyzePath(path).exists) {
        return;
    }
    const inside = path.endsWith("/") ? [...walk(fs, path)].map(([inner]) => inner).reverse() : [];
    for (const doomed of [...inside, path]) {
        fs[doomed.endsWith("/") ? "rmdir" : "unlink"](doomed.replace(/\/$/, ""));
    }
}

/**
 * @param {FileSystem} fs
 * @param {Files} files
 */
function write(fs, files) {
    for (const [path, bytes] of files) {
        if (bytes === null) {
            remove(fs, path);
        }
    }
    for (const [path, bytes] of files) {
        if (bytes !== null) {
            fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
            if (!path.endsWith("/")) {
                fs.writeFile(path, bytes);
            }
        }
    }
}

/**
 * Gives each change a later time than the last, however soon it comes, so that the engine can tell that there was one.
 * @param {FileSystem} fs
 */
function keepTimesApart(fs) {
    let latest = 0;
    Object.defineProperty(fs.FSNode.prototype, "timestamp", {
        get() {
            return this.changed;
        },
        set(milliseconds) {
            this.changed = latest = Math.max(milliseconds, latest + 0.002);
        },
    });
}

/**
 * Emscripten 3.1 keeps a file that a rename has replaced in its table of names, where it would come back to life.
 * @param {FileSystem} fs
 */
function forgetReplacedFiles(fs) {
    const { rename } = fs;
    fs.rename = (/** @type {string} */ from, /** @type {string} */ to) => {
        const [moved, replaced] = [from, to].map((path) => fs.analyzePath(path, true).object);
        rename(from, to);
        if (replaced && replaced !== moved) {
            fs.hashRemoveNode(replaced);
        }
    };
}

/**
 * @param {FileSystem} fs
 * @param {string[]} folders those to follow, each ending in a slash
 * @param {(changes: Files) => void} report
 */
export function followFiles(fs, folders, report) {
    keepTimesApart(fs);
    forgetReplacedFiles(fs);
    /** @type {Map<string, object>} */
    let known = new Map();
    const written = new Set();
    let dirty = false;

    for (const name of ["write", "truncate", "mknod", "rename", "unlink", "rmdir"]) {
        const operation = fs[name];
        fs[name] = (/** @type {any} */ target, /** @type {unknown[]} */ ...rest) => {
            if (!target.tty) {
                dirty = true;
                written.add(name === "truncate" && typeof target === "string" ? fs.lookupPath(target).node : target.node ?? target);
            }
            return operation(target, ...rest);
        };
    }

    function remember() {
        known = new Map(folders.flatMap((folder) => [...walk(fs, folder)]));
        written.clear();
        dirty = false;
    }

    /** Reports what has changed since the last time, all together, so that it can be stored whole or not at all. */
    function flush() {
        if (!dirty) {
            return;
        }
        const [before, touched] = [known, new Set(written)];
        remember();
        /** @type {Files} */
        const changes = new Map([...before.keys()].filter((path) => !known.has(path)).map((path) => [path, null]));
        for (const [path, node] of known) {
            if (before.get(path) !== node || touched.has(node)) {
                changes.set(path, path.endsWith("/") ? new Uint8Array() : fs.readFile(path));
            }
        }
        if (changes.size > 0) {
            report(changes);
        }
    }

    return {
        flush,
        /** @param {Files} files from outside, so they are not reported back */
        write(files) {
            flush();
            write(fs, files);
            remember();
        },
    };
}
