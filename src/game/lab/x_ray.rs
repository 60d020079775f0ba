//! X-ray: each actor's box, and the points and tiles that its next move polls, over any world.

use heapless::Vec;

use super::marks::{self, DOT_REACH, pixel, pixels};
use crate::game::room::{Area, Spot};
use crate::gfx::Canvas;
use crate::{Actor, Fixed, Poll, Role, Side, Sides, TileStore, Vector, World, vector};

/// Frames for which a poll stays on the screen. A body crosses a grid line only now and then, and
/// a mark shown for that one frame would be a flash.
const AFTERGLOW: u8 = 10;
/// Friction takes a long time over the last of a speed. Below this an edge is not shown as leading.
const CREEP: Fixed = Fixed::ratio(1, 16);

#[derive(Clone, Copy)]
struct Mark {
    tile: Area,
    point: Spot,
    blocks: bool,
    frames_left: u8,
}

/// The polls of the last few frames.
pub struct XRay {
    marks: Vec<Mark, 96>,
}

impl XRay {
    pub const EMPTY: Self = Self { marks: Vec::new() };

    /// Forgets every poll.
    pub fn clear(&mut self) {
        self.marks.clear();
    }

    /// Watches the move that each body is about to make. Call it once a frame.
    pub fn watch<S: TileStore, const N: usize, const E: usize>(
        &mut self,
        world: &World<'_, S, N, E>,
    ) {
        self.marks.retain_mut(|mark| {
            mark.frames_left -= 1;
            mark.frames_left > 0
        });
        let map = world.map();
        for (id, body, actor) in world.iter().take(followed(world.len())) {
            map.sweep_observed(
                body,
                next_move(actor, world.blocked(id)),
                actor.rules,
                |poll| {
                    self.keep(&poll, pixels(map.cell_rect(poll.tile.cell)));
                },
            );
        }
    }

    fn keep(&mut self, poll: &Poll, tile: Area) {
        let mark = Mark {
            tile,
            point: pixel(poll.point),
            blocks: poll.blocks,
            frames_left: AFTERGLOW,
        };
        if let Some(old) = self.marks.iter_mut().find(|old| old.tile == tile) {
            *old = mark;
        } else if self.marks.push(mark).is_err()
            && let Some(oldest) = self.marks.iter_mut().min_by_key(|old| old.frames_left)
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
        for mark in &self.marks {
            marks::poll(canvas, mark.tile, mark.point, mark.blocks);
            covered(mark.tile);
        }
        for (_, body, _) in world.iter().take(followed(world.len())) {
            marks::body(canvas, pixels(body));
            covered(pixels(body).inflate(DOT_REACH, DOT_REACH));
        }
        let plain = |speed: Fixed| {
            if speed.abs() < CREEP {
                Fixed::ZERO
            } else {
                speed
            }
        };
        for (id, body, actor) in world.iter().take(followed(world.len())) {
            let by = next_move(actor, world.blocked(id));
            let by = vector(plain(by.x), plain(by.y));
            marks::leading_dots(canvas, pixels(body), by, world.map().tile_size());
        }
    }
}

/// The move that an actor is about to make. Solids pass through tiles, so they poll nothing.
fn next_move(actor: &Actor, blocked: Sides) -> Vector {
    if actor.role != Role::Body {
        return Vector::zero();
    }
    // A body that leans on a wall has lost its speed that way, and is about to lean on it again.
    let by = actor.velocity + vector(0, actor.gravity);
    let leans =
        |side: &Side| blocked.contains(*side) && by.to_array()[side.axis() as usize] == Fixed::ZERO;
    Side::ALL
        .into_iter()
        .filter(leans)
        .fold(by, |by, side| by + side.toward(CREEP))
}

/// How many of so many actors are followed: all that a room can hold, but only a few of a crowd,
/// whose marks would hide each other.
const fn followed(actors: usize) -> usize {
    if actors <= 24 { actors } else { 8 }
}
