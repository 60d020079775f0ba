//! The campaign: every `CHAPTER-NUMBER-id.tmx` in `Source/rooms`, packed. A side burrow has `a`, `b`
//! or `c` for its number. Files whose names do not start with a digit, such as the starters, are
//! left out.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use warren::game::internals::{Heading, chapters_before};
use warren_levels::Project;

use crate::archive::Entries;

/// Each side burrow's letter, and how many of its chapter's coins open it.
const SIDE_BURROWS: [(&str, u8); 3] = [("a", 2), ("b", 4), ("c", 6)];

/// Adds each room under `rooms/`, by a name that puts it in the order of play.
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

/// What the name of a campaign room's file says.
pub struct RoomFileName {
    chapter: u8,
    id: String,
    /// Its name in the archive. These sort as the game lists the rooms: the main path in order of
    /// play, then the side burrows.
    pub in_archive: String,
    /// Whether the room is a side burrow.
    pub is_side_burrow: bool,
}

impl RoomFileName {
    /// Reads a file's name without its ending, such as `1-1-first-turn`.
    pub fn parse(stem: &str) -> Result<Self> {
        let stem = stem.to_lowercase();
        let number = |part: &str| part.parse::<u8>().ok().filter(|&number| number < 100);
        let parse = || {
            let (chapter, rest) = stem.split_once('-')?;
            let (chapter, (room, id)) = (number(chapter)?, rest.split_once('-')?);
            let place = chapters_before(chapter) + 1;
            let side_burrow = SIDE_BURROWS.iter().find(|(letter, _)| *letter == room);
            let in_archive = match side_burrow {
                Some((_, coins)) => format!("rooms/side-{place}-{coins}-{id}"),
                None => format!("rooms/{place}-{:02}-{id}", number(room)?),
            };
            Some(Self {
                chapter,
                id: id.into(),
                in_archive,
                is_side_burrow: side_burrow.is_some(),
            })
        };
        parse().context(
            "name it CHAPTER-NUMBER-id.tmx, such as 1-1-first-turn.tmx, \
             with a, b or c for the number of a side burrow",
        )
    }
}

fn entry_name(path: &Path, heading: Heading<'_>) -> Result<String> {
    let name = RoomFileName::parse(&path.file_stem().unwrap_or_default().to_string_lossy())?;
    ensure!(
        (name.chapter, &*name.id) == (heading.chapter, heading.id),
        "its properties say chapter {} and id \"{}\"; make them and the file's name agree",
        heading.chapter,
        heading.id
    );
    Ok(name.in_archive)
}
