//! The shortcut: proves a move free by finding nothing but zeros in the box that it sweeps, reading
//! four cells of a row at a time. It never finds what blocks, and may say no when unsure.

use super::{Rules, Slopes};
use crate::bounds::{MAX_SIZE, Pair, X, Y, to_pair};
use crate::{TileMap, TileNumber, TileStore};

impl<S: TileStore> TileMap<'_, S> {
    /// Whether a move of the box at `min` is surely free. Any values may be given: it says no to
    /// those that are near a limit, so after a yes nothing needs to be clamped.
    #[inline(always)]
    pub(crate) fn is_surely_free(&self, min: Pair, size: Pair, by: Pair, rules: &Rules) -> bool {
        // The swept box: how far its first bit is from the origin, and its last from its first.
        let origin = to_pair(self.origin().to_vector());
        let near = |axis: usize| {
            min[axis]
                .wrapping_sub(origin[axis])
                .wrapping_add(by[axis].min(0)) as u32
        };
        let (near, speed) = (
            [near(X), near(Y)],
            [by[X].unsigned_abs(), by[Y].unsigned_abs()],
        );
        let span = [
            size[X].wrapping_sub(1) as u32,
            size[Y].wrapping_sub(1) as u32,
        ];
        // No number is greater than its OR with others.
        let modest = span[X] | span[Y] | speed[X] | speed[Y] < (MAX_SIZE as u32) << 16
            && near[X] | near[Y] < self.shortcut_range();
        // A walker may follow a slope out of the box that the move sweeps.
        if !modest || rules.slopes == Slopes::Walk && self.has_slopes() {
            return false;
        }
        let cells = |axis: usize| {
            let far = near[axis] + span[axis] + speed[axis];
            [
                self.whole_tiles(near[axis]) as usize,
                self.whole_tiles(far) as usize,
            ]
        };
        let ([left, right], [top, bottom]) = (cells(X), cells(Y));
        if right >= self.columns() {
            return false;
        }
        let (across, down) = (right - left, bottom - top);
        let start = top * self.columns() + left;
        if across | down < 4 {
            self.is_block_bare(start, across, down)
        } else {
            self.is_large_area_bare(start, across, down)
        }
    }

    /// Covers an area of up to eight cells each way with four blocks, which may overlap.
    #[inline(never)]
    fn is_large_area_bare(&self, start: usize, across: usize, down: usize) -> bool {
        // Past that, polling the edges is less work than reading the area.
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
            .all(|corner| self.is_block_bare(start + corner, across.min(3), down.min(3)))
    }

    /// Whether the cell at `start`, and up to three more `across` and `down`, are all 0.
    #[inline(always)]
    fn is_block_bare(&self, start: usize, across: usize, down: usize) -> bool {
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
