//! A level, and where it lies in its world.

use std::path::PathBuf;
use std::sync::Arc;

use super::gid::Gid;
use super::layer::Layer;
use super::object::{Object, ObjectLayer};
use super::properties::Properties;
use super::tileset::{TileInfo, Tileset, locate};

/// One Tiled map, or one level of an LDtk project.
#[derive(Debug, Default)]
pub struct Level {
    pub(crate) file: PathBuf,
    pub(crate) name: Option<String>,
    pub(crate) editor: Editor,
    pub(crate) infinite: bool,
    pub(crate) placement: Placement,
    pub(crate) properties: Properties,
    /// In rising order of their first gids.
    pub(crate) tilesets: Arc<[Tileset]>,
    /// From the back to the front.
    pub(crate) layers: Vec<Layer>,
    pub(crate) object_layers: Vec<ObjectLayer>,
    pub(crate) objects: Vec<Object>,
    /// What could not be read, though the level can do without it. Each becomes a warning.
    pub(crate) unread: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Editor {
    #[default]
    Tiled,
    Ldtk,
}

/// Where a level lies. All lengths are whole pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placement {
    /// Which of an LDtk project's worlds it is in. Levels of different worlds never touch.
    pub world: usize,
    /// Where its (0, 0) is in that world.
    pub position: [i32; 2],
    pub depth: i32,
    /// Its left, top, right and bottom, in its own coordinates.
    pub bounds: [i32; 4],
}

impl Placement {
    /// Its left, top, right and bottom in the world.
    pub fn edges(&self) -> [i64; 4] {
        [0, 1, 2, 3].map(|edge| i64::from(self.position[edge % 2]) + i64::from(self.bounds[edge]))
    }
}

impl Level {
    /// Its name in an LDtk project (as `World/Level` if that has several worlds) or in a Tiled
    /// world. A Tiled map that was read alone has none.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Where it is, for the start of an error or a warning.
    pub(crate) fn place(&self) -> String {
        match (&self.name, self.editor) {
            (Some(name), Editor::Ldtk) => format!("{}: level \"{name}\"", self.file.display()),
            _ => self.file.display().to_string(),
        }
    }

    /// A tile's tileset, and its id there.
    pub(crate) fn tileset_of(&self, gid: Gid) -> Option<(&Tileset, u32)> {
        let (index, id) = locate(&self.tilesets, gid)?;
        Some((&self.tilesets[index], id))
    }

    /// What the tileset says of a tile, if anything.
    pub(crate) fn info(&self, gid: Gid) -> Option<&TileInfo> {
        let (tileset, id) = self.tileset_of(gid)?;
        tileset.tiles.get(&id)
    }

    /// The objects of one of its object layers.
    pub(crate) fn objects_in(&self, layer: &ObjectLayer) -> &[Object] {
        &self.objects[layer.objects.clone()]
    }
}
