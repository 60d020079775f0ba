//! A body's own moves: the tile sweep's path, with actors and solids on the course as well.

use super::{Actor, ActorId, Event, Referee, Response, Role, World, WorldError};
use crate::bounds::{Bounds, Pair, STILL, X, Y};
use crate::sweep::{Course, Face, Hit, Leg, Reaction, Time, travel};
use crate::{Fixed, Obstacle, Rules, Side, Sweep, TileMap, TileStore, Vector};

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

    /// Sweeps a body against tiles, solids and other bodies. Each meeting has its [`Response`], and
    /// on an axis stopped by a tile or a solid the body's velocity is multiplied by −bounce.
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

    #[inline]
    fn step_body(&mut self, index: usize) -> Sweep {
        let actor = &mut self.slots[index].actor;
        actor.velocity.y += actor.gravity;
        let velocity = actor.velocity;
        let sweep = self.move_body(index, velocity);
        self.slots[index].actor.settle(self.map.tile_size());
        sweep
    }

    #[inline]
    fn move_body(&mut self, index: usize, by: Vector) -> Sweep {
        let body = self.grid.bounds(index);
        let (id, events) = (self.id(index), &mut self.events);
        self.map.sense_at_rest(&body, |cell| {
            events.push(Event::Sensed {
                actor: id,
                cell: cell.into(),
            });
        });
        let sweep = self.drive(index, body.allow(by), Drive::Own);
        let slot = &mut self.slots[index];
        (slot.blocked, slot.carried) = (sweep.blocked, STILL);
        sweep
    }

    /// Moves a body by an amount that is within the limits.
    #[inline]
    pub(super) fn drive(&mut self, index: usize, by: Pair, drive: Drive) -> Sweep {
        let (body, slot) = (self.grid.bounds(index), &self.slots[index]);
        if by == STILL {
            return Sweep::free(body.min);
        }
        let alone = !self.has_company(index, &body.swept(by));
        if alone && !slot.embedded && self.map.is_surely_free(&body, by, &slot.actor.rules) {
            self.grid.shift_to(index, body.moved(by));
            return Sweep::free(body.moved(by).min);
        }
        self.drive_among_things(index, by, drive)
    }

    #[inline]
    fn has_company(&self, index: usize, area: &Bounds) -> bool {
        let mut company = false;
        self.grid.search(area, |other, _| company |= other != index);
        company
    }

    #[inline(never)]
    fn drive_among_things(&mut self, index: usize, by: Pair, drive: Drive) -> Sweep {
        let body = self.grid.bounds(index);
        let mut rules = self.slots[index].actor.rules;
        if drive == Drive::Shoved {
            rules.nudge = 0;
        }
        let allowed = if self.slots[index].embedded {
            self.no_deeper(index, by)
        } else {
            by
        };
        let mut mover = Mover {
            world: self,
            index,
            drive,
            first_leg: true,
            passing: false,
            pushed: [false; 2],
            answered: [false; 2],
        };
        let mut sweep = travel(&mut mover, body, allowed, &rules);
        let answered = mover.answered;
        let end = [sweep.position.x, sweep.position.y].map(Fixed::to_bits);
        self.grid.shift_to(index, body.at(end));
        for axis in [X, Y] {
            if allowed[axis] != by[axis] {
                sweep.blocked = sweep.blocked.with(Side::facing(axis, by[axis]));
            }
        }
        if drive == Drive::Own && !sweep.blocked.is_empty() {
            self.rebound(index, &sweep, answered);
        }
        sweep
    }

    /// Turns a body back on each axis that a wall stopped.
    fn rebound(&mut self, index: usize, sweep: &Sweep, answered: [bool; 2]) {
        let id = self.id(index);
        let actor = &mut self.slots[index].actor;
        for side in Side::ALL {
            let axis = side.axis() as usize;
            if sweep.blocked.contains(side) && !answered[axis] {
                let bounce = actor.bounce;
                let speed = actor.speed_mut(axis);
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

    #[inline]
    fn ask(&self, mover: &Actor, other: &Actor) -> (Response, bool) {
        ask(self.referee, mover, other)
    }

    /// The first tile, solid or body that would stop a leg of the body at `index`, and whether any
    /// body that would not is near the leg.
    pub(super) fn first_obstacle(
        &self,
        index: usize,
        leg: &Leg,
        rules: &Rules,
    ) -> (Option<Hit>, bool) {
        let mover = &self.slots[index].actor;
        let mut passing = false;
        let hit = self.first_along(leg, rules, |at, bounds| {
            let other = &self.slots[at].actor;
            match other.role {
                _ if at == index || !mover.shares_layers(other) => None,
                Role::Solid => leg.meets(bounds),
                Role::OneWay(closed) => leg.meets_one_way(bounds, closed, rules),
                Role::Body if !self.ask(mover, other).0.blocks() => {
                    passing = true;
                    None
                }
                Role::Body if leg.body.overlaps(bounds) => closing_face(leg, bounds),
                Role::Body => leg.meets(bounds),
            }
        });
        (hit, passing)
    }

    /// The first thing along a leg: a tile, or an actor for which `meets` has an answer.
    #[inline]
    pub(super) fn first_along(
        &self,
        leg: &Leg,
        rules: &Rules,
        mut meets: impl FnMut(usize, &Bounds) -> Option<(Time, Face)>,
    ) -> Option<Hit> {
        let mut first: Option<(Hit, usize)> = None;
        self.grid.search(&leg.body.swept(leg.by), |at, bounds| {
            if let Some((time, face)) = meets(at, bounds) {
                let obstacle = Obstacle::Actor(self.id(at));
                let hit = Hit {
                    time,
                    face,
                    obstacle,
                    bounds: *bounds,
                };
                // Ties go to the lower index, so that the grid's order never shows.
                if first.is_none_or(|(best, best_at)| (hit.order(), at) < (best.order(), best_at)) {
                    first = Some((hit, at));
                }
            }
        });
        let mut hit = self.map.first_tile(leg, rules);
        if let Some((actor, _)) = first {
            actor.keep_if_first(&mut hit);
        }
        hit
    }
}

/// The response when `mover` meets `other`, and whether it was the mover's answer.
#[inline]
pub(super) fn ask(referee: Option<Referee>, mover: &Actor, other: &Actor) -> (Response, bool) {
    let answer = referee.and_then(|referee| {
        let own = referee(mover, other).map(|response| (response, true));
        own.or_else(|| referee(other, mover).map(|response| (response, false)))
    });
    answer.unwrap_or((mover.response, true))
}

/// Bodies that already overlap meet only when closing on the axis that would soonest part them.
fn closing_face(leg: &Leg, other: &Bounds) -> Option<(Time, Face)> {
    let way_out = |axis, sign| leg.body.way_past(axis, sign, other);
    let depth = |axis| way_out(axis, -1).min(way_out(axis, 1));
    let closes = |axis: usize| {
        let sign = leg.by[axis].signum();
        sign != 0 && way_out(axis, sign) > way_out(axis, -sign) && depth(axis) <= depth(1 - axis)
    };
    [X, Y]
        .into_iter()
        .find(|&axis| closes(axis))
        .map(|axis| (Time::START, Face::on(axis)))
}

/// One body on its way through a world.
struct Mover<'w, 'a, S, const N: usize, const E: usize> {
    world: &'w mut World<'a, S, N, E>,
    index: usize,
    drive: Drive,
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

    fn first_hit(&mut self, leg: &Leg, rules: &Rules) -> Option<Hit> {
        let (hit, passing) = self.world.first_obstacle(self.index, leg, rules);
        self.passing = passing;
        hit
    }

    fn travelled(&mut self, leg: &Leg, until: Time) {
        let actor = self.world.id(self.index);
        let World { map, events, .. } = &mut *self.world;
        map.sense_along(leg, until, |cell| {
            events.push(Event::Sensed {
                actor,
                cell: cell.into(),
            })
        });
        if self.passing {
            self.pass_through(leg, until);
        }
        self.first_leg = false;
    }

    fn meet(&mut self, hit: &Hit, body: &Bounds, side: Side, left: i32) -> Reaction {
        if !self.world.grid.contains(self.index) {
            return Reaction::Halt; // It was collected on the way here.
        }
        let Obstacle::Actor(other) = hit.obstacle else {
            return Reaction::Wall;
        };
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
            world.grid.shift_to(self.index, *body);
            world.push_ahead_of(self.index, side, left);
            return Reaction::Cleared;
        }
        self.answered[axis] = true;
        self.respond(other.index(), axis, response)
    }
}

impl<S: TileStore, const N: usize, const E: usize> Mover<'_, '_, S, N, E> {
    fn respond(&mut self, other: usize, axis: usize, response: Response) -> Reaction {
        let theirs = *self.world.slots[other].actor.speed_mut(axis);
        let mover = &mut self.world.slots[self.index].actor;
        let (own, bounce) = (*mover.speed_mut(axis), mover.bounce);
        match response {
            Response::Stop => {
                mover.velocity = Vector::zero();
                return Reaction::Halt;
            }
            Response::Bounce => {
                let faster = if theirs.abs() > own.abs() {
                    theirs
                } else {
                    own
                };
                *mover.speed_mut(axis) = faster * -bounce;
                *self.world.slots[other].actor.speed_mut(axis) = faster;
            }
            _ => *mover.speed_mut(axis) = Fixed::ZERO,
        }
        Reaction::Block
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
    fn report_meeting(&mut self, mover: usize, other: usize, side: Side, response: Response) {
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
