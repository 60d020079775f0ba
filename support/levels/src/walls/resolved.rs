//! What the resolver takes from a layer, and what it gives for a tile or an object.

use warren::{Shape, Tile};

use super::doubt::Doubt;
use super::meaning::Meaning;
use crate::geometry::Path;
use crate::roles::Roles;
use crate::shapes::{self, Effect};

/// What a layer makes of its tiles and objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fallback {
    /// The effect of those that are unmarked.
    pub effect: Effect,
    /// The roles of all of them.
    pub roles: Roles,
}

impl Fallback {
    pub const OPEN: Self = Self::plain(Effect::Open);
    pub const SOLID: Self = Self::plain(Effect::Solid);

    const fn plain(effect: Effect) -> Self {
        let roles = Roles::NONE;
        Self { effect, roles }
    }

    /// The effect of a thing in this layer, given what its own marks say.
    pub fn apply(self, own: Option<Effect>, has_drawing: bool) -> Effect {
        match (own, self.effect) {
            (Some(Effect::Solid), Effect::OneWay(_)) => self.effect,
            (Some(own), _) => own,
            (None, Effect::Open) if has_drawing && self.roles == Roles::NONE => Effect::Solid,
            (None, _) => self.effect,
        }
    }
}

/// All that is known of how one tile collides, flipped one way in one layer.
#[derive(Debug, Default)]
pub struct Resolved {
    /// What is in its own cell.
    pub tile: Tile,
    /// The shapes that it puts in other cells, by their distance from its own.
    pub overhang: Vec<([i32; 2], Shape)>,
    pub roles: Roles,
    /// Whether anything in its tileset says how it collides.
    pub marked: bool,
    /// Whether it is solid by a mark that is meant to set walls apart from the other tiles.
    pub marked_solid: bool,
    /// Whether `--tile` gave it its shape.
    pub by_flag: bool,
    /// How it got its shape, as in `by the tag "Solid"`.
    pub rule: String,
    pub doubts: Vec<Doubt>,
    /// Its name in a warning.
    pub label: String,
    /// Its name for `--tile`.
    pub handle: String,
}

impl Resolved {
    pub fn blocks(&self) -> bool {
        shapes::blocks(self.tile.shape) || self.overhang.iter().any(|&(_, s)| shapes::blocks(s))
    }

    /// Whether it adds anything to the walls.
    pub fn matters(&self) -> bool {
        self.tile != Tile::EMPTY || self.roles != Roles::NONE || !self.overhang.is_empty()
    }
}

/// An object in a layer of walls.
pub struct ResolvedObject {
    pub effect: Effect,
    pub meaning: Meaning,
    /// In the level's coordinates.
    pub paths: Vec<Path>,
}
