//! A copy of a world without its working memory, for a game that keeps many.

use super::actor::{Actor, TriggerFilter};
use super::broadphase::Broadphase;
use super::event::Events;
use super::state::{Slot, World};
use crate::collision::map::TileMap;

/// All that changes in a [`World`] as it is played.
pub struct SavedWorld<'a, S, const N: usize, const E: usize> {
    len: usize,
    first_free: usize,
    triggers: usize,
    lent: Option<(usize, TriggerFilter)>,
    map: TileMap<'a, S>,
    boxes: Broadphase<N>,
    slots: [Slot; N],
    events: Events<E>,
}

/// Copies in place, in either direction.
macro_rules! copy {
    ($from:ident => $to:ident) => {
        ($to.len, $to.first_free) = ($from.len, $from.first_free);
        ($to.triggers, $to.lent) = ($from.triggers, $from.lent);
        $to.boxes = $from.boxes;
        $to.slots = $from.slots;
        $to.map.clone_from(&$from.map);
        $to.events.clone_from(&$from.events);
    };
}

impl<'a, S: Clone, const N: usize, const E: usize> SavedWorld<'a, S, N, E> {
    /// A copy of a world with no actors.
    pub const fn new(map: TileMap<'a, S>) -> Self {
        Self {
            len: 0,
            first_free: 0,
            triggers: 0,
            lent: None,
            map,
            boxes: Broadphase::new(),
            slots: [Slot::new(Actor::BODY, 0); N],
            events: Events::new(),
        }
    }

    pub fn save(&mut self, world: &World<'a, S, N, E>) {
        copy!(world => self);
    }

    /// Makes `world` as the saved one was. It keeps its own referee.
    pub fn load(&self, world: &mut World<'a, S, N, E>) {
        copy!(self => world);
    }
}
