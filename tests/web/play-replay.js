// Plays the steps on standard input, and prints what `support/cli/tests/web` expects of the desktop.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { json } from "node:stream/consumers";
import { startGame } from "./site.js";

const md5 = (bytes) => createHash("md5").update(bytes).digest("hex");
const { seed, level, steps } = await json(process.stdin);
const files = new Map();
const game = await startGame(seed, files);
if (level) assert(game.openLevel(level));

const lines = [];
for (const step of steps) {
  if (step.event) {
    game.handle(step.event);
  } else if (step.title) {
    game.choose(game.menu().findIndex(({ title }) => title === step.title), step.checked);
  } else {
    game.step(step);
    const cues = game.cues.map(({ voice, sample, rate, volume }) => [voice, sample, rate * 65536, volume * 65536]);
    lines.push([md5(game.display()), ...cues].join(" "));
  }
}
for (const name of [...files.keys()].sort()) lines.push(`${name} ${md5(files.get(name))}`);
console.log(lines.join("\n"));
