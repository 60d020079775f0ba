//! Questions about a world that move nothing.

use super::{ActorId, Role, World};
use crate::collision::bounds::Bounds;
use crate::collision::sweep::{Hit, Leg};
use crate::{Obstacle, Point, RayHit, Rect, Rules, Side, Sides, TileStore, Vector};

impl<S: TileStore, const N: usize, const E: usize> World<'_, S, N, E> {
    /// Calls `found` for each actor or solid on a layer in `mask` that overlaps a box of any size,
    /// in no particular order.
    pub fn actors_in(&self, area: Rect, mask: u16, mut found: impl FnMut(ActorId)) {
        if let Some(area) = Bounds::of_region(area) {
            self.grid.search(&area, |at, _| {
                if self.slots[at].actor.layers & mask != 0 {
                    found(self.id(at));
                }
            });
        }
    }

    /// [`actors_in`](Self::actors_in) for a point.
    pub fn actors_at(&self, point: Point, mask: u16, found: impl FnMut(ActorId)) {
        self.actors_in(
            Rect::new(point, Bounds::speck(point).rect().size),
            mask,
            found,
        );
    }

    /// The first tile, or actor on a layer in `mask`, that a ray meets. It ignores whatever it
    /// starts in, so an actor can look out from its own centre.
    pub fn ray(&self, from: Point, by: Vector, rules: Rules, mask: u16) -> Option<RayHit> {
        let ray = Leg::ray(from, by);
        let first = self.first_along(&ray, &rules, |at, bounds| match self.slots[at].actor {
            actor if actor.layers & mask == 0 => None,
            super::Actor {
                role: Role::OneWay(closed),
                ..
            } => ray.meets_one_way(bounds, closed, &rules),
            _ => ray.meets(bounds),
        });
        first.map(|hit: Hit| RayHit::new(&ray, &hit))
    }

    /// What one side of a body is flush against and would be stopped by: the ground, a wall or the
    /// ceiling. If a tile and an actor both are, it is the tile.
    pub fn contact(&self, id: ActorId, side: Side) -> Option<Obstacle> {
        let index = self.body_index(id).ok()?;
        let rules = &self.slots[index].actor.rules;
        let feeler = Leg::feeler(self.grid.bounds(index), side);
        let hit = self.search_for_obstacle(index, &feeler, rules, &mut false);
        hit.filter(|hit| hit.is_contact(side, rules))
            .map(|hit| hit.obstacle)
    }

    /// Every side of a body that has a [`contact`](Self::contact).
    pub fn contacts(&self, id: ActorId) -> Sides {
        let touching = Side::ALL
            .into_iter()
            .filter(|&side| self.contact(id, side).is_some());
        touching.fold(Sides::NONE, Sides::with)
    }
}
