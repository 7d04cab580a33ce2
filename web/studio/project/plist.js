// The lists of names in an Info.plist.
import { decode, encode } from "./text.js";

const EMPTY = '<plist version="1.0"><dict></dict></plist>';
const MOST_OBJECTS = 100000;

/**
 * Of what a binary plist can hold, this keeps what an Info.plist does: text, lists, tables, numbers and switches.
 * @param {Uint8Array} bytes
 * @param {Document} xml
 */
function fromBinary(bytes, xml) {
    const number = (/** @type {number} */ at, /** @type {number} */ size) => bytes.subarray(at, at + size).reduce((sum, byte) => sum * 256 + byte, 0);
    const trailer = bytes.length - 32;
    const [offsetSize, referenceSize, table] = [bytes[trailer + 6], bytes[trailer + 7], number(trailer + 24, 8)];
    let objects = 0;

    /** @type {(tag: string, ...children: (Node | string)[]) => Element} */
    const node = (tag, ...children) => {
        const element = xml.createElementNS(null, tag);
        element.append(...children);
        return element;
    };

    /** @type {(reference: number) => Element} */
    const read = (reference) => {
        let at = number(table + reference * offsetSize, offsetSize);
        const [kind, low] = [bytes[at] >> 4, bytes[at++] & 15];
        let count = low;
        if (kind > 3 && low === 15) {
            const size = 1 << (bytes[at] & 15);
            [count, at] = [number(at + 1, size), at + 1 + size];
        }
        if (++objects > MOST_OBJECTS || count > bytes.length) {
            throw new RangeError();
        }
        const item = (/** @type {number} */ index) => read(number(at + index * referenceSize, referenceSize));
        const indices = () => [...Array(count).keys()];
        const view = () => new DataView(bytes.buffer, bytes.byteOffset + at);
        switch (kind) {
        case 0: return node(low === 9 ? "true" : "false");
        case 1: return node("integer", String(number(at, 1 << low)));
        case 2: return node("real", String(low === 2 ? view().getFloat32(0) : view().getFloat64(0)));
        case 5: return node("string", decode(bytes.subarray(at, at + count)));
        case 6: return node("string", new TextDecoder("utf-16be").decode(bytes.subarray(at, at + 2 * count)));
        case 10: return node("array", ...indices().map(item));
        case 13: return node("dict", ...indices().flatMap((index) => [node("key", item(index).textContent ?? ""), item(count + index)]));
        default: return node("string");
        }
    };
    return read(number(trailer + 16, 8));
}

/**
 * A missing or broken one reads as empty.
 * @param {Uint8Array} [bytes]
 */
function parse(bytes) {
    const parseXml = (/** @type {string} */ text) => new DOMParser().parseFromString(text, "application/xml");
    const empty = parseXml(EMPTY);
    try {
        const isBinary = bytes && decode(bytes.subarray(0, 6)) === "bplist";
        const top = isBinary ? fromBinary(bytes, empty) : bytes && parseXml(decode(bytes).trimStart()).querySelector("plist > dict");
        if (top?.tagName === "dict") {
            empty.documentElement.replaceChildren(top);
        }
    } catch { /* it is broken */ }
    return /** @type {Element} */ (empty.documentElement.firstElementChild);
}

/**
 * @param {Element} table
 * @param {string} key
 */
function valueOf(table, key) {
    return [...table.children].find((child) => child.tagName === "key" && child.textContent === key)?.nextElementSibling;
}

/**
 * @param {Uint8Array | undefined} bytes
 * @param {string} key
 */
export function readList(bytes, key) {
    const list = valueOf(parse(bytes), key);
    return list ? [...list.children].map((item) => item.textContent ?? "") : undefined;
}

/**
 * @param {Uint8Array | undefined} bytes
 * @param {string} key
 * @param {string[]} names
 */
export function infoWith(bytes, key, names) {
    const table = parse(bytes);
    /** @type {(tag: string, text: string) => Element} */
    const node = (tag, text) => Object.assign(table.ownerDocument.createElementNS(null, tag), { textContent: text });
    const list = valueOf(table, key) ?? node("array", "");
    if (!list.parentNode) {
        table.append("\n\t", node("key", key), "\n\t", list, "\n");
    }
    list.replaceChildren(...names.flatMap((name) => ["\n\t\t", node("string", name)]), "\n\t");
    return encode(`<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(table.ownerDocument)}\n`);
}
