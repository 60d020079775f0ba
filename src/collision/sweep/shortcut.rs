//! The shortcut: proves a move free by finding nothing but zeros in the box that it sweeps, reading
//! four cells of a row at a time. It never finds what blocks, and may say no when unsure.

use super::{Rules, Slopes};
use crate::collision::bounds::{Pair, X, Y, to_pair};
use crate::{TileMap, TileNumber, TileStore};

/// The box that a move sweeps, on one axis.
pub(super) struct Stretch {
    /// How far the body's first bit is from the map's origin, and its last from its first.
    pub from: u32,
    pub span: u32,
    /// The first and last column or row that it could touch.
    pub first: u32,
    pub last: u32,
}

impl<S: TileStore> TileMap<'_, S> {
    /// The box that a move sweeps, unless it is before the map's origin or near the edge of the world.
    #[inline(always)]
    pub(super) fn stretches(&self, min: Pair, size: Pair, by: Pair) -> Option<[Stretch; 2]> {
        let origin = to_pair(self.origin().to_vector());
        let from = |axis: usize| min[axis].wrapping_sub(origin[axis]) as u32;
        let to = |axis: usize| from(axis).wrapping_add_signed(by[axis]);
        let span = |axis: usize| size[axis].wrapping_sub(1) as u32;
        // No number is greater than its OR with others.
        if from(X) | from(Y) | to(X) | to(Y) | span(X) | span(Y) >= self.shortcut_range() {
            return None;
        }
        let stretch = |axis: usize| Stretch {
            from: from(axis),
            span: span(axis),
            first: self.whole_tiles(from(axis).min(to(axis))),
            last: self.whole_tiles(from(axis).max(to(axis)) + span(axis)),
        };
        Some([stretch(X), stretch(Y)])
    }

    /// Whether a move of the box at `min` is surely free. Any values may be given: it says no to
    /// those that are near a limit, so after a yes nothing needs to be clamped.
    #[inline(always)]
    pub(crate) fn is_surely_free(&self, min: Pair, size: Pair, by: Pair, rules: &Rules) -> bool {
        let Some([x, y]) = self.stretches(min, size, by) else {
            return false;
        };
        // A walker may follow a slope out of the box that the move sweeps.
        if x.last as usize >= self.columns() || rules.slopes == Slopes::Walk && self.has_slopes() {
            return false;
        }
        let (across, down) = ((x.last - x.first) as usize, (y.last - y.first) as usize);
        let start = y.first as usize * self.columns() + x.first as usize;
        if across | down < 4 {
            self.is_block_bare(start, across, down)
        } else {
            self.is_large_area_bare(start, across, down)
        }
    }

    /// Covers an area of up to eight cells each way with four blocks, which may overlap.
    #[inline(never)]
    fn is_large_area_bare(&self, start: usize, across: usize, down: usize) -> bool {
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
