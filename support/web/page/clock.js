// Turns the monitor's refreshes, at whatever rate, into the game's fifty frames a second.

import { FRAME_RATE } from "./game.js";

const FRAME_MILLIS = 1000 / FRAME_RATE;
/** The most frames that are run for one refresh. Beyond that the game slows, as on the Playdate. */
const MOST_AT_ONCE = 5;
/** The most frames that the game is told it has missed. A longer stall counts as a pause. */
const MOST_MISSED = 10;

export class Clock {
  /** When the last frame was due, or null before the first. @type {number | null} */
  #lastDue = null;

  /** Forgets the time that has passed, after a pause. */
  restart() {
    this.#lastDue = null;
  }

  /**
   * How many frames to run now, and how many more were due.
   * @param {number} now In milliseconds.
   */
  tick(now) {
    this.#lastDue ??= now - FRAME_MILLIS;
    const due = Math.max(Math.floor((now - this.#lastDue) / FRAME_MILLIS), 0);
    this.#lastDue += due * FRAME_MILLIS;
    const frames = Math.min(due, MOST_AT_ONCE);
    return { frames, missed: Math.min(due - frames, MOST_MISSED) };
  }
}

/** Measures how long frames take. Browsers blur their clocks, so it gives a mean of half a second. */
export class Stopwatch {
  micros = 0;
  #millis = 0;
  #frames = 0;

  /**
   * @template T
   * @param {() => T} frame
   */
  time(frame) {
    const start = performance.now();
    const result = frame();
    this.#millis += performance.now() - start;
    if (++this.#frames === FRAME_RATE / 2) {
      this.micros = Math.round((1000 * this.#millis) / this.#frames);
      this.#millis = this.#frames = 0;
    }
    return result;
  }
}
