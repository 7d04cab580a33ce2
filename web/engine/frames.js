// Calls the engine once a frame. A browser sends no frames to a hidden tab, so there the game waits.

const SAMPLES = 31; // intervals from which the display's rate is taken
const EARLY = 3; // milliseconds by which a refresh may come too soon for a frame, and still have it

export class Frames {
    /** The engine may ask for a frame on only one in so many refreshes. */
    swapInterval = 1;
    /** In hertz, since a browser does not say; 0 until it has been measured. */
    refreshRate = 0;

    /** @type {number[]} */
    #intervals = [];
    #last = 0;
    #skipped = 0;
    #due = 0;

    /** @param {() => number} step plays a frame, and gives the seconds to wait, or less than 0 to end */
    run(step) {
        /** @param {number} now */
        const onRefresh = (now) => {
            this.#measure(now);
            if (++this.#skipped >= this.swapInterval && now >= this.#due - EARLY) {
                this.#skipped = 0;
                const wait = step();
                if (wait < 0) {
                    return;
                }
                this.#due = this.refreshRate > 0 && wait * this.refreshRate < 1 ? 0 : performance.now() + wait * 1000;
            }
            requestAnimationFrame(onRefresh);
        };
        requestAnimationFrame(onRefresh);
    }

    /** @param {number} now */
    #measure(now) {
        this.#intervals.push(now - this.#last);
        this.#last = now;
        if (this.#intervals.length === SAMPLES) {
            // Slow frames lengthen some intervals, and browsers round them all.
            const sorted = this.#intervals.splice(0).sort((a, b) => a - b);
            const usual = sorted.filter((interval) => interval < 1.25 * sorted[SAMPLES >> 2]).slice(2);
            const rate = (1000 * usual.length) / usual.reduce((sum, interval) => sum + interval, 0);
            if (Math.abs(rate - this.refreshRate) > 0.05 * rate) {
                this.refreshRate = Math.round(rate);
            }
        }
    }
}
