//! The game's data folder, which holds its saves and any files that the player puts there.

use core::fmt;

/// A file could not be read or written. The shell logs the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StorageError;

impl fmt::Display for StorageError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a file could not be read or written")
    }
}

impl core::error::Error for StorageError {}

/// The game's data folder. A name may have folders in it, as in `rooms/attic.wwr`.
///
/// A power cut may leave a file half written. [`Save`](super::Save) guards against that.
pub trait Storage {
    /// Fills `buffer` from the start of a file and returns how much of it was filled, or `None`
    /// if there is no such file.
    fn read(&mut self, name: &str, buffer: &mut [u8]) -> Result<Option<usize>, StorageError>;

    /// Replaces a file's contents, and returns once they have been flushed.
    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), StorageError>;

    /// Calls `found` with each name in `folder`, in any order. `""` is the data folder itself. The
    /// name of a subfolder ends in `/`. Names that start with a dot are left out, and a folder that
    /// is missing or unreadable is empty.
    fn list(&mut self, _folder: &str, _found: &mut dyn FnMut(&str)) {}

    /// Whether a second copy of the game, in another window or browser tab, has changed a file
    /// since this copy read or wrote it. Until that file is read again every [`write`](Self::write)
    /// fails, so that neither copy can save over the other's progress.
    fn changed_elsewhere(&mut self) -> bool {
        false
    }
}
