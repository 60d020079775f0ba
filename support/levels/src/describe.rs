//! What is in a project, for people and for programs.

use std::collections::BTreeMap;
use std::fmt::{self, Formatter};

use serde::Serialize;

use crate::model::{Area, Layer, LayerKind, Level, Properties};
use crate::{Project, files};

/// Longer lists of objects are summed up by type instead.
const OBJECTS_LISTED: usize = 60;

/// The figures of one tile layer, as `warren inspect --json` prints them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LayerSummary {
    /// The level's name, or `-` in a Tiled map.
    pub level: String,
    /// The layer's name, after those of its groups.
    pub layer: String,
    /// `tile` for Tiled; `IntGrid`, `Tiles` or `AutoLayer` for LDtk.
    pub kind: &'static str,
    /// Columns, as the file states them. An infinite map's mean nothing.
    pub width: u32,
    /// Rows, likewise.
    pub height: u32,
    /// A tile's width in pixels.
    pub tile_w: u32,
    /// A tile's height in pixels.
    pub tile_h: u32,
    /// Cells that hold a tile. A stack counts once.
    pub non_empty: usize,
    /// Cells that hold a flipped tile.
    pub flipped: usize,
    /// The first column and row and the last column and row that hold a tile, or `-`.
    pub bbox: String,
    /// Pixels to the right, summed through groups and rounded.
    pub offset_x: i32,
    /// Pixels down, likewise.
    pub offset_y: i32,
    /// 1 in an infinite map, and otherwise 0.
    pub infinite: u8,
}

impl Project {
    /// The figures of every tile layer of every level, in the file's order.
    pub fn summary(&self) -> Vec<LayerSummary> {
        self.levels.iter().flat_map(Level::summary).collect()
    }
}

impl Level {
    /// The figures of each of its tile layers, in the file's order.
    pub fn summary(&self) -> Vec<LayerSummary> {
        let layers = self.listed_layers();
        layers.map(|layer| summarise(self, layer)).collect()
    }

    fn listed_layers(&self) -> impl Iterator<Item = &Layer> {
        let own = |layer: &&Layer| layer.kind != LayerKind::Dressing;
        let mut layers: Vec<&Layer> = self.layers.iter().filter(own).collect();
        // LDtk, whose levels have names, lists its layers from the front.
        if self.name.is_some() {
            layers.reverse();
        }
        layers.into_iter()
    }
}

fn summarise(level: &Level, layer: &Layer) -> LayerSummary {
    let grid = &layer.grid;
    let is_flipped = |&index: &usize| {
        let mut stack = grid.sheets().map(|sheet| sheet[index]);
        stack.any(|gid| !gid.is_empty() && gid.flips() != Default::default())
    };
    let bbox = Area::around(grid.filled(&grid.cells).map(|(cell, _)| cell));
    LayerSummary {
        level: level.name().unwrap_or("-").into(),
        layer: layer.name.clone(),
        kind: match layer.kind {
            LayerKind::Tiled => "tile",
            LayerKind::IntGrid => "IntGrid",
            LayerKind::Tiles => "Tiles",
            LayerKind::AutoLayer | LayerKind::Dressing => "AutoLayer",
        },
        width: layer.declared[0],
        height: layer.declared[1],
        tile_w: layer.tile_size[0],
        tile_h: layer.tile_size[1],
        non_empty: grid.cells.iter().filter(|gid| !gid.is_empty()).count(),
        flipped: (0..grid.cells.len()).filter(is_flipped).count(),
        bbox: bbox.map_or(
            "-".into(),
            |Area {
                 first: [x, y],
                 size,
             }| {
                let [right, bottom] = [x + size[0] as i32 - 1, y + size[1] as i32 - 1];
                format!("{x},{y},{right},{bottom}")
            },
        ),
        offset_x: layer.offset[0].round() as i32,
        offset_y: layer.offset[1].round() as i32,
        infinite: level.infinite.into(),
    }
}

/// Describes its tilesets and each of its levels.
impl fmt::Display for Project {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}: {}", self.path.display(), self.editor)?;
        // The levels of a project share their tilesets.
        for tileset in self
            .levels
            .iter()
            .take(1)
            .flat_map(|level| level.tilesets.iter())
        {
            let [width, height] = tileset.tile_size;
            write!(out, "tileset \"{}\": {width}x{height} px", tileset.name)?;
            match &tileset.sheet {
                Some(sheet) if !files::resolve(&sheet.named_in, &sheet.name).is_file() => {
                    writeln!(out, "; its image {} is missing, and not needed", sheet.name)?;
                }
                _ => writeln!(out)?,
            }
        }
        self.levels
            .iter()
            .try_for_each(|level| write!(out, "\n{level}"))
    }
}

/// Describes its layers and objects, and says whether it packs.
impl fmt::Display for Level {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.name() {
            write!(out, "level \"{name}\": ")?;
        }
        match self.pack(None) {
            Ok(packed) => writeln!(out, "{packed}")?,
            Err(error) => {
                let causes: Vec<String> = error.chain().skip(1).map(ToString::to_string).collect();
                writeln!(out, "cannot be packed: {}", causes.join(": "))?;
            }
        }
        if !self.properties.0.is_empty() {
            writeln!(out, "  properties{}", listed(&self.properties))?;
        }
        for layer in self.listed_layers() {
            describe_layer(out, layer, &summarise(self, layer))?;
        }
        if self.objects.len() <= OBJECTS_LISTED {
            return self.objects.iter().try_for_each(|object| {
                let [width, height] = object.size.map(|part| (part * 100.0).round() / 100.0);
                let properties = listed(&object.properties);
                writeln!(out, "  {}, {width}x{height} px{properties}", object.place())
            });
        }
        let mut counts = BTreeMap::new();
        for object in &self.objects {
            *counts.entry((&object.layer, &object.kind)).or_insert(0) += 1;
        }
        counts.iter().try_for_each(|((layer, kind), count)| {
            writeln!(out, "  layer \"{layer}\": {count} of type \"{kind}\"")
        })
    }
}

fn describe_layer(out: &mut Formatter<'_>, layer: &Layer, row: &LayerSummary) -> fmt::Result {
    write!(out, "  layer \"{}\" ({}): ", row.layer, row.kind)?;
    match row.infinite {
        0 => write!(out, "{}x{} cells", row.width, row.height)?,
        _ => write!(out, "infinite, cells")?,
    }
    write!(
        out,
        " of {}x{} px, {} filled",
        row.tile_w, row.tile_h, row.non_empty
    )?;
    if row.non_empty > 0 {
        write!(out, " within {}", row.bbox)?;
    }
    if row.flipped > 0 {
        write!(out, ", {} flipped", row.flipped)?;
    }
    if (row.offset_x, row.offset_y) != (0, 0) {
        write!(out, ", offset by ({}, {})", row.offset_x, row.offset_y)?;
    }
    let hidden = if layer.visible { "" } else { ", hidden" };
    writeln!(out, "{hidden}{}", listed(&layer.properties))
}

fn listed(properties: &Properties) -> String {
    let pairs = properties.0.iter().map(|(name, value)| {
        let text = value.to_string();
        match text.is_empty() || text.contains(char::is_whitespace) {
            true => format!("{name}={text:?}"),
            false => format!("{name}={text}"),
        }
    });
    match pairs.collect::<Vec<_>>().join(" ") {
        all if all.is_empty() => all,
        all => format!(": {all}"),
    }
}

/// Says what was packed, as in `a room of 815 bytes`.
impl fmt::Display for crate::Packed {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let bytes = self.bytes.len();
        match (self.is_room, &self.walls) {
            (true, _) => write!(out, "a room of {bytes} bytes"),
            (false, Some(walls)) => {
                write!(out, "a plain map of {bytes} bytes; its walls are {walls}")
            }
            (false, None) => write!(
                out,
                "a plain map of {bytes} bytes; no layer looks like walls"
            ),
        }
    }
}
