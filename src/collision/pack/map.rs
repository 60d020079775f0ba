//! One packed map: a Tiled map, or a level of an LDtk project.

use super::cursor::{Cursor, List};
use super::header::{Error, MAGIC, Parts};
use super::layer::Layer;
use super::object::{Object, ObjectLayer};
use super::properties::Properties;

/// One map or level: its tile layers, objects and properties.
#[derive(Clone, Copy, Debug)]
pub struct Map<'a> {
    properties: Properties<'a>,
    tilesets: List<'a, &'a str>,
    layers: List<'a, Layer<'a>>,
    objects: List<'a, Object<'a>>,
    object_layers: List<'a, ObjectLayer<'a>>,
}

impl<'a> Map<'a> {
    /// Checks `bytes`, in time proportional to their length, and reads them in place.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        Self::read(split(bytes)?.checked_body()?)
            .filter(Self::is_valid)
            .ok_or(Error::Damaged)
    }

    /// The map's own properties.
    pub fn properties(&self) -> Properties<'a> {
        self.properties
    }

    /// The names of its tilesets, in the order that [`Picture::tileset`](super::Picture::tileset)
    /// counts them.
    pub fn tilesets(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.tilesets
    }

    /// Its tile layers, from the back to the front.
    pub fn layers(&self) -> impl Iterator<Item = Layer<'a>> + Clone + use<'a> {
        self.layers
    }

    /// The rearmost layer of that name, in any case of ASCII letters. A layer in a group is named
    /// `group/layer`.
    pub fn layer(&self, name: &str) -> Option<Layer<'a>> {
        self.layers()
            .find(|layer| layer.name.eq_ignore_ascii_case(name))
    }

    /// The layer to collide with, if the map has walls.
    ///
    /// Where the walls come from several layers or from objects, `warren pack` merges them into a
    /// hidden layer named `(walls)`, and this is that layer.
    pub fn walls(&self) -> Option<Layer<'a>> {
        self.layers().find(|layer| layer.walls)
    }

    /// The objects of all its object layers, in the order that [`Value::Link`](super::Value::Link)
    /// counts them.
    pub fn objects(&self) -> impl Iterator<Item = Object<'a>> + Clone + use<'a> {
        self.objects
    }

    /// Its object layers, from the back to the front. A version 1 file lists none.
    pub fn object_layers(&self) -> impl Iterator<Item = ObjectLayer<'a>> + Clone + use<'a> {
        self.object_layers
    }

    fn read(mut body: Cursor<'a>) -> Option<Self> {
        let map = Self {
            properties: body.read()?,
            tilesets: body.read()?,
            layers: body.read()?,
            objects: body.read()?,
            object_layers: body.read_since_2()?,
        };
        body.bytes.is_empty().then_some(map)
    }

    fn is_valid(&self) -> bool {
        let objects = self.objects.count;
        self.properties.is_valid(objects)
            && self.tilesets.is_valid(|_| true)
            && self.layers.is_valid(|layer| layer.is_valid(objects))
            && self.objects.is_valid(|object| object.is_valid(objects))
            && (self.object_layers).is_valid(|layer| layer.properties.is_valid(objects))
    }
}

/// A map's properties. Only the header is checked, so this reads a few dozen bytes.
#[cfg(feature = "game")]
pub(crate) fn peek(bytes: &[u8]) -> Result<Properties<'_>, Error> {
    split(bytes)?.body.read().ok_or(Error::Damaged)
}

fn split(bytes: &[u8]) -> Result<Parts<'_>, Error> {
    let parts = Parts::split(bytes, MAGIC)?;
    parts.rest.is_empty().then_some(parts).ok_or(Error::Damaged)
}
