// Reads a packed file of sounds: its coded bits, and the plain numbers and bytes after
// them. `web/coder.rs` in the crate warren-bundle writes the bits, and explains each step.

const CERTAIN = 4096;
const MOST_ODDS = 2047;
const SLOT_BITS = 20;
const MEMORY = 127;
const KINDS = 32;

const PROBABILITIES = new Int16Array(2 * MOST_ODDS + 1);
for (let [index, odds] = [0, 0.0003367756]; index < PROBABILITIES.length; index++) {
  PROBABILITIES[index] = Math.min(Math.max(Math.floor((CERTAIN * odds) / (1 + odds)), 1), CERTAIN - 1);
  odds *= 1.0039138893383475;
}
const LOG_ODDS = new Int16Array(CERTAIN);
for (let [wanted, index] = [0, 0]; wanted < CERTAIN; wanted++) {
  while (PROBABILITIES[index] < wanted) index++;
  LOG_ODDS[wanted] = index - MOST_ODDS;
}

export class Decoder {
  #file;
  /** Where the next coded byte is, and the next plain one. */
  #coded = 8;
  #plain;
  /** How far the coded number is into the interval, and the interval's width. */
  #offset;
  #range = 1 << 30;
  #slots = new Int32Array(3 << SLOT_BITS);
  #weights = new Int32Array(3 * KINDS).fill(26000);

  /** @param {Uint8Array} file */
  constructor(file) {
    const view = new DataView(file.buffer, file.byteOffset, file.length);
    this.#file = file;
    this.#plain = 4 + view.getUint32(0, true);
    this.#offset = view.getInt32(4);
  }

  /** Whether any plain bytes are left. */
  hasMore() {
    return this.#plain < this.#file.length;
  }

  /** @param {number} length */
  bytes(length) {
    return this.#file.subarray(this.#plain, (this.#plain += length));
  }

  /** @param {number} count */
  numbers(count) {
    const view = new DataView(this.bytes(4 * count).slice().buffer);
    return Array.from({ length: count }, (_, index) => view.getUint32(4 * index, true));
  }

  /**
   * The next bit, given its kind and its three contexts. This runs millions of times as the page
   * loads, so it makes no arrays.
   * @param {number} kind
   * @param {number} first
   * @param {number} second
   * @param {number} third
   */
  bit(kind, first, second, third) {
    const slots = this.#slots;
    const weights = this.#weights;
    const at = 3 * kind;
    const slot0 = hash(first) ^ kind;
    const slot1 = (1 << SLOT_BITS) | (hash(second) ^ kind);
    const slot2 = (2 << SLOT_BITS) | (hash(third) ^ kind);
    const odds0 = LOG_ODDS[(slots[slot0] >> 12) + 2048];
    const odds1 = LOG_ODDS[(slots[slot1] >> 12) + 2048];
    const odds2 = LOG_ODDS[(slots[slot2] >> 12) + 2048];
    const mixed = (weights[at] >> 4) * odds0 + (weights[at + 1] >> 4) * odds1 + (weights[at + 2] >> 4) * odds2;
    const probability = PROBABILITIES[clamp(mixed >> 12, MOST_ODDS) + MOST_ODDS];

    const bit = this.#narrow(probability);
    const error = (bit ? CERTAIN - 1 : 1) - probability;
    if (error !== 0) {
      weights[at] = adjusted(weights[at], odds0 * error);
      weights[at + 1] = adjusted(weights[at + 1], odds1 * error);
      weights[at + 2] = adjusted(weights[at + 2], odds2 * error);
    }
    slots[slot0] = learned(slots[slot0], bit);
    slots[slot1] = learned(slots[slot1], bit);
    slots[slot2] = learned(slots[slot2], bit);
    return bit;
  }

  /** The next bit, which was as likely to be 0 as 1. */
  noise() {
    return this.#narrow(CERTAIN / 2);
  }

  /**
   * @param {number} probabilityOfOne
   * @returns {number}
   */
  #narrow(probabilityOfOne) {
    const ones = Math.imul(this.#range >> 12, probabilityOfOne);
    const bit = this.#offset < ones ? 1 : 0;
    if (bit) {
      this.#range = ones;
    } else {
      this.#offset -= ones;
      this.#range -= ones;
    }
    while (this.#range < 1 << 22) {
      this.#offset = (this.#offset << 8) | this.#file[this.#coded++];
      this.#range <<= 8;
    }
    return bit;
  }
}

/** @type {(context: number) => number} */
const hash = (context) => Math.imul(context, 0x9e3779b1) >>> (32 - SLOT_BITS);

/** @type {(value: number, most: number) => number} */
const clamp = (value, most) => Math.min(Math.max(value, -most), most);

/** @type {(weight: number, change: number) => number} */
const adjusted = (weight, change) => clamp(weight + ((change + 1024) >> 11), 1 << 20);

/** @type {(slot: number, bit: number) => number} */
const learned = (slot, bit) => {
  const estimate = slot >> 8;
  const seen = slot & 255;
  const step = ((2 * ((bit ? 32767 : -32768) - estimate)) / (2 * seen + 3)) | 0;
  return ((estimate + step) << 8) | Math.min(seen + 1, MEMORY);
};
