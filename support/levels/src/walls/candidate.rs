//! What is known of each layer when the walls are chosen.

use anyhow::Result;
use warren::{MAX_TILE_SIZE, Tile};

use super::marks::Marks;
use super::meaning::Authority;
use super::resolved::Fallback;
use super::resolver::Resolver;
use super::vocabulary::LayerName;
use crate::model::{Layer, LayerKind, Level, Properties};
use crate::names;
use crate::roles::Roles;

/// A layer, by its index among a level's tile layers or object layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerId {
    Tiles(usize),
    Objects(usize),
}

/// Why a layer is part of the walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Asked,
    Property,
    Name,
    MarkedTiles,
    FullestGrid,
    Fullest,
}

/// How a layer is part of the walls.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub reason: Reason,
    pub fallback: Fallback,
}

/// A layer, what is known of it, and what was decided.
pub struct Candidate<'a> {
    pub id: LayerId,
    pub name: &'a str,
    /// `None` for an object layer.
    pub layer: Option<&'a Layer>,
    pub by_name: LayerName,
    /// What its own properties say that its tiles are.
    pub by_property: Option<Fallback>,
    pub marks: TileMarks,
    pub is_empty: bool,
    /// `None` if it is not part of the walls.
    pub part: Option<Part>,
}

/// How the tiles of a layer are marked, in cells over the whole project.
#[derive(Clone, Copy, Default)]
pub struct TileMarks {
    pub blocking: u64,
    /// Those of `blocking` that fill their cells.
    pub solid: u64,
    /// Those of `solid` that `--tile` made so.
    pub solid_by_flag: u64,
    /// Marked, but not blocking.
    pub open: u64,
    /// Those of `open` that are sensors or have a role or flags.
    pub special: u64,
    pub unmarked: u64,
}

impl Candidate<'_> {
    pub fn is_grid(&self) -> bool {
        self.layer
            .is_some_and(|layer| layer.kind == LayerKind::IntGrid)
    }

    /// Whether LDtk's rules paint it.
    pub fn is_automatic(&self) -> bool {
        let kind = self.layer.map(|layer| layer.kind);
        matches!(kind, Some(LayerKind::AutoLayer | LayerKind::IntGridTiles))
    }

    /// Whether a property such as `solid = false` keeps it out of the walls.
    pub fn is_switched_off(&self) -> bool {
        self.by_property == Some(Fallback::OPEN)
    }

    /// Whether it could still join the walls without being asked for.
    pub fn is_available(&self) -> bool {
        let packable = self.layer.is_none_or(is_packable);
        let is_excluded = self.is_switched_off() || self.by_name == LayerName::Backdrop;
        self.part.is_none() && !self.is_empty && !is_excluded && packable
    }

    /// How good its name is as that of the walls. Less is better.
    pub fn name_rank(&self) -> Option<[bool; 4]> {
        match self.by_name {
            LayerName::Walls { weak, partial } if self.is_available() => {
                Some([!self.is_grid(), weak, partial, self.is_automatic()])
            }
            _ => None,
        }
    }

    /// Whether it is a tile layer that could be what the player walks on or between.
    pub fn could_be_main(&self) -> bool {
        let is_plain = matches!(self.by_name, LayerName::Unknown | LayerName::Terrain);
        self.layer.is_some_and(|layer| {
            let walls = layer.usage.filled.saturating_sub(self.marks.open);
            let leaves_room = walls * 10 < layer.usage.cells * 9;
            is_plain && leaves_room && layer.kind != LayerKind::IntGridTiles
        })
    }

    /// The area that its tiles cover, in square pixels.
    pub fn area(&self) -> u64 {
        let area = |layer: &Layer| layer.usage.filled * u64::from(layer.tile_size[0]).pow(2);
        self.layer.map_or(0, area)
    }

    pub fn join(&mut self, reason: Reason, fallback: Fallback) {
        self.part = Some(Part { reason, fallback });
    }
}

/// Whether the core supports the size of a layer's tiles.
pub fn is_packable(layer: &Layer) -> bool {
    let [width, height] = layer.tile_size;
    width == height && width <= MAX_TILE_SIZE as u32
}

pub fn layer_names(level: &Level) -> impl Iterator<Item = &str> + Clone {
    let objects = level.object_layers.iter().map(|layer| &*layer.name);
    level.layers.iter().map(|layer| &*layer.name).chain(objects)
}

/// The tile layers and then the object layers, in the order of [`layer_names`].
pub fn candidates<'a>(level: &'a Level, resolver: &mut Resolver<'_>) -> Result<Vec<Candidate<'a>>> {
    let mut candidates = Vec::new();
    for (index, layer) in level.layers.iter().enumerate() {
        resolver.effort.spend(4096)?;
        let mut marks = TileMarks::default();
        for (&gid, &cells) in &layer.usage.tiles {
            let tile = resolver.tile(level, gid, layer.tile_size[0], Fallback::OPEN)?;
            let count = |is: bool| if is { cells } else { 0 };
            let open = tile.marked && !tile.blocks();
            marks.blocking += count(tile.blocks());
            marks.solid += count(tile.marked_solid);
            marks.solid_by_flag += count(tile.marked_solid && tile.by_flag);
            marks.open += count(open);
            marks.special += count(open && (tile.tile != Tile::EMPTY || tile.roles != Roles::NONE));
            marks.unmarked += count(!tile.marked);
        }
        candidates.push(Candidate {
            id: LayerId::Tiles(index),
            name: &layer.name,
            layer: Some(layer),
            by_name: match LayerName::of(&layer.name) {
                name if name.is_scenery() => name,
                _ if layer.kind == LayerKind::IntGridTiles => LayerName::Unknown,
                LayerName::Unknown | LayerName::Terrain if layer.parallax => LayerName::Backdrop,
                name => name,
            },
            by_property: stated_by(&layer.properties, resolver)?,
            marks,
            is_empty: layer.usage.filled == 0,
            part: None,
        });
    }
    for (index, layer) in level.object_layers.iter().enumerate() {
        resolver.effort.spend(4096)?;
        candidates.push(Candidate {
            id: LayerId::Objects(index),
            name: &layer.name,
            layer: None,
            by_name: match LayerName::of(&layer.name) {
                // Objects called blocks or obstacles usually move or break.
                LayerName::Walls { weak: true, .. } if !is_called_walls(&layer.name) => {
                    LayerName::Unknown
                }
                name => name,
            },
            by_property: stated_by(&layer.properties, resolver)?,
            marks: TileMarks::default(),
            is_empty: layer.objects.is_empty(),
            part: None,
        });
    }
    Ok(candidates)
}

fn is_called_walls(name: &str) -> bool {
    (names::words(name).iter()).any(|word| word == "wall" || word == "walls")
}

/// What a layer's properties say that its tiles are.
fn stated_by(properties: &Properties, resolver: &Resolver<'_>) -> Result<Option<Fallback>> {
    let meaning = resolver.meaning(Marks::of_properties(properties))?;
    let roles = meaning.roles;
    let is_stated = meaning.authority > Authority::Implied || roles != Roles::NONE;
    let effect = meaning.effect.filter(|_| is_stated);
    Ok(effect.map(|effect| Fallback { effect, roles }))
}
