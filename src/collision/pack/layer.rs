//! Tile layers. Each numbers its own tiles: 0 is empty, and every other number stands for one
//! picture flipped one way, with the shape that it has when so flipped.

use super::cursor::{Cursor, Table, Unpack};
use super::header::{Error, VERSION};
use super::properties::Properties;
use super::tile::{Picture, TileInfo};
use crate::collision::bounds::MAX_TILE_SIZE;
use crate::collision::geometry::{Cell, Point};
use crate::collision::map::TileMap;
use crate::collision::tile::Tile;

/// The bytes that describe one number: a [`Tile`], then a [`Picture`].
const ENTRY: usize = 13;

/// A grid of square tiles.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Layer<'a> {
    /// Its name. Where LDtk stacks tiles, the layers for the upper ones follow with the same name.
    pub name: &'a str,
    /// Whether the editor showed it.
    pub visible: bool,
    /// Whether it is the map's [`walls`](super::Map::walls).
    pub walls: bool,
    /// The top left of its first cell, offsets included.
    pub origin: Point,
    /// A tile's width and height in pixels.
    pub tile_size: i32,
    /// Cells across.
    pub columns: usize,
    /// Cells down.
    pub rows: usize,
    /// Its properties, with those that it inherits from its class and groups.
    pub properties: Properties<'a>,
    /// Numbers past this have no shape or flags.
    shaped: usize,
    entries: &'a [[u8; ENTRY]],
    cells: &'a [[u8; 2]],
    /// By number, from 1. It ends at the last number that has any.
    infos: Table<'a, TileInfo<'a>>,
}

impl<'a> Layer<'a> {
    /// The layer as a map to sweep against. Its cells stay where they are, and the shapes of its
    /// numbers are written to `table`, which must hold [`table_length`](Self::table_length).
    pub fn tile_map<'t>(&self, table: &'t mut [Tile]) -> Result<TileMap<'t, &'a [[u8; 2]]>, Error> {
        self.tile_map_with_flags(table, &[])
    }

    /// As [`tile_map`](Self::tile_map), and each tile that has one of these tags gets the flags
    /// beside it, as in `&[("ladder", LADDER), ("ice", SLIPPERY)]`. The table must have room for
    /// those tiles too.
    pub fn tile_map_with_flags<'t>(
        &self,
        table: &'t mut [Tile],
        flags_by_tag: &[(&str, u8)],
    ) -> Result<TileMap<'t, &'a [[u8; 2]]>, Error> {
        let flags_of = |number: usize| {
            let has = |tag| (self.info(number as u16)).is_some_and(|info| info.tags.contains(tag));
            let matching = flags_by_tag.iter().filter(|(tag, _)| has(tag));
            matching.fold(0, |all, (_, flags)| all | flags)
        };
        let last_flagged = (self.shaped..=self.infos.len()).rfind(|&number| flags_of(number) != 0);
        let length = last_flagged.unwrap_or(self.shaped) + 1;
        let table = table.get_mut(..length);
        let table = table.ok_or(Error::TableTooShort(length))?;
        for (number, tile) in table.iter_mut().enumerate() {
            *tile = self.tile(number as u16);
            tile.flags |= flags_of(number);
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
        let tile = self.entry(number).and_then(|mut entry| entry.read());
        tile.unwrap_or(Tile::EMPTY)
    }

    /// What to draw for a number. Number 0 has nothing, nor has a wall made from an object.
    pub fn picture(&self, number: u16) -> Option<Picture> {
        let mut entry = self.entry(number)?;
        entry.take(6)?;
        entry.read()
    }

    /// The name, tags and properties of a number, in constant time. A tile that has none of them
    /// gives `None` or an empty [`TileInfo`].
    pub fn info(&self, number: u16) -> Option<TileInfo<'a>> {
        self.infos.get(usize::from(number).checked_sub(1)?)
    }

    fn entry(&self, number: u16) -> Option<Cursor<'a>> {
        let entry = self.entries.get(usize::from(number).checked_sub(1)?)?;
        Some(Cursor::new(entry, VERSION))
    }

    pub(super) fn is_valid(&self, objects: usize) -> bool {
        let has_known_shape = |entry: &[u8; ENTRY]| Cursor::new(entry, VERSION).read::<Tile>();
        let is_valid =
            |info: TileInfo<'_>| info.tags.is_valid() && info.properties.is_valid(objects);
        self.entries.iter().all(|e| has_known_shape(e).is_some())
            && self.properties.is_valid(objects)
            && self.infos.len() <= self.entries.len()
            && self.infos.is_valid(is_valid)
    }
}

impl<'a> Unpack<'a> for Layer<'a> {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        let (name, switches) = (cursor.read()?, cursor.byte()?);
        let (origin, tile_size) = (cursor.read()?, cursor.read::<u32>()? as i32);
        let (columns, rows): (usize, usize) = (cursor.read()?, cursor.read()?);
        let properties = cursor.read()?;
        let (shaped, numbers): (usize, usize) = (cursor.read()?, cursor.read()?);
        let in_range = (1..=MAX_TILE_SIZE).contains(&tile_size)
            && columns.max(rows) <= 1 << 16
            && shaped <= numbers
            && numbers <= usize::from(u16::MAX);
        let entries = cursor.take(in_range.then(|| numbers * ENTRY)?)?;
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
            infos: cursor.read_since_2()?,
        })
    }
}
