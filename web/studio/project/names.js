// What projects and their files may be called.

const LONGEST = 60;

/** @param {string} text */
export function tidyName(text) {
    return [...text.replace(/[/\\:\p{Cc}]/gu, " ").replace(/^[\s.]+/, "")].slice(0, LONGEST).join("").trim() || "Untitled";
}

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export function objectToName(name) {
    return tidyName(name) === name ? undefined : `A name has up to ${LONGEST} characters, no / \\ or :, and no dot at its start.`;
}

/**
 * The engine would name a project with one of these after the folder above it.
 * @param {string} name
 */
export function bundleName(name) {
    const short = [...name].slice(0, 55).join(""); // so that it has at most 240 bytes
    return /^(main|src|source|tabs)$/i.test(name) || /\.tabs$/i.test(short) ? `${short} game` : short;
}

/** @param {string} path */
export const isText = (path) => /\.(lua|[vf]sh?|vert|frag|glsl|txt|md|json|csv|xml|obj|mtl)$/i.test(path);
/** @param {string} path */
export const isTab = (path) => /^[^/.][^/]*\.lua$/i.test(path);
/** @param {string} path */
export const withoutExtension = (path) => path.replace(/(.)\.\w+$/, "$1");
