// A message to the player, over the top of the page.

import { byId, make, makeButton } from "./dom.js";

const BRIEF_MILLIS = 6000;

const notice = byId("notice", HTMLElement);
const menu = byId("menu", HTMLDialogElement);

/**
 * Shows a notice until it is dismissed or replaced.
 * @param {string} text
 * @param {Record<string, () => unknown>} actions A button for each, by its label.
 */
export function showNotice(text, actions = {}) {
  const buttons = Object.entries({ ...actions, OK: () => {} }).map(([label, action]) =>
    makeButton(label, () => {
      hideNotice();
      action();
    }),
  );
  placeNotice();
  notice.replaceChildren(make("p", text), ...buttons);
}

/**
 * Shows a notice that goes away by itself, for news that the player can afford to miss.
 * @param {string} text
 * @param {Record<string, () => unknown>} actions
 */
export function showBriefNotice(text, actions = {}) {
  showNotice(text, actions);
  const shown = notice.firstChild;
  setTimeout(() => shown === notice.firstChild && hideNotice(), BRIEF_MILLIS);
}

export function hideNotice() {
  notice.replaceChildren();
}

/** An open menu makes the rest of the page inert, so the notice must be inside it to be pressed. */
export function placeNotice() {
  const parent = menu.open ? menu : document.body;
  if (notice.parentElement !== parent) parent.prepend(notice);
}
