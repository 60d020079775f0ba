//! A move of at most one tile each way, with nothing to turn it. Each leading edge then crosses one
//! grid line at most, and the box that the move sweeps says which. It polls the same cells as
//! `slide` for less work, and leaves to that any move in which a corner alone could matter.

use core::hint::select_unpredictable;

use super::shortcut::Stretch;
use super::{Obstacle, Rules, Sweep};
use crate::collision::bounds::{MAX_SIZE, Pair, X, Y, to_point};
use crate::{Shape, Side, TileMap, TileStore};

/// A box's progress over the grid on one axis.
#[derive(Clone, Copy)]
struct Lane {
    /// The column or row that the leading edge ends in, and the one that the trailing edge starts in.
    ahead: i32,
    behind: i32,
    /// How far the box goes before it enters the one, and before it has left the other. If it is in
    /// `ahead` already, the first is negative.
    to_enter: i32,
    to_leave: i32,
    sign: i32,
    speed: i32,
}

impl Lane {
    #[inline(always)]
    fn new(stretch: &Stretch, pitch: i32, by: i32) -> Self {
        let (first, last) = (stretch.first as i32, stretch.last as i32);
        let to_last = last * pitch - (stretch.from + stretch.span) as i32 - 1;
        let from_first = (first + 1) * pitch - stretch.from as i32;
        // Which way a body is going is a coin toss to the processor, so it is not branched on.
        let (ahead, behind, to_enter, to_leave) = select_unpredictable(
            by < 0,
            (first, last, -from_first, -to_last),
            (last, first, to_last, from_first),
        );
        Self {
            ahead,
            behind,
            to_enter,
            to_leave,
            sign: by >> 31 | 1,
            speed: by.abs(),
        }
    }

    /// When it has gone `distance`, in ticks that it shares with the `other` lane.
    #[inline(always)]
    fn tick(distance: i32, other: &Self) -> i64 {
        i64::from(distance) * i64::from(other.speed)
    }

    /// The column or row that its trailing edge is in when the `other` lane reaches its line.
    #[inline(always)]
    fn trailing_at(&self, other: &Self) -> i32 {
        let left = Self::tick(self.to_leave, other) <= Self::tick(other.to_enter, self);
        self.behind + select_unpredictable(left, self.sign, 0)
    }
}

impl<S: TileStore> TileMap<'_, S> {
    /// Makes a move that [never turns](Self::never_turns), if it is short and plain enough. Any
    /// values may be given.
    #[inline(always)]
    pub(super) fn hop(&self, min: Pair, size: Pair, by: Pair, rules: &Rules) -> Option<Sweep> {
        let pitch = self.pitch();
        if by[X].unsigned_abs().max(by[Y].unsigned_abs()) > pitch as u32 {
            return None;
        }
        let [across, down] = self.stretches(min, size, by)?;
        if across.span | down.span >= (MAX_SIZE as u32) << 16 {
            return None;
        }
        let (x, y) = (
            Lane::new(&across, pitch, by[X]),
            Lane::new(&down, pitch, by[Y]),
        );
        if Lane::tick(x.to_enter, &y) <= Lane::tick(y.to_enter, &x) {
            self.hop_in_turn::<X>(x, y, min, by, rules)
        } else {
            self.hop_in_turn::<Y>(y, x, min, by, rules)
        }
    }

    /// Takes the lane `first`, which is on `AXIS`, over its line, and then the other.
    #[inline(always)]
    fn hop_in_turn<const AXIS: usize>(
        &self,
        first: Lane,
        second: Lane,
        min: Pair,
        by: Pair,
        rules: &Rules,
    ) -> Option<Sweep> {
        let mut end = [min[X] + by[X], min[Y] + by[Y]];
        let mut sweep = Sweep::free(end);
        let mut ends = [first.ahead, first.trailing_at(&second)];
        if first.to_enter >= 0 {
            let side = Side::facing(AXIS, first.sign);
            // The other lane comes second, so it too has a line to cross, and is still short of it.
            let edge = [second.ahead - second.sign, second.trailing_at(&first)];
            if let Some(cell) = self.first_wall(AXIS, first.ahead, edge, side, rules) {
                sweep.block(AXIS, side, Obstacle::Tile(cell.into()));
                end[AXIS] = min[AXIS] + first.to_enter * first.sign;
                let left = first.to_leave <= first.to_enter;
                ends = [
                    first.ahead - first.sign,
                    first.behind + i32::from(left) * first.sign,
                ];
            } else if AXIS == X
                && Lane::tick(first.to_enter, &second) == Lane::tick(second.to_enter, &first)
                && self.shape_in([first.ahead, second.ahead], rules.blocked_by) != Shape::Empty
            {
                return None;
            }
        }
        if second.to_enter >= 0 {
            let (axis, side) = (1 - AXIS, Side::facing(1 - AXIS, second.sign));
            if let Some(cell) = self.first_wall(axis, second.ahead, ends, side, rules) {
                sweep.block(axis, side, Obstacle::Tile(cell.into()));
                end[axis] = min[axis] + second.to_enter * second.sign;
            }
        }
        sweep.position = to_point(end);
        Some(sweep)
    }
}
