//! Reads an LDtk project, from version 0.9 on. Only the keys named here are looked at.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};

use crate::document::{Content, Node};
use crate::files::Files;
use crate::limits::Budget;
use crate::model::*;
use crate::names;

/// The tile numbers given to each tileset, and to the values of each IntGrid.
const SPAN: u32 = 1 << 18;

pub fn read(project: &Node<'_>, path: &Path, files: &Files) -> Result<Vec<Level>> {
    let mut reader = Reader {
        path,
        files,
        tilesets: Rc::new([]),
        firsts: HashMap::new(),
    };
    if let Some(definitions) = project.get("defs") {
        reader.tilesets = reader.read_tilesets(definitions)?.into();
    }
    let worlds = project.list("worlds").iter();
    let worlds = worlds.map(|world| (world.name("identifier") + "/", world));
    let mut levels = Vec::new();
    for (prefix, world) in [(String::new(), project)].into_iter().chain(worlds) {
        for node in world.list("levels") {
            let name = prefix.clone() + &node.name("identifier");
            let level = reader.level(node, &name);
            levels.push(level.with_context(|| format!("level \"{name}\""))?);
        }
    }
    Ok(levels)
}

struct Reader<'a> {
    path: &'a Path,
    files: &'a Files,
    tilesets: Rc<[Tileset]>,
    /// The first tile number of each tileset and IntGrid, by its uid.
    firsts: HashMap<i64, u32>,
}

impl Reader<'_> {
    /// An IntGrid is read as a tileset too: a value is a tile, and its identifier the class.
    fn read_tilesets(&mut self, definitions: &Node<'_>) -> Result<Vec<Tileset>> {
        let grids = definitions.list("layers").iter();
        let grids = grids.filter(|layer| layer.str("__type") == Some("IntGrid"));
        let mut tilesets = Vec::new();
        for node in definitions.list("tilesets").iter().chain(grids) {
            let first = 1 + tilesets.len() as u32 * SPAN;
            let most = Gid::NUMBER / SPAN;
            ensure!(first / SPAN < most, "it has over {most} tilesets and grids");
            self.firsts.insert(node.needed("uid")?, first);
            let tileset = self.tileset(node, first);
            let name = || format!("the definition of \"{}\"", node.name("identifier"));
            tilesets.push(tileset.with_context(name)?);
        }
        Ok(tilesets)
    }

    fn tileset(&self, node: &Node<'_>, first: u32) -> Result<Tileset> {
        let budget = &self.files.budget;
        let mut tiles = HashMap::<u32, TileInfo>::new();
        let mut name_tile = |id, class: String| {
            budget.spend(3 * size_of::<TileInfo>() + class.len())?;
            tiles.entry(id).or_default().class = class;
            anyhow::Ok(())
        };
        for (value, place) in node.list("intGridValues").iter().zip(1..) {
            name_tile(
                value.whole("value")?.unwrap_or(place),
                value.name("identifier"),
            )?;
        }
        for tag in node.list("enumTags") {
            for id in tag.list("tileIds") {
                name_tile(id.as_number()? as u32, tag.name("enumValueId"))?;
            }
        }
        for custom in node.list("customData") {
            budget.spend(3 * size_of::<TileInfo>())?;
            let tile = tiles.entry(custom.needed("tileId")?).or_default();
            let lines = custom.str("data").unwrap_or("").lines();
            for (name, value) in lines.filter_map(|line| line.split_once('=')) {
                let value = Value::Text(names::tidy(value.trim()));
                tile.properties.add(name.trim(), value, budget)?;
            }
        }
        let (margin, spacing) = (node.whole("padding")?, node.whole("spacing")?);
        let size = node.whole("tileGridSize")?.or(node.whole("gridSize")?);
        Ok(Tileset {
            name: node.name("identifier"),
            first,
            tile_size: [size.unwrap_or(0); 2],
            anchor: [0.0; 2],
            sheet: node.str("relPath").map(|image| Sheet {
                named_in: self.path.into(),
                name: image.into(),
                margin: margin.unwrap_or(0),
                spacing: spacing.unwrap_or(0),
            }),
            tiles,
        })
    }

    fn level(&self, node: &Node<'_>, name: &str) -> Result<Level> {
        let external = node.str("externalRelPath");
        let Some(file) = external.filter(|_| node.get("layerInstances").is_none()) else {
            return self.contents(node, name);
        };
        let (path, text) = self.files.named(self.path, file, "level file")?;
        self.files
            .parse(&path, &text)
            .and_then(|root| self.contents(&root, name))
            .with_context(|| path.display().to_string())
    }

    fn contents(&self, node: &Node<'_>, name: &str) -> Result<Level> {
        ensure!(
            node.get("layerInstances").is_some(),
            "it has no layers; save the project again from LDtk"
        );
        let budget = &self.files.budget;
        budget.spend(2 * size_of::<Level>() + self.path.as_os_str().len() + name.len())?;
        let layers = node.list("layerInstances");
        let mut fields = Fields {
            level: node.str("iid"),
            // A level's own points are on the grid of its first layer.
            grid: layers
                .first()
                .map_or(Ok(0.0), |top| top.or_zero("__gridSize"))?,
            offset: [0.0; 2],
            budget,
        };
        let mut level = Level {
            file: self.path.into(),
            name: Some(name.into()),
            infinite: false,
            properties: fields.read(node)?,
            tilesets: self.tilesets.clone(),
            layers: Vec::new(),
            objects: Vec::new(),
        };
        // LDtk lists its layers from the front.
        for layer in layers.iter().rev() {
            self.layer(layer, &mut fields, &mut level)
                .with_context(|| format!("layer \"{}\"", layer.name("__identifier")))?;
        }
        Ok(level)
    }

    fn layer(&self, node: &Node<'_>, fields: &mut Fields<'_>, level: &mut Level) -> Result<()> {
        let offset = [
            node.or_zero("__pxTotalOffsetX")?,
            node.or_zero("__pxTotalOffsetY")?,
        ];
        let name = node.name("__identifier");
        let blank = |kind, name: String| {
            self.files.budget.spend(size_of::<Layer>() + name.len())?;
            anyhow::Ok(Layer {
                name,
                kind,
                visible: node.flag("visible").unwrap_or(true),
                properties: Properties::default(),
                declared: [node.needed("__cWid")?, node.needed("__cHei")?],
                tile_size: [node.needed("__gridSize")?; 2],
                offset,
                grid: Grid::default(),
            })
        };
        let (layer, key) = match node.str("__type").unwrap_or("") {
            "Entities" => {
                (fields.grid, fields.offset) = (node.or_zero("__gridSize")?, offset);
                for entity in node.list("entityInstances") {
                    let what = || entity.name("__identifier");
                    let object = fields.entity(entity, &name).with_context(what)?;
                    level.objects.push(object);
                }
                return Ok(());
            }
            "IntGrid" => {
                let values = blank(LayerKind::IntGrid, name.clone())?;
                level.layers.push(self.values(node, values)?);
                if numbers(node, "autoLayerTiles")?.is_empty() {
                    return Ok(());
                }
                (
                    blank(LayerKind::Dressing, name + "/tiles")?,
                    "autoLayerTiles",
                )
            }
            "Tiles" => (blank(LayerKind::Tiles, name)?, "gridTiles"),
            "AutoLayer" => (blank(LayerKind::AutoLayer, name)?, "autoLayerTiles"),
            other => bail!("its type \"{other}\" is unknown"),
        };
        let tiles = numbers(node, key)?.as_chunks().0;
        level.layers.push(self.tiles(node, tiles, layer)?);
        Ok(())
    }

    fn first(&self, layer: &Node<'_>, key: &str) -> Result<u32> {
        let first = layer.whole(key)?.and_then(|uid| self.firsts.get(&uid));
        first
            .copied()
            .context("its tileset or definition is missing from the project; choose one in LDtk")
    }

    fn values(&self, node: &Node<'_>, mut layer: Layer) -> Result<Layer> {
        let area = Area::at_origin(layer.declared);
        let count = layer.afford(area, &self.files.budget)?;
        let values = numbers(node, "intGridCsv")?;
        ensure!(
            values.len() == count,
            "it holds {} cells where its size calls for {count}; save it again from LDtk 0.9 or later",
            values.len()
        );
        let first = self.first(node, "layerDefUid")?;
        let cell = |&value: &u32| match value {
            0 => Ok(Gid(0)),
            _ => number(first, value),
        };
        layer.grid.cells = values.iter().map(cell).collect::<Result<_>>()?;
        layer.grid.area = area;
        Ok(layer)
    }

    fn tiles(&self, node: &Node<'_>, tiles: &[[u32; 4]], mut layer: Layer) -> Result<Layer> {
        let budget = &self.files.budget;
        let size = layer.tile_size[0].clamp(1, i32::MAX as u32) as i32;
        let cell = |&[x, y, ..]: &[u32; 4]| [x, y].map(|px| (px as i32).div_euclid(size));
        // Rules can paint beyond the level's edge.
        let last = layer.declared.map(|cells| (cells as i32).max(1) - 1);
        let area = Area::around(tiles.iter().map(cell).chain([[0, 0], last])).unwrap_or_default();
        let mut sheets = vec![vec![Gid(0); layer.afford(area, budget)?]];
        let first = match tiles {
            [] => 0,
            _ => self.first(node, "__tilesetDefUid")?,
        };
        for tile @ &[_, _, flips, id] in tiles {
            let index = area.index(cell(tile));
            let depth = sheets.partition_point(|sheet| !sheet[index].is_empty());
            if depth == sheets.len() {
                // Each sheet is packed as a layer.
                budget.spend(size_of::<Layer>() + layer.name.len())?;
                sheets.push(vec![Gid(0); layer.afford(area, budget)?]);
            }
            let flags = (flips & 1) * Gid::HORIZONTAL + (flips >> 1 & 1) * Gid::VERTICAL;
            sheets[depth][index] = Gid(number(first, id)?.0 | flags);
        }
        layer.grid = Grid {
            area,
            cells: sheets.remove(0),
            stacked: sheets,
        };
        Ok(layer)
    }
}

fn number(first: u32, id: u32) -> Result<Gid> {
    ensure!(id < SPAN, "tile or value {id} is not below {SPAN}");
    Ok(Gid(first + id))
}

fn numbers<'n>(layer: &'n Node<'_>, key: &str) -> Result<&'n [u32]> {
    match layer.get(key).map(|list| &list.content) {
        None => Ok(&[]),
        Some(Content::Numbers(numbers)) => Ok(numbers),
        Some(_) => bail!("its {key} has something other than cells; save it again from LDtk"),
    }
}

/// Reads entities and fields, which depend on the level and layer that they are in.
struct Fields<'a> {
    level: Option<&'a str>,
    grid: f64,
    offset: [f64; 2],
    budget: &'a Budget,
}

impl Fields<'_> {
    fn entity(&self, node: &Node<'_>, layer: &str) -> Result<Object> {
        let pair = |key| match node.list(key) {
            [x, y] => Ok([x.as_number()?, y.as_number()?]),
            [] if key != "px" => Ok([0.0; 2]),
            _ => bail!("its {key} is not a pair of numbers"),
        };
        let (px, pivot) = (pair("px")?, pair("__pivot")?);
        let size = [node.number("width")?, node.number("height")?];
        let size = size.map(|part| part.unwrap_or(self.grid));
        let object = Object {
            id: node.name("iid"),
            kind: node.name("__identifier"),
            layer: layer.into(),
            at: [0, 1].map(|axis| self.offset[axis] + px[axis] - pivot[axis] * size[axis]),
            size,
            properties: self.budget.lend(|| self.read(node))?,
            ..Object::default()
        };
        object.afford(self.budget)?;
        Ok(object)
    }

    fn read(&self, owner: &Node<'_>) -> Result<Properties> {
        let mut properties = Properties::default();
        for field in owner.list("fieldInstances") {
            let name = field.name("__identifier");
            let float = matches!(field.str("__type"), Some("Float" | "Array<Float>"));
            let values = match field.get("__value") {
                Some(node) if matches!(node.content, Content::Array(_)) => node.children(),
                Some(node) => std::slice::from_ref(node),
                None => &[],
            };
            for node in values {
                self.add(&name, float, node, &mut properties)
                    .with_context(|| format!("field \"{name}\""))?;
            }
        }
        Ok(properties)
    }

    fn add(&self, name: &str, float: bool, node: &Node<'_>, to: &mut Properties) -> Result<()> {
        let value = match &node.content {
            Content::Bool(yes) => Value::Bool(*yes),
            Content::Number(number) if float => Value::Float(*number),
            Content::Number(number) => Value::from_number(*number),
            Content::Text(text) => Value::Text(names::tidy(text)),
            Content::Fields(_) if node.get("entityIid").is_some() => match node.str("levelIid") {
                Some(level) if Some(level) != self.level => Value::Text(node.name("entityIid")),
                _ => Value::Link(node.name("entityIid")),
            },
            Content::Fields(_) if node.get("cx").is_some() => {
                let cell = [node.or_zero("cx")?, node.or_zero("cy")?];
                Value::Point([0, 1].map(|axis| self.offset[axis] + cell[axis] * self.grid))
            }
            // A tile's rectangle, or whatever a later LDtk adds.
            Content::Fields(members) => {
                return members.iter().try_for_each(|member| {
                    self.add(&format!("{name}.{}", member.key), false, member, to)
                });
            }
            _ => return Ok(()),
        };
        to.add(name, value, self.budget)
    }
}
