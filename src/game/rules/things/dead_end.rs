//! Notices when a room has reached one of the dead ends that its maker listed.
//!
//! Telling a player to give up on a room that can still be finished is much worse than saying
//! nothing. So a dead end counts only once the room has settled: the bunny is on its feet or afloat, no
//! ball is moving or about to come back, and nothing is in flight or in a bubble.

use super::hooks::Hooks;
use crate::game::room::{Area, BODY, DeadEnd, Room, Spot, TILE, Terrain, View};
use crate::game::rules::body::{BUNNY, Body, BodyState};
use crate::game::rules::physics::pixel;
use crate::game::rules::snapshot::{BodyKind, Hopeless, Snapshot};
use crate::game::rules::state::RoomState;
use crate::gfx::area;
use crate::{Fixed, Footing, centre};

/// Steps for which the room must have been settled, which is also the time between checks.
const SETTLE_STEPS: u8 = 15;
/// A ball counts as against a wall within this many pixels. The bunny needs [`BODY`] to get behind
/// it, and the rest is a margin for the ball's small bounces.
const AGAINST_WALL: i32 = 6;

#[derive(Clone, Copy, Debug)]
pub struct DeadEnds {
    settled_for: u8,
    reached: Option<Hopeless>,
}

impl Hooks for DeadEnds {
    const START: Self = Self {
        settled_for: 0,
        reached: None,
    };

    fn after_bodies(&mut self, state: &mut RoomState, room: &Room) {
        if room.dead_ends.is_empty() || self.reached.is_some() {
            return;
        }
        let settled = |body: &Body| {
            body.state == BodyState::Free || body.kind == BodyKind::Beetle && body.is_lost()
        };
        self.settled_for = match !state.balls_moved && state.bodies.iter().all(settled) {
            true => self.settled_for.saturating_add(1),
            false => 0,
        };
        let on_foot = state.view == View::Flat
            || state.bunny.paddling
            || state.bunny.legs.footing() == Footing::Ground;
        if self.settled_for >= SETTLE_STEPS && on_foot && state.tipping == 0 {
            self.settled_for = 0;
            let mut dead_ends = room.dead_ends.iter();
            let reached = dead_ends.find(|dead_end| is_reached(dead_end, state, room));
            self.reached = reached.map(cause);
        }
    }

    fn describe(&self, state: &RoomState, _: &Room, snapshot: &mut Snapshot) {
        snapshot.hopeless = self.reached.filter(|_| !state.tally.finished);
    }
}

#[inline(never)]
#[cold]
fn is_reached(dead_end: &DeadEnd, state: &RoomState, room: &Room) -> bool {
    let along = |index: usize| {
        let (phase, travel) = (
            state.movers.get(index)?.phase,
            room.movers.get(index)?.travel,
        );
        Some(phase.min(Fixed::new(2 * travel) - phase))
    };
    let is_past = |(index, pixels)| along(index).is_some_and(|along| along > Fixed::new(pixels));
    let is_stopped_short = |(index, pixels): (usize, i32)| {
        let stopped = room
            .movers
            .get(index)
            .is_some_and(|gate| !state.engages(gate.drive));
        stopped && along(index).is_some_and(|along| along < Fixed::new(pixels))
    };
    let bodies = |kind| state.bodies.iter().filter(move |body| body.kind == kind);
    let beetles_lost = bodies(BodyKind::Beetle).filter(|body| body.is_lost());
    let stuck = |ball: &Body| state.view == View::Flat && is_stuck(room, pixel(centre(ball.rect)));

    (dead_end.despite_no_harm || !state.harmless)
        && (dead_end.area).contains(pixel(centre(state.bodies[BUNNY].rect)))
        && dead_end.ratchet.is_none_or(is_past)
        && dead_end.gate.is_none_or(is_stopped_short)
        && beetles_lost.count() >= dead_end.beetles_lost
        && (!dead_end.balls_stuck || bodies(BodyKind::Ball).all(stuck))
}

fn cause(dead_end: &DeadEnd) -> Hopeless {
    if dead_end.beetles_lost > 0 {
        Hopeless::BeetleLost
    } else if dead_end.balls_stuck {
        Hopeless::BallsStuck
    } else if dead_end.ratchet.is_some() {
        Hopeless::Ratchet
    } else {
        Hopeless::Trapped
    }
}

/// Whether a ball in a flat room, with its middle at `ball`, can never be of use again. As in
/// Sokoban, a ball against a wall can only be pushed along it. It is stuck if that wall runs
/// unbroken to a corner in both directions, and there is nothing along it that could take the ball
/// away or use its weight.
fn is_stuck(room: &Room, ball: Spot) -> bool {
    if !room.levers.is_empty() || !room.bellows.is_empty() {
        return false;
    }
    let is_wall = |tile: Spot| {
        matches!(
            room.terrain_at(tile.x, tile.y),
            Terrain::Earth | Terrain::Moss
        )
    };
    let is_floor = |tile: Spot| {
        matches!(
            room.terrain_at(tile.x, tile.y),
            Terrain::Air | Terrain::Ledge
        )
    };
    let square = |spot: Spot| area(spot.x, spot.y, TILE, TILE);
    let home = ball / TILE;
    let beside_wall = |(x, y): (i32, i32)| {
        let (to_wall, along) = (euclid::vec2(x, y), euclid::vec2(y, x));
        let gap = TILE / 2 - (ball - square(home * TILE).center()).dot(to_wall) - BODY / 2;
        let mut lane = square(home * TILE);
        for way in [along, -along] {
            let mut tile = home;
            while !is_wall(tile) {
                if !is_floor(tile) || !is_wall(tile + to_wall) {
                    return false;
                }
                lane = lane.union(&square(tile * TILE));
                tile += way;
            }
        }
        // The ball's middle stays at least 4 px inside the lane's open side.
        let (middles, reach): (Area, Area) = (lane.inflate(-4, -4), lane.inflate(4, 4));
        let kickers = room.kickers.iter().map(|kicker| &kicker.spot);
        let mut pads = room.plates.iter().chain(kickers);
        gap <= AGAINST_WALL
            && !pads.any(|&pad| square(pad).inflate(2, 2).intersects(&middles))
            && !(room.movers.iter()).any(|mover| mover.swept_area().intersects(&reach))
    };
    [(-1, 0), (1, 0), (0, -1), (0, 1)]
        .into_iter()
        .any(beside_wall)
}
