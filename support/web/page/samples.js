// Reads the game's sounds. `web/sounds.rs` in the crate warren-bundle writes and describes them.

import { Decoder } from "./coder.js";

/** @typedef {{rate: number, pcm: Int16Array}} Sample */

/** How many earlier values a prediction uses, and how many values share a set of weights. */
const ORDER = 24;
const BLOCK = 2048;
const TOP_BIT = 31;

/**
 * @param {Uint8Array} file The file, decompressed.
 * @returns {Generator<[string, Sample]>} Each sound's name and the sound, unpacked when it is asked for.
 */
export function* readSamples(file) {
  const decoder = new Decoder(file);
  while (decoder.hasMore()) {
    const [rate, count, nameLength] = decoder.numbers(3);
    const name = new TextDecoder().decode(decoder.bytes(nameLength));
    const bits = Uint32Array.from(decoder.numbers(ORDER * Math.ceil(count / BLOCK)));
    yield [name, { rate, pcm: rebuild(new Float32Array(bits.buffer), readErrors(decoder, count)) }];
  }
}

/**
 * @param {Decoder} decoder
 * @param {number} count
 */
function readErrors(decoder, count) {
  const errors = new Uint16Array(count);
  let recent = 0, usual = 0;
  for (let index = 0; index < count; index++) {
    const fast = level(recent), slow = level(usual);
    const both = (fast >> 1) | ((slow >> 1) << 8);
    let node = 1;
    while (node < 16) node = 2 * node + decoder.bit(node, fast << 5, slow << 5, both << 5);
    let length = node - 16;
    if (length === 15) length += decoder.noise();
    let error = Math.min(length, 1);
    if (length > 1) error = 2 + decoder.bit(TOP_BIT, (fast << 5) | length, (slow << 5) | length, (both << 5) | length);
    for (let bit = 2; bit < length; bit++) error = 2 * error + decoder.noise();
    errors[index] = error;
    recent += (16 * error - recent) >> 2;
    usual += (16 * error - usual) >> 5;
  }
  return errors;
}

/** @param {number} size */
function level(size) {
  const shift = Math.max(29 - Math.clz32(size), 0);
  return 4 * shift + (size >> shift);
}

/**
 * Adds each stored error to its prediction.
 * @param {Float32Array} weights
 * @param {Uint16Array} errors
 */
function rebuild(weights, errors) {
  const padded = new Int16Array(ORDER + errors.length);
  for (let index = 0; index < errors.length; index++) {
    const firstWeight = ORDER * Math.floor(index / BLOCK);
    let sum = 0.5;
    for (let term = 0; term < ORDER; term++) sum += weights[firstWeight + term] * padded[index + term];
    const prediction = Math.min(Math.max(Math.floor(sum), -32768), 32767);
    const zigzag = errors[index];
    // The array wraps the result to 16 bits.
    padded[ORDER + index] = prediction + ((zigzag >> 1) ^ -(zigzag & 1));
  }
  return padded.subarray(ORDER);
}
