//! Many copies of one tiny black picture, for a fraction of what as many sprites would cost.

use super::canvas::{Canvas, Row};
use super::geometry::{Area, Spot};
use crate::platform::ROW_BYTES;

impl Canvas<'_> {
    /// Blackens the set bits of `rows`, top bit leftmost, with their top left at each of `spots`.
    /// A copy is left out unless its first column and all its rows are within `field` and the clip,
    /// and it must not reach past their right edge.
    #[doc(hidden)]
    #[inline(always)]
    pub fn stamp(&mut self, rows: [u8; 6], field: Area, spots: impl Iterator<Item = Spot>) {
        let Some(part) = self.touch(field) else {
            return;
        };
        let target = &mut self.pixels[part.rows.clone()];
        for spot in spots {
            let (x, y) = (
                spot.x as usize,
                (spot.y as usize).wrapping_sub(part.rows.start),
            );
            let lines = target
                .get_mut(y..)
                .and_then(|lines| lines.first_chunk_mut::<6>());
            let Some(lines) = lines.filter(|_| part.columns.contains(&x)) else {
                continue;
            };
            let byte = (x / 8).min(ROW_BYTES - 2);
            // Written out, because a build for size unrolls no loop.
            let [a, b, c, d, e, f] = lines;
            let turn = x % 8;
            blacken(a, byte, rows[0], turn);
            blacken(b, byte, rows[1], turn);
            blacken(c, byte, rows[2], turn);
            blacken(d, byte, rows[3], turn);
            blacken(e, byte, rows[4], turn);
            blacken(f, byte, rows[5], turn);
        }
    }
}

#[inline(always)]
fn blacken(line: &mut Row, byte: usize, bits: u8, turn: usize) {
    // Shifting a doubled copy rotates the 16 bits: those shifted out of the first byte land in
    // the second, which is the high byte of a little-endian pair.
    let ink = ((u32::from(bits) * 0x1_0001) >> turn) as u16;
    if let Some(pair) = line[byte..].first_chunk_mut() {
        *pair = (u16::from_le_bytes(*pair) & !ink).to_le_bytes();
    }
}
