// Gamepads in the standard layout. They send no events, so they are read at each refresh.

import { BUTTON } from "../game.js";
import { Orbit } from "./controls.js";
import { directionButtons } from "./directions.js";

/** By each button's number in the standard layout. @type {Record<number, import("./controls.js").Hold>} */
const HOLDS = {
  0: { buttons: BUTTON.a },
  1: { buttons: BUTTON.b },
  2: { buttons: BUTTON.b },
  3: { buttons: BUTTON.a },
  // The left shoulder is B too, so that B can be held while the right thumb turns the stick.
  4: { buttons: BUTTON.b },
  5: { buttons: BUTTON.a },
  6: { winding: -1 },
  7: { winding: 1 },
  12: { buttons: BUTTON.up },
  13: { buttons: BUTTON.down },
  14: { buttons: BUTTON.left },
  15: { buttons: BUTTON.right },
};
const START = 9;
/** The bit that stands for Start among the `BUTTON`s that `poll` returns. */
export const MENU_BUTTON = 64;
/** How far a stick must lean to count. */
const DEAD_RADIUS = 0.5;

export class Gamepads {
  /** The right stick of each gamepad. @type {Orbit[]} */
  #sticks = [];
  /** Each thing that was held at the last reading, and whether the game was told. @type {Map<string, boolean>} */
  #held = new Map();

  /**
   * Passes the gamepads' state on, and returns the buttons that have just gone down.
   * @param {import("./controls.js").Controls} controls
   * @param {boolean} paused A press that begins in a pause is the menu's, until it is let go.
   */
  poll(controls, paused) {
    /** @type {Map<string, import("./controls.js").Hold>} */
    const holds = new Map();
    for (const { index, buttons, axes } of connected()) {
      const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = axes;
      buttons.forEach(({ pressed }, button) => {
        const hold = button === START ? { buttons: MENU_BUTTON } : HOLDS[button];
        if (pressed && hold) holds.set(`gamepad ${index} button ${button}`, hold);
      });
      const leaning = directionButtons(leftX, leftY, DEAD_RADIUS);
      for (const bit of Object.values(BUTTON).filter((bit) => leaning & bit)) {
        holds.set(`gamepad ${index} stick ${bit}`, { buttons: bit });
      }
      const turned = (this.#sticks[index] ??= new Orbit()).moveTo(rightX, rightY, DEAD_RADIUS);
      if (!paused) controls.turn(turned);
    }

    for (const source of [...this.#held.keys()].filter((source) => !holds.has(source))) {
      this.#held.delete(source);
      controls.release(source);
    }
    let pressed = 0;
    for (const [source, hold] of holds) {
      if (!this.#held.has(source)) {
        pressed |= hold.buttons ?? 0;
        this.#held.set(source, !paused && hold.buttons !== MENU_BUTTON);
      }
      if (this.#held.get(source) && !paused) controls.hold(source, hold);
    }
    return pressed;
  }
}

function connected() {
  try {
    return navigator.getGamepads().filter((gamepad) => gamepad !== null);
  } catch {
    // A page that is embedded or not served securely may be denied them.
    return [];
  }
}
