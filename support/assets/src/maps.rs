//! Packs each Tiled map and LDtk project in `Source/maps`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use warren_levels::{Project, TilesetPicture};

use crate::archive::Entries;
use crate::folder::named_files;
use crate::picture::Picture;

/// Adds a Tiled map as `maps/FILE`, and each level of an LDtk project as `maps/FILE/LEVEL`.
pub(crate) fn add(entries: &mut Entries, source_dir: &Path) -> Result<()> {
    let (folder, images) = (&source_dir.join("maps"), &source_dir.join("images"));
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
            for tileset in level.tileset_pictures() {
                check_tileset(&tileset, images).with_context(|| path.display().to_string())?;
            }
            let added = entries.add(name, level.pack(None)?.bytes);
            added.with_context(|| path.display().to_string())?;
        }
    }
    Ok(())
}

/// Fails if a picture in `images` would be cut into other frames than the editor's tiles. The game
/// would draw the wrong ones.
fn check_tileset(tileset: &TilesetPicture, images: &Path) -> Result<()> {
    let (Ok(path), Ok(images)) = (tileset.path.canonicalize(), images.canonicalize()) else {
        return Ok(());
    };
    let Ok(file) = path.strip_prefix(images) else {
        return Ok(());
    };
    let ([width, height], file) = (tileset.tile_size, file.display());
    ensure!(
        !tileset.has_gaps,
        "its tileset images/{file} has a margin or spacing; put the tiles edge to edge"
    );
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.rsplit_once("-table-").map_or(&*stem, |(name, _)| name);
    let wanted = format!("{name}-table-{width}-{height}");
    let is_one_tile = |picture: Picture| {
        name == stem && [picture.width(), picture.height()] == [width as usize, height as usize]
    };
    ensure!(
        stem == wanted || Picture::read(&path).is_ok_and(is_one_tile),
        "its tileset images/{file} has tiles of {width}×{height}, so name that file {wanted}.png, \
         and point the editor at the new name"
    );
    Ok(())
}
