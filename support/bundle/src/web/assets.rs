//! Packs a game's archive of assets, with no loss. `page/assets.js` in `support/web` makes the same
//! archive from the result.
//!
//! Most of an archive is sheets of pictures, which are laid out to be drawn quickly. Here they are
//! turned back into pixels, and the [coder](super::coder) predicts each pixel from those before it
//! and from the most similar earlier frame. That takes a third of the bytes that zlib would.
//!
//! The coded pixels are followed by the rest, in which each number is 4 bytes, little-endian:
//!
//! | For | There is |
//! |---|---|
//! | The archive | Its header, 16 bytes |
//! | Each entry | The length of its name, and its name |
//! | …if it is in `images` | Its frames' width and height, and how many there are. For each: the left, top, width and height of its opaque part, 1 if that has no holes, and how many frames back its reference is, or 0 |
//! | …otherwise | Its length, and its bytes |

use anyhow::{Result, anyhow};
use warren::game::internals::Archive;
use warren::gfx::{Canvas, Sheet, Sprite};
use warren::platform::{FRAME_BYTES, HEIGHT, ROW_BYTES, WIDTH};

use super::coder::Encoder;

const HEADER_BYTES: usize = 16;
/// How many earlier frames are tried as a frame's reference.
const SEARCHED_FRAMES: usize = 64;
/// A frame has this many clear pixels round it, so that every pixel has all its neighbours.
const MARGIN: usize = 8;

const CLEAR: u8 = 0;
const BLACK: u8 = 1;
const WHITE: u8 = 2;

// The kinds of bit. The last two have four variants each, two apart.
const SAME_ROW: usize = 8;
const IS_OPAQUE: usize = 0;
const IS_WHITE: usize = 1;

pub fn pack(archive: &[u8]) -> Result<Vec<u8>> {
    let entries = Archive::new(archive).map_err(|error| anyhow!("{error}"))?;
    let (mut coder, mut rest) = (Encoder::new(), archive[..HEADER_BYTES].to_vec());
    for (name, bytes) in entries.under("") {
        put_numbers(&mut rest, [name.len()]);
        rest.extend(name.as_bytes());
        if name.starts_with("images/") {
            let sheet = Sheet::new(bytes).ok_or_else(|| anyhow!("{name} is damaged"))?;
            pack_sheet(sheet, &mut coder, &mut rest);
        } else {
            put_numbers(&mut rest, [bytes.len()]);
            rest.extend(bytes);
        }
    }
    Ok(coder.finish(&rest))
}

fn put_numbers<const N: usize>(out: &mut Vec<u8>, numbers: [usize; N]) {
    out.extend(
        numbers
            .iter()
            .flat_map(|&number| (number as u32).to_le_bytes()),
    );
}

fn pack_sheet(sheet: Sheet<'_>, coder: &mut Encoder, rest: &mut Vec<u8>) {
    let size = [sheet.width(), sheet.height()].map(|side| side as usize);
    put_numbers(rest, [size[0], size[1], sheet.frames()]);
    let stride = size[0] + MARGIN;
    let blank = vec![CLEAR; stride * (size[1] + 2 * MARGIN)];
    let mut earlier: Vec<Vec<u8>> = Vec::new();
    for sprite in (0..sheet.frames()).map(|index| sheet.frame(index)) {
        let mut pixels = blank.clone();
        read_pixels(sprite, |x, y, pixel| {
            pixels[(y + MARGIN) * stride + x + MARGIN] = pixel
        });
        let opaque = sprite.bounds(0, 0);
        let opaque = [
            opaque.min_x(),
            opaque.min_y(),
            opaque.width(),
            opaque.height(),
        ];
        let [left, top, width, height] = opaque.map(|number| number as usize);
        let solid = pixels.iter().filter(|&&pixel| pixel != CLEAR).count() == width * height;

        let unlike = |other: &[u8]| other.iter().zip(&pixels).filter(|(a, b)| a != b).count();
        let candidates = (1..).zip(earlier.iter().rev().take(SEARCHED_FRAMES));
        let best = candidates.min_by_key(|(_, other)| unlike(other));
        let (back, reference) = best.unwrap_or((0, &blank));
        put_numbers(rest, [left, top, width, height, solid.into(), back]);

        let frame = Frame {
            pixels: &pixels,
            reference,
            stride,
            solid,
            has_reference: back > 0,
        };
        let mut history = 0;
        for y in top..top + height {
            let start = (y + MARGIN) * stride + left + MARGIN;
            let same = pixels[start..][..width] == reference[start..][..width];
            if frame.has_reference {
                coder.put(same, SAME_ROW, [history & 1, history & 7, history & 63]);
                history = history << 1 | u32::from(same);
            }
            if !(frame.has_reference && same) {
                frame.pack_row(start, width, coder);
            }
        }
        earlier.push(pixels);
    }
}

/// Finds each of a sprite's pixels by drawing it on black and on white, a screenful at a time.
fn read_pixels(sprite: Sprite<'_>, mut found: impl FnMut(usize, usize, u8)) {
    let (width, height) = (sprite.width() as usize, sprite.height() as usize);
    for top in (0..height).step_by(HEIGHT) {
        for left in (0..width).step_by(WIDTH) {
            let [on_black, on_white] = [0, 0xff].map(|paper| {
                let mut frame = [paper; FRAME_BYTES];
                Canvas::new(&mut frame).blit(sprite, -(left as i32), -(top as i32));
                frame
            });
            for y in 0..HEIGHT.min(height - top) {
                for x in 0..WIDTH.min(width - left) {
                    let (byte, bit) = (y * ROW_BYTES + x / 8, 0x80 >> (x % 8));
                    match (on_black[byte] & bit, on_white[byte] & bit) {
                        (0, 0) => found(left + x, top + y, BLACK),
                        (0, _) => {}
                        _ => found(left + x, top + y, WHITE),
                    }
                }
            }
        }
    }
}

/// A frame that is being packed, and the one that it is predicted from.
struct Frame<'f> {
    pixels: &'f [u8],
    reference: &'f [u8],
    stride: usize,
    solid: bool,
    has_reference: bool,
}

impl Frame<'_> {
    /// Codes `width` pixels from `start`. Their contexts are drawn from these neighbours:
    ///
    /// ```text
    ///         f               the same column, 3, 4 and 8 rows up
    ///     2 2 2 2 2           in the reference:  a a a
    ///   1 1 1 1 1 1 1                            b b b
    /// 0 0 0 0 ?                                  c c c
    /// ```
    fn pack_row(&self, start: usize, width: usize, coder: &mut Encoder) {
        let stride = self.stride;
        let own = |at: usize| u32::from(self.pixels[at]);
        let other = |at: usize| u32::from(self.reference[at]);
        // Each holds a row's neighbours, two bits apiece, with the rightmost lowest.
        let [mut row0, mut row1, mut row2, mut a, mut b, mut c] = [0_u32; 6];
        for at in start - 3..start + width {
            row1 = (row1 << 2 | own(at - stride + 3)) & 0x3fff;
            row2 = (row2 << 2 | own(at - 2 * stride + 2)) & 0x3ff;
            a = (a << 2 | other(at - stride + 1)) & 63;
            b = (b << 2 | other(at + 1)) & 63;
            c = (c << 2 | other(at + stride + 1)) & 63;
            if at < start {
                continue;
            }
            let far = own(at - 3 * stride) | own(at - 4 * stride) << 2 | own(at - 8 * stride) << 4;
            let (left, above) = (row0 & 3, row1 >> 4 & 63);
            let contexts = [
                row0 & 255 | (row1 >> 2 & 0x3ff) << 8 | (row2 >> 2 & 63) << 18,
                (row0 & 255 | row1 << 8 | row2 << 22)
                    ^ (far | row0 >> 14 << 6).wrapping_mul(0x2c9b_e4d7),
                left | above << 2 | a << 8 | b << 14 | c << 20,
            ];
            let agrees = left == b >> 4 && above == a;
            let variant = 2 * usize::from(self.has_reference) + 4 * usize::from(agrees);
            let pixel = self.pixels[at];
            if !self.solid {
                coder.put(pixel != CLEAR, IS_OPAQUE + variant, contexts);
            }
            if pixel != CLEAR {
                coder.put(pixel == WHITE, IS_WHITE + variant, contexts);
            }
            row0 = (row0 << 2 | u32::from(pixel)) & 0xffff;
        }
    }
}
