//! Pushing in chains and carrying, along one direction at a time.
//!
//! A plan starts with the pushers and spreads: whatever is ahead of something that is forced must
//! go as far, less the gap between them, and whatever holds on to something goes as far as it does.
//! The plan is then carried out from the front, each body by an ordinary sweep, so nothing can be
//! pushed into a wall. If a pusher falls short, all is undone and a shorter move is rehearsed.

use core::cmp::Reverse;

use heapless::Vec;

use super::motion::Drive;
use super::{Actor, Response, Role, World};
use crate::collision::bounds::{Bounds, Pair, along};
use crate::collision::sweep::{Face, Leg};
use crate::{Side, TileStore};

/// One actor's part in a plan.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    /// How far it must go to be out of the way, and so pushes others.
    pub forced: i32,
    /// How far it goes if it can.
    pub distance: i32,
    /// Whether what it does to others is yet to be worked out.
    pending: bool,
}

impl Part {
    const NONE: Self = Self {
        forced: 0,
        distance: 0,
        pending: false,
    };
}

/// Room for a plan and for undoing it, kept in the world because the stack has none to spare.
#[derive(Clone, Debug)]
pub(super) struct Shoves<const N: usize> {
    pub parts: [Part; N],
    /// The actors that have a part.
    pub cast: Vec<u16, N>,
    /// Where each actor that a rehearsal has moved was, and how far it had been carried.
    undo: Vec<(u16, Pair, Pair), N>,
    noted: [bool; N],
}

impl<const N: usize> Shoves<N> {
    pub const fn new() -> Self {
        Self {
            parts: [Part::NONE; N],
            cast: Vec::new(),
            undo: Vec::new(),
            noted: [false; N],
        }
    }

    pub fn clear_plan(&mut self) {
        while let Some(index) = self.cast.pop() {
            self.parts[usize::from(index)] = Part::NONE;
        }
    }

    /// Asks an actor to go at least so far.
    pub fn require(&mut self, index: usize, forced: i32, distance: i32) {
        let part = &mut self.parts[index];
        if forced > part.forced || distance > part.distance {
            if part.distance == 0 {
                // Each actor is listed at most once, so there is always room.
                self.cast.push(index as u16).ok();
            }
            let (forced, distance) = (forced.max(part.forced), distance.max(part.distance));
            *part = Part {
                forced,
                distance,
                pending: true,
            };
        }
    }
}

impl<S: TileStore, const N: usize, const E: usize> World<'_, S, N, E> {
    /// Clears up to `distance` ahead of a body that pushes, and leaves the body where it is.
    #[inline(never)]
    pub(super) fn push_ahead_of(&mut self, pusher: usize, side: Side, mut distance: i32) {
        /// A shorter push can only fall short again by turning differently on a slope.
        const TRIES: usize = 4;
        for _ in 0..TRIES {
            self.begin_rehearsal();
            self.push_chain(pusher, side, distance);
            let gone = self.shove(pusher, side, distance);
            self.end_rehearsal(true);
            if gone >= distance {
                return self.push_chain(pusher, side, distance);
            }
            distance = gone;
        }
    }

    fn push_chain(&mut self, pusher: usize, side: Side, distance: i32) {
        self.shoves.require(pusher, distance, distance);
        self.spread_plan(side, Some(pusher));
        for at in 0..self.shoves.cast.len() {
            let index = usize::from(self.shoves.cast[at]);
            if index != pusher {
                self.shove(index, side, self.shoves.parts[index].distance);
            }
        }
        self.shoves.clear_plan();
    }

    /// Works out who else must move, and sorts the cast from the front. A body as the `pusher`
    /// moves only what it is allowed to push; a solid moves everything.
    pub(super) fn spread_plan(&mut self, side: Side, pusher: Option<usize>) {
        let mut settled = false;
        while !settled {
            settled = true;
            let mut at = 0;
            while let Some(&index) = self.shoves.cast.get(at) {
                if core::mem::take(&mut self.shoves.parts[usize::from(index)].pending) {
                    self.spread_from(index.into(), side, pusher);
                    settled = false;
                }
                at += 1;
            }
        }
        let (axis, grid) = (side.axis() as usize, &self.grid);
        let rear = |bounds: Bounds| {
            if side.sign() > 0 {
                bounds.min[axis]
            } else {
                -bounds.max[axis]
            }
        };
        let order = |&index: &u16| (Reverse(rear(grid.bounds(index.into()))), index);
        // An insertion sort: the cast is short, and the library's sort takes kilobytes of stack.
        let cast = &mut self.shoves.cast;
        for sorted in 1..cast.len() {
            let place = cast[..sorted].partition_point(|other| order(other) < order(&cast[sorted]));
            (place..sorted).rev().for_each(|at| cast.swap(at, at + 1));
        }
    }

    fn spread_from(&mut self, index: usize, side: Side, pusher: Option<usize>) {
        let (axis, sign) = (side.axis() as usize, side.sign());
        let carries = self.room_to_carry(index, side);
        let Self {
            grid,
            slots,
            shoves,
            referee,
            ..
        } = self;
        let (from, actor, part) = (grid.bounds(index), &slots[index].actor, shoves.parts[index]);
        let ahead = from.swept(along(axis, sign * part.forced));
        grid.search(&ahead.with_rim(), |at, bounds| {
            let other = &slots[at].actor;
            if !other.is_body() || !actor.shares_layers(other) || from.overlaps(bounds) {
                return;
            }
            let response = |a, b| super::obstacles::ask(*referee, a, b).0;
            let pushable = match pusher {
                Some(pusher) => response(&slots[pusher].actor, other) == Response::Push,
                None => true,
            };
            if !pushable || actor.is_body() && !response(actor, other).blocks() {
                return;
            }
            if ahead.overlaps(bounds) && presents(actor, side, other) {
                let forced = part.forced - from.gap(axis, sign, bounds);
                shoves.require(at, forced, forced);
            } else if pusher != Some(index) && holds_on(other, bounds, actor, &from) {
                shoves.require(at, 0, carries);
            }
        });
    }

    /// How far an actor takes its riders: a crate that a wall sweeps off a lift takes them no farther.
    fn room_to_carry(&self, index: usize, side: Side) -> i32 {
        let (actor, distance) = (&self.slots[index].actor, self.shoves.parts[index].distance);
        if !actor.is_body() {
            return distance;
        }
        let (axis, body) = (side.axis() as usize, self.grid.bounds(index));
        let leg = Leg {
            body,
            by: along(axis, body.allow_along(axis, side.sign() * distance)),
        };
        let wall = self.first_along(&leg, &actor.rules, |at, bounds| {
            let other = &self.slots[at].actor;
            let stands = !other.is_body() && self.shoves.parts[at].distance == 0;
            let blocks =
                stands && actor.shares_layers(other) && presents(other, side.opposite(), actor);
            leg.meets(bounds).filter(|_| blocks)
        });
        let wall = wall.filter(|hit| hit.face == Face::on(axis));
        wall.map_or(distance, |hit| hit.time.distance)
    }

    /// Moves a body that is being pushed or carried, and says how far it went that way.
    pub(super) fn shove(&mut self, index: usize, side: Side, distance: i32) -> i32 {
        if !self.grid.contains(index) {
            return distance;
        }
        let (axis, before) = (side.axis() as usize, self.grid.bounds(index));
        self.note_for_undo(index);
        self.drive(
            index,
            along(axis, before.allow_along(axis, side.sign() * distance)),
            Drive::Shoved,
        );
        (self.grid.bounds(index).min[axis] - before.min[axis]) * side.sign()
    }

    pub(super) fn begin_rehearsal(&mut self) {
        (self.events.rehearsing, self.events.withheld) = (true, false);
    }

    pub(super) fn note_for_undo(&mut self, index: usize) {
        if self.events.rehearsing && !core::mem::replace(&mut self.shoves.noted[index], true) {
            let was = (
                index as u16,
                self.grid.bounds(index).min,
                self.slots[index].carried,
            );
            // Each actor is noted at most once, so there is always room.
            self.shoves.undo.push(was).ok();
        }
    }

    pub(super) fn end_rehearsal(&mut self, undo: bool) {
        self.events.rehearsing = false;
        while let Some((index, place, carried)) = self.shoves.undo.pop() {
            let index = usize::from(index);
            self.shoves.noted[index] = false;
            if undo {
                self.grid.put(index, self.grid.bounds(index).at(place));
                self.slots[index].carried = carried;
            }
        }
    }
}

/// Whether an actor's `side` is closed to a body.
pub(super) fn presents(actor: &Actor, side: Side, body: &Actor) -> bool {
    match actor.role {
        Role::OneWay(closed) => body.rules.stopped_by_one_way(closed, side.opposite()),
        _ => true,
    }
}

/// Whether a body is flush against a carrier with a side that it holds on by.
fn holds_on(body: &Actor, bounds: &Bounds, carrier: &Actor, carrier_bounds: &Bounds) -> bool {
    Side::ALL.into_iter().any(|side| {
        let axis = side.axis() as usize;
        body.holds_by(side)
            && bounds.gap(axis, side.sign(), carrier_bounds) == 0
            && bounds.overlaps_along(1 - axis, carrier_bounds)
            && presents(carrier, side.opposite(), body)
    })
}
