// Loads a built site's game in Node, through the site's own scripts.

import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { inflateSync } from "node:zlib";

// Node takes a `.js` file outside a package for CommonJS, so the site is copied into one.
const folder = mkdtempSync(join(tmpdir(), "site-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
cpSync(process.argv[2], folder, { recursive: true });
writeFileSync(join(folder, "package.json"), '{"type": "module"}');

const read = (name) => readFileSync(join(folder, name));
const importScript = (name) => import(pathToFileURL(join(folder, name)).href);
const inflate = (bytes) => new Uint8Array(inflateSync(bytes));

export const unpackSounds = async (bytes) => (await importScript("samples.js")).readSamples(inflate(bytes));

export async function startGame(seed, files = new Map()) {
  const { Game } = await importScript("game.js");
  return Game.start(await WebAssembly.compile(read("game.wasm")), inflate(read("assets.bin")), seed, {
    read: (name) => files.get(name) ?? null,
    write: (name, bytes) => Boolean(files.set(name, bytes)),
    list: () => [],
    changedElsewhere: () => false,
  });
}
