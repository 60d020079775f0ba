//! Reads a Tiled map, in XML or JSON.

mod cells;
mod object;
mod properties;
mod tileset;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use crate::document::Node;
use crate::files::Files;
use crate::model::{Grid, Layer, LayerKind, Level, Object, Tileset};

pub fn read(map: &Node<'_>, path: &Path, files: &Files) -> Result<Level> {
    let orientation = map.str("orientation").unwrap_or("orthogonal");
    ensure!(
        orientation.eq_ignore_ascii_case("orthogonal"),
        "the map is {orientation}, and only square grids can be read; set Orientation to \
         Orthogonal in Map > Map Properties"
    );
    let mut reader = Reader {
        path,
        files,
        size: [map.needed("width")?, map.needed("height")?],
        tile_size: [map.needed("tilewidth")?, map.needed("tileheight")?],
        infinite: map.flag("infinite").unwrap_or(false),
        tilesets: Vec::new(),
        external_tilesets: HashMap::new(),
        templates: HashMap::new(),
        layers: Vec::new(),
        objects: Vec::new(),
    };
    reader.map_tilesets(map)?;
    reader.group(map, &Group::TOP)?;
    Ok(Level {
        file: path.into(),
        name: None,
        infinite: reader.infinite,
        properties: properties::read(map, &files.budget)?,
        tilesets: reader.tilesets.into(),
        layers: reader.layers,
        objects: reader.objects,
    })
}

/// A map as far as it has been read.
struct Reader<'a> {
    path: &'a Path,
    files: &'a Files,
    size: [u32; 2],
    tile_size: [u32; 2],
    infinite: bool,
    tilesets: Vec<Tileset>,
    /// The index in `tilesets` of each that is a file.
    external_tilesets: HashMap<PathBuf, usize>,
    /// By the path as the map spells it.
    templates: HashMap<String, Rc<object::Draft>>,
    layers: Vec<Layer>,
    objects: Vec<Object>,
}

/// What a layer has from the groups round it and from itself.
struct Group {
    name: String,
    offset: [f64; 2],
    visible: bool,
}

impl Group {
    const TOP: Self = Self {
        name: String::new(),
        offset: [0.0; 2],
        visible: true,
    };

    fn enter(&self, layer: &Node<'_>) -> Result<Self> {
        let separator = if self.name.is_empty() { "" } else { "/" };
        let name = format!("{}{separator}{}", self.name, layer.name("name"));
        let along = |key| {
            layer
                .or_zero(key)
                .with_context(|| format!("layer \"{name}\""))
        };
        Ok(Self {
            offset: [
                self.offset[0] + along("offsetx")?,
                self.offset[1] + along("offsety")?,
            ],
            visible: self.visible && layer.flag("visible").unwrap_or(true),
            name,
        })
    }
}

impl Reader<'_> {
    fn group(&mut self, parent: &Node<'_>, around: &Group) -> Result<()> {
        for node in parent.children().iter().chain(parent.list("layers")) {
            let kind = match &*node.key {
                "" => node.str("type").unwrap_or(""),
                tag => tag,
            };
            if !matches!(kind, "layer" | "tilelayer" | "objectgroup" | "group") {
                continue;
            }
            let own = around.enter(node)?;
            let weight = size_of::<Layer>() + own.name.len();
            self.files.budget.spend(weight)?;
            match kind {
                "group" => self.group(node, &own)?,
                "objectgroup" => self.object_layer(node, &own)?,
                _ => {
                    let layer = self.tile_layer(node, &own);
                    let layer = layer.with_context(|| format!("layer \"{}\"", own.name))?;
                    self.layers.push(layer);
                }
            }
        }
        Ok(())
    }

    fn tile_layer(&self, node: &Node<'_>, own: &Group) -> Result<Layer> {
        let mut layer = Layer {
            name: own.name.clone(),
            kind: LayerKind::Tiled,
            visible: own.visible,
            properties: properties::read(node, &self.files.budget)?,
            declared: self.size,
            tile_size: self.tile_size,
            offset: own.offset,
            grid: Grid::default(),
        };
        layer.grid = cells::read(node, &layer, self.infinite, &self.files.budget)?;
        let lowest = self.tilesets.first().map_or(u32::MAX, |set| set.first);
        if let Some(([x, y], gid)) = layer.grid.tiles().find(|(_, gid)| gid.number() < lowest) {
            anyhow::bail!(
                "column {x}, row {y}: the tileset of tile {} is missing; add it with Map > Add \
                 External Tileset",
                gid.number()
            );
        }
        Ok(layer)
    }
}

/// Tiled 1.9 alone calls an object's or a tile's type its class.
fn class(node: &Node<'_>) -> String {
    let class = node.name("type");
    if class.is_empty() {
        node.name("class")
    } else {
        class
    }
}
