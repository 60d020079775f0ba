//! Tilesets, embedded or in files of either format.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::classes::Classes;
use super::draft::Draft;
use super::{properties, schema};
use crate::document::Node;
use crate::files::{self, Files};
use crate::model::{Gid, Object, Outline, Properties, Scaling, TileInfo, Tileset, TilesetImage};

/// How many gids are given to a tileset that only a template names. They come after the map's own.
const TEMPLATE_SPAN: u32 = 1 << 18;

/// The files that have been read, so that the maps of a world read each only once.
#[derive(Default)]
pub struct TilesetCache {
    tilesets: RefCell<HashMap<PathBuf, Tileset>>,
    /// Those that shapes in the collision editor are instances of.
    templates: RefCell<HashMap<PathBuf, Rc<Draft>>>,
}

/// The tilesets of one map.
pub struct Tilesets<'a> {
    files: &'a Files,
    classes: &'a Classes<'a>,
    cache: &'a TilesetCache,
    /// In rising order of their first gids.
    pub list: Vec<Tileset>,
    /// The first gid of each that is a file.
    firsts: HashMap<PathBuf, u32>,
}

impl<'a> Tilesets<'a> {
    /// Reads the tilesets that the map at `path` names or embeds.
    pub fn read(
        map: &Node<'_>,
        path: &Path,
        files: &'a Files,
        classes: &'a Classes<'a>,
        cache: &'a TilesetCache,
    ) -> Result<Self> {
        let mut tilesets = Self {
            files,
            classes,
            cache,
            list: Vec::new(),
            firsts: HashMap::new(),
        };
        let mut nodes = Vec::new();
        for node in map.each("tileset", "tilesets") {
            nodes.push((node.needed::<u32>("firstgid").context("a tileset")?, node));
        }
        nodes.sort_by_key(|&(first, _)| first);
        for (first, node) in nodes {
            tilesets.add(node, path, first)?;
        }
        Ok(tilesets)
    }

    /// The map's gid for a template's tile. A template counts tiles in a tileset of its own, which
    /// the map need not name.
    pub fn template_gid(&mut self, gid: Gid, tileset: &Node<'_>, template: &Path) -> Result<Gid> {
        let id = gid.number().checked_sub(tileset.needed("firstgid")?);
        let id = id.filter(|&id| id < TEMPLATE_SPAN);
        let id = id.context("its tile is not in its tileset")?;
        let source = tileset.str("source");
        let file = source.map(|source| files::identity(&files::resolve(template, source)));
        let first = match file.and_then(|file| self.firsts.get(&file)) {
            Some(&first) => first,
            None => {
                let last = self.list.last().map_or(0, |tileset| tileset.first);
                let first = last.saturating_add(TEMPLATE_SPAN).max(Gid::NUMBER / 2);
                self.add(tileset, template, first)?;
                first
            }
        };
        Ok(Gid(gid.0 & !Gid::NUMBER | (first + id)))
    }

    fn add(&mut self, node: &Node<'_>, named_in: &Path, first: u32) -> Result<()> {
        ensure!(
            (1..Gid::NUMBER - TEMPLATE_SPAN).contains(&first),
            "a tileset's firstgid cannot be {first}"
        );
        let tileset = match node.str("source") {
            None => (self.tileset(node, named_in))
                .with_context(|| format!("tileset \"{}\"", node.name("name")))?,
            Some(source) => {
                let path = self.files.find(named_in, source, "tileset")?;
                self.firsts.insert(files::identity(&path), first);
                (self.external(&path)).with_context(|| format!("tileset {}", path.display()))?
            }
        };
        let image = tileset.image.as_ref();
        let paths = image.map_or(0, |image| {
            image.name.len() + image.named_in.as_os_str().len()
        });
        (self.files.budget).spend(2 * size_of::<Tileset>() + tileset.name.len() + paths)?;
        self.list.push(Tileset { first, ..tileset });
        Ok(())
    }

    fn external(&self, path: &Path) -> Result<Tileset> {
        let identity = files::identity(path);
        if let Some(known) = self.cache.tilesets.borrow().get(&identity) {
            return Ok(known.clone());
        }
        let read = |root: &Node<'_>| self.tileset(root, path);
        let tileset = self.files.with_document(path, schema::storage, read)?;
        self.cache
            .tilesets
            .borrow_mut()
            .insert(identity, tileset.clone());
        Ok(tileset)
    }

    fn tileset(&self, node: &Node<'_>, file: &Path) -> Result<Tileset> {
        ensure!(
            matches!(&*node.key, "tileset" | "") && node.get("layers").is_none(),
            "it is not a tileset"
        );
        let budget = &self.files.budget;
        let mut tiles = HashMap::<u32, TileInfo>::new();
        for tile in node.each("tile", "tiles") {
            // Before Tiled 1.2, JSON had the id as the key.
            let id = tile.key.parse().or_else(|_| tile.needed("id"))?;
            tiles.insert(
                id,
                self.tile(tile, file)
                    .with_context(|| format!("tile {id}"))?,
            );
        }
        // It also kept the tiles' properties apart from the tiles.
        for list in node.list("tileproperties") {
            let id = list
                .key
                .parse()
                .context("tileproperties has a key that is no id")?;
            budget.spend(3 * size_of::<TileInfo>())?;
            tiles.entry(id).or_default().properties =
                properties::read_list(list.children(), budget)?;
        }
        let mut properties = properties::read(node, budget)?;
        self.classes.apply(&node.name("class"), &mut properties)?;
        let image = node.get("image");
        let image = image.and_then(|image| image.as_str().or(image.str("source")));
        let (margin, spacing) = (node.whole("margin")?, node.whole("spacing")?);
        let offset = |key| node.get("tileoffset").map_or(Ok(0.0), |by| by.or_zero(key));
        Ok(Tileset {
            name: node.name("name"),
            is_int_grid: false,
            first: 0,
            tile_size: [node.needed("tilewidth")?, node.needed("tileheight")?],
            anchor: anchor(node.str("objectalignment").unwrap_or("unspecified")),
            offset: [offset("x")?, offset("y")?],
            scaling: match (node.str("tilerendersize"), node.str("fillmode")) {
                (Some("grid"), Some("preserve-aspect-fit")) => Scaling::Fit,
                (Some("grid"), _) => Scaling::Stretch,
                _ => Scaling::None,
            },
            image: image.map(|image| TilesetImage {
                named_in: file.into(),
                name: image.into(),
                margin: margin.unwrap_or(0),
                spacing: spacing.unwrap_or(0),
            }),
            properties: Arc::new(properties),
            terrain_properties: Arc::new(self.terrain_properties(node)?),
            tiles: Arc::new(tiles),
        })
    }

    /// The properties of all a tileset's terrain sets and their terrains, in one list.
    fn terrain_properties(&self, tileset: &Node<'_>) -> Result<Properties> {
        // Before Tiled 1.5, terrains were not in sets.
        let old = ["terraintypes", "terrains"].map(|key| tileset.list(key));
        let sets = tileset.list("wangsets").iter();
        let new = sets.flat_map(|set| set.each("wangcolor", "colors").chain([set]));
        let mut all = Properties::default();
        for terrain in old.into_iter().flatten().chain(new) {
            all.0
                .extend(properties::read(terrain, &self.files.budget)?.0);
        }
        Ok(all)
    }

    fn tile(&self, node: &Node<'_>, file: &Path) -> Result<TileInfo> {
        let budget = &self.files.budget;
        let class = properties::class(node);
        budget.spend(3 * size_of::<TileInfo>() + class.len())?;
        let mut properties = properties::read(node, budget)?;
        self.classes.apply(&class, &mut properties)?;
        let size = match node.get("image").filter(|image| image.as_str().is_none()) {
            Some(image) => image.number("width")?.zip(image.number("height")?),
            None => node.number("imagewidth")?.zip(node.number("imageheight")?),
        };
        // A tile of a collection may use only a part of its image.
        let size = node.number("width")?.zip(node.number("height")?).or(size);
        let frames = node.list("animation").iter();
        let frames: Vec<u32> = frames.filter_map(|f| f.whole("tileid").ok()?).collect();
        budget.spend(4 * frames.len())?;
        Ok(TileInfo {
            class,
            tags: Vec::new(),
            properties,
            drawing: (node.get("objectgroup"))
                .map_or(Ok(Vec::new()), |group| self.drawing(group, file))?,
            frames,
            size: size.map(Into::into),
        })
    }

    /// The shapes that were drawn on a tile in the collision editor. Points and text have no area.
    fn drawing(&self, group: &Node<'_>, file: &Path) -> Result<Vec<Object>> {
        let budget = &self.files.budget;
        let mut drawing = Vec::new();
        for node in group.each("object", "objects") {
            let mut object = Object {
                at: [
                    group.or_zero("offsetx")? + node.or_zero("x")?,
                    group.or_zero("offsety")? + node.or_zero("y")?,
                ],
                ..Object::default()
            };
            let mut draft = budget.temporarily(|| Draft::read(node, budget))?;
            if let Some(name) = node.str("template") {
                draft.inherit(&*self.template(file, name)?);
            }
            draft.fill(&mut object);
            if matches!(object.outline, Outline::Tile(_)) {
                // A tile object stands on its position, and only its box matters here.
                object.at = object.to_level([0.0, -object.size[1]]);
                object.outline = Outline::Rectangle;
            }
            self.classes.apply(&object.kind, &mut object.properties)?;
            let is_point = object.outline == Outline::Point || object.size == [0.0; 2];
            if !is_point && object.outline != Outline::Text {
                object.charge(budget)?;
                drawing.push(object);
            }
        }
        Ok(drawing)
    }

    fn template(&self, named_in: &Path, name: &str) -> Result<Rc<Draft>> {
        let path = self.files.find(named_in, name, "template")?;
        let (identity, cache) = (files::identity(&path), &self.cache.templates);
        if let Some(known) = cache.borrow().get(&identity) {
            return Ok(known.clone());
        }
        let draft = self.files.with_document(&path, schema::storage, |root| {
            Draft::of_template(root, &self.files.budget).map(Rc::new)
        });
        let draft = draft.with_context(|| format!("template {}", path.display()))?;
        cache.borrow_mut().insert(identity, draft.clone());
        Ok(draft)
    }
}

/// The point of a tile object that an `objectalignment` names, as fractions of its size.
fn anchor(alignment: &str) -> [f64; 2] {
    let part = |low, high| match (alignment.contains(low), alignment.contains(high)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    match alignment {
        "unspecified" => [0.0, 1.0],
        _ => [part("left", "right"), part("top", "bottom")],
    }
}
