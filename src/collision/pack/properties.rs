//! The properties and tags that maps, layers, tiles and objects carry.

use super::cursor::{Cursor, List, Unpack};
use crate::collision::fixed::Fixed;
use crate::collision::geometry::Point;

/// The value of a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// A float, to the nearest 1/65536.
    Number(Fixed),
    /// A string, enum, colour or file name, or a number too big for the variants above, in decimal.
    ///
    /// In an LDtk level that was packed alone, a link to another level is text too: the target's
    /// [`id`](super::Object::id). The property `NAME.level` then has that level's name.
    Text(&'a str),
    /// Another object of the same map, by its index in [`Map::objects`](super::Map::objects).
    Link(usize),
    /// An LDtk point: the top left of its cell.
    Point(Point),
    /// An unset item of an array, or a link whose target has been deleted.
    Null,
    /// Another level of the same world, or an object in it.
    LevelLink {
        /// The index to give to [`WorldMap::level`](super::WorldMap::level).
        level: usize,
        /// The object's index in that level's [`Map::objects`](super::Map::objects).
        object: Option<usize>,
    },
}

/// Named values. An array repeats its name for each item, a member of a class is named
/// `property.member`, and a property that is unset is absent.
#[derive(Clone, Copy, Debug)]
pub struct Properties<'a>(List<'a, (&'a str, Value<'a>)>);

impl<'a> Properties<'a> {
    /// The first value of that name, in any case of ASCII letters.
    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        self.items(name).next()
    }

    /// The items of the array of that name, in order. An unset item is [`Value::Null`].
    pub fn items<'n>(&self, name: &'n str) -> impl Iterator<Item = Value<'a>> + use<'a, 'n> {
        let named = self
            .iter()
            .filter(|(own, _)| own.eq_ignore_ascii_case(name));
        named.map(|(_, value)| value)
    }

    /// Every name and value, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, Value<'a>)> + Clone + use<'a> {
        self.0
    }

    /// Whether all of it can be read, and its links are to one of a map's `objects`.
    pub(super) fn is_valid(&self, objects: usize) -> bool {
        self.0
            .is_valid(|(_, value)| !matches!(value, Value::Link(to) if to >= objects))
    }
}

impl<'a> Unpack<'a> for Properties<'a> {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        cursor.read().map(Self)
    }
}

impl<'a> Unpack<'a> for (&'a str, Value<'a>) {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        let name = cursor.read()?;
        let value = match cursor.byte()? {
            0 => Value::Bool(false),
            1 => Value::Bool(true),
            2 => Value::Int(cursor.read()?),
            3 => Value::Number(cursor.read()?),
            4 => Value::Text(cursor.read()?),
            5 => Value::Link(cursor.read()?),
            6 => Value::Point(cursor.read()?),
            7 => Value::Null,
            8 => Value::LevelLink {
                level: cursor.read()?,
                object: cursor.read::<usize>()?.checked_sub(1),
            },
            _ => return None,
        };
        Some((name, value))
    }
}

/// The tags of a tile or an object.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tags<'a>(List<'a, &'a str>);

impl<'a> Tags<'a> {
    /// Whether it has this tag, in any case of ASCII letters.
    pub fn contains(&self, tag: &str) -> bool {
        self.iter().any(|own| own.eq_ignore_ascii_case(tag))
    }

    /// Every tag.
    pub fn iter(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.0
    }

    pub(super) fn is_valid(&self) -> bool {
        self.0.is_valid(|_| true)
    }
}

impl<'a> Unpack<'a> for Tags<'a> {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        cursor.read().map(Self)
    }
}
