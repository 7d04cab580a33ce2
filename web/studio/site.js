// The site's own files. Each is fetched once.

/** @type {Map<string, Promise<Uint8Array>>} */
const fetched = new Map();

/** @param {string} path */
async function download(path) {
    const response = await fetch(path).catch(() => null);
    const bytes = response?.ok && await response.arrayBuffer().catch(() => null);
    if (!bytes) {
        fetched.delete(path);
        throw new Error(`The studio could not load ${path}. Check the connection, and try again.`);
    }
    return new Uint8Array(bytes);
}

/** @param {string} path */
export function siteFile(path) {
    const bytes = fetched.get(path) ?? download(path);
    fetched.set(path, bytes);
    return bytes;
}

/** @param {string} path */
export async function siteJson(path) {
    return JSON.parse(new TextDecoder().decode(await siteFile(path)));
}
