//! The game's folder among the user's data: saves, and the rooms that players have made.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use warren::game::{Storage, StorageError};

use crate::output;

/// Far more than any packed room, and little enough to hold in memory.
const MOST_ROOM_BYTES: u64 = 1 << 20;

/// The folder, which is made when the game first saves.
pub struct DataFolder {
    /// Where it is.
    pub path: PathBuf,
}

/// A packed room that a player has put in the folder.
pub struct RoomFile {
    /// The file's name.
    pub name: String,
    /// Its contents, if it could be read.
    pub bytes: Option<Vec<u8>>,
}

impl DataFolder {
    /// Finds the place that this system keeps for such things.
    pub fn find() -> Result<Self> {
        let data = dirs::data_dir().context("there is nowhere to save: set HOME to a folder")?;
        Ok(Self {
            path: data.join("windup-warren"),
        })
    }

    /// Each `.wwr` file in the folder or in its `rooms`, by name.
    pub fn rooms(&self) -> Vec<RoomFile> {
        let folders = [self.path.clone(), self.path.join("rooms")];
        let entries = folders
            .into_iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten();
        let room = |entry: fs::DirEntry| {
            let (name, path) = (
                entry.file_name().to_string_lossy().into_owned(),
                entry.path(),
            );
            // macOS leaves a hidden twin beside each file that it copies.
            let wanted = name.to_lowercase().ends_with(".wwr") && !name.starts_with('.');
            wanted.then(|| RoomFile {
                name,
                bytes: read(&path, MOST_ROOM_BYTES).ok().flatten(),
            })
        };
        let mut rooms: Vec<RoomFile> = entries.filter_map(room).collect();
        rooms.sort_by(|a, b| a.name.cmp(&b.name));
        rooms
    }
}

/// The start of a file, or `None` if there is no such file.
fn read(path: &Path, most: u64) -> Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        found => anyhow::ensure!(found?.is_file(), "it is not a file"),
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

/// The game can only say that saving failed, so the terminal says why.
fn explain(error: anyhow::Error) -> StorageError {
    eprintln!("warning: {error:#}");
    StorageError
}

impl Storage for DataFolder {
    fn read(&mut self, name: &str, buffer: &mut [u8]) -> Result<Option<usize>, StorageError> {
        let path = self.path.join(name);
        let bytes = read(&path, buffer.len() as u64)
            .with_context(|| format!("cannot read {}", path.display()))
            .map_err(explain)?;
        Ok(bytes.map(|bytes| {
            buffer[..bytes.len()].copy_from_slice(&bytes);
            bytes.len()
        }))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        fs::create_dir_all(&self.path)
            .with_context(|| format!("cannot make {}", self.path.display()))
            .and_then(|()| output::write(&self.path.join(name), bytes))
            .map_err(explain)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_makes_the_folder_and_is_read_back_as_far_as_it_fits() {
        let home = tempfile::tempdir().unwrap();
        let mut folder = DataFolder {
            path: home.path().join("not/yet"),
        };
        let mut buffer = [0; 4];
        assert_eq!(folder.read("save", &mut buffer), Ok(None));
        assert_eq!(folder.write("save", b"carrot"), Ok(()));
        assert_eq!(folder.read("save", &mut buffer), Ok(Some(4)));
        assert_eq!(&buffer, b"carr");
    }

    #[test]
    fn a_save_that_cannot_be_read_is_not_taken_for_no_save() {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("save")).unwrap();
        let mut folder = DataFolder {
            path: home.path().into(),
        };
        assert_eq!(folder.read("save", &mut [0; 4]), Err(StorageError));
        assert_eq!(folder.write("save", b"carrot"), Err(StorageError));
    }

    #[test]
    fn rooms_are_found_in_both_places_and_an_unreadable_one_is_still_named() {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir_all(home.path().join("rooms/c.wwr")).unwrap();
        for name in ["b.wwr", "rooms/a.WWR", "._b.wwr", "notes.txt"] {
            fs::write(home.path().join(name), "room").unwrap();
        }
        let rooms = DataFolder {
            path: home.path().into(),
        }
        .rooms();
        let found: Vec<_> = rooms
            .iter()
            .map(|room| (&*room.name, room.bytes.is_some()))
            .collect();
        assert_eq!(found, [("a.WWR", true), ("b.wwr", true), ("c.wwr", false)]);
    }
}
