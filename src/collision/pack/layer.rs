//! Tile layers. Each numbers its own tiles: 0 is empty, and every other number stands for one
//! picture turned one way, with the shape that it has when so turned.

use super::cursor::{Cursor, Packed};
use super::{Error, Properties};
use crate::{Cell, Corner, MAX_TILE_SIZE, Point, Shape, Side, Tile, TileMap};

/// The bytes that describe one number: a [`Tile`], then a [`Picture`].
const ENTRY: usize = 13;

/// How a tile is turned. As in Tiled, the diagonal flip comes first.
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
    /// Its tileset's place in [`Map::tilesets`](super::Map::tilesets).
    pub tileset: u16,
    /// Its place in that tileset, counting along rows from 0. In an LDtk IntGrid, its value.
    pub id: u32,
    /// How it is turned.
    pub flips: Flips,
}

/// A grid of square tiles.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Layer<'a> {
    /// Its name. Where LDtk stacks tiles, the layers for the upper ones follow with the same name.
    pub name: &'a str,
    /// Whether the editor showed it.
    pub visible: bool,
    /// Whether it was chosen as the map's walls.
    pub walls: bool,
    /// The top left of its first cell, offsets included.
    pub origin: Point,
    /// A tile's width and height in pixels.
    pub tile_size: i32,
    /// Cells across.
    pub columns: usize,
    /// Cells down.
    pub rows: usize,
    /// Its properties.
    pub properties: Properties<'a>,
    /// Numbers past this are only pictures, with no shape or flags.
    shaped: usize,
    entries: &'a [[u8; ENTRY]],
    cells: &'a [[u8; 2]],
}

impl<'a> Layer<'a> {
    /// The layer as a map to sweep against. Its cells stay where they are, and the shapes of its
    /// numbers are written to `table`, which must hold [`table_length`](Self::table_length).
    pub fn tile_map<'t>(&self, table: &'t mut [Tile]) -> Result<TileMap<'t, &'a [[u8; 2]]>, Error> {
        let table = table.get_mut(..self.table_length());
        let table = table.ok_or(Error::TableTooShort(self.table_length()))?;
        for (tile, number) in table.iter_mut().zip(0..=u16::MAX) {
            *tile = self.tile(number);
        }
        Ok(TileMap::new(self.cells, self.columns, self.tile_size, table).with_origin(self.origin))
    }

    /// One more than the highest number that has a shape or flags.
    pub fn table_length(&self) -> usize {
        self.shaped + 1
    }

    /// The number in each cell, row by row, with its low byte first.
    pub fn cells(&self) -> &'a [[u8; 2]] {
        self.cells
    }

    /// The number in a cell, or 0 outside the layer.
    pub fn number_in(&self, cell: Cell) -> u16 {
        let (column, row) = (cell.x as usize, cell.y as usize);
        let inside = column < self.columns && row < self.rows;
        let number = inside.then(|| self.cells.get(row * self.columns + column));
        number.flatten().map_or(0, |&two| u16::from_le_bytes(two))
    }

    /// The shape and flags of a number.
    pub fn tile(&self, number: u16) -> Tile {
        self.entry(number).map_or(Tile::EMPTY, |(tile, _)| tile)
    }

    /// What to draw for a number. Number 0 has nothing.
    pub fn picture(&self, number: u16) -> Option<Picture> {
        self.entry(number).map(|(_, picture)| picture)
    }

    fn entry(&self, number: u16) -> Option<(Tile, Picture)> {
        let mut entry = Cursor(self.entries.get(usize::from(number).checked_sub(1)?)?);
        Some((entry.read()?, entry.read()?))
    }

    pub(super) fn is_whole(&self, objects: usize) -> bool {
        let known = |entry: &[u8; ENTRY]| Cursor(entry).read::<Tile>().is_some();
        self.entries.iter().all(known) && self.properties.is_whole(objects)
    }
}

impl<'a> Packed<'a> for Layer<'a> {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        let (name, switches) = (cursor.read()?, cursor.byte()?);
        let (origin, tile_size) = (cursor.read()?, cursor.read::<u32>()? as i32);
        let (columns, rows): (usize, usize) = (cursor.read()?, cursor.read()?);
        let properties = cursor.read()?;
        let (shaped, numbers): (usize, usize) = (cursor.read()?, cursor.read()?);
        let sound = (1..=MAX_TILE_SIZE).contains(&tile_size)
            && columns.max(rows) <= 1 << 16
            && shaped <= numbers
            && numbers <= usize::from(u16::MAX);
        let entries = cursor.take(sound.then(|| numbers * ENTRY)?)?;
        let cells = cursor.take(columns.checked_mul(rows)?.checked_mul(2)?)?;
        Some(Self {
            name,
            visible: switches & 1 != 0,
            walls: switches & 2 != 0,
            origin,
            tile_size,
            columns,
            rows,
            properties,
            shaped,
            entries: entries.as_chunks().0,
            cells: cells.as_chunks().0,
        })
    }
}

impl Packed<'_> for Tile {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        let [form, left, top, right, bottom, flags] = cursor.array()?;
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
            _ => return None,
        };
        Some(Self::new(shape).with_flags(flags))
    }
}

impl Packed<'_> for Picture {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        let flips = cursor.byte()?;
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
