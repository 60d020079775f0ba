//! The shortcut: proves a move free by finding nothing but tile 0 in the area that it sweeps,
//! reading four cells of a row at a time. It never finds what blocks, and says no when unsure.

use super::rules::{Rules, Slopes};
use crate::collision::bounds::{Pair, X, Y, to_pair};
use crate::collision::map::TileMap;
use crate::collision::store::{TileNumber, TileStore};

impl<S: TileStore> TileMap<'_, S> {
    /// Whether a move of the box at `min` is surely free. Any values may be given: it says no to
    /// those that are near a limit, so after a yes nothing needs to be clamped.
    #[inline(always)]
    pub(crate) fn is_surely_free(
        &self,
        min: Pair,
        size: Pair,
        mut by: Pair,
        rules: &Rules,
    ) -> bool {
        // A walker follows a slope that is just under its feet, so look there too.
        if rules.slopes == Slopes::Walk && by[Y] == 0 && self.table().slopes {
            by[Y] = 1;
        }
        let origin = to_pair(self.origin().to_vector());
        let from = |axis: usize| min[axis].wrapping_sub(origin[axis]) as u32;
        let to = |axis: usize| from(axis).wrapping_add_signed(by[axis]);
        let span = |axis: usize| size[axis].wrapping_sub(1) as u32;
        // One range check for all six values: if their OR is in range, each of them is.
        if from(X) | from(Y) | to(X) | to(Y) | span(X) | span(Y) >= self.free_range() {
            return false;
        }
        let cell = |bits: u32| self.whole_tiles(bits.into()) as usize;
        let first = |axis: usize| cell(from(axis).min(to(axis)));
        let last = |axis: usize| cell(from(axis).max(to(axis)) + span(axis));
        if last(X) >= self.columns() {
            return false;
        }
        let (across, down) = (last(X) - first(X), last(Y) - first(Y));
        let start = first(Y) * self.columns() + first(X);
        if across | down < 4 {
            self.is_block_empty(start, across, down)
        } else {
            self.is_large_area_empty(start, across, down)
        }
    }

    /// Covers an area of up to eight cells each way with four blocks, which may overlap.
    #[inline(never)]
    fn is_large_area_empty(&self, start: usize, across: usize, down: usize) -> bool {
        // Past that, polling the edges is less work than reading the area. It also rules out a move
        // that is long enough to need clamping.
        if across | down >= 8 {
            return false;
        }
        let (right, lower) = (
            across.saturating_sub(3),
            down.saturating_sub(3) * self.columns(),
        );
        let corners = [0, right, lower, lower + right];
        corners
            .into_iter()
            .all(|corner| self.is_block_empty(start + corner, across.min(3), down.min(3)))
    }

    /// Whether the cell at `start`, and up to three more `across` and `down`, are all 0.
    #[inline(always)]
    fn is_block_empty(&self, start: usize, across: usize, down: usize) -> bool {
        const MASKS: &[u32; 4] = &[0xff, 0xffff, 0xff_ffff, u32::MAX];
        let last = down * self.columns();
        let Some(block) = self.numbers().get(start..start + last + 4) else {
            return false;
        };
        let row = |at: usize| match block.get(at..at + 4) {
            Some(&[a, b, c, d]) => S::Number::marks([a, b, c, d]),
            _ => u32::MAX,
        };
        // With fewer than four rows some are read twice, which is quicker than a loop.
        let (second, third) = (last.min(self.columns()), last.min(2 * self.columns()));
        (row(0) | row(second) | row(third) | row(last)) & MASKS[across] == 0
    }
}
