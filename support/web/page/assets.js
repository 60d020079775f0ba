// Unpacks the game's archive of assets. `web/assets.rs` in the crate warren-bundle packs it, and
// explains the contexts.

import { Decoder } from "./coder.js";
import { SheetWriter } from "./sheet.js";

const HEADER_BYTES = 16;
const MARGIN = 8;
const [IS_OPAQUE, IS_WHITE, SAME_ROW] = [0, 1, 8];

/**
 * @param {Uint8Array} file The file, decompressed.
 * @returns {Uint8Array} The archive, byte for byte as it was built.
 */
export function readAssets(file) {
  const decoder = new Decoder(file);
  const header = decoder.bytes(HEADER_BYTES);
  const readBytes = () => decoder.bytes(decoder.numbers(1)[0]);
  // Each entry's name, then its data.
  const parts = [];
  while (decoder.hasMore()) {
    const name = readBytes();
    parts.push(name, new TextDecoder().decode(name).startsWith("images/") ? readSheet(decoder) : readBytes());
  }

  let end = HEADER_BYTES + 8 * parts.length;
  const archive = new Uint8Array(parts.reduce((sum, part) => sum + part.length, end));
  const view = new DataView(archive.buffer);
  archive.set(header);
  for (const [index, part] of parts.entries()) {
    archive.set(part, end);
    view.setUint32(HEADER_BYTES + 8 * index, end, true);
    view.setUint32(HEADER_BYTES + 8 * index + 4, (end += part.length), true);
  }
  return archive;
}

/** @param {Decoder} decoder */
function readSheet(decoder) {
  const [frameWidth, frameHeight, count] = decoder.numbers(3);
  const stride = frameWidth + MARGIN;
  const blank = new Uint8Array(stride * (frameHeight + 2 * MARGIN));
  const sheet = new SheetWriter(frameWidth, frameHeight);
  /** @type {Uint8Array[]} */
  const earlier = [];
  while (earlier.length < count) {
    const [left, top, width, height, solid, back] = decoder.numbers(6);
    const [pixels, reference] = [blank.slice(), earlier[earlier.length - back] ?? blank];
    const frame = { pixels, reference, stride, solid: solid > 0, hasReference: back > 0 };
    const corner = (top + MARGIN) * stride + left + MARGIN;
    for (let [start, history] = [corner, 0]; start < corner + height * stride; start += stride) {
      const same = frame.hasReference ? decoder.bit(SAME_ROW, history & 1, history & 7, history & 63) : 0;
      history = (history << 1) | same;
      if (same) pixels.set(reference.subarray(start, start + width), start);
      else readRow(decoder, frame, start, width);
    }
    sheet.add({ left, top, width, height, solid: frame.solid }, pixels.subarray(corner), stride);
    earlier.push(pixels);
  }
  return sheet.bytes();
}

/**
 * Fills in `width` pixels from `start`: 0 for clear, 1 for black and 2 for white.
 * @param {Decoder} decoder
 * @param {{pixels: Uint8Array, reference: Uint8Array, stride: number, solid: boolean, hasReference: boolean}} frame
 * @param {number} start
 * @param {number} width
 */
function readRow(decoder, { pixels, reference, stride, solid, hasReference }, start, width) {
  let row0 = 0, row1 = 0, row2 = 0, a = 0, b = 0, c = 0;
  for (let at = start - 3; at < start + width; at++) {
    row1 = ((row1 << 2) | pixels[at - stride + 3]) & 0x3fff;
    row2 = ((row2 << 2) | pixels[at - 2 * stride + 2]) & 0x3ff;
    a = ((a << 2) | reference[at - stride + 1]) & 63;
    b = ((b << 2) | reference[at + 1]) & 63;
    c = ((c << 2) | reference[at + stride + 1]) & 63;
    if (at < start) continue;
    const far = pixels[at - 3 * stride] | (pixels[at - 4 * stride] << 2) | (pixels[at - 8 * stride] << 4);
    const left = row0 & 3;
    const above = (row1 >> 4) & 63;
    const near = (row0 & 255) | (((row1 >> 2) & 0x3ff) << 8) | (((row2 >> 2) & 63) << 18);
    const wide = ((row0 & 255) | (row1 << 8) | (row2 << 22)) ^ Math.imul(far | ((row0 >> 14) << 6), 0x2c9be4d7);
    const both = left | (above << 2) | (a << 8) | (b << 14) | (c << 20);
    const variant = (hasReference ? 2 : 0) + (left === b >> 4 && above === a ? 4 : 0);
    if (solid || decoder.bit(IS_OPAQUE + variant, near, wide, both)) {
      pixels[at] = 1 + decoder.bit(IS_WHITE + variant, near, wide, both);
    }
    row0 = ((row0 << 2) | pixels[at]) & 0xffff;
  }
}
