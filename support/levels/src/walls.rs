//! Which layer of a plain map is its walls.

use std::collections::HashSet;
use std::fmt;

use anyhow::{Context, Result};
use warren::Shape;

use crate::model::{Layer, LayerKind, Level};
use crate::{names, shapes};

/// The layer chosen as a map's walls, and why. It reads as a sentence for the map's maker.
#[derive(Clone, Debug)]
pub struct Walls {
    pub(crate) layer: usize,
    name: String,
    reason: Reason,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Asked,
    Property,
    GridName,
    Name,
    Shapes,
    Grid,
    Fullest,
}

impl Walls {
    /// The shape of a tile in this layer whose tileset gives it none.
    pub(crate) fn plain_shape(&self) -> Shape {
        match self.reason {
            Reason::Shapes => Shape::Empty,
            _ => Shape::Solid,
        }
    }
}

impl fmt::Display for Walls {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = match self.reason {
            Reason::Asked => "as asked",
            Reason::Property => "which has the property solid",
            Reason::GridName | Reason::Name => "going by its name",
            Reason::Shapes => "whose tiles have shapes",
            Reason::Grid => "the fullest IntGrid",
            Reason::Fullest => "the fullest that leaves room to walk",
        };
        write!(out, "layer \"{}\", {why}", self.name)
    }
}

/// The layer named `asked`, or else the likeliest, if any could be walls.
pub fn choose(level: &Level, asked: Option<&str>) -> Result<Option<Walls>> {
    let walls = |(layer, reason): (usize, Reason)| Walls {
        layer,
        name: level.layers[layer].name.clone(),
        reason,
    };
    if let Some(asked) = asked {
        let all = level.layers.iter().map(|layer| &*layer.name);
        let layer = names::find(asked, all.clone()).with_context(|| {
            let advice = names::suggest(asked, all);
            format!("no tile layer is named \"{asked}\"; {advice}")
        })?;
        return Ok(Some(walls((layer, Reason::Asked))));
    }
    let ranked = level
        .layers
        .iter()
        .enumerate()
        .filter_map(|(index, layer)| {
            let filled = layer.grid.filled(&layer.grid.cells).count();
            let reason = reason(level, layer, filled)?;
            let area = filled as u64 * u64::from(layer.tile_size[0]).pow(2);
            Some((reason, std::cmp::Reverse(area), index))
        });
    Ok(ranked
        .min()
        .map(|(reason, _, index)| walls((index, reason))))
}

fn reason(level: &Level, layer: &Layer, filled: usize) -> Option<Reason> {
    const WALLS: [&str; 5] = ["wall", "solid", "colli", "obstacle", "block"];
    let marks = ["solid", "collides", "collision"].iter();
    let mark = marks
        .filter_map(|name| layer.properties.get(name)?.as_bool())
        .next();
    let named = WALLS
        .iter()
        .any(|word| names::key(&layer.name).contains(word));
    let is_grid = layer.kind == LayerKind::IntGrid;
    let has_shapes = || {
        let mut seen = HashSet::new();
        let mut distinct = layer.grid.tiles().filter(|&(_, gid)| seen.insert(gid));
        distinct.any(|(_, gid)| !matches!(shapes::stated(level, gid), Ok(None)))
    };
    match mark {
        Some(true) => Some(Reason::Property),
        Some(false) => None,
        None if filled == 0 || layer.kind == LayerKind::Dressing => None,
        None if named && is_grid => Some(Reason::GridName),
        None if named => Some(Reason::Name),
        None if is_grid => Some(Reason::Grid),
        None if has_shapes() => Some(Reason::Shapes),
        // A floor fills its layer, or nearly.
        None => (filled * 10 < layer.grid.cells.len() * 9).then_some(Reason::Fullest),
    }
}
