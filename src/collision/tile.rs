//! What a tile number means: a shape that the sweep understands, and flags that the game does.

use crate::collision::geometry::{Cell, Point, Side};

/// A corner of a tile or a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Corner {
    /// Toward −x and −y.
    TopLeft,
    /// Toward +x and −y.
    TopRight,
    /// Toward −x and +y.
    BottomLeft,
    /// Toward +x and +y.
    BottomRight,
}

impl Corner {
    pub(crate) const ALL: [Self; 4] = [
        Self::TopLeft,
        Self::TopRight,
        Self::BottomLeft,
        Self::BottomRight,
    ];

    /// Which way the corner points on each axis.
    #[inline]
    pub(crate) const fn signs(self) -> [i32; 2] {
        [(self as i32 & 1) * 2 - 1, (self as i32 & 2) - 1]
    }
}

/// How steep a slope is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gradient {
    /// 45°: it rises a whole tile in one tile.
    OneInOne,
    /// It rises a whole tile in two tiles.
    OneInTwo,
    /// It rises a whole tile in four tiles.
    OneInFour,
}

impl Gradient {
    /// How many tiles across it takes to rise one tile, and so how many pieces the slope has.
    #[inline]
    pub const fn pieces(self) -> u8 {
        // Each must be a power of two, so that a piece's height is a whole number of bits.
        match self {
            Self::OneInOne => 1,
            Self::OneInTwo => 2,
            Self::OneInFour => 4,
        }
    }
}

/// What a tile does to a body.
///
/// A shape with margins fills its cell less so many pixels on each side. If the margins meet, it
/// is empty.
///
/// A gentle slope is drawn with one tile for each *piece*, numbered from its thin end:
///
/// ```text
///                 _.-'|
///            |_.-'    |    corner: BottomRight
///       _.-' |        |    gradient: OneInTwo
///   _.-'_____|________|
///    piece 0  piece 1
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u8)] // A plain tag is quicker to test than the one that the compiler would choose.
pub enum Shape {
    /// Nothing.
    #[default]
    Empty,
    /// Blocks from every side.
    Solid,
    /// Blocks only a body that enters through this face. `OneWay(Side::Top)` is a ledge.
    OneWay(Side),
    /// Half a tile, cut at 45° and solid in this corner. `Slope(Corner::BottomRight)` is `◢`.
    Slope(Corner),
    /// Blocks nothing, and is reported when a body overlaps it.
    Sensor {
        /// The margin on the left.
        left: u8,
        /// The margin above.
        top: u8,
        /// The margin on the right.
        right: u8,
        /// The margin below.
        bottom: u8,
    },
    /// A solid box within the cell: a slab or a post.
    SolidBox {
        /// The margin on the left.
        left: u8,
        /// The margin above.
        top: u8,
        /// The margin on the right.
        right: u8,
        /// The margin below.
        bottom: u8,
    },
    /// A box within the cell that blocks only a body that enters through one face: a thin ledge.
    OneWayBox {
        /// The closed face.
        side: Side,
        /// The margin on the left.
        left: u8,
        /// The margin above.
        top: u8,
        /// The margin on the right.
        right: u8,
        /// The margin below.
        bottom: u8,
    },
    /// One piece of a floor or ceiling slope of any [`Gradient`].
    GentleSlope {
        /// The corner toward which it is solid: a bottom one for a floor, a top one for a ceiling.
        corner: Corner,
        /// How steep it is.
        gradient: Gradient,
        /// Which of its tiles this is, from 0 at the thin end. A higher number is the last piece.
        piece: u8,
    },
    /// One piece of a slope that blocks only a body that comes onto its surface: stairs that can
    /// be jumped up through, and dropped through with [`drop_through`](crate::Rules::drop_through).
    OneWaySlope {
        /// The corner toward which it would be solid.
        corner: Corner,
        /// How steep it is.
        gradient: Gradient,
        /// Which of its tiles this is, from 0 at the thin end. A higher number is the last piece.
        piece: u8,
    },
}

/// One entry of a map's table of tiles.
///
/// ```
/// use warren::{Shape, Side, Tile};
///
/// const ICY: u8 = 1;
/// const TILES: [Tile; 4] = [
///     Tile::EMPTY,
///     Tile::SOLID,
///     Tile::SOLID.with_flags(ICY),
///     Tile::new(Shape::OneWay(Side::Top)),
/// ];
/// assert_eq!(TILES[2].flags, ICY);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// What it does to a body.
    pub shape: Shape,
    /// Eight flags of the game's own. A tile with none blocks every body; a tile with some blocks
    /// the bodies whose [`Rules::blocked_by`](crate::Rules::blocked_by) has one of them.
    pub flags: u8,
}

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self::new(Shape::Empty);
    /// A wall.
    pub const SOLID: Self = Self::new(Shape::Solid);
    /// A sensor that fills its cell.
    pub const SENSOR: Self = Self::new(Shape::Sensor {
        left: 0,
        top: 0,
        right: 0,
        bottom: 0,
    });

    /// A tile with no flags.
    pub const fn new(shape: Shape) -> Self {
        Self { shape, flags: 0 }
    }

    /// The same shape with these flags.
    pub const fn with_flags(self, flags: u8) -> Self {
        Self { flags, ..self }
    }
}

/// A tile, and where it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileAt {
    /// The number in the map.
    pub number: u16,
    /// That number's shape.
    pub shape: Shape,
    /// That number's flags.
    pub flags: u8,
    /// Its column and row, which may be outside the map.
    pub cell: Cell,
    /// Its cell's top left corner in the world.
    pub origin: Point,
}

impl TileAt {
    /// Whether its shape counts for a body that is blocked by `flags`.
    #[inline(always)]
    pub(crate) const fn blocks(&self, flags: u8) -> bool {
        self.flags == 0 || self.flags & flags != 0
    }
}
