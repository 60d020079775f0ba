//! The game's folder among the user's data: saves, and files that the player puts there.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use warren::platform::{Storage, StorageError};
use warren_files::{FolderLock, replace_file};

/// The folder, which is made when the game first saves.
pub struct DataFolder {
    /// Where it is.
    pub path: PathBuf,
    /// Each save file as this copy of the game last read or wrote it, by name.
    seen: BTreeMap<String, Seen>,
    /// The real path of each listed file whose name is not Unicode, by the name that the game has.
    not_unicode: BTreeMap<String, PathBuf>,
}

/// The result of reading at most `limit` bytes of a file: `None` if there was no file.
struct Seen {
    limit: usize,
    bytes: Option<Vec<u8>>,
}

impl DataFolder {
    /// Finds the place that this system keeps for such things.
    pub fn find(name: &str) -> Result<Self> {
        let data = dirs::data_dir().context("there is nowhere to save: set HOME to a folder")?;
        Ok(Self::at(data.join(name)))
    }

    fn at(path: PathBuf) -> Self {
        Self {
            path,
            seen: BTreeMap::new(),
            not_unicode: BTreeMap::new(),
        }
    }

    fn try_write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let folder = self.path.clone();
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        // The lock keeps another copy from saving between the check and the write.
        let _lock = FolderLock::acquire(&folder, || {})?;
        ensure!(
            !self.changed_elsewhere(),
            "{name} was not written, as another copy of the game has saved in {}",
            folder.display()
        );
        replace_file(&folder.join(name), bytes)?;
        // One byte more, so that a longer file is seen to differ.
        self.remember(name, bytes.len() + 1, Some(bytes));
        Ok(())
    }

    fn remember(&mut self, name: &str, limit: usize, bytes: Option<&[u8]>) {
        // A player may replace a packed map at any time, and that is no reason to stop saving.
        if !name.to_lowercase().ends_with(".wwr") {
            let bytes = bytes.map(Vec::from);
            self.seen.insert(name.to_owned(), Seen { limit, bytes });
        }
    }
}

/// The start of a file, or `None` if there is no such file.
fn read(path: &Path, most: u64) -> Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        found => ensure!(found?.is_file(), "it is not a file"),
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
        let listed = self.not_unicode.get(name).cloned();
        let path = listed.unwrap_or_else(|| self.path.join(name));
        let bytes = read(&path, buffer.len() as u64)
            .with_context(|| format!("cannot read {}", path.display()))
            .map_err(explain)?;
        self.remember(name, buffer.len(), bytes.as_deref());
        Ok(bytes.map(|bytes| {
            buffer[..bytes.len()].copy_from_slice(&bytes);
            bytes.len()
        }))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        self.try_write(name, bytes).map_err(explain)
    }

    fn list(&mut self, folder: &str, found: &mut dyn FnMut(&str)) {
        for entry in fs::read_dir(self.path.join(folder))
            .into_iter()
            .flatten()
            .flatten()
        {
            let name = entry.file_name().into_string().unwrap_or_else(|name| {
                let name = name.to_string_lossy().into_owned();
                let path = format!("{folder}/{name}")
                    .trim_start_matches('/')
                    .to_owned();
                self.not_unicode.insert(path, entry.path());
                name
            });
            match name {
                _ if name.starts_with('.') => {}
                _ if entry.path().is_dir() => found(&format!("{name}/")),
                _ => found(&name),
            }
        }
    }

    fn changed_elsewhere(&mut self) -> bool {
        self.seen.iter().any(|(name, seen)| {
            let now = read(&self.path.join(name), seen.limit as u64);
            now.is_ok_and(|now| now != seen.bytes)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use warren::game::internals::{Key, Record, Saves};

    use super::*;

    const COIN: Record = Record {
        best: Some(100),
        coin: true,
        skipped: false,
    };

    /// One running copy of the game.
    fn open(home: &Path) -> (Box<Saves>, DataFolder) {
        let (mut saves, mut folder) = (Box::new(Saves::EMPTY), DataFolder::at(home.into()));
        assert_eq!(saves.load(&mut folder), None);
        (saves, folder)
    }

    fn win((saves, folder): &mut (Box<Saves>, DataFolder), room: &str) {
        saves.progress.improve(Key::of_campaign(room), COIN);
        saves.progress.totals.steps += 100;
        assert_eq!(saves.store(folder), None);
    }

    #[test]
    fn two_copies_of_the_game_keep_what_both_have_won() {
        let home = tempfile::tempdir().unwrap();
        let mut copies = [open(home.path()), open(home.path())];
        copies[0].0.progress.options.music = 3;
        let wins = [(0, "a"), (1, "b"), (1, "c"), (1, "d"), (0, "e"), (1, "f")];
        for (copy, room) in wins {
            win(&mut copies[copy], room);
        }
        // Quitting saves too.
        let (saves, folder) = &mut copies[0];
        assert_eq!(saves.store(folder), None);
        let progress = open(home.path()).0.progress;
        for (_, room) in wins {
            assert_eq!(progress.record(Key::of_campaign(room)), COIN, "{room}");
        }
        assert_eq!((progress.totals.steps, progress.options.music), (600, 3));
    }

    #[test]
    fn two_copies_that_save_at_the_same_moment_lose_nothing() {
        let home = tempfile::tempdir().unwrap();
        let rooms = |copy| (0..8).map(move |room| format!("{copy}-{room}"));
        thread::scope(|scope| {
            for (index, mut copy) in [(0, open(home.path())), (1, open(home.path()))] {
                scope.spawn(move || rooms(index).for_each(|room| win(&mut copy, &room)));
            }
        });
        let progress = open(home.path()).0.progress;
        for room in rooms(0).chain(rooms(1)) {
            assert_eq!(progress.record(Key::of_campaign(&room)), COIN, "{room}");
        }
        assert_eq!(progress.totals.steps, 1600);
    }

    #[test]
    fn a_game_that_does_not_read_the_other_copys_save_cannot_write_over_it() {
        let home = tempfile::tempdir().unwrap();
        let [mut first, mut second] = [(); 2].map(|()| DataFolder::at(home.path().into()));
        assert_eq!(second.read("save", &mut [0; 8]), Ok(None));
        assert_eq!(second.read("mine.wwr", &mut [0; 8]), Ok(None));
        assert_eq!(first.write("save", b"first"), Ok(()));
        assert_eq!(first.write("mine.wwr", b"room"), Ok(()));
        assert_eq!(second.write("save", b"second"), Err(StorageError));
        assert_eq!(second.read("save", &mut [0; 8]), Ok(Some(5)));
        assert_eq!(second.write("save", b"both"), Ok(()));
    }

    #[test]
    fn a_save_makes_the_folder_and_is_read_back_as_far_as_it_fits() {
        let home = tempfile::tempdir().unwrap();
        let mut folder = DataFolder::at(home.path().join("not/yet"));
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
        let mut folder = DataFolder::at(home.path().into());
        assert_eq!(folder.read("save", &mut [0; 4]), Err(StorageError));
        assert_eq!(folder.write("save", b"carrot"), Err(StorageError));
    }

    #[test]
    fn a_list_marks_folders_and_leaves_out_hidden_files() {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("rooms")).unwrap();
        for name in ["b.wwr", "rooms/a.WWR", "._b.wwr"] {
            fs::write(home.path().join(name), "room").unwrap();
        }
        let mut folder = DataFolder::at(home.path().into());
        assert_eq!(list(&mut folder, ""), ["b.wwr", "rooms/"]);
        assert_eq!(list(&mut folder, "rooms"), ["a.WWR"]);
        assert_eq!(list(&mut folder, "missing"), [""; 0]);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_listed_file_can_be_read_even_if_its_name_is_not_unicode() {
        use std::os::unix::ffi::OsStrExt;
        let home = tempfile::tempdir().unwrap();
        let name = std::ffi::OsStr::from_bytes(b"caf\xe9.wwr");
        fs::write(home.path().join(name), "room").unwrap();
        let mut folder = DataFolder::at(home.path().into());
        let names = list(&mut folder, "");
        assert_eq!(folder.read(&names[0], &mut [0; 8]), Ok(Some(4)));
    }

    fn list(folder: &mut DataFolder, name: &str) -> Vec<String> {
        let mut names = Vec::new();
        folder.list(name, &mut |found| names.push(found.to_owned()));
        names.sort();
        names
    }
}
