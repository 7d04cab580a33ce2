// The first screen: ways to start, the user's projects, and the examples.
import { attempt, confirmDeletion, showDialog } from "../dialogs.js";
import { button, chooseFiles, make } from "../dom.js";
import { fromCode, fromFolder, fromOffer, fromTemplate, titleOf } from "../project/create.js";
import { offerOfFiles } from "../project/intake.js";
import { allProjects, removeProject } from "../project/library.js";

/* global EXAMPLES */
/** The build fills this in. @type {{name: string, about: string, picture?: string}[]} */
// @ts-expect-error
const examples = EXAMPLES;

const NO_STORAGE = "This browser refuses storage, so projects last only while this tab is open. Download a zip to keep one.";

/** @param {number} time */
function describeAge(time) {
    const minutes = (Date.now() - time) / 60000;
    const words = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
    return minutes < 1 ? "just now"
        : minutes < 60 ? words.format(-Math.floor(minutes), "minute")
            : minutes < 24 * 60 ? words.format(-Math.floor(minutes / 60), "hour")
                : `on ${new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" })}`;
}

/**
 * @param {string} href
 * @param {string} name
 * @param {string} about
 * @param {string} [picture]
 */
function card(href, name, about, picture) {
    const image = make("img", { src: picture ?? "icon.svg", className: picture ? "" : "blank", alt: "", loading: "lazy" });
    return make("li", {}, make("a", { href }, image, make("b", {}, name), make("span", {}, about)));
}

async function askForCode() {
    const text = make("textarea", { ariaLabel: "Code", rows: 12, required: true, spellcheck: false, placeholder: "function draw()\n    background(40, 40, 50)\nend" });
    const about = make("p", {}, "A line such as ", make("code", {}, "--# Player"), " starts a tab, as in code that Codea exports.");
    return (await showDialog("Paste code", [about, text], { verb: "Run" })) ? text.value : "";
}

/**
 * @param {import("../main.js").Studio} studio
 * @returns {Promise<import("../main.js").Screen>}
 */
export async function makeGallery(studio) {
    const { projects, refused } = await allProjects();
    /** @param {string} code */
    const paste = (code) => (code.trim() ? studio.create(() => fromCode(code)) : undefined);
    /** @param {boolean} folder */
    const choose = (folder) => chooseFiles(folder).then((files) => studio.create(() => fromOffer(offerOfFiles(files))));

    /** @param {import("../project/database.js").Details} details */
    function projectCard({ id, name, modified, picture, folder }) {
        const item = card(`#project/${id}`, name, folder ? "Follows a folder" : `Edited ${describeAge(modified)}`, picture);
        item.append(button(`Delete ${name}`, "trash", async () => {
            if (await confirmDeletion(name, folder ? "The folder on your disk stays as it is." : "Its code and saved data will be gone from this browser. This cannot be undone.")) {
                await attempt("It could not be deleted", () => removeProject(id));
                studio.reopen();
            }
        }, "icon"));
        return item;
    }

    /** @param {ClipboardEvent} event */
    function onPaste(event) {
        if (!(/** @type {Element} */ (event.target).closest("dialog, input"))) {
            paste(event.clipboardData?.getData("text/plain") ?? "");
        }
    }

    const element = make("div", "gallery",
        make("header", {},
            make("span", "home", make("img", { src: "icon.svg", alt: "" }), make("b", {}, "Reticle"), " Studio"),
            make("span", "spacer"),
            button("Manual", "book", () => studio.showManual())),
        make("main", {},
            make("h1", {}, "Make a game. ", make("span", {}, "Change it while it runs.")),
            make("p", "lead", "Write Lua beside the running game, with nothing to install. Codea projects open as they are."),
            make("div", "starts",
                button("New 2D game", "plus", () => studio.create(() => fromTemplate("2d")), "primary"),
                button("New 3D game", "cube", () => studio.create(() => fromTemplate("3d")), "outlined"),
                button("Open a zip or .lua", "file", () => choose(false), "outlined"),
                button("Paste code", "paste", () => askForCode().then(paste), "outlined"),
                "showDirectoryPicker" in window
                    ? button("Follow a folder", "folder", () => studio.create(fromFolder), "outlined")
                    : button("Open a folder", "folder", () => choose(true), "outlined")),
            refused && make("p", { className: "banner grave", role: "alert" }, NO_STORAGE),
            projects.length > 0 && make("section", { ariaLabel: "Your projects" }, make("h2", {}, "Your projects"), make("ul", "cards", ...projects.map(projectCard))),
            make("section", { ariaLabel: "Examples" },
                make("h2", {}, "Examples ", make("small", {}, "Open one, play it, and change anything")),
                make("ul", "cards", ...examples.map(({ name, about, picture }) => card(`#example/${name}`, titleOf(name), about, picture)))),
            make("footer", {}, "Your projects stay in this browser, and are sent nowhere. ", make("a", { href: "notices.txt" }, "Licences"))));
    return {
        element,
        shown() {
            document.title = "Reticle Studio";
            document.addEventListener("paste", onPaste);
        },
        close: async () => document.removeEventListener("paste", onPaste),
    };
}
