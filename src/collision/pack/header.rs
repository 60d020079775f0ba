//! The 14 bytes that start a packed map or world, and the errors of opening one.

use core::fmt;

use super::cursor::Cursor;

/// The bytes that every packed map starts with.
pub const MAGIC: [u8; 4] = *b"WWRM";
/// The bytes that every packed world starts with.
pub const WORLD_MAGIC: [u8; 4] = *b"WWRW";
/// The latest version of the format. This crate also reads every earlier one.
pub const VERSION: u16 = 2;

pub(crate) static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// Why a packed map or world cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The bytes start with neither [`MAGIC`] nor [`WORLD_MAGIC`].
    NotPacked,
    /// They are in this version of the format, which this crate does not know.
    Version(u16),
    /// Their end is missing.
    Truncated,
    /// They have changed since they were packed.
    Damaged,
    /// [`Layer::tile_map`](super::Layer::tile_map) needs a table of this many tiles.
    TableTooShort(usize),
    /// They hold a whole world: use [`WorldMap::open`](super::WorldMap::open).
    IsWorld,
    /// They hold one map: use [`Map::open`](super::Map::open).
    IsMap,
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotPacked => out.write_str("not made by warren pack"),
            Self::Version(version) => write!(out, "packed as version {version}, not 1 or 2"),
            Self::Truncated => out.write_str("the file is cut short"),
            Self::Damaged => out.write_str("the file is damaged"),
            Self::TableTooShort(length) => write!(out, "a layer has {length} kinds of tile"),
            Self::IsWorld => out.write_str("a whole world, not one map"),
            Self::IsMap => out.write_str("one map, not a whole world"),
        }
    }
}

impl core::error::Error for Error {}

/// A file, split as its header says.
pub(super) struct Parts<'a> {
    checksum: u32,
    /// What the checksum covers: all of a map, or the directory of a world.
    pub body: Cursor<'a>,
    /// What follows the body: the levels of a world.
    pub rest: &'a [u8],
}

impl<'a> Parts<'a> {
    /// Splits a file that should start with `magic`. Only the header is read.
    pub fn split(bytes: &'a [u8], magic: [u8; 4]) -> Result<Self, Error> {
        if !bytes.iter().zip(magic).all(|(&byte, magic)| byte == magic) {
            return Err(match bytes.first_chunk() {
                Some(&MAGIC) => Error::IsMap,
                Some(&WORLD_MAGIC) => Error::IsWorld,
                _ => Error::NotPacked,
            });
        }
        let mut cursor = Cursor::new(bytes, 0);
        let [_, _, _, _, low, high] = cursor.array().ok_or(Error::Truncated)?;
        let version = u16::from_le_bytes([low, high]);
        if !(1..=VERSION).contains(&version) {
            return Err(Error::Version(version));
        }
        let mut word = || cursor.array().map(u32::from_le_bytes);
        let (length, checksum) = word().zip(word()).ok_or(Error::Truncated)?;
        let body = cursor.take(length as usize).ok_or(Error::Truncated)?;
        Ok(Self {
            checksum,
            body: Cursor::new(body, version),
            rest: cursor.bytes,
        })
    }

    /// The body, if it matches the checksum.
    pub fn checked_body(&self) -> Result<Cursor<'a>, Error> {
        let matches = CRC.checksum(self.body.bytes) == self.checksum;
        matches.then_some(self.body).ok_or(Error::Damaged)
    }
}
