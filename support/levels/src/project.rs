//! Opens a file of either editor, and finds its levels.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::document::{Node, Storage};
use crate::files::Files;
use crate::model::Level;
use crate::tiled::map::MapReader;
use crate::{ldtk, names, tiled};

/// A Tiled map or world, or an LDtk project, with all the files that it names.
#[derive(Debug)]
pub struct Project {
    pub(crate) path: PathBuf,
    /// The editor, and its version if the file gives one.
    pub(crate) editor: String,
    is_tiled_world: bool,
    levels: Vec<Level>,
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
        let project = source.with_document(path, either_editor, |root| {
            Self::from_document(root, path, &source)
        });
        *files = source.into_paths();
        project.with_context(|| path.display().to_string())
    }

    fn from_document(root: &Node<'_>, path: &Path, files: &Files) -> Result<Self> {
        let has = |key| root.get(key).is_some();
        let is_tiled_world = has("maps") || has("patterns") || root.str("type") == Some("world");
        let (editor, version, levels) = if root.key == "map" || has("layers") {
            let level = MapReader::new(files).read(root, path)?;
            ("Tiled", "tiledversion", vec![level])
        } else if has("levels") || has("worlds") {
            (
                "LDtk",
                "jsonVersion",
                ldtk::project::read(root, path, files)?,
            )
        } else if is_tiled_world {
            ("Tiled world", "", tiled::world::read(root, path, files)?)
        } else if has("layerInstances") {
            bail!("it is one level of an LDtk project; give the .ldtk file, and name the level")
        } else if has("tilewidth") || has("object") {
            bail!("it is a Tiled tileset or template; give a map that uses it")
        } else {
            bail!("it is neither a Tiled map nor an LDtk project")
        };
        Ok(Self {
            path: path.into(),
            is_tiled_world: editor == "Tiled world",
            editor: format!("{editor} {}", root.name(version)).trim().into(),
            levels,
        })
    }

    /// Whether it was read from a Tiled `.world` file.
    pub fn is_tiled_world(&self) -> bool {
        self.is_tiled_world
    }

    /// Its levels. A Tiled map is one.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The level of that name, in any case and with or without its world; or else the first.
    pub fn level(&self, name: Option<&str>) -> Result<&Level> {
        let file = self.path.display();
        let first = self.levels.first();
        let first =
            first.with_context(|| format!("{file}: it has no levels; add one in its editor"))?;
        let Some(name) = name else { return Ok(first) };
        ensure!(
            first.name.is_some(),
            "{file}: a Tiled map has no levels to choose from; do not name one"
        );
        let all = self.levels.iter().filter_map(Level::name);
        let by_file = || {
            (self.levels.iter()).position(|level| self.is_tiled_world && level.file.ends_with(name))
        };
        let index = names::find(name, all.clone()).or_else(by_file);
        let index = index.with_context(|| {
            let advice = names::suggest(name, all);
            format!("{file}: no level is named \"{name}\"; {advice}")
        })?;
        Ok(&self.levels[index])
    }
}

/// Which editor saved a file is not known until it has been parsed.
fn either_editor(key: &str) -> Storage {
    match tiled::schema::storage(key) {
        Storage::Tree => ldtk::schema::storage(key),
        storage => storage,
    }
}
