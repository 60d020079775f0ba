//! What a body goes through without being stopped: sensor tiles, and bodies that it passes or collects.

use super::actor::Response;
use super::event::Event;
use super::referee::StatefulReferee;
use super::state::World;
use crate::collision::bounds::{Pair, X, Y};
use crate::collision::geometry::Side;
use crate::collision::store::TileStore;
use crate::collision::sweep::leg::{Hit, Leg, Time};
use crate::collision::tile::TileAt;

impl<S: TileStore, const N: usize, const E: usize, R: StatefulReferee> World<'_, S, N, E, R> {
    /// Reports the sensors that a body is in or, given a leg, the ones that it enters.
    #[inline(never)]
    pub(super) fn sense(&mut self, index: usize, along: Option<(&Leg, Time)>) {
        let (
            actor,
            Self {
                map,
                events,
                state,
                boxes,
                ..
            },
        ) = (self.id(index), self);
        let report = |TileAt { cell, .. }| {
            events.push(Event::Sensed { actor, cell }, |event| state.notice(event))
        };
        match along {
            Some((leg, until)) => map.sense_along(leg, until, report),
            None => map.sense_at_rest(&boxes.bounds(index), report),
        }
    }

    /// Meets, in order, the bodies that a leg goes into and is not stopped by. On the first leg of
    /// a move, those that the body starts in count too. If one meeting makes the referee change its
    /// mind about a later one, that is returned as a hit.
    pub(super) fn pass_through(
        &mut self,
        index: usize,
        leg: &Leg,
        until: Time,
        is_first_leg: bool,
    ) -> Option<Hit> {
        let mover = self.slots[index].actor;
        self.queue_actors(&leg.body.swept(leg.by), |at, other, bounds| {
            let starts_in = (is_first_leg && leg.body.overlaps(bounds)).then_some(Time::START);
            let time = starts_in.or_else(|| Some(leg.enters(bounds)?.0))?;
            (at != index && other.is_body() && mover.shares_layers(other) && time < until)
                .then_some(time)
        });
        let mut hit = None;
        while let Some((_, other)) = self.next_queued() {
            let entry = leg.enters(&self.boxes.bounds(other));
            if !self.pass(index, other, leg.by, entry.map(|(_, face)| face.axis()))
                && entry.is_some()
            {
                self.keep_actor_if_first(other, entry, &mut hit);
                self.queue.clear();
            }
        }
        hit
    }

    /// For a body that has not moved in its turn: meets the bodies that it was put over, or that
    /// were put over it, unless their own turns have done so.
    #[cold]
    pub(super) fn meet_new_overlaps(&mut self, index: usize) {
        let (body, mover) = (self.boxes.bounds(index), self.slots[index].actor);
        self.queue_actors(&body, |at, other, _| {
            (at != index && other.is_body() && mover.shares_layers(other)).then_some(Time::START)
        });
        while let Some((_, other)) = self.next_queued() {
            if self.slots[other].newly_overlapped {
                let [x, y] = [X, Y].map(|axis| {
                    let bounds = self.boxes.bounds(other);
                    (body.way_past(axis, 1, &bounds) - body.way_past(axis, -1, &bounds)) / 2
                });
                self.pass(index, other, [x, y], None);
            }
        }
    }

    /// Passes or collects another body, and says whether that was the response. The side that meets
    /// it leads a move of `by` on `axis`, or else on the axis of most of that move.
    fn pass(&mut self, index: usize, other: usize, by: Pair, axis: Option<usize>) -> bool {
        let axis = axis.unwrap_or(if by[X].abs() >= by[Y].abs() { X } else { Y });
        match self.ask(index, other) {
            _ if !self.boxes.contains(index) => {} // It has been collected itself.
            (Response::Collect, true) => self.collect(index, other),
            (Response::Collect, false) => self.collect(other, index),
            (Response::Pass, _) => {
                self.report_meeting(index, other, Side::facing(axis, by[axis]), Response::Pass)
            }
            _ => return false,
        }
        true
    }

    fn collect(&mut self, collector: usize, index: usize) {
        let (collector, item) = (self.id(collector), self.id(index));
        let kind = self.slots[index].actor.kind;
        self.report(Event::Collected {
            collector,
            item,
            kind,
        });
        if self.events.dry_run {
            // Take it out of the way, as the real run will, but so that it can be put back.
            self.note_for_undo(index);
            self.boxes.remove(index);
        } else {
            self.discard(index);
        }
    }
}
