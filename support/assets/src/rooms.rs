//! The campaign: every `CHAPTER-NUMBER-id.tmx` in `Source/rooms`, packed. Files there whose names
//! do not start with a digit, such as the starters, are left out.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use warren::game::internals::Heading;
use warren_levels::Project;

use crate::archive::Entries;

/// Adds each room as `rooms/CHAPTER-NUMBER-id`, which puts them in the order of play.
pub(crate) fn add(entries: &mut Entries, folder: &Path) -> Result<()> {
    let mut ids = HashMap::new();
    for path in campaign(folder)? {
        let packed = Project::read(&path)?.level(None)?.pack(None)?;
        let mut add = || {
            let heading = Heading::read(&packed.bytes)
                .context("set the map property warren_room to 1, as the starter has it")?;
            if let Some(other) = ids.insert(heading.id.to_owned(), path.clone()) {
                bail!("{} has the same id; change one", other.display());
            }
            entries.add(entry_name(&path, heading)?, packed.bytes.clone())
        };
        add().with_context(|| path.display().to_string())?;
    }
    Ok(())
}

fn campaign(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if name.starts_with(|first: char| first.is_ascii_digit()) && name.ends_with(".tmx") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn entry_name(path: &Path, heading: Heading<'_>) -> Result<String> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut parts = stem.splitn(3, '-');
    let mut number = || parts.next()?.parse::<u8>().ok().filter(|&part| part < 100);
    let ((chapter, number), id) = (number().zip(number()))
        .zip(parts.next().map(str::to_lowercase))
        .context("name it CHAPTER-NUMBER-id.tmx, such as 1-1-first-turn.tmx")?;
    ensure!(
        (chapter, &*id) == (heading.chapter, heading.id),
        "its properties say chapter {} and id \"{}\"; make them and the file's name agree",
        heading.chapter,
        heading.id
    );
    Ok(format!("rooms/{chapter}-{number:02}-{id}"))
}
