//! A whole move in one pass over its crossings, for when there is nothing to turn the body: no
//! slope, no nudge and no actor. It polls the same cells as `poll` would over two legs, but a
//! blocked axis simply stands still while the clock runs on, so nothing is divided or restarted.

use super::crossings::{Crossing, Crossings, cell_at};
use super::{CornerRule, Leg, Obstacle, Rules, Sweep};
use crate::collision::bounds::{Pair, X, Y};
use crate::{Shape, Side, TileMap, TileStore};

impl<S: TileStore> TileMap<'_, S> {
    /// Whether every move with these rules is a straight line and then a slide along one axis.
    #[inline]
    pub(crate) fn never_turns(&self, rules: &Rules) -> bool {
        !self.has_slopes() && rules.nudge == 0
    }

    /// Makes a move that is within the limits and [never turns](Self::never_turns).
    #[inline(always)]
    pub(crate) fn slide(&self, leg: &Leg, rules: &Rules) -> Sweep {
        let mut slide = Slide {
            map: self,
            leg,
            rules,
            crossings: Crossings::new(self, leg),
            walls: [None, None],
            corner_only: false,
        };
        while let Some(Crossing { tick, axes, .. }) = slide.crossings.peek() {
            match axes {
                [false, _] => slide.cross(Y, tick),
                [_, false] => slide.cross(X, tick),
                _ => slide.cross_both(tick),
            }
        }
        let mut sweep = Sweep::free([slide.end(X), slide.end(Y)]);
        for axis in [X, Y] {
            if let Some(cell) = slide.walls[axis] {
                sweep.block(axis, leg.side(axis), Obstacle::Tile(cell.into()));
            }
        }
        sweep.corner_only = slide.corner_only;
        sweep
    }

    /// Polls the column or row `ahead`, between two `ends`, for the first cell that stops `side`.
    #[inline(always)]
    pub(super) fn first_wall(
        &self,
        axis: usize,
        ahead: i32,
        ends: Pair,
        side: Side,
        rules: &Rules,
    ) -> Option<Pair> {
        let (mut across, last) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        while !self.stops(cell_at(axis, ahead, across), side, rules) {
            if across == last {
                return None;
            }
            across += 1;
        }
        Some(cell_at(axis, ahead, across))
    }

    #[inline(always)]
    fn stops(&self, cell: Pair, side: Side, rules: &Rules) -> bool {
        match self.shape_in(cell, rules.blocked_by) {
            Shape::Solid => true,
            Shape::OneWay(closed) => rules.stopped_by_one_way(closed, side),
            _ => false,
        }
    }
}

struct Slide<'s, S> {
    map: &'s TileMap<'s, S>,
    leg: &'s Leg,
    rules: &'s Rules,
    crossings: Crossings,
    /// The cell that has stopped each axis.
    walls: [Option<Pair>; 2],
    corner_only: bool,
}

// Inlining makes each `axis` a constant, which lets the lanes live in registers.
impl<S: TileStore> Slide<'_, S> {
    #[inline(always)]
    fn cross(&mut self, axis: usize, tick: i64) {
        let wall = self.poll_edge(axis, tick);
        self.resolve(axis, wall);
    }

    /// Both edges are checked, then the corner if both are clear, and only then is either resolved.
    #[inline(always)]
    fn cross_both(&mut self, tick: i64) {
        let (mut x, mut y) = (self.poll_edge(X, tick), self.poll_edge(Y, tick));
        let mut lands = false;
        if x.is_none() && y.is_none() {
            let corner = self.crossings.ahead();
            lands = self.stops(corner, Y);
            // A gate that is closed on its left or right can only stop x.
            let halts = if lands {
                self.rules.corner == CornerRule::Stop
            } else {
                self.stops(corner, X)
            };
            (x, y) = (halts.then_some(corner), lands.then_some(corner));
        }
        self.resolve(X, x);
        self.resolve(Y, y);
        self.corner_only = lands;
    }

    /// The first cell along a leading edge that stops it.
    #[inline(always)]
    fn poll_edge(&mut self, axis: usize, tick: i64) -> Option<Pair> {
        let ahead = self.crossings.ahead()[axis];
        let (first, last) = self.crossings.covered(1 - axis, tick).into_inner();
        let side = self.leg.side(axis);
        self.map
            .first_wall(axis, ahead, [first, last], side, self.rules)
    }

    #[inline(always)]
    fn stops(&self, cell: Pair, axis: usize) -> bool {
        self.map.stops(cell, self.leg.side(axis), self.rules)
    }

    /// Takes an edge over its grid line, or stops it at the wall there.
    #[inline(always)]
    fn resolve(&mut self, axis: usize, wall: Option<Pair>) {
        if wall.is_none() {
            return self.crossings.pass_along(axis);
        }
        self.crossings.halt(axis);
        (self.walls[axis], self.corner_only) = (wall, false);
    }

    /// Where the box ends on an axis: at its goal, or flush with a wall.
    #[inline(always)]
    fn end(&self, axis: usize) -> i32 {
        let Leg { body, by } = self.leg;
        match self.walls[axis] {
            None => body.min[axis] + by[axis],
            Some(cell) if by[axis] > 0 => self.map.line(axis, cell[axis]) - body.size(axis),
            Some(cell) => self.map.line(axis, cell[axis] + 1),
        }
    }
}
