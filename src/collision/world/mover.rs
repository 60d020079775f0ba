//! One body on its way through a world: the course that its path is given, and what each meeting
//! does to it.

use core::hint::select_unpredictable;

use super::motion::Drive;
use super::obstacles::Surroundings;
use super::{Event, Response, World};
use crate::collision::bounds::{Bounds, X, Y};
use crate::collision::sweep::{Course, Face, Hit, Leg, Reaction, Time, travel};
use crate::{Fixed, Obstacle, Rules, Side, Sweep, TileMap, TileStore, Vector};

struct Mover<'w, 'a, S, const N: usize, const E: usize> {
    world: &'w mut World<'a, S, N, E>,
    index: usize,
    drive: Drive,
    around: Surroundings,
    first_leg: bool,
    /// Whether the leg last asked about comes near anything that the body passes through.
    passing: bool,
    pushed: [bool; 2],
    /// The axes on which a meeting has already settled the body's velocity.
    answered: [bool; 2],
}

impl<S: TileStore, const N: usize, const E: usize> Course for Mover<'_, '_, S, N, E> {
    type Store = S;

    fn map(&self) -> &TileMap<'_, S> {
        &self.world.map
    }

    #[inline(always)]
    fn first_hit(&mut self, leg: &Leg, rules: &Rules) -> Option<Hit> {
        self.passing = false;
        self.world
            .first_obstacle(self.index, leg, rules, &self.around, &mut self.passing)
    }

    #[inline(always)]
    fn travelled(&mut self, leg: &Leg, until: Time) {
        if self.world.map.has_sensors() {
            self.sense(leg, until);
        }
        if self.passing {
            self.pass_through(leg, until);
            self.around = Surroundings::UNKNOWN;
        }
        self.first_leg = false;
    }

    #[inline(always)]
    fn meet(&mut self, hit: &Hit, body: &Bounds, side: Side, left: i32) -> Reaction {
        if !self.world.grid.contains(self.index) {
            return Reaction::Halt; // It was collected on the way here.
        }
        let Obstacle::Actor(other) = hit.obstacle else {
            return Reaction::Wall;
        };
        if !body.overlaps(&hit.bounds) {
            // The body is flush with it, and can only slide along it now.
            self.around.nearby.forget(other.index());
        }
        let (world, axis) = (&mut *self.world, side.axis() as usize);
        let (mover, met) = (
            &world.slots[self.index].actor,
            &world.slots[other.index()].actor,
        );
        if !met.is_body() {
            return Reaction::Wall;
        }
        if self.drive == Drive::Shoved {
            return Reaction::Block;
        }
        let (response, _) = world.ask(mover, met);
        let again = response == Response::Push && self.pushed[axis];
        if !again {
            world.report_meeting(self.index, other.index(), side, response);
        }
        if response == Response::Push && !again {
            self.pushed[axis] = true;
            self.around = Surroundings::UNKNOWN;
            world.grid.shift_to(self.index, *body);
            world.push_ahead_of(self.index, side, left);
            return Reaction::Cleared;
        }
        self.answered[axis] = true;
        self.world
            .respond(self.index, other.index(), axis, response)
    }
}

impl<S: TileStore, const N: usize, const E: usize> Mover<'_, '_, S, N, E> {
    #[inline(never)]
    fn sense(&mut self, leg: &Leg, until: Time) {
        let actor = self.world.id(self.index);
        let World { map, events, .. } = &mut *self.world;
        map.sense_along(leg, until, |cell| {
            events.push(Event::Sensed {
                actor,
                cell: cell.into(),
            })
        });
    }

    /// Reports, in order, the bodies that a leg goes into and is not stopped by.
    #[inline(never)]
    fn pass_through(&mut self, leg: &Leg, until: Time) {
        let mut last = None;
        while let Some((time, other, side)) = self.next_passed(leg, until, last) {
            last = Some((time, other));
            let (world, index) = (&mut *self.world, self.index);
            match world.ask(&world.slots[index].actor, &world.slots[other].actor) {
                (Response::Collect, true) => world.collect(index, other),
                (Response::Collect, false) => world.collect(other, index),
                (response, _) => world.report_meeting(index, other, side, response),
            }
        }
    }

    fn next_passed(
        &self,
        leg: &Leg,
        until: Time,
        after: Option<(Time, usize)>,
    ) -> Option<(Time, usize, Side)> {
        let world = &*self.world;
        let mover = &world.slots[self.index].actor;
        let mut next: Option<(Time, usize, Side)> = None;
        world.grid.search(&leg.body.swept(leg.by), |at, bounds| {
            let other = &world.slots[at].actor;
            if at == self.index || !other.is_body() || !mover.shares_layers(other) {
                return;
            }
            let main_axis = if leg.by[X].abs() >= leg.by[Y].abs() {
                X
            } else {
                Y
            };
            let inside = self.first_leg && leg.body.overlaps(bounds);
            let met = if inside {
                Some((Time::START, Face::on(main_axis)))
            } else {
                leg.meets(bounds)
            };
            if let Some((time, face)) = met
                && time < until
                && Some((time, at)) > after
                && next.is_none_or(|(best, best_at, _)| (time, at) < (best, best_at))
                && !world.ask(mover, other).0.blocks()
            {
                next = Some((time, at, leg.side(face.axis())));
            }
        });
        next.filter(|_| world.grid.contains(self.index))
    }
}

impl<S: TileStore, const N: usize, const E: usize> World<'_, S, N, E> {
    /// Finds where a body's move ends. `answered` is set for each axis on which a meeting has
    /// settled its velocity.
    #[inline(always)]
    pub(super) fn travel(
        &mut self,
        index: usize,
        whole: &Leg,
        rules: &Rules,
        drive: Drive,
        around: &Surroundings,
        answered: &mut [bool; 2],
    ) -> Sweep {
        let mut mover = Mover {
            world: self,
            index,
            drive,
            around: *around,
            first_leg: true,
            passing: false,
            pushed: [false; 2],
            answered: [false; 2],
        };
        let sweep = travel(&mut mover, whole.body, whole.by, rules);
        *answered = mover.answered;
        sweep
    }

    /// Gives both bodies their velocities after a meeting that blocks the mover.
    #[inline(always)]
    pub(super) fn respond(
        &mut self,
        index: usize,
        other: usize,
        axis: usize,
        response: Response,
    ) -> Reaction {
        let theirs = *self.slots[other].actor.speed_mut(axis);
        let mover = &mut self.slots[index].actor;
        let (own, bounce) = (*mover.speed_mut(axis), mover.bounce);
        match response {
            Response::Stop => {
                mover.velocity = Vector::zero();
                return Reaction::Halt;
            }
            Response::Bounce => {
                let faster = select_unpredictable(
                    theirs.to_bits().unsigned_abs() > own.to_bits().unsigned_abs(),
                    theirs,
                    own,
                );
                *mover.speed_mut(axis) = faster * -bounce;
                *self.slots[other].actor.speed_mut(axis) = faster;
            }
            _ => *mover.speed_mut(axis) = Fixed::ZERO,
        }
        Reaction::Block
    }

    #[inline(always)]
    pub(super) fn report_meeting(
        &mut self,
        mover: usize,
        other: usize,
        side: Side,
        response: Response,
    ) {
        if self.slots[mover].actor.reports_meetings || self.slots[other].actor.reports_meetings {
            let (mover, other) = (self.id(mover), self.id(other));
            self.events.push(Event::Met {
                mover,
                other,
                side,
                response,
            });
        }
    }

    fn collect(&mut self, collector: usize, item: usize) {
        let kind = self.slots[item].actor.kind;
        self.events.push(Event::Collected {
            collector: self.id(collector),
            item: self.id(item),
            kind,
        });
        if self.events.rehearsing {
            // Out of the way as it will be for real, but so that it can be put back.
            self.note_for_undo(item);
            self.grid.remove(item);
        } else {
            self.vacate(item);
        }
    }
}
