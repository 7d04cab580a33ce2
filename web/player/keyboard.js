// Keys and typed text, from a real keyboard or the one on the screen.
import { BEGAN, ENDED, MOVING } from "../engine/messages.js";

/** Keys go by their places, under SDL's names. @type {Record<string, string>} */
const NAMES = {
    Enter: "return", Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\", Semicolon: ";",
    Quote: "'", Backquote: "`", Comma: ",", Period: ".", Slash: "/", ContextMenu: "application",
    NumpadAdd: "keypad +", NumpadSubtract: "keypad -", NumpadMultiply: "keypad *", NumpadDivide: "keypad /",
    NumpadDecimal: "keypad .", NumpadEqual: "keypad =",
    ControlLeft: "left ctrl", ControlRight: "right ctrl", MetaLeft: "left gui", MetaRight: "right gui",
    ShiftLeft: "left shift", ShiftRight: "right shift", AltLeft: "left alt", AltRight: "right alt",
};

/** The field always holds this, so that an on-screen keyboard has something to delete. */
const FILLER = "\u200b";

/** @param {string} code */
function nameOf(code) {
    return NAMES[code] ?? code.replace(/^(Key|Digit|Arrow)/, "").replace(/^Numpad/, "keypad ").toLowerCase();
}

/**
 * @param {HTMLElement} frame has the focus while the game does
 * @param {(message: import("../engine/messages.js").ToEngine) => void} tell
 * @param {(event: KeyboardEvent) => boolean} isForBrowser
 * @param {AbortSignal} signal
 * @returns {(wanted: boolean) => void} shows or hides the on-screen keyboard
 */
export function followKeyboard(frame, tell, isForBrowser, signal) {
    /** @param {import("../engine/messages.js").InputEvent} event */
    const input = (event) => tell({ type: "input", event });
    const field = document.createElement("textarea");
    Object.assign(field, { value: FILLER, tabIndex: -1, autocapitalize: "off", spellcheck: false, ariaLabel: "Typing" });
    field.setAttribute("autocorrect", "off");
    field.style.cssText = "position:absolute;top:0;left:0;width:1px;height:1px;opacity:0;font-size:16px;pointer-events:none";
    frame.append(field);
    let wanted = false;

    /** @param {string} name */
    function press(name) {
        input({ kind: "key", phase: BEGAN, name });
        input({ kind: "key", phase: ENDED, name });
    }

    /** @param {KeyboardEvent} event */
    function onKeyDown(event) {
        const byInputMethod = event.isComposing || !event.code || event.key === "Process" || event.key === "Unidentified";
        if (byInputMethod || isForBrowser(event)) {
            return;
        }
        const text = /^[!-~]$/.test(event.key) ? event.key.toLowerCase() : undefined;
        input({ kind: "key", phase: event.repeat ? MOVING : BEGAN, name: nameOf(event.code), text });
        const command = event.metaKey || (event.ctrlKey && !event.altKey);
        const printable = [...event.key].length === 1 && !command;
        if (event.target === field && (printable || event.key === "Dead")) {
            return; // the field makes the text, with any accents
        }
        if (printable && wanted) {
            input({ kind: "text", text: event.key });
        }
        event.preventDefault();
    }

    function takeText() {
        if (field.value === "") {
            press("backspace");
        }
        field.value.replaceAll(FILLER, "").split("\n").forEach((line, index) => {
            if (index > 0) {
                press("return");
            }
            if (line) {
                input({ kind: "text", text: line });
            }
        });
        field.value = FILLER;
    }

    /** @param {ClipboardEvent} event */
    function onPaste(event) {
        event.preventDefault();
        tell({ type: "paste", text: event.clipboardData?.getData("text/plain") ?? "" });
        input({ kind: "key", phase: BEGAN, name: "right gui" });
        press("v");
        input({ kind: "key", phase: ENDED, name: "right gui" });
    }

    const focus = () => (wanted ? field : frame).focus({ preventScroll: true });
    const options = { signal };
    frame.addEventListener("keydown", onKeyDown, options);
    frame.addEventListener("keyup", (event) => event.code && input({ kind: "key", phase: ENDED, name: nameOf(event.code) }), options);
    frame.addEventListener("paste", onPaste, options);
    frame.addEventListener("focusin", () => input({ kind: "focus", phase: BEGAN }), options);
    frame.addEventListener("focusout", (event) => {
        if (!frame.contains(/** @type {Node} */ (event.relatedTarget))) {
            input({ kind: "focusLost" });
            input({ kind: "focus", phase: ENDED });
        }
    }, options);
    // An iPad raises its keyboard only from the end of a touch.
    frame.addEventListener("pointerup", focus, options);
    frame.addEventListener("pointerdown", () => frame.contains(document.activeElement) || focus(), options);
    field.addEventListener("input", (event) => /** @type {globalThis.InputEvent} */ (event).isComposing || takeText(), options);
    field.addEventListener("compositionend", takeText, options);

    return (wantedNow) => {
        wanted = wantedNow;
        if (frame.contains(document.activeElement)) {
            focus();
        }
    };
}
