// Reads the game's sounds. `web/sounds.rs` in the crate warren-bundle writes and describes them.

/** @typedef {{rate: number, pcm: Int16Array}} Sample */

const HEADER_BYTES = 13;

/**
 * @param {Uint8Array} bytes The file, decompressed.
 * @returns {Map<string, Sample>} Each sound, by name.
 */
export function readSamples(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const samples = new Map();
  for (let at = 0; at < bytes.length; ) {
    const [rate, count, nameLength] = [0, 4, 8].map((offset) => view.getUint32(at + offset, true));
    const rounds = bytes[at + 12];
    const low = at + HEADER_BYTES + nameLength;
    const high = low + count;
    const name = new TextDecoder().decode(bytes.subarray(at + HEADER_BYTES, low));
    const pcm = new Int16Array(count);
    for (let index = 0; index < count; index++) {
      const zigzag = bytes[low + index] | (bytes[high + index] << 8);
      pcm[index] = (zigzag >> 1) ^ -(zigzag & 1);
    }
    // Each running sum undoes one round of differences. The array wraps it to 16 bits.
    for (let round = 0; round < rounds; round++) {
      for (let index = 1; index < count; index++) pcm[index] += pcm[index - 1];
    }
    samples.set(name, { rate, pcm });
    at = high + count;
  }
  return samples;
}
