//! One body on its way through a world: the obstacles that the resolver is given, and what each
//! meeting does.

use core::hint::select_unpredictable;

use super::actor::Response;
use super::broadphase::Nearby;
use super::event::Event;
use super::state::World;
use crate::collision::bounds::{Bounds, X, Y};
use crate::collision::fixed::Fixed;
use crate::collision::geometry::{Side, Sides, Vector};
use crate::collision::map::TileMap;
use crate::collision::store::TileStore;
use crate::collision::sweep::leg::{Hit, Leg, Time};
use crate::collision::sweep::outcome::Obstacle;
use crate::collision::sweep::path::{Obstacles, PushRequest, Pushed, Reaction};
use crate::collision::sweep::poll::NoObserver;
use crate::collision::sweep::rules::Rules;

/// The most pushes that one move makes on an axis. Only slopes can call for more than one.
const MAX_PUSHES: u8 = 8;

/// Why a body is moving. In any move but its own it keeps its velocity, and is never nudged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveKind {
    /// By its velocity, or because the game asked.
    Own,
    /// It is being pushed or carried.
    Passive,
    /// A solid is pushing it up or down, so it slides off slopes.
    Squeezed,
    /// It is a pusher that is finding out how far it can go. Nothing is reported.
    Trial,
}

pub(super) struct MovingBody<'w, 'a, S, const N: usize, const E: usize> {
    world: &'w mut World<'a, S, N, E>,
    index: usize,
    kind: MoveKind,
    /// What is in the area that the whole move sweeps, so that each leg need not search again.
    nearby: &'w mut Nearby,
    no_tiles: bool,
    has_moved: bool,
    /// Whether a leg has gone through an actor that does not block it.
    passing: bool,
    pushes: [u8; 2],
    /// The sides on which a meeting has set the body's velocity.
    pub responded: Sides,
}

impl<'w, 'a, S: TileStore, const N: usize, const E: usize> MovingBody<'w, 'a, S, N, E> {
    #[inline(always)]
    pub fn new(
        world: &'w mut World<'a, S, N, E>,
        index: usize,
        kind: MoveKind,
        nearby: &'w mut Nearby,
        no_tiles: bool,
    ) -> Self {
        Self {
            has_moved: kind != MoveKind::Own && world.plan.parts[index].has_moved,
            world,
            index,
            kind,
            nearby,
            no_tiles,
            passing: false,
            pushes: [0; 2],
            responded: Sides::NONE,
        }
    }

    /// Reports the sensors and the bodies that a leg has gone into, in order.
    #[inline(never)]
    fn report_leg(&mut self, leg: &Leg, until: Time) {
        let (actor, World { map, events, .. }) = (self.world.id(self.index), &mut *self.world);
        map.sense_along(leg, until, |tile| {
            events.push(Event::Sensed {
                actor,
                cell: tile.cell,
            })
        });
        if self.passing {
            self.world
                .pass_through(self.index, leg, until, !self.has_moved);
            *self.nearby = Nearby::MANY; // Some may have been collected.
        }
    }

    /// Pushes a body that this one has moved into by itself. That is reported once on each axis.
    #[inline(never)]
    fn push_ahead(&mut self, other: usize, body: &Bounds, request: PushRequest) -> Pushed {
        let (world, axis) = (&mut *self.world, usize::from(request.onward[X] == 0));
        match self.pushes[axis] {
            0 => world.report_meeting(self.index, other, request.side, Response::Push),
            MAX_PUSHES => return Pushed::No,
            _ => {}
        }
        let mut try_again = false;
        if !world.plan.is_braced_toward(other, request.side) {
            world.shift(self.index, *body);
            let onward = request.onward[axis];
            try_again = world.push_ahead_of(self.index, Side::facing(axis, onward), onward.abs());
            *self.nearby = Nearby::MANY;
        }
        self.pushes[axis] = if try_again {
            self.pushes[axis] + 1
        } else {
            MAX_PUSHES
        };
        Pushed::Yes
    }
}

impl<S: TileStore, const N: usize, const E: usize> Obstacles for MovingBody<'_, '_, S, N, E> {
    type Store = S;

    fn map(&self) -> &TileMap<'_, S> {
        &self.world.map
    }

    #[inline(always)]
    fn first_hit(&mut self, leg: &Leg, rules: &Rules) -> Option<Hit> {
        let (world, index) = (&*self.world, self.index);
        let Some(nearby) = self.nearby.known() else {
            return world.first_obstacle(index, leg, rules, &mut self.passing);
        };
        let mut first = None;
        if !self.no_tiles {
            first = world.map.poll_leg(leg, rules, &mut NoObserver);
        }
        for at in nearby.iter().map(|&at| usize::from(at)) {
            let met = world.stops(index, leg, rules, at, &mut self.passing);
            world.keep_actor_if_first(at, met, &mut first);
        }
        first
    }

    #[inline(always)]
    fn travelled(&mut self, leg: &Leg, until: Time, _end: &Bounds) {
        if (self.passing || self.world.map.table().sensors) && self.kind != MoveKind::Trial {
            self.report_leg(leg, until);
        }
        self.has_moved = true;
    }

    fn begin_detour(&mut self) {
        *self.nearby = Nearby::MANY;
    }

    #[inline(always)]
    fn push(&mut self, hit: &Hit, body: &Bounds, request: PushRequest) -> Pushed {
        let (world, index) = (&mut *self.world, self.index);
        let Obstacle::Actor(other) = hit.obstacle else {
            return Pushed::No;
        };
        let other = other.index();
        if self.kind != MoveKind::Own {
            return world.wait_for(other, request, body.overlaps(&hit.bounds));
        }
        if world.slots[other].actor.is_body()
            && world.ask(index, other).0 == Response::Push
            && world.boxes.contains(index)
        {
            return self.push_ahead(other, body, request);
        }
        Pushed::No
    }

    #[inline(always)]
    fn meet(&mut self, hit: &Hit, body: &Bounds, side: Side) -> Reaction {
        let (world, index) = (&mut *self.world, self.index);
        if !world.boxes.contains(index) {
            return Reaction::StopBoth; // It was collected on the way here.
        }
        let Obstacle::Actor(other) = hit.obstacle else {
            return Reaction::StopOrNudge;
        };
        let other = other.index();
        if !body.overlaps(&hit.bounds) {
            // The body is flush with it, and can only slide along it now.
            self.nearby.forget(other);
        }
        if !world.slots[other].actor.is_body() {
            return Reaction::StopOrNudge;
        }
        if self.kind != MoveKind::Own {
            return Reaction::StopAxis;
        }
        let (response, _) = world.ask(index, other);
        if response != Response::Push {
            world.report_meeting(index, other, side, response); // A push has been reported.
        }
        self.responded = self.responded.with(side);
        world.respond(index, other, side.axis() as usize, response)
    }

    fn is_squeezed(&self) -> bool {
        self.kind == MoveKind::Squeezed
    }
}

impl<S: TileStore, const N: usize, const E: usize> World<'_, S, N, E> {
    /// Gives both bodies their velocities after a meeting that blocks the mover.
    #[inline(always)]
    fn respond(&mut self, index: usize, other: usize, axis: usize, response: Response) -> Reaction {
        let theirs = *self.slots[other].actor.speed_mut(axis);
        let mover = &mut self.slots[index].actor;
        let (own, bounce) = (*mover.speed_mut(axis), mover.bounce);
        match response {
            Response::Stop => {
                mover.velocity = Vector::zero();
                return Reaction::StopBoth;
            }
            Response::Bounce => {
                let theirs_is_faster =
                    theirs.to_bits().unsigned_abs() > own.to_bits().unsigned_abs();
                let faster = select_unpredictable(theirs_is_faster, theirs, own);
                *mover.speed_mut(axis) = faster * -bounce;
                *self.slots[other].actor.speed_mut(axis) = faster;
            }
            _ => *mover.speed_mut(axis) = Fixed::ZERO,
        }
        Reaction::StopAxis
    }

    /// Reports or collects, in order, the bodies that a leg goes into and is not stopped by. On the
    /// first leg of a move, those that the body starts in count too.
    fn pass_through(&mut self, index: usize, leg: &Leg, until: Time, is_first_leg: bool) {
        let mover = self.slots[index].actor;
        self.queue_actors(&leg.body.swept(leg.by), |at, other, bounds| {
            let starts_in = (is_first_leg && leg.body.overlaps(bounds)).then_some(Time::START);
            let time = starts_in.or_else(|| Some(leg.enters(bounds)?.0))?;
            (at != index && other.is_body() && mover.shares_layers(other) && time < until)
                .then_some(time)
        });
        let main_axis = if leg.by[X].abs() >= leg.by[Y].abs() {
            X
        } else {
            Y
        };
        while let Some((_, other)) = self.next_queued() {
            match self.ask(index, other) {
                _ if !self.boxes.contains(index) => {} // It has been collected itself.
                (Response::Collect, true) => self.collect(index, other),
                (Response::Collect, false) => self.collect(other, index),
                (Response::Pass, _) => {
                    let entry = leg.enters(&self.boxes.bounds(other));
                    let side = leg.side(entry.map_or(main_axis, |(_, face)| face.axis()));
                    self.report_meeting(index, other, side, Response::Pass);
                }
                _ => {}
            }
        }
    }

    #[inline(always)]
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

    fn collect(&mut self, collector: usize, index: usize) {
        let (collector, item) = (self.id(collector), self.id(index));
        let kind = self.slots[index].actor.kind;
        self.events.push(Event::Collected {
            collector,
            item,
            kind,
        });
        if self.events.dry_run {
            // Take it out of the way, as the real run will, but so that it can be put back.
            self.note_for_undo(index);
            self.boxes.remove(index);
        } else {
            self.vacate(index);
        }
    }
}
