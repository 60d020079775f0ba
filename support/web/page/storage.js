// The game's data folder, kept in localStorage: a key for each file, with its bytes in base64.

import { fromBase64, toBase64 } from "./bytes.js";

/** Where players' rooms go, as on the Playdate. Every other file is part of the save. */
export const ROOMS = "rooms/";

/** @typedef {"refused" | "full" | "conflict"} Failure */

export class DataFolder {
  #prefix;
  #onFailure;
  /** Each save file as this tab last read or wrote it. @type {Map<string, string | null>} */
  #seen = new Map();
  /** Save files that could not be stored, so that they can still be exported. @type {Map<string, Uint8Array>} */
  #unstored = new Map();

  /**
   * @param {string} bundleId Keeps apart the games that share a host.
   * @param {(failure: Failure) => void} onFailure
   */
  constructor(bundleId, onFailure) {
    this.#prefix = `warren-1:${bundleId}:`;
    this.#onFailure = onFailure;
  }

  /**
   * Throws if what is stored is not base64.
   * @param {string} name
   */
  read(name) {
    const text = this.#get(name);
    if (isSave(name)) this.#seen.set(name, text);
    return text === null ? null : fromBase64(text);
  }

  /**
   * Returns whether the file was stored. It is not while another tab's save is unread.
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  write(name, bytes) {
    if (isSave(name) && this.changedElsewhere()) return false;
    const text = toBase64(bytes);
    const failure = this.#set(name, text);
    if (failure) {
      if (isSave(name)) this.#unstored.set(name, bytes);
      this.#onFailure(failure);
    } else if (isSave(name)) {
      this.#seen.set(name, text);
      this.#unstored.delete(name);
    }
    return !failure;
  }

  /** @param {string} name */
  remove(name) {
    this.#set(name, null);
  }

  /**
   * Makes `files` the whole save, or else changes nothing and returns false. The game must then be
   * started again.
   * @param {Map<string, Uint8Array>} files
   */
  replaceSave(files) {
    const before = new Map(this.saveNames().map((name) => [name, this.#get(name)]));
    for (const name of before.keys()) this.#set(name, null);
    if ([...files].every(([name, bytes]) => !this.#set(name, toBase64(bytes)))) {
      this.#unstored.clear();
      return true;
    }
    for (const name of files.keys()) this.#set(name, null);
    for (const [name, text] of before) this.#set(name, text);
    return false;
  }

  /**
   * The names in a folder, in order. A subfolder's ends in a slash.
   * @param {string} folder Empty for the top.
   */
  list(folder) {
    const start = folder && !folder.endsWith("/") ? `${folder}/` : folder;
    const inside = this.#paths().filter((path) => path.startsWith(start));
    const names = inside.map((path) => path.slice(start.length).replace(/\/.*/s, "/"));
    return [...new Set(names)].filter((name) => !name.startsWith("."));
  }

  /** Whether another tab has changed a save file since the game read or wrote it. */
  changedElsewhere() {
    const changed = () => [...this.#seen].some(([name, text]) => this.#get(name) !== text);
    if (!changed()) return false;
    // A game asks as it saves. One that has not read the other save when it returns has given up.
    queueMicrotask(() => changed() && this.#onFailure("conflict"));
    return true;
  }

  /** The names that the game has looked for its save under, and any that hold one. */
  saveNames() {
    const names = [...this.#seen.keys(), ...this.#unstored.keys(), ...this.#paths().filter(isSave)];
    return [...new Set(names)].sort();
  }

  /** The latest contents of each save file, stored or not. The game is not told of this reading. */
  saveFiles() {
    const files = new Map(this.#unstored);
    for (const name of this.#paths().filter((path) => isSave(path) && !files.has(path))) {
      const text = this.#get(name) ?? "";
      try {
        files.set(name, fromBase64(text));
      } catch {
        files.set(name, new TextEncoder().encode(text));
      }
    }
    return new Map([...files].sort(([a], [b]) => a.localeCompare(b)));
  }

  /** A browser that refuses storage throws at any use of it. The folder then seems empty. */
  #paths() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      return keys.map((key) => key.slice(this.#prefix.length)).sort();
    } catch {
      return [];
    }
  }

  /** @param {string} name */
  #get(name) {
    try {
      return localStorage.getItem(this.#prefix + name);
    } catch {
      this.#onFailure("refused");
      return null;
    }
  }

  /**
   * @param {string} name
   * @param {string | null} text Null removes the file.
   * @returns {Failure | null}
   */
  #set(name, text) {
    try {
      if (text === null) localStorage.removeItem(this.#prefix + name);
      else localStorage.setItem(this.#prefix + name, text);
      return null;
    } catch (error) {
      return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";
    }
  }
}

/** @param {string} name */
function isSave(name) {
  return !name.startsWith(ROOMS);
}

/**
 * Ties a checkbox to a setting of the page, which is remembered if the browser allows it.
 * @param {HTMLInputElement} checkbox
 * @param {(on: boolean) => void} apply Called now, and at each change.
 */
export function bindSetting(checkbox, apply) {
  const key = `warren-1-setting:${checkbox.id}`;
  try {
    checkbox.checked = (localStorage.getItem(key) ?? String(checkbox.checked)) === "true";
  } catch {
    // The default stands.
  }
  apply(checkbox.checked);
  checkbox.addEventListener("change", () => {
    apply(checkbox.checked);
    try {
      localStorage.setItem(key, String(checkbox.checked));
    } catch {
      // It lasts until the page is closed.
    }
  });
}
