//! The names and properties that an editor attaches to a tile, an object or a layer.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::model::{Level, Object, Properties, TileInfo, Tileset, Value};
use crate::names;
use crate::options::TileRule;

/// Everything that the editor attaches to one thing, apart from a drawing.
#[derive(Clone, Copy, Default)]
pub struct Marks<'a> {
    pub class: &'a str,
    /// An object's own name.
    pub name: &'a str,
    tags: &'a [String],
    pub properties: &'a [(String, Value)],
    /// A tile's tileset and id.
    pub tile: Option<(&'a Tileset, u32)>,
}

impl<'a> Marks<'a> {
    pub fn of_tile(tileset: &'a Tileset, id: u32) -> Self {
        let own = |info: &'a TileInfo| Self {
            class: &info.class,
            tags: &info.tags,
            ..Self::of_properties(&info.properties)
        };
        Self {
            tile: Some((tileset, id)),
            ..tileset.tiles.get(&id).map(own).unwrap_or_default()
        }
    }

    pub fn of_object(object: &'a Object) -> Self {
        Self {
            class: &object.kind,
            name: &object.name,
            tags: &object.tags,
            ..Self::of_properties(&object.properties)
        }
    }

    pub fn of_properties(properties: &'a Properties) -> Self {
        Self {
            properties: &properties.0,
            ..Self::default()
        }
    }

    /// Roughly the work of reading them, in units of [`Effort`](crate::limits::Effort).
    pub fn cost(&self, rules: &[TileRule]) -> usize {
        let shared = self
            .tile
            .map_or(0, |(tileset, _)| tileset.properties.weight());
        let own = self.properties.iter().map(|(name, _)| &**name);
        let own: usize = own.chain(self.names()).map(|name| 200 + name.len()).sum();
        (shared + own) * (8 + rules.len())
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let tags = self.tags.iter().map(String::as_str);
        ([self.class, self.name].into_iter().chain(tags)).filter(|name| !name.is_empty())
    }

    /// Every name by which `--tile` can pick it out, other than `TILESET:ID`.
    pub fn handles(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let set = (self.properties.iter()).filter(|(_, value)| value.as_bool() == Some(true));
        let tileset = self.tile.map(|(tileset, _)| &*tileset.name);
        self.names()
            .chain(set.map(|(name, _)| &**name))
            .chain(tileset)
    }

    pub fn matches(&self, rule: &TileRule) -> bool {
        let wanted = names::key(&rule.name);
        match (self.tile, address(rule)) {
            (Some((tileset, id)), Some(address)) => address == (names::key(&tileset.name), id),
            _ => self.handles().any(|name| names::key(name) == wanted),
        }
    }

    pub fn property(&self, key: &str) -> Option<&'a Value> {
        let found = (self.properties.iter()).find(|(name, _)| names::key(name) == key);
        found.map(|(_, value)| value)
    }
}

/// The tileset and id of a rule that names one tile.
fn address(rule: &TileRule) -> Option<(String, u32)> {
    let (tileset, id) = rule.name.rsplit_once(':')?;
    Some((names::key(tileset), id.trim().parse().ok()?))
}

/// Refuses a `--tile` that names nothing in any of the levels, as it would be ignored otherwise.
pub fn check_rule_names(levels: &[Level], rules: &[TileRule]) -> Result<()> {
    if rules.is_empty() {
        return Ok(());
    }
    let (mut seen, mut known) = (HashSet::new(), HashSet::new());
    for level in levels {
        for tileset in (level.tilesets.iter()).filter(|set| seen.insert(Arc::as_ptr(&set.tiles))) {
            known.insert(&*tileset.name);
            for (&id, info) in tileset.tiles.iter() {
                known.extend(Marks::of_tile(tileset, id).handles());
                known.extend(
                    info.drawing
                        .iter()
                        .flat_map(|o| Marks::of_object(o).handles()),
                );
            }
        }
        known.extend(
            level
                .objects
                .iter()
                .flat_map(|o| Marks::of_object(o).handles()),
        );
    }
    let mut known = Vec::from_iter(known);
    known.sort();
    for rule in rules {
        let wanted = address(rule).map_or_else(|| names::key(&rule.name), |(tileset, _)| tileset);
        if !known.iter().any(|name| names::key(name) == wanted) {
            let advice = names::suggest(&rule.name, known);
            bail!(
                "no tile, tag or tileset is named \"{}\"; {advice}",
                rule.name
            );
        }
    }
    Ok(())
}
