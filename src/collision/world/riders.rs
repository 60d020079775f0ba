//! Carrying: whatever holds on to a solid, a pushed body or a body that carries goes as far as
//! that does.
//!
//! Riders are found before their carrier moves, and are moved after all the pushing is over. They
//! push nothing: a rider that meets an obstacle is left behind.

use super::actor::Actor;
use super::referee::StatefulReferee;
use super::state::World;
use crate::collision::bounds::{Bounds, Pair, X, Y, to_vector};
use crate::collision::geometry::Side;
use crate::collision::store::TileStore;
use crate::collision::sweep::leg::{Face, Leg, Time};
use crate::collision::sweep::poll::NoObserver;

impl<S: TileStore, const N: usize, const E: usize, R: StatefulReferee> World<'_, S, N, E, R> {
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
                if self.may_push(rider, self.plan.side) && self.is_carried_by(rider, carrier) {
                    let goal = goal.saturating_sub(self.head_start(rider, carrier));
                    self.raise_own_goal(rider, goal);
                }
            }
        }
    }

    /// Carries the riders of a body that has made its own move, by `step` from `start`. Those that
    /// were in its way have been pushed already.
    pub(super) fn carry_after(&mut self, index: usize, start: Bounds, step: Pair) {
        for (axis, from) in [(Y, start), (X, start.moved([0, step[Y]]))] {
            self.plan
                .begin(Side::facing(axis, step[axis]), None, self.len());
            let part = self.plan.join(index);
            (part.goal, part.gone) = (step[axis].abs(), step[axis].abs());
            self.queue_riders(index, from);
            while let Some((_, rider)) = self.next_queued() {
                if self.is_carried_by(rider, index) {
                    self.plan.join(rider);
                }
            }
            for nth in 1..self.plan.members.len() {
                self.raise_goal(self.plan.member(nth).0, step[axis].abs());
            }
            self.carry_riders();
        }
    }

    /// Whether a body that holds on to a carrier goes with it. One that stands on tiles too stays
    /// with them, unless it was carried onto them.
    fn is_carried_by(&self, rider: usize, carrier: usize) -> bool {
        let (slot, body) = (&self.slots[rider], self.boxes.bounds(rider));
        let stands_on_it = body.max[Y] == self.boxes.bounds(carrier).min[Y];
        let floor = || {
            self.map.poll_leg(
                &Leg::probe(body, Side::Bottom),
                &slot.actor.rules,
                &mut NoObserver,
            )
        };
        let floor_holds = stands_on_it && !slot.ride.is_riding && floor().is_some();
        !floor_holds
            && (!self.slots[carrier].actor.is_body() || self.ask(carrier, rider).0.blocks())
    }

    /// How far another solid has already taken a rider that asks to be carried once.
    fn head_start(&mut self, rider: usize, carrier: usize) -> i32 {
        if !self.slots[rider].actor.carried_once || self.slots[carrier].actor.is_body() {
            return 0;
        }
        self.note_for_undo(rider);
        let ride = &mut self.slots[rider].ride;
        match *ride.first_carrier.get_or_insert(carrier as u16) {
            first if usize::from(first) == carrier => 0,
            _ => self.plan.distance_of(ride.carried).max(0),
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
