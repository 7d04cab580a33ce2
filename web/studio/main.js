// The studio: shows the screen that the address names. That is the gallery, #example/NAME or #project/ID.
import { attempt } from "./dialogs.js";
import { fromCode, fromExample, fromOffer } from "./project/create.js";
import { offerOfDrop } from "./project/intake.js";
import { openProject } from "./project/library.js";
import { makeGallery } from "./screens/gallery.js";
import { makeManual } from "./screens/manual.js";
import { siteFile } from "./site.js";

/** @typedef {import("./project/project.js").Project} Project */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {() => void} shown
 * @property {(offer: import("./project/intake.js").Offer) => boolean} [takeDrop] false leaves it to become a project
 * @property {() => Promise<void>} close
 */

/** @typedef {typeof studio} Studio what a screen can ask for */

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
const loadWorkspace = () => import("./screens/workspace.js");

/** @type {Screen | undefined} */
let screen;
/** Screens change one at a time. */
let turn = Promise.resolve();
/** @type {ReturnType<typeof makeManual> | undefined} */
let manual;

/** @param {() => Promise<Project | undefined>} [find] gives none for the gallery */
async function show(find) {
    root.inert = true;
    await screen?.close();
    screen = undefined;
    await attempt("That could not be opened", async () => {
        const project = await find?.();
        screen = project && await (await loadWorkspace()).makeWorkspace(project, studio);
    });
    if (!screen) {
        history.replaceState(null, "", location.pathname + location.search);
        screen = await makeGallery(studio);
    }
    root.replaceChildren(screen.element);
    root.inert = false;
    screen.shown();
    manual?.then(({ uncover }) => uncover(root), () => {});
}

function route() {
    const [, kind, name] = /^#(example|project)\/([\w-]+)$/.exec(location.hash) ?? [];
    turn = turn.then(() => show(kind ? () => (kind === "example" ? fromExample(name) : openProject(name)) : undefined));
}

const studio = {
    reopen: route,

    /** @param {Project} project */
    showAddress(project) {
        const hash = `#project/${project.details.id}`;
        if (location.hash !== hash && !root.inert) {
            history.replaceState(null, "", hash);
        }
    },

    /**
     * @param {() => Promise<Project>} make
     * @param {boolean} [keep] false leaves that to the first edit
     */
    create: (make, keep = true) => attempt("That could not be opened", async () => {
        const project = await make();
        if (keep) {
            project.keep();
        }
        history.pushState(null, "", keep ? `#project/${project.details.id}` : "#sample");
        turn = turn.then(() => show(async () => project));
    }),

    /** @param {string} [name] to look up */
    showManual: (name) => attempt("The manual could not be opened", async () => {
        manual ??= makeManual((code, title) => studio.create(() => fromCode(code, title), false));
        (await manual.catch((error) => {
            manual = undefined;
            throw error;
        })).show(name);
    }),
};

/** @param {DragEvent} event */
function onDrag(event) {
    const transfer = event.dataTransfer;
    if (!transfer?.types.includes("Files")) {
        return;
    }
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") {
        attempt("That could not be opened", async () => {
            const offer = await offerOfDrop(transfer);
            return screen?.takeDrop?.(offer) || studio.create(() => fromOffer(offer));
        });
    }
}

/** An iPad's keyboard covers the page without making it smaller. */
function fitViewport() {
    if (visualViewport?.scale === 1) {
        document.documentElement.style.setProperty("--height", `${visualViewport.height}px`);
        window.scrollTo(0, 0);
    }
}

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    window.addEventListener(type, onDrag, true);
}
visualViewport?.addEventListener("resize", fitViewport);
window.addEventListener("hashchange", route);
root.replaceChildren();
route();
// While the user looks at the gallery.
turn.then(() => Promise.allSettled([loadWorkspace(), siteFile("engine/engine.wasm"), siteFile("engine/fonts.zip")]));
