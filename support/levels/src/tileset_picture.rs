//! Where the pictures of a level's tilesets are, and how the editor cuts them up.

use std::path::PathBuf;

use crate::files;
use crate::model::Level;

/// The picture that a tileset is cut from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TilesetPicture {
    /// The file, which need not exist.
    pub path: PathBuf,
    /// A tile's width and height in pixels.
    pub tile_size: [u32; 2],
    /// Whether there is a margin round the tiles, or spacing between them.
    pub has_gaps: bool,
}

impl Level {
    /// The picture of each of its tilesets that is cut from one.
    pub fn tileset_pictures(&self) -> impl Iterator<Item = TilesetPicture> {
        self.tilesets.iter().filter_map(|tileset| {
            let sheet = tileset.sheet.as_ref()?;
            Some(TilesetPicture {
                path: files::resolve(&sheet.named_in, &sheet.name),
                tile_size: tileset.tile_size,
                has_gaps: sheet.margin > 0 || sheet.spacing > 0,
            })
        })
    }
}
