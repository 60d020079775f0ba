//! Draws a whole picture in perspective, as if it were a board that leans away from the viewer.

use super::canvas::{Canvas, Row, Still};
use super::geometry::SCREEN;
use crate::platform::{HEIGHT, WIDTH};

/// One, in the fixed-point numbers of this file.
const ONE: i32 = 1 << 12;
/// The lean at which a picture is as tilted as it can be.
pub const FULL_LEAN: i32 = 64;
/// At full lean, the share of its height that the picture loses.
const FORESHORTENING: i32 = ONE * 3 / 10;
/// At full lean, the rows from the pivot over which the picture's width would shrink to nothing.
const VANISHING_ROWS: i32 = 800;
/// Black bytes on each side of a source row, so that reading past its ends needs no test.
const MARGIN: usize = 32;

impl Canvas<'_> {
    /// Copies the whole screen into `picture`.
    #[doc(hidden)]
    pub fn copy_to(&self, picture: &mut Still) {
        picture.canvas().pixels.copy_from_slice(self.pixels);
    }

    /// Covers the screen with `picture`, hinged about row `pivot`, which stays as it is. A positive
    /// `lean`, up to [`FULL_LEAN`], tips the top away, and a negative one the bottom.
    #[doc(hidden)]
    #[inline(never)]
    #[cfg_attr(small_code, optimize(speed))]
    pub fn tilted(&mut self, picture: &Still, pivot: i32, lean: i32) {
        self.touch(SCREEN);
        let (pivot, lean) = (
            pivot.clamp(0, HEIGHT as i32),
            lean.clamp(-FULL_LEAN, FULL_LEAN),
        );
        let height = ONE - FORESHORTENING * lean.abs() / FULL_LEAN;
        let mut padded = [0; 128];
        for (y, row) in (0..).zip(self.pixels.iter_mut()) {
            let below = y - pivot;
            let width = ONE + below * lean * ONE / (FULL_LEAN * VANISHING_ROWS);
            let source = pivot + below * ONE / (height * width / ONE);
            match picture.rows().get(source as usize) {
                Some(source) => {
                    padded[MARGIN..][..WIDTH / 8].copy_from_slice(&source[..WIDTH / 8]);
                    scale_row(&padded, row, width);
                }
                None => row[..WIDTH / 8].fill(0),
            }
        }
    }
}

/// Scales a row about its middle. Runs of 16 pixels are moved whole, which is far cheaper than
/// scaling each pixel and keeps dithers from breaking up.
#[inline(always)]
fn scale_row(padded: &[u8; 128], row: &mut Row, width: i32) {
    const HALF: i32 = WIDTH as i32 / 2;
    let step = 16 * ONE * ONE / width;
    let mut from = (8 * MARGIN as i32 + HALF - 8) * ONE + ONE / 2 - step * (HALF - 8) / 16;
    for run in row[..WIDTH / 8].as_chunks_mut::<2>().0 {
        let bit = (from as u32 / ONE as u32) as usize;
        let byte = (bit / 8).min(padded.len() - 4);
        let word = u32::from_be_bytes([
            padded[byte],
            padded[byte + 1],
            padded[byte + 2],
            padded[byte + 3],
        ]);
        *run = ((word << (bit % 8) >> 16) as u16).to_be_bytes();
        from += step;
    }
}
