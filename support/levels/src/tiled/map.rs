//! Reads one Tiled map: its groups, tile layers and object layers.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use warren::game::internals::schema::ROOM_MARK;

use super::classes::Classes;
use super::objects::ObjectReader;
use super::tilesets::{TilesetCache, Tilesets};
use super::{cells, properties};
use crate::document::Node;
use crate::files::Files;
use crate::limits::REACH;
use crate::model::{Layer, Level, Object, ObjectLayer, Properties, Value};

/// Reads maps, and keeps the files that they share.
pub struct MapReader<'a> {
    files: &'a Files,
    tilesets: TilesetCache,
    /// By the folder of the maps that they apply to.
    classes: HashMap<Option<PathBuf>, Classes<'a>>,
}

impl<'a> MapReader<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self {
            files,
            tilesets: TilesetCache::default(),
            classes: HashMap::new(),
        }
    }

    pub fn read(&mut self, map: &Node<'_>, path: &Path) -> Result<Level> {
        let orientation = map.str("orientation").unwrap_or("orthogonal");
        ensure!(
            orientation.eq_ignore_ascii_case("orthogonal"),
            "the map is {orientation}, and only square grids can be read; set Orientation to \
             Orthogonal in Map > Map Properties"
        );
        let files = self.files;
        files
            .budget
            .spend(2 * size_of::<Level>() + path.as_os_str().len())?;
        let mut properties = properties::read(map, &files.budget)?;
        // A room's defaults are the game's own, so a room packs the same with or without a project.
        let is_room = properties.get(ROOM_MARK).is_some();
        let folder = (!is_room).then(|| Path::new(".").join(path).with_file_name("."));
        let classes = &*(self.classes.entry(folder.clone()))
            .or_insert_with(|| Classes::new(files, folder.as_deref()));
        if !is_room {
            add_class(map, classes, &mut properties)?;
        }

        let (size, tile_size) = (
            [map.needed("width")?, map.needed("height")?],
            [map.needed("tilewidth")?, map.needed("tileheight")?],
        );
        let tilesets = Tilesets::read(map, path, files, classes, &self.tilesets)?;
        let mut layers = LayerReader {
            files,
            classes,
            objects: ObjectReader::new(path, files, classes, tilesets),
            size,
            tile_size,
            level: Level {
                file: path.into(),
                infinite: map.flag("infinite").unwrap_or(false),
                properties,
                ..Level::default()
            },
        };
        layers.read_children(map, &Inherited::top())?;
        let bounds = layers.bounds();
        let mut level = layers.level;
        level.placement.bounds = bounds;
        level.tilesets = layers.objects.tilesets.list.into();
        level.unread = classes.unread();
        Ok(level)
    }
}

/// Adds the class of a map or a layer as the property `class`, and that class's defaults.
fn add_class(node: &Node<'_>, classes: &Classes<'_>, properties: &mut Properties) -> Result<()> {
    let class = node.name("class");
    classes.apply(&class, properties)?;
    if !class.is_empty() {
        properties.inherit(&Properties(vec![("class".into(), Value::Text(class))]));
    }
    Ok(())
}

/// What a layer or a group has from itself and from the groups round it.
struct Inherited {
    name: String,
    offset: [f64; 2],
    visible: bool,
    parallax: bool,
    properties: Properties,
}

impl Inherited {
    fn top() -> Self {
        Self {
            name: String::new(),
            offset: [0.0; 2],
            visible: true,
            parallax: false,
            properties: Properties::default(),
        }
    }
}

/// A map as far as it has been read.
struct LayerReader<'a> {
    files: &'a Files,
    classes: &'a Classes<'a>,
    objects: ObjectReader<'a>,
    size: [u32; 2],
    tile_size: [u32; 2],
    level: Level,
}

impl LayerReader<'_> {
    fn read_children(&mut self, parent: &Node<'_>, outer: &Inherited) -> Result<()> {
        for node in parent.children().iter().chain(parent.list("layers")) {
            let kind = match &*node.key {
                "" => node.str("type").unwrap_or(""),
                tag => tag,
            };
            if !matches!(kind, "layer" | "tilelayer" | "objectgroup" | "group") {
                continue;
            }
            let separator = if outer.name.is_empty() { "" } else { "/" };
            let name = format!("{}{separator}{}", outer.name, node.name("name"));
            let place = || format!("layer \"{name}\"");
            let own = self.enter(node, &name, outer).with_context(place)?;
            match kind {
                "group" => self.read_children(node, &own)?,
                "objectgroup" => self.object_layer(node, own)?,
                _ => self.tile_layer(node, own).with_context(place)?,
            }
        }
        Ok(())
    }

    fn enter(&self, node: &Node<'_>, name: &str, outer: &Inherited) -> Result<Inherited> {
        let budget = &self.files.budget;
        budget.spend(2 * size_of::<Layer>() + name.len() + outer.properties.weight())?;
        let mut properties = properties::read(node, budget)?;
        add_class(node, self.classes, &mut properties)?;
        properties.inherit(&outer.properties);
        let factors = [node.number("parallaxx")?, node.number("parallaxy")?];
        Ok(Inherited {
            name: name.into(),
            offset: [
                outer.offset[0] + node.or_zero("offsetx")?,
                outer.offset[1] + node.or_zero("offsety")?,
            ],
            visible: outer.visible && node.flag("visible").unwrap_or(true),
            parallax: outer.parallax || factors.iter().flatten().any(|&factor| factor != 1.0),
            properties,
        })
    }

    fn tile_layer(&mut self, node: &Node<'_>, own: Inherited) -> Result<()> {
        let layer = Layer {
            name: own.name,
            visible: own.visible,
            parallax: own.parallax,
            properties: own.properties,
            declared: self.size,
            tile_size: self.tile_size,
            offset: own.offset,
            ..Layer::default()
        };
        let budget = &self.files.budget;
        let grid = cells::read(node, &layer, self.level.infinite, budget)?;
        let lowest = self.objects.tilesets.list.first();
        let lowest = lowest.map_or(u32::MAX, |tileset| tileset.first);
        if let Some(([x, y], gid)) = grid.tiles().find(|(_, gid)| gid.number() < lowest) {
            bail!(
                "column {x}, row {y}: the tileset of tile {} is missing; add it with Map > Add \
                 External Tileset",
                gid.number()
            );
        }
        self.level.layers.push(layer.with_grid(grid, budget)?);
        Ok(())
    }

    fn object_layer(&mut self, node: &Node<'_>, own: Inherited) -> Result<()> {
        let first = self.level.objects.len();
        for node in node.each("object", "objects") {
            let mut object = Object {
                layer: own.name.clone(),
                hidden: !own.visible,
                at: own.offset,
                ..Object::default()
            };
            (self.objects.read(node, &mut object)).with_context(|| object.place())?;
            self.level.objects.push(object);
        }
        self.level.object_layers.push(ObjectLayer {
            name: own.name,
            visible: own.visible,
            properties: own.properties,
            grid_size: self.tile_size[0],
            objects: first..self.level.objects.len(),
        });
        Ok(())
    }

    /// The area that the map covers. An infinite map covers its tiles.
    fn bounds(&self) -> [i32; 4] {
        let [width, height] =
            [0, 1].map(|axis| f64::from(self.size[axis]) * f64::from(self.tile_size[axis]));
        let layers = self.level.layers.iter().filter(|_| self.level.infinite);
        let painted = layers.filter(|layer| !layer.grid.cells.is_empty());
        let edges = painted.map(|layer| layer.edges(layer.grid.area));
        let edges = edges.reduce(crate::geometry::union);
        (edges.unwrap_or([0.0, 0.0, width, height])).map(|edge| edge.min(REACH as f64) as i32)
    }
}
