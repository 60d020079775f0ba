//! One body on its way through a world: the obstacles that the resolver is given, and what each
//! meeting does.

use core::hint::select_unpredictable;

use super::actor::Response;
use super::broadphase::Nearby;
use super::event::Event;
use super::referee::StatefulReferee;
use super::state::World;
use crate::collision::bounds::{Bounds, X};
use crate::collision::fixed::Fixed;
use crate::collision::geometry::{Side, Sides, Vector};
use crate::collision::map::TileMap;
use crate::collision::store::TileStore;
use crate::collision::sweep::leg::{Hit, Leg, Time};
use crate::collision::sweep::obstacles::{Obstacles, PushRequest, Pushed, Reaction};
use crate::collision::sweep::outcome::Obstacle;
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
    /// A body that climbs a slope under it is taking it up and along.
    Lifted,
    /// It is a pusher that is finding out how far it can go. Nothing is reported.
    Trial,
}

pub(super) struct MovingBody<'w, 'a, S, const N: usize, const E: usize, R> {
    world: &'w mut World<'a, S, N, E, R>,
    index: usize,
    kind: MoveKind,
    /// What is in the area that the whole move sweeps, so that each leg need not search again.
    nearby: &'w mut Nearby,
    no_tiles: bool,
    has_moved: bool,
    /// Whether a leg has gone through an actor that does not block it.
    passing: bool,
    may_push: bool,
    pushes: [u8; 2],
    /// The sides on which a meeting has set the body's velocity.
    pub responded: Sides,
}

impl<'w, 'a, S: TileStore, const N: usize, const E: usize, R: StatefulReferee>
    MovingBody<'w, 'a, S, N, E, R>
{
    #[inline(always)]
    pub fn new(
        world: &'w mut World<'a, S, N, E, R>,
        index: usize,
        kind: MoveKind,
        nearby: &'w mut Nearby,
        no_tiles: bool,
    ) -> Self {
        let (actor, has_referee) = (
            &world.slots[index].actor,
            R::HAS_STATE || world.referee.is_some(),
        );
        Self {
            may_push: kind != MoveKind::Own
                || has_referee
                || actor.carries
                || actor.response == Response::Push,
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

    /// Pushes a body that this one has moved into by itself. That is reported once on each axis.
    fn push_ahead(&mut self, other: usize, body: &Bounds, request: PushRequest) -> Pushed {
        let (world, axis) = (&mut *self.world, usize::from(request.onward[X] == 0));
        match self.pushes[axis] {
            0 if world.ask(self.index, other).0 == Response::Push => {
                world.report_meeting(self.index, other, request.side, Response::Push);
            }
            MAX_PUSHES => return Pushed::No,
            _ => {}
        }
        let mut try_again = false;
        if !world.plan.is_braced_toward(other, request.side) {
            world.set_bounds(self.index, *body);
            let onward = request.onward[axis];
            try_again = world.push_ahead_of(self.index, Side::facing(axis, onward), onward.abs());
            *self.nearby = Nearby::UNKNOWN;
        }
        self.pushes[axis] = if try_again {
            self.pushes[axis] + 1
        } else {
            MAX_PUSHES
        };
        Pushed::Yes
    }
}

impl<S: TileStore, const N: usize, const E: usize, R: StatefulReferee> Obstacles
    for MovingBody<'_, '_, S, N, E, R>
{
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
    fn is_rest_free(&self) -> bool {
        self.no_tiles && self.nearby.is_empty()
    }

    fn actor_bounds(&self, index: usize) -> Bounds {
        self.world.boxes.bounds(index)
    }

    #[inline(always)]
    fn pass(&mut self, leg: &Leg, until: Time) -> Option<Hit> {
        let is_first_leg = !core::mem::replace(&mut self.has_moved, true);
        // Only a referee with state can cut the leg short, so with none the sensors can be reported
        // now. With one, `travelled` reports them.
        if !R::HAS_STATE && self.world.map.table().sensors && self.kind != MoveKind::Trial {
            self.world.sense(self.index, Some((leg, until)));
        }
        if !self.passing || self.kind == MoveKind::Trial {
            return None;
        }
        *self.nearby = Nearby::UNKNOWN; // Some may be collected.
        let sooner = self
            .world
            .pass_through(self.index, leg, until, is_first_leg);
        sooner.filter(|_| R::HAS_STATE)
    }

    #[inline(always)]
    fn travelled(&mut self, leg: &Leg, until: Time, end: &Bounds) {
        let (world, index) = (&mut *self.world, self.index);
        if R::HAS_STATE && world.map.table().sensors && self.kind != MoveKind::Trial {
            world.sense(index, Some((leg, until)));
        }
        if self.passing
            && world.triggers > 0
            && self.kind != MoveKind::Trial
            && world.boxes.contains(index)
        {
            world.set_bounds(index, *end);
            world.report_triggers(index, leg, until, end);
        }
    }

    fn begin_detour(&mut self) {
        *self.nearby = Nearby::UNKNOWN;
    }

    #[inline(always)]
    fn may_push(&self) -> bool {
        self.may_push
    }

    #[inline(never)]
    fn push(&mut self, hit: &Hit, body: &Bounds, request: PushRequest) -> Pushed {
        let (world, index) = (&mut *self.world, self.index);
        let Obstacle::Actor(other) = hit.obstacle else {
            return Pushed::No;
        };
        let other = other.index();
        if self.kind != MoveKind::Own {
            return world.wait_for(other, request, body.overlaps(&world.boxes.bounds(other)));
        }
        if world.would_push(index, other, request.side) && world.boxes.contains(index) {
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
        if R::HAS_STATE && world.slots[other].actor.is_body() && !world.ask(index, other).0.blocks()
        {
            return Reaction::GoOn;
        }
        if hit.time.distance > 0 || !body.overlaps(&world.boxes.bounds(other)) {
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
        // `push_ahead` has already reported a push.
        if response != Response::Push {
            world.report_meeting(index, other, side, response);
        }
        self.responded = self.responded.with(side);
        world.respond(index, other, side.axis() as usize, response)
    }

    fn is_squeezed(&self) -> bool {
        self.kind == MoveKind::Squeezed
    }

    fn is_lifted(&self) -> bool {
        self.kind == MoveKind::Lifted
    }
}

impl<S: TileStore, const N: usize, const E: usize, R: StatefulReferee> World<'_, S, N, E, R> {
    /// Whether a body pushes another that its `side` moves into. A carrier lifts its riders.
    #[inline(always)]
    pub(super) fn would_push(&self, index: usize, other: usize, side: Side) -> bool {
        let (mover, met) = (&self.slots[index].actor, &self.slots[other].actor);
        met.is_body()
            && (mover.carries && met.holds_by(side.opposite())
                || self.ask(index, other).0 == Response::Push)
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

    #[inline(always)]
    pub(super) fn report_meeting(
        &mut self,
        mover: usize,
        other: usize,
        side: Side,
        response: Response,
    ) {
        if self.slots[mover].actor.reports_meetings || self.slots[other].actor.reports_meetings {
            self.report_met(mover, other, side, response);
        }
    }

    #[inline(never)]
    fn report_met(&mut self, mover: usize, other: usize, side: Side, response: Response) {
        let (mover, other) = (self.id(mover), self.id(other));
        self.report(Event::Met {
            mover,
            other,
            side,
            response,
        });
    }
}
