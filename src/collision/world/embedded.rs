//! Bodies that find themselves inside a wall or a solid. They are reported, sink no deeper and can
//! ask to be pushed out; they are never moved unasked.

use super::actor::{Role, TriggerFilter};
use super::error::WorldError;
use super::event::Event;
use super::referee::StatefulReferee;
use super::state::World;
use crate::collision::actor_id::ActorId;
use crate::collision::bounds::{
    Bounds, MAX_SIZE, MAX_TILE_SIZE, Pair, STILL, X, Y, along, to_vector,
};
use crate::collision::fixed::Fixed;
use crate::collision::geometry::{Side, Sides, Vector};
use crate::collision::store::TileStore;
use crate::collision::sweep::leg::Time;
use crate::collision::sweep::shapes::Collider;

impl<S: TileStore, const N: usize, const E: usize, R: StatefulReferee> World<'_, S, N, E, R> {
    /// Whether a body overlaps a wall or a solid that blocks it.
    pub fn is_embedded(&self, id: ActorId) -> bool {
        self.body_index(id)
            .is_ok_and(|index| self.is_in_wall(index, &self.boxes.bounds(index)))
    }

    /// Moves a body the shortest way out of the walls and solids that it overlaps, if that is no
    /// more than `within` (at most 256 px) on either axis, and returns the move. Of equal ways it
    /// prefers up. A slope is left along an axis, not at right angles to it. It takes no account of
    /// other bodies.
    ///
    /// ```
    /// use warren::{Actor, Event, Fixed, Tile, TileMap, World, rect, vector};
    ///
    /// let map = TileMap::new([0u8, 1], 1, 8, &[Tile::EMPTY, Tile::SOLID]);
    /// let mut world: World<_, 1> = World::new(map);
    /// let sunk = world.add(rect(0, 2, 8, 8), Actor::BODY)?;
    ///
    /// assert!(matches!(world.next_event(), Some(Event::Embedded { .. })));
    /// assert_eq!(world.push_out(sunk, Fixed::new(4)), Ok(vector(0, -2)));
    /// # Ok::<(), warren::WorldError>(())
    /// ```
    pub fn push_out(&mut self, id: ActorId, within: Fixed) -> Result<Vector, WorldError> {
        let index = self.body_index(id)?;
        let within = within.to_bits().clamp(0, MAX_TILE_SIZE << 16);
        let way = self
            .shortest_way_out(index, within)
            .ok_or(WorldError::NoWayOut)?;
        self.notice_changes();
        let (before, filter) = (
            self.boxes.bounds(index),
            TriggerFilter::of(&self.slots[index].actor),
        );
        self.set_bounds(index, before.moved(way));
        self.report_jump(
            index,
            Some((before, filter)),
            Some((before.moved(way), filter)),
        );
        self.slots[index].embedded = false;
        Ok(to_vector(way))
    }

    /// Tries up and down, then goes sideways until a wall that was in either way is left behind.
    fn shortest_way_out(&self, index: usize, within: i32) -> Option<Pair> {
        let start = self.boxes.bounds(index);
        let length = |way: Pair| i64::from(way[X]).pow(2) + i64::from(way[Y]).pow(2);
        let mut best: Option<Pair> = None;
        for sign in [-1, 1] {
            let limit = start.allow_along(X, sign * within).abs();
            let mut aside = 0;
            while aside <= limit && best.is_none_or(|best| length([aside, 0]) < length(best)) {
                let body = start.moved([sign * aside, 0]);
                let mut nearest = i32::MAX;
                for side in [Side::Top, Side::Bottom] {
                    let depth = self.depth(index, &body, side, within, sign, |wall| {
                        let past = if wall.overlaps(&body) {
                            wall.way_out(&body, X, sign)
                        } else {
                            body.way_past(X, sign, &wall.bounds)
                        };
                        nearest = nearest.min(past);
                    });
                    let way = depth.map(|depth| [sign * aside, side.sign() * depth]);
                    best = way
                        .filter(|&way| best.is_none_or(|best| length(way) < length(best)))
                        .or(best);
                }
                aside = aside.saturating_add(nearest);
            }
        }
        best
    }

    /// How far a box must go toward `side` to be clear, if that is at most `within`. `passed` is
    /// given each wall that it has to go past. Of equally deep walls, that is the one that reaches
    /// farthest in the direction of `lean` on the other axis.
    fn depth(
        &self,
        index: usize,
        body: &Bounds,
        side: Side,
        within: i32,
        lean: i32,
        mut passed: impl FnMut(Collider),
    ) -> Option<i32> {
        let (axis, sign) = (side.axis() as usize, side.sign());
        let limit = body.allow_along(axis, sign * within).abs();
        let mut depth = 0;
        while depth <= limit {
            let moved = body.moved(along(axis, sign * depth));
            let (mut most, mut deepest) = ((0, 0), None);
            self.each_wall(index, &moved, |wall| {
                let ways = (
                    wall.way_out(&moved, axis, sign),
                    wall.way_out(&moved, 1 - axis, lean),
                );
                if ways > most {
                    (most, deepest) = (ways, Some(wall));
                }
            });
            let Some(wall) = deepest else {
                return Some(depth);
            };
            passed(wall);
            depth += most.0;
        }
        None
    }

    /// The part of a move that an embedded body may make, and the sides that are held back. On
    /// each axis it may only head for the nearer way out.
    #[cold]
    pub(super) fn no_deeper(&mut self, index: usize, by: Pair) -> (Pair, Sides) {
        let body = self.boxes.bounds(index);
        if !self.is_in_wall(index, &body) {
            self.slots[index].embedded &= self.events.dry_run;
            return (by, Sides::NONE);
        }
        let (mut allowed, mut held) = (STILL, Sides::NONE);
        for axis in [X, Y].into_iter().filter(|&axis| by[axis] != 0) {
            let side = Side::facing(axis, by[axis]);
            let depth = |side, within| self.depth(index, &body, side, within, 1, |_| {});
            let onward = depth(side, MAX_SIZE << 16);
            if onward.is_some_and(|onward| depth(side.opposite(), onward - 1).is_none()) {
                allowed[axis] = by[axis];
            } else {
                held = held.with(side);
            }
        }
        (allowed, held)
    }

    pub(super) fn check_embedding(&mut self, index: usize) {
        self.slots[index].embedded = self.is_in_wall(index, &self.boxes.bounds(index));
        if self.slots[index].embedded {
            self.report(Event::Embedded {
                actor: self.id(index),
            });
        }
    }

    /// Checks every body in an area where a wall may have appeared.
    pub(super) fn check_embedding_in(&mut self, area: &Bounds) {
        self.queue_actors(area, |_, actor, _| actor.is_body().then_some(Time::START));
        while let Some((_, index)) = self.next_queued() {
            self.check_embedding(index);
        }
    }

    fn is_in_wall(&self, index: usize, body: &Bounds) -> bool {
        let mut inside = false;
        self.each_wall(index, body, |_| inside = true);
        inside
    }

    /// The walls and solids that would block the body at `index`, and that `body` overlaps.
    fn each_wall(&self, index: usize, body: &Bounds, mut found: impl FnMut(Collider)) {
        let actor = &self.slots[index].actor;
        self.map
            .walls_under(*body, actor.rules.blocked_by)
            .for_each(&mut found);
        self.boxes.search(body, |at, &bounds| {
            let other = &self.slots[at].actor;
            if other.role == Role::Solid && actor.shares_layers(other) {
                found(Collider::of_box(bounds, None));
            }
        });
    }
}
