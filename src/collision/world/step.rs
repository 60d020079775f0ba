//! A body's own moves, and the dispatcher that every move of a body goes through.

use super::broadphase::Nearby;
use super::contacts::{MoveKind, MovingBody};
use super::error::WorldError;
use super::event::Event;
use super::state::World;
use crate::collision::actor_id::ActorId;
use crate::collision::bounds::{Pair, STILL, X, Y, to_pair};
use crate::collision::geometry::{Side, Sides, Vector};
use crate::collision::store::TileStore;
use crate::collision::sweep::outcome::Sweep;
use crate::collision::sweep::resolve::resolve;

impl<S: TileStore, const N: usize, const E: usize> World<'_, S, N, E> {
    /// Steps every body in turn, as [`step_actor`](Self::step_actor) does.
    pub fn step(&mut self) {
        for index in 0..self.boxes.used() {
            if self.boxes.contains(index) && self.slots[index].actor.is_body() {
                self.step_body(index);
            }
        }
        self.plan.forget_braces();
    }

    /// Steps one body: adds its gravity, [moves](Self::move_actor) it by its velocity, applies its
    /// friction, and advances its phase and age.
    pub fn step_actor(&mut self, id: ActorId) -> Result<Sweep, WorldError> {
        let sweep = self.step_body(self.body_index(id)?);
        self.plan.forget_braces();
        Ok(sweep)
    }

    /// Sweeps a body against tiles, solids and other bodies. Each meeting has its
    /// [`Response`](crate::Response), and on an axis stopped by a tile or a solid the body's
    /// velocity is multiplied by −bounce.
    pub fn move_actor(&mut self, id: ActorId, by: Vector) -> Result<Sweep, WorldError> {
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
            self.sense_at_rest(index);
        }
        let sweep = self.sweep_body(index, self.boxes.bounds(index).allow(by), MoveKind::Own);
        let slot = &mut self.slots[index];
        (slot.blocked, slot.carried) = (sweep.blocked, STILL);
        sweep
    }

    #[inline(never)]
    fn sense_at_rest(&mut self, index: usize) {
        let (actor, events) = (self.id(index), &mut self.events);
        let body = self.boxes.bounds(index);
        self.map.sense_at_rest(&body, |tile| {
            events.push(Event::Sensed {
                actor,
                cell: tile.cell,
            })
        });
    }

    /// Moves a body by an amount that is within the limits: at once if the move is proved free,
    /// and otherwise by the resolver.
    #[inline(always)]
    pub(super) fn sweep_body(&mut self, index: usize, by: Pair, kind: MoveKind) -> Sweep {
        let (body, slot) = (self.boxes.bounds(index), &self.slots[index]);
        if by == STILL {
            return Sweep::free(body.min);
        }
        let mut nearby = Nearby::MANY;
        self.boxes.nearby(&body.swept(by), index, &mut nearby);
        let size = [body.size(X), body.size(Y)];
        let no_tiles = self
            .map
            .is_surely_free(body.min, size, by, &slot.actor.rules);
        if no_tiles && nearby.is_empty() && !slot.embedded {
            self.shift(index, body.moved(by));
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
        self.shift(index, body.at(to_pair(sweep.position.to_vector())));
        sweep.blocked |= held;
        if kind == MoveKind::Own && sweep.blocked != responded {
            self.rebound(index, &sweep, responded);
        }
        sweep
    }

    /// Turns a body back on each axis that a wall stopped, unless a meeting has set its speed.
    #[inline(always)]
    fn rebound(&mut self, index: usize, sweep: &Sweep, responded: Sides) {
        for side in Side::ALL {
            if sweep.blocked.contains(side) && !responded.along(side.axis()) {
                let (id, actor) = (self.id(index), &mut self.slots[index].actor);
                let bounce = actor.bounce;
                let speed = actor.speed_mut(side.axis() as usize);
                if speed.signum() == side.sign() {
                    *speed *= -bounce;
                }
                if let Some(by) = sweep.obstacle(side.axis()).filter(|_| actor.reports_walls) {
                    self.events.push(Event::Blocked {
                        actor: id,
                        side,
                        by,
                    });
                }
            }
        }
    }
}
