//! The polled-point sweep: moves a box through a map and says where it stops.
//!
//! A move is made of straight legs (`path`). Each leg takes the grid lines that the box's leading
//! edges cross in order of time (`crossings`), and polls the cells along the edge at each (`poll`).
//! Half-tiles and actors are met by comparing the times at which their faces are reached (`cast`).
//! A move that nothing can turn is polled in a single pass instead (`slide`, or `hop` if it is
//! short), and most moves are proved free before any of that (`shortcut`).

mod cast;
mod crossings;
mod hop;
mod path;
mod poll;
mod rules;
mod sensors;
mod shortcut;
mod slide;

pub(crate) use cast::{Face, Hit, Leg, Time, depth_in_slope};
pub(crate) use path::{Course, Reaction, travel};
pub use poll::{Poll, Polled};
pub use rules::{CornerRule, Rules, Slopes};

use crate::collision::bounds::{Bounds, Pair, X, Y, to_pair, to_point, to_vector};
use crate::{
    ActorId, Axis, Cell, Fixed, Point, Rect, Side, Sides, TileAt, TileMap, TileStore, Vector,
};
use poll::{Observer, Unwatched};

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
    /// Both edges were clear and only its leading corner hit; the [`CornerRule`] decided.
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
    corner_only: bool,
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

    /// A move of `by` that ended at `position`, with what stopped each axis.
    #[inline(always)]
    pub(crate) fn stopped(position: Pair, by: Pair, obstacles: [Option<Obstacle>; 2]) -> Self {
        let side = |axis: usize| {
            let side = Sides::NONE.with(Side::facing(axis, by[axis]));
            core::hint::select_unpredictable(obstacles[axis].is_some(), side, Sides::NONE)
        };
        Self {
            blocked: side(X) | side(Y),
            obstacles,
            ..Self::free(position)
        }
    }

    #[inline]
    fn block(&mut self, axis: usize, side: Side, obstacle: Obstacle) {
        self.blocked = self.blocked.with(side);
        self.obstacles[axis] = Some(obstacle);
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

impl<S: TileStore> TileMap<'_, S> {
    /// Moves a box in a straight line until something stops it flush, then slides it along what
    /// it met. The result is exact at any speed, and the map is not changed.
    ///
    /// The box is taken to start in the open: tiles that it already overlaps do not block it. Its
    /// position, size and move are first clamped to [`MAX_POSITION`](crate::MAX_POSITION),
    /// [`MAX_SIZE`](crate::MAX_SIZE) and [`MAX_MOVE`](crate::MAX_MOVE), and so is its goal.
    ///
    /// ```
    /// use warren::{Outcome, Rules, Tile, TileMap, point, rect, vector};
    ///
    /// let map = TileMap::new([0u8, 0, 0, 0, 1], 5, 8, &[Tile::EMPTY, Tile::SOLID]);
    /// let sweep = map.sweep(rect(0, 0, 6, 6), vector(500, 0), Rules::DEFAULT);
    /// assert_eq!(sweep.position, point(26, 0));
    /// assert_eq!(sweep.outcome(), Outcome::BlockedX);
    /// ```
    #[inline]
    pub fn sweep(&self, body: Rect, by: Vector, rules: Rules) -> Sweep {
        let (min, size) = (
            to_pair(body.origin.to_vector()),
            to_pair(body.size.to_vector()),
        );
        if self.is_surely_free(min, size, to_pair(by), &rules) {
            return Sweep::free([min[X] + by.x.to_bits(), min[Y] + by.y.to_bits()]);
        }
        self.sweep_polling(min, size, to_pair(by), rules)
    }

    /// Kept apart, so that a caller's code holds the shortcut alone.
    #[inline(never)]
    fn sweep_polling(&self, min: Pair, size: Pair, by: Pair, rules: Rules) -> Sweep {
        if self.never_turns(&rules)
            && let Some(sweep) = self.hop(min, size, by, &rules)
        {
            return sweep;
        }
        self.sweep_far(min, size, by, rules)
    }

    /// Kept apart in turn, so that a hop does not set up for it.
    #[inline(never)]
    fn sweep_far(&self, min: Pair, size: Pair, by: Pair, rules: Rules) -> Sweep {
        let body = Rect::new(to_point(min), to_vector(size).to_size());
        let (body, by) = Bounds::of_move(body, to_vector(by));
        if self.never_turns(&rules) {
            return self.slide(&Leg { body, by }, &rules);
        }
        self.sweep_tiles(body, by, &rules, Unwatched, None)
    }

    /// [`sweep`](Self::sweep) along one axis.
    ///
    /// Moving in x and then in y is not the same as one diagonal sweep: it walks an L, and can go
    /// round what the straight line would hit.
    pub fn sweep_along(&self, body: Rect, axis: Axis, distance: Fixed, rules: Rules) -> Sweep {
        let by = match axis {
            Axis::X => Vector::new(distance, Fixed::ZERO),
            Axis::Y => Vector::new(Fixed::ZERO, distance),
        };
        self.sweep(body, by, rules)
    }

    /// [`sweep`](Self::sweep), showing `observer` every polled point, with no shortcut taken. The
    /// result is the same. The order and number of polls may change between versions.
    ///
    /// ```
    /// use warren::{Rules, Tile, TileMap, rect, vector};
    ///
    /// let map = TileMap::new([0u8, 0, 1], 3, 8, &[Tile::EMPTY, Tile::SOLID]);
    /// let mut walls = Vec::new();
    /// map.sweep_observed(rect(0, 0, 8, 8), vector(20, 0), Rules::DEFAULT, |poll| {
    ///     if poll.blocks {
    ///         walls.push(poll.tile.cell.x);
    ///     }
    /// });
    /// assert_eq!(walls, [2]);
    /// ```
    pub fn sweep_observed(
        &self,
        body: Rect,
        by: Vector,
        rules: Rules,
        mut observer: impl FnMut(Poll),
    ) -> Sweep {
        let body = Bounds::of(body);
        let observer: &mut dyn FnMut(Poll) = &mut observer;
        self.sweep_tiles(body, body.allow(by), &rules, observer, None)
    }

    /// [`sweep`](Self::sweep), telling `sensed` of each sensor tile that the box overlaps at its
    /// start or enters on the way, in the order that it does so.
    pub fn sweep_sensing(
        &self,
        body: Rect,
        by: Vector,
        rules: Rules,
        mut sensed: impl FnMut(TileAt),
    ) -> Sweep {
        let body = Bounds::of(body);
        self.sense_at_rest(&body, |cell| sensed(self.get_tile(cell.into())));
        self.sweep_tiles(body, body.allow(by), &rules, Unwatched, Some(&mut sensed))
    }

    #[inline(never)]
    fn sweep_tiles(
        &self,
        body: Bounds,
        by: Pair,
        rules: &Rules,
        observer: impl Observer,
        sensed: Option<&mut dyn FnMut(TileAt)>,
    ) -> Sweep {
        travel(
            &mut AmongTiles {
                map: self,
                observer,
                sensed,
            },
            body,
            by,
            rules,
        )
    }
}

/// A course with nothing on it but tiles.
struct AmongTiles<'m, 's, S, O> {
    map: &'m TileMap<'m, S>,
    observer: O,
    sensed: Option<&'s mut dyn FnMut(TileAt)>,
}

impl<S: TileStore, O: Observer> Course for AmongTiles<'_, '_, S, O> {
    type Store = S;

    fn map(&self) -> &TileMap<'_, S> {
        self.map
    }

    #[inline]
    fn first_hit(&mut self, leg: &Leg, rules: &Rules) -> Option<Hit> {
        self.map.poll_leg(leg, rules, &mut self.observer)
    }

    #[inline]
    fn travelled(&mut self, leg: &Leg, until: Time) {
        if let Some(sensed) = &mut self.sensed {
            self.map
                .sense_along(leg, until, |cell| sensed(self.map.get_tile(cell.into())));
        }
    }
}
