//! Objects and properties.

use super::Picture;
use super::cursor::{Cursor, List, Packed};
use crate::{Fixed, Point, Rect};

/// A Tiled object or an LDtk entity.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Object<'a> {
    /// Its class or type, or that of its template or tile. It may be empty.
    pub kind: &'a str,
    /// Its name. It may be empty.
    pub name: &'a str,
    /// The name of its layer.
    pub layer: &'a str,
    /// Its box before rotation, with offsets, pivots and alignment applied, so that the origin is
    /// always the top left.
    pub rect: Rect,
    /// Degrees clockwise about the top left of `rect`.
    pub rotation: Fixed,
    /// What was drawn in the box.
    pub outline: Outline,
    /// Its properties, with those that it inherits from its template and tile.
    pub properties: Properties<'a>,
    points: List<'a, Point>,
}

/// The form of an [`Object`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outline {
    /// Its whole box.
    Rectangle,
    /// The ellipse that fills its box.
    Ellipse,
    /// A place with no size.
    Point,
    /// A closed line through [`Object::points`].
    Polygon,
    /// An open line through [`Object::points`].
    Polyline,
    /// Writing, which is in the property `text`.
    Text,
    /// A tile stretched over its box.
    Tile(Picture),
}

impl<'a> Object<'a> {
    /// The corners of a polygon or polyline, from the top left of its box.
    pub fn points(&self) -> impl Iterator<Item = Point> + Clone + use<'a> {
        self.points
    }

    pub(super) fn is_whole(&self, objects: usize) -> bool {
        self.points.is_whole(|_| true) && self.properties.is_whole(objects)
    }
}

impl<'a> Packed<'a> for Object<'a> {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        Some(Self {
            kind: cursor.read()?,
            name: cursor.read()?,
            layer: cursor.read()?,
            rect: Rect::new(
                cursor.read()?,
                cursor.read::<Point>()?.to_vector().to_size(),
            ),
            rotation: cursor.read()?,
            outline: match cursor.byte()? {
                0 => Outline::Rectangle,
                1 => Outline::Ellipse,
                2 => Outline::Point,
                3 => Outline::Polygon,
                4 => Outline::Polyline,
                5 => Outline::Text,
                6 => Outline::Tile(cursor.read()?),
                _ => return None,
            },
            points: cursor.read()?,
            properties: cursor.read()?,
        })
    }
}

/// The value of a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A tick box.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// A float, to the nearest 1/65536.
    Number(Fixed),
    /// A string, enum, colour or file name. Also a number too big for the variants above, in
    /// decimal, and the `iid` of an entity in another LDtk level.
    Text(&'a str),
    /// Another object, by its place in [`Map::objects`](super::Map::objects).
    Link(usize),
    /// An LDtk point: the top left of its cell.
    Point(Point),
}

/// Named values. An array repeats its name for each item, a member of a class is named
/// `property.member`, and what is null or unset is absent.
#[derive(Clone, Copy, Debug)]
pub struct Properties<'a>(List<'a, (&'a str, Value<'a>)>);

impl<'a> Properties<'a> {
    /// The first value of that name, in any case of ASCII letters.
    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        let found = self.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value)
    }

    /// Every name and value, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, Value<'a>)> + Clone + use<'a> {
        self.0
    }

    pub(super) fn is_whole(&self, objects: usize) -> bool {
        self.0
            .is_whole(|(_, value)| !matches!(value, Value::Link(to) if to >= objects))
    }
}

impl<'a> Packed<'a> for Properties<'a> {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        cursor.read().map(Self)
    }
}

impl<'a> Packed<'a> for (&'a str, Value<'a>) {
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
            _ => return None,
        };
        Some((name, value))
    }
}
