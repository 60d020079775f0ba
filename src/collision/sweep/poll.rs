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

use super::crossings::{Crossing, Crossings};
use super::leg::{Face, Hit, Leg, Time};
use super::outcome::Obstacle;
use super::rules::Rules;
use crate::collision::bounds::{Pair, X, Y, on_axes, to_point};
use crate::collision::geometry::{Point, Rect, Side};
use crate::collision::map::TileMap;
use crate::collision::store::TileStore;
use crate::collision::tile::{Shape, TileAt};

/// The part of a box that a point was polled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Polled {
    /// This leading edge, which has reached a grid line.
    Edge(Side),
    /// The leading corner, after both edges were found clear at the same instant.
    Corner,
    /// A leading edge at the start of a leg, where it may already be in the open part of a cell
    /// that holds a slope or a part-tile box.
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

/// Something that is shown every poll. With [`NoObserver`] the showing compiles to nothing.
pub trait Observer {
    /// Whether polls that are sure to find nothing may be left out.
    const ALLOWS_SHORTCUTS: bool = false;

    fn see(&mut self, _poll: impl FnOnce() -> Poll) {}
}

pub struct NoObserver;

impl Observer for NoObserver {
    const ALLOWS_SHORTCUTS: bool = true;
}

impl Observer for &mut dyn FnMut(Poll) {
    fn see(&mut self, poll: impl FnOnce() -> Poll) {
        self(poll());
    }
}

impl<S: TileStore> TileMap<'_, S> {
    /// The first tile that stops a leg.
    #[inline(never)]
    pub(crate) fn poll_leg<O: Observer>(
        &self,
        leg: &Leg,
        rules: &Rules,
        observer: &mut O,
    ) -> Option<Hit> {
        let crossings = Crossings::new(self, leg);
        let mut poller = Poller {
            map: self,
            leg,
            rules,
            observer,
            at_start: true,
            first: None,
        };
        // A body in the open part of a slope's cell can hit the slope with no line to cross.
        let start = crossings.start();
        if self.table().partial_shapes
            && start.axes != [false; 2]
            && !(O::ALLOWS_SHORTCUTS && self.is_in_open(&leg.body))
        {
            poller.poll_crossing(&start);
        }
        poller.at_start = false;
        for crossing in crossings {
            // A shape that does not fill its cell is hit later than it is polled. So the search goes
            // on through every crossing that comes no later than the best hit so far.
            let is_too_late = poller.first.is_some_and(|hit| hit.time < crossing.time);
            if is_too_late || poller.poll_crossing(&crossing) {
                break;
            }
        }
        poller.first
    }
}

/// The search along one leg. Each method says whether it has found a wall: a solid tile that the
/// box is entering now, so that nothing can come sooner.
struct Poller<'p, S, O> {
    map: &'p TileMap<'p, S>,
    leg: &'p Leg,
    rules: &'p Rules,
    observer: &'p mut O,
    /// Whether the edges are being polled where they stand, and not at a grid line.
    at_start: bool,
    /// The earliest hit so far.
    first: Option<Hit>,
}

impl<S: TileStore, O: Observer> Poller<'_, S, O> {
    /// Checks the x edge, the y edge and then the corner.
    #[inline(always)]
    fn poll_crossing(&mut self, crossing: &Crossing) -> bool {
        let Crossing {
            time,
            axes,
            distance,
        } = *crossing;
        let leg = self.leg;
        // The first bit beyond the grid line.
        let ahead = |axis: usize| match leg.by[axis] {
            1.. => leg.body.max[axis] + distance[axis],
            _ => leg.body.min[axis] - distance[axis] - 1,
        };
        let x_wall = axes[X] && self.poll_edge(self.map, X, ahead(X), time);
        let y_wall = axes[Y] && self.poll_edge(self.map, Y, ahead(Y), time);
        let needs_corner = axes[X] && axes[Y] && !self.at_start;
        x_wall || y_wall || needs_corner && self.poll_corner([ahead(X), ahead(Y)], time)
    }

    /// Polls one point in each cell along the edge that is at `edge` on `axis`. The map is an
    /// argument so that the compiler knows that it cannot change, and reads its fields once.
    #[cfg_attr(small_code, inline(never))]
    #[cfg_attr(not(small_code), inline(always))]
    fn poll_edge(&mut self, map: &TileMap<'_, S>, axis: usize, edge: i32, time: Time) -> bool {
        let ([mut across, far_end], pitch) = (self.leg.covered(1 - axis, time), map.pitch());
        let mut next_cell = across - map.place_of(1 - axis, across).1 + pitch;
        while !self.poll(map, on_axes(axis, edge, across), time, Some(axis)) {
            if far_end < next_cell {
                return false;
            }
            // The next point is one tile farther along. In the last cell it is the edge's far end.
            next_cell += pitch;
            across = if far_end < next_cell {
                far_end
            } else {
                across + pitch
            };
        }
        true
    }

    #[inline(never)]
    fn poll_corner(&mut self, point: Pair, time: Time) -> bool {
        self.poll(self.map, point, time, None)
    }

    /// Looks up one point of the leading edge on `axis`, or of the corner if there is no axis.
    #[inline(always)]
    fn poll(&mut self, map: &TileMap<'_, S>, point: Pair, time: Time, axis: Option<usize>) -> bool {
        let tile = map.get_tile_at(to_point(point));
        let (blocks, is_wall) = match tile.shape {
            Shape::Empty => (false, false),
            // A solid tile that the body starts in does not block it.
            Shape::Solid if self.at_start || !tile.blocks(self.rules.blocked_by) => (false, false),
            Shape::Solid => {
                let face = axis.map_or(Face::Corner, Face::on);
                Hit::keep_first(&mut self.first, (time, face), Obstacle::Tile(tile.cell));
                (true, true)
            }
            _ => (
                map.meet_shape(self.leg, point, self.rules, &mut self.first),
                false,
            ),
        };
        let (leg, at_start) = (self.leg, self.at_start);
        self.observer.see(|| Poll {
            point: to_point(point),
            tile,
            part: match axis {
                _ if at_start => Polled::Slope,
                Some(axis) => Polled::Edge(leg.side(axis)),
                None => Polled::Corner,
            },
            body: leg.body.moved(leg.by.map(|by| time.share_of(by)[0])).rect(),
            blocks,
        });
        is_wall
    }
}
