//! What is in a project, for people and for programs.

use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Formatter};
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::Serialize;
use warren::pack::Adjacency;

use crate::model::{Area, Editor, Layer, LayerKind, Level, Object, Properties, Value};
use crate::options::Options;
use crate::pack::{Packer, check_names};
use crate::project::Project;
use crate::{files, names, neighbours};

/// Longer lists of objects are summed up by type instead.
const OBJECTS_LISTED: usize = 60;
const NEIGHBOURS_LISTED: usize = 16;

/// The figures of one tile layer, as `warren inspect --json` prints them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LayerSummary {
    /// The level's name, or `-` in a Tiled map that was read alone.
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
        self.levels().iter().flat_map(Level::summary).collect()
    }
}

impl Level {
    /// The figures of each of its tile layers, in the file's order.
    pub fn summary(&self) -> Vec<LayerSummary> {
        let layers = self.listed_layers();
        layers.map(|layer| summarise(self, layer)).collect()
    }

    fn listed_layers(&self) -> impl Iterator<Item = &Layer> {
        let own = |layer: &&Layer| layer.kind != LayerKind::IntGridTiles;
        let mut layers: Vec<&Layer> = self.layers.iter().filter(own).collect();
        // LDtk lists its layers from the front.
        if self.editor == Editor::Ldtk {
            layers.reverse();
        }
        layers.into_iter()
    }
}

fn summarise(level: &Level, layer: &Layer) -> LayerSummary {
    let grid = &layer.grid;
    let is_flipped = |&index: &usize| {
        let mut stack = grid.planes().map(|plane| plane[index]);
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
            LayerKind::AutoLayer | LayerKind::IntGridTiles => "AutoLayer",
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

impl Project {
    /// Describes its tilesets and each of its levels, or only one level, for people. It says of
    /// each level whether it packs with these options, and where its walls come from.
    pub fn describe(&self, only: Option<&Level>, options: &Options) -> Result<String> {
        check_names(self.levels(), options).with_context(|| self.path.display().to_string())?;
        let write = |out: &mut Formatter<'_>| {
            let mut packer = Packer::new(options);
            if only.is_none() {
                writeln!(out, "{}: {}", self.path.display(), self.editor)?;
                self.describe_tilesets(out)?;
            }
            let neighbours = neighbours::find(self.levels()).unwrap_or_default();
            for (index, level) in self.levels().iter().enumerate() {
                match only {
                    None => writeln!(out)?,
                    Some(only) if std::ptr::eq(only, level) => {}
                    Some(_) => continue,
                }
                describe_packing(out, level, &mut packer)?;
                if self.levels().len() > 1 {
                    self.describe_place(out, level, neighbours.get(index).map_or(&[], |n| n))?;
                }
                describe_contents(out, level)?;
            }
            Ok(())
        };
        Ok(fmt::from_fn(write).to_string())
    }

    fn describe_tilesets(&self, out: &mut Formatter<'_>) -> fmt::Result {
        // Levels share their tilesets.
        let mut seen = HashSet::new();
        let all = self.levels().iter().flat_map(|level| level.tilesets.iter());
        for tileset in all.filter(|tileset| seen.insert(Arc::as_ptr(&tileset.tiles))) {
            let [width, height] = tileset.tile_size;
            write!(out, "tileset \"{}\": {width}x{height} px", tileset.name)?;
            match &tileset.image {
                Some(image) if !files::resolve(&image.named_in, &image.name).is_file() => {
                    writeln!(out, "; its image {} is missing, and not needed", image.name)?;
                }
                _ => writeln!(out)?,
            }
        }
        Ok(())
    }

    fn describe_place(
        &self,
        out: &mut Formatter<'_>,
        level: &Level,
        neighbours: &[(usize, Adjacency)],
    ) -> fmt::Result {
        let [left, top, right, bottom] = level.placement.edges();
        write!(
            out,
            "  {}x{} px at ({left}, {top})",
            right - left,
            bottom - top
        )?;
        if level.placement.depth != 0 {
            write!(out, ", depth {}", level.placement.depth)?;
        }
        for &(index, adjacency) in neighbours.iter().take(NEIGHBOURS_LISTED) {
            let direction = match adjacency {
                Adjacency::Side(side) => format!("{side:?}"),
                Adjacency::Corner(corner) => format!("{corner:?}"),
                other => format!("{other:?}"),
            };
            let name = self.levels()[index].name().unwrap_or("");
            write!(
                out,
                "; {}: \"{name:.60}\"",
                names::words(&direction).join(" ")
            )?;
        }
        let more = if neighbours.len() > NEIGHBOURS_LISTED {
            "; and more"
        } else {
            ""
        };
        writeln!(out, "{more}")
    }
}

/// Describes it as [`Project::describe`] does, with the default options.
impl fmt::Display for Project {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let text = self.describe(None, &Options::default());
        out.write_str(&text.map_err(|_| fmt::Error)?)
    }
}

/// Describes its layers and objects, and says whether it packs.
impl fmt::Display for Level {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        describe_packing(out, self, &mut Packer::new(&Options::default()))?;
        describe_contents(out, self)
    }
}

fn describe_packing(
    out: &mut Formatter<'_>,
    level: &Level,
    packer: &mut Packer<'_>,
) -> fmt::Result {
    if let Some(name) = level.name() {
        write!(out, "level \"{name}\": ")?;
    }
    let packed = match packer.pack_alone(level) {
        Ok(packed) => packed,
        Err(error) => {
            let causes: Vec<String> = error.chain().skip(1).map(ToString::to_string).collect();
            return writeln!(out, "cannot be packed: {}", causes.join(": "));
        }
    };
    writeln!(out, "{packed}")?;
    for rule in packed.walls.iter().flat_map(|walls| walls.rules()) {
        writeln!(out, "  walls: {rule}")?;
    }
    (packed.warnings.iter()).try_for_each(|warning| writeln!(out, "  warning: {warning}"))
}

fn describe_contents(out: &mut Formatter<'_>, level: &Level) -> fmt::Result {
    if !level.properties.0.is_empty() {
        writeln!(out, "  properties{}", listed(&level.properties))?;
    }
    for layer in level.listed_layers() {
        describe_layer(out, layer, &summarise(level, layer))?;
    }
    for layer in &level.object_layers {
        if !layer.visible || !layer.properties.0.is_empty() {
            let hidden = if layer.visible { "" } else { ", hidden" };
            let properties = listed(&layer.properties);
            writeln!(
                out,
                "  layer \"{}\" (objects){hidden}{properties}",
                layer.name
            )?;
        }
    }
    if level.objects.len() <= OBJECTS_LISTED {
        return (level.objects.iter()).try_for_each(|object| describe_object(out, object));
    }
    let mut counts = BTreeMap::new();
    for object in &level.objects {
        *counts.entry((&object.layer, &object.kind)).or_insert(0) += 1;
    }
    counts.iter().try_for_each(|((layer, kind), count)| {
        writeln!(out, "  layer \"{layer}\": {count} of type \"{kind}\"")
    })
}

fn describe_object(out: &mut Formatter<'_>, object: &Object) -> fmt::Result {
    let [width, height] = object.size.map(|part| (part * 100.0).round() / 100.0);
    write!(out, "  {}, {width}x{height} px", object.place())?;
    if object.hidden {
        write!(out, ", hidden")?;
    }
    if !object.tags.is_empty() {
        write!(out, ", tagged {}", object.tags.join(" "))?;
    }
    writeln!(out, "{}", listed(&object.properties))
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
        match value {
            Value::Null => format!("{name}=null"),
            Value::FarLink(link) => format!("{name}={text:?} in level \"{}\"", link.level),
            _ if text.is_empty() || text.contains(char::is_whitespace) => {
                format!("{name}={text:?}")
            }
            _ => format!("{name}={text}"),
        }
    });
    match pairs.collect::<Vec<_>>().join(" ") {
        all if all.is_empty() => all,
        all => format!(": {all}"),
    }
}
