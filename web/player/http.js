// Makes the requests of src/net/web/http.c with `fetch`. They carry none of the player's cookies, nor the page's address.

/** @typedef {{type: "httpRequest", id: number, url: string, method: string, headers: string, body: Uint8Array | 0}} HttpRequest */
/** @typedef {HttpRequest | {type: "httpAbandon", id: number}} HttpOrder */
/**
 * @typedef {{type: "httpData", id: number, isHead: boolean, bytes: Uint8Array}
 *     | {type: "httpEnd", id: number, status: number, cause: string}} HttpReply
 */

const PATIENCE_SECONDS = 60; // with a server that sends nothing
const LARGEST_PIECE = 1 << 16; // bytes, since a piece reaches the engine on its stack

/**
 * Other schemes would lead out of the sandbox, and a relative address to the page's own site.
 * @param {string} text
 */
function parseUrl(text) {
    const hasScheme = /^[a-z][a-z0-9+.-]*:(?!\d)/i.test(text);
    const whole = hasScheme ? text : `${location.protocol === "https:" ? "https" : "http"}://${text}`;
    if (!/^https?:\/\/[^/]/i.test(whole)) {
        throw new Error("the URL must start with http:// or https:// and a host");
    }
    return new URL(whole);
}

/** @param {HttpRequest} request */
function toFetchRequest({ url, method, headers, body }) {
    const address = parseUrl(url);
    const fields = new Headers();
    if (address.username || address.password) { // fetch refuses them in an address
        fields.set("Authorization", `Basic ${btoa(unescape(`${address.username}:${address.password}`))}`);
        address.username = address.password = "";
    }
    if (body && body.length > 0) {
        fields.set("Content-Type", "application/x-www-form-urlencoded"); // as on the desktop
    }
    for (const [, name, value] of headers.matchAll(/^([^:\n]*):(.*)$/gm)) {
        fields.set(name, value);
    }
    return new Request(address, {
        method,
        headers: fields,
        body: body && method !== "HEAD" ? body : null,
        credentials: "omit",
        referrerPolicy: "no-referrer",
        cache: "no-store",
    });
}

/**
 * A browser gives the names in lower case, where programs look for "Content-Type".
 * @param {Response} response
 */
function headOf(response) {
    let head = `HTTP/1.1 ${response.status} ${response.statusText}\r\n`;
    response.headers.forEach((value, name) => {
        head += `${name === "etag" ? "ETag" : name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase())}: ${value}\r\n`;
    });
    return Uint8Array.from(head, (character) => character.charCodeAt(0));
}

/**
 * @param {(message: HttpReply) => void} tell
 * @param {AbortSignal} signal abandons every request
 * @returns {(message: import("../engine/messages.js").FromEngine) => void} takes every message, and acts on its own
 */
export function openHttp(tell, signal) {
    /** By id. @type {Map<number, AbortController>} */
    const transfers = new Map();
    signal.addEventListener("abort", () => transfers.forEach((transfer) => transfer.abort()));

    /** @param {HttpRequest} order */
    async function transfer(order) {
        const { id } = order;
        const stopper = new AbortController();
        transfers.set(id, stopper);
        let timer = 0;
        let cause = "";
        let status = 0;

        function wait() {
            clearTimeout(timer);
            timer = window.setTimeout(() => {
                cause = `the server sent nothing for ${PATIENCE_SECONDS} seconds`;
                stopper.abort();
            }, PATIENCE_SECONDS * 1000);
        }

        /** @type {(isHead: boolean, bytes: Uint8Array) => void} */
        const pass = (isHead, bytes) => {
            for (let at = 0; at < bytes.length; at += LARGEST_PIECE) {
                tell({ type: "httpData", id, isHead, bytes: bytes.slice(at, at + LARGEST_PIECE) });
            }
            wait();
        };

        await null; // the engine is still in the call that asked
        try {
            const request = toFetchRequest(order);
            cause = `${new URL(request.url).host} could not be reached, or does not let other sites' pages read its answers (CORS)`;
            wait();
            const response = await fetch(request, { signal: stopper.signal });
            cause = "the answer was cut short";
            pass(true, headOf(response));
            const reader = response.body?.getReader();
            for (let piece; (piece = (await reader?.read())?.value);) {
                pass(false, piece);
            }
            [status, cause] = [response.status, ""];
        } catch (error) {
            cause ||= /** @type {Error} */ (error).message;
        }
        clearTimeout(timer);
        transfers.delete(id);
        tell({ type: "httpEnd", id, status, cause });
    }

    return (message) => {
        if (message.type === "httpRequest" && !signal.aborted) {
            transfer(message);
        } else if (message.type === "httpAbandon") {
            transfers.get(message.id)?.abort();
        }
    };
}
