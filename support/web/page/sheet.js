// Lays frames out as a sheet, exactly as `images/writer.rs` in the crate warren-assets does. The
// engine's `gfx/sheet.rs` describes the layout.

const STRIP = 24;
const BAND = 256;
const SOLID = 2 ** 31;
/** A row of a strip is one number here: its white bits times this, plus its mask. */
const WHITE_PLACE = 2 ** STRIP;

/** @typedef {{left: number, top: number, width: number, height: number, solid: boolean}} OpaquePart */

export class SheetWriter {
  #size;
  /** Each frame, and where in `#strips` it starts. @type {[OpaquePart, number][]} */
  #frames = [];
  /** @type {number[]} */
  #strips = [];
  /** For each strip, where it and its frame start in `#strips`, and its palette in `#rows`. @type {number[][]} */
  #palettes = [];
  /** Every palette, one after another. @type {number[]} */
  #rows = [];
  /** The rows of the last palette, which can still grow. @type {Map<number, number>} */
  #palette = new Map();
  /** Where each frame so far starts, so that one that comes again is stored once. @type {Map<string, number>} */
  #known = new Map();

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.#size = [width, height];
  }

  /**
   * Adds a frame.
   * @param {OpaquePart} part
   * @param {Uint8Array} pixels From that part's top left on: 0 for clear, 1 for black and 2 for white.
   * @param {number} stride
   */
  add(part, pixels, stride) {
    const strips = [];
    for (let band = 0; band < part.height; band += BAND) {
      for (let x = 0; x < part.width; x += STRIP) {
        const strip = [];
        const width = Math.min(STRIP, part.width - x);
        for (let y = band; y < Math.min(band + BAND, part.height); y++) strip.push(readRow(pixels, y * stride + x, width));
        strips.push(strip);
      }
    }
    const key = strips.join(";");
    const start = this.#known.get(key) ?? this.#strips.length;
    if (!this.#known.has(key)) strips.forEach((strip) => this.#addStrip(start, strip));
    this.#known.set(key, start);
    this.#frames.push([part, start]);
  }

  /**
   * @param {number} frameStart
   * @param {number[]} strip
   */
  #addStrip(frameStart, strip) {
    const palette = this.#palette;
    if (palette.size + new Set(strip.filter((row) => !palette.has(row))).size > BAND) palette.clear();
    this.#palettes.push([this.#strips.length, frameStart, this.#rows.length - palette.size]);
    this.#strips.push(0, 0, 0, 0);
    for (const row of strip) {
      const index = palette.get(row) ?? palette.size;
      if (index === palette.size) {
        palette.set(row, index);
        this.#rows.push(row);
      }
      this.#strips.push(index);
    }
  }

  bytes() {
    const stripsStart = 6 + 12 * this.#frames.length;
    const rowsStart = stripsStart + this.#strips.length;
    const bytes = new Uint8Array(rowsStart + 6 * this.#rows.length);
    const view = new DataView(bytes.buffer);
    /** @type {(at: number, numbers: number[]) => void} */
    const setHalves = (at, numbers) => numbers.forEach((number, index) => view.setUint16(at + 2 * index, number, true));

    setHalves(0, [...this.#size, this.#frames.length]);
    for (const [index, [{ left, top, width, height, solid }, start]] of this.#frames.entries()) {
      setHalves(6 + 12 * index, [left, top, width, height]);
      view.setUint32(14 + 12 * index, stripsStart + start + (solid ? SOLID : 0), true);
    }
    bytes.set(this.#strips, stripsStart);
    for (const [strip, frame, palette] of this.#palettes) {
      view.setUint32(stripsStart + strip, this.#strips.length - frame + 6 * palette, true);
    }
    this.#rows.forEach((row, index) => {
      view.setUint16(rowsStart + 6 * index, row / 2 ** 32);
      view.setUint32(rowsStart + 6 * index + 2, row >>> 0);
    });
    return bytes;
  }
}

/**
 * @param {Uint8Array} pixels
 * @param {number} start
 * @param {number} width
 */
function readRow(pixels, start, width) {
  let white = 0, mask = 0;
  for (let x = 0; x < width; x++) {
    const pixel = pixels[start + x];
    white |= (pixel >> 1) << (STRIP - 1 - x);
    mask |= ((pixel + 1) >> 1) << (STRIP - 1 - x);
  }
  return white * WHITE_PLACE + mask;
}
