// Unpacks a zip in memory. What is wrong with one is thrown as a sentence.
import { unzipSync } from "fflate";
import { checkSize, isLitter } from "./intake.js";

const DAMAGED = "The zip is damaged or incomplete, or is packed in a way that the studio cannot read. Try making it again.";
const DIRECTORY_END = 0x06054b50;
const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => [...Array(8)].reduce((crc) => (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0), byte));

/** @param {Uint8Array} bytes */
function crc32(bytes) {
    let crc = -1;
    for (let i = 0; i < bytes.length; i++) {
        crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
    }
    return ~crc >>> 0;
}

/**
 * The checksums in the zip's directory, which fflate does not read.
 * @param {Uint8Array} zip
 * @param {number} count of its entries
 */
function readChecksums(zip, count) {
    const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
    const [short, long] = [view.getUint16, view.getUint32].map((get) => (/** @type {number} */ at) => get.call(view, at, true));
    let end = zip.length - 22;
    while (long(end) !== DIRECTORY_END) {
        end--;
    }
    let at = long(end + 16) === 0xffffffff ? long(long(end - 12) + 48) : long(end + 16); // the first is ZIP64
    return Array.from({ length: count }, () => {
        const checksum = long(at + 16);
        at += 46 + short(at + 28) + short(at + 30) + short(at + 32);
        return checksum;
    });
}

/**
 * @template T
 * @param {() => T} read
 */
function orDamaged(read) {
    try {
        return read();
    } catch {
        throw new Error(DAMAGED);
    }
}

/**
 * Apple's tools write names in UTF-8 without saying so, and fflate then gives their bytes.
 * @param {string} name
 */
function pathOf(name) {
    try {
        name = /[^\0-\xff]/.test(name) ? name : decodeURIComponent(escape(name));
    } catch { /* it was not UTF-8 */ }
    return name.replaceAll("\\", "/").replace(/^(\.\/)+/, "").replace(/\/\/+/g, "/");
}

/**
 * @param {Uint8Array} zip
 * @returns {import("./arrange.js").Tree}
 */
export function unzip(zip) {
    /** @type {import("fflate").UnzipFileInfo[]} */
    const entries = [];
    orDamaged(() => unzipSync(zip, { filter: (entry) => !entries.push(entry) }));
    const stray = entries.find(({ name }) => /^\/|(^|\/)\.\.(\/|$)|\0/.test(pathOf(name)));
    if (stray) {
        throw new Error(`The zip's entry ${stray.name} leads outside it.`);
    }
    const isWanted = (/** @type {{name: string}} */ { name }) => !/(^|\/)$/.test(pathOf(name)) && !isLitter(pathOf(name));
    const wanted = entries.filter(isWanted);
    checkSize(wanted.length, wanted.reduce((sum, entry) => sum + Math.max(entry.originalSize, entry.size), 0));

    const files = Object.entries(orDamaged(() => unzipSync(zip, { filter: isWanted })));
    const checksums = new Map(orDamaged(() => readChecksums(zip, entries.length)).map((checksum, index) => [entries[index].name, checksum]));
    if (files.some(([name, bytes]) => crc32(bytes) !== checksums.get(name))) {
        throw new Error(DAMAGED);
    }
    return new Map(files.map(([name, bytes]) => [pathOf(name), bytes]));
}
