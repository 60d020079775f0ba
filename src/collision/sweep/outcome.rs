//! What a sweep returns.

use crate::collision::actor_id::ActorId;
use crate::collision::bounds::{Pair, to_point};
use crate::collision::geometry::{Axis, Cell, Point, Side, Sides};

/// Something that stopped a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The tile in this cell.
    Tile(Cell),
    /// An actor or a solid.
    Actor(ActorId),
}

/// What became of a move, in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Nothing stopped it on either axis.
    Free,
    /// It was stopped in x and kept its whole move in y.
    BlockedX,
    /// It was stopped in y and kept its whole move in x.
    BlockedY,
    /// It was stopped on both axes.
    BlockedBoth,
    /// Both edges were clear and only its leading corner hit; the
    /// [`CornerRule`](crate::CornerRule) decided.
    Corner,
}

/// Where a move ended, and why there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sweep {
    /// The box's top left corner after the move.
    pub position: Point,
    /// The sides of the box that were stopped. `Side::Bottom` means that it landed.
    pub blocked: Sides,
    /// Whether it met a slope or went along one.
    pub on_slope: bool,
    pub(super) corner_only: bool,
    obstacles: [Option<Obstacle>; 2],
}

impl Sweep {
    #[inline(always)]
    pub(crate) const fn free(position: Pair) -> Self {
        Self {
            position: to_point(position),
            blocked: Sides::NONE,
            on_slope: false,
            corner_only: false,
            obstacles: [None, None],
        }
    }

    #[inline]
    pub(super) fn block(&mut self, side: Side, obstacle: Obstacle) {
        self.blocked = self.blocked.with(side);
        self.obstacles[side.axis() as usize] = Some(obstacle);
        self.corner_only = false;
    }

    /// What became of the move, in a word.
    pub const fn outcome(&self) -> Outcome {
        match (self.blocked.along(Axis::X), self.blocked.along(Axis::Y)) {
            _ if self.corner_only => Outcome::Corner,
            (false, false) => Outcome::Free,
            (true, false) => Outcome::BlockedX,
            (false, true) => Outcome::BlockedY,
            (true, true) => Outcome::BlockedBoth,
        }
    }

    /// What stopped the box on an axis; one of them, if several did at once.
    pub const fn obstacle(&self, axis: Axis) -> Option<Obstacle> {
        self.obstacles[axis as usize]
    }
}
