//! The `defs` of a project: its tilesets, the values of its IntGrids, and how entities are drawn.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::schema;
use crate::document::{self, Content, Node};
use crate::limits::Budget;
use crate::model::{Gid, TileInfo, Tileset, TilesetImage, Value};
use crate::names;

/// How many gids are given to each tileset, and to the values of each IntGrid.
const SPAN: u32 = 1 << 18;

#[derive(Default)]
pub struct Definitions {
    /// An IntGrid is a tileset too: a value is a tile, and its name is the tile's class.
    pub tilesets: Arc<[Tileset]>,
    /// The first gid of each tileset and IntGrid, by its uid.
    firsts: HashMap<i64, u32>,
    /// The names of the entities that are drawn as ellipses.
    pub ellipses: HashSet<String>,
    /// The names of the layers that scroll at another speed than the level.
    pub parallax: HashSet<String>,
}

impl Definitions {
    pub fn read(node: &Node<'_>, project: &Path, budget: &Budget) -> Result<Self> {
        let grids = node.list("layers").iter();
        let grids = grids.filter(|layer| layer.str("__type") == Some("IntGrid"));
        let (mut tilesets, mut firsts) = (Vec::new(), HashMap::new());
        for node in node.list("tilesets").iter().chain(grids) {
            let first = 1 + tilesets.len() as u32 * SPAN;
            let most = Gid::NUMBER / SPAN;
            ensure!(first / SPAN < most, "it has over {most} tilesets and grids");
            firsts.insert(node.needed("uid")?, first);
            let name = || format!("the definition of \"{}\"", node.name("identifier"));
            tilesets.push(tileset(node, first, project, budget).with_context(name)?);
        }
        let names = |list, test: fn(&Node<'_>) -> bool| {
            let chosen = node.list(list).iter().filter(|node| test(node));
            chosen.map(|node| node.name("identifier")).collect()
        };
        Ok(Self {
            tilesets: tilesets.into(),
            firsts,
            ellipses: names("entities", |node| node.str("renderMode") == Some("Ellipse")),
            parallax: names("layers", |node| {
                let mut factors = ["parallaxFactorX", "parallaxFactorY"].into_iter();
                factors.any(|key| node.flag(key) == Some(true))
            }),
        })
    }

    /// The first gid of the tileset or IntGrid whose uid is the `key` of `layer`.
    pub fn first_gid(&self, layer: &Node<'_>, key: &str) -> Result<u32> {
        let first = layer.whole(key)?.and_then(|uid| self.firsts.get(&uid));
        first
            .copied()
            .context("its tileset or definition is missing from the project; choose one in LDtk")
    }
}

/// The gid of a tile or an IntGrid value.
pub fn gid(first: u32, id: u32) -> Result<Gid> {
    ensure!(id < SPAN, "tile or value {id} is not below {SPAN}");
    Ok(Gid(first + id))
}

fn tileset(node: &Node<'_>, first: u32, project: &Path, budget: &Budget) -> Result<Tileset> {
    let mut tiles = HashMap::<u32, TileInfo>::new();
    let charge = |text: &str| budget.spend(3 * size_of::<TileInfo>() + text.len());

    let mut groups = HashMap::new();
    for group in node.list("intGridValuesGroups") {
        groups.insert(group.whole::<i64>("uid")?, group.name("identifier"));
    }
    // Before LDtk 0.8 a value's number was its place in the list.
    for (value, place) in node.list("intGridValues").iter().zip(1..) {
        let tile = tiles
            .entry(value.whole("value")?.unwrap_or(place))
            .or_default();
        tile.class = value.name("identifier");
        let group = groups.get(&value.whole("groupUid")?);
        tile.tags = Vec::from_iter(group.filter(|name| !name.is_empty()).cloned());
        charge(&(tile.tags.concat() + &tile.class))?;
    }
    for custom in node.list("customData") {
        let text = custom.name("data");
        charge(&text)?;
        let tile = tiles.entry(custom.needed("tileId")?).or_default();
        read_custom_data(&text, tile, budget)?;
    }
    for tag in node.list("enumTags") {
        let name = tag.name("enumValueId");
        for id in tag.list("tileIds") {
            charge(&name)?;
            let tile = tiles.entry(id.as_number()? as u32).or_default();
            tile.tags.push(name.clone());
        }
    }

    let (margin, spacing) = (node.whole("padding")?, node.whole("spacing")?);
    let size = node.whole("tileGridSize")?.or(node.whole("gridSize")?);
    Ok(Tileset {
        name: node.name("identifier"),
        is_int_grid: node.get("intGridValues").is_some(),
        first,
        tile_size: [size.unwrap_or(0); 2],
        image: node.str("relPath").map(|image| TilesetImage {
            named_in: project.into(),
            name: image.into(),
            margin: margin.unwrap_or(0),
            spacing: spacing.unwrap_or(0),
        }),
        tiles: Arc::new(tiles),
        ..Tileset::default()
    })
}

/// A tile's custom data is free text, and is kept whole as the property `customData`. It is also
/// read in the forms that people give it: a JSON object, lines of `name = value` or `name: value`,
/// and lines of one word, which are tags.
fn read_custom_data(text: &str, tile: &mut TileInfo, budget: &Budget) -> Result<()> {
    let json = text.trim_start().starts_with('{');
    let json = json.then(|| budget.temporarily(|| document::parse(text, schema::storage, budget)));
    if let Some(Ok(object)) = json {
        for member in object.children() {
            let value = match &member.content {
                Content::Bool(yes) => Value::Bool(*yes),
                Content::Number(number) => Value::from_number(*number),
                Content::Text(text) => Value::Text(names::tidy(text)),
                _ => continue,
            };
            tile.properties.add(&member.key, value, budget)?;
        }
    } else {
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            if let Some((name, value)) = line.split_once(['=', ':']) {
                tile.properties
                    .add(name.trim(), typed(value.trim()), budget)?;
            } else if !line.contains(char::is_whitespace) {
                budget.spend(64 + line.len())?;
                tile.tags.push(line.into());
            }
        }
    }
    (tile.properties).add("customData", Value::Text(text.into()), budget)
}

/// A boolean or a number, if it would be written back as the same text, and otherwise that text.
fn typed(text: &str) -> Value {
    let number = || text.parse().ok().filter(|number: &f64| number.is_finite());
    let value = text.parse().ok().map(Value::Bool);
    let value = value.or_else(|| number().map(Value::from_number));
    (value.filter(|value| value.to_string() == text)).unwrap_or_else(|| Value::Text(text.into()))
}
