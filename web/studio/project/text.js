// Between a file's bytes and its text.

/** @param {string} text */
export const encode = (text) => new TextEncoder().encode(text);

/** @param {Uint8Array} [bytes] */
export function decode(bytes = new Uint8Array()) {
    const mark = (bytes[0] << 8) | bytes[1];
    try {
        return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8", { fatal: true }).decode(bytes);
    } catch {
        return new TextDecoder("windows-1252").decode(bytes); // in which every byte has a character
    }
}
