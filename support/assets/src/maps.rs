//! Packs each Tiled map and LDtk project in `Source/maps`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use warren_levels::Project;

use crate::archive::Entries;
use crate::folder::named_files;

/// Adds a Tiled map as `maps/FILE`, and each level of an LDtk project as `maps/FILE/LEVEL`.
pub(crate) fn add(entries: &mut Entries, folder: &Path) -> Result<()> {
    let (mut projects, mut parts) = (Vec::new(), Vec::new());
    for (name, path) in named_files(folder, &["tmx", "tmj", "json", "ldtk"])? {
        let mut files = Vec::new();
        let project = Project::read_noting(&path, &mut files);
        let own = path.canonicalize().ok();
        let others = files.iter().flat_map(|file| file.canonicalize());
        parts.extend(others.filter(|file| Some(file) != own.as_ref()));
        projects.push((name, path, project));
    }
    // A .json file may be a tileset or a template, which is known by a map's naming it.
    let is_part = |path: &PathBuf| path.canonicalize().is_ok_and(|path| parts.contains(&path));
    for (name, path, project) in projects {
        if project.is_err() && is_part(&path) {
            continue;
        }
        for level in project?.levels() {
            let name = match level.name() {
                Some(level) => format!("maps/{name}/{level}"),
                None => format!("maps/{name}"),
            };
            let added = entries.add(name, level.pack(None)?.bytes);
            added.with_context(|| path.display().to_string())?;
        }
    }
    Ok(())
}
