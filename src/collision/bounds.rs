//! The limits, and the form of a box that has been brought within them.
//!
//! Values are clamped once, on the way in. After that a position plus a size plus a move fits an
//! `i32`, so the sweep works on the raw integers of [`Fixed`] and indexes them by axis. Comments
//! call their unit, 1/65,536 px, a *bit*.

use crate::collision::fixed::Fixed;
use crate::collision::geometry::{Point, Rect, Size, Vector};

/// A box's top left corner is kept within this many pixels of zero on each axis.
pub const MAX_POSITION: i32 = 16_384;
/// A box is at most this many pixels wide and high, and at least 1/65,536.
pub const MAX_SIZE: i32 = 1_024;
/// A move is at most this many pixels on each axis.
pub const MAX_MOVE: i32 = 8_192;
/// A tile is at most this many pixels across.
pub const MAX_TILE_SIZE: i32 = 256;

pub(crate) const X: usize = 0;
pub(crate) const Y: usize = 1;
pub(crate) const EDGE_OF_WORLD: i32 = MAX_POSITION << 16;

/// A position or a move, in bits.
pub(crate) type Pair = [i32; 2];

pub(crate) const STILL: Pair = [0, 0];

/// Whether a place and a move are both within 8,192 px, so that neither they nor their sum need a
/// clamp. As that is a power of two, one comparison tests all four numbers.
#[inline]
const fn is_far_from_limits(at: Pair, by: Pair) -> bool {
    const NEAR: i32 = MAX_MOVE << 16;
    const { assert!(2 * NEAR <= EDGE_OF_WORLD && NEAR.count_ones() == 1) };
    let places = at[X].wrapping_add(NEAR) | at[Y].wrapping_add(NEAR);
    let moves = by[X].wrapping_add(NEAR) | by[Y].wrapping_add(NEAR);
    ((places | moves) as u32) < 2 * NEAR as u32
}

#[inline]
pub(crate) const fn to_pair(vector: Vector) -> Pair {
    [vector.x.to_bits(), vector.y.to_bits()]
}

/// A move of `distance` on one axis.
#[inline]
pub(crate) const fn along(axis: usize, distance: i32) -> Pair {
    on_axes(axis, distance, 0)
}

/// The pair with `value` on `axis` and `across` on the other axis.
#[inline(always)]
pub(crate) const fn on_axes(axis: usize, value: i32, across: i32) -> Pair {
    if axis == X {
        [value, across]
    } else {
        [across, value]
    }
}

/// What is `left` of a move after `step`. Neither part ever grows or changes sign.
#[inline(always)]
pub(crate) fn remainder(left: Pair, step: Pair) -> Pair {
    let part = |axis: usize| left[axis] - step[axis].max(left[axis].min(0)).min(left[axis].max(0));
    [part(X), part(Y)]
}

#[inline]
pub(crate) const fn to_point([x, y]: Pair) -> Point {
    Point::new(Fixed::from_bits(x), Fixed::from_bits(y))
}

#[inline]
pub(crate) const fn to_vector([x, y]: Pair) -> Vector {
    Vector::new(Fixed::from_bits(x), Fixed::from_bits(y))
}

/// A box from `min` up to but not including `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub min: Pair,
    pub max: Pair,
}

impl Bounds {
    pub const ZERO: Self = Self {
        min: STILL,
        max: STILL,
    };

    /// The box that holds every body.
    pub const WORLD: Self = Self {
        min: [-EDGE_OF_WORLD; 2],
        max: [EDGE_OF_WORLD + (MAX_SIZE << 16); 2],
    };

    /// A body's box, clamped to the limits.
    #[inline]
    pub fn of(rect: Rect) -> Self {
        let (min, size) = (
            to_pair(rect.origin.to_vector()),
            to_pair(rect.size.to_vector()),
        );
        let sizes = size[X].wrapping_sub(1) | size[Y].wrapping_sub(1);
        if is_far_from_limits(min, STILL) && (sizes as u32) < (MAX_SIZE << 16) as u32 {
            let max = [min[X] + size[X], min[Y] + size[Y]];
            return Self { min, max };
        }
        core::hint::cold_path();
        let place = |at: Fixed| at.to_bits().clamp(-EDGE_OF_WORLD, EDGE_OF_WORLD);
        let size = |size: Fixed| size.to_bits().clamp(1, MAX_SIZE << 16);
        let min = [place(rect.origin.x), place(rect.origin.y)];
        Self {
            min,
            max: [
                min[X] + size(rect.size.width),
                min[Y] + size(rect.size.height),
            ],
        }
    }

    /// The part of a box of any size that a body could overlap, if there is one.
    pub fn of_region(rect: Rect) -> Option<Self> {
        let cut = |at: Fixed| {
            at.to_bits()
                .clamp(-EDGE_OF_WORLD, EDGE_OF_WORLD + (MAX_SIZE << 16))
        };
        let min = [cut(rect.min_x()), cut(rect.min_y())];
        let max = [cut(rect.max_x()), cut(rect.max_y())];
        (min[X] < max[X] && min[Y] < max[Y]).then_some(Self { min, max })
    }

    /// The smallest box, 1/65,536 px across, which stands for a point.
    pub fn point_box(at: Point) -> Self {
        Self::of(Rect::new(at, Size::zero()))
    }

    /// As much of a move as the limits allow this box.
    #[inline]
    pub fn allow(&self, by: Vector) -> Pair {
        if is_far_from_limits(self.min, to_pair(by)) {
            return to_pair(by);
        }
        self.allow_near_limits(by)
    }

    #[cold]
    #[inline(never)]
    fn allow_near_limits(self, by: Vector) -> Pair {
        let cut = |by: Fixed| by.to_bits().clamp(-MAX_MOVE << 16, MAX_MOVE << 16);
        [
            self.allow_along(X, cut(by.x)),
            self.allow_along(Y, cut(by.y)),
        ]
    }

    /// As much of a move on one axis as keeps this box in the world.
    #[inline]
    pub fn allow_along(&self, axis: usize, by: i32) -> i32 {
        (self.min[axis] + by).clamp(-EDGE_OF_WORLD, EDGE_OF_WORLD) - self.min[axis]
    }

    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::new(
            to_point(self.min),
            to_vector([self.size(X), self.size(Y)]).to_size(),
        )
    }

    #[inline]
    pub fn size(&self, axis: usize) -> i32 {
        self.max[axis] - self.min[axis]
    }

    #[inline]
    pub fn moved(&self, by: Pair) -> Self {
        Self {
            min: [self.min[X] + by[X], self.min[Y] + by[Y]],
            max: [self.max[X] + by[X], self.max[Y] + by[Y]],
        }
    }

    /// This box with its top left at `min`.
    #[inline]
    pub fn at(&self, min: Pair) -> Self {
        Self {
            min,
            max: [min[X] + self.size(X), min[Y] + self.size(Y)],
        }
    }

    /// The move that takes this box's top left corner to that of `other`.
    #[inline]
    pub fn way_to(&self, other: &Self) -> Pair {
        [other.min[X] - self.min[X], other.min[Y] - self.min[Y]]
    }

    /// The box that holds this one at every instant of a move.
    #[inline]
    pub fn swept(&self, by: Pair) -> Self {
        let back = [by[X].min(0), by[Y].min(0)];
        Self {
            min: [self.min[X] + back[X], self.min[Y] + back[Y]],
            max: [self.max[X] + by[X] - back[X], self.max[Y] + by[Y] - back[Y]],
        }
    }

    /// This box grown by one bit all round, so that it overlaps whatever touches this one.
    pub fn with_rim(&self) -> Self {
        self.swept([-1, -1]).swept([1, 1])
    }

    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.overlaps_along(X, other) && self.overlaps_along(Y, other)
    }

    #[inline]
    pub fn overlaps_along(&self, axis: usize, other: &Self) -> bool {
        self.min[axis] < other.max[axis] && other.min[axis] < self.max[axis]
    }

    /// How far this box can go in the direction of `sign` before it enters a nearby `other` on
    /// that axis. Negative if it is already past that face.
    #[inline]
    pub fn gap(&self, axis: usize, sign: i32, other: &Self) -> i32 {
        if sign > 0 {
            other.min[axis] - self.max[axis]
        } else {
            self.min[axis] - other.max[axis]
        }
    }

    /// How far this box must go in the direction of `sign` to leave a nearby `other` behind.
    #[inline]
    pub fn way_past(&self, axis: usize, sign: i32, other: &Self) -> i32 {
        if sign > 0 {
            other.max[axis] - self.min[axis]
        } else {
            self.max[axis] - other.min[axis]
        }
    }
}
