// Finding and making elements. Text is only ever set as text, never parsed as markup.

/**
 * The element with this id, which must be of this type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} action
 */
export function makeButton(label, action) {
  const button = make("button", label);
  button.type = "button";
  button.addEventListener("click", action);
  return button;
}

/**
 * A player's words in quotes, cut short if they would fill the screen.
 * @param {string} text
 */
export function quote(text) {
  const letters = [...text];
  return `“${letters.slice(0, 48).join("")}${letters.length > 48 ? "…" : ""}”`;
}
