// What the debugger's tests share. Usage: RETICLE=build/reticle node tests/debug/NAME_test.js
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { DebugClient } from "@vscode/debugadapter-testsupport";

export const RETICLE = path.resolve(process.env.RETICLE ?? fileURLToPath(new URL("../../build/reticle", import.meta.url)));
const PATIENCE = Number(process.env.PATIENCE ?? 90000); // milliseconds, as the machine may be busy
const THREAD = { threadId: 1 };

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "reticle-debug-")));
export const env = { ...process.env, XDG_DATA_HOME: scratch };
after(() => fs.rmSync(scratch, { recursive: true }));

/** Writes contents by file name into a new folder, and gives its path. */
export function writeFolder(files, name = "Game") {
    const folder = path.join(fs.mkdtempSync(path.join(scratch, "t")), name);
    fs.mkdirSync(folder);
    for (const [file, contents] of Object.entries(files)) {
        fs.writeFileSync(path.join(folder, file), contents);
    }
    return folder;
}

/** The real client, with short ways to say what the tests do often. */
export class Editor extends DebugClient {
    output = "";

    constructor(t) {
        super(RETICLE, "debug", "reticle");
        this.defaultTimeout = PATIENCE;
        this.process = spawn(RETICLE, ["debug"], { env, stdio: ["pipe", "pipe", "inherit"] });
        this.exit = once(this.process, "exit");
        this.connect(this.process.stdout, this.process.stdin);
        this.on("output", (event) => (this.output += event.body.output));
        t.after(async () => {
            this.process.stdin.end();
            assert.deepEqual(await this.exit, [0, null]);
            assert.doesNotMatch(this.output, /the debugger failed/);
        });
    }

    /** Launches, with breakpoints by path, but does not let the program start. */
    async prepare(program, breakpoints = {}, args = [], more = {}) {
        await Promise.all([this.waitForEvent("initialized"), this.initializeRequest()]);
        await this.launchRequest({ program, args: ["--headless", "--size", "16x16", ...args], ...more });
        for (const [file, list] of Object.entries(breakpoints)) {
            this.placed = await this.breakAt(file, list);
        }
    }

    async breakAt(file, list) {
        const breakpoints = list.map((item) => (typeof item === "number" ? { line: item } : item));
        return (await this.setBreakpointsRequest({ source: { path: file }, breakpoints })).body.breakpoints;
    }

    /** Sends a request, and gives the stop that follows as "REASON NAME:LINE". */
    async go(command) {
        const [event] = await Promise.all([this.waitForEvent("stopped"), this.send(command, THREAD)]);
        return this.arrive(event);
    }

    async arrive(event) {
        this.event = event.body;
        this.frames = (await this.stackTraceRequest(THREAD)).body.stackFrames;
        return `${event.body.reason} ${this.frames[0].name}:${this.frames[0].line}`;
    }

    /** Sends a request, and gives the exit status of the run. */
    async finish(command) {
        const ending = [this.waitForEvent("exited"), this.waitForEvent("terminated"), this.send(command, THREAD)];
        return (await Promise.all(ending))[0].body.exitCode;
    }

    async value(expression, level = 0) {
        return (await this.evaluateRequest({ expression, frameId: this.frames[level].id })).body.result;
    }

    async scope(name, level = 0) {
        const { scopes } = (await this.scopesRequest({ frameId: this.frames[level].id })).body;
        return scopes.find((scope) => scope.name === name);
    }

    /** The children of a scope or a variable, by name. */
    async children({ variablesReference }, more = {}) {
        const { variables } = (await this.variablesRequest({ variablesReference, ...more })).body;
        return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
    }

    async values(container, more) {
        return Object.fromEntries(Object.values(await this.children(container, more)).map((v) => [v.name, v.value]));
    }

    async set({ variablesReference }, name, value) {
        return (await this.setVariableRequest({ variablesReference, name, value })).body.value;
    }

    async untilPrinted(text) {
        while (!this.output.includes(text)) {
            await once(this, "output");
        }
    }
}

/** Launches a Main.lua with breakpoints in it. The request configurationDone starts it. */
export async function launch(t, source, breakpoints = [], args = [], more = {}) {
    const editor = new Editor(t);
    editor.folder = writeFolder({ "Main.lua": source });
    editor.main = path.join(editor.folder, "Main.lua");
    await editor.prepare(editor.folder, { [editor.main]: breakpoints }, args, more);
    return editor;
}
