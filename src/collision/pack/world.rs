//! A packed world: a directory of levels, followed by each level as a packed map of its own.

use core::cmp::Ordering;

use euclid::Point2D;

use super::cursor::{Cursor, List, Table, Unpack};
use super::header::{Error, Parts, WORLD_MAGIC};
use super::map::Map;
use crate::collision::geometry::{Pixels, Point, Rect, Side, Vector, vector};
use crate::collision::tile::Corner;

/// Every level of an LDtk project or a Tiled world, as `warren pack --world` writes them.
///
/// Each level keeps its own coordinates, so a world may be far bigger than the core's range.
///
/// ```
/// use warren::pack::{Error, Level, WorldMap};
/// use warren::{Rect, centre};
///
/// /// Moves the hero into the next level once its centre has crossed the border.
/// fn travel<'a>(world: &WorldMap<'a>, level: &mut Level<'a>, hero: &mut Rect) {
///     if let Some((next, shift)) = world.crossing(level, centre(*hero)) {
///         *level = next;
///         *hero = hero.translate(shift);
///     }
/// }
///
/// assert_eq!(WorldMap::open(b"WWRM").err(), Some(Error::IsMap));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct WorldMap<'a> {
    directory: Table<'a, Level<'a>>,
    /// The packed maps, one after another.
    maps: &'a [u8],
}

/// One level of a [`WorldMap`]: where it lies, and what it touches.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Level<'a> {
    /// Its index in the world.
    pub index: usize,
    /// Its name in LDtk, as `World/Level` if the project has several worlds. A Tiled map's name is
    /// its path from the `.world` file, without the extension.
    pub name: &'a str,
    /// Where its (0, 0) lies in the world, in whole pixels.
    pub position: Point2D<i32, Pixels>,
    /// The area that it covers, in its own coordinates.
    pub bounds: Rect,
    /// LDtk's depth: a level with a greater one lies above. It is 0 in Tiled.
    pub depth: i32,
    neighbours: List<'a, (usize, Adjacency)>,
    /// Where its map starts and ends among the world's maps.
    span: (usize, usize),
    map: &'a [u8],
}

/// Where a neighbour lies, as seen from a [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Adjacency {
    /// It shares part of this side.
    Side(Side),
    /// It touches only this corner.
    Corner(Corner),
    /// It overlaps at the same depth.
    Overlapping,
    /// It overlaps at the next depth up.
    Above,
    /// It overlaps at the next depth down.
    Below,
}

impl<'a> WorldMap<'a> {
    /// Checks the directory of levels and reads it in place. No level is read until it is opened.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let parts = Parts::split(bytes, WORLD_MAGIC)?;
        let mut body = parts.checked_body()?;
        // Version 1 had no worlds.
        if body.version == 1 {
            return Err(Error::Damaged);
        }
        let (length, directory): (usize, Table<'a, Level<'a>>) =
            body.read().zip(body.read()).ok_or(Error::Damaged)?;
        let is_valid = |level: Level<'_>| {
            let (start, end) = level.span;
            let exists = |(index, _)| index < directory.len();
            start <= end && end <= length && level.neighbours.is_valid(exists)
        };
        match parts.rest.len().cmp(&length) {
            Ordering::Less => Err(Error::Truncated),
            Ordering::Equal if body.bytes.is_empty() && directory.is_valid(is_valid) => Ok(Self {
                directory,
                maps: parts.rest,
            }),
            _ => Err(Error::Damaged),
        }
    }

    /// The level at `index`, in constant time.
    pub fn level(&self, index: usize) -> Option<Level<'a>> {
        let level = self.directory.get(index)?;
        let map = self.maps.get(level.span.0..level.span.1)?;
        Some(Level {
            index,
            map,
            ..level
        })
    }

    /// Every level, in the editor's order.
    pub fn levels(&self) -> impl Iterator<Item = Level<'a>> + Clone + use<'a> {
        let world = *self;
        (0..self.directory.len()).filter_map(move |index| world.level(index))
    }

    /// The level of that name, in any case of ASCII letters. The part before a `/` may be left out.
    pub fn find(&self, name: &str) -> Option<Level<'a>> {
        let is_name = |own: &str| own.eq_ignore_ascii_case(name);
        let ends_with_name = |level: &Level<'_>| level.name.rsplit('/').next().is_some_and(is_name);
        let exact = self.levels().find(|level| is_name(level.name));
        exact.or_else(|| self.levels().find(ends_with_name))
    }

    /// The level that `point` has crossed into, if it has left `from` for a neighbour at the same
    /// depth. `point` is in the coordinates of `from`; add the vector to a position to get it in
    /// the neighbour's.
    pub fn crossing(&self, from: &Level<'_>, point: Point) -> Option<(Level<'a>, Vector)> {
        if from.bounds.contains(point) {
            return None;
        }
        from.neighbours().find_map(|(index, _)| {
            let next = self.level(index).filter(|next| next.depth == from.depth)?;
            let shift = from.shift_to(&next)?;
            next.bounds.contains(point + shift).then_some((next, shift))
        })
    }
}

impl<'a> Level<'a> {
    /// Checks this level's bytes, and no other's, and reads them in place.
    pub fn open(&self) -> Result<Map<'a>, Error> {
        Map::open(self.map)
    }

    /// The index of each level that touches it, and where that level lies.
    pub fn neighbours(&self) -> impl Iterator<Item = (usize, Adjacency)> + Clone + use<'a> {
        self.neighbours
    }

    /// What to add to a position in this level to get the same place in the coordinates of
    /// `other`. It is `None` if they are 32,768 px or more apart.
    pub fn shift_to(&self, other: &Level<'_>) -> Option<Vector> {
        let apart = |own: i32, other: i32| i16::try_from(own.checked_sub(other)?).ok();
        let x = apart(self.position.x, other.position.x)?;
        let y = apart(self.position.y, other.position.y)?;
        Some(vector(i32::from(x), i32::from(y)))
    }
}

/// Reads an entry of the directory. [`WorldMap::level`] fills in `index` and `map`.
impl<'a> Unpack<'a> for Level<'a> {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        Some(Self {
            name: cursor.read()?,
            position: Point2D::new(cursor.read()?, cursor.read()?),
            bounds: cursor.read()?,
            depth: cursor.read()?,
            neighbours: cursor.read()?,
            span: (cursor.read()?, cursor.read()?),
            index: 0,
            map: &[],
        })
    }
}

impl Unpack<'_> for (usize, Adjacency) {
    fn read(cursor: &mut Cursor<'_>) -> Option<Self> {
        let index = cursor.read()?;
        let adjacency = match usize::from(cursor.byte()?) {
            side @ 0..4 => Adjacency::Side(Side::ALL[side]),
            corner @ 4..8 => Adjacency::Corner(Corner::ALL[corner - 4]),
            8 => Adjacency::Overlapping,
            9 => Adjacency::Above,
            10 => Adjacency::Below,
            _ => return None,
        };
        Some((index, adjacency))
    }
}
