//! How the JSON parser should store LDtk's keys.

use anyhow::{Context, Result};

use crate::document::{Node, Storage};

pub fn storage(key: &str) -> Storage {
    match key {
        "intGridCsv" => Storage::Numbers,
        "gridTiles" | "autoLayerTiles" => Storage::Records(placed_tile),
        // Only the editor needs the first three. Neighbours are worked out from the levels' places.
        "autoRuleGroups" | "cachedPixelData" | "realEditorValues" | "__neighbours" | "__tile" => {
            Storage::Skip
        }
        _ => Storage::Tree,
    }
}

/// A tile's x and y in pixels (as the bits of an `i32`), its flips and its id.
fn placed_tile(tile: &Node<'_>) -> Result<[u32; 4]> {
    let [x, y] = <&[_; 2]>::try_from(tile.list("px"))
        .ok()
        .context("a tile has no px")?;
    let (x, y) = (x.as_number()? as i32, y.as_number()? as i32);
    let flips = tile.whole("f")?.unwrap_or(0);
    Ok([x as u32, y as u32, flips, tile.needed("t")?])
}
