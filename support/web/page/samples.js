// Reads the game's sounds. `web/sounds.rs` in the crate warren-bundle writes and describes them.

/** @typedef {{rate: number, pcm: Int16Array}} Sample */

const HEADER_BYTES = 12;
/** How many earlier values a prediction uses, and how many values share a set of weights. */
const ORDER = 24;
const BLOCK = 2048;

/**
 * @param {Uint8Array} bytes The file, decompressed.
 * @returns {Map<string, Sample>} Each sound, by name.
 */
export function readSamples(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const samples = new Map();
  let at = 0;
  const take = (/** @type {number} */ length) => bytes.subarray(at, (at += length));
  while (at < bytes.length) {
    const [rate, count, nameLength] = [0, 4, 8].map((offset) => view.getUint32(at + offset, true));
    const name = new TextDecoder().decode(take(HEADER_BYTES + nameLength).subarray(HEADER_BYTES));
    const weightCount = ORDER * Math.ceil(count / BLOCK);
    const weights = Float64Array.from({ length: weightCount }, (_, index) => view.getFloat32(at + 4 * index, true));
    at += 4 * weightCount;
    samples.set(name, { rate, pcm: rebuild(weights, take(count), take(count)) });
  }
  return samples;
}

/**
 * Adds each stored error to its prediction.
 * @param {Float64Array} weights
 * @param {Uint8Array} low
 * @param {Uint8Array} high
 */
function rebuild(weights, low, high) {
  const padded = new Int16Array(ORDER + low.length);
  for (let index = 0; index < low.length; index++) {
    const firstWeight = ORDER * Math.floor(index / BLOCK);
    let sum = 0.5;
    for (let term = 0; term < ORDER; term++) sum += weights[firstWeight + term] * padded[index + term];
    const prediction = Math.min(Math.max(Math.floor(sum), -32768), 32767);
    const zigzag = low[index] | (high[index] << 8);
    // The array wraps the result to 16 bits.
    padded[ORDER + index] = prediction + ((zigzag >> 1) ^ -(zigzag & 1));
  }
  return padded.subarray(ORDER);
}
