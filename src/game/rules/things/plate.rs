//! Plates. A machine that is linked to plates follows the shaft only while they are all weighted.

use super::hooks::Hooks;
use crate::game::room::{Room, View};
use crate::game::rules::body::{Body, BodyState};
use crate::game::rules::physics;
use crate::game::rules::snapshot::EventKind;
use crate::game::rules::state::RoomState;

#[derive(Clone, Copy, Debug)]
pub struct Plates;

impl Hooks for Plates {
    const START: Self = Self;

    fn start(&mut self, state: &mut RoomState, room: &Room) {
        self.after_bodies(state, room);
    }

    fn after_bodies(&mut self, state: &mut RoomState, room: &Room) {
        for (index, &plate) in room.plates.iter().enumerate() {
            let weighs = |(nth, body): (usize, &Body)| {
                body.state == BodyState::Free
                    && physics::stands_on(body.rect, plate, state.view)
                    && !(state.view == View::Flat && state.is_afloat(room, nth))
            };
            let down = state.bodies.iter().enumerate().any(weighs);
            if down != (state.plates >> index & 1 != 0) {
                state.plates ^= 1 << index;
                state.emit(EventKind::Plate { down }, physics::middle(plate));
            }
        }
    }
}
