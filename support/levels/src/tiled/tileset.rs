//! Tilesets, embedded or in files of either format.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Reader, class, object, properties};
use crate::document::Node;
use crate::files;
use crate::limits::Budget;
use crate::model::{Gid, Sheet, TileInfo, Tileset};

/// The numbers given to a tileset that only a template names, above those of the map.
const TEMPLATE_SPAN: u32 = 1 << 18;

impl Reader<'_> {
    pub(super) fn map_tilesets(&mut self, map: &Node<'_>) -> Result<()> {
        let mut nodes = Vec::new();
        for node in map.each("tileset", "tilesets") {
            nodes.push((node.needed::<u32>("firstgid").context("a tileset")?, node));
        }
        nodes.sort_by_key(|&(first, _)| first);
        for (first, node) in nodes {
            self.add_tileset(node, self.path, first)?;
        }
        Ok(())
    }

    /// The map's number for a template's tile. A template counts tiles in a tileset of its own,
    /// which the map need not name.
    pub(super) fn template_gid(
        &mut self,
        gid: Gid,
        tileset: &Node<'_>,
        from: &Path,
    ) -> Result<Gid> {
        let id = gid.number().checked_sub(tileset.needed("firstgid")?);
        let id = id.filter(|&id| id < TEMPLATE_SPAN);
        let id = id.context("its tile is not in its tileset")?;
        let source = tileset.str("source");
        let file = source.map(|source| identity(&files::resolve(from, source)));
        let first = match file.and_then(|file| self.external_tilesets.get(&file)) {
            Some(&index) => self.tilesets[index].first,
            None => {
                let last = self.tilesets.last().map_or(0, |tileset| tileset.first);
                let first = last.saturating_add(TEMPLATE_SPAN).max(Gid::NUMBER / 2);
                self.add_tileset(tileset, from, first)?;
                first
            }
        };
        Ok(Gid(gid.0 & !Gid::NUMBER | (first + id)))
    }

    fn add_tileset(&mut self, node: &Node<'_>, from: &Path, first: u32) -> Result<()> {
        ensure!(
            (1..Gid::NUMBER - TEMPLATE_SPAN).contains(&first),
            "a tileset's firstgid cannot be {first}"
        );
        let budget = &self.files.budget;
        let tileset = match node.str("source") {
            None => read(node, from, first, budget)
                .with_context(|| format!("tileset \"{}\"", node.name("name")))?,
            Some(source) => {
                let (path, text) = self.files.named(from, source, "tileset")?;
                let index = self.tilesets.len();
                self.external_tilesets.insert(identity(&path), index);
                self.files
                    .parse(&path, &text)
                    .and_then(|root| read(&root, &path, first, budget))
                    .with_context(|| format!("tileset {}", path.display()))?
            }
        };
        self.tilesets.push(tileset);
        Ok(())
    }
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn read(node: &Node<'_>, file: &Path, first: u32, budget: &Budget) -> Result<Tileset> {
    ensure!(
        matches!(&*node.key, "tileset" | "") && node.get("layers").is_none(),
        "it is not a tileset"
    );
    budget.spend(2 * size_of::<Tileset>() + file.as_os_str().len())?;
    let mut tiles = HashMap::new();
    for tile in node.each("tile", "tiles") {
        // Before Tiled 1.2, JSON had the id as the key.
        let id = tile.key.parse().or_else(|_| tile.needed("id"))?;
        tiles.insert(
            id,
            info(tile, budget).with_context(|| format!("tile {id}"))?,
        );
    }
    let alignment = node.str("objectalignment").unwrap_or("unspecified");
    let part = |low, high| match (alignment.contains(low), alignment.contains(high)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    let image = node.get("image");
    let image = image.and_then(|image| image.as_str().or(image.str("source")));
    let (margin, spacing) = (node.whole("margin")?, node.whole("spacing")?);
    Ok(Tileset {
        name: node.name("name"),
        first,
        tile_size: [node.needed("tilewidth")?, node.needed("tileheight")?],
        anchor: match alignment {
            "unspecified" => [0.0, 1.0],
            _ => [part("left", "right"), part("top", "bottom")],
        },
        sheet: image.map(|image| Sheet {
            named_in: file.into(),
            name: image.into(),
            margin: margin.unwrap_or(0),
            spacing: spacing.unwrap_or(0),
        }),
        tiles,
    })
}

fn info(tile: &Node<'_>, budget: &Budget) -> Result<TileInfo> {
    budget.spend(3 * size_of::<TileInfo>())?;
    let shapes = tile.get("objectgroup").into_iter();
    let mut shapes = shapes.flat_map(|group| group.each("object", "objects"));
    let outline = match (shapes.next(), shapes.next()) {
        (Some(only), None) => object::Draft::read(only, budget)?.corners(),
        _ => Vec::new(),
    };
    let size = match tile.get("image").filter(|image| image.as_str().is_none()) {
        Some(image) => image.number("width")?.zip(image.number("height")?),
        None => tile.number("imagewidth")?.zip(tile.number("imageheight")?),
    };
    Ok(TileInfo {
        class: class(tile),
        properties: properties::read(tile, budget)?,
        outline,
        size: size.map(Into::into),
    })
}
