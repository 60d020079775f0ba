import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DESKTOP, ROOT, browserTest } from "./browser.js";

/** Written by the game itself, as on a Playdate. */
const DEVICE_SAVE = readFileSync(`${ROOT}tests/game/fixtures/save-v1.bin`);
const finished = async (tab) => Number((await tab.progress()).match(/finished: (\d+)/)[1]);

async function exportSave(tab) {
  await tab.press("Menu");
  await tab.press("Export");
  const files = [];
  for (const link of await tab.page.locator("#downloads a").all()) {
    const [download] = await Promise.all([tab.page.waitForEvent("download"), link.click()]);
    files.push({ name: download.suggestedFilename(), mimeType: "", buffer: readFileSync(await download.path()) });
  }
  await tab.press("Resume");
  return files;
}

browserTest("an exported save is the device's two files, and either carries the progress", DESKTOP, async (open) => {
  const tab = await open("#room=first-turn");
  await tab.finishFirstRoom();
  const files = await exportSave(tab);
  assert.deepEqual(files.map(({ name, buffer }) => `${name} ${buffer.subarray(0, 4)}`), ["save-a.bin WWSV", "save-b.bin WWSV"]);
  for (const file of files) {
    const other = await open("", { stranger: true });
    await other.page.setInputFiles("#import-picker", { ...file, name: "renamed", mimeType: "text/plain" });
    assert.match(await other.notice(), /was added to yours/);
    await other.go("");
    assert.equal(await finished(other), 1);
  }
});

browserTest("importing a device's save adds to the progress, and a damaged one changes nothing", DESKTOP, async (open) => {
  const tab = await open("#room=first-turn");
  await tab.finishFirstRoom();
  const before = await tab.progress();
  await tab.drop("save-a.bin", DEVICE_SAVE.subarray(0, -1));
  assert.match(await tab.notice(), /^“save-a.bin” was not imported: .*damaged/);
  assert.equal(await tab.progress(), before);

  await tab.drop("save-a (1).bin", DEVICE_SAVE);
  assert.match(await tab.notice(), /was added to yours/);
  const merged = await tab.progress();
  assert(merged !== before && (await finished(tab)) >= 1, merged);
  await tab.drop("save-b.bin", DEVICE_SAVE);
  await tab.notice();
  await tab.go("");
  assert.equal(await tab.progress(), merged);
});

browserTest("two tabs keep what both have won", DESKTOP, async (open) => {
  const [first, second] = [await open("#room=first-turn"), await open("#room=nutcracker")];
  await first.finishFirstRoom();
  await second.page.waitForFunction(() => localStorage.length > 0, null, { polling: 20 });
  const keys = { R: "ArrowRight", L: "ArrowLeft", U: "ArrowUp", D: "ArrowDown", A: "x", B: "z" };
  const replay = readFileSync(`${ROOT}tests/replays/rooms/nutcracker.buttons.replay`, "utf8");
  for (const [, frames, held] of replay.matchAll(/^(\d+) -?(\w*) 0$/gm)) {
    await second.hold([...held].map((letter) => keys[letter]), Number(frames));
  }
  await second.wait(8);
  assert.equal(await finished(second), 2);
  // Leaving saves once more, from the tab that knows of only one room.
  await first.go("");
  assert.equal(await finished(first), 2);
});

const refuse = () =>
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    },
  });

function fill() {
  for (let [size, key] = [1 << 22, 0]; size >= 1 && location.host; key++) {
    try {
      localStorage.setItem(key, "x".repeat(size));
    } catch {
      size /= 2;
    }
  }
}

for (const [state, before, message] of [["refused", refuse, /does not let the page store/], ["full", fill, /storage is full/]]) {
  browserTest(`with storage ${state}, it says so, plays on and can still export`, DESKTOP, async (open) => {
    const tab = await open("#room=first-turn", { before });
    await tab.finishFirstRoom();
    assert.match(await tab.notice(), message);
    assert.equal((await tab.run(5)).length, 5);
    const [file] = await exportSave(tab);
    const other = await open("", { stranger: true });
    await other.drop(file.name, file.buffer);
    await other.notice();
    assert.equal(await finished(other), 1);
  });
}
