//! A crowd's commonest move, in one pass: no tile is near, and whatever the body meets simply stops
//! one axis. Like `sweep::slide`, it keeps one clock for the whole move, so nothing is divided or
//! restarted. It ends exactly as `mover` would, and declines any move that is not that plain.

use core::hint::select_unpredictable;

use super::{Response, World};
use crate::collision::bounds::{Bounds, Pair, X, Y};
use crate::{Obstacle, Side, Sweep, TileStore};

/// Speeds are under this many bits, 64 px, so that a tick and an index fit in one number.
const FASTEST: i32 = 1 << 22;
const NO_HIT: i64 = i64::MAX;
const NOBODY: u16 = u16::MAX;

/// The index of the body that stopped each axis.
#[derive(Clone, Copy)]
pub(super) struct Met([u16; 2]);

/// A straight move, timed in ticks: a distance on one axis times the speed on the other.
struct Flight {
    body: Bounds,
    by: Pair,
    /// The ticks in one bit of each axis, negative if the body goes backward on it.
    pace: Pair,
}

impl Flight {
    /// The moves on one axis that bring the body up to another, and that leave it behind.
    #[inline(always)]
    fn reach(&self, axis: usize, other: &Bounds) -> (i32, i32) {
        let low = other.min[axis] - self.body.max[axis];
        let high = other.max[axis] - self.body.min[axis];
        select_unpredictable(self.by[axis] < 0, (high, low), (low, high))
    }

    #[inline(always)]
    fn tick(&self, axis: usize, distance: i32) -> i64 {
        i64::from(distance) * i64::from(self.pace[axis])
    }
}

impl<S: TileStore, const N: usize, const E: usize> World<'_, S, N, E> {
    /// Makes a body's own move, given that the box that it sweeps holds no tile, and no actor but
    /// `nearby`. If it gives `None`, nothing has changed.
    #[inline(never)]
    #[cfg_attr(small_code, optimize(speed))]
    pub(super) fn glide(&mut self, index: usize, by: Pair, nearby: &[u16]) -> Option<Met> {
        let speed = [by[X].abs(), by[Y].abs()];
        if speed[X] | speed[Y] >= FASTEST {
            return None;
        }
        let pace = |axis: usize| speed[1 - axis].max(1) * (by[axis] >> 31 | 1);
        let (body, pace) = (self.grid.bounds(index), [pace(X), pace(Y)]);
        let flight = Flight { body, by, pace };

        // The least of these is the first hit: its tick, then its face's rank, then its index.
        let mut first = NO_HIT;
        for &at in nearby {
            let other = self.grid.bounds(at.into());
            let (x, y) = (flight.reach(X, &other), flight.reach(Y, &other));
            let (enter_x, enter_y) = (flight.tick(X, x.0), flight.tick(Y, y.0));
            let enter = enter_x.max(enter_y);
            // It begins inside that one, or meets it corner to corner.
            if enter < 0 || enter_x == enter_y {
                return None;
            }
            let hit = enter << 17 | i64::from(enter_x < enter_y) << 16 | i64::from(at);
            let grazes = enter >= flight.tick(X, x.1).min(flight.tick(Y, y.1));
            first = first.min(select_unpredictable(grazes, NO_HIT, hit));
        }
        if first == NO_HIT {
            self.grid.shift_to(index, body.moved(by));
            Some(Met([NOBODY; 2]))
        } else if first >> 16 & 1 == 0 {
            self.glide_after::<X>(index, &flight, nearby, first >> 17, first as u16)
        } else {
            self.glide_after::<Y>(index, &flight, nearby, first >> 17, first as u16)
        }
    }

    /// Stops `AXIS` at the body `first`, which is met at `tick`, and carries on along the other.
    #[inline(always)]
    fn glide_after<const AXIS: usize>(
        &mut self,
        index: usize,
        flight: &Flight,
        nearby: &[u16],
        tick: i64,
        first: u16,
    ) -> Option<Met> {
        let (onward, mut gone, mut met) = (1 - AXIS, flight.by, [NOBODY; 2]);
        let response = self.plain_response(index, first)?;
        gone[AXIS] = flight.reach(AXIS, &self.grid.bounds(first.into())).0;
        met[AXIS] = first;

        let mut second = NO_HIT;
        if nearby.len() > 1 {
            let stopped = flight.body.moved(gone);
            for &at in nearby {
                let other = self.grid.bounds(at.into());
                let gap = flight.reach(onward, &other).0;
                let ahead =
                    stopped.overlaps_along(AXIS, &other) & (flight.tick(onward, gap) >= tick);
                let hit = i64::from(gap.abs()) << 16 | i64::from(at);
                second = second.min(select_unpredictable(ahead, hit, NO_HIT));
            }
        }
        let mut again = None;
        if second != NO_HIT {
            // A referee would be asked about this pair as the first meeting leaves it.
            let next = second as u16;
            again = Some(
                self.plain_response(index, next)
                    .filter(|_| self.referee.is_none())?,
            );
            gone[onward] = flight.reach(onward, &self.grid.bounds(next.into())).0;
            met[onward] = next;
        }
        self.stop_at(index, first, AXIS, flight, response);
        if let Some(response) = again {
            self.stop_at(index, met[onward], onward, flight, response);
        }
        self.grid.shift_to(index, flight.body.moved(gone));
        Some(Met(met))
    }

    /// The response of one body to another, if it does no more than stop one axis.
    #[inline(always)]
    fn plain_response(&self, index: usize, at: u16) -> Option<Response> {
        let (mover, other) = (&self.slots[index].actor, &self.slots[usize::from(at)].actor);
        if !other.is_body() || !mover.shares_layers(other) {
            return None;
        }
        let (response, _) = self.ask(mover, other);
        matches!(response, Response::Slide | Response::Bounce).then_some(response)
    }

    #[inline(always)]
    fn stop_at(&mut self, index: usize, at: u16, axis: usize, flight: &Flight, response: Response) {
        let side = Side::facing(axis, flight.by[axis]);
        self.report_meeting(index, at.into(), side, response);
        self.respond(index, at.into(), axis, response);
    }

    /// What became of a glide. Kept apart, so that it costs nothing where nobody asks.
    #[inline(always)]
    pub(super) fn sweep_of(&self, index: usize, by: Pair, Met(met): Met) -> Sweep {
        let obstacle = |at: u16| (at != NOBODY).then(|| Obstacle::Actor(self.id(at.into())));
        Sweep::stopped(
            self.grid.bounds(index).min,
            by,
            [obstacle(met[X]), obstacle(met[Y])],
        )
    }
}
