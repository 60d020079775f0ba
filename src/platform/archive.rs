//! A game's assets: named entries in one block of bytes, which are used in place.
//!
//! | Bytes | Content (little-endian) |
//! |---|---|
//! | 4 | `WWAR` |
//! | 4 | the format's version |
//! | 4 | how many entries there are |
//! | 4 | unused |
//! | 16 each | where an entry's name starts and ends, then its data, in order of name |
//! | the rest | the names and data |

use core::fmt;

/// What an archive starts with.
pub const ARCHIVE_MAGIC: [u8; 4] = *b"WWAR";
/// The version of the archive's format, and of the sheets in it.
pub const ARCHIVE_VERSION: u32 = 1;

/// Why the assets cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArchiveError {
    /// The bytes are not an archive, or not a whole one.
    Damaged,
    /// The archive was built for another version of the game.
    Version(u32),
    /// The picture of this name is missing or damaged.
    Picture(&'static str),
}

impl fmt::Display for ArchiveError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged => out.write_str("the game's assets are damaged or cut short"),
            Self::Version(found) => write!(
                out,
                "the game's assets are in format {found}, but it reads format {ARCHIVE_VERSION}"
            ),
            Self::Picture(name) => write!(out, "the picture {name} is missing or damaged"),
        }
    }
}

impl core::error::Error for ArchiveError {}

/// Named entries, borrowed from the bytes that `warren-assets` built.
#[derive(Clone, Copy, Debug)]
pub struct Archive<'a> {
    bytes: &'a [u8],
    index: &'a [[u8; 16]],
}

impl<'a> Archive<'a> {
    /// An archive with nothing in it.
    pub const EMPTY: Self = Self {
        bytes: &[],
        index: &[],
    };

    /// Checks the header, and that every entry lies within `bytes`.
    pub fn new(bytes: &'a [u8]) -> Result<Self, ArchiveError> {
        let (header, rest) = bytes.split_first_chunk().ok_or(ArchiveError::Damaged)?;
        let [magic, version, count, _] = words(header);
        if magic.to_le_bytes() != ARCHIVE_MAGIC {
            return Err(ArchiveError::Damaged);
        }
        if version != ARCHIVE_VERSION {
            return Err(ArchiveError::Version(version));
        }
        let index = rest.as_chunks().0.get(..count as usize);
        let index = index.ok_or(ArchiveError::Damaged)?;
        let archive = Self { bytes, index };
        let whole = index.iter().all(|slot| archive.entry(slot).is_some());
        whole.then_some(archive).ok_or(ArchiveError::Damaged)
    }

    /// The entry called `name`, such as `images/bunny`.
    pub fn get(self, name: &str) -> Option<&'a [u8]> {
        let (found, data) = self.starting_at(name).next()?;
        (found == name).then_some(data)
    }

    /// Each entry whose name starts with `prefix`, in order, with the rest of its name.
    pub fn under(self, prefix: &str) -> impl Iterator<Item = (&'a str, &'a [u8])> {
        self.starting_at(prefix)
            .map_while(move |(name, data)| Some((name.strip_prefix(prefix)?, data)))
    }

    fn starting_at(self, name: &str) -> impl Iterator<Item = (&'a str, &'a [u8])> + use<'a> {
        let earlier = |slot: &[u8; 16]| self.entry(slot).is_some_and(|entry| entry.0 < name);
        let later = self.index.iter().skip(self.index.partition_point(earlier));
        later.filter_map(move |slot| self.entry(slot))
    }

    fn entry(self, slot: &[u8; 16]) -> Option<(&'a str, &'a [u8])> {
        let [name, name_end, data, end] = words(slot).map(|word| word as usize);
        let name = core::str::from_utf8(self.bytes.get(name..name_end)?).ok()?;
        Some((name, self.bytes.get(data..end)?))
    }
}

fn words(bytes: &[u8; 16]) -> [u32; 4] {
    let (words, _) = bytes.as_chunks();
    core::array::from_fn(|index| u32::from_le_bytes(words[index]))
}
