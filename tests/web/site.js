// Loads a built site's game in Node, through the site's own scripts.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";

const folder = process.argv[2];
const read = (name) => readFileSync(join(folder, name));

export const unpack = (name) => inflateSync(read(name));

// Node takes a `.js` file outside a package for CommonJS, so the script is imported by its text.
export const importScript = (name) => import(`data:text/javascript;base64,${read(name).toString("base64")}`);

export async function startGame(seed, files = new Map()) {
  const { Game } = await importScript("game.js");
  return Game.start(await WebAssembly.compile(read("game.wasm")), unpack("assets.bin"), seed, {
    read: (name) => files.get(name) ?? null,
    write: (name, bytes) => Boolean(files.set(name, bytes)),
    list: () => [],
    changedElsewhere: () => false,
  });
}
