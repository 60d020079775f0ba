//! Fills a new game's folder, so that a failure, a kill or a second run never leaves half a game.
//!
//! The files are written to a hidden draft inside the folder, and moved up once all are there. The
//! folder itself is not replaced, because a shell may be in it.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use warren_files::FolderLock;

/// The draft, while it is being written.
const UNFINISHED: &str = ".warren-unfinished";
/// The draft, while its files are being moved up.
const FINISHED: &str = ".warren-finished";

/// Writes `files` into a folder that is missing or empty.
pub fn write(folder: &Path, files: &BTreeMap<&str, Vec<u8>>) -> Result<()> {
    ensure!(!folder.is_file(), "it is a file; choose another name");
    let is_missing = |path: &&Path| *path != Path::new("") && !path.exists();
    let missing: Vec<&Path> = folder.ancestors().take_while(is_missing).collect();
    fs::create_dir_all(folder)?;
    let lock = FolderLock::acquire(folder, || {})?;
    let result = clear_up(folder).and_then(|()| fill(folder, files));
    drop(lock);
    _ = fs::remove_file(folder.join(FolderLock::FILE_NAME));
    if result.is_err() {
        // This removes only empty folders.
        missing.iter().for_each(|made| _ = fs::remove_dir(made));
    }
    result
}

/// Discards or completes what a killed run left.
fn clear_up(folder: &Path) -> Result<()> {
    if folder.join(UNFINISHED).exists() {
        fs::remove_dir_all(folder.join(UNFINISHED))?;
    }
    if folder.join(FINISHED).exists() {
        move_up(folder)?;
    }
    Ok(())
}

fn fill(folder: &Path, files: &BTreeMap<&str, Vec<u8>>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        if name != FolderLock::FILE_NAME {
            bail!(
                "it has files in it already, such as {}; choose another name",
                name.display()
            );
        }
    }
    let draft = folder.join(UNFINISHED);
    let written = files.iter().try_for_each(|(name, bytes)| {
        let path = draft.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&draft))?;
        fs::write(path, bytes)
    });
    let finished = written.and_then(|()| fs::rename(&draft, folder.join(FINISHED)));
    finished.inspect_err(|_| _ = fs::remove_dir_all(&draft))?;
    Ok(move_up(folder)?)
}

/// Moves the finished draft's files into `folder`, but over none that is there.
fn move_up(folder: &Path) -> io::Result<()> {
    let draft = folder.join(FINISHED);
    for entry in fs::read_dir(&draft)?.collect::<io::Result<Vec<_>>>()? {
        let place = folder.join(entry.file_name());
        if !place.exists() {
            fs::rename(entry.path(), place)?;
        }
    }
    fs::remove_dir_all(draft)
}
