//! Tilesets, and what they say of their tiles. An LDtk IntGrid's values are a tileset too.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::gid::Gid;
use super::object::Object;
use super::properties::Properties;

/// Cloning one is cheap, so the maps of a world can share its tiles under different gids.
#[derive(Clone, Debug, Default)]
pub struct Tileset {
    pub name: String,
    /// Whether its tiles are the values of an LDtk IntGrid.
    pub is_int_grid: bool,
    /// The gid of its tile 0.
    pub first: u32,
    pub tile_size: [u32; 2],
    /// The point of a tile object that its position names, as fractions of its size.
    pub anchor: [f64; 2],
    /// Pixels by which its tiles are drawn to the right of their cells, and below them.
    pub offset: [f64; 2],
    pub scaling: Scaling,
    pub image: Option<TilesetImage>,
    pub properties: Arc<Properties>,
    /// The properties of its terrains, which are not passed on to their tiles.
    pub terrain_properties: Arc<Properties>,
    pub tiles: Arc<HashMap<u32, TileInfo>>,
}

/// How a tile is drawn in a cell of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scaling {
    /// At its own size, from the cell's bottom left.
    #[default]
    None,
    /// Stretched to fill the cell.
    Stretch,
    /// As large as fits without stretching, and centred.
    Fit,
}

/// The image that a tileset is cut from. The file need not exist.
#[derive(Clone, Debug)]
pub struct TilesetImage {
    /// The file that names it, which its path is relative to.
    pub named_in: PathBuf,
    pub name: String,
    pub margin: u32,
    pub spacing: u32,
}

#[derive(Clone, Debug, Default)]
pub struct TileInfo {
    /// Its class in Tiled, or an IntGrid value's name.
    pub class: String,
    /// LDtk's enum tags, or an IntGrid value's group.
    pub tags: Vec<String>,
    pub properties: Properties,
    /// What was drawn in Tiled's collision editor, from the tile's top left.
    pub drawing: Vec<Object>,
    /// The ids of the frames of its animation.
    pub frames: Vec<u32>,
    /// The size of its own image, in a collection of images.
    pub size: Option<[f64; 2]>,
}

impl Tileset {
    /// The size of a tile's image.
    pub fn size_of(&self, id: u32) -> [f64; 2] {
        let own = self.tiles.get(&id).and_then(|info| info.size);
        own.unwrap_or(self.tile_size.map(f64::from))
    }
}

/// The index of a tile's tileset, and its id there.
pub fn locate(tilesets: &[Tileset], gid: Gid) -> Option<(usize, u32)> {
    let after = tilesets.partition_point(|tileset| tileset.first <= gid.number());
    let index = after.checked_sub(1)?;
    Some((index, gid.number() - tilesets[index].first))
}
