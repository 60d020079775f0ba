//! Maps in the binary form that `warren pack` makes of Tiled and LDtk files, read where they lie.
//!
//! [`Map::open`] checks the version, the checksum and the whole structure once. After that nothing
//! can fail, and nothing is copied: names, cells and properties all borrow from the bytes, which
//! need no alignment.
//!
//! ```
//! use warren::pack::{Error, Map};
//! use warren::{Point, Rules, Tile, vector};
//!
//! /// Where the hero comes to rest.
//! fn landing(bytes: &[u8]) -> Result<Option<Point>, Error> {
//!     let map = Map::open(bytes)?;
//!     let hero = map.objects().find(|object| object.kind == "hero");
//!     let Some((walls, hero)) = map.layer("Walls").zip(hero) else {
//!         return Ok(None);
//!     };
//!     let mut table = [Tile::EMPTY; 64];
//!     let tiles = walls.tile_map(&mut table)?;
//!     Ok(Some(tiles.sweep(hero.rect, vector(0, 500), Rules::DEFAULT).position))
//! }
//!
//! assert_eq!(landing(b"<map/>"), Err(Error::NotPacked));
//! ```

mod cursor;
mod layer;
mod object;

use core::fmt;

use cursor::{Cursor, List};
pub use layer::{Flips, Layer, Picture};
pub use object::{Object, Outline, Properties, Value};

/// The bytes that every packed map starts with.
pub const MAGIC: [u8; 4] = *b"WWRM";
/// The version of the format that this crate reads.
pub const VERSION: u16 = 1;

pub(crate) static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// Why a packed map cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The bytes do not start with [`MAGIC`].
    NotPacked,
    /// They are in this version of the format, which is not [`VERSION`].
    Version(u16),
    /// Their end is missing.
    Truncated,
    /// They have changed since they were packed.
    Damaged,
    /// [`Layer::tile_map`] needs a table of this many tiles.
    TableTooShort(usize),
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotPacked => out.write_str("not made by warren pack"),
            Self::Version(version) => write!(out, "packed as version {version}, not {VERSION}"),
            Self::Truncated => out.write_str("the file is cut short"),
            Self::Damaged => out.write_str("the file is damaged"),
            Self::TableTooShort(length) => write!(out, "a layer has {length} kinds of tile"),
        }
    }
}

impl core::error::Error for Error {}

/// One map or level: its tile layers, objects and properties.
#[derive(Clone, Copy, Debug)]
pub struct Map<'a> {
    properties: Properties<'a>,
    tilesets: List<'a, &'a str>,
    layers: List<'a, Layer<'a>>,
    objects: List<'a, Object<'a>>,
}

impl<'a> Map<'a> {
    /// Checks `bytes`, in time proportional to their length, and reads them in place.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let (checksum, body) = header(bytes)?;
        if CRC.checksum(body) != checksum {
            return Err(Error::Damaged);
        }
        Self::read(Cursor(body))
            .filter(Self::is_whole)
            .ok_or(Error::Damaged)
    }

    /// The map's own properties.
    pub fn properties(&self) -> Properties<'a> {
        self.properties
    }

    /// The names of its tilesets, in the order that [`Picture::tileset`] counts them.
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

    /// The objects of all its object layers, in the order that [`Value::Link`] counts them.
    pub fn objects(&self) -> impl Iterator<Item = Object<'a>> + Clone + use<'a> {
        self.objects
    }

    fn read(mut body: Cursor<'a>) -> Option<Self> {
        let map = Self {
            properties: body.read()?,
            tilesets: body.read()?,
            layers: body.read()?,
            objects: body.read()?,
        };
        body.0.is_empty().then_some(map)
    }

    fn is_whole(&self) -> bool {
        let objects = self.objects.count;
        self.properties.is_whole(objects)
            && self.tilesets.is_whole(|_| true)
            && self.layers.is_whole(|layer| layer.is_whole(objects))
            && self.objects.is_whole(|object| object.is_whole(objects))
    }
}

/// A map's properties, at the cost of a few dozen bytes: nothing is checked but the header.
#[cfg(feature = "game")]
pub(crate) fn peek(bytes: &[u8]) -> Result<Properties<'_>, Error> {
    Cursor(header(bytes)?.1).read().ok_or(Error::Damaged)
}

/// The checksum and the bytes that it covers.
fn header(bytes: &[u8]) -> Result<(u32, &[u8]), Error> {
    if !bytes.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic) {
        return Err(Error::NotPacked);
    }
    let mut cursor = Cursor(bytes);
    let [_, _, _, _, low, high] = cursor.array().ok_or(Error::Truncated)?;
    let version = u16::from_le_bytes([low, high]);
    if version != VERSION {
        return Err(Error::Version(version));
    }
    let mut word = || cursor.array().map(u32::from_le_bytes);
    let (length, checksum) = word().zip(word()).ok_or(Error::Truncated)?;
    match cursor.0.len().cmp(&(length as usize)) {
        core::cmp::Ordering::Less => Err(Error::Truncated),
        core::cmp::Ordering::Equal => Ok((checksum, cursor.0)),
        core::cmp::Ordering::Greater => Err(Error::Damaged),
    }
}
