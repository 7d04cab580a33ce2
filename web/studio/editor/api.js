// What is known of the API, from types/*.lua by way of tools/make-studio/api.js.
import { siteJson } from "../site.js";

/**
 * @typedef {object} Entry
 * @property {string} [about]
 * @property {string[]} [calls] a function's lists of parameters
 * @property {string} [type] the class of its value, or of its result
 * @property {boolean} [method]
 */

/** @typedef {Map<string, Entry>} Members */

/** Lua's own, which the definitions leave to the language server. @type {Record<string, string>} */
const STANDARD = {
    "": "assert coroutine error getmetatable io ipairs load math next os pairs pcall print select setmetatable string table tonumber tostring type utf8",
    math: "abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger modf pi rad random randomseed sin sqrt tan tointeger",
    string: "byte char find format gmatch gsub len lower match pack rep reverse sub unpack upper",
    table: "concat insert move pack remove sort unpack",
    coroutine: "close create resume running status wrap yield",
    os: "clock date time",
};

/** Members by "" for globals, by a table's path, or by "@" and a class. @type {Map<string, Members>} */
const scopes = new Map(Object.entries(STANDARD).map(([scope, names]) => [scope, new Map(names.split(" ").map((name) => [name, {}]))]));
/** @type {Map<string, string>} */
let bases = new Map();

export async function loadApi() {
    const api = await siteJson("api.json");
    bases = new Map(Object.entries(api.bases));
    for (const [scope, members] of Object.entries(api.scopes)) {
        scopes.set(scope, new Map([...scopes.get(scope) ?? [], ...Object.entries(members)]));
    }
}

/**
 * @param {string} [name]
 * @returns {[string, Entry][]}
 */
function ofClass(name) {
    return name ? [...ofClass(bases.get(name)), ...scopes.get(`@${name}`) ?? []] : [];
}

/**
 * What may follow `path` and a dot or a colon. A variable's class is guessed from what `code` assigns to it.
 * @param {string} path such as "physics" or "self.body"; "" for the globals
 * @param {string} code
 * @returns {Members}
 */
export function membersOf(path, code) {
    const entry = path ? lookUp(path, code) : undefined;
    const members = [...ofClass(entry?.calls ? undefined : entry?.type), ...scopes.get(path) ?? []];
    if (members.length > 0 || !path) {
        return new Map(members);
    }
    const name = path.replace(/.*[.:]/, "");
    const source = new RegExp(`\\b${name} *= *([\\w.:]+)`).exec(code)?.[1];
    return new Map(ofClass((source && lookUp(source, code.replaceAll(name, ""))?.type) ?? name));
}

/**
 * @param {string} path such as "ellipse" or "ball:applyForce"
 * @param {string} code
 * @returns {Entry | undefined}
 */
export function lookUp(path, code) {
    const [, owner = "", name] = /^(?:(.*)[.:])?(\w*)$/.exec(path) ?? [];
    return membersOf(owner, code).get(name);
}
