//! Packs each Tiled map and world and each LDtk project in `Source/maps`, with their tilesets.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use warren_levels::{Options, Project, TilesetPicture};

use crate::archive::Entries;
use crate::folder::named_files;
use crate::images;
use crate::picture::Picture;

/// What the maps gave rise to, besides entries in the archive.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct MapNotes {
    /// Whatever may not be as the maps' maker meant, a line for each.
    pub warnings: Vec<String>,
    /// The files that the maps name, which may be outside `Source`.
    pub files: Vec<PathBuf>,
}

/// Adds a Tiled map as `maps/FILE`, a file of several levels as `worlds/FILE`, and the picture of
/// each tileset as `tilesets/NAME`.
pub(crate) fn add(entries: &mut Entries, folder: &Path, notes: &mut MapNotes) -> Result<()> {
    let mut projects = Vec::new();
    for (name, path) in named_files(folder, &["tmx", "tmj", "json", "ldtk", "world"])? {
        let mut files = Vec::new();
        let project = Project::read_noting(&path, &mut files);
        let own = path.canonicalize().ok();
        let others = files.iter().flat_map(|file| file.canonicalize());
        notes
            .files
            .extend(others.filter(|file| Some(file) != own.as_ref()));
        projects.push((name, path, project));
    }
    let mut tilesets = BTreeMap::new();
    for (name, path, project) in projects {
        // A .json file may be a tileset or a template, which is known by a map's naming it.
        let is_part = path
            .canonicalize()
            .is_ok_and(|path| notes.files.contains(&path));
        if project.is_err() && is_part {
            continue;
        }
        let (project, file) = (project?, || path.display().to_string());
        let first = project.level(None)?;
        let (name, packed) = match first.name() {
            None => (format!("maps/{name}"), first.pack(None)?),
            Some(_) => (
                format!("worlds/{name}"),
                project.pack_world(&Options::default())?,
            ),
        };
        notes
            .warnings
            .extend(packed.warnings.iter().map(ToString::to_string));
        entries.add(name, packed.bytes).with_context(file)?;
        for tileset in project.tileset_pictures() {
            let (name, warnings) = (&tileset.name, &mut notes.warnings);
            if tileset.path.exists() {
                let added = add_tileset(&mut tilesets, &tileset);
                added.with_context(|| format!("{}: tileset \"{name}\"", file()))?;
            } else {
                let (file, picture) = (file(), tileset.path.display());
                warnings.push(format!(
                    "{file}: tileset \"{name}\" will not be drawn, as there is no {picture}"
                ));
            }
        }
    }
    let mut tilesets = tilesets.into_iter();
    tilesets.try_for_each(|(name, sheet)| entries.add(format!("tilesets/{name}"), sheet))
}

/// Cuts a tileset's picture as its editor does, and adds the sheet by the tileset's name.
fn add_tileset(sheets: &mut BTreeMap<String, Vec<u8>>, tileset: &TilesetPicture) -> Result<()> {
    let picture = Picture::read(&tileset.path)?;
    let corners = tileset.corners([picture.width(), picture.height()]);
    let [width, height] = tileset.tile_size;
    ensure!(
        (1..=picture.width()).contains(&width) && (1..=picture.height()).contains(&height),
        "its tiles are {width}×{height}, which do not fit in {}",
        tileset.path.display()
    );
    let sheet = images::cut(&picture, [width, height], &corners.collect::<Vec<_>>())?;
    ensure!(
        *sheets.entry(tileset.name.clone()).or_insert(sheet.clone()) == sheet,
        "another tileset has the same name and other tiles; rename one of them in the editor"
    );
    Ok(())
}
