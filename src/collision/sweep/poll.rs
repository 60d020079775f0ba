//! Polling: the only way in which a tile that blocks is ever found.
//!
//! ```text
//!   +-------•|###    At each grid line, points along the leading edge, one tile apart
//!   |        |       and at its far end, are looked up in the map. When x and y cross
//!   |       •|       together both edges are checked, and then, only if both are clear,
//!   +•---•--•|       the corner cell.
//!   ---------+---
//!            |•
//! ```

use super::crossings::{Crossing, Crossings, cell_at};
use super::{Face, Hit, Leg, Obstacle, Rules, Time};
use crate::collision::bounds::{Bounds, Pair, X, Y, to_point};
use crate::{Corner, Point, Rect, Shape, Side, TileAt, TileMap, TileStore};

/// The part of a box that a point was polled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Polled {
    /// This leading edge, which has reached a grid line.
    Edge(Side),
    /// The leading corner, after both edges were found clear at the same instant.
    Corner,
    /// A corner of the box at the start of a stretch, which may be in a slope's open half.
    Slope,
}

/// One lookup, as an observer sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Poll {
    /// The point: [`TileMap::get_tile_at`] gives `tile` for it.
    pub point: Point,
    /// What was there.
    pub tile: TileAt,
    /// Why it was polled.
    pub part: Polled,
    /// Where the box was at that instant, to 1/65,536 of a pixel.
    pub body: Rect,
    /// Whether the tile is in the box's way.
    pub blocks: bool,
}

pub(crate) trait Observer {
    /// When false, all the work of describing polls is compiled away.
    const WATCHING: bool;
    fn see(&mut self, poll: Poll);
}

pub(crate) struct Unwatched;

impl Observer for Unwatched {
    const WATCHING: bool = false;
    fn see(&mut self, _: Poll) {}
}

impl Observer for &mut dyn FnMut(Poll) {
    const WATCHING: bool = true;
    fn see(&mut self, poll: Poll) {
        self(poll);
    }
}

impl<S: TileStore> TileMap<'_, S> {
    /// The first tile that stops a leg.
    pub(crate) fn first_tile(&self, leg: &Leg, rules: &Rules) -> Option<Hit> {
        self.poll_leg(leg, rules, &mut Unwatched)
    }

    pub(super) fn poll_leg<O: Observer>(
        &self,
        leg: &Leg,
        rules: &Rules,
        observer: &mut O,
    ) -> Option<Hit> {
        let mut poller = Poller {
            map: self,
            leg,
            rules,
            observer,
            first: None,
        };
        if self.has_slopes() {
            poller.poll_own_corners();
        }
        let mut crossings = Crossings::new(self, leg);
        while let Some(crossing) = crossings.peek() {
            // A slope is polled when its cell is entered, but met later, so keep on until then.
            if poller.first.is_some_and(|hit| hit.time < crossing.time) {
                break;
            }
            poller.poll_crossing(&mut crossings, crossing);
            crossings.pass(crossing);
        }
        poller.first
    }

    /// The cell that a corner of a box is in.
    pub(crate) fn corner_cell(&self, body: &Bounds, corner: Corner) -> Pair {
        let at = corner_point(body, corner);
        [self.index_at(X, at[X]), self.index_at(Y, at[Y])]
    }
}

fn corner_point(body: &Bounds, corner: Corner) -> Pair {
    [X, Y].map(|axis| {
        if corner.signs()[axis] > 0 {
            body.max[axis] - 1
        } else {
            body.min[axis]
        }
    })
}

struct Poller<'p, S, O> {
    map: &'p TileMap<'p, S>,
    leg: &'p Leg,
    rules: &'p Rules,
    observer: &'p mut O,
    first: Option<Hit>,
}

impl<S: TileStore, O: Observer> Poller<'_, S, O> {
    fn poll_own_corners(&mut self) {
        for corner in Corner::ALL {
            let signs = corner.signs();
            if signs[X] * self.leg.by[X] + signs[Y] * self.leg.by[Y] > 0 {
                let cell = self.map.corner_cell(&self.leg.body, corner);
                let blocks = self.shape_in(cell) == Shape::Slope(corner)
                    && self.meet(cell, Shape::Slope(corner));
                let point = corner_point(&self.leg.body, corner);
                self.show(Time::START, cell, Polled::Slope, blocks, |_| point);
            }
        }
    }

    #[inline]
    fn poll_crossing(&mut self, crossings: &mut Crossings, crossing: Crossing) {
        let Crossing { time, axes, .. } = crossing;
        let x_blocked = axes[X] && self.poll_edge(crossings, X, crossing);
        let y_blocked = axes[Y] && self.poll_edge(crossings, Y, crossing);
        // An edge that is "blocked" by a slope further on has not yet stopped the box.
        let stopped = (x_blocked || y_blocked) && self.first.is_some_and(|hit| hit.time == time);
        if axes[X] && axes[Y] && !stopped {
            let cell = crossings.ahead();
            let blocks = self.poll(cell, time, Face::Corner);
            self.show(time, cell, Polled::Corner, blocks, |body| body.min);
        }
    }

    #[inline]
    fn poll_edge(&mut self, crossings: &mut Crossings, axis: usize, crossing: Crossing) -> bool {
        let Crossing { time, tick, .. } = crossing;
        let (ahead, covered) = (crossings.ahead()[axis], crossings.covered(1 - axis, tick));
        let (first, last, pitch) = (*covered.start(), *covered.end(), self.map.pitch());
        let mut blocked = false;
        for across in first..last + 1 {
            let cell = cell_at(axis, ahead, across);
            let blocks = self.poll(cell, time, Face::on(axis));
            blocked |= blocks;
            self.show(
                time,
                cell,
                Polled::Edge(self.leg.side(axis)),
                blocks,
                |body| {
                    let far_end = across == last && across != first;
                    let (near, far) = (body.min[1 - axis], body.max[1 - axis] - 1);
                    let place = if far_end {
                        far
                    } else {
                        near + (across - first) * pitch
                    };
                    cell_at(axis, body.min[axis], place)
                },
            );
        }
        blocked
    }

    #[inline]
    fn shape_in(&self, cell: Pair) -> Shape {
        self.map.shape_in(cell, self.rules.blocked_by)
    }

    /// Looks up a cell that the box enters at `time` by `face`, and says whether it is in the way.
    #[inline]
    fn poll(&mut self, cell: Pair, time: Time, face: Face) -> bool {
        match self.shape_in(cell) {
            Shape::Empty | Shape::Sensor { .. } => false,
            Shape::Solid => {
                self.keep(cell, time, face);
                true
            }
            shape => self.meet(cell, shape),
        }
    }

    #[inline(never)]
    fn meet(&mut self, cell: Pair, shape: Shape) -> bool {
        let bounds = self.map.cell_bounds(cell);
        let met = match shape {
            Shape::OneWay(closed) => self.leg.meets_one_way(&bounds, closed, self.rules),
            Shape::Slope(corner) => self.leg.meets_slope(&bounds, corner),
            _ => None,
        };
        met.map(|(time, face)| self.keep(cell, time, face))
            .is_some()
    }

    #[inline]
    fn keep(&mut self, cell: Pair, time: Time, face: Face) {
        let (obstacle, bounds) = (Obstacle::Tile(cell.into()), self.map.cell_bounds(cell));
        Hit {
            time,
            face,
            obstacle,
            bounds,
        }
        .keep_if_first(&mut self.first);
    }

    /// Shows the observer a poll of the point in `cell` that is nearest to `place`.
    #[inline]
    fn show(
        &mut self,
        time: Time,
        cell: Pair,
        part: Polled,
        blocks: bool,
        place: impl FnOnce(&Bounds) -> Pair,
    ) {
        if O::WATCHING {
            let body = self
                .leg
                .body
                .moved(self.leg.by.map(|by| time.share_of(by)[0]));
            let (place, bounds) = (place(&body), self.map.cell_bounds(cell));
            let point =
                [X, Y].map(|axis| place[axis].clamp(bounds.min[axis], bounds.max[axis] - 1));
            let tile = self.map.get_tile(cell.into());
            self.observer.see(Poll {
                point: to_point(point),
                tile,
                part,
                body: body.rect(),
                blocks,
            });
        }
    }
}
