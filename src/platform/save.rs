//! A save that survives a power cut, by keeping two files and always writing the older one.
//!
//! | Bytes | Content (little-endian) |
//! |---|---|
//! | 4 | `WSV1`, whose last byte is the format's version |
//! | 4 | CRC-32 of the serial number, the length and the data |
//! | 4 | a serial number, one more than the other file's |
//! | 4 | the length of the data |
//! | the rest | the game's data |

use core::fmt;

use super::storage::{Storage, StorageError};
use crate::pack::CRC;

const MAGIC: [u8; 4] = *b"WSV1";
const HEADER: usize = 16;
const FILES: [&str; 2] = ["save-a.bin", "save-b.bin"];

/// Why a save could not be loaded or stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// A file could not be read or written.
    Storage,
    /// There are files, but neither is whole. Storing replaces them.
    Damaged,
    /// The data to store, or the save that is there, does not fit in the [`Save`].
    TooLarge,
    /// The save that is there is in a later format.
    Newer,
    /// Another copy of the game has saved since this one did. Load, merge, and store again.
    ChangedElsewhere,
}

impl From<StorageError> for SaveError {
    fn from(_: StorageError) -> Self {
        Self::Storage
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Storage => "the save could not be read or written",
            Self::Damaged => "the save is damaged",
            Self::TooLarge => "the save is too large",
            Self::Newer => "the save is from a later version",
            Self::ChangedElsewhere => "another copy of the game has saved",
        })
    }
}

impl core::error::Error for SaveError {}

/// A game's save, of up to `N - 16` bytes. However a write is cut short, the next
/// [`load`](Self::load) gives the old data or the new, and never a mixture.
///
/// A save that is there but could not be loaded is never written over, unless it is
/// [`Damaged`](SaveError::Damaged).
///
/// ```
/// use warren::platform::{Save, SaveError, Storage};
///
/// fn count_launch(save: &mut Save, storage: &mut dyn Storage) -> Result<(), SaveError> {
///     let launches = match save.load(storage)? {
///         Some(&[count]) => count,
///         _ => 0,
///     };
///     save.store(storage, &[launches.saturating_add(1)])
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Save<const N: usize = 1024> {
    /// The game has not seen what is in the files, so it must not replace it.
    load_failed: bool,
    buffer: [u8; N],
}

/// What one of the two files holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Contents {
    Missing,
    Damaged,
    Whole { serial: u32, length: usize },
}

impl<const N: usize> Save<N> {
    /// The save in the files `save-a.bin` and `save-b.bin`.
    pub const DEFAULT: Self = {
        assert!(N >= HEADER, "a Save needs 16 bytes for its header");
        Self {
            load_failed: false,
            buffer: [0; N],
        }
    };

    /// The data that was last stored whole, or `None` if nothing has been stored.
    pub fn load(&mut self, storage: &mut dyn Storage) -> Result<Option<&[u8]>, SaveError> {
        self.load_failed = true;
        let both = self.read_both(storage)?;
        let newest = match newest(both) {
            Some((file, _)) => Some(self.read(storage, file)?),
            None => None,
        };
        self.load_failed = false;
        match newest {
            Some(Contents::Whole { length, .. }) => Ok(self.buffer[HEADER..].get(..length)),
            None if both == [Contents::Missing; 2] => Ok(None),
            _ => Err(SaveError::Damaged),
        }
    }

    /// Stores `data`. On the Playdate this blocks while the disk works, so do it between levels
    /// and on [`Lock`](super::SystemEvent::Lock) and [`Terminate`](super::SystemEvent::Terminate)
    /// rather than in every frame.
    pub fn store(&mut self, storage: &mut dyn Storage, data: &[u8]) -> Result<(), SaveError> {
        if storage.changed_elsewhere() {
            return Err(SaveError::ChangedElsewhere);
        }
        let (file, serial) = match newest(self.read_both(storage)?) {
            Some(_) if self.load_failed => return Err(SaveError::Storage),
            Some((file, serial)) => (1 - file, serial.wrapping_add(1)),
            None => (0, 0),
        };
        self.load_failed = false;
        let bytes = self.buffer.get_mut(..HEADER + data.len());
        let bytes = bytes.ok_or(SaveError::TooLarge)?;
        bytes[..4].copy_from_slice(&MAGIC);
        bytes[8..12].copy_from_slice(&serial.to_le_bytes());
        bytes[12..HEADER].copy_from_slice(&(data.len() as u32).to_le_bytes());
        bytes[HEADER..].copy_from_slice(data);
        let checksum = CRC.checksum(&bytes[8..]);
        bytes[4..8].copy_from_slice(&checksum.to_le_bytes());
        Ok(storage.write(FILES[file], bytes)?)
    }

    fn read_both(&mut self, storage: &mut dyn Storage) -> Result<[Contents; 2], SaveError> {
        Ok([self.read(storage, 0)?, self.read(storage, 1)?])
    }

    /// Reads one of the files into the buffer.
    fn read(&mut self, storage: &mut dyn Storage, file: usize) -> Result<Contents, SaveError> {
        let Some(size) = storage.read(FILES[file], &mut self.buffer)? else {
            return Ok(Contents::Missing);
        };
        let bytes = &self.buffer[..size.min(N)];
        let &[magic, checksum, serial, length, ..] = bytes.as_chunks::<4>().0 else {
            return Ok(Contents::Damaged);
        };
        let [checksum, serial, length] = [checksum, serial, length].map(u32::from_le_bytes);
        let length = length as usize;
        let checked = bytes.get(8..HEADER.saturating_add(length));
        match (magic, checked) {
            ([b'W', b'S', b'V', b'2'..=b'9'], _) => Err(SaveError::Newer),
            (MAGIC, None) if bytes.len() == N => Err(SaveError::TooLarge),
            (MAGIC, Some(checked)) if CRC.checksum(checked) == checksum => {
                Ok(Contents::Whole { serial, length })
            }
            _ => Ok(Contents::Damaged),
        }
    }
}

/// Which file was written last, of those that are whole, and its serial number.
fn newest(files: [Contents; 2]) -> Option<(usize, u32)> {
    use Contents::Whole;
    match files {
        // Serial numbers wrap round, so it is the sign of their difference that counts.
        [Whole { serial: a, .. }, Whole { serial: b, .. }] if b.wrapping_sub(a) as i32 > 0 => {
            Some((1, b))
        }
        [Whole { serial, .. }, _] => Some((0, serial)),
        [_, Whole { serial, .. }] => Some((1, serial)),
        _ => None,
    }
}
