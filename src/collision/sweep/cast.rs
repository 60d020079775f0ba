//! When a moving box reaches a still one, or a slope. Times are fractions that are compared by
//! multiplying across, so the order of two events is never a matter of rounding.

use core::cmp::Ordering;

use crate::collision::bounds::{Bounds, Pair, X, Y};
use crate::{Corner, Obstacle, Rules, Side};

/// An instant of a leg: `distance` / `speed`, from 0 at its start to 1 at its end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Time {
    pub distance: i32,
    /// Always positive.
    pub speed: i32,
}

impl Time {
    pub const START: Self = Self {
        distance: 0,
        speed: 1,
    };
    pub const END: Self = Self {
        distance: 1,
        speed: 1,
    };
    pub const LONG_AGO: Self = Self {
        distance: i32::MIN,
        speed: 1,
    };

    /// How much of a move on one axis has been made by now, rounded toward its start and its goal.
    #[inline(always)]
    pub fn share_of(self, by: i32) -> [i32; 2] {
        if by.abs() == self.speed || by == 0 || self.distance == 0 {
            return [self.distance * by.signum(); 2];
        }
        let (least, rest) = self.divide(by.unsigned_abs());
        let most = least + u32::from(rest != 0);
        [least as i32 * by.signum(), most as i32 * by.signum()]
    }

    #[inline]
    fn across(&self, other: &Self) -> i64 {
        i64::from(self.distance) * i64::from(other.speed)
    }

    /// The quotient and remainder of `length × distance / speed`.
    #[inline]
    fn divide(self, length: u32) -> (u32, u32) {
        let (distance, speed) = (self.distance as u32, self.speed as u32);
        if speed >= 1 << 20 || length >= 1 << 22 {
            let (product, speed) = (u64::from(length) * u64::from(distance), u64::from(speed));
            return ((product / speed) as u32, (product % speed) as u32);
        }
        // A 32-bit processor has no 64-bit division. Under 16 px a step, two digits of 11 bits do.
        let high = (length >> 11) * distance;
        let low = ((high % speed) << 11) + (length & 0x7ff) * distance;
        (((high / speed) << 11) + low / speed, low % speed)
    }
}

impl Ord for Time {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.across(other).cmp(&other.across(self))
    }
}

impl PartialOrd for Time {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline]
    fn lt(&self, other: &Self) -> bool {
        self.across(other) < other.across(self)
    }

    #[inline]
    fn le(&self, other: &Self) -> bool {
        self.across(other) <= other.across(self)
    }
}

impl PartialEq for Time {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Time {}

/// The part of an obstacle that was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Face {
    /// Its left or right.
    X,
    /// Its top or bottom.
    Y,
    /// The diagonal of a slope that is solid in this corner.
    Slope(Corner),
    /// Its very corner, by the body's own.
    Corner,
    /// The very corner of a thing that is closed on its left or right alone, and so cannot stop y.
    Gatepost,
}

impl Face {
    pub const fn on(axis: usize) -> Self {
        if axis == X { Self::X } else { Self::Y }
    }

    /// The axis that it stops, when nothing says otherwise.
    pub const fn axis(self) -> usize {
        if matches!(self, Self::X | Self::Gatepost) {
            X
        } else {
            Y
        }
    }

    /// Of hits at one instant the lowest rank is taken. A corner comes last: if an edge is blocked
    /// the body never reaches it, which is why seams do not snag.
    pub const fn rank(self) -> u8 {
        match self {
            Self::X => 0,
            Self::Y => 1,
            Self::Slope(_) => 2,
            Self::Corner => 3,
            Self::Gatepost => 4,
        }
    }
}

/// A meeting with an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub time: Time,
    pub face: Face,
    pub obstacle: Obstacle,
    /// The obstacle's box.
    pub bounds: Bounds,
}

impl Hit {
    /// Of two slopes met at once, the one that the body closes on faster comes first.
    #[inline]
    pub fn order(&self) -> (Time, u8, i32) {
        let closing = match self.face {
            Face::Slope(_) => self.time.speed,
            _ => 0,
        };
        (self.time, self.face.rank(), -closing)
    }

    /// Puts this hit in `first` if it comes before what is there.
    #[inline]
    pub fn keep_if_first(self, first: &mut Option<Self>) {
        if first
            .as_ref()
            .is_none_or(|first| self.order() < first.order())
        {
            *first = Some(self);
        }
    }
}

/// One straight stretch of a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub body: Bounds,
    pub by: Pair,
}

impl Leg {
    /// The side of the body that leads on an axis.
    #[inline]
    pub fn side(&self, axis: usize) -> Side {
        Side::facing(axis, self.by[axis])
    }

    /// When and where the body first overlaps a nearby box. `None` if it misses, only grazes,
    /// overlaps it already or reaches it no sooner than the leg's end.
    #[inline(always)]
    pub fn meets(&self, other: &Bounds) -> Option<(Time, Face)> {
        let ((enter_x, leave_x), (enter_y, leave_y)) =
            (self.reach(X, other)?, self.reach(Y, other)?);
        if enter_x.distance < 0 && enter_y.distance < 0 {
            return None;
        }
        // On an axis with no speed these compare as for ever ago and never, which is right.
        match enter_x.cmp(&enter_y) {
            Ordering::Greater => (enter_x < leave_y).then_some((enter_x, Face::X)),
            Ordering::Less => (enter_y < leave_x).then_some((enter_y, Face::Y)),
            Ordering::Equal => Some((enter_y, Face::Corner)),
        }
    }

    /// When the body would begin and cease to overlap a box on one axis, if it does in this leg.
    #[inline(always)]
    fn reach(&self, axis: usize, other: &Bounds) -> Option<(Time, Time)> {
        let (by, speed) = (self.by[axis], self.by[axis].abs());
        let (gap, past) = (
            self.body.gap(axis, by, other),
            self.body.way_past(axis, by, other),
        );
        (gap < speed && past > 0).then_some((
            Time {
                distance: gap,
                speed,
            },
            Time {
                distance: past,
                speed,
            },
        ))
    }

    /// [`meets`](Self::meets) for a box that is closed on one face only.
    pub fn meets_one_way(
        &self,
        other: &Bounds,
        closed: Side,
        rules: &Rules,
    ) -> Option<(Time, Face)> {
        let (time, face) = self.meets(other)?;
        let axis = closed.axis() as usize;
        let face = match face {
            Face::Corner if axis == X => Face::Gatepost,
            face => face,
        };
        (face.axis() == axis && rules.stopped_by_one_way(closed, self.side(axis)))
            .then_some((time, face))
    }

    /// [`meets`](Self::meets) for the half of `cell` that is solid in `corner`.
    pub fn meets_slope(&self, cell: &Bounds, corner: Corner) -> Option<(Time, Face)> {
        let (mut enter, mut face, mut leave) = self.window(cell)?;
        let signs = corner.signs();
        let closing = signs[X] * self.by[X] + signs[Y] * self.by[Y];
        let depth = depth_in_slope(&self.body, cell, corner);
        if closing > 0 {
            let reach = Time {
                distance: -depth,
                speed: closing,
            };
            if reach >= enter {
                (enter, face) = (reach, Face::Slope(corner));
            }
        } else if depth <= 0 {
            return None;
        } else if closing < 0 {
            leave = leave.min(Time {
                distance: depth,
                speed: -closing,
            });
        }
        (enter.distance >= 0 && enter < leave).then_some((enter, face))
    }

    /// When the body would enter a box, by which face, and when it would leave or the leg end.
    #[inline]
    fn window(&self, other: &Bounds) -> Option<(Time, Face, Time)> {
        let (enter_x, leave_x) = self.window_along(X, other)?;
        let (enter_y, leave_y) = self.window_along(Y, other)?;
        let (enter, face) = match enter_x.cmp(&enter_y) {
            Ordering::Greater => (enter_x, Face::X),
            Ordering::Less => (enter_y, Face::Y),
            Ordering::Equal => (enter_y, Face::Corner),
        };
        Some((enter, face, leave_x.min(leave_y)))
    }

    #[inline]
    fn window_along(&self, axis: usize, other: &Bounds) -> Option<(Time, Time)> {
        let by = self.by[axis];
        if by == 0 {
            return self
                .body
                .overlaps_along(axis, other)
                .then_some((Time::LONG_AGO, Time::END));
        }
        let speed = by.abs();
        let enter = Time {
            distance: self.body.gap(axis, by, other),
            speed,
        };
        let leave = Time {
            distance: self.body.way_past(axis, by, other).min(speed),
            speed,
        };
        Some((enter, leave))
    }
}

/// How far a body's corner is past the diagonal of a slope, measured along either axis. At 0 it
/// rests on it.
#[inline]
pub(crate) fn depth_in_slope(body: &Bounds, cell: &Bounds, corner: Corner) -> i32 {
    let signs = corner.signs();
    -body.gap(X, signs[X], cell) - body.gap(Y, signs[Y], cell) - cell.size(X)
}
