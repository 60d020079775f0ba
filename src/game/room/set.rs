//! Several packed rooms in one file, under one name. `docs/formats.md` gives the layout.

use super::error::{Fault, RoomError};
use super::heading::is_printable;
use super::schema::NAME_BYTES;

/// The rooms in a player's file. A file of one plain room reads as a set with no name.
#[derive(Clone, Copy, Debug)]
pub struct RoomSet<'a> {
    /// What the set is called.
    pub name: Option<&'a str>,
    /// With a name, each room's length and then its bytes. With none, the one room.
    bytes: &'a [u8],
}

impl<'a> RoomSet<'a> {
    /// The first bytes of a set.
    pub const MAGIC: [u8; 4] = *b"WWRS";
    /// The version of the layout.
    pub const VERSION: u16 = 1;
    /// The most rooms in a set.
    pub const MOST_ROOMS: usize = 24;

    /// Finds the rooms in `file`. Each has still to be read, which may fail.
    pub fn read(file: &'a [u8]) -> Result<Self, RoomError> {
        let Some(rest) = file.strip_prefix(&Self::MAGIC) else {
            return Ok(Self {
                name: None,
                bytes: file,
            });
        };
        let (version, rest) = rest.split_first_chunk().ok_or(Fault::DamagedSet)?;
        if u16::from_le_bytes(*version) != Self::VERSION {
            return Err(Fault::NewerSet.into());
        }
        Ok(Self::read_contents(rest).ok_or(Fault::DamagedSet)?)
    }

    fn read_contents(contents: &'a [u8]) -> Option<Self> {
        let (&length, rest) = contents.split_first()?;
        let (name, rest) = rest.split_at_checked(length.into())?;
        let name = str::from_utf8(name).ok()?;
        let (&count, bytes) = rest.split_first()?;
        let mut rest = bytes;
        for _ in 0..count {
            (_, rest) = split_room(rest)?;
        }
        let valid = rest.is_empty()
            && (1..=Self::MOST_ROOMS).contains(&count.into())
            && (1..=NAME_BYTES).contains(&name.len())
            && name.chars().all(is_printable);
        valid.then_some(Self {
            name: Some(name),
            bytes,
        })
    }

    /// Each packed room, in order of play.
    pub fn rooms(self) -> impl Iterator<Item = &'a [u8]> {
        let mut rest = Some(self.bytes);
        core::iter::from_fn(move || match self.name {
            None => rest.take(),
            Some(_) => {
                let (room, after) = split_room(rest?)?;
                rest = Some(after);
                Some(room)
            }
        })
    }
}

/// The first room, and what follows it.
fn split_room(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(u32::from_le_bytes(*length) as usize)
}
