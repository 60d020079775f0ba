// Exports and imports the save, as the same files that the Playdate keeps in its data folder.

import { toBlob } from "./bytes.js";
import { byId, make, quote } from "./dom.js";
import { showNotice } from "./notice.js";

/** Far more than any save, and little enough to read into memory. */
const MOST_SAVE_BYTES = 1 << 20;

const FAILURES = {
  refused:
    "This browser does not let the page store anything, so progress will be lost when it closes. " +
    "You can play on, and export your save from the menu.",
  full:
    "This browser’s storage is full, so nothing more can be saved in it. " +
    "You can play on, and export your save from the menu.",
  conflict:
    "Another tab has saved this game since this one loaded it, so this one did not save. " +
    "Reload to carry on from that save.",
};

/** @type {Set<string>} */
const reported = new Set();

/**
 * Tells the player that the game cannot save, once for each cause.
 * @param {import("./storage.js").Failure} failure
 */
export function reportFailure(failure) {
  if (!reported.has(failure)) showNotice(FAILURES[failure]);
  reported.add(failure);
}

export class Saves {
  #player;
  #folder;

  /**
   * @param {import("./player.js").Player} player
   * @param {import("./storage.js").DataFolder} folder
   */
  constructor(player, folder) {
    this.#player = player;
    this.#folder = folder;
    byId("export", HTMLButtonElement).addEventListener("click", () => this.#offerDownloads());
  }

  /** Brings the menu's account of the progress up to date, and takes down any stale downloads. */
  refresh() {
    const lines = this.#player.game.report().trim().split("\n");
    const progress = lines.filter((line) => !/^(screen|room|level):/.test(line));
    byId("progress", HTMLElement).textContent = progress.join("\n");
    const downloads = byId("downloads", HTMLElement);
    downloads.querySelectorAll("a").forEach((link) => URL.revokeObjectURL(link.href));
    downloads.replaceChildren();
  }

  /**
   * Whether a dropped file is meant as a save.
   * @param {File} file
   */
  recognises(file) {
    return this.#nameFor(file) !== undefined || file.name.toLowerCase().endsWith(".bin");
  }

  /** @param {File[]} files */
  async importFiles(files) {
    /** @type {Map<string, Uint8Array>} */
    const replacements = new Map();
    const merged = [];
    const refusals = [];
    for (const file of files) {
      const refusal = (/** @type {string} */ cause) => `${quote(file.name)} was not imported: ${cause}.`;
      if (file.size > MOST_SAVE_BYTES) {
        refusals.push(refusal("it is too large to be a save"));
        continue;
      }
      const bytes = new Uint8Array(await file.arrayBuffer());
      const { outcome, cause } = this.#player.game.importSave(bytes);
      const name = this.#nameFor(file);
      if (outcome === "merged") merged.push(quote(file.name));
      else if (outcome === "refused") refusals.push(refusal(cause));
      else if (name) replacements.set(name, bytes);
      else refusals.push(refusal(`this game’s save is ${this.#folder.saveNames().join(" and ") || "empty"}`));
    }

    if (replacements.size > 0 && refusals.length === 0) {
      const before = this.#folder.saveFiles();
      if (await this.#replaceSave(replacements)) {
        showNotice("The imported save has replaced this browser’s.", { Undo: () => this.#replaceSave(before) });
      }
    } else {
      const added = merged.length > 0 ? [`The progress in ${merged.join(" and ")} was added to yours.`] : [];
      showNotice([...added, ...refusals].join(" "));
    }
    this.refresh();
  }

  #offerDownloads() {
    // A game saves when it is locked, to the older of its two files. Twice brings both up to date.
    this.#player.game.handle("lock");
    this.#player.game.handle("lock");
    this.refresh();
    const links = [...this.#folder.saveFiles()].map(([name, bytes]) =>
      Object.assign(make("a", name), { download: name, href: URL.createObjectURL(toBlob(bytes)) }),
    );
    const advice = links.length > 0 ? "Download each file, and keep them together:" : "Nothing has been saved yet.";
    byId("downloads", HTMLElement).replaceChildren(make("p", advice), ...links);
    links[0]?.focus();
  }

  /**
   * For a game that cannot merge saves: swaps the files, and starts it again. Returns whether
   * they could be stored.
   * @param {Map<string, Uint8Array>} files
   */
  async #replaceSave(files) {
    const stored = this.#folder.replaceSave(files);
    if (stored) await this.#player.restart();
    else showNotice("The save could not be stored in this browser, so nothing was changed.");
    this.refresh();
    return stored;
  }

  /**
   * Which of the game's files this is. A browser names a second download `save-a (1).bin`.
   * @param {File} file
   */
  #nameFor(file) {
    const plain = file.name.replace(/ ?\(\d+\)/, "").toLowerCase();
    return this.#folder.saveNames().find((name) => name.toLowerCase() === plain);
  }
}
