//! The step of a body in a plain crowd, where bodies only slide, bounce or stop among tiles and one
//! another. It goes through the same resolver as any move. With no referee, slopes, pushes or solids
//! to allow for, that compiles to little enough code for a 4 KB instruction cache.

use super::actor::Response;
use super::broadphase::Nearby;
use super::referee::StatefulReferee;
use super::state::{Slot, World};
use crate::collision::bounds::{Bounds, Pair, STILL, to_pair};
use crate::collision::geometry::{Side, Sides};
use crate::collision::map::TileMap;
use crate::collision::store::TileStore;
use crate::collision::sweep::leg::{Hit, Leg, Time};
use crate::collision::sweep::obstacles::{Obstacles, Reaction};
use crate::collision::sweep::outcome::Obstacle;
use crate::collision::sweep::poll::NoObserver;
use crate::collision::sweep::resolve::resolve;
use crate::collision::sweep::rules::Rules;

impl<S: TileStore, const N: usize, const E: usize, R: StatefulReferee> World<'_, S, N, E, R> {
    /// Whether any step in this world can be plain.
    pub(super) fn allows_plain_steps(&self) -> bool {
        let (table, has_referee) = (self.map.table(), R::HAS_STATE || self.referee.is_some());
        !(has_referee || table.slopes || table.sensors)
    }

    /// Steps a body as [`step_actor`](Self::step_actor) would, if its step is a plain one.
    /// Otherwise it changes nothing, and returns false.
    #[inline(always)]
    pub(super) fn try_plain_step(&mut self, index: usize) -> bool {
        let (body, slot) = (self.boxes.bounds(index), &self.slots[index]);
        let mut velocity = slot.actor.velocity;
        velocity.y += slot.actor.gravity;
        let by = body.allow(velocity);
        if !is_plain(slot) || by == STILL {
            return false;
        }
        let (area, mut nearby) = (body.swept(by), Nearby::UNKNOWN);
        self.boxes.nearby(&area, index, &mut nearby);
        let is_plain_other = |&other: &u16| self.meet_plainly(index, other.into());
        if !(nearby.known()).is_some_and(|others| others.iter().all(is_plain_other)) {
            core::hint::cold_path();
            return false;
        }
        let no_tiles = self.map.is_in_open(&area);
        let slot = &mut self.slots[index];
        (slot.actor.velocity, slot.blocked) = (velocity, Sides::NONE);
        (slot.ride.carried, slot.ride.first_carrier) = (STILL, None);
        let step = match no_tiles && nearby.is_empty() {
            true => by,
            false => self.resolve_plain(index, by, &mut nearby, no_tiles),
        };
        self.set_bounds(index, self.boxes.bounds(index).moved(step));
        self.slots[index].actor.end_step(self.map.tile_size());
        true
    }

    /// Whether `other` is a body that blocks the one at `index`, and does not yet overlap it.
    #[inline(always)]
    fn meet_plainly(&self, index: usize, other: usize) -> bool {
        let (mover, met) = (&self.slots[index].actor, &self.slots[other].actor);
        met.is_body()
            && mover.shares_layers(met)
            && !self.boxes.bounds(index).overlaps(&self.boxes.bounds(other))
    }

    /// Gives the body's meetings and walls their effects, and returns how far it gets.
    #[inline(never)]
    fn resolve_plain(
        &mut self,
        index: usize,
        by: Pair,
        nearby: &mut Nearby,
        no_tiles: bool,
    ) -> Pair {
        let (body, rules) = (self.boxes.bounds(index), self.slots[index].actor.rules);
        let mut mover = PlainBody {
            world: self,
            index,
            nearby,
            no_tiles,
            responded: Sides::NONE,
        };
        let sweep = resolve(&mut mover, body, by, &rules);
        let (end, responded) = (to_pair(sweep.position.to_vector()), mover.responded);
        self.slots[index].blocked = sweep.blocked;
        if sweep.blocked != responded {
            self.rebound(index, sweep.blocked, responded);
        }
        self.boxes.bounds(index).way_to(&body.at(end))
    }
}

#[inline(always)]
fn is_plain(slot: &Slot) -> bool {
    let actor = &slot.actor;
    let is_entangled = slot.embedded | slot.newly_overlapped | slot.ride.is_riding;
    !(is_entangled | actor.carries | actor.reports_walls | (actor.rules.nudge > 0))
        && matches!(
            actor.response,
            Response::Slide | Response::Bounce | Response::Stop
        )
}

/// The part of a [`MovingBody`](super::moving_body::MovingBody) that a plain step needs.
struct PlainBody<'w, 'a, S, const N: usize, const E: usize, R> {
    world: &'w mut World<'a, S, N, E, R>,
    index: usize,
    nearby: &'w mut Nearby,
    no_tiles: bool,
    responded: Sides,
}

impl<S: TileStore, const N: usize, const E: usize, R: StatefulReferee> Obstacles
    for PlainBody<'_, '_, S, N, E, R>
{
    type Store = S;

    const MAY_SLOPE: bool = false;

    fn map(&self) -> &TileMap<'_, S> {
        &self.world.map
    }

    #[inline(always)]
    fn first_hit(&mut self, leg: &Leg, _: &Rules) -> Option<Hit> {
        let (world, mut first) = (&*self.world, None);
        if !self.no_tiles {
            // Borrowing the world's copy of the rules lets the resolver's stay in registers.
            let rules = &world.slots[self.index].actor.rules;
            first = world.map.poll_leg(leg, rules, &mut NoObserver);
        }
        for &other in self.nearby.known().unwrap_or_default() {
            let met = leg.enters(&world.boxes.bounds(other.into()));
            world.keep_actor_if_first(other.into(), met, &mut first);
        }
        first
    }

    #[inline(always)]
    fn is_rest_free(&self) -> bool {
        self.no_tiles && self.nearby.is_empty()
    }

    fn travelled(&mut self, _: &Leg, _: Time, _: &Bounds) {}

    #[inline(always)]
    fn meet(&mut self, hit: &Hit, _: &Bounds, side: Side) -> Reaction {
        let (world, index) = (&mut *self.world, self.index);
        let Obstacle::Actor(other) = hit.obstacle else {
            return Reaction::StopAxis;
        };
        let (other, response) = (other.index(), world.slots[index].actor.response);
        self.nearby.forget(other);
        world.report_meeting(index, other, side, response);
        self.responded = self.responded.with(side);
        world.respond(index, other, side.axis() as usize, response)
    }
}
