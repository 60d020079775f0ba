//! Finds the first tile, solid or body in the way of one leg.

use super::actor::{Response, Role};
use super::referee::StatefulReferee;
use super::state::World;
use crate::collision::bounds::{Bounds, X, Y};
use crate::collision::store::TileStore;
use crate::collision::sweep::leg::{Face, Hit, Leg, Time};
use crate::collision::sweep::outcome::Obstacle;
use crate::collision::sweep::poll::NoObserver;
use crate::collision::sweep::rules::Rules;
use crate::collision::sweep::shapes::Collider;

impl<S: TileStore, const N: usize, const E: usize, R: StatefulReferee> World<'_, S, N, E, R> {
    /// The response when one body meets another, and whether it was the mover that chose it.
    #[inline(always)]
    pub(super) fn ask(&self, mover: usize, other: usize) -> (Response, bool) {
        let choice = |asked: usize, other: usize| {
            let (actor, other_actor) = (&self.slots[asked].actor, &self.slots[other].actor);
            let response = self
                .state
                .respond((self.id(asked), actor), (self.id(other), other_actor));
            response.or_else(|| self.referee?(actor, other_actor))
        };
        let own = choice(mover, other).map(|response| (response, true));
        let answer = own.or_else(|| choice(other, mover).map(|response| (response, false)));
        answer.unwrap_or((self.slots[mover].actor.response, true))
    }

    /// The first tile, solid or body that would stop a leg of the body at `index`. `passing` is set
    /// if the leg goes through an actor that does not stop it.
    #[inline(never)]
    pub(super) fn first_obstacle(
        &self,
        index: usize,
        leg: &Leg,
        rules: &Rules,
        passing: &mut bool,
    ) -> Option<Hit> {
        self.first_along(leg, rules, |at, _| {
            (at != index).then(|| self.stops(index, leg, rules, at, passing))?
        })
    }

    /// When and where the actor at `at` would stop a leg of the body at `index`.
    #[inline(always)]
    pub(super) fn stops(
        &self,
        index: usize,
        leg: &Leg,
        rules: &Rules,
        at: usize,
        passing: &mut bool,
    ) -> Option<(Time, Face)> {
        let (bounds, other) = (self.boxes.bounds(at), &self.slots[at].actor);
        let entry = leg.enters(&bounds);
        match other.role {
            _ if entry.is_none() && !leg.body.overlaps(&bounds) => None,
            _ if !self.slots[index].actor.shares_layers(other) => None,
            Role::Solid => entry,
            Role::OneWay(side) => Collider::of_box(bounds, Some(side)).stops(leg, rules),
            Role::Body if self.ask(index, at).0.blocks() => {
                entry.or_else(|| closing_face(leg, &bounds))
            }
            Role::Body | Role::Trigger => {
                *passing = true;
                None
            }
        }
    }

    /// The first thing along a leg: a tile, or an actor for which `stops` has an answer.
    #[inline]
    pub(super) fn first_along(
        &self,
        leg: &Leg,
        rules: &Rules,
        mut stops: impl FnMut(usize, &Bounds) -> Option<(Time, Face)>,
    ) -> Option<Hit> {
        let mut first = self.map.poll_leg(leg, rules, &mut NoObserver);
        self.boxes.search(&leg.body.swept(leg.by), |at, bounds| {
            self.keep_actor_if_first(at, stops(at, bounds), &mut first);
        });
        first
    }

    #[inline(always)]
    pub(super) fn keep_actor_if_first(
        &self,
        at: usize,
        met: Option<(Time, Face)>,
        first: &mut Option<Hit>,
    ) {
        if let Some(met) = met {
            Hit::keep_first(first, met, Obstacle::Actor(self.id(at)));
        }
    }
}

/// Bodies that already overlap meet only when closing on the axis that would soonest part them.
#[cold]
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
