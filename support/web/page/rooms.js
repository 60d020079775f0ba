// Opens rooms from links and from players' files, and lists those files in the menu.

import { byId, make, makeButton, quote } from "./dom.js";
import { MOST_ROOM_BYTES, TOO_LARGE, forgetLink, linkToLevel, linkToRoomFile, readLink } from "./links.js";
import { showBriefNotice, showNotice } from "./notice.js";
import { ROOMS } from "./storage.js";

const EDITORS_FILE = /\.(tmx|tmj|json|ldtk|ldtkl)$/i;
const ENDING = /\.wwr$/i;

export class Rooms {
  #player;
  #folder;
  #menu;
  /** The player's file that was opened last, and its level's name. @type {{level: string, bytes: Uint8Array} | null} */
  #opened = null;

  /**
   * @param {import("./player.js").Player} player
   * @param {import("./storage.js").DataFolder} folder
   * @param {import("./menu.js").Menu} menu
   */
  constructor(player, folder, menu) {
    this.#player = player;
    this.#folder = folder;
    this.#menu = menu;
    byId("rooms", HTMLElement).hidden = !player.game.opensRoomFiles();
  }

  /** Opens whatever the page's address asks for. */
  async followLink() {
    const link = await readLink(location.hash);
    if (link === null) return;
    if ("level" in link) {
      if (!this.#player.game.openLevel(link.level)) return showNotice(`There is no room called ${quote(link.level)}.`);
      return this.#menu.close();
    }
    const fault = "fault" in link ? link.fault : this.#play(link.roomFile);
    if (fault !== null) showNotice(`The room in this link cannot be opened: ${fault}.`);
  }

  /**
   * Plays a file that was dropped or chosen, and keeps it among the player's rooms.
   * @param {File} file
   */
  async openFile(file) {
    const refuse = (/** @type {string} */ cause) => showNotice(`${quote(file.name)} cannot be opened: ${cause}.`);
    if (EDITORS_FILE.test(file.name)) {
      return refuse("it must be packed first. Run “warren pack FILE -o room.wwr”, and open room.wwr");
    }
    if (file.size > MOST_ROOM_BYTES) return refuse(TOO_LARGE);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const fault = this.#play(bytes);
    if (fault !== null) return refuse(fault);
    forgetLink();
    if (!this.#keep(file.name.replace(ENDING, ""), bytes)) return;
    showBriefNotice(`${quote(file.name)} is now one of your rooms.`, {
      "Copy its link": async () => {
        this.#menu.open();
        await showLink(await linkToRoomFile(bytes));
      },
    });
  }

  /** Brings the menu's link and list of rooms up to date. */
  refresh() {
    const { linkName } = this.#player.game.place();
    const share = byId("share", HTMLButtonElement);
    share.hidden = linkName === "";
    share.onclick = () => showLink(linkToLevel(linkName));

    const kept = this.#keptRooms();
    const rows = kept.map(({ name, bytes }) =>
      this.#row(name.replace(ENDING, ""), bytes, "Remove", () => {
        this.#folder.remove(ROOMS + name);
        const undo = () => this.#keep(name.replace(ENDING, ""), bytes);
        showNotice(`${quote(name)} was removed.`, { Undo: undo });
        this.refresh();
      }),
    );
    const opened = this.#opened;
    if (opened && !kept.some(({ bytes }) => same(bytes, opened.bytes))) {
      const name = opened.level || "shared";
      rows.unshift(this.#row(name, opened.bytes, "Keep", () => this.#keep(name, opened.bytes)));
    }
    byId("room-list", HTMLElement).replaceChildren(...rows);
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   * @param {string} label Of the last button, which does `action`.
   * @param {() => void} action
   */
  #row(name, bytes, label, action) {
    const play = () => {
      const fault = this.#play(bytes);
      if (fault === null) forgetLink();
      else showNotice(`${quote(name)} cannot be opened: ${fault}.`);
    };
    const link = async () => showLink(await linkToRoomFile(bytes));
    return make("li", make("span", name), makeButton("Play", play), makeButton("Link", link), makeButton(label, action));
  }

  /**
   * Returns why the room cannot be played, or null.
   * @param {Uint8Array} bytes
   */
  #play(bytes) {
    const { game } = this.#player;
    const fault = game.opensRoomFiles() ? game.openRoomFile(bytes) : "this game does not open room files";
    if (fault === null) {
      this.#opened = { level: game.place().level, bytes };
      this.#menu.close();
    }
    return fault;
  }

  /**
   * Stores a room, under another name if a different room has this one. Returns whether it is kept.
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  #keep(name, bytes) {
    const kept = this.#keptRooms();
    if (kept.some((room) => same(room.bytes, bytes))) return true;
    // The game's own list takes a leading dot for a hidden file, and a slash for a folder.
    const stem = [...name.replace(/[/\p{Cc}]/gu, "").replace(/^\.+/, "")].slice(0, 40).join("") || "room";
    let free = `${stem}.wwr`;
    for (let copy = 2; kept.some((room) => room.name === free); copy++) free = `${stem}-${copy}.wwr`;
    const stored = this.#folder.write(ROOMS + free, bytes);
    if (!stored) showNotice("The room could not be stored in this browser. You can still play it and share it.");
    this.refresh();
    return stored;
  }

  #keptRooms() {
    return this.#folder.list(ROOMS).map((name) => {
      try {
        return { name, bytes: this.#folder.read(ROOMS + name) ?? new Uint8Array() };
      } catch {
        return { name, bytes: new Uint8Array() };
      }
    });
  }
}

/**
 * Copies a link, and shows it too, as a browser may refuse to copy.
 * @param {string} link
 */
async function showLink(link) {
  const field = byId("link", HTMLInputElement);
  Object.assign(field, { value: link, hidden: false });
  field.focus();
  field.select();
  try {
    await navigator.clipboard.writeText(link);
    showBriefNotice("The link is copied.");
  } catch {
    showBriefNotice("The link is selected, ready to copy.");
  }
}

/**
 * @param {Uint8Array} one
 * @param {Uint8Array} other
 */
function same(one, other) {
  return one.length === other.length && one.every((byte, index) => byte === other[index]);
}
