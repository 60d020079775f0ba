//! Objects and their layers.

use super::cursor::{Cursor, List, Unpack};
use super::properties::{Properties, Tags};
use super::tile::Picture;
use crate::collision::fixed::Fixed;
use crate::collision::geometry::{Point, Rect};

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
    /// Its properties, with those that it inherits from its template, tile and class.
    pub properties: Properties<'a>,
    /// Tiled's id, in decimal, or LDtk's `iid`. Editing a map does not change it, so a save can
    /// use it to remember the object. It is empty in a version 1 file.
    pub id: &'a str,
    /// Whether the editor showed both it and its layer.
    pub visible: bool,
    /// The tags of an LDtk entity.
    pub tags: Tags<'a>,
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
    /// Text, which is in the property `text`.
    Text,
    /// A tile stretched over its box.
    Tile(Picture),
    /// Its box, with a half circle for each of the two shorter sides.
    Capsule,
}

impl<'a> Object<'a> {
    /// The corners of a polygon or polyline, from the top left of its box.
    pub fn points(&self) -> impl Iterator<Item = Point> + Clone + use<'a> {
        self.points
    }

    pub(super) fn is_valid(&self, objects: usize) -> bool {
        self.points.is_valid(|_| true) && self.properties.is_valid(objects) && self.tags.is_valid()
    }
}

impl<'a> Unpack<'a> for Object<'a> {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        Some(Self {
            kind: cursor.read()?,
            name: cursor.read()?,
            layer: cursor.read()?,
            rect: cursor.read()?,
            rotation: cursor.read()?,
            outline: match cursor.byte()? {
                0 => Outline::Rectangle,
                1 => Outline::Ellipse,
                2 => Outline::Point,
                3 => Outline::Polygon,
                4 => Outline::Polyline,
                5 => Outline::Text,
                6 => Outline::Tile(cursor.read()?),
                7 => Outline::Capsule,
                _ => return None,
            },
            points: cursor.read()?,
            properties: cursor.read()?,
            id: cursor.read_since_2()?,
            // The file stores whether it is hidden.
            visible: !cursor.read_since_2::<bool>()?,
            tags: cursor.read_since_2()?,
        })
    }
}

/// A Tiled object layer or an LDtk entity layer. Its objects name it in [`Object::layer`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ObjectLayer<'a> {
    /// Its name. A layer in a group is named `group/layer`.
    pub name: &'a str,
    /// Whether the editor showed it.
    pub visible: bool,
    /// Its properties, with those that it inherits from its class and groups.
    pub properties: Properties<'a>,
}

impl<'a> Unpack<'a> for ObjectLayer<'a> {
    fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        Some(Self {
            name: cursor.read()?,
            visible: cursor.read()?,
            properties: cursor.read()?,
        })
    }
}
