//! Carrying: whatever holds on to a moving actor goes as far as it does.
//!
//! Riders are found before their carrier moves, and are moved after all the pushing is over. They
//! push nothing: a rider that meets an obstacle is left behind.

use super::actor::Actor;
use super::state::World;
use crate::collision::bounds::{Bounds, to_vector};
use crate::collision::geometry::Side;
use crate::collision::store::TileStore;
use crate::collision::sweep::leg::{Face, Leg, Time};

impl<S: TileStore, const N: usize, const E: usize> World<'_, S, N, E> {
    /// Plans for an actor to go at least so far, and for its riders and theirs to go with it.
    pub(super) fn raise_goal(&mut self, index: usize, goal: i32) {
        self.raise_own_goal(index, goal);
        while let Some(carrier) = self.plan.carriers.pop().map(usize::from) {
            self.plan.parts[carrier].is_carrier = false;
            if self.plan.pusher != Some(carrier) {
                let back = self.plan.toward(-self.plan.parts[carrier].gone);
                self.queue_riders(carrier, self.boxes.bounds(carrier).moved(back));
            }
            let goal = if self.queue.is_empty() {
                0
            } else {
                self.room_to_carry(carrier)
            };
            while let Some((_, rider)) = self.next_queued() {
                let is_solid = !self.slots[carrier].actor.is_body();
                if self.may_push(rider) && (is_solid || self.ask(carrier, rider).0.blocks()) {
                    self.raise_own_goal(rider, goal);
                }
            }
        }
    }

    fn raise_own_goal(&mut self, index: usize, goal: i32) {
        if goal > self.plan.parts[index].goal {
            let part = self.plan.join(index);
            part.goal = goal;
            if !core::mem::replace(&mut part.is_carrier, true) {
                self.plan.carriers.push(index as u16).ok();
            }
        }
    }

    /// Queues the bodies that hold on to an actor whose box is `bounds`.
    fn queue_riders(&mut self, index: usize, bounds: Bounds) {
        let carrier = self.slots[index].actor;
        self.queue_actors(&bounds.with_rim(), |at, other, other_bounds| {
            let meets = at != index && other.is_body() && carrier.shares_layers(other);
            (meets && holds_on(other, other_bounds, &carrier, &bounds)).then_some(Time::START)
        });
    }

    /// How far an actor takes its riders: a crate that a wall sweeps off a lift takes them no farther.
    fn room_to_carry(&self, index: usize) -> i32 {
        let (actor, part, side) = (
            &self.slots[index].actor,
            &self.plan.parts[index],
            self.plan.side,
        );
        if !actor.is_body() || part.gone >= part.goal {
            return part.goal;
        }
        let body = self.boxes.bounds(index);
        let leg = Leg {
            body,
            by: body.allow(to_vector(self.plan.toward(part.goal - part.gone))),
        };
        let wall = self.first_along(&leg, &actor.rules, |at, bounds| {
            let other = &self.slots[at].actor;
            let stands = !other.is_body() && self.plan.parts[at].goal == 0;
            let blocks = actor.shares_layers(other) && other.is_closed_to(actor, side.opposite());
            leg.enters(bounds).filter(|_| stands && blocks)
        });
        let wall = wall.filter(|hit| hit.face == Face::on(side.axis() as usize));
        wall.map_or(part.goal, |hit| part.gone + hit.time.distance as i32)
    }

    /// Takes each body that has not been pushed as far as its goal the rest of the way.
    pub(super) fn carry_riders(&mut self) {
        self.plan.carrying = true;
        for at in 0..self.plan.members.len() {
            let (index, part) = self.plan.member(at);
            if self.plan.pusher != Some(index) {
                self.move_chain(index, part.goal);
            }
        }
    }
}

/// Whether a body is flush against a carrier, with a side that it holds on by.
fn holds_on(body: &Actor, bounds: &Bounds, carrier: &Actor, carrier_bounds: &Bounds) -> bool {
    Side::ALL.into_iter().any(|side| {
        let axis = side.axis() as usize;
        body.holds_by(side)
            && bounds.gap(axis, side.sign(), carrier_bounds) == 0
            && bounds.overlaps_along(1 - axis, carrier_bounds)
            && carrier.is_closed_to(body, side.opposite())
    })
}
