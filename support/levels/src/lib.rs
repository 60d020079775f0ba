//! Reads Tiled and LDtk files and packs them into the form that [`warren::pack`] reads in place.
//!
//! ```no_run
//! let project = warren_levels::Project::read("cave.tmx".as_ref())?;
//! let packed = project.level(None)?.pack(Some("Walls"))?;
//! std::fs::write("cave.wwr", packed.bytes)?;
//! # anyhow::Ok(())
//! ```
//!
//! Every error names the file, the place in it and the cure; print one with `{:#}` to see it all.

mod describe;
mod document;
mod draw;
mod files;
mod ldtk;
mod limits;
mod model;
mod names;
mod room;
mod shapes;
mod tiled;
mod walls;
mod write;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub use describe::LayerSummary;
pub use model::Level;
pub use room::room_text;
pub use walls::Walls;

use crate::files::Files;

/// A Tiled map or an LDtk project, with the tilesets, templates and level files that it names.
#[derive(Debug)]
pub struct Project {
    path: PathBuf,
    /// The editor, and its version if the file gives one.
    editor: String,
    levels: Vec<Level>,
}

/// A level in its packed form.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Packed {
    /// What [`warren::pack::Map::open`] reads.
    pub bytes: Vec<u8>,
    /// Whether it is a room of Windup Warren rather than a plain map.
    pub is_room: bool,
    /// The walls of a plain map, if it has a layer that could be.
    pub walls: Option<Walls>,
}

impl Project {
    /// Reads a file of either editor, whatever its name ends in.
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_noting(path, &mut Vec::new())
    }

    /// Reads as [`read`](Self::read) does, and replaces `files` with every file that was read or
    /// looked for and every picture that those name, even if reading failed: a change to one of
    /// them may change the result.
    pub fn read_noting(path: &Path, files: &mut Vec<PathBuf>) -> Result<Self> {
        let source = Files::new();
        let project = Self::read_from(path, &source);
        *files = source.asked_for.into_inner();
        files.extend(source.pictures.into_inner());
        project.with_context(|| path.display().to_string())
    }

    fn read_from(path: &Path, files: &Files) -> Result<Self> {
        let text = files.text(path)?;
        let root = files.parse(path, &text)?;
        let has = |key| root.get(key).is_some();
        let (editor, version, levels) = if root.key == "map" || has("layers") {
            (
                "Tiled",
                "tiledversion",
                vec![tiled::read(&root, path, files)?],
            )
        } else if has("levels") || has("worlds") {
            ("LDtk", "jsonVersion", ldtk::read(&root, path, files)?)
        } else if has("layerInstances") {
            bail!("it is one level of an LDtk project; give the .ldtk file, and name the level")
        } else if has("tilewidth") || has("object") {
            bail!("it is a Tiled tileset or template; give a map that uses it")
        } else if has("maps") || has("patterns") {
            bail!("it is a Tiled world; give one of its maps")
        } else {
            bail!("it is neither a Tiled map nor an LDtk project")
        };
        Ok(Self {
            path: path.into(),
            editor: format!("{editor} {}", root.name(version)).trim().into(),
            levels,
        })
    }

    /// Its levels. A Tiled map is one.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The level of that name, in any case and with or without its world; or else the first.
    pub fn level(&self, name: Option<&str>) -> Result<&Level> {
        let file = self.path.display();
        let first = self.levels.first();
        let first = first.with_context(|| format!("{file}: it has no levels; add one in LDtk"))?;
        let Some(name) = name else { return Ok(first) };
        ensure!(
            first.name.is_some(),
            "{file}: a Tiled map has no levels to choose from; do not name one"
        );
        let all = self.levels.iter().filter_map(Level::name);
        let index = names::find(name, all.clone()).with_context(|| {
            format!(
                "{file}: no level is named \"{name}\"; {}",
                names::suggest(name, all)
            )
        })?;
        Ok(&self.levels[index])
    }
}

impl Level {
    /// Packs it: as a room if it has the property `warren_room`, and otherwise as it is.
    ///
    /// `solid` names the layer that is a plain map's walls; without it the likeliest is chosen.
    pub fn pack(&self, solid: Option<&str>) -> Result<Packed> {
        let pack = || {
            let is_room = room::is_room(self);
            let (bytes, walls) = if is_room {
                ensure!(
                    solid.is_none(),
                    "it is a room, whose walls are its earth; do not name a solid layer"
                );
                (room::pack(self)?, None)
            } else {
                let walls = walls::choose(self, solid)?;
                (write::write(self, walls.as_ref())?, walls)
            };
            Ok(Packed {
                bytes,
                is_room,
                walls,
            })
        };
        pack().with_context(|| self.place())
    }
}
