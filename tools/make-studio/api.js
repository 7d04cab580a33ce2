// Reads the LuaLS definitions of the API into the form that web/studio/editor/api.js describes.
import fs from "node:fs";

function classIn(type = "") {
    return /^[\w.]+/.exec(type)?.[0];
}

// "integer[] From 0 to 15" and "fun(a: b, c: d): e Called when" both start with a type.
function splitType(text) {
    const [, type, about] = /^((?:fun\(.*?\)+(?:: [^\s,]+(?:, [^\s,]+)*)?|\{.*?\}|<.*?>|\S)+)\s*(.*)$/.exec(text);
    return { type, about };
}

function describeFunction(comments, parameters) {
    const tagged = (tag) => comments.filter((line) => line.startsWith(`@${tag} `)).map((line) => line.slice(tag.length + 2));
    const optional = tagged("param").map((line) => /^(\w+)\?/.exec(line)?.[1]);
    const own = parameters.split(", ").map((name) => (optional.includes(name) ? `${name}?` : name)).join(", ");
    const others = tagged("overload").map((line) => /^fun\((.*?)\)(?::[^()]*)?$/.exec(line)?.[1]).filter(Boolean);
    const withoutTypes = (list) => list.replace(/\(.*?\)|\{.*?\}|<.*?>/g, "").replace(/: [^,]+/g, "");
    return { calls: [own, ...others.map(withoutTypes)], type: classIn(tagged("return")[0]) };
}

function readFile(text, { scopes, bases }) {
    const add = (scope, name, entry) => ((scopes[scope] ??= {})[name] = { ...scopes[scope][name], ...entry });
    const locals = new Map();
    let comments = [];
    let declared; // the class that the present comment is about

    for (const line of text.split("\n")) {
        const about = comments.filter((comment) => !comment.startsWith("@")).join(" ");
        let match;
        if ((match = /^---@class ([\w.]+)(?:: ([\w.]+))?/.exec(line))) {
            declared = match[1];
            bases[declared] ??= match[2];
        } else if ((match = /^---@field (\w+)\?? (.*)/.exec(line))) {
            const { type, about } = splitType(match[2]);
            const calls = type.startsWith("fun(") ? describeFunction([`@overload ${type}`], "").calls.slice(-1) : undefined;
            add(`@${declared}`, match[1], { about, calls, type: calls ? classIn(/\): (.*)$/.exec(type)?.[1]) : classIn(type) });
        } else if (line.startsWith("---")) {
            comments.push(line.slice(3));
        } else {
            if ((match = /^local (\w+) = /.exec(line))) {
                locals.set(match[1], `@${declared}`);
            } else if ((match = /^(function )?(?:([\w.]+)([.:]))?(\w+)(?:\((.*)\) end| = )/.exec(line))) {
                const [, isFunction, owner = "", separator, name, parameters] = match;
                const type = declared ?? classIn(comments.find((comment) => comment.startsWith("@type "))?.slice(6));
                const details = isFunction ? describeFunction(comments, parameters) : { type };
                add(locals.get(owner) ?? owner, name, { about, ...details, method: separator === ":" || undefined });
            }
            [comments, declared] = [[], undefined];
        }
    }
}

export function readApi(folder) {
    const api = { scopes: {}, bases: {} };
    fs.readdirSync(folder).forEach((name) => readFile(fs.readFileSync(`${folder}/${name}`, "utf8"), api));
    return api;
}
