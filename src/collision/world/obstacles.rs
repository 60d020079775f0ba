//! Finds the first tile, solid or body in the way of one leg.

use super::grid::Nearby;
use super::{Actor, Referee, Response, Role, World};
use crate::collision::bounds::{Bounds, X, Y};
use crate::collision::sweep::{Face, Hit, Leg, Time};
use crate::{Obstacle, Rules, TileStore};

/// What one look found in the box that a whole move sweeps, so that its legs need not look again.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    pub nearby: Nearby,
    /// Whether there is surely no tile.
    pub bare: bool,
}

impl Surroundings {
    pub const UNKNOWN: Self = Self {
        nearby: Nearby::MANY,
        bare: false,
    };
}

/// The first actor that a leg meets so far, and its index.
type First = Option<(Time, Face, usize)>;

impl<S: TileStore, const N: usize, const E: usize> World<'_, S, N, E> {
    #[inline]
    pub(super) fn ask(&self, mover: &Actor, other: &Actor) -> (Response, bool) {
        ask(self.referee, mover, other)
    }

    /// The first tile, solid or body that would stop a leg of the body at `index`. `passing` is set
    /// if a body that would not is near the leg.
    #[inline(always)]
    pub(super) fn first_obstacle(
        &self,
        index: usize,
        leg: &Leg,
        rules: &Rules,
        around: &Surroundings,
        passing: &mut bool,
    ) -> Option<Hit> {
        if around.bare && around.nearby.is_empty() {
            return None;
        }
        let Some(known) = around.nearby.known() else {
            return self.search_for_obstacle(index, leg, rules, passing);
        };
        let mut first = None;
        for at in known.iter().map(|&at| usize::from(at)) {
            keep_first(&mut first, self.stops(index, leg, rules, at, passing), at);
        }
        if around.bare {
            return self.hit_on_actor(first);
        }
        self.first_of(first, leg, rules)
    }

    #[inline(never)]
    pub(super) fn search_for_obstacle(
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
    fn stops(
        &self,
        index: usize,
        leg: &Leg,
        rules: &Rules,
        at: usize,
        passing: &mut bool,
    ) -> Option<(Time, Face)> {
        let bounds = self.grid.bounds(at);

        let (mover, other) = (&self.slots[index].actor, &self.slots[at].actor);
        match other.role {
            _ if !mover.shares_layers(other) => None,
            Role::OneWay(closed) => leg.meets_one_way(&bounds, closed, rules),
            Role::Body if !self.ask(mover, other).0.blocks() => {
                *passing = true;
                None
            }
            Role::Body if leg.body.overlaps(&bounds) => closing_face(leg, &bounds),
            Role::Body | Role::Solid => leg.meets(&bounds),
        }
    }

    /// The first thing along a leg: a tile, or an actor for which `meets` has an answer.
    #[inline]
    pub(super) fn first_along(
        &self,
        leg: &Leg,
        rules: &Rules,
        mut meets: impl FnMut(usize, &Bounds) -> Option<(Time, Face)>,
    ) -> Option<Hit> {
        let mut first = None;
        self.grid.search(&leg.body.swept(leg.by), |at, bounds| {
            keep_first(&mut first, meets(at, bounds), at)
        });
        self.first_of(first, leg, rules)
    }

    /// The first tile along a leg, unless this actor comes before it.
    #[inline(never)]
    fn first_of(&self, actor: First, leg: &Leg, rules: &Rules) -> Option<Hit> {
        let mut hit = self.map.first_tile(leg, rules);
        if let Some(actor) = self.hit_on_actor(actor) {
            actor.keep_if_first(&mut hit);
        }
        hit
    }

    #[inline(always)]
    fn hit_on_actor(&self, first: First) -> Option<Hit> {
        let (time, face, at) = first?;
        Some(Hit {
            time,
            face,
            obstacle: Obstacle::Actor(self.id(at)),
            bounds: self.grid.bounds(at),
        })
    }
}

/// Ties go to the lower index, so that the grid's order never shows.
#[inline(always)]
fn keep_first(first: &mut First, met: Option<(Time, Face)>, at: usize) {
    let Some((time, face)) = met else { return };
    match *first {
        Some(best) if (best.0, best.1.rank(), best.2) < (time, face.rank(), at) => {}
        _ => *first = Some((time, face, at)),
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
