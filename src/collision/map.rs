//! The tile map, and the lookup that every polled point goes through.

use core::fmt;
use core::ops::RangeInclusive;

use crate::collision::bounds::{
    Bounds, EDGE_OF_WORLD, MAX_MOVE, MAX_POSITION, MAX_SIZE, MAX_TILE_SIZE, Pair, X, Y,
};
use crate::{Cell, Fixed, Point, Rect, Shape, Size, Tile, TileAt, TilePoint, TileVector, Vector};
use crate::{TileNumber, TileStore, TileStoreMut};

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
    /// 2²⁴ / tile size, rounded up: multiplying by it divides any 16-bit number exactly.
    reciprocal: u32,
    /// A grid point left of and above anywhere that a body can be, so that distances from it are
    /// never negative, and how many cells before the origin it lies.
    anchor: Pair,
    cells_before: Pair,
    origin: Pair,
    /// The number that needs no look at the table: 0 if that is empty, and otherwise none at all.
    blank: u32,
    /// How far from the origin, in bits, the shortcut may be tried: well short of the edge of the
    /// world, and nowhere if a cell's index could overflow.
    shortcut_range: u32,
    has_slopes: bool,
    has_sensors: bool,
    store: S,
}

impl<'a, S> TileMap<'a, S> {
    /// A map whose top left is at (0, 0), with tile number 0 outside it.
    ///
    /// `numbers` holds rows of `columns` cells. `tile_size` is clamped to 1..=[`MAX_TILE_SIZE`].
    pub const fn new(numbers: S, columns: usize, tile_size: i32, tiles: &'a [Tile]) -> Self {
        let size = clamp(tile_size, 1, MAX_TILE_SIZE);
        let mut map = Self {
            store: numbers,
            tiles,
            columns: if columns < 1 << 30 {
                columns as u32
            } else {
                1 << 30
            },
            outside: 0,
            pitch: size << 16,
            reciprocal: (1u32 << 24).div_ceil(size as u32),
            anchor: [0; 2],
            cells_before: [0; 2],
            origin: [0; 2],
            blank: if tiles.is_empty() || matches!(tiles[0].shape, Shape::Empty) {
                0
            } else {
                u32::MAX
            },
            shortcut_range: 0,
            has_slopes: false,
            has_sensors: false,
        };
        let mut rest = tiles;
        while let [tile, others @ ..] = rest {
            map.has_slopes |= matches!(tile.shape, Shape::Slope(_));
            map.has_sensors |= matches!(tile.shape, Shape::Sensor { .. });
            rest = others;
        }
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
        self.shortcut_range = if self.blank == 0 && self.columns < 1 << 16 && range > 0 {
            range as u32
        } else {
            0
        };
        self
    }

    const fn set_origin(&mut self, axis: usize, origin: Fixed) {
        const FARTHEST: i64 = ((MAX_POSITION + MAX_MOVE + MAX_TILE_SIZE) as i64) << 16;
        let origin = clamp(origin.to_bits(), -EDGE_OF_WORLD, EDGE_OF_WORLD);
        let cells = (origin as i64 + FARTHEST) / self.pitch as i64 + 1;
        self.origin[axis] = origin;
        self.cells_before[axis] = cells as i32;
        self.anchor[axis] = (origin as i64 - cells * self.pitch as i64) as i32;
    }

    /// The same map with tile `number` everywhere outside it.
    pub const fn with_outside(mut self, number: u16) -> Self {
        self.outside = number;
        self
    }

    /// Where the top left of cell (0, 0) is.
    pub const fn origin(&self) -> Point {
        crate::collision::bounds::to_point(self.origin)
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
    pub(crate) fn shortcut_range(&self) -> u32 {
        self.shortcut_range
    }

    #[inline]
    pub(crate) fn has_slopes(&self) -> bool {
        self.has_slopes
    }

    #[inline]
    pub(crate) fn has_sensors(&self) -> bool {
        self.has_sensors
    }

    /// The column or row of a position that a body can reach, found without dividing.
    #[inline]
    pub(crate) fn index_at(&self, axis: usize, at: i32) -> i32 {
        self.whole_tiles(at.wrapping_sub(self.anchor[axis]) as u32) as i32 - self.cells_before[axis]
    }

    /// [`index_at`](Self::index_at), and how far into that column or row the position is.
    #[inline(always)]
    pub(crate) fn place_of(&self, axis: usize, at: i32) -> (i32, i32) {
        let distance = at.wrapping_sub(self.anchor[axis]) as u32;
        let tiles = self.whole_tiles(distance);
        (
            tiles as i32 - self.cells_before[axis],
            (distance - tiles * self.pitch as u32) as i32,
        )
    }

    /// How many whole tiles fit in a distance.
    #[inline]
    pub(crate) fn whole_tiles(&self, bits: u32) -> u32 {
        ((u64::from(bits & !0xffff) * u64::from(self.reciprocal)) >> 40) as u32
    }

    /// The columns or rows that a box covers.
    #[inline]
    pub(crate) fn span(&self, axis: usize, bounds: &Bounds) -> RangeInclusive<i32> {
        self.index_at(axis, bounds.min[axis])..=self.index_at(axis, bounds.max[axis] - 1)
    }

    /// The cells that a box covers, row by row.
    pub(crate) fn cells_under(&self, bounds: &Bounds) -> impl Iterator<Item = Pair> + use<S> {
        let columns = self.span(X, bounds);
        self.span(Y, bounds)
            .flat_map(move |row| columns.clone().map(move |column| [column, row]))
    }

    /// The grid line before a column or row that a body can reach.
    #[inline]
    pub(crate) fn line(&self, axis: usize, index: i32) -> i32 {
        // The product alone may wrap; the sum is in range.
        self.origin[axis].wrapping_add(index.wrapping_mul(self.pitch))
    }

    #[inline]
    pub(crate) fn cell_bounds(&self, cell: Pair) -> Bounds {
        let min = [self.line(X, cell[X]), self.line(Y, cell[Y])];
        Bounds {
            min,
            max: [min[X] + self.pitch, min[Y] + self.pitch],
        }
    }

    #[inline(always)]
    fn index_of(&self, [column, row]: Pair) -> Option<usize> {
        let index = i64::from(row) * i64::from(self.columns as i32) + i64::from(column as u32);
        ((column as u32) < self.columns).then_some(usize::try_from(index as u64).ok()?)
    }

    #[inline]
    fn tile_numbered(&self, number: u16) -> Tile {
        self.tiles
            .get(usize::from(number))
            .copied()
            .unwrap_or(Tile::EMPTY)
    }
}

impl<S: TileStore> TileMap<'_, S> {
    /// The tile at a point, with its cell and that cell's origin, in constant time.
    ///
    /// A cell includes its left and top edges and excludes the other two.
    pub fn get_tile_at(&self, point: Point) -> TileAt {
        let index = |axis, at| ((self.offset(axis, at) >> 16) as i32).div_euclid(self.tile_size());
        self.get_tile(Cell::new(index(X, point.x), index(Y, point.y)))
    }

    /// The tile in a cell.
    pub fn get_tile(&self, cell: Cell) -> TileAt {
        let number = self.number_in(cell.to_array());
        let Tile { shape, flags } = self.tile_numbered(number);
        TileAt {
            number,
            shape,
            flags,
            cell,
            origin: self.cell_rect(cell).origin,
        }
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        self.store.numbers().len().div_ceil(self.columns().max(1))
    }

    /// The lookup that [`get_tile_at`](Self::get_tile_at) and every polled point share.
    #[inline(always)]
    fn number_in(&self, cell: Pair) -> u16 {
        let stored = self
            .index_of(cell)
            .and_then(|index| self.store.numbers().get(index));
        stored.map_or(self.outside, |number| number.number())
    }

    #[inline]
    pub(crate) fn tile_in(&self, cell: Pair) -> Tile {
        self.tile_numbered(self.number_in(cell))
    }

    /// The shape in a cell, as it is to a body that is blocked by `flags`.
    #[inline(always)]
    pub(crate) fn shape_in(&self, cell: Pair, flags: u8) -> Shape {
        match self.number_in(cell) {
            number if u32::from(number) == self.blank => Shape::Empty,
            number => self.tile_numbered(number).shape_for(flags),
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
