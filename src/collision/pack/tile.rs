//! What a layer stores for each of its tile numbers: a shape, a picture, tags and properties.

use super::cursor::{Cursor, Unpack};
use super::properties::{Properties, Tags};
use crate::collision::geometry::Side;
use crate::collision::tile::{Corner, Gradient, Shape, Tile};

/// How a tile is flipped. As in Tiled, the diagonal flip comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flips {
    /// Left and right change places.
    pub horizontal: bool,
    /// Top and bottom change places.
    pub vertical: bool,
    /// x and y change places.
    pub diagonal: bool,
}

/// What to draw for a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// Its tileset's index in [`Map::tilesets`](super::Map::tilesets).
    pub tileset: u16,
    /// Its index in that tileset, counting along rows from 0. In an LDtk IntGrid, its value.
    pub id: u32,
    /// How it is flipped.
    pub flips: Flips,
}

/// What the editor knows of a tile, besides its shape and picture.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TileInfo<'a> {
    /// Its class in Tiled, or the name of an LDtk IntGrid value. It may be empty.
    pub name: &'a str,
    /// Its name, LDtk's enum tags and its IntGrid group. `warren pack` adds `ladder`, `water` and
    /// `hazard` to the tiles that it recognises as such, whatever the map calls them.
    pub tags: Tags<'a>,
    /// Its properties in Tiled, or its custom data in LDtk.
    pub properties: Properties<'a>,
}

impl<'a> Unpack<'a> for TileInfo<'a> {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        Some(Self {
            name: cursor.read()?,
            tags: cursor.read()?,
            properties: cursor.read()?,
        })
    }
}

impl Unpack<'_> for Tile {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        let [form, left, top, right, bottom, flags] = cursor.array()?;
        // A slope keeps its length in tiles and its piece where a box keeps its first two margins.
        let (length, piece) = (left, top);
        let gradient = || match length {
            _ if piece >= length => None,
            1 => Some(Gradient::OneInOne),
            2 => Some(Gradient::OneInTwo),
            4 => Some(Gradient::OneInFour),
            _ => None,
        };
        let shape = match form {
            0 => Shape::Empty,
            1 => Shape::Solid,
            2..6 => Shape::OneWay(Side::ALL[usize::from(form - 2)]),
            6..10 => Shape::Slope(Corner::ALL[usize::from(form - 6)]),
            10 => Shape::Sensor {
                left,
                top,
                right,
                bottom,
            },
            11 => Shape::SolidBox {
                left,
                top,
                right,
                bottom,
            },
            12..16 => Shape::OneWayBox {
                side: Side::ALL[usize::from(form - 12)],
                left,
                top,
                right,
                bottom,
            },
            16..20 => Shape::GentleSlope {
                corner: Corner::ALL[usize::from(form - 16)],
                gradient: gradient()?,
                piece,
            },
            20..24 => Shape::OneWaySlope {
                corner: Corner::ALL[usize::from(form - 20)],
                gradient: gradient()?,
                piece,
            },
            _ => return None,
        };
        Some(Self::new(shape).with_flags(flags))
    }
}

/// Gives `None` for a wall that has no picture, such as one that was drawn as an object.
impl Unpack<'_> for Picture {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        const NO_PICTURE: u8 = 0x80;
        let flips = cursor.byte().filter(|flips| flips & NO_PICTURE == 0)?;
        Some(Self {
            flips: Flips {
                horizontal: flips & 1 != 0,
                vertical: flips & 2 != 0,
                diagonal: flips & 4 != 0,
            },
            tileset: cursor.array().map(u16::from_le_bytes)?,
            id: cursor.array().map(u32::from_le_bytes)?,
        })
    }
}
