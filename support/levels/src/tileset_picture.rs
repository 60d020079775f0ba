//! Where the pictures of a project's tilesets are, and how its editor cuts them into tiles.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::files;
use crate::project::Project;

/// The picture that a tileset is cut from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct TilesetPicture {
    /// The tileset's name, as [`Map::tilesets`](warren::pack::Map::tilesets) gives it.
    pub name: String,
    /// The file, which need not exist.
    pub path: PathBuf,
    /// A tile's width and height in pixels.
    pub tile_size: [usize; 2],
    margin: usize,
    spacing: usize,
    /// LDtk numbers a part of a tile at the picture's edge, and Tiled does not.
    counts_part_tiles: bool,
}

impl TilesetPicture {
    /// The top left of each tile, in order of id, if the picture has this width and height.
    pub fn corners(&self, size: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
        let [columns, rows] = [0, 1].map(|axis| {
            let pitch = (self.tile_size[axis] + self.spacing).max(1);
            let count = match self.counts_part_tiles {
                true => size[axis].saturating_sub(2 * self.margin).div_ceil(pitch),
                false => (size[axis] + self.spacing).saturating_sub(self.margin) / pitch,
            };
            (0..count).map(move |index| self.margin + index * pitch)
        });
        rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
    }
}

impl Project {
    /// The picture of each of its tilesets that is cut from one.
    pub fn tileset_pictures(&self) -> Vec<TilesetPicture> {
        let tilesets = self.levels().iter().flat_map(|level| level.tilesets.iter());
        let pictures = tilesets.filter_map(|tileset| {
            let image = tileset.image.as_ref()?;
            Some(TilesetPicture {
                name: tileset.name.clone(),
                path: files::resolve(&image.named_in, &image.name),
                tile_size: tileset.tile_size.map(|pixels| pixels as usize),
                margin: image.margin as usize,
                spacing: image.spacing as usize,
                counts_part_tiles: self.editor.starts_with("LDtk"),
            })
        });
        pictures.collect::<BTreeSet<_>>().into_iter().collect()
    }
}
