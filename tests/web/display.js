import assert from "node:assert/strict";
import { DESKTOP, UPRIGHT, browserTest, warren } from "./browser.js";

browserTest("the game runs at 50 frames a second on any monitor", DESKTOP, async (open) => {
  const tab = await open();
  await tab.run(1);
  for (const hertz of [24, 30, 60, 75, 120, 144, 240]) {
    const inputs = await tab.run(2 * hertz, hertz);
    assert(Math.abs(inputs.length - 100) <= 1, `${inputs.length} frames in 2 s at ${hertz} Hz`);
    assert(inputs.every(({ missed }) => missed === 0));
  }
  // A minute's stall is not made up for.
  assert.deepEqual((await tab.run(1, 1 / 60)).map(({ missed }) => missed), [10, 0, 0, 0, 0]);
});

browserTest("the canvas shows the frame that the desktop does", DESKTOP, async (open) => {
  const tab = await open("#room=first-turn");
  await tab.hold(["ArrowRight"], 30);
  const png = warren("replay", "tests/web/fixtures/walk.replay", "--png", "-");
  const shown = await tab.picture();
  await tab.page.evaluate(async (bytes) => {
    const canvas = Object.assign(document.getElementById("screen"), { width: 400, height: 240 });
    canvas.getContext("2d").drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
  }, [...png]);
  assert(shown === (await tab.picture()));
});

for (const [device, sizes] of [
  [DESKTOP, [[1366, 660, 2], [1920, 950, 3], [1100, 640, 2], [800, 600, 1], [700, 900, 1]]],
  [{ ...DESKTOP, deviceScaleFactor: 1.25 }, [[1536, 730, 3]]],
  [UPRIGHT, [[390, 664, 2], [430, 740, 3], [844, 390, 4], [750, 340, 3], [820, 1100, 6]]],
  [{ ...UPRIGHT, deviceScaleFactor: 2 }, [[320, 480, 1], [568, 300, 1], [667, 375, 2]]],
]) {
  const ratio = device.deviceScaleFactor ?? 1;
  browserTest(`pixels are whole and every control is in view, at a pixel ratio of ${ratio}`, device, async (open) => {
    const { page } = await open();
    for (const [width, height, scale] of sizes) {
      await page.setViewportSize({ width, height });
      await page.screenshot({ clip: { x: 0, y: 0, width: 1, height: 1 } });
      const parts = await page.locator("#screen, #dpad, #crank, .round, #open-menu, h1, footer").all();
      const boxes = (await Promise.all(parts.map((part) => part.boundingBox()))).filter(Boolean);
      const size = [boxes[0].width, boxes[0].height].map((side) => Math.round(side * ratio));
      assert.deepEqual(size, [400 * scale, 240 * scale], `${width}x${height}`);
      for (const [index, a] of boxes.entries()) {
        const what = `${width}x${height}: ${JSON.stringify(a)}`;
        assert(a.x >= 0 && a.y >= 0 && a.x + a.width <= width && a.y + a.height <= height, what);
        const overlaps = (b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
        assert(!boxes.slice(0, index).some(overlaps), what);
      }
    }
  });
}

browserTest("it pauses and saves when hidden, and follows the reduced-motion setting", DESKTOP, async (open) => {
  const tab = await open();
  const setHidden = (value) =>
    tab.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  assert.equal((await tab.run(1))[0].reduceFlashing, 0);
  await setHidden(true);
  assert.deepEqual(await tab.run(500), []);
  assert.match(await tab.page.evaluate(() => Object.keys(localStorage).join()), /save-a\.bin/);
  await tab.page.emulateMedia({ reducedMotion: "reduce" });
  await setHidden(false);
  assert.deepEqual((await tab.run(1)).map(({ reduceFlashing, missed }) => [reduceFlashing, missed]), [[1, 0]]);
});

/** Runs in the page: puts a meter between the game and the sound card. */
function listen() {
  window.AudioContext = class extends AudioContext {
    meter = (window.meter = new AnalyserNode(this, { fftSize: 32768 }));
    get destination() {
      this.meter.connect(super.destination);
      return this.meter;
    }
  };
}

browserTest("on the browser's own clock, sound starts at the first press and stops in the menu", DESKTOP, async (open) => {
  const tab = await open("", { realTime: true, before: listen });
  await tab.page.waitForFunction(() => inputs.length > 10);
  assert.equal(await tab.page.evaluate(() => typeof meter), "undefined");
  await tab.keyboard.press("ArrowRight");
  await tab.page.waitForFunction(() => {
    const wave = new Float32Array(meter.fftSize);
    meter.getFloatTimeDomainData(wave);
    return wave.some((value) => value > 0.03);
  });
  await tab.press("Menu");
  await tab.page.waitForFunction(() => meter.context.state === "suspended");
});
