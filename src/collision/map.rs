//! The tile map, and the lookup that every polled point goes through.

use core::fmt;
use core::ops::RangeInclusive;

use crate::collision::bounds::{
    Bounds, EDGE_OF_WORLD, MAX_POSITION, MAX_SIZE, MAX_TILE_SIZE, Pair, X, Y, to_point,
};
use crate::collision::fixed::Fixed;
use crate::collision::geometry::{Cell, Point, Rect, Size, TilePoint, TileVector, Vector};
use crate::collision::store::{TileNumber, TileStore, TileStoreMut};
use crate::collision::tile::{Shape, Tile, TileAt};

/// A grid of square tiles somewhere in the world.
///
/// It holds a number for each cell, and a table that says what each number is. A number past the
/// table's end is empty, and a cell past the end of the numbers is outside the map.
///
/// ```
/// use warren::{Shape, Tile, TileMap, point};
///
/// let numbers: [u8; 6] = [
///     0, 0, 1,
///     1, 1, 1,
/// ];
/// let map = TileMap::new(numbers, 3, 8, &[Tile::EMPTY, Tile::SOLID]).with_origin(point(100, 0));
///
/// let tile = map.get_tile_at(point(119, 3));
/// assert_eq!((tile.shape, tile.origin), (Shape::Solid, point(116, 0)));
/// assert_eq!(map.get_tile_at(point(99, 3)).cell.x, -1);
/// ```
#[derive(Clone, Debug)]
// The numbers come last, so that the rest is within the short offsets of an ARM load.
#[repr(C)]
pub struct TileMap<'a, S> {
    tiles: &'a [Tile],
    columns: u32,
    outside: u16,
    /// A tile's size in bits.
    pitch: i32,
    /// 2³¹ / tile size, rounded up. Multiplying by it is quicker than dividing, and as exact.
    reciprocal: u32,
    /// A grid point left of and above every point, so that distances from it are never negative,
    /// and how many cells before the origin it lies.
    anchor: [i64; 2],
    cells_before: Pair,
    origin: Pair,
    /// How far from the origin, in bits, the shortcut may prove a move free. It stops well short of
    /// the edge of the world. It is 0 if tile 0 is not empty, or if a cell's index could overflow.
    free_range: u32,
    table: TableSummary,
    store: S,
}

/// Which kinds of shape a map's table holds, so that a sweep need not look for the others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TableSummary {
    /// Shapes that block, and fill only part of their cell.
    pub partial_shapes: bool,
    pub slopes: bool,
    /// Slopes that may be less steep than 45°.
    pub gentle_slopes: bool,
    pub sensors: bool,
}

impl TableSummary {
    const fn of(mut tiles: &[Tile]) -> Self {
        let (mut boxes, mut slopes, mut gentle_slopes, mut sensors) = (false, false, false, false);
        while let [tile, others @ ..] = tiles {
            match tile.shape {
                Shape::Empty | Shape::Solid | Shape::OneWay(_) => {}
                Shape::Sensor { .. } => sensors = true,
                Shape::SolidBox { .. } | Shape::OneWayBox { .. } => boxes = true,
                Shape::Slope(_) => slopes = true,
                Shape::GentleSlope { .. } | Shape::OneWaySlope { .. } => gentle_slopes = true,
            }
            tiles = others;
        }
        Self {
            partial_shapes: boxes || slopes || gentle_slopes,
            slopes: slopes || gentle_slopes,
            gentle_slopes,
            sensors,
        }
    }
}

impl<'a, S> TileMap<'a, S> {
    /// A map whose top left is at (0, 0), with tile number 0 outside it.
    ///
    /// `numbers` holds rows of `columns` cells. `tile_size` is clamped to 1..=[`MAX_TILE_SIZE`].
    pub const fn new(numbers: S, columns: usize, tile_size: i32, tiles: &'a [Tile]) -> Self {
        let size = clamp(tile_size, 1, MAX_TILE_SIZE);
        let map = Self {
            store: numbers,
            tiles,
            columns: if columns < 1 << 30 {
                columns as u32
            } else {
                1 << 30
            },
            outside: 0,
            pitch: size << 16,
            reciprocal: (1u32 << 31).div_ceil(size as u32),
            anchor: [0; 2],
            cells_before: [0; 2],
            origin: [0; 2],
            free_range: 0,
            table: TableSummary::of(tiles),
        };
        map.with_origin(Point::new(Fixed::ZERO, Fixed::ZERO))
    }

    /// The same map with its top left at `origin`, which is clamped to ±[`MAX_POSITION`].
    pub const fn with_origin(mut self, origin: Point) -> Self {
        self.set_origin(X, origin.x);
        self.set_origin(Y, origin.y);
        let farther = if self.origin[X] > self.origin[Y] {
            X
        } else {
            Y
        };
        let range = ((MAX_POSITION - 2 * MAX_SIZE) << 16) - self.origin[farther];
        let zero_is_empty = self.tiles.is_empty() || matches!(self.tiles[0].shape, Shape::Empty);
        self.free_range = if zero_is_empty && self.columns < 1 << 16 && range > 0 {
            range as u32
        } else {
            0
        };
        self
    }

    const fn set_origin(&mut self, axis: usize, origin: Fixed) {
        let origin = clamp(origin.to_bits(), -EDGE_OF_WORLD, EDGE_OF_WORLD);
        let cells = (origin as i64 - i32::MIN as i64) / self.pitch as i64 + 1;
        self.origin[axis] = origin;
        self.cells_before[axis] = cells as i32;
        self.anchor[axis] = origin as i64 - cells * self.pitch as i64;
    }

    /// The same map with tile `number` everywhere outside it.
    pub const fn with_outside(mut self, number: u16) -> Self {
        self.outside = number;
        self
    }

    /// Where the top left of cell (0, 0) is.
    pub const fn origin(&self) -> Point {
        to_point(self.origin)
    }

    /// A tile's width and height in pixels.
    pub const fn tile_size(&self) -> i32 {
        self.pitch >> 16
    }

    /// Cells in a row.
    pub const fn columns(&self) -> usize {
        self.columns as usize
    }

    /// A place given in map coordinates, where 1 is a tile, in pixels.
    pub fn to_pixels(&self, place: TilePoint) -> Point {
        let pixels = |axis: usize, tiles: Fixed| {
            i64::from(self.origin[axis]) + i64::from(tiles.to_bits()) * i64::from(self.tile_size())
        };
        Point::new(
            Fixed::saturate(pixels(X, place.x)),
            Fixed::saturate(pixels(Y, place.y)),
        )
    }

    /// A place in map coordinates, rounded down.
    pub fn to_tiles(&self, place: Point) -> TilePoint {
        let tiles = |axis, at| self.offset(axis, at).div_euclid(self.tile_size().into());
        TilePoint::new(
            Fixed::saturate(tiles(X, place.x)),
            Fixed::saturate(tiles(Y, place.y)),
        )
    }

    /// A move, velocity or half-size given in tiles, in pixels.
    pub fn vector_to_pixels(&self, tiles: TileVector) -> Vector {
        tiles.map(|part| part * self.tile_size()).cast_unit()
    }

    /// A move, velocity or half-size in tiles, rounded toward zero.
    pub fn vector_to_tiles(&self, pixels: Vector) -> TileVector {
        pixels.map(|part| part / self.tile_size()).cast_unit()
    }

    /// The box that a cell fills.
    #[inline]
    pub fn cell_rect(&self, cell: Cell) -> Rect {
        let edge = |axis: usize, index: i32| {
            Fixed::saturate(i64::from(self.origin[axis]) + i64::from(index) * i64::from(self.pitch))
        };
        let origin = Point::new(edge(X, cell.x), edge(Y, cell.y));
        Rect::new(origin, Size::splat(Fixed::from_bits(self.pitch)))
    }

    fn offset(&self, axis: usize, at: Fixed) -> i64 {
        i64::from(at.to_bits()) - i64::from(self.origin[axis])
    }

    #[inline]
    pub(crate) fn pitch(&self) -> i32 {
        self.pitch
    }

    #[inline]
    pub(crate) fn free_range(&self) -> u32 {
        self.free_range
    }

    #[inline]
    pub(crate) fn table(&self) -> TableSummary {
        self.table
    }

    /// The column or row that a position is in, and how many bits into it.
    #[inline(always)]
    pub(crate) fn place_of(&self, axis: usize, at: i32) -> (i32, i32) {
        let distance = (i64::from(at) - self.anchor[axis]) as u64;
        let tiles = self.whole_tiles(distance);
        let into = (distance as u32).wrapping_sub(tiles.wrapping_mul(self.pitch as u32));
        (tiles as i32 - self.cells_before[axis], into as i32)
    }

    /// Divides a distance of under 2³³ bits by the tile size, rounding down.
    #[inline(always)]
    pub(crate) fn whole_tiles(&self, bits: u64) -> u32 {
        let half_pixels = (bits >> 15) as u32;
        ((u64::from(half_pixels) * u64::from(self.reciprocal)) >> 32) as u32
    }

    /// The columns or rows that a box covers.
    #[inline]
    pub(crate) fn span(&self, axis: usize, bounds: &Bounds) -> RangeInclusive<i32> {
        self.place_of(axis, bounds.min[axis]).0..=self.place_of(axis, bounds.max[axis] - 1).0
    }

    /// The cells that a box covers, row by row.
    pub(crate) fn cells_under(&self, bounds: &Bounds) -> impl Iterator<Item = Cell> + use<S> {
        let columns = self.span(X, bounds);
        self.span(Y, bounds)
            .flat_map(move |row| columns.clone().map(move |column| Cell::new(column, row)))
    }

    #[inline(always)]
    fn index_of(&self, [column, row]: Pair) -> Option<usize> {
        let index = i64::from(row) * i64::from(self.columns as i32) + i64::from(column as u32);
        ((column as u32) < self.columns).then_some(usize::try_from(index as u64).ok()?)
    }
}

impl<S: TileStore> TileMap<'_, S> {
    /// The tile at a point, with its cell and that cell's origin, in constant time.
    ///
    /// A cell includes its left and top edges and excludes the other two.
    #[inline(always)]
    pub fn get_tile_at(&self, point: Point) -> TileAt {
        let (x, y) = (point.x.to_bits(), point.y.to_bits());
        let ((column, into_x), (row, into_y)) = (self.place_of(X, x), self.place_of(Y, y));
        let origin = to_point([x.saturating_sub(into_x), y.saturating_sub(into_y)]);
        self.tile_in(Cell::new(column, row), origin)
    }

    /// The tile in a cell.
    #[inline]
    pub fn get_tile(&self, cell: Cell) -> TileAt {
        self.tile_in(cell, self.cell_rect(cell).origin)
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        self.store.numbers().len().div_ceil(self.columns().max(1))
    }

    #[inline(always)]
    fn tile_in(&self, cell: Cell, origin: Point) -> TileAt {
        let index = self.index_of(cell.to_array());
        let stored = index.and_then(|index| self.store.numbers().get(index));
        let number = stored.map_or(self.outside, |number| number.number());
        let tile = self.tiles.get(usize::from(number)).unwrap_or_else(|| {
            core::hint::cold_path();
            &Tile::EMPTY
        });
        TileAt {
            number,
            shape: tile.shape,
            flags: tile.flags,
            cell,
            origin,
        }
    }

    #[inline]
    pub(crate) fn numbers(&self) -> &[S::Number] {
        self.store.numbers()
    }
}

impl<S: TileStoreMut> TileMap<'_, S> {
    /// Changes a cell's tile number.
    pub fn set_tile(&mut self, cell: Cell, number: u16) -> Result<(), MapError> {
        let index = self.index_of(cell.to_array());
        let stored = index.and_then(|index| self.store.numbers_mut().get_mut(index));
        let stored = stored.ok_or(MapError::OutsideMap)?;
        *stored = S::Number::from_number(number).ok_or(MapError::NumberTooBig)?;
        Ok(())
    }
}

const fn clamp(value: i32, least: i32, most: i32) -> i32 {
    if value < least {
        least
    } else if value > most {
        most
    } else {
        value
    }
}

/// Why a tile could not be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapError {
    /// The cell is not in the map.
    OutsideMap,
    /// The map stores bytes, and the number is over 255.
    NumberTooBig,
}

impl fmt::Display for MapError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::OutsideMap => "the cell is outside the map",
            Self::NumberTooBig => "the tile number does not fit the map's storage",
        })
    }
}

impl core::error::Error for MapError {}
