//! Which layers are the walls, and what their unmarked tiles are.
//!
//! Without `--solid`, the first of these steps that finds a layer decides:
//!
//! 1. Layers with a property such as `solid`.
//! 2. Layers with the best name: `Collision` is better than `Walls`.
//! 3. Layers whose tiles are marked, with a guess at the main layer if no tile is marked solid.
//!
//! Layers of ladders, water, hazards or one-way platforms then join whichever was found.

use std::cmp::Reverse;

use anyhow::{Result, bail};

use super::candidate::{Candidate, Part, Reason, candidates, is_packable, layer_names};
use super::resolved::Fallback;
use super::resolver::Resolver;
use super::vocabulary::LayerName;
use crate::model::{Editor, Level};
use crate::names;
use crate::options::Unmarked;
use crate::roles::Roles;
use crate::shapes::Effect;
use crate::warning::{WarningKind, Warnings};

pub struct Choice<'a> {
    pub layers: Vec<Candidate<'a>>,
    /// Whether the user or the map's maker named the walls, so that no other layer was wanted.
    pub named: bool,
}

/// Refuses a `--solid` that names a layer in none of the levels.
pub fn check_layer_names(levels: &[Level], asked: &[String]) -> Result<()> {
    for name in asked {
        if !(levels.iter()).any(|level| names::find(name, layer_names(level)).is_some()) {
            let advice = names::suggest(name, levels.iter().take(1).flat_map(layer_names));
            bail!("no layer is named \"{name}\"; {advice}");
        }
    }
    Ok(())
}

pub fn choose<'a>(
    level: &'a Level,
    resolver: &mut Resolver<'_>,
    warnings: &mut Warnings,
) -> Result<Choice<'a>> {
    let (mut layers, options) = (candidates(level, resolver)?, resolver.options);
    let named = if options.solid.is_empty() {
        let found = by_property(&mut layers) || by_name(&mut layers, warnings);
        // `Blocks` may be only some of the walls, if the tiles of other layers are marked.
        let is_weak = |layer: &Candidate<'_>| {
            let weak = matches!(layer.by_name, LayerName::Walls { weak: true, .. });
            layer.part.is_some_and(|part| part.reason == Reason::Name) && weak && !layer.is_grid()
        };
        let named = found && !layers.iter().any(is_weak);
        if !named {
            by_marked_tiles(&mut layers, found, options.unmarked, warnings);
        }
        add_special_layers(&mut layers, level.editor);
        named
    } else {
        for name in &options.solid {
            if let Some(index) = names::find(name, layer_names(level)) {
                let fallback = asked_fallback(&layers[index]);
                layers[index].join(Reason::Asked, fallback);
            }
        }
        true
    };

    settle_unmarked(&mut layers, options.unmarked);
    let is_wall = |part: Part| part.fallback.effect.blocks() || part.reason == Reason::Asked;
    let has_walls = |layer: &Candidate<'_>| {
        (layer.part).is_some_and(|part| is_wall(part) || layer.marks.blocking > 0)
    };
    if !layers.iter().any(has_walls) && layers.iter().any(|layer| !layer.is_empty) {
        let text = "no layer looks like walls, so nothing blocks; --solid LAYER names one";
        warnings.add(WarningKind::Guess, text.into());
    }
    Ok(Choice { layers, named })
}

/// Applies `--unmarked`, or else opens the unmarked cells of a grid that would have no floor.
fn settle_unmarked(layers: &mut [Candidate<'_>], unmarked: Option<Unmarked>) {
    let is_main = |part: Part| part.fallback == Fallback::SOLID;
    let has_main = layers.iter().any(|layer| layer.part.is_some_and(is_main));
    for layer in layers {
        let (marks, is_grid, is_automatic) = (layer.marks, layer.is_grid(), layer.is_automatic());
        let Some(part) = &mut layer.part else {
            continue;
        };
        let is_floor = is_grid
            && part.reason != Reason::Asked
            && layer
                .layer
                .is_some_and(|layer| layer.usage.is_nearly_full())
            && (1..marks.unmarked * 9).contains(&marks.solid)
            && marks.open == 0;
        part.fallback = match (part.fallback, unmarked) {
            (Fallback::OPEN, Some(Unmarked::Solid)) if !has_main && !is_automatic => {
                Fallback::SOLID
            }
            (Fallback::SOLID, Some(Unmarked::Open)) => Fallback::OPEN,
            (Fallback::SOLID, None) if is_floor => Fallback::OPEN,
            (fallback, _) => fallback,
        };
    }
}

/// A layer that is asked for is solid, even one of water. Only ledges and ladders never are.
fn asked_fallback(layer: &Candidate<'_>) -> Fallback {
    match special_fallback(layer) {
        Some(special) if special.effect.blocks() || special.roles == Roles::LADDER => special,
        Some(special) => Fallback {
            effect: Effect::Solid,
            ..special
        },
        None => Fallback::SOLID,
    }
}

/// What the tiles of a layer of ladders, water, hazards or one-way platforms are.
fn special_fallback(layer: &Candidate<'_>) -> Option<Fallback> {
    match (layer.by_property, layer.by_name) {
        (None | Some(Fallback::SOLID), LayerName::Holds(effect @ Effect::OneWay(_), roles)) => {
            Some(Fallback { effect, roles })
        }
        (None | Some(Fallback::OPEN), LayerName::Holds(effect, roles)) if !effect.blocks() => {
            Some(Fallback { effect, roles })
        }
        (Some(Fallback::OPEN | Fallback::SOLID), _) => None,
        (stated, _) => stated,
    }
}

fn by_property(layers: &mut [Candidate<'_>]) -> bool {
    let mut found = false;
    for layer in layers {
        if let Some(stated) = layer.by_property.filter(|own| own.effect == Effect::Solid) {
            layer.join(Reason::Property, special_fallback(layer).unwrap_or(stated));
            found = true;
        }
    }
    found
}

fn by_name(layers: &mut [Candidate<'_>], warnings: &mut Warnings) -> bool {
    let Some(best @ [_, _, partial, _]) = layers.iter().filter_map(Candidate::name_rank).min()
    else {
        return false;
    };
    for layer in layers
        .iter_mut()
        .filter(|own| own.name_rank() == Some(best))
    {
        layer.join(
            Reason::Name,
            special_fallback(layer).unwrap_or(Fallback::SOLID),
        );
        if partial {
            warn_of_guess(layer, "going by one word of its name", warnings);
        }
    }
    true
}

/// Adds the layers whose tiles are marked. Unless a main layer has been `found`, finds one too.
fn by_marked_tiles(
    layers: &mut [Candidate<'_>],
    found: bool,
    unmarked: Option<Unmarked>,
    warnings: &mut Warnings,
) {
    let any_solid = |layers: &[Candidate<'_>], which: fn(&Candidate<'_>) -> bool| {
        (layers.iter()).any(|own| own.is_available() && own.marks.solid > 0 && which(own))
    };
    // Tags on the tiles that are painted over an IntGrid say more than its unmarked values do.
    let tags_decide = any_solid(layers, |layer| layer.is_automatic());
    let is_plain =
        |layer: &Candidate<'_>| layer.is_available() && special_fallback(layer).is_none();
    let grids = (layers.iter()).filter(|layer| layer.is_grid() && is_plain(layer));
    let grids = grids.filter(|layer| !layer.by_name.is_scenery());
    let grid_decides = found || tags_decide || any_solid(layers, |layer| layer.is_grid());
    let main = match grids.min_by_key(|layer| Reverse(layer.area())) {
        _ if grid_decides => None,
        Some(grid) => Some((grid.id, Reason::FullestGrid)),
        None if any_solid(layers, |_| true) => None,
        None => (layers
            .iter()
            .filter(|layer| is_plain(layer) && layer.could_be_main()))
        .min_by_key(|layer| {
            let is_named = layer.by_name == LayerName::Terrain;
            (layer.marks.blocking == 0, !is_named, Reverse(layer.area()))
        })
        .map(|layer| (layer.id, Reason::Fullest)),
    };

    for layer in layers.iter_mut().filter(|layer| is_plain(layer)) {
        match main {
            Some((id, Reason::Fullest)) if id == layer.id && layer.marks.blocking > 0 => {
                layer.join(Reason::MarkedTiles, Fallback::SOLID);
                if layer.marks.unmarked > 0 && unmarked.is_none() {
                    let text = format!(
                        "only some tiles of layer \"{:.60}\" have shapes, and none is marked solid, \
                         so the rest are taken as solid; --unmarked solid or --unmarked open \
                         settles it",
                        layer.name
                    );
                    warnings.add(WarningKind::Guess, text);
                }
            }
            Some((id, reason)) if id == layer.id => {
                layer.join(reason, Fallback::SOLID);
                if reason == Reason::Fullest {
                    warn_of_guess(layer, "as nothing in the map says what collides", warnings);
                }
            }
            _ if layer.marks.blocking == 0 => {}
            _ if layer.is_grid() && layer.marks.solid > 0 && !tags_decide => {
                layer.join(Reason::MarkedTiles, Fallback::SOLID);
            }
            _ => layer.join(Reason::MarkedTiles, Fallback::OPEN),
        }
    }
    if main.is_none() && !grid_decides && unmarked.is_none() {
        warn_if_few_are_marked(layers, warnings);
    }
}

/// A few marked tiles among many unmarked ones may be a tileset that is only partly marked.
fn warn_if_few_are_marked(layers: &[Candidate<'_>], warnings: &mut Warnings) {
    let blocking: u64 = layers.iter().map(|layer| layer.marks.blocking).sum();
    let suspects = layers
        .iter()
        .filter(|own| own.could_be_main() && !own.is_switched_off());
    for layer in suspects.filter(|layer| blocking > 0 && layer.marks.unmarked > 4 * blocking) {
        let text = format!(
            "few tiles are marked as walls, and the many unmarked ones of layer \"{:.60}\" are \
             taken as open; --unmarked open confirms it, and --solid {} --unmarked solid makes \
             them walls",
            layer.name,
            names::quoted(layer.name)
        );
        warnings.add(WarningKind::Guess, text);
    }
}

fn warn_of_guess(layer: &Candidate<'_>, why: &str, warnings: &mut Warnings) {
    let text = format!(
        "layer \"{:.60}\" is taken as the walls, {why}; --solid {} confirms it",
        layer.name,
        names::quoted(layer.name)
    );
    warnings.add(WarningKind::Guess, text);
}

fn add_special_layers(layers: &mut [Candidate<'_>], editor: Editor) {
    for layer in layers
        .iter_mut()
        .filter(|own| own.part.is_none() && !own.is_empty)
    {
        let reason = match layer.by_property {
            None | Some(Fallback::OPEN) => Reason::Name,
            Some(_) => Reason::Property,
        };
        match (special_fallback(layer), layer.layer) {
            (Some(fallback), Some(tiles)) if is_packable(tiles) => layer.join(reason, fallback),
            // Hazards that are objects, and all entities, may move; they are left to the game.
            (Some(fallback), None)
                if editor == Editor::Tiled && fallback.effect != Effect::Sensor =>
            {
                layer.join(reason, fallback);
            }
            (None, _)
                if layer.is_available()
                    && layer.is_grid()
                    && layer.marks.special + layer.marks.blocking > 0 =>
            {
                layer.join(Reason::MarkedTiles, Fallback::OPEN);
            }
            _ => {}
        }
    }
}
