// Prints the name, rate and hash of each of the game's sounds, as the page unpacks it.

import { createHash } from "node:crypto";
import { importScript, startGame, unpack } from "./site.js";

const { readSamples } = await importScript("samples.js");
const samples = readSamples(unpack("sounds.bin"));
for (const name of (await startGame(0)).sampleNames()) {
  const { rate, pcm } = samples.get(name);
  console.log(name, rate, createHash("md5").update(pcm).digest("hex"));
}
