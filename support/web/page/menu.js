// The menu: the game's items of the Playdate's system menu, and then the page's own.

import { byId, make, makeButton } from "./dom.js";
import { BUTTON } from "./game.js";
import { MENU_BUTTON } from "./input/gamepad.js";
import { placeNotice } from "./notice.js";

export class Menu {
  #dialog = byId("menu", HTMLDialogElement);
  #player;
  #onOpen;

  /**
   * @param {import("./player.js").Player} player
   * @param {() => void} onOpen Brings the rest of the menu up to date.
   */
  constructor(player, onOpen) {
    this.#player = player;
    this.#onOpen = onOpen;
    byId("open-menu", HTMLElement).addEventListener("click", () => this.open());
    byId("resume", HTMLElement).addEventListener("click", () => this.close());
    // The dialog's contents fill it, so a click on the dialog itself is on the backdrop.
    this.#dialog.addEventListener("click", (event) => event.target === this.#dialog && this.close());
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.#afterClosing());

    const fullScreen = byId("full-screen", HTMLElement);
    fullScreen.hidden = !document.fullscreenEnabled;
    fullScreen.addEventListener("click", () => {
      const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
      change.catch(() => {});
      this.close();
    });

    const keys = player.game.menu().map(({ key, title }, index) => make("span", keyLabel(key, index), ` ${title}`));
    byId("item-keys", HTMLElement).replaceChildren(...keys);
  }

  open() {
    if (this.#dialog.open) return;
    this.#player.pause("menu");
    const items = this.#player.game.menu().map((item, index) => this.#makeItem(item, index));
    byId("game-items", HTMLElement).replaceChildren(...items);
    byId("link", HTMLElement).hidden = true;
    this.#onOpen();
    this.#dialog.showModal();
    placeNotice();
  }

  close() {
    if (!this.#dialog.open) return;
    this.#dialog.close();
    this.#afterClosing();
  }

  /**
   * Chooses the game's item that has this key or this number, and returns whether there is one.
   * @param {string} key
   */
  chooseByKey(key) {
    const items = this.#player.game.menu();
    const index = items.findIndex((item, index) => item.key.toLowerCase() === key || String(index + 1) === key);
    if (index >= 0) this.#player.game.choose(index, !items[index].checked);
    return index >= 0;
  }

  /**
   * Lets a gamepad open the menu and work it.
   * @param {number} pressed The buttons that have just gone down.
   */
  takeGamepad(pressed) {
    if (!this.#dialog.open) {
      if (pressed & MENU_BUTTON) this.open();
    } else if (pressed & (MENU_BUTTON | BUTTON.b)) {
      this.close();
    } else if (pressed & BUTTON.a) {
      if (document.activeElement instanceof HTMLElement) document.activeElement.click();
    } else if (pressed) {
      this.#moveFocus(pressed & (BUTTON.up | BUTTON.left) ? -1 : 1);
    }
  }

  /** @param {number} way */
  #moveFocus(way) {
    const all = [...this.#dialog.querySelectorAll("button, input, a")];
    const shown = all.filter((element) => element instanceof HTMLElement).filter((element) => element.offsetParent);
    const at = shown.findIndex((element) => element === document.activeElement);
    shown.at((at + way) % shown.length)?.focus({ focusVisible: true });
  }

  /**
   * @param {import("./game.js").MenuItem} item
   * @param {number} index
   */
  #makeItem({ title, key, hasCheckmark, checked }, index) {
    const name = title.charAt(0).toUpperCase() + title.slice(1);
    if (hasCheckmark) {
      const box = Object.assign(make("input"), { type: "checkbox", checked });
      box.addEventListener("change", () => this.#player.game.choose(index, box.checked));
      return make("label", box, name, keyLabel(key, index));
    }
    const button = makeButton(name, () => {
      this.#player.game.choose(index, false);
      this.close();
    });
    button.append(keyLabel(key, index));
    return button;
  }

  #afterClosing() {
    placeNotice();
    // Were the menu's button left in focus, Space would open the menu again instead of pressing A.
    byId("screen", HTMLElement).focus();
    this.#player.resume("menu");
  }
}

/**
 * @param {string} key
 * @param {number} index
 */
function keyLabel(key, index) {
  return make("kbd", key === "\b" ? "Backspace" : key.toUpperCase() || String(index + 1));
}
