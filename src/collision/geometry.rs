//! Points, boxes and directions. y points down. A box includes its left and top edges and
//! excludes the other two, so boxes that touch do not overlap.

use core::ops::{BitOr, BitOrAssign};

use crate::collision::fixed::Fixed;

/// The unit of world positions.
#[derive(Clone, Copy, Debug)]
pub enum Pixels {}

/// The unit of a map's grid, where 1 is a tile.
#[derive(Clone, Copy, Debug)]
pub enum Cells {}

/// A position in the world.
pub type Point = euclid::Point2D<Fixed, Pixels>;
/// A move or a velocity.
pub type Vector = euclid::Vector2D<Fixed, Pixels>;
/// A width and a height.
pub type Size = euclid::Size2D<Fixed, Pixels>;
/// A box: its top-left corner and its size.
pub type Rect = euclid::Rect<Fixed, Pixels>;
/// A column and a row of a map.
pub type Cell = euclid::Point2D<i32, Cells>;
/// A position in map coordinates, where 1 is a tile and (0, 0) is the map's origin.
pub type TilePoint = euclid::Point2D<Fixed, Cells>;
/// A move or a velocity in tiles.
pub type TileVector = euclid::Vector2D<Fixed, Cells>;

/// A [`Point`] from whole or [`Fixed`] numbers.
#[inline]
pub fn point(x: impl Into<Fixed>, y: impl Into<Fixed>) -> Point {
    Point::new(x.into(), y.into())
}

/// A [`Vector`] from whole or [`Fixed`] numbers.
#[inline]
pub fn vector(x: impl Into<Fixed>, y: impl Into<Fixed>) -> Vector {
    Vector::new(x.into(), y.into())
}

/// A [`Rect`] from whole or [`Fixed`] numbers.
#[inline]
pub fn rect(
    x: impl Into<Fixed>,
    y: impl Into<Fixed>,
    width: impl Into<Fixed>,
    height: impl Into<Fixed>,
) -> Rect {
    Rect::new(point(x, y), Size::new(width.into(), height.into()))
}

/// A box named by its centre and half its size.
///
/// ```
/// use warren::{centre, point, rect, rect_around, vector};
///
/// let body = rect_around(point(10, 10), vector(4, 2));
/// assert_eq!(body, rect(6, 8, 8, 4));
/// assert_eq!(centre(body), point(10, 10));
/// ```
#[inline]
pub fn rect_around(centre: Point, half_size: Vector) -> Rect {
    Rect::new(centre - half_size, (half_size + half_size).to_size())
}

/// The middle of a box.
#[inline]
pub fn centre(rect: Rect) -> Point {
    rect.origin + rect.size.to_vector().map(|size| size / 2)
}

/// Across or down the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Left to right.
    X,
    /// Top to bottom.
    Y,
}

/// A side of a box or tile, and so also the direction in which that side faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Toward −x.
    Left,
    /// Toward +x.
    Right,
    /// Toward −y.
    Top,
    /// Toward +y.
    Bottom,
}

impl Side {
    /// Left, right, top, bottom.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    /// The side across from this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }

    /// The axis along which this side faces.
    #[inline]
    pub const fn axis(self) -> Axis {
        match self {
            Self::Left | Self::Right => Axis::X,
            Self::Top | Self::Bottom => Axis::Y,
        }
    }

    /// −1 for the left and top, 1 for the right and bottom.
    #[inline]
    pub const fn sign(self) -> i32 {
        (self as i32 & 1) * 2 - 1
    }

    /// The side that leads when moving `by` on the axis with this index.
    #[inline]
    pub(crate) const fn facing(axis: usize, by: i32) -> Self {
        match (axis, by > 0) {
            (0, false) => Self::Left,
            (0, true) => Self::Right,
            (_, false) => Self::Top,
            (_, true) => Self::Bottom,
        }
    }

    /// A move of `distance` in the direction that this side faces.
    #[inline]
    pub fn toward(self, distance: Fixed) -> Vector {
        match self {
            Self::Left => vector(-distance, 0),
            Self::Right => vector(distance, 0),
            Self::Top => vector(0, -distance),
            Self::Bottom => vector(0, distance),
        }
    }
}

/// A set of [`Side`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides(u8);

impl Sides {
    /// No side.
    pub const NONE: Self = Self(0);
    /// All four sides.
    pub const ALL: Self = Self(15);

    /// This set and `side`.
    #[inline]
    pub const fn with(self, side: Side) -> Self {
        Self(self.0 | 1 << side as u8)
    }

    /// Whether `side` is in the set.
    #[inline]
    pub const fn contains(self, side: Side) -> bool {
        self.0 & 1 << side as u8 != 0
    }

    /// Whether the set has either side of `axis`.
    #[inline]
    pub const fn along(self, axis: Axis) -> bool {
        self.0 & 3 << (2 * axis as u8) != 0
    }

    /// Whether the set has no side.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl From<Side> for Sides {
    #[inline]
    fn from(side: Side) -> Self {
        Self::NONE.with(side)
    }
}

impl BitOr for Sides {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Sides {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
