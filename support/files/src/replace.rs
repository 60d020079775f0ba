//! Replaces a file in one step, so that a full disk, a crash or a second writer never leaves part
//! of one.
//!
//! The new contents go to a hidden draft in the same folder, which is then renamed over the file.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

const DRAFT_PREFIX: &str = ".warren-draft-";
/// As many as Linux follows before it decides that links form a loop.
const MOST_LINKS: usize = 40;

/// Where a file's new contents are written. It can seek, as WAV's header needs.
pub trait Sink: Write + Seek {}

impl<T: Write + Seek> Sink for T {}

/// Replaces the file at `path` with `bytes`, wholly or not at all. For a path that the user
/// typed, use [`Outputs`](crate::Outputs), which first checks what is there.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    replace_file_with(path, |file| Ok(file.write_all(bytes)?))
}

/// Replaces the file at `path` with what `fill` writes, wholly or not at all.
pub fn replace_file_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Sink) -> Result<()>,
) -> Result<()> {
    replace(path, fill).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Sink) -> Result<()>) -> Result<()> {
    let path = real_path(path)?;
    let folder = path.parent().filter(|_| !path.is_dir());
    let folder = folder.context("it is a folder")?;
    remove_abandoned_drafts(folder);
    // `make_in` gives the draft the permissions of any new file, not a temporary file's.
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |draft| File::create_new(draft))?;
    // The lock marks the draft as in use. Where locks do not work, no draft is ever removed.
    _ = draft.as_file().lock();
    let mut buffered = BufWriter::new(draft.as_file());
    fill(&mut buffered)?;
    buffered.flush()?;
    drop(buffered);
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}

/// The absolute path of the file that `path` leads to, which need not exist yet. Writing there
/// keeps a symbolic link a link.
pub(crate) fn real_path(path: &Path) -> Result<PathBuf> {
    if let Ok(existing) = path.canonicalize() {
        return Ok(existing);
    }
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        let folder = folder.unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => {
                let name = path.file_name().context("it is not a file's name")?;
                return Ok(folder.canonicalize()?.join(name));
            }
        }
    }
    bail!("it is a link that leads back to itself")
}

/// Removes the drafts of writers that were killed. A living writer holds a lock on its draft.
fn remove_abandoned_drafts(folder: &Path) {
    let remove_if_abandoned = |entry: &fs::DirEntry| -> io::Result<()> {
        let about = entry.metadata()?;
        // A new, empty draft may belong to a writer that is just about to lock it.
        let age = about.modified()?.elapsed().unwrap_or_default();
        let just_made = about.len() == 0 && age < Duration::from_secs(60);
        if about.is_file() && !just_made && File::open(entry.path())?.try_lock().is_ok() {
            fs::remove_file(entry.path())?;
        }
        Ok(())
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry
            .file_name()
            .to_string_lossy()
            .starts_with(DRAFT_PREFIX)
        {
            _ = remove_if_abandoned(&entry);
        }
    }
}
