// The strip above the workspace that says when edits cannot be made or kept, and what to do about it.
import { attempt } from "../dialogs.js";
import { button, make } from "../dom.js";
import { downloadZip } from "../downloads.js";
import { followFolder, mayRead } from "../project/folder.js";

/**
 * Also follows the project's folder, if it has one.
 * @param {import("../project/project.js").Project} project
 * @param {() => void} reopen
 * @param {AbortSignal} signal
 */
export function makeBanner(project, reopen, signal) {
    const element = make("div", { className: "banner", role: "alert" });
    let following = false;
    let trouble = "";

    /** @param {boolean} ask */
    async function follow(ask) {
        const handle = project.details.folder?.handle;
        if (handle && await mayRead(handle, ask) && !following) {
            following = true;
            draw();
            followFolder(project, handle, (error) => {
                if (trouble !== (error?.message ?? "")) {
                    trouble = error?.message ?? "";
                    draw();
                }
            }, signal);
        }
    }

    /** @returns {[string, ...HTMLElement[]] | []} */
    function contents() {
        const { refusal, superseded, details: { folder } } = project;
        const rescue = button("Download a zip", "download", () => downloadZip(project));
        if (refusal) {
            const cause = refusal.name === "QuotaExceededError" ? "The browser's storage is full" : "The browser refuses storage";
            return [`${cause}, so your latest edits are only in this tab. Download them before you close it.`, rescue];
        } else if (superseded) {
            return ["This project has been opened or deleted in another tab. Your edits were saved first.", button("Edit it here", null, reopen)];
        } else if (!folder) {
            return [];
        }
        const stop = button("Edit here instead", null, () => project.describe({ folder: undefined }));
        const again = button("Follow it again", "folder", () => attempt("The folder cannot be read", () => follow(true)));
        return !following ? [`This is a copy of the folder ${folder.handle.name}.`, again, stop]
            : trouble ? [`The folder ${folder.handle.name} cannot be read. ${trouble}`, stop]
                : [`Following the folder ${folder.handle.name}. Save in your own editor, and the game changes.`, stop];
    }

    function draw() {
        const [text, ...actions] = contents();
        element.replaceChildren(make("p", {}, text), ...actions);
        element.hidden = !text;
        element.classList.toggle("grave", Boolean(project.refusal || project.superseded));
    }

    draw();
    follow(false).catch(() => {});
    return { element, draw };
}
