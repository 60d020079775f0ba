//! What the resolver asks of the things that a body moves among.

use super::leg::{Hit, Leg, Time};
use super::rules::Rules;
use crate::collision::bounds::{Bounds, Pair};
use crate::collision::geometry::Side;
use crate::collision::map::TileMap;
use crate::collision::store::TileStore;

/// What a body moves among: a map's tiles alone, or those and a world's actors.
pub trait Obstacles {
    type Store: TileStore;

    /// False if there can be no slopes, so that the resolver is compiled without them.
    const MAY_SLOPE: bool = true;

    fn map(&self) -> &TileMap<'_, Self::Store>;

    /// The first thing that would stop a leg. Asking moves nothing and reports nothing.
    fn first_hit(&mut self, leg: &Leg, rules: &Rules) -> Option<Hit>;

    /// Whether it is already known that nothing is left in the way of the rest of the move.
    fn is_rest_free(&self) -> bool {
        false
    }

    /// The box of the actor with this index.
    fn actor_bounds(&self, _index: usize) -> Bounds {
        Bounds::ZERO
    }

    /// The body is about to go along a leg up to `until`, through whatever does not block it. If
    /// that changes what blocks, this returns the sooner hit at which the leg must now end.
    fn pass(&mut self, _leg: &Leg, _until: Time) -> Option<Hit> {
        None
    }

    /// The body has really gone along a leg up to `until`, and is now at `end`.
    fn travelled(&mut self, leg: &Leg, until: Time, end: &Bounds);

    /// The legs that follow may leave the area that the whole move would sweep in a straight line.
    fn begin_detour(&mut self) {}

    /// Whether the body could push anything at all.
    fn may_push(&self) -> bool {
        false
    }

    /// The body has hit something that it may be able to push.
    fn push(&mut self, _hit: &Hit, _body: &Bounds, _request: PushRequest) -> Pushed {
        Pushed::No
    }

    /// A side of the body has hit something that does not give way.
    fn meet(&mut self, _hit: &Hit, _body: &Bounds, _side: Side) -> Reaction {
        Reaction::StopOrNudge
    }

    /// Whether a solid is pressing the body, so that it must slide off any slope as far as it can.
    fn is_squeezed(&self) -> bool {
        false
    }

    /// Whether the body is being lifted by one that climbs a slope under it.
    fn is_lifted(&self) -> bool {
        false
    }
}

/// What a hit means for the rest of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reaction {
    /// It stops that axis, unless the body can be nudged round it.
    StopOrNudge,
    StopAxis,
    StopBoth,
    /// It no longer blocks, because of something that the body passed on the way.
    GoOn,
}

/// What a body needs of the thing that is in its way.
#[derive(Clone, Copy)]
pub struct PushRequest {
    /// The side of the body that presses on it.
    pub side: Side,
    /// What is left of the body's move, on the one axis that it is pushing along.
    pub onward: Pair,
    /// The move that would take the thing out of the way. Only on a slope is it not `onward`.
    pub needed: Pair,
}

/// Whether an obstacle was pushed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pushed {
    No,
    /// It has gone as far as it can: try the leg again.
    Yes,
    /// It will be pushed once this move has ended here, and then the rest is made as a new move.
    Later,
}
