// The d-pad buttons that a thumb or a stick is pressing.

import { BUTTON } from "../game.js";

/**
 * A direction counts within 60° of its axis. So the diagonals are narrower than the straight
 * directions, and a thumb that drifts while walking does not also press Up.
 */
const LEAST_SHARE = Math.cos((60 * Math.PI) / 180);

/**
 * @param {number} x Rightwards from the centre.
 * @param {number} y Downwards from the centre.
 * @param {number} deadRadius
 */
export function directionButtons(x, y, deadRadius) {
  const distance = Math.hypot(x, y);
  if (distance < deadRadius) return 0;
  /** @type {(along: number, button: number) => number} */
  const press = (along, button) => (along / distance > LEAST_SHARE ? button : 0);
  return press(-x, BUTTON.left) | press(x, BUTTON.right) | press(-y, BUTTON.up) | press(y, BUTTON.down);
}
