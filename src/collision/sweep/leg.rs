//! A straight part of a move, the times along it, and the rule for which of two hits comes first.

use core::cmp::Ordering;

use super::outcome::Obstacle;
use crate::collision::bounds::{Bounds, Pair, X, Y, along};
use crate::collision::geometry::Side;
use crate::collision::tile::Corner;

/// One straight part of a move.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub body: Bounds,
    pub by: Pair,
}

impl Leg {
    /// A move of one bit toward a side, which hits only what touches that side.
    #[inline]
    pub fn probe(body: Bounds, side: Side) -> Self {
        let by = along(side.axis() as usize, side.sign());
        Self { body, by }
    }

    /// The side of the body that leads on an axis.
    #[inline]
    pub fn side(&self, axis: usize) -> Side {
        Side::facing(axis, self.by[axis])
    }

    /// The first and last bit that the body covers on an axis at `time`. It may then be between
    /// two whole positions, and covers both. A cell that its trailing edge leaves at this very
    /// instant is not covered, so a graze is a miss.
    #[inline(always)]
    pub fn covered(&self, axis: usize, time: Time) -> [i32; 2] {
        let [short, long] = time.share_of(self.by[axis]);
        let (first, last) = (self.body.min[axis], self.body.max[axis] - 1);
        [first + short.min(long), last + short.max(long)]
    }
}

/// An instant of a leg: the fraction `distance` / `speed`, from 0 at its start to 1 at its end.
/// `speed` is how much the whole leg closes on an obstacle, and `distance` is the gap to it.
/// Times are compared by cross-multiplying, so rounding never decides the order of two events.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Time {
    pub distance: u32,
    pub speed: u32,
}

impl Time {
    pub const START: Self = Self::new(0, 1);
    pub const END: Self = Self::new(1, 1);

    /// When a move at `speed` has gone `distance`. Neither is negative. A speed of 0 gives a time
    /// later than any other.
    #[inline(always)]
    pub const fn new(distance: i32, speed: i32) -> Self {
        let (distance, speed) = (distance as u32, speed as u32);
        Self { distance, speed }
    }

    /// How much of a move on one axis has been made by now: rounded short, and rounded long.
    #[inline(always)]
    pub fn share_of(self, by: i32) -> [i32; 2] {
        let length = by.unsigned_abs();
        let (short, rest) = match self.distance {
            _ if by == 0 || self.distance == 0 => (0, 0),
            distance if length == self.speed => (distance, 0),
            _ => self.divide(length),
        };
        let sign = by >> 31 | 1;
        [
            short as i32 * sign,
            (short + u32::from(rest != 0)) as i32 * sign,
        ]
    }

    #[inline(always)]
    fn times_speed_of(&self, other: &Self) -> u64 {
        u64::from(self.distance) * u64::from(other.speed)
    }

    /// The quotient and remainder of `length × distance / speed`.
    #[cfg_attr(small_code, inline(never))]
    #[cfg_attr(not(small_code), inline(always))]
    fn divide(self, length: u32) -> (u32, u32) {
        let Self { distance, speed } = self;
        if usize::BITS == 64 || speed >= 1 << 20 || length >= 1 << 22 {
            let (product, speed) = (u64::from(length) * u64::from(distance), u64::from(speed));
            return ((product / speed) as u32, (product % speed) as u32);
        }
        // A 32-bit processor divides 64-bit numbers slowly, in software. Under 16 px a step, long
        // division in two 11-bit digits avoids that.
        let high = (length >> 11) * distance;
        let low = ((high % speed) << 11) + (length & 0x7ff) * distance;
        (((high / speed) << 11) + low / speed, low % speed)
    }
}

impl Ord for Time {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.times_speed_of(other).cmp(&other.times_speed_of(self))
    }
}

impl PartialOrd for Time {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline(always)]
    fn lt(&self, other: &Self) -> bool {
        self.times_speed_of(other) < other.times_speed_of(self)
    }
}

impl PartialEq for Time {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

/// The line of a slope's surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Incline {
    /// The corner toward which the slope is solid.
    pub corner: Corner,
    /// How many bits across it goes for each bit up or down: 1, 2 or 4.
    pub run: u8,
}

/// The part of an obstacle that was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)] // A plain tag is quicker to test than the one that the compiler would choose.
pub enum Face {
    /// Its left or right.
    X,
    /// Its top or bottom.
    Y,
    /// A slope's surface.
    Slope(Incline),
    /// Its corner, by the body's corner.
    Corner,
    /// The corner of a one-way gate, which is closed on its left or right and so cannot stop y.
    GateCorner,
}

impl Face {
    #[inline(always)]
    pub const fn on(axis: usize) -> Self {
        if axis == X { Self::X } else { Self::Y }
    }

    /// The axis that it stops. A corner stops y, so that a body lands on a ledge.
    #[inline(always)]
    pub const fn axis(self) -> usize {
        match self {
            Self::X | Self::GateCorner => X,
            _ => Y,
        }
    }
}

/// A meeting with an obstacle.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub time: Time,
    pub face: Face,
    pub obstacle: Obstacle,
}

impl Hit {
    /// Puts a hit on `obstacle` in `first`, if it comes before the one that is there.
    #[inline(always)]
    pub fn keep_first(first: &mut Option<Self>, (time, face): (Time, Face), obstacle: Obstacle) {
        let hit = || Self {
            time,
            face,
            obstacle,
        };
        if first.as_ref().is_none_or(|first| hit().comes_before(first)) {
            *first = Some(hit());
        }
    }

    #[inline(never)]
    fn comes_before(self, other: &Self) -> bool {
        self.time
            .cmp(&other.time)
            .then_with(|| self.tie_rank().cmp(&other.tie_rank()))
            .is_lt()
    }

    /// The tie rules, for hits at one instant. Edges come before corners: a body whose edge is
    /// stopped never reaches the corner, which is why seams do not snag. Of two slopes, the one
    /// that the body closes on faster is first, and then the steeper. Then tiles come before
    /// actors, and actors go by index, so that the broadphase's order never shows.
    fn tie_rank(&self) -> (u8, u32, u8, usize) {
        let actor = match self.obstacle {
            Obstacle::Tile(_) => 0,
            Obstacle::Actor(id) => 1 + id.index(),
        };
        match self.face {
            Face::X => (0, 0, 0, actor),
            Face::Y => (1, 0, 0, actor),
            Face::Slope(incline) => (2, u32::MAX - self.time.speed, incline.run, actor),
            Face::Corner => (3, 0, 0, actor),
            Face::GateCorner => (4, 0, 0, actor),
        }
    }
}
