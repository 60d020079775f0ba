// Loads the game, and connects it to the page.

import { decompress } from "./bytes.js";
import { byId, quote } from "./dom.js";
import { Game } from "./game.js";
import { Gamepads } from "./input/gamepad.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { listenToTouch } from "./input/touch.js";
import { Menu } from "./menu.js";
import { hideNotice, showNotice } from "./notice.js";
import { Player } from "./player.js";
import { Rooms } from "./rooms.js";
import { readSamples } from "./samples.js";
import { Saves, reportFailure } from "./saves.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";
import { DataFolder, bindSetting } from "./storage.js";

const { bundleId = "", build = "" } = document.documentElement.dataset;
const status = byId("status", HTMLElement);

/**
 * The build's hash in the address keeps a cache from mixing the files of two builds.
 * @param {string} name
 */
async function download(name) {
  const response = await fetch(`${name}?${build}`).catch(() => null);
  if (!response?.ok) throw new Error(`${name} could not be downloaded. Reload the page to try again.`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {string} name */
async function downloadCompressed(name) {
  const bytes = await decompress(await download(name), Infinity).catch(() => null);
  if (!bytes) throw new Error(`${name} is damaged. Reload the page to try again.`);
  return bytes;
}

/**
 * Gives the speaker each sound as it is unpacked, and lets the game run in between.
 * @param {Speaker} speaker
 * @param {string[]} names In the order that cues number them.
 */
async function loadSounds(speaker, names) {
  for (const [name, sample] of readSamples(await downloadCompressed("sounds.bin"))) {
    if (names.includes(name)) speaker.samples[names.indexOf(name)] = sample;
    await new Promise((resume) => setTimeout(resume));
  }
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Passes on the files that are dropped on the page or chosen in the menu.
 * @param {Rooms} rooms
 * @param {Saves} saves
 */
function acceptFiles(rooms, saves) {
  /** @type {(saveFiles: File[], roomFiles: File[]) => Promise<void>} */
  const open = async (saveFiles, roomFiles) => {
    try {
      for (const file of roomFiles) await rooms.openFile(file);
      if (saveFiles.length > 0) await saves.importFiles(saveFiles);
    } catch (error) {
      const names = [...roomFiles, ...saveFiles].map((file) => quote(file.name));
      showNotice(`${names.join(", ")} could not be read: ${messageOf(error)}`);
    }
  };
  /** @type {(buttonId: string, take: (files: File[]) => void) => void} */
  const pickWith = (buttonId, take) => {
    const picker = byId(`${buttonId}-picker`, HTMLInputElement);
    byId(buttonId, HTMLElement).addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      take([...(picker.files ?? [])]);
      // Choosing the same file again is then a change too.
      picker.value = "";
    });
  };
  pickWith("import", (files) => open(files, []));
  pickWith("open-room", (files) => open([], files));

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    const saveFiles = files.filter((file) => saves.recognises(file));
    open(saveFiles, files.filter((file) => !saveFiles.includes(file)));
  });
}

/** @param {Player} player */
function pauseWhileHidden(player) {
  const update = () => (document.hidden ? player.pause("hidden") : player.resume("hidden"));
  document.addEventListener("visibilitychange", update);
  addEventListener("pageshow", update);
  addEventListener("pagehide", () => player.pause("hidden"));
  update();
}

/**
 * Calls `refresh` at each refresh of the monitor, until it throws.
 * @param {(now: number) => void} refresh
 * @returns {Promise<never>}
 */
function runForEver(refresh) {
  return new Promise((_, reject) => {
    requestAnimationFrame(function next(now) {
      try {
        refresh(now);
        requestAnimationFrame(next);
      } catch (error) {
        reject(error);
      }
    });
  });
}

async function main() {
  status.replaceChildren("Loading…");
  const [screen, speaker] = [new Screen(), new Speaker()];
  bindSetting(byId("stretch", HTMLInputElement), (on) => screen.setStretched(on));
  byId("enlarge", HTMLElement).addEventListener("click", () => byId("stretch", HTMLElement).click());
  bindSetting(byId("sound", HTMLInputElement), (on) => speaker.setMuted(!on));

  const [module, assets] = await Promise.all([
    download("game.wasm").then((bytes) => WebAssembly.compile(bytes)),
    downloadCompressed("assets.bin"),
  ]);
  const folder = new DataFolder(bundleId, reportFailure);
  const startGame = () => Game.start(module, assets, Date.now() >>> 0, folder);
  const player = new Player(await startGame(), startGame, screen, speaker);
  // The sounds are slow to unpack, and the game can begin without them.
  loadSounds(speaker, player.game.sampleNames()).catch((error) => showNotice(`There is no sound: ${messageOf(error)}`));

  const saves = new Saves(player, folder);
  const menu = new Menu(player, () => [saves, rooms].forEach((part) => part.refresh()));
  const rooms = new Rooms(player, folder, menu);

  listenToTouch(player.controls);
  listenToKeyboard(player.controls, {
    isPaused: () => player.isPaused(),
    openMenu: () => menu.open(),
    chooseByKey: (key) => menu.chooseByKey(key),
  });
  acceptFiles(rooms, saves);
  pauseWhileHidden(player);
  addEventListener("hashchange", () => {
    hideNotice();
    rooms.followLink();
  });
  await rooms.followLink();

  status.hidden = true;
  const gamepads = new Gamepads();
  await runForEver((now) => {
    menu.takeGamepad(gamepads.poll(player.controls, player.isPaused()));
    player.refresh(now);
  });
}

main().catch((error) => {
  status.replaceChildren(`The game cannot run: ${messageOf(error)}`);
  status.hidden = false;
  console.error(error);
});
