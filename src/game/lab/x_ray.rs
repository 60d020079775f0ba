//! X-ray: each actor's box, and the points and tiles that its next move polls, over any world.

use heapless::Vec;

use super::marks::{self, DOT_REACH, pixel, pixels};
use crate::gfx::{Area, Canvas, Spot};
use crate::{Actor, Fixed, Poll, Role, Side, Sides, TileStore, Vector, World, vector};

/// Frames for which a poll stays on the screen. A body crosses a grid line only now and then, and
/// a mark shown for that one frame would be a flash.
const LINGER_FRAMES: u8 = 10;
/// Friction slows a body for a long time before it stops. Below this speed, in pixels a step, its
/// edge is not drawn as leading.
const MIN_SPEED: Fixed = Fixed::ratio(1, 16);

/// The latest poll of one tile, in screen pixels.
#[derive(Clone, Copy)]
pub struct RecentPoll {
    pub tile: Area,
    pub point: Spot,
    pub blocks: bool,
    frames_left: u8,
}

/// The polls of the last few frames.
pub struct XRay {
    polls: Vec<RecentPoll, 96>,
}

impl XRay {
    pub const EMPTY: Self = Self { polls: Vec::new() };

    /// Forgets every poll.
    pub fn clear(&mut self) {
        self.polls.clear();
    }

    /// The polls that are on show, one for each tile.
    pub fn recent_polls(&self) -> &[RecentPoll] {
        &self.polls
    }

    /// Records the polls of the move that each body is about to make. Call it once a frame.
    pub fn watch<S: TileStore, const N: usize, const E: usize>(
        &mut self,
        world: &World<'_, S, N, E>,
    ) {
        self.watch_first(world, watched_count(world.len()));
    }

    /// [`watch`](Self::watch), for only the first `count` actors.
    pub fn watch_first<S: TileStore, const N: usize, const E: usize>(
        &mut self,
        world: &World<'_, S, N, E>,
        count: usize,
    ) {
        self.polls.retain_mut(|mark| {
            mark.frames_left -= 1;
            mark.frames_left > 0
        });
        let map = world.map();
        for (id, body, actor) in world.iter().take(count) {
            map.sweep_observed(
                body,
                next_move(actor, world.blocked(id)),
                actor.rules,
                |poll| {
                    self.record(&poll, pixels(map.cell_rect(poll.tile.cell)));
                },
            );
        }
    }

    fn record(&mut self, poll: &Poll, tile: Area) {
        let mark = RecentPoll {
            tile,
            point: pixel(poll.point),
            blocks: poll.blocks,
            frames_left: LINGER_FRAMES,
        };
        if let Some(old) = self.polls.iter_mut().find(|old| old.tile == tile) {
            // A slope blocks one leg of a move, and is polled again by the leg that climbs it.
            if poll.blocks || !old.blocks || old.frames_left < LINGER_FRAMES {
                *old = mark;
            }
        } else if self.polls.push(mark).is_err()
            && let Some(oldest) = self.polls.iter_mut().min_by_key(|old| old.frames_left)
        {
            *oldest = mark;
        }
    }

    /// Draws over the world's picture, and tells `covered` of each part that it drew on.
    pub fn draw<S: TileStore, const N: usize, const E: usize>(
        &self,
        canvas: &mut Canvas<'_>,
        world: &World<'_, S, N, E>,
        mut covered: impl FnMut(Area),
    ) {
        for mark in &self.polls {
            marks::poll(canvas, mark.tile, mark.point, mark.blocks);
            covered(mark.tile);
        }
        Self::draw_bodies(canvas, world, covered);
    }

    /// Draws only the actors' boxes and the points on their leading edges.
    pub fn draw_bodies<S: TileStore, const N: usize, const E: usize>(
        canvas: &mut Canvas<'_>,
        world: &World<'_, S, N, E>,
        mut covered: impl FnMut(Area),
    ) {
        for (_, body, _) in world.iter().take(watched_count(world.len())) {
            marks::body(canvas, pixels(body));
            covered(pixels(body).inflate(DOT_REACH, DOT_REACH));
        }
        let unless_slow = |speed: Fixed| {
            if speed.abs() < MIN_SPEED {
                Fixed::ZERO
            } else {
                speed
            }
        };
        for (id, body, actor) in world.iter().take(watched_count(world.len())) {
            let by = next_move(actor, world.blocked(id));
            let by = vector(unless_slow(by.x), unless_slow(by.y));
            marks::leading_dots(canvas, pixels(body), by, world.map().tile_size());
        }
    }
}

/// The move that an actor is about to make. Solids pass through tiles, so they poll nothing.
fn next_move(actor: &Actor, blocked: Sides) -> Vector {
    if actor.role != Role::Body {
        return Vector::zero();
    }
    // A body that presses on a wall has just lost its speed on that axis, but will press again.
    let by = actor.velocity + vector(0, actor.gravity);
    let presses =
        |side: &Side| blocked.contains(*side) && by.to_array()[side.axis() as usize] == Fixed::ZERO;
    Side::ALL
        .into_iter()
        .filter(presses)
        .fold(by, |by, side| by + side.toward(MIN_SPEED))
}

/// How many actors are watched: all that a room can hold, but only a few of a crowd,
/// whose marks would hide each other.
const fn watched_count(actors: usize) -> usize {
    if actors <= 24 { actors } else { 8 }
}
