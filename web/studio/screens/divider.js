// The handle between the code and the game. They lie side by side, or the game above the code.
import { make } from "../dom.js";

/** @param {HTMLElement} panes */
export function makeDivider(panes) {
    const divider = make("div", { className: "divider", role: "separator", tabIndex: 0, ariaLabel: "Room for the code", ariaValueNow: "50" });

    /** @param {number} percent of the room that the code has */
    function share(percent) {
        const kept = String(Math.round(Math.max(20, Math.min(80, percent))));
        panes.style.setProperty("--code", kept);
        divider.setAttribute("aria-valuenow", kept);
    }

    divider.onpointerdown = (event) => divider.setPointerCapture(event.pointerId);
    divider.onpointermove = (event) => {
        const box = panes.getBoundingClientRect();
        const stacked = divider.clientWidth > divider.clientHeight;
        if (divider.hasPointerCapture(event.pointerId)) {
            share(100 * (stacked ? (box.bottom - event.clientY) / box.height : (event.clientX - box.left) / box.width));
        }
    };
    divider.onkeydown = ({ key }) => {
        share(Number(divider.getAttribute("aria-valuenow")) + (/^Arrow(Right|Up)/.test(key) ? 5 : /^Arrow/.test(key) ? -5 : 0));
    };
    return divider;
}
