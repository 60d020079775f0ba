//! Beetles, which walk toward the bunny whenever the shaft turns, in either direction. They never
//! step into water, and one that it catches sits still.

use super::hooks::Hooks;
use crate::game::room::{Room, View};
use crate::game::rules::body::{BUNNY, BodyState};
use crate::game::rules::physics::limit;
use crate::game::rules::snapshot::{BodyKind, EventKind};
use crate::game::rules::state::RoomState;
use crate::{Fixed, Obstacle, Side, centre, vector};

/// Degrees of the shaft, either way, for each pixel that a beetle walks.
const DEGREES_A_PIXEL: i32 = 6;

#[derive(Clone, Copy, Debug)]
pub struct Beetles;

impl Hooks for Beetles {
    const START: Self = Self;

    /// A beetle that the bunny is standing on carries it, and walks toward the side that it is on.
    fn shaft_turned(&mut self, state: &mut RoomState, room: &Room, turn: Fixed) {
        if turn != Fixed::ZERO && !room.beetles.is_empty() {
            Self::walk(state, room, turn);
        }
    }
}

impl Beetles {
    #[inline(never)]
    fn walk(state: &mut RoomState, room: &Room, turn: Fixed) {
        let reach = turn.abs() / DEGREES_A_PIXEL;
        for index in 0..state.bodies.len() {
            let body = state.bodies[index];
            if body.kind != BodyKind::Beetle || body.state != BodyState::Free || body.airborne {
                continue;
            }
            let way = state.rect_of(BUNNY).origin - state.rect_of(index).origin;
            let way = if state.view == View::Upright {
                vector(way.x, 0)
            } else {
                way
            };
            let under = state.world.contact(state.bodies[BUNNY].id, Side::Bottom);
            let ridden = state.view == View::Upright && under == Some(Obstacle::Actor(body.id));
            state.bodies[index].face(way, state.view);
            let step = state.dry_part_of(room, index, limit(way, reach));
            let gone = state.pushing_corks(index, |state| state.shift(index, step));
            if ridden {
                state.shift(BUNNY, vector(gone.x, 0));
            }
            if state.bodies[index].walk(gone) {
                state.emit(EventKind::Scuttled, centre(state.rect_of(index)));
            }
        }
    }
}
