//! The polled-point sweep: moves a box through a map and says where it stops. docs/sweep.md
//! explains the method with pictures.
//!
//! Every move, in a [`TileMap`] or a [`World`](crate::World), goes the same way:
//!
//! 1. [`free`] may prove that no tile is near. It never finds what blocks.
//! 2. [`resolve`](resolve::resolve) takes the move as straight [`leg`]s. For each, it asks what is
//!    hit first, stops the box flush there, and decides what is left of the move.
//! 3. To find that hit, [`poll`] takes the grid lines that the box's leading edges cross, in order
//!    ([`crossings`]), and gives points along the edge to [`TileMap::get_tile_at`].
//! 4. If a tile does not fill its cell, [`shapes`] says when the box reaches it.
//!
//! A hit stops one axis, unless a [`slope`] or a [`nudge`] turns the box.
//!
//! Inside, lengths are whole numbers of 1/65,536 px, a unit that the comments call a *bit*. The
//! files add their own methods to `TileMap`, `Leg` and `Resolver`.

pub mod crossings;
pub mod free;
pub mod leg;
pub mod nudge;
pub mod obstacles;
pub mod outcome;
pub mod poll;
pub mod resolve;
pub mod rules;
pub mod sensors;
pub mod shapes;
pub mod slope;

use crate::collision::bounds::{Bounds, X, Y, to_pair};
use crate::collision::fixed::Fixed;
use crate::collision::geometry::{Axis, Rect, Vector};
use crate::collision::map::TileMap;
use crate::collision::store::TileStore;
use crate::collision::tile::TileAt;
use leg::{Hit, Leg, Time};
use obstacles::Obstacles;
use outcome::Sweep;
use poll::{NoObserver, Observer, Poll};
use resolve::resolve;
use rules::Rules;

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
    #[inline(always)]
    pub fn sweep(&self, body: Rect, by: Vector, rules: Rules) -> Sweep {
        let (min, size) = (
            to_pair(body.origin.to_vector()),
            to_pair(body.size.to_vector()),
        );
        if self.is_surely_free(min, size, to_pair(by), &rules) {
            return Sweep::free([min[X] + by.x.to_bits(), min[Y] + by.y.to_bits()]);
        }
        self.sweep_tiles(body, by, &rules, NoObserver, None)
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
        let observer: &mut dyn FnMut(Poll) = &mut observer;
        self.sweep_tiles(body, by, &rules, observer, None)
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
        self.sense_at_rest(&Bounds::of(body), &mut sensed);
        self.sweep_tiles(body, by, &rules, NoObserver, Some(&mut sensed))
    }

    #[inline(never)]
    fn sweep_tiles(
        &self,
        body: Rect,
        by: Vector,
        rules: &Rules,
        observer: impl Observer,
        sensed: Option<&mut dyn FnMut(TileAt)>,
    ) -> Sweep {
        let mut tiles = TilesOnly {
            map: self,
            observer,
            sensed,
        };
        let body = Bounds::of(body);
        resolve(&mut tiles, body, body.allow(by), rules)
    }
}

/// The obstacles of a sweep with no world: a map's tiles.
struct TilesOnly<'m, 's, S, O> {
    map: &'m TileMap<'m, S>,
    observer: O,
    sensed: Option<&'s mut dyn FnMut(TileAt)>,
}

impl<S: TileStore, O: Observer> Obstacles for TilesOnly<'_, '_, S, O> {
    type Store = S;

    fn map(&self) -> &TileMap<'_, S> {
        self.map
    }

    #[inline(always)]
    fn first_hit(&mut self, leg: &Leg, rules: &Rules) -> Option<Hit> {
        self.map.poll_leg(leg, rules, &mut self.observer)
    }

    #[inline(always)]
    fn travelled(&mut self, leg: &Leg, until: Time, _: &Bounds) {
        if let Some(sensed) = &mut self.sensed {
            self.map.sense_along(leg, until, sensed);
        }
    }
}
