// The user's projects. The tab that opened one last is the one that may change it.
import { deleteProject, listProjects, readProject } from "./database.js";
import { tidyName } from "./names.js";
import { Project } from "./project.js";

/** Those that this tab has open, or could not store. @type {Map<string, Project>} */
const held = new Map();
const tabs = new BroadcastChannel("reticle-studio");
const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

tabs.addEventListener("message", ({ data: id }) => {
    const project = held.get(id);
    if (project?.refusal) { // the other tab lacks these edits, so they go on as a project of their own
        held.delete(id);
        project.fork(newId());
        held.set(project.details.id, project);
    } else {
        project?.supersede();
    }
});

window.addEventListener("beforeunload", (event) => {
    if ([...held.values()].some((project) => project.refusal)) {
        event.preventDefault();
    }
});

/** The last edited comes first. `refused` says that the browser keeps none. */
export async function allProjects() {
    const stored = await listProjects().catch(() => null);
    const unstored = [...held.values()].filter((project) => project.refusal).map((project) => project.details);
    const byId = new Map([...stored ?? [], ...unstored].map((details) => [details.id, details]));
    return { projects: [...byId.values()].sort((a, b) => b.modified - a.modified), refused: !stored };
}

/**
 * It is not stored until it is edited or told to `keep`.
 * @param {string} wanted its name, which gets a number if it is taken
 * @param {Map<string, Uint8Array>} files
 */
export async function newProject(wanted, files) {
    const taken = new Set((await allProjects()).projects.map((details) => details.name));
    let name = tidyName(wanted);
    for (let number = 2; taken.has(name); number++) {
        name = `${tidyName(wanted)} ${number}`;
    }
    const id = newId();
    const project = new Project({ id, name, modified: Date.now() }, files, false);
    held.set(id, project);
    return project;
}

/** @param {string} id */
export async function openProject(id) {
    tabs.postMessage(id);
    let project = held.get(id);
    if (!project || project.superseded || !project.atRisk) {
        const stored = await readProject(id).catch(() => null);
        if (!stored) {
            throw new Error("This browser has no such project. Projects stay in the browser where they were made: to move one, download its zip.");
        }
        project = new Project(stored.details, stored.files, true);
        held.set(id, project);
    }
    return project;
}

/** @param {Project} project */
export function closeProject(project) {
    if (!project.atRisk && held.get(project.details.id) === project) {
        held.delete(project.details.id);
    }
}

/** @param {string} id */
export async function removeProject(id) {
    const project = held.get(id);
    tabs.postMessage(id);
    project?.supersede();
    held.delete(id);
    await deleteProject(id).catch((error) => project?.refusal || Promise.reject(error));
}
