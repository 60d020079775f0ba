// The keyboard and the mouse wheel. The keys are those of the desktop's window, but Escape opens the menu.

import { BUTTON } from "../game.js";

/** By each key's place, so that W A S D form a d-pad in any layout. @type {Record<string, import("./controls.js").Hold>} */
const HOLDS = {
  ArrowLeft: { buttons: BUTTON.left },
  ArrowRight: { buttons: BUTTON.right },
  ArrowUp: { buttons: BUTTON.up },
  ArrowDown: { buttons: BUTTON.down },
  KeyA: { buttons: BUTTON.left },
  KeyD: { buttons: BUTTON.right },
  KeyW: { buttons: BUTTON.up },
  KeyS: { buttons: BUTTON.down },
  KeyX: { buttons: BUTTON.a },
  Space: { buttons: BUTTON.a },
  Enter: { buttons: BUTTON.a },
  KeyZ: { buttons: BUTTON.b },
  KeyE: { winding: 1 },
  Period: { winding: 1 },
  KeyQ: { winding: -1 },
  Comma: { winding: -1 },
};

/** What one notch of a wheel scrolls in each `deltaMode`: pixels, lines and pages. */
const NOTCH = [100, 3, 1];

/**
 * @typedef {object} Commands
 * @property {() => boolean} isPaused
 * @property {() => void} openMenu
 * @property {(key: string) => boolean} chooseByKey Chooses a menu item, if it has this key.
 *
 * @param {import("./controls.js").Controls} controls
 * @param {Commands} commands
 */
export function listenToKeyboard(controls, commands) {
  /** Acts on a key, and returns whether it is one of the game's. @param {KeyboardEvent} event */
  function press({ code, key, repeat }) {
    const letter = key === "Backspace" ? "\b" : key.toLowerCase();
    // The page labels B as Z, which a German keyboard has in another place.
    const hold = HOLDS[code] ?? (letter === "z" ? HOLDS.KeyZ : undefined);
    if (hold) controls.hold(code, hold);
    else if (repeat) return false;
    else if (code === "Escape" || code === "KeyP") commands.openMenu();
    else if (code === "KeyC") controls.docked = !controls.docked;
    else return commands.chooseByKey(letter);
    return true;
  }

  addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const pressesButton = event.target instanceof HTMLButtonElement && ["Space", "Enter"].includes(event.code);
    if (!isShortcut && !pressesButton && !commands.isPaused() && press(event)) event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    // macOS sends no keyup for keys that are let go while Command is down.
    if (event.key === "Meta") controls.releaseAll();
    controls.release(event.code);
  });
  addEventListener("blur", () => controls.releaseAll());

  /** @param {WheelEvent} event */
  function scroll(event) {
    // With Control held, the wheel zooms.
    if (event.ctrlKey || commands.isPaused()) return;
    event.preventDefault();
    controls.turnWheel(-event.deltaY / NOTCH[event.deltaMode]);
  }
  addEventListener("wheel", scroll, { passive: false });
}
