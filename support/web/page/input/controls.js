// The state of the buttons and the crank, which the keyboard, fingers and gamepads all work at once.

/** @typedef {{buttons?: number, winding?: number}} Hold `winding` is 1 or -1 while it turns the crank. */

/** A turn of fewer degrees than this is not worth spreading over frames. */
const SMALL_TURN = 2;

export class Controls {
  docked = false;

  /** What each key, finger or gamepad is holding. @type {Map<string, Hold>} */
  #holds = new Map();
  /** Holds that began since the last frame. They count for one frame even if they have ended. @type {Hold[]} */
  #taps = [];
  /** Degrees that a finger or a stick has turned the crank, and the game has yet to be given. */
  #turned = 0;
  /** The wheel's notches since the last frame. */
  #notches = 0;

  /**
   * @param {string} source
   * @param {Hold} hold
   */
  hold(source, hold) {
    if (!this.#holds.has(source)) this.#taps.push(hold);
    this.#holds.set(source, hold);
  }

  /** @param {string} source */
  release(source) {
    this.#holds.delete(source);
  }

  /** Lets go of everything, for when the releases would go elsewhere. */
  releaseAll() {
    this.#holds.clear();
    this.#taps = [];
    this.#turned = this.#notches = 0;
  }

  /** @param {number} degrees Clockwise. */
  turn(degrees) {
    this.#turned += degrees;
  }

  /** @param {number} notches Forwards. */
  turnWheel(notches) {
    this.#notches += notches;
  }

  /**
   * Ends a frame, and gives its input.
   * @param {import("../game.js").Game} game
   * @param {number} framesLeft How many frames, this one included, are about to be played.
   */
  take(game, framesLeft) {
    const holds = [...this.#holds.values(), ...this.#taps];
    const buttons = holds.reduce((all, hold) => all | (hold.buttons ?? 0), 0);
    const winds = (/** @type {number} */ way) => Number(holds.some((hold) => hold.winding === way));
    if (this.#notches) game.turnWheel(this.#notches);
    // Fingers report at their own rate, so some frames get two moves and some none. Keeping part
    // of the turn for the next frame evens that out.
    const share = this.#turned / (Math.abs(this.#turned) < SMALL_TURN ? 1 : framesLeft + 1);
    const crank = share + game.takeTurn(winds(1) - winds(-1));
    this.#turned -= share;
    this.#notches = 0;
    this.#taps = [];
    // Reaching for a docked crank pulls it out.
    this.docked &&= crank === 0;
    return { buttons, crank, docked: this.docked };
  }
}

/** Follows a point that goes round a centre, such as a thumb or a stick. */
export class Orbit {
  /** @type {number | null} */
  #angle = null;

  /**
   * The degrees clockwise that the point has gone since the last call. Near the centre a small
   * slip would be a large angle, so there it counts for nothing.
   * @param {number} x Rightwards from the centre.
   * @param {number} y Downwards from the centre.
   * @param {number} deadRadius
   */
  moveTo(x, y, deadRadius) {
    const last = this.#angle;
    this.#angle = Math.hypot(x, y) < deadRadius ? null : (Math.atan2(y, x) * 180) / Math.PI;
    if (last === null || this.#angle === null) return 0;
    return ((this.#angle - last + 540) % 360) - 180;
  }
}
