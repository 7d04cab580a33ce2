// Reads what the user drops or chooses: files and folders.

/** @typedef {import("./arrange.js").Tree} Tree */
/** @typedef {Map<string, File>} Offer files by relative path, not yet read */

const MOST_MEGABYTES = 256; // as a page may hold
const MOST_FILES = 10000;

/** @param {string} path */
export const isLitter = (path) => /(^|\/)(\.|__MACOSX(\/|$))/.test(path);

/**
 * @param {number} count
 * @param {number} bytes
 */
export function checkSize(count, bytes) {
    if (count > MOST_FILES || bytes > MOST_MEGABYTES << 20) {
        throw new Error(`It is too large: a project in the studio may have ${MOST_MEGABYTES} MB, in ${MOST_FILES.toLocaleString("en")} files.`);
    }
}

/**
 * @param {Offer} offer
 * @returns {Promise<Tree>}
 */
export async function readOffer(offer) {
    const files = [...offer].filter(([path]) => !isLitter(path));
    checkSize(files.length, files.reduce((sum, [, file]) => sum + file.size, 0));
    /** @type {Tree} */
    const tree = new Map();
    for (const [path, file] of files) {
        tree.set(path, new Uint8Array(await file.arrayBuffer()));
    }
    return tree;
}

/**
 * @param {File[]} files
 * @returns {Offer}
 */
export function offerOfFiles(files) {
    return new Map(files.map((file) => [file.webkitRelativePath || file.name, file]));
}

/**
 * Call it during the event, after which a browser takes the files back.
 * @param {DataTransfer} transfer
 */
export async function offerOfDrop(transfer) {
    const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
    const offer = offerOfFiles(entries.length > 0 ? [] : [...transfer.files]);
    for (const entry of entries) { // folders add to the list as it goes
        checkSize(entries.length, 0);
        if (entry.isFile) {
            offer.set(entry.fullPath.slice(1), await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)));
            continue;
        }
        const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
        /** @type {() => Promise<FileSystemEntry[]>} */
        const readSome = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
        for (let some; (some = await readSome()).length > 0;) {
            entries.push(...some.filter((inner) => !isLitter(inner.name)));
        }
    }
    return offer;
}
