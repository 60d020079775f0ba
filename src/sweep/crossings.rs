//! The grid lines that a box's leading edges cross in one leg, in order of time.

use core::cmp::Ordering;
use core::ops::Range;

use super::{Leg, Time};
use crate::TileMap;
use crate::bounds::{Pair, X, Y};

/// A box's progress over the grid on one axis.
struct Lane {
    /// The column or row that each edge is in.
    leading: i32,
    trailing: i32,
    /// How far from the leg's start each edge is when it next changes cell.
    to_lead: i32,
    to_trail: i32,
    sign: i32,
    speed: i32,
}

impl Lane {
    #[inline]
    fn new<S>(map: &TileMap<'_, S>, leg: &Leg, axis: usize) -> Self {
        let (first, last) = map.span(axis, &leg.body).into_inner();
        let (min, max, by) = (leg.body.min[axis], leg.body.max[axis], leg.by[axis]);
        let line = |index| map.line(axis, index);
        let (leading, trailing, to_lead, to_trail, sign) = if by >= 0 {
            (last, first, line(last + 1) - max, line(first + 1) - min, 1)
        } else {
            (first, last, min - line(first), max - line(last), -1)
        };
        Self {
            leading,
            trailing,
            to_lead,
            to_trail,
            sign,
            speed: by.abs(),
        }
    }

    /// A crossing counts only if it is strictly nearer than the leg's end.
    #[inline]
    fn next_crossing(&self) -> Option<Time> {
        (self.to_lead < self.speed).then_some(Time {
            distance: self.to_lead,
            speed: self.speed,
        })
    }

    /// Trailing edges go first on a tie, so a graze is a miss.
    #[inline]
    fn trail_up_to(&mut self, now: Time, pitch: i32) {
        while self.to_trail < self.speed
            && (Time {
                distance: self.to_trail,
                speed: self.speed,
            }) <= now
        {
            self.trailing += self.sign;
            self.to_trail += pitch;
        }
    }
}

/// An instant at which one leading edge, or both, is on a grid line.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub time: Time,
    pub axes: [bool; 2],
}

pub(super) struct Crossings {
    lanes: [Lane; 2],
    pitch: i32,
}

impl Crossings {
    #[inline]
    pub fn new<S>(map: &TileMap<'_, S>, leg: &Leg) -> Self {
        Self {
            lanes: [Lane::new(map, leg, X), Lane::new(map, leg, Y)],
            pitch: map.pitch(),
        }
    }

    /// The next crossing. The box stays short of it until it is [`pass`](Self::pass)ed.
    #[inline]
    pub fn peek(&self) -> Option<Crossing> {
        let (time, axes) = match (self.lanes[X].next_crossing(), self.lanes[Y].next_crossing()) {
            (None, None) => return None,
            (Some(x), None) => (x, [true, false]),
            (None, Some(y)) => (y, [false, true]),
            (Some(x), Some(y)) => match x.cmp(&y) {
                Ordering::Less => (x, [true, false]),
                Ordering::Greater => (y, [false, true]),
                Ordering::Equal => (x, [true, true]),
            },
        };
        Some(Crossing { time, axes })
    }

    /// Moves the leading edges over a crossing.
    #[inline]
    pub fn pass(&mut self, crossing: Crossing) {
        for (lane, crosses) in self.lanes.iter_mut().zip(crossing.axes) {
            if crosses {
                lane.leading += lane.sign;
                lane.to_lead += self.pitch;
            }
        }
    }

    /// The columns or rows that the box covers at `now`.
    #[inline]
    pub fn covered(&mut self, axis: usize, now: Time) -> Range<i32> {
        let lane = &mut self.lanes[axis];
        lane.trail_up_to(now, self.pitch);
        lane.leading.min(lane.trailing)..lane.leading.max(lane.trailing) + 1
    }

    /// The cell that the leading corner is in.
    #[inline]
    pub fn leading(&self) -> Pair {
        [self.lanes[X].leading, self.lanes[Y].leading]
    }

    /// The column and the row that the leading edges enter next.
    #[inline]
    pub fn ahead(&self) -> Pair {
        [X, Y].map(|axis| self.lanes[axis].leading + self.lanes[axis].sign)
    }
}

/// The cell at `index` on `axis` and `across` on the other.
#[inline]
pub(super) const fn cell_at(axis: usize, index: i32, across: i32) -> Pair {
    if axis == X {
        [index, across]
    } else {
        [across, index]
    }
}
