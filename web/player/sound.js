// Carries out the orders of src/audio/web/speaker.c with Web Audio.

/**
 * @typedef {({type: "soundStart", line: number, samples: Uint8Array | 0} & Format)
 *     | ({type: "soundAdjust", line: number} & Playback)
 *     | {type: "soundChunk", line: number, samples: Uint8Array}
 *     | {type: "soundStop", line: number}
 *     | {type: "soundPause", paused: number}} SoundOrder
 */

/** @typedef {{type: "chunkPlayed", line: number}} SoundReply */

/** @typedef {{volume: number, pitch: number, pan: number, looping: number, paused: number}} Playback */
/** @typedef {{channels: number, rate: number, first: number}} Format */

const GESTURES = ["pointerdown", "pointerup", "touchend", "keydown"];
const NOTICE = 0.04; // seconds that the device needs, to start a buffer on an exact frame
const PUMP_MILLISECONDS = 100;
const FULL_SCALE = 32768;
const [LOWEST_RATE, HIGHEST_RATE] = [8000, 96000]; // of an AudioBuffer, in every browser
const SMOOTHING = 0.004; // seconds in which volume and pan change, so as not to click
const AHEAD = 3; // seconds of a stream that are scheduled, at most

/** @param {Uint8Array} bytes */
const toSamples = (bytes) => new Int16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);

/** What one line of the speaker plays. It keeps its place by the clock, whether or not it can be heard. */
class Voice {
    /** Silent until its first playback comes. @type {Playback} */
    playback = { volume: 0, pitch: 1, pan: 0, looping: 0, paused: 1 };
    /** The frame that it has reached at `time`, and the frames a second at which it goes on. */
    position = 0;
    time = 0;
    speed = 0;
    /** Null while it is not heard. @type {{context: BaseAudioContext, gain: GainNode, panner: StereoPannerNode} | null} */
    output = null;
    /** @type {Set<AudioBufferSourceNode>} */
    #sources = new Set();

    /** @param {Format} format */
    constructor({ channels, rate }) {
        this.channels = channels;
        this.rate = rate;
    }

    /** Brings `position` up to date. @param {number} now */
    advance(now) {
        this.position += (now - this.time) * this.speed;
        this.time = now;
    }

    /** @param {number} now */
    halt(now) {
        this.advance(now);
        this.speed = 0;
        this.stopSources(0);
        this.output = null;
    }

    /**
     * Goes on from where it halted, unless its playback is paused.
     * @param {number} now
     * @param {BaseAudioContext | null} context null to go on in silence
     */
    resume(now, context) {
        const { volume, pitch, pan, paused } = this.playback;
        this.time = now;
        this.speed = paused ? 0 : pitch * this.rate;
        if (context && !paused) {
            const gain = new GainNode(context, { gain: volume });
            const panner = new StereoPannerNode(context, { pan });
            gain.connect(panner).connect(context.destination);
            this.output = { context, gain, panner };
            this.begin(context);
        }
    }

    /**
     * @param {Playback} playback with `paused` as it was
     * @param {number} now
     */
    adjust(playback, now) {
        this.advance(now);
        this.playback = playback;
        this.speed &&= playback.pitch * this.rate;
        this.output?.gain.gain.setTargetAtTime(playback.volume, this.output.context.currentTime, SMOOTHING);
        this.output?.panner.pan.setTargetAtTime(playback.pan, this.output.context.currentTime, SMOOTHING);
    }

    /** Starts to sound, from `position`. @type {(context: BaseAudioContext) => void} */
    begin() {}

    /**
     * @param {BaseAudioContext} context
     * @param {AudioBufferSourceOptions} options
     */
    addSource(context, options) {
        const source = new AudioBufferSourceNode(context, options);
        source.connect(/** @type {GainNode} */ (this.output?.gain));
        source.onended = () => this.#sources.delete(source);
        this.#sources.add(source);
        return source;
    }

    /** @param {number} when */
    stopSources(when) {
        this.#sources.forEach((source) => source.stop(when));
        this.#sources.clear();
    }
}

/** A short clip, which the browser resamples and loops. */
class WholeVoice extends Voice {
    #samples;
    #frames;
    #bufferRate = Math.min(Math.max(this.rate, LOWEST_RATE), HIGHEST_RATE);
    /** @type {AudioBufferSourceNode | null} */
    #source = null;

    /**
     * @param {Format} format
     * @param {Uint8Array} bytes
     */
    constructor(format, bytes) {
        super(format);
        this.position = format.first;
        this.#samples = toSamples(bytes);
        this.#frames = this.#samples.length / this.channels;
    }

    /** @param {number} now */
    advance(now) {
        super.advance(now);
        if (this.playback.looping) {
            this.position %= this.#frames;
        }
    }

    /** @param {BaseAudioContext} context */
    begin(context) {
        if (this.position >= this.#frames) {
            return;
        }
        const buffer = context.createBuffer(this.channels, this.#frames, this.#bufferRate);
        for (let channel = 0; channel < this.channels; channel++) {
            const levels = buffer.getChannelData(channel);
            for (let frame = 0; frame < levels.length; frame++) {
                levels[frame] = this.#samples[frame * this.channels + channel] / FULL_SCALE;
            }
        }
        const loop = Boolean(this.playback.looping);
        this.#source = this.addSource(context, { buffer, loop, playbackRate: this.speed / this.#bufferRate });
        this.#source.start(0, this.position / this.#bufferRate);
    }

    /**
     * @param {Playback} playback
     * @param {number} now
     */
    adjust(playback, now) {
        super.adjust(playback, now);
        if (this.#source) {
            this.#source.playbackRate.value = this.speed / this.#bufferRate;
            this.#source.loop = Boolean(playback.looping);
        }
    }
}

/**
 * A long clip, which comes in chunks. A browser resamples each buffer on its own, and would click at the joins, so the
 * stream is resampled here, and its pieces start exactly on the device's frames.
 */
class StreamedVoice extends Voice {
    /** What is yet to be played, from the stream's frame `#first`. */
    #samples = new Int16Array(0);
    #first = 0;
    /** The frame at which each chunk ends. @type {number[]} */
    #ends = [];
    /** How far it is scheduled: in the stream's frames, and in the device's. */
    #cursor = 0;
    #deviceFrame = 0;

    get #end() {
        return this.#first + this.#samples.length / this.channels;
    }

    /** @param {number} now */
    advance(now) {
        super.advance(now);
        this.position = Math.min(this.position, this.#end);
    }

    /**
     * @param {Uint8Array} bytes
     * @param {number} now
     */
    append(bytes, now) {
        this.advance(now);
        const dropped = Math.max(0, Math.floor(Math.min(this.position, this.output ? this.#cursor : Infinity)) - 1 - this.#first);
        const kept = this.#samples.subarray(dropped * this.channels);
        this.#samples = new Int16Array(kept.length + bytes.length / 2);
        this.#samples.set(kept);
        this.#samples.set(toSamples(bytes), kept.length);
        this.#first += dropped;
        this.#ends.push(this.#end);
        this.#schedule();
    }

    /**
     * Call it often.
     * @param {number} now
     * @returns {number} how many chunks were finished since the last call
     */
    pump(now) {
        this.advance(now);
        this.#schedule();
        return this.#ends.splice(0, this.#ends.filter((end) => end <= this.position).length).length;
    }

    /** @param {BaseAudioContext} context */
    begin(context) {
        this.#cursor = this.position;
        this.#deviceFrame = Math.round(this.time * context.sampleRate);
        this.#schedule();
    }

    /**
     * @param {Playback} playback
     * @param {number} now
     */
    adjust(playback, now) {
        const { pitch } = this.playback;
        super.adjust(playback, now);
        if (this.output && playback.pitch !== pitch) {
            this.stopSources(now);
            this.begin(this.output.context);
        }
    }

    #schedule() {
        if (!this.output) {
            return;
        }
        const { context } = this.output;
        const present = Math.round(this.time * context.sampleRate);
        if (this.#deviceFrame < present) { // it ran dry
            this.#deviceFrame = present;
            this.#cursor = this.position;
        }
        const step = this.speed / context.sampleRate;
        const room = present + AHEAD * context.sampleRate - this.#deviceFrame;
        const length = Math.floor(Math.min((this.#end - 2 - this.#cursor) / step, room));
        if (length > 0) {
            const buffer = context.createBuffer(this.channels, length, context.sampleRate);
            for (let channel = 0; channel < this.channels; channel++) {
                this.#resample(buffer.getChannelData(channel), channel, step);
            }
            this.addSource(context, { buffer }).start(this.#deviceFrame / context.sampleRate);
            this.#cursor += length * step;
            this.#deviceFrame += length;
        }
    }

    /**
     * Follows a Catmull-Rom spline through the samples.
     * @param {Float32Array} levels
     * @param {number} channel
     * @param {number} step
     */
    #resample(levels, channel, step) {
        const samples = this.#samples;
        const stride = this.channels;
        const start = this.#cursor - this.#first;
        for (let i = 0; i < levels.length; i++) {
            const place = start + i * step;
            const frame = Math.floor(place);
            const t = place - frame;
            const at = frame * stride + channel;
            const a = samples[frame > 0 ? at - stride : at];
            const b = samples[at];
            const c = samples[at + stride];
            const d = samples[at + 2 * stride];
            levels[i] = (b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))) / FULL_SCALE;
        }
    }
}

/**
 * A browser allows sound only after a touch or a key. Until then the voices run in silence, by the page's clock.
 * @param {(message: SoundReply) => void} tell
 * @param {AbortSignal} signal ends the sound for good
 * @returns {(message: import("../engine/messages.js").FromEngine) => void} takes every message, and acts on its own
 */
export function openSpeaker(tell, signal) {
    /** By line. @type {Map<number, WholeVoice | StreamedVoice>} */
    const voices = new Map();
    /** @type {AudioContext | null} */
    let context = null;
    /** The context, while it runs. @type {AudioContext | null} */
    let running = null;
    let paused = false;

    const now = () => running
        ? Math.ceil((running.currentTime + NOTICE) * running.sampleRate) / running.sampleRate
        : performance.now() / 1000;

    /** @param {WholeVoice | StreamedVoice} voice */
    const resume = (voice) => paused || document.hidden || voice.resume(now(), running);

    function restartAll() {
        voices.forEach((voice) => voice.halt(now()));
        running = context?.state === "running" ? context : null;
        voices.forEach(resume);
    }

    function wake() {
        if (!context && globalThis.AudioContext) {
            context = new AudioContext();
            context.addEventListener("statechange", restartAll, { signal });
            restartAll();
        }
        context?.resume().catch(() => {});
    }

    GESTURES.forEach((name) => window.addEventListener(name, wake, { signal, capture: true }));
    document.addEventListener("visibilitychange", () => {
        restartAll();
        (document.hidden ? context?.suspend() : context?.resume())?.catch(() => {});
    }, { signal });

    const timer = setInterval(() => voices.forEach((voice, line) => {
        for (let played = voice instanceof StreamedVoice ? voice.pump(now()) : 0; played > 0; played--) {
            tell({ type: "chunkPlayed", line });
        }
    }), PUMP_MILLISECONDS);

    signal.addEventListener("abort", () => {
        clearInterval(timer);
        context?.close().catch(() => {});
    });

    return (message) => {
        if (signal.aborted) {
            return;
        }
        const voice = "line" in message ? voices.get(message.line) : undefined;
        switch (message.type) {
        case "soundStart":
            if (!context && navigator.userActivation?.hasBeenActive) {
                wake();
            }
            voice?.halt(now());
            voices.set(message.line, message.samples ? new WholeVoice(message, message.samples) : new StreamedVoice(message));
            break;
        case "soundAdjust":
            if (voice?.playback.paused === message.paused) {
                voice.adjust(message, now());
            } else if (voice) {
                voice.halt(now());
                voice.playback = message;
                resume(voice);
            }
            break;
        case "soundChunk":
            if (voice instanceof StreamedVoice) {
                voice.append(message.samples, now());
            }
            break;
        case "soundStop":
            voice?.halt(now());
            voices.delete(message.line);
            break;
        case "soundPause":
            if (paused !== Boolean(message.paused)) {
                paused = !paused;
                restartAll();
            }
            break;
        }
    };
}
