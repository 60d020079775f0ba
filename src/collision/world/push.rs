//! Pushing in chains.
//!
//! A pushed body moves by an ordinary sweep, so nothing can be pushed into a wall. When the sweep
//! meets another body it waits, that body is moved by as much as is needed, and the sweep goes on.
//! So a chain is found by real contact, wherever slopes take it. If the pusher then falls short,
//! all is undone, and a shorter push is tried.

use super::moving_body::MoveKind;
use super::plan::{Demand, Part};
use super::referee::StatefulReferee;
use super::state::World;
use crate::collision::bounds::{STILL, X, remainder, to_vector};
use crate::collision::geometry::{Side, Sides};
use crate::collision::store::TileStore;
use crate::collision::sweep::leg::{Face, Hit, Leg};
use crate::collision::sweep::obstacles::{PushRequest, Pushed};
use crate::collision::sweep::outcome::{Obstacle, Sweep};
use crate::collision::sweep::poll::NoObserver;

/// How often a push is tried afresh. Only slopes can make a second try differ from the first.
pub const MAX_TRIES: usize = 4;

impl<S: TileStore, const N: usize, const E: usize, R: StatefulReferee> World<'_, S, N, E, R> {
    /// Clears up to `distance` ahead of a body that pushes, and leaves the body where it is. Says
    /// whether a further push may get farther: on slopes, a long push can heap bodies up where two
    /// short ones do not.
    pub(super) fn push_ahead_of(&mut self, pusher: usize, side: Side, mut distance: i32) -> bool {
        self.plan.met_slope = false;
        for tries in 0..MAX_TRIES {
            self.begin_dry_run();
            let gone = self.try_push(pusher, side, distance);
            let stands = self.end_dry_run(gone >= distance);
            if gone >= distance {
                if !stands {
                    self.try_push(pusher, side, distance);
                }
                return tries > 0 && self.plan.met_slope;
            } else if gone <= 0 {
                break;
            }
            distance = gone;
        }
        false
    }

    /// Pushes, puts the pusher back, and says how far it had got.
    fn try_push(&mut self, pusher: usize, side: Side, distance: i32) -> i32 {
        let start = self.boxes.bounds(pusher);
        self.plan.begin(side, Some(pusher), self.len());
        self.move_chain(pusher, distance);
        self.set_bounds(pusher, start);
        self.carry_riders();
        self.plan.parts[pusher].gone
    }

    /// Moves an actor to `distance` from where it began, and before it each one that it has to
    /// wait for, depth first. The chain of waiters is kept in the plan, so it takes no stack.
    #[inline(never)]
    pub(super) fn move_chain(&mut self, first: usize, distance: i32) {
        let demand = self.plan.demand(first, distance);
        let mut next = demand.filter(|demand| !self.plan.is_stuck(first, demand.side));
        let mut current = first;
        loop {
            if let Some(Demand { index, side, by }) = next {
                self.plan.waits_left = self.plan.waits_left.saturating_sub(1);
                let part = self.plan.join(index);
                (part.owed, part.pressed, part.waiter) = (by, side, Some(current as u16));
                let reach = part.gone.saturating_add(self.plan.distance_of(by));
                self.raise_goal(index, reach);
                current = index;
            } else {
                match self.plan.parts[current].waiter.take().map(usize::from) {
                    Some(waiter) if waiter != current => current = waiter,
                    _ => return,
                }
            }
            self.plan.effort = self.plan.effort.saturating_add(1);
            next = match self.slots[current].actor.is_body() {
                true => self.try_body(current),
                false => self.try_solid(current),
            };
        }
    }

    /// Moves a body by what it owes, and returns any move that it must wait for.
    fn try_body(&mut self, index: usize) -> Option<Demand> {
        let (before, Part { owed, pressed, .. }) =
            (self.boxes.bounds(index), self.plan.parts[index]);
        let kind = match self.plan.pusher {
            _ if !self.boxes.contains(index) => return None,
            Some(pusher) if pusher == index => MoveKind::Trial,
            None if !self.plan.carrying && owed[X] == 0 => MoveKind::Squeezed,
            _ if pressed == Side::Top && owed[X] != 0 => MoveKind::Lifted,
            _ => MoveKind::Passive,
        };
        self.note_for_undo(index);
        let sweep = self.sweep_body(index, before.allow(to_vector(owed)), kind);
        self.plan.met_slope |= sweep.on_slope;
        let step = before.way_to(&self.boxes.bounds(index));
        if self.plan.pusher.is_none() {
            self.slots[index].ride.add(step);
        }
        let (awaited, distance) = (self.plan.awaited.take(), self.plan.distance_of(step));
        let part = &mut self.plan.parts[index];
        (part.owed, part.gone) = (remainder(owed, step), part.gone.saturating_add(distance));
        if step != STILL {
            (part.has_moved, part.stuck) = (true, Sides::NONE);
        }
        if awaited.is_none() && part.owed[pressed.axis() as usize] != 0 {
            part.stuck = part.stuck.with(pressed);
            part.stopped_by = match sweep.obstacle(pressed.axis()) {
                Some(Obstacle::Actor(id)) => Some(id.index),
                _ => None,
            };
            let is_tight =
                !part.has_moved && pressed == self.plan.side && self.plan.pusher.is_some();
            if is_tight && self.is_against_wall(&sweep, pressed) {
                self.plan.brace(index);
            }
        }
        awaited
    }

    /// Whether a body that could not move at all is packed tight against a wall.
    fn is_against_wall(&self, sweep: &Sweep, side: Side) -> bool {
        match sweep.obstacle(side.axis()) {
            Some(Obstacle::Actor(id)) if self.slots[id.index()].actor.is_body() => {
                self.plan.is_braced_toward(id.index(), side) && !sweep.on_slope
            }
            obstacle => obstacle.is_some(),
        }
    }

    /// Has a body that is being moved wait for `other` to get out of its way, if it can.
    #[inline(never)]
    pub(super) fn wait_for(
        &mut self,
        other: usize,
        request: PushRequest,
        overlaps: bool,
    ) -> Pushed {
        let demand = if self.slots[other].actor.is_body() && !self.plan.carrying && !overlaps {
            let (side, mut by) = (request.side, request.needed);
            // A body that carries only lifts its riders here. It takes them along afterwards.
            if self
                .plan
                .pusher
                .is_some_and(|pusher| self.slots[pusher].actor.carries)
                && self.slots[other].actor.holds_by(side.opposite())
            {
                by[1 - side.axis() as usize] = 0;
            }
            (self.may_push(other, side) && !self.would_back_up(other, side)).then_some(Demand {
                index: other,
                side,
                by,
            })
        } else {
            // A solid, a rider or a body that it is already inside cannot be pushed, but may have
            // a move of its own still to make.
            let demand = self.plan.demand(other, self.plan.parts[other].goal);
            demand.filter(|demand| demand.side == request.side)
        };
        self.plan.awaited = demand.filter(|demand| self.plan.can_move(other, demand.side));
        self.plan.awaited.map_or(Pushed::No, |_| Pushed::Later)
    }

    /// Whether a push toward `side` would take a body up a slope and back into a solid's way. Two
    /// bodies that are pressed into a valley would otherwise push each other to and fro.
    fn would_back_up(&self, index: usize, side: Side) -> bool {
        let (probe, rules) = (
            Leg::probe(self.boxes.bounds(index), side),
            &self.slots[index].actor.rules,
        );
        let meets_slope = |hit: Hit| matches!(hit.face, Face::Slope(_));
        self.plan.parts[index].forced > 0
            && side.axis() != self.plan.side.axis()
            && self
                .map
                .poll_leg(&probe, rules, &mut NoObserver)
                .is_some_and(meets_slope)
    }

    /// Whether the pusher is allowed to move a body toward `side`.
    pub(super) fn may_push(&self, index: usize, side: Side) -> bool {
        self.plan
            .pusher
            .is_none_or(|pusher| self.would_push(pusher, index, side))
    }

    /// Starts a trial of some moves. Until it ends, nothing is reported and all can be undone.
    pub(super) fn begin_dry_run(&mut self) {
        (self.events.dry_run, self.events.withheld) = (true, false);
    }

    pub(super) fn note_for_undo(&mut self, index: usize) {
        if self.events.dry_run && !core::mem::replace(&mut self.undo.has_entry[index], true) {
            let (place, ride) = (self.boxes.bounds(index).min, self.slots[index].ride);
            self.undo.entries.push((index as u16, place, ride)).ok();
        }
    }

    /// Undoes a dry run, unless it `succeeded` and had nothing to report: most do, and they can
    /// stand as the real run. Says whether it stands.
    pub(super) fn end_dry_run(&mut self, succeeded: bool) -> bool {
        self.events.dry_run = false;
        let stands = succeeded && !self.events.withheld;
        while let Some((index, place, ride)) = self.undo.entries.pop() {
            let index = usize::from(index);
            self.undo.has_entry[index] = false;
            if !stands {
                self.boxes.put(index, self.boxes.bounds(index).at(place));
                self.slots[index].ride = ride;
            }
        }
        stands
    }
}
