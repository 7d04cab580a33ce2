// Questions and messages.
import { button, make } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

const TOAST_TIME = 6000; // milliseconds

/**
 * @param {string} title
 * @param {Child[]} body
 * @param {{verb?: string, danger?: boolean, check?: () => string | undefined}} [form] without a verb it can only be
 *     closed. `check` gives an objection, which keeps it open
 * @returns {Promise<boolean>} whether the user agreed
 */
export function showDialog(title, body, { verb, danger, check } = {}) {
    const objection = make("p", { className: "objection", role: "alert" });
    const cancel = button(verb ? "Cancel" : "Close", null, () => dialog.close());
    const agree = verb && make("button", danger ? "danger" : "primary", verb);
    const form = make("form", {}, make("h2", {}, title), ...body, objection, make("footer", {}, cancel, agree));
    const dialog = make("dialog", { ariaLabel: title }, form);
    form.onsubmit = (event) => {
        event.preventDefault();
        objection.textContent = check?.() ?? "";
        if (!objection.textContent) {
            dialog.close("agreed");
        }
    };
    document.body.append(dialog);
    dialog.showModal();
    return new Promise((resolve) => dialog.addEventListener("close", () => {
        dialog.remove();
        resolve(dialog.returnValue === "agreed");
    }));
}

/**
 * @param {string} title
 * @param {string} verb
 * @param {string} value
 * @param {(name: string) => string | undefined} check gives an objection
 * @returns {Promise<string | undefined>}
 */
export async function askName(title, verb, value, check) {
    const input = make("input", { value, ariaLabel: "Name", autocapitalize: "off", spellcheck: false, required: true });
    const answer = showDialog(title, [input], { verb, check: () => check(input.value.trim()) });
    input.setSelectionRange(0, value.replace(/\.\w+$/, "").length);
    return (await answer) ? input.value.trim() : undefined;
}

/**
 * @param {string} name
 * @param {string} consequence
 */
export function confirmDeletion(name, consequence) {
    return showDialog(`Delete ${name}?`, [make("p", {}, consequence)], { verb: "Delete", danger: true });
}

/**
 * Does something, and explains if that fails.
 * @param {string} title of the explanation
 * @param {() => Promise<unknown>} action
 */
export async function attempt(title, action) {
    try {
        await action();
    } catch (error) {
        const { name, message } = /** @type {Error} */ (error);
        if (name !== "AbortError") { // the user changed their mind
            await showDialog(title, [make("p", "lines", message)]);
        }
    }
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
    const element = /** @type {HTMLElement} */ (document.getElementById("toast"));
    element.textContent = text;
    clearTimeout(toastTimer);
    toastTimer = window.setTimeout(() => (element.textContent = ""), TOAST_TIME);
}
