//! Many copies of one tiny black picture, for a fraction of what as many sprites would cost.

use super::Canvas;
use crate::game::room::{Area, Spot};

impl Canvas<'_> {
    /// Blackens the set bits of `rows`, top bit leftmost, with their top left at each of `spots`.
    /// A copy is left out unless its first column and all its rows are within `field` and the clip,
    /// and it must not reach past their right edge.
    pub fn stamp<const N: usize>(
        &mut self,
        rows: [u8; N],
        field: Area,
        spots: impl Iterator<Item = Spot>,
    ) {
        let Some(patch) = self.touch(field) else {
            return;
        };
        let target = &mut self.pixels[patch.rows.clone()];
        for spot in spots {
            let (x, y) = (
                spot.x as usize,
                (spot.y as usize).wrapping_sub(patch.rows.start),
            );
            let lines = target
                .get_mut(y..)
                .and_then(|lines| lines.first_chunk_mut::<N>());
            let Some(lines) = lines.filter(|_| patch.columns.contains(&x)) else {
                continue;
            };
            for (line, bits) in lines.iter_mut().zip(rows) {
                if let Some(pair) = line
                    .get_mut(x / 8..)
                    .and_then(|rest| rest.first_chunk_mut())
                {
                    // Turning the other way leaves the two bytes in memory's order.
                    let ink = u16::from(bits).rotate_right(x as u32 % 8);
                    *pair = (u16::from_le_bytes(*pair) & !ink).to_le_bytes();
                }
            }
        }
    }
}
