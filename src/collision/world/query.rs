//! Questions about a world that move nothing.

use super::actor::Role;
use super::referee::StatefulReferee;
use super::state::World;
use crate::collision::actor_id::ActorId;
use crate::collision::bounds::Bounds;
use crate::collision::geometry::{Point, Rect, Side, Sides, Vector};
use crate::collision::query::RayHit;
use crate::collision::store::TileStore;
use crate::collision::sweep::leg::Leg;
use crate::collision::sweep::outcome::Obstacle;
use crate::collision::sweep::rules::Rules;
use crate::collision::sweep::shapes::Collider;

impl<S: TileStore, const N: usize, const E: usize, R: StatefulReferee> World<'_, S, N, E, R> {
    /// Calls `found` for each actor, of any role, on a layer in `mask` that overlaps a box of any size,
    /// in no particular order.
    pub fn actors_in(&self, area: Rect, mask: u16, mut found: impl FnMut(ActorId)) {
        if let Some(area) = Bounds::of_region(area) {
            self.boxes.search(&area, |at, _| {
                if self.slots[at].actor.layers & mask != 0 {
                    found(self.id(at));
                }
            });
        }
    }

    /// [`actors_in`](Self::actors_in) for a point.
    pub fn actors_at(&self, point: Point, mask: u16, found: impl FnMut(ActorId)) {
        let size = Bounds::point_box(point).rect().size;
        self.actors_in(Rect::new(point, size), mask, found);
    }

    /// The first tile, or actor on a layer in `mask`, that a ray meets. It ignores whatever it
    /// starts in, so an actor can look out from its own centre, and it passes through triggers.
    pub fn ray(&self, from: Point, by: Vector, rules: Rules, mask: u16) -> Option<RayHit> {
        let ray = Leg::ray(from, by);
        let first = self.first_along(&ray, &rules, |at, &bounds| {
            let actor = &self.slots[at].actor;
            match actor.role {
                _ if actor.layers & mask == 0 => None,
                Role::OneWay(side) => Collider::of_box(bounds, Some(side)).stops(&ray, &rules),
                Role::Body | Role::Solid => ray.enters(&bounds),
                Role::Trigger => None,
            }
        });
        first.map(|hit| RayHit::new(&ray, &hit))
    }

    /// What one side of a body is flush against and would be stopped by: the ground, a wall or the
    /// ceiling. If a tile and an actor both are, it is the tile.
    pub fn contact(&self, id: ActorId, side: Side) -> Option<Obstacle> {
        let index = self.body_index(id).ok()?;
        let rules = &self.slots[index].actor.rules;
        let probe = Leg::probe(self.boxes.bounds(index), side);
        let hit = self.first_obstacle(index, &probe, rules, &mut false);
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
