// Unpacks the sounds on standard input as the page does, and prints their hashes.

import { createHash } from "node:crypto";
import { json } from "node:stream/consumers";
import { unpackSounds } from "./site.js";

const md5 = (bytes) => createHash("md5").update(bytes).digest("hex");
const { sounds } = await json(process.stdin);
for (const [name, { rate, pcm }] of await unpackSounds(Buffer.from(sounds))) console.log(name, rate, md5(pcm));
