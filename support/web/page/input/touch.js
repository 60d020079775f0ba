// The controls that are drawn on the page, for any number of fingers or for a mouse.

import { byId } from "../dom.js";
import { BUTTON } from "../game.js";
import { Orbit } from "./controls.js";
import { directionButtons } from "./directions.js";

/** The middles of the d-pad and of the crank do nothing, out to this part of their radius. */
const DEAD_RADIUS = 0.18;

const dpad = byId("dpad", HTMLElement);
const crank = byId("crank", HTMLElement);
const crankArm = byId("crank-arm", SVGElement);
const buttons = [...document.querySelectorAll("[data-button]")];
let crankAngle = 0;

/** @param {import("./controls.js").Controls} controls */
export function listenToTouch(controls) {
  follow(dpad, controls, (source) => (x, y) => {
    controls.hold(source, { buttons: directionButtons(x, y, DEAD_RADIUS) });
  });
  follow(crank, controls, () => {
    const orbit = new Orbit();
    return (x, y) => controls.turn(orbit.moveTo(x, y, DEAD_RADIUS));
  });
  for (const button of buttons.filter((element) => element instanceof HTMLElement)) {
    follow(button, controls, (source) => () => controls.hold(source, { buttons: bitOf(button) }));
  }
}

/**
 * Moves the drawn controls to match a frame's input, wherever that came from.
 * @param {{buttons: number, crank: number, docked: boolean}} input
 */
export function showInput(input) {
  for (const button of buttons) button.classList.toggle("held", (input.buttons & bitOf(button)) !== 0);
  crank.classList.toggle("docked", input.docked);
  if (input.crank !== 0) {
    crankAngle = (crankAngle + input.crank) % 360;
    crankArm.style.rotate = `${crankAngle}deg`;
  }
}

/** @param {Element} button */
function bitOf(button) {
  return BUTTON[/** @type {keyof typeof BUTTON} */ (button.getAttribute("data-button"))];
}

/**
 * Follows each finger that lands on `element` until it lifts, even if it slides off.
 * @param {HTMLElement} element
 * @param {import("./controls.js").Controls} controls
 * @param {(source: string) => (x: number, y: number) => void} begin Called for each finger. Its
 *   result is given the finger's places, from the element's centre, with its edges at ±1.
 */
function follow(element, controls, begin) {
  /** @type {Map<number, (x: number, y: number) => void>} */
  const fingers = new Map();
  const sourceOf = (/** @type {PointerEvent} */ event) => `pointer ${event.pointerId}`;

  /** @param {PointerEvent} event */
  function move(event) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [(event.clientX - left) / width, (event.clientY - top) / height];
    fingers.get(event.pointerId)?.(2 * x - 1, 2 * y - 1);
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, begin(sourceOf(event)));
    move(event);
  });
  element.addEventListener("pointermove", move);
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    element.addEventListener(type, (event) => {
      fingers.delete(event.pointerId);
      controls.release(sourceOf(event));
    });
  }
  // A long press would open a menu, and on iOS a double tap would zoom or select.
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), { passive: false });
}
