//! The shortcut: proves a move free by finding nothing but tile 0 in the area that it sweeps,
//! reading four cells of a row at a time. It never finds what blocks, and says no when unsure.

use super::rules::{Rules, Slopes};
use crate::collision::bounds::{Bounds, Pair, X, Y, to_pair};
use crate::collision::map::TileMap;
use crate::collision::store::{TileNumber, TileStore};

impl<S: TileStore> TileMap<'_, S> {
    /// Whether a move of the box at `min` is surely free. Any values may be given: it says no to
    /// those that are near a limit, so after a yes nothing needs to be clamped.
    #[inline(always)]
    pub(crate) fn is_surely_free(&self, min: Pair, size: Pair, by: Pair, rules: &Rules) -> bool {
        let origin = to_pair(self.origin().to_vector());
        let from = |axis: usize| min[axis].wrapping_sub(origin[axis]) as u32;
        let to = |axis: usize| from(axis).wrapping_add_signed(by[axis]);
        let span = |axis: usize| size[axis].wrapping_sub(1) as u32;
        // One range check for all six values: if their OR is in range, each of them is. A negative
        // one has wrapped to a large number, and fails it.
        if from(X) | from(Y) | to(X) | to(Y) | span(X) | span(Y) >= self.free_range() {
            return false;
        }
        let first = |axis: usize| from(axis).min(to(axis));
        let last = |axis: usize| from(axis).max(to(axis)) + span(axis);
        let under_feet = self.reach_under_feet(by, rules);
        self.are_cells_empty([first(X), first(Y)], [last(X), last(Y) + under_feet])
    }

    /// The same for a move within the limits, given the area that it sweeps.
    #[inline(always)]
    pub(crate) fn is_area_free(&self, area: &Bounds, by: Pair, rules: &Rules) -> bool {
        let mut area = *area;
        area.max[Y] += self.reach_under_feet(by, rules) as i32;
        self.is_in_open(&area)
    }

    /// Whether a box within the limits surely touches nothing but tile 0.
    #[inline(always)]
    pub(crate) fn is_in_open(&self, area: &Bounds) -> bool {
        let origin = to_pair(self.origin().to_vector());
        let first = |axis: usize| area.min[axis].wrapping_sub(origin[axis]) as u32;
        let last = |axis: usize| (area.max[axis] - 1).wrapping_sub(origin[axis]) as u32;
        first(X) | first(Y) < self.free_range()
            && self.are_cells_empty([first(X), first(Y)], [last(X), last(Y)])
    }

    /// A walker follows a slope that is just under its feet, so the shortcut looks one bit lower.
    #[inline(always)]
    fn reach_under_feet(&self, by: Pair, rules: &Rules) -> u32 {
        u32::from((by[Y] == 0) & (rules.slopes == Slopes::Walk) & self.table().slopes)
    }

    /// Whether there is only tile 0 from the `first` to the `last` bit, measured from the origin.
    #[inline(always)]
    fn are_cells_empty(&self, first: [u32; 2], last: [u32; 2]) -> bool {
        let cell = |bits: u32| self.whole_tiles(bits.into()) as usize;
        let (column, row) = (cell(first[X]), cell(first[Y]));
        let (across, down) = (cell(last[X]) - column, cell(last[Y]) - row);
        if column + across >= self.columns() {
            return false;
        }
        let start = row * self.columns() + column;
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
        // A wider map never gets here. Saying so lets the compiler drop the range checks below.
        let columns = usize::from(self.columns() as u16);
        let last_row = down * columns;
        let Some(block) = self.numbers().get(start..start + last_row + 4) else {
            return false;
        };
        let four_at = |at: usize| match block.get(at..at + 4).and_then(<[_]>::first_chunk) {
            Some(&four) => S::Number::marks(four),
            None => u32::MAX,
        };
        // In a block of under four rows some are read twice, which is quicker than a loop.
        let (second, third) = (columns.min(last_row), (2 * columns).min(last_row));
        let marks = four_at(0) | four_at(second) | four_at(third) | four_at(last_row);
        // Shift out the cells that are past the block.
        marks << (24 - 8 * across) == 0
    }
}
