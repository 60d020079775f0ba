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
    fn see(&mut self, _poll: impl FnOnce() -> Poll) {}
}

pub struct NoObserver;

impl Observer for NoObserver {}

impl Observer for &mut dyn FnMut(Poll) {
    fn see(&mut self, poll: impl FnOnce() -> Poll) {
        self(poll());
    }
}

impl<S: TileStore> TileMap<'_, S> {
    /// The first tile that stops a leg.
    #[inline(never)]
    #[cfg_attr(small_code, optimize(speed))]
    pub(crate) fn poll_leg(
        &self,
        leg: &Leg,
        rules: &Rules,
        observer: &mut impl Observer,
    ) -> Option<Hit> {
        let crossings = Crossings::new(self, leg);
        let mut poller = Poller {
            map: self,
            leg,
            rules,
            observer,
            first: None,
        };
        if self.table().partial_shapes {
            poller.poll_start(X, crossings.distance[X]);
            poller.poll_start(Y, crossings.distance[Y]);
        }
        for crossing in crossings {
            // A shape that does not fill its cell is reached later than it is polled, so a hit
            // ends the search only once it is in the past.
            if poller
                .first
                .as_ref()
                .is_some_and(|hit| hit.time < crossing.time)
            {
                break;
            }
            if poller.poll_crossing(&crossing) {
                break;
            }
        }
        poller.first
    }
}

/// The search along one leg.
struct Poller<'p, S, O> {
    map: &'p TileMap<'p, S>,
    leg: &'p Leg,
    rules: &'p Rules,
    observer: &'p mut O,
    first: Option<Hit>,
}

impl<S: TileStore, O: Observer> Poller<'_, S, O> {
    /// Checks the x edge, the y edge and then the corner, and says whether a wall is there.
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
        let x_wall = axes[X] && self.poll_edge(X, ahead(X), time, Polled::Edge(leg.side(X)));
        let y_wall = axes[Y] && self.poll_edge(Y, ahead(Y), time, Polled::Edge(leg.side(Y)));
        x_wall
            || y_wall
            || axes[X] && axes[Y] && self.poll([ahead(X), ahead(Y)], time, Polled::Corner)
    }

    /// Polls a leading edge where it stands, unless it is on a grid line and so in no open part.
    #[inline(always)]
    fn poll_start(&mut self, axis: usize, to_line: i32) {
        let Leg { body, by } = self.leg;
        if by[axis] != 0 && to_line != 0 {
            let edge = if by[axis] > 0 {
                body.max[axis] - 1
            } else {
                body.min[axis]
            };
            self.poll_edge(axis, edge, Time::START, Polled::Slope);
        }
    }

    /// Polls points along the edge that is at `edge` on `axis`, until one finds a wall.
    #[inline(always)]
    fn poll_edge(&mut self, axis: usize, edge: i32, time: Time, part: Polled) -> bool {
        let ([mut across, far_end], pitch) = (self.leg.covered(1 - axis, time), self.map.pitch());
        let mut next_cell = across - self.map.place_of(1 - axis, across).1 + pitch;
        while !self.poll(on_axes(axis, edge, across), time, part) {
            if far_end < next_cell {
                return false;
            }
            // One point in each cell: a tile on from the last, or the far end if that is in it.
            next_cell += pitch;
            across = if far_end < next_cell {
                far_end
            } else {
                across + pitch
            };
        }
        true
    }

    /// Looks up one point, and keeps the hit if its tile is in the way. Says whether it is a
    /// wall: a solid tile that the box is entering now, so that nothing can come sooner.
    #[inline(always)]
    fn poll(&mut self, point: Pair, time: Time, part: Polled) -> bool {
        let tile = self.map.get_tile_at(to_point(point));
        let (blocks, is_wall) = match (tile.shape_for(self.rules.blocked_by), part) {
            (Shape::Empty, _) | (Shape::Solid, Polled::Slope) => (false, false),
            (Shape::Solid, _) => {
                let face = match part {
                    Polled::Edge(side) => Face::on(side.axis() as usize),
                    _ => Face::Corner,
                };
                Hit::keep_first(&mut self.first, (time, face), Obstacle::Tile(tile.cell));
                (true, true)
            }
            _ => (
                self.map
                    .meet_shape(self.leg, &tile, self.rules, &mut self.first),
                false,
            ),
        };
        let Leg { body, by } = self.leg;
        self.observer.see(|| Poll {
            point: to_point(point),
            tile,
            part,
            body: body.moved(by.map(|by| time.share_of(by)[0])).rect(),
            blocks,
        });
        is_wall
    }
}
