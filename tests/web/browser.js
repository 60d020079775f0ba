// Serves the game with `warren web --serve`, and opens it in Chromium.
//
// WARREN names the command, and CHROMIUM the browser if it is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const WARREN = process.env.WARREN ?? `${ROOT}target/debug/warren`;

export const DESKTOP = { viewport: { width: 1366, height: 660 } };
export const UPRIGHT = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...UPRIGHT, viewport: { width: 844, height: 390 } };

/** What the command prints on standard output. */
export const warren = (...words) => execFileSync(WARREN, words, { cwd: ROOT, stdio: "pipe" });

const server = spawn(WARREN, ["web", "--serve", "0"], { cwd: process.env.GAME ?? ROOT, stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => server.kill());
export const url = await (async () => {
  for await (const line of createInterface(server.stdout)) if (line.startsWith("http")) return line;
  throw new Error("`warren web --serve` gave no address");
})();

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
after(async () => {
  await browser.close();
  server.kill();
});

/** Runs in the page: records each frame's input, and lets the test be the monitor. */
function instrument(realTime) {
  window.inputs = [];
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...parts) => {
    const { exports } = await instantiate(...parts);
    const step = (...numbers) => {
      const [buttons, crank, docked, reduceFlashing, , missed] = numbers;
      inputs.push({ buttons, crank: crank / 65536, docked, reduceFlashing, missed });
      return exports.step(...numbers);
    };
    return { exports: { ...exports, step } };
  };
  if (realTime) return;
  let [now, waiting] = [0, []];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.refresh = (times, hertz) => {
    for (let time = 0; time < times; time++) {
      now += 1000 / hertz;
      waiting.splice(0).forEach((callback) => callback(now));
    }
    return inputs.splice(0);
  };
}

/** The game in one tab. */
class Tab {
  constructor(page) {
    this.page = page;
    this.keyboard = page.keyboard;
  }

  async go(address) {
    await this.page.goto("about:blank");
    await this.page.goto(new URL(address, url).href);
    await this.page.waitForSelector("#status", { state: "hidden" });
  }

  /** Lets the monitor refresh, and returns the input of each frame that was played. */
  run(times, hertz = 50) {
    return this.page.evaluate(([times, hertz]) => refresh(times, hertz), [times, hertz]);
  }

  async hold(keys, frames) {
    for (const key of keys) await this.keyboard.down(key);
    const inputs = await this.run(frames);
    for (const key of keys) await this.keyboard.up(key);
    return inputs;
  }

  /** The screen's name, and the room's. */
  place() {
    return this.page.getAttribute("#screen", "aria-label");
  }

  async notice() {
    const text = await this.page.textContent("#notice p");
    await this.page.click("#notice >> text=OK");
    return text;
  }

  press(name) {
    return this.page.getByRole("button", { name }).click();
  }

  async progress() {
    await this.press("Menu");
    const text = await this.page.textContent("#progress");
    await this.press("Resume");
    return text;
  }

  /** Part of the game's picture, in its own pixels, as a string of ones and zeros. */
  picture([left, top, width, height] = [0, 0, 400, 240]) {
    return this.page.evaluate(([left, top, width, height]) => {
      const small = new OffscreenCanvas(400, 240).getContext("2d");
      small.imageSmoothingEnabled = false;
      small.drawImage(document.getElementById("screen"), 0, 0, 400, 240);
      const reds = small.getImageData(left, top, width, height).data.filter((_, index) => index % 4 === 0);
      return reds.map((red) => red > 128).join("");
    }, [left, top, width, height]);
  }

  async drop(name, bytes) {
    const dataTransfer = await this.page.evaluateHandle(([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      return transfer;
    }, [name, Buffer.from(bytes).toString("base64")]);
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  /** Plays the first room by keyboard, from its start until the next room has begun. */
  async finishFirstRoom() {
    await this.hold(["ArrowRight"], 57);
    await this.hold(["e"], 70);
    await this.hold(["ArrowRight"], 160);
    await this.wait(8);
  }

  /** Lets the game play on, with few refreshes because drawing them is slow. */
  wait(seconds) {
    return this.run(10 * seconds, 10);
  }
}

/**
 * Declares a test, and gives it `open(address, options)`. Tabs share their storage unless one is
 * opened with `stranger`. The test fails on any error in a console, or any request to another host.
 */
export function browserTest(name, device, body) {
  test(name, async () => {
    const [contexts, complaints] = [[], []];
    const open = async (address = "", { before, realTime = false, stranger = false } = {}) => {
      if (stranger || contexts.length === 0) contexts.push(await browser.newContext(device));
      const page = await contexts.at(-1).newPage();
      page.on("console", (line) => ["error", "warning"].includes(line.type()) && complaints.push(line.text()));
      page.on("pageerror", (error) => complaints.push(String(error)));
      page.on("request", (request) => request.url().includes(url) || complaints.push(request.url()));
      await page.addInitScript(instrument, realTime);
      if (before) await page.addInitScript(before);
      const tab = new Tab(page);
      await tab.go(address);
      return tab;
    };
    try {
      await body(open);
      assert.deepEqual(complaints, []);
    } finally {
      for (const context of contexts) await context.close();
    }
  });
}
