//! Finds the files of one kind in a folder of `Source`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::sounds::{self, Sample};

/// Each file in `folder` or below it that has one of `extensions`, in order of name. Its name is its
/// path from `folder`, without the extension. Hidden files and LDtk's backups are left out, and a
/// missing folder is empty.
pub(crate) fn named_files(folder: &Path, extensions: &[&str]) -> Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    if !folder.exists() {
        return Ok(found);
    }
    let unreadable = || format!("cannot read the folder {}", folder.display());
    for entry in fs::read_dir(folder).with_context(unreadable)? {
        let path = entry.with_context(unreadable)?.path();
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        if name.starts_with('.') || name == "backups" {
            continue;
        }
        if path.is_dir() {
            let below = named_files(&path, extensions)?.into_iter();
            found.extend(below.map(|(rest, path)| (format!("{name}/{rest}"), path)));
        } else if let Some((stem, extension)) = name.rsplit_once('.')
            && extensions.contains(&&*extension.to_lowercase())
        {
            found.push((stem.to_owned(), path));
        }
    }
    found.sort();
    Ok(found)
}

/// Every WAV file in the `sounds` folder of `source_dir`, in order of name.
pub fn all_sounds(source_dir: &Path) -> Result<Vec<Sample>> {
    let files = named_files(&source_dir.join("sounds"), &["wav"])?;
    if let Some([(_, first), (_, second)]) = files.array_windows().find(|[a, b]| a.0 == b.0) {
        bail!(
            "{} and {} have the same name; remove one",
            first.display(),
            second.display()
        );
    }
    let load = |(name, path): (String, PathBuf)| {
        let file = fs::read(&path).map_err(anyhow::Error::from);
        let sample = file.and_then(|file| sounds::read(name.leak(), &file));
        sample.with_context(|| format!("cannot use {}", path.display()))
    };
    files.into_iter().map(load).collect()
}
