//! The grid lines that a box's leading edges cross in one leg, in order of time.
//!
//! A distance on one axis times the speed on the other is a time in "ticks", which both axes share.
//! So crossings are ordered exactly, by whole numbers, with no division.

use core::ops::RangeInclusive;

use super::{Leg, Time};
use crate::TileMap;
use crate::collision::bounds::{Pair, X, Y};

const NEVER: i64 = i64::MAX;

/// A box's progress over the grid on one axis.
struct Lane {
    /// The column or row that each edge is in.
    leading: i32,
    trailing: i32,
    /// The tick at which each edge next changes cell, and the ticks that a cell takes.
    leads_at: i64,
    trails_at: i64,
    period: i64,
    /// How far the leading edge has gone when it next does.
    to_lead: i32,
    sign: i32,
    speed: i32,
}

impl Lane {
    #[inline(always)]
    fn new<S>(map: &TileMap<'_, S>, leg: &Leg, axis: usize) -> Self {
        let (body, by, pitch) = (&leg.body, leg.by[axis], map.pitch());
        let (first, into_first) = map.place_of(axis, body.min[axis]);
        let (last, into_last) = map.place_of(axis, body.max[axis] - 1);
        let (leading, trailing, to_lead, to_trail, sign) = if by >= 0 {
            (last, first, pitch - 1 - into_last, pitch - into_first, 1)
        } else {
            (first, last, into_first, into_last + 1, -1)
        };
        let pace = pace(leg, 1 - axis);
        Self {
            leading,
            trailing,
            leads_at: if by == 0 {
                NEVER
            } else {
                i64::from(to_lead) * pace
            },
            trails_at: if by == 0 {
                NEVER
            } else {
                i64::from(to_trail) * pace
            },
            period: i64::from(pitch) * pace,
            to_lead,
            sign,
            speed: by.abs(),
        }
    }

    /// Trailing edges go first on a tie, so a graze is a miss.
    #[inline(always)]
    fn trail_up_to(&mut self, tick: i64) {
        while self.trails_at <= tick {
            self.trailing += self.sign;
            self.trails_at += self.period;
        }
    }
}

/// The ticks in one bit of the other axis. An axis with no speed must not stop the clock.
#[inline(always)]
fn pace(leg: &Leg, axis: usize) -> i64 {
    leg.by[axis].abs().max(1).into()
}

/// An instant at which one leading edge, or both, is on a grid line.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub time: Time,
    pub tick: i64,
    pub axes: [bool; 2],
}

pub(super) struct Crossings {
    lanes: [Lane; 2],
    pitch: i32,
    /// The tick at which the leg ends.
    end: i64,
}

impl Crossings {
    #[inline(always)]
    pub fn new<S>(map: &TileMap<'_, S>, leg: &Leg) -> Self {
        Self {
            lanes: [Lane::new(map, leg, X), Lane::new(map, leg, Y)],
            pitch: map.pitch(),
            end: pace(leg, X) * pace(leg, Y),
        }
    }

    /// The next crossing, if it is strictly nearer than the leg's end. The box stays short of it
    /// until it is [`pass`](Self::pass)ed.
    #[inline(always)]
    pub fn peek(&self) -> Option<Crossing> {
        let [x, y] = &self.lanes;
        let crossing = |lane: &Lane, axes| {
            let time = Time {
                distance: lane.to_lead,
                speed: lane.speed,
            };
            (lane.leads_at < self.end).then_some(Crossing {
                time,
                tick: lane.leads_at,
                axes,
            })
        };
        if y.leads_at < x.leads_at {
            crossing(y, [false, true])
        } else {
            crossing(x, [true, x.leads_at == y.leads_at])
        }
    }

    /// Moves the leading edges over a crossing.
    #[inline(always)]
    pub fn pass(&mut self, crossing: Crossing) {
        for axis in [X, Y] {
            if crossing.axes[axis] {
                self.pass_along(axis);
            }
        }
    }

    /// Moves one leading edge over the grid line that it has reached.
    #[inline(always)]
    pub fn pass_along(&mut self, axis: usize) {
        let lane = &mut self.lanes[axis];
        lane.leading += lane.sign;
        lane.leads_at += lane.period;
        lane.to_lead += self.pitch;
    }

    /// Stops an axis for good at the grid line that it has reached.
    #[inline(always)]
    pub fn halt(&mut self, axis: usize) {
        let lane = &mut self.lanes[axis];
        lane.trail_up_to(lane.leads_at);
        (lane.leads_at, lane.trails_at) = (NEVER, NEVER);
    }

    /// The columns or rows that the box covers at a tick.
    #[inline(always)]
    pub fn covered(&mut self, axis: usize, tick: i64) -> RangeInclusive<i32> {
        let lane = &mut self.lanes[axis];
        lane.trail_up_to(tick);
        lane.leading.min(lane.trailing)..=lane.leading.max(lane.trailing)
    }

    /// The cell that the leading corner is in.
    #[inline(always)]
    pub fn leading(&self) -> Pair {
        [self.lanes[X].leading, self.lanes[Y].leading]
    }

    /// The column and the row that the leading edges enter next.
    #[inline(always)]
    pub fn ahead(&self) -> Pair {
        let [x, y] = &self.lanes;
        [x.leading + x.sign, y.leading + y.sign]
    }
}

/// The cell at `index` on `axis` and `across` on the other.
#[inline(always)]
pub(super) const fn cell_at(axis: usize, index: i32, across: i32) -> Pair {
    if axis == X {
        [index, across]
    } else {
        [across, index]
    }
}
