// What the page shows besides the game. All text goes in as text.

/** Ends the address of a page on a device so slow that honest work looks like an endless loop. */
export const PATIENT = "#patient";

const NOTICE_TIME = 8000; // milliseconds

/**
 * @param {string} selector
 * @returns {HTMLElement}
 */
export function find(selector) {
    return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * @param {string} heading
 * @param {string} details
 */
export function showEnd(heading, details) {
    find("#trouble h1").textContent = heading;
    find("#trouble pre").textContent = details;
    find("#again").onclick = () => location.reload();
    find("#patiently").hidden = location.hash === PATIENT || !details.includes("kept the page waiting");
    find("#patiently").onclick = () => {
        location.hash = PATIENT;
        location.reload();
    };
    find("#loading").hidden = true;
    if (document.fullscreenElement) {
        document.exitFullscreen();
    }
    find("#trouble").hidden = false;
}

let noticeTimer = 0;

/** @param {string} text */
export function showNotice(text) {
    const notice = find("#notice");
    notice.textContent = text;
    notice.hidden = false;
    clearTimeout(noticeTimer);
    noticeTimer = window.setTimeout(() => (notice.hidden = true), NOTICE_TIME);
}
