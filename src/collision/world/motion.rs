//! A body's own moves: the tile sweep's path, with actors and solids on the course as well.

use super::grid::{CROWD, Nearby};
use super::obstacles::Surroundings;
use super::{ActorId, Event, World, WorldError};
use crate::collision::bounds::{Pair, STILL, X, Y, to_pair};
use crate::collision::sweep::Leg;
use crate::{Axis, Rules, Side, Sides, Sweep, TileStore, Vector};

/// Why a body is moving.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Drive {
    /// By its own will or velocity: it pushes, bounces and is nudged.
    Own,
    /// Something is pushing or carrying it: it stops at what it meets, and keeps its velocity.
    Shoved,
}

impl<S: TileStore, const N: usize, const E: usize> World<'_, S, N, E> {
    /// Steps every body in turn, as [`step_actor`](Self::step_actor) does.
    pub fn step(&mut self) {
        for index in 0..self.grid.used() {
            if self.grid.contains(index) && self.slots[index].actor.is_body() {
                self.step_body(index);
            }
        }
    }

    /// Steps one body: adds its gravity, [moves](Self::move_actor) it by its velocity, applies its
    /// friction, and advances its phase and age.
    pub fn step_actor(&mut self, id: ActorId) -> Result<Sweep, WorldError> {
        self.body_index(id).map(|index| self.step_body(index))
    }

    /// Sweeps a body against tiles, solids and other bodies. Each meeting has its
    /// [`Response`](super::Response), and on an axis stopped by a tile or a solid the body's
    /// velocity is multiplied by −bounce.
    pub fn move_actor(&mut self, id: ActorId, by: Vector) -> Result<Sweep, WorldError> {
        self.body_index(id).map(|index| self.move_body(index, by))
    }

    pub(super) fn body_index(&self, id: ActorId) -> Result<usize, WorldError> {
        let index = self.index(id)?;
        self.slots[index]
            .actor
            .is_body()
            .then_some(index)
            .ok_or(WorldError::WrongRole)
    }

    #[inline(always)]
    fn step_body(&mut self, index: usize) -> Sweep {
        let actor = &mut self.slots[index].actor;
        actor.velocity.y += actor.gravity;
        let velocity = actor.velocity;
        let sweep = self.move_body(index, velocity);
        self.slots[index].actor.settle(self.map.tile_size());
        sweep
    }

    #[inline(always)]
    fn move_body(&mut self, index: usize, by: Vector) -> Sweep {
        if self.map.has_sensors() {
            self.sense_at_rest(index);
        }
        let body = self.grid.bounds(index);
        let sweep = self.drive(index, body.allow(by), Drive::Own);
        let slot = &mut self.slots[index];
        (slot.blocked, slot.carried) = (sweep.blocked, STILL);
        sweep
    }

    #[inline(never)]
    fn sense_at_rest(&mut self, index: usize) {
        let (actor, events) = (self.id(index), &mut self.events);
        self.map.sense_at_rest(&self.grid.bounds(index), |cell| {
            events.push(Event::Sensed {
                actor,
                cell: cell.into(),
            })
        });
    }

    /// Moves a body by an amount that is within the limits.
    #[inline(always)]
    pub(super) fn drive(&mut self, index: usize, by: Pair, drive: Drive) -> Sweep {
        let (body, slot) = (self.grid.bounds(index), &self.slots[index]);
        if by == STILL {
            return Sweep::free(body.min);
        }
        let (area, rules) = (body.swept(by), &slot.actor.rules);
        let mut nearby = Nearby::MANY;
        self.grid.nearby(&area, index, &mut nearby);
        let bare = self
            .map
            .is_surely_free(body.min, [body.size(X), body.size(Y)], by, rules);
        if bare && !slot.embedded {
            if nearby.is_empty() {
                self.grid.shift_to(index, body.moved(by));
                return Sweep::free(body.moved(by).min);
            }
            // A small world has too few meetings to be worth the code.
            if N >= CROWD
                && drive == Drive::Own
                && let Some(known) = nearby.known()
                && let Some(met) = self.glide(index, by, known)
            {
                return self.sweep_of(index, by, met);
            }
        }
        self.drive_among_things(index, by, drive, &Surroundings { nearby, bare })
    }

    #[inline(never)]
    #[cfg_attr(small_code, optimize(speed))]
    fn drive_among_things(
        &mut self,
        index: usize,
        by: Pair,
        drive: Drive,
        around: &Surroundings,
    ) -> Sweep {
        let body = self.grid.bounds(index);
        let mut rules = self.slots[index].actor.rules;
        if drive == Drive::Shoved {
            rules.nudge = 0;
        }
        let (allowed, held) = if self.slots[index].embedded {
            self.no_deeper(index, by)
        } else {
            (by, Sides::NONE)
        };
        let (leg, straight) = (Leg { body, by: allowed }, self.map.never_turns(&rules));
        let mut answered = [false; 2];
        let mut sweep = if straight && around.nearby.is_empty() && !self.map.has_sensors() {
            self.slide(&leg, &rules)
        } else {
            // A body that turns may leave the area that was searched.
            let around = if straight {
                around
            } else {
                &Surroundings::UNKNOWN
            };
            self.travel(index, &leg, &rules, drive, around, &mut answered)
        };
        let end = to_pair(sweep.position.to_vector());
        self.grid.shift_to(index, body.at(end));
        sweep.blocked |= held;
        for axis in [Axis::X, Axis::Y] {
            if drive == Drive::Own && sweep.blocked.along(axis) && !answered[axis as usize] {
                self.rebound(index, &sweep, axis);
            }
        }
        sweep
    }

    #[inline(never)]
    fn slide(&self, leg: &Leg, rules: &Rules) -> Sweep {
        self.map.slide(leg, rules)
    }

    /// Turns a body back on an axis that a wall stopped.
    #[inline]
    fn rebound(&mut self, index: usize, sweep: &Sweep, axis: Axis) {
        let id = self.id(index);
        let actor = &mut self.slots[index].actor;
        for side in [
            Side::facing(axis as usize, -1),
            Side::facing(axis as usize, 1),
        ] {
            if sweep.blocked.contains(side) {
                let bounce = actor.bounce;
                let speed = actor.speed_mut(axis as usize);
                if speed.signum() == side.sign() {
                    *speed *= -bounce;
                }
                if let Some(by) = sweep.obstacle(axis).filter(|_| actor.reports_walls) {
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
