// Unpacks the assets or the sounds on standard input as the page does, and prints their hashes.

import { createHash } from "node:crypto";
import { json } from "node:stream/consumers";
import { unpackAssets, unpackSounds } from "./site.js";

const md5 = (bytes) => createHash("md5").update(bytes).digest("hex");
const { assets, sounds } = await json(process.stdin);
if (assets) console.log(md5(await unpackAssets(Buffer.from(assets))));
if (sounds) {
  for (const [name, { rate, pcm }] of await unpackSounds(Buffer.from(sounds))) console.log(name, rate, md5(pcm));
}
