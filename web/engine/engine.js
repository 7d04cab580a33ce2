// Runs the WebAssembly build, in a page or in a worker. It knows nothing of the document.
import { followFiles } from "./files.js";
import { Frames } from "./frames.js";
import { INPUT_KINDS } from "./messages.js";

/** @typedef {import("./messages.js").FromEngine} FromEngine */
/** @typedef {import("./messages.js").ToEngine} ToEngine */
/** @typedef {(settings: object) => Promise<any>} ModuleFactory Emscripten's loader */

const NUMBERS = /** @type {const} */ (["phase", "x", "y", "z", "dx", "dy", "id", "value"]);

export const NO_WEBGL =
    "This game needs WebGL 2, which this browser lacks or has turned off. Try a recent Chrome, Firefox or Safari.";
const LOST_CONTEXT = "The browser took the graphics away from the game, as it may when memory is short.";

/** @param {unknown} error */
export function describeCrash(error) {
    const text = String(error instanceof Error ? error.message : error);
    if (/call stack|recursion/i.test(text)) {
        return "The game nested its calls more deeply than this browser allows.";
    }
    return /memory|abort/i.test(text) && !/out of bounds/.test(text)
        ? "The game ran out of memory."
        : `The engine failed: ${text}`;
}

/**
 * Returns once the program has started, or a command without frames has ended.
 * @param {ModuleFactory} createModule
 * @param {BufferSource} wasm
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @param {import("./messages.js").Launch} launch
 * @param {(message: FromEngine) => void} send
 * @returns {Promise<(message: ToEngine) => void>} how to speak to it
 */
export async function startEngine(createModule, wasm, canvas, launch, send) {
    const frames = new Frames();
    const module = await createModule({
        wasmBinary: wasm,
        surface: canvas,
        room: launch.room,
        patient: Boolean(launch.patient),
        frames,
        send,
        stdin: () => null,
        print: (/** @type {string} */ text) => send({ type: "print", text }),
        printErr: (/** @type {string} */ text) => send({ type: "log", text }),
    });
    const files = followFiles(module.FS, launch.followed, (changes) => send({ type: "files", files: changes }));
    files.write(launch.files);
    module.FS.chdir(launch.workingFolder ?? "/");
    let ended = false;

    /** @param {FromEngine} message */
    function end(message) {
        if (!ended) {
            ended = true;
            files.flush();
            send(message);
        }
    }

    /** @param {() => void} action calls into the engine, whose saves are kept whatever happens there */
    function enter(action) {
        try {
            if (!ended) {
                action();
                files.flush();
            }
        } catch (error) {
            end({ type: "failure", text: describeCrash(error) });
        }
    }

    const finish = () => end({ type: "exit", status: module._rt_loop_finish() });

    canvas.addEventListener("webglcontextlost", () => {
        enter(() => module._rt_loop_finish());
        end({ type: "failure", text: LOST_CONTEXT });
    });

    enter(() => {
        const status = module.callMain([...launch.args]);
        if (!module.hasLoop) {
            end({ type: "exit", status });
        }
    });
    frames.run(() => {
        let wait = -1;
        enter(() => {
            wait = module._rt_loop_step();
            if (wait < 0) {
                finish();
            }
        });
        return ended ? -1 : wait;
    });

    return (message) => enter(() => {
        if (message.type === "input") {
            const { event } = message;
            module.ccall(
                "rt_window_push_event", null, ["number", "string", "string", ...NUMBERS.map(() => "number")],
                [INPUT_KINDS.indexOf(event.kind), event.name ?? null, event.text ?? null, ...NUMBERS.map((name) => event[name] ?? 0)]);
        } else if (message.type === "files") {
            files.write(message.files);
        } else if (message.type === "room") {
            module.room = message.room;
        } else if (message.type === "paste") {
            module.ccall("rt_window_set_clipboard", null, ["string"], [message.text]);
        } else if (message.type === "chunkPlayed") {
            module._rt_speaker_chunk_played(message.line);
        } else if (message.type === "httpData") {
            const { id, isHead, bytes } = message;
            module.ccall("rt_http_receive", null, ["number", "boolean", "array", "number"], [id, isHead, bytes, bytes.length]);
        } else if (message.type === "httpEnd") {
            module.ccall("rt_http_end", null, ["number", "number", "string"], [message.id, message.status, message.cause]);
        } else if (message.type === "close") {
            finish();
        }
    });
}
