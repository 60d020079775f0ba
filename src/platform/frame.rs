//! The screen: its size, how its pixels are stored, and which of its rows have changed.

use core::ops::Range;

/// The screen's width in pixels.
pub const WIDTH: usize = 400;
/// The screen's height in pixels.
pub const HEIGHT: usize = 240;
/// Bytes in a row of a [`Frame`], of which the first 50 are visible.
pub const ROW_BYTES: usize = 52;
/// Bytes in a [`Frame`].
pub const FRAME_BYTES: usize = ROW_BYTES * HEIGHT;

/// The screen as the Playdate lays it out: the top bit of a byte is leftmost, and 1 is white.
pub type Frame = [u8; FRAME_BYTES];

/// A set of the screen's rows. The Playdate's display is sent only the rows that changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rows([u32; 8]);

impl Rows {
    /// No row.
    pub const NONE: Self = Self([0; 8]);
    /// Every row.
    pub const ALL: Self = Self([!0, !0, !0, !0, !0, !0, !0, (1 << (HEIGHT % 32)) - 1]);

    /// Adds `rows`, less any that are below the screen.
    pub fn mark(&mut self, rows: Range<usize>) {
        let (mut row, end) = (rows.start, rows.end.min(HEIGHT));
        while row < end {
            let count = (end - row).min(32 - row % 32);
            self.0[row / 32] |= u32::MAX >> (32 - count) << (row % 32);
            row += count;
        }
    }

    /// Whether any of `rows` is in the set.
    #[cfg(feature = "game")]
    pub(crate) fn any_of(self, rows: Range<i32>) -> bool {
        let mut others = Self::NONE;
        others.mark(rows.start.max(0) as usize..rows.end.max(0) as usize);
        self.0
            .iter()
            .zip(others.0)
            .any(|(ours, theirs)| ours & theirs != 0)
    }

    /// Each unbroken run of rows, from the top.
    pub fn runs(self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        core::iter::from_fn(move || {
            let start = self.first_from(end, true)?;
            end = self.first_from(start, false).unwrap_or(HEIGHT);
            Some(start..end)
        })
    }

    /// The first row at or after `row` that is `marked`, or that is not.
    fn first_from(&self, row: usize, marked: bool) -> Option<usize> {
        let mut wanted = u32::MAX << (row % 32);
        for (index, &word) in self.0.iter().enumerate().skip(row / 32) {
            let found = wanted & if marked { word } else { !word };
            if found != 0 {
                return Some(index * 32 + found.trailing_zeros() as usize);
            }
            wanted = u32::MAX;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    #[test]
    fn runs_are_the_rows_that_were_marked() {
        assert_eq!(Rows::NONE.runs().count(), 0);
        assert!(Rows::ALL.runs().flatten().eq(0..HEIGHT));
        for start in 0..HEIGHT {
            for end in start + 1..=HEIGHT {
                let mut rows = Rows::NONE;
                let mut wanted = std::vec![start..end, end + 1..HEIGHT];
                wanted.retain(|run| !run.is_empty());
                wanted.iter().for_each(|run| rows.mark(run.clone()));
                assert_eq!(rows.runs().collect::<Vec<_>>(), wanted);
            }
        }
    }
}
