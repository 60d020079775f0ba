//! Compares the finished walls with the rest of the level, and warns where they disagree.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use anyhow::Result;

use super::candidate::{Candidate, LayerId};
use super::choose::Choice;
use super::marks::Marks;
use super::resolved::{Fallback, Resolved};
use super::resolver::Resolver;
use super::vocabulary::{self, LayerName};
use crate::model::{Gid, Layer, Level, Object, ObjectLayer, Outline};
use crate::names::quoted;
use crate::roles::Roles;
use crate::shapes;
use crate::warning::{WarningKind, Warnings};
use crate::write::Plane;

/// Says whether a point is in a cell that blocks.
pub struct Blocking<'a> {
    /// Each layer with the values of its cells that block.
    layers: Vec<(&'a Layer, HashSet<Gid>)>,
}

impl<'a> Blocking<'a> {
    pub fn of_walls(walls: Option<&'a Plane<'_>>) -> Self {
        let layers = walls.map(|walls| {
            let entries = (walls.entries.iter()).filter(|entry| shapes::blocks(entry.tile.shape));
            (walls.layer(), entries.map(|entry| entry.cell).collect())
        });
        Self {
            layers: Vec::from_iter(layers),
        }
    }

    fn at(&self, point: [f64; 2]) -> bool {
        self.layers.iter().any(|(layer, blocking)| {
            let along = |axis: usize| {
                let pixels = point[axis] - layer.offset[axis].round();
                (pixels / f64::from(layer.tile_size[axis])).floor() as i32
            };
            let mut stack = layer.grid.stack([0, 1].map(along));
            stack.any(|gid| blocking.contains(&gid.normalised()))
        })
    }
}

fn middle([left, top, right, bottom]: [f64; 4]) -> [f64; 2] {
    [(left + right) / 2.0, (top + bottom) / 2.0]
}

pub struct Checker<'a, 'o> {
    pub level: &'a Level,
    pub choice: &'a Choice<'a>,
    pub walls: Blocking<'a>,
    pub resolver: &'a mut Resolver<'o>,
    pub warnings: &'a mut Warnings,
}

impl Checker<'_, '_> {
    pub fn run(mut self) -> Result<()> {
        // The user who names the layers has settled which of them count.
        let asked = !self.resolver.options.solid.is_empty();
        for candidate in &self.choice.layers {
            let excused = asked || candidate.is_switched_off();
            match (candidate.layer, candidate.id) {
                (Some(layer), _) => {
                    self.unclear_tiles(candidate, layer)?;
                    if !excused {
                        self.left_out_tiles(candidate, layer)?;
                        self.grid_against_tags(candidate, layer)?;
                    }
                }
                (None, LayerId::Objects(index)) if !excused && candidate.part.is_none() => {
                    self.left_out_objects(candidate, &self.level.object_layers[index])?;
                }
                _ => {}
            }
        }
        self.marked_terrains()
    }

    /// Warns of marks on a terrain. A tile can be part of several, so it takes the marks of none.
    fn marked_terrains(&mut self) -> Result<()> {
        for tileset in self.level.tilesets.iter() {
            let marks = Marks::of_properties(&tileset.terrain_properties);
            if marks.properties.is_empty() {
                continue;
            }
            let meaning = self.resolver.meaning(marks)?;
            if meaning.effect.is_some() {
                let text = format!(
                    "a terrain of \"{:.60}\" has {}, which its tiles do not inherit; mark the tiles \
                     themselves, or give them shapes with --tile",
                    tileset.name, meaning.mark
                );
                self.warnings.add(WarningKind::Dropped, text);
            }
        }
        Ok(())
    }

    fn tile(&mut self, layer: &Layer, gid: Gid, fallback: Fallback) -> Result<Rc<Resolved>> {
        (self.resolver).tile(self.level, gid, layer.tile_size[0], fallback)
    }

    /// Warns of tiles in the walls that may well have been meant otherwise.
    fn unclear_tiles(&mut self, candidate: &Candidate<'_>, layer: &Layer) -> Result<()> {
        let Some(part) = candidate
            .part
            .filter(|part| part.fallback == Fallback::SOLID)
        else {
            return Ok(());
        };
        let unsettled = self.resolver.options.unmarked.is_none();
        for count in layer.counts.iter().take(1).flatten() {
            let tile = self.tile(layer, count.gid, part.fallback)?;
            let name = self.level.info(count.gid).map_or("", |info| &info.class);
            let is_first_value = self
                .level
                .tileset_of(count.gid)
                .is_some_and(|(_, id)| id == 1);
            let is_obvious = layer.usage.tiles.len() == 1
                || vocabulary::is_material(name)
                || (name.is_empty() && is_first_value);
            let (label, handle) = (&tile.label, &tile.handle);
            let (kind, text) = if tile.marked {
                // Water that is seen from above is often painted into the walls on purpose.
                let is_water = tile.roles == Roles::WATER && !tile.blocks() && !tile.by_flag;
                if !is_water || candidate.is_grid() {
                    continue;
                }
                let flag = quoted(&format!("{handle}=solid"));
                let text = format!("{label} is water, and so open; --tile {flag} makes it a wall");
                (WarningKind::Guess, text)
            } else if unsettled && candidate.is_grid() && !is_obvious && tile.doubts.is_empty() {
                let flag = quoted(&format!("{handle}=SHAPE"));
                let text = format!(
                    "{label} is taken as solid, as its name does not say; --tile {flag} or \
                     --unmarked solid settles it"
                );
                (WarningKind::Guess, text)
            } else if unsettled
                && !candidate.is_grid()
                && candidate.marks.solid > candidate.marks.solid_by_flag
            {
                let text = format!(
                    "layer \"{:.60}\" has tiles that are marked solid and tiles that are not, and \
                     all are taken as solid; --unmarked solid or --unmarked open settles it",
                    layer.name
                );
                (WarningKind::Conflict, text)
            } else {
                continue;
            };
            (self.warnings).add_at(kind, || layer.place(count.first), count.cells, text);
        }
        Ok(())
    }

    /// Warns of cells that look like walls in this layer, and are open in the finished walls.
    fn left_out_tiles(&mut self, candidate: &Candidate<'_>, layer: &Layer) -> Result<()> {
        let is_named = matches!(candidate.by_name, LayerName::Walls { .. });
        let (name, add) = (&layer.name, self.flags_to_add(candidate));
        let mut texts = HashMap::new();
        for count in layer.counts.iter().flatten() {
            let tile = self.tile(layer, count.gid, Fallback::OPEN)?;
            let unclear_value = candidate.is_grid()
                && !tile.marked
                && self.resolver.options.unmarked.is_none()
                && !candidate.by_name.is_scenery()
                && (is_named || !self.choice.named);
            let text = match candidate.part {
                None if tile.blocks() => format!(
                    "layer \"{name:.60}\" has tiles that are marked as walls, but it is not part of \
                     the walls; {add} --unmarked open adds them"
                ),
                None if is_named && !tile.marked && !candidate.is_automatic() => {
                    format!(
                        "layer \"{name:.60}\" is named like walls, but another is used; {add} adds it"
                    )
                }
                None if unclear_value => {
                    format!("IntGrid \"{name:.60}\" is not part of the walls; {add} adds it")
                }
                Some(part) if unclear_value && part.fallback == Fallback::OPEN => format!(
                    "{} is taken as open, as nothing marks it solid here; --tile {} makes it a wall, \
                     and --unmarked open confirms it",
                    tile.label,
                    quoted(&format!("{}=solid", tile.handle))
                ),
                _ => continue,
            };
            texts.insert(count.gid, text);
        }
        let walls = &self.walls;
        let found = tally(layer, &texts, self.resolver, |point| !walls.at(point))?;
        self.report(layer, found);
        Ok(())
    }

    /// Warns where an IntGrid blocks, but the tagged tiles that are painted over it do not.
    fn grid_against_tags(&mut self, grid: &Candidate<'_>, layer: &Layer) -> Result<()> {
        let Some(part) = grid.part.filter(|_| grid.is_grid()) else {
            return Ok(());
        };
        let layers = self.choice.layers.iter();
        let tagged = layers.filter(|other| other.is_automatic() && other.marks.solid > 0);
        let mut tags = Blocking { layers: Vec::new() };
        for painted in tagged.filter_map(|other| other.layer) {
            let mut blocking = HashSet::new();
            for count in painted.counts.iter().flatten() {
                if self.tile(painted, count.gid, Fallback::OPEN)?.blocks() {
                    blocking.insert(count.gid);
                }
            }
            tags.layers.push((painted, blocking));
        }
        let Some((painted, _)) = tags.layers.first() else {
            return Ok(());
        };
        let mut texts = HashMap::new();
        for count in layer.counts.iter().flatten() {
            let tile = self.tile(layer, count.gid, part.fallback)?;
            if tile.blocks() && !tile.by_flag {
                let text = format!(
                    "{} blocks, but the tile painted over it is not tagged solid, and the IntGrid is \
                     followed; --solid {} --unmarked solid confirms it, and --solid {} --unmarked open \
                     follows the tags",
                    tile.label,
                    quoted(&layer.name),
                    quoted(&painted.name)
                );
                texts.insert(count.gid, text);
            }
        }
        self.resolver
            .effort
            .spend(layer.grid.cells.len() * tags.layers.len())?;
        let found = tally(layer, &texts, self.resolver, |point| !tags.at(point))?;
        self.report(layer, found);
        Ok(())
    }

    fn left_out_objects(&mut self, candidate: &Candidate<'_>, layer: &ObjectLayer) -> Result<()> {
        let is_named = matches!(candidate.by_name, LayerName::Walls { .. });
        let text = format!(
            "layer \"{:.60}\" has objects that look like walls, which are packed only as objects; \
             {} adds the layer's objects to the walls",
            layer.name,
            self.flags_to_add(candidate)
        );
        for object in self.level.objects_in(layer) {
            if object.size == [0.0; 2] || self.walls.at(middle(object.edges())) {
                continue;
            }
            if self.looks_like_a_wall(object, is_named)? {
                (self.warnings).add_at(WarningKind::Conflict, || object.place(), 1, text.clone());
            }
        }
        Ok(())
    }

    fn looks_like_a_wall(&mut self, object: &Object, in_named_layer: bool) -> Result<bool> {
        let marks = Marks::of_object(object);
        let has_drawing = match object.outline {
            Outline::Tile(gid) => self
                .level
                .info(gid)
                .is_some_and(|info| !info.drawing.is_empty()),
            _ => false,
        };
        if !in_named_layer && !has_drawing && !marks.handles().any(vocabulary::may_be_collision) {
            return Ok(false);
        }
        let meaning = self.resolver.meaning(marks)?;
        // An object that has a class, such as Block or Enemy, is the game's to move.
        Ok(match meaning.effect {
            Some(effect) => effect.blocks() && (in_named_layer || meaning.says_collision),
            None => in_named_layer || (has_drawing && object.kind.is_empty()),
        })
    }

    /// The flags that name the present walls and one more layer.
    fn flags_to_add(&self, more: &Candidate<'_>) -> String {
        let present = (self.choice.layers.iter()).filter(|layer| layer.part.is_some());
        let flags = present.take(8).chain([more]);
        let flags = flags.map(|layer| format!("--solid {}", quoted(layer.name)));
        flags.collect::<Vec<_>>().join(" ")
    }

    fn report(&mut self, layer: &Layer, found: Vec<Found>) {
        for Found { first, cells, text } in found {
            (self.warnings).add_at(WarningKind::Conflict, || layer.place(first), cells, text);
        }
    }
}

/// The cells that one warning is about.
struct Found {
    first: [i32; 2],
    cells: usize,
    text: String,
}

/// Counts the cells that hold one of the tiles in `texts` and whose middle passes `test`.
fn tally(
    layer: &Layer,
    texts: &HashMap<Gid, String>,
    resolver: &Resolver<'_>,
    test: impl Fn([f64; 2]) -> bool,
) -> Result<Vec<Found>> {
    let (mut found, mut indices) = (Vec::<Found>::new(), HashMap::new());
    for (cell, gid) in layer.grid.tiles().take_while(|_| !texts.is_empty()) {
        resolver.effort.spend(16)?;
        let Some(text) = texts
            .get(&gid)
            .filter(|_| test(middle(layer.cell_edges(cell))))
        else {
            continue;
        };
        let index = *indices.entry(gid).or_insert_with(|| {
            found.push(Found {
                first: cell,
                cells: 0,
                text: text.clone(),
            });
            found.len() - 1
        });
        found[index].cells += 1;
    }
    Ok(found)
}
