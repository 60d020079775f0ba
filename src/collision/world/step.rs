//! A body's own moves, and the dispatcher that every move of a body goes through.

use super::broadphase::Nearby;
use super::error::WorldError;
use super::event::Event;
use super::moving_body::{MoveKind, MovingBody};
use super::referee::StatefulReferee;
use super::state::World;
use crate::collision::actor_id::ActorId;
use crate::collision::bounds::{Bounds, Pair, STILL, X, to_pair};
use crate::collision::geometry::{Side, Sides, Vector};
use crate::collision::store::TileStore;
use crate::collision::sweep::outcome::Sweep;
use crate::collision::sweep::resolve::resolve;

impl<S: TileStore, const N: usize, const E: usize, R: StatefulReferee> World<'_, S, N, E, R> {
    /// Steps every body in turn, as [`step_actor`](Self::step_actor) does.
    pub fn step(&mut self) {
        self.notice_changes();
        let may_be_plain = self.allows_plain_steps();
        for index in 0..self.boxes.used() {
            let is_body = self.boxes.contains(index) && self.slots[index].actor.is_body();
            if is_body && !(may_be_plain && self.try_plain_step(index)) {
                self.step_any_body(index);
            }
        }
        self.plan.forget_braces();
    }

    /// Not inlined, so that the loop over a plain crowd stays small.
    #[inline(never)]
    #[cfg_attr(small_code, optimize(speed))]
    fn step_any_body(&mut self, index: usize) {
        self.step_body(index);
    }

    /// Steps one body: adds its gravity, [moves](Self::move_actor) it by its velocity, applies its
    /// friction, and advances its phase and age.
    pub fn step_actor(&mut self, id: ActorId) -> Result<Sweep, WorldError> {
        self.notice_changes();
        let sweep = self.step_body(self.body_index(id)?);
        self.plan.forget_braces();
        Ok(sweep)
    }

    /// Sweeps a body against tiles, solids and other bodies. Each meeting has its
    /// [`Response`](crate::Response), and on an axis stopped by a tile or a solid the body's
    /// velocity is multiplied by −bounce.
    pub fn move_actor(&mut self, id: ActorId, by: Vector) -> Result<Sweep, WorldError> {
        self.notice_changes();
        let sweep = self.move_body(self.body_index(id)?, by);
        self.plan.forget_braces();
        Ok(sweep)
    }

    #[inline(always)]
    fn step_body(&mut self, index: usize) -> Sweep {
        let actor = &mut self.slots[index].actor;
        actor.velocity.y += actor.gravity;
        let velocity = actor.velocity;
        let sweep = self.move_body(index, velocity);
        self.slots[index].actor.end_step(self.map.tile_size());
        sweep
    }

    #[inline(always)]
    fn move_body(&mut self, index: usize, by: Vector) -> Sweep {
        if self.map.table().sensors {
            self.sense(index, None);
        }
        let start = self.boxes.bounds(index);
        let sweep = self.sweep_body(index, start.allow(by), MoveKind::Own);
        let slot = &mut self.slots[index];
        (slot.blocked, slot.ride.carried, slot.ride.first_carrier) = (sweep.blocked, STILL, None);
        if slot.ride.is_riding | slot.newly_overlapped | slot.actor.carries {
            self.finish_move(index, start);
        }
        sweep
    }

    /// The end of a body's own move, for the few that need more than a sweep.
    #[inline(never)]
    fn finish_move(&mut self, index: usize, start: Bounds) {
        let (step, slot) = (
            start.way_to(&self.boxes.bounds(index)),
            &mut self.slots[index],
        );
        let newly_overlapped = core::mem::take(&mut slot.newly_overlapped);
        slot.ride.is_riding &= step[X] == 0;
        if step == STILL && newly_overlapped {
            self.meet_new_overlaps(index);
        } else if slot.actor.carries && self.boxes.contains(index) {
            self.carry_after(index, start, step);
        }
    }

    /// Moves a body by an amount that is within the limits: at once if the move is proved free,
    /// and otherwise by the resolver.
    #[inline(always)]
    pub(super) fn sweep_body(&mut self, index: usize, by: Pair, kind: MoveKind) -> Sweep {
        let (body, slot) = (self.boxes.bounds(index), &self.slots[index]);
        if by == STILL {
            return Sweep::free(body.min);
        }
        let (area, mut nearby) = (body.swept(by), Nearby::UNKNOWN);
        let no_tiles = self.map.is_area_free(&area, by, &slot.actor.rules);
        self.boxes.nearby(&area, index, &mut nearby);
        if no_tiles && nearby.is_empty() && !slot.embedded {
            self.set_bounds(index, body.moved(by));
            return Sweep::free(body.moved(by).min);
        }
        self.resolve_body(index, by, kind, &mut nearby, no_tiles)
    }

    #[inline(never)]
    #[cfg_attr(small_code, optimize(speed))]
    fn resolve_body(
        &mut self,
        index: usize,
        by: Pair,
        kind: MoveKind,
        nearby: &mut Nearby,
        no_tiles: bool,
    ) -> Sweep {
        let (body, mut rules) = (self.boxes.bounds(index), self.slots[index].actor.rules);
        if kind != MoveKind::Own {
            rules.nudge = 0;
        }
        let (by, held) = match self.slots[index].embedded {
            true => self.no_deeper(index, by),
            false => (by, Sides::NONE),
        };
        let mut mover = MovingBody::new(self, index, kind, nearby, no_tiles);
        let mut sweep = resolve(&mut mover, body, by, &rules);
        let responded = mover.responded;
        self.set_bounds(index, body.at(to_pair(sweep.position.to_vector())));
        sweep.blocked |= held;
        if kind == MoveKind::Own && sweep.blocked != responded {
            self.rebound(index, sweep.blocked, responded);
            if self.slots[index].actor.reports_walls {
                self.report_walls(index, &sweep, responded);
            }
        }
        sweep
    }

    /// Turns a body back on each axis that a wall stopped, unless a meeting has set its speed.
    #[inline]
    pub(super) fn rebound(&mut self, index: usize, blocked: Sides, responded: Sides) {
        let actor = &mut self.slots[index].actor;
        for side in walls(blocked, responded) {
            let (bounce, speed) = (actor.bounce, actor.speed_mut(side.axis() as usize));
            if speed.signum() == side.sign() {
                *speed *= -bounce;
            }
        }
    }

    #[inline(never)]
    fn report_walls(&mut self, index: usize, sweep: &Sweep, responded: Sides) {
        for side in walls(sweep.blocked, responded) {
            if let Some(by) = sweep.obstacle(side.axis()) {
                let actor = self.id(index);
                self.report(Event::Blocked { actor, side, by });
            }
        }
    }
}

/// The `blocked` sides on the axes that no meeting has dealt with.
#[inline(always)]
fn walls(blocked: Sides, responded: Sides) -> impl Iterator<Item = Side> {
    let is_wall = move |side: &Side| blocked.contains(*side) && !responded.along(side.axis());
    Side::ALL.iter().copied().filter(is_wall)
}
