//! Kickers: pads that wind up with the shaft, then fire whatever is on them.

use super::coil::Coil;
use super::hooks::Hooks;
use crate::game::room::{KICKERS, Kicker, Room, View};
use crate::game::rules::body::{BUNNY, BodyState, Shot};
use crate::game::rules::physics;
use crate::game::rules::snapshot::{EventKind, Snapshot};
use crate::game::rules::state::RoomState;
use crate::{Fixed, centre};

#[derive(Clone, Copy, Debug)]
pub struct Kickers([Coil; KICKERS]);

impl Hooks for Kickers {
    const START: Self = Self([Coil::SLACK; KICKERS]);

    fn shaft_turned(&mut self, state: &mut RoomState, room: &Room, turn: Fixed) {
        for (kicker, coil) in room.kickers.iter().zip(&mut self.0) {
            coil.tick();
            if turn != Fixed::ZERO && state.engages(kicker.drive) && coil.wind(kicker.drive, turn) {
                kick(state, room, kicker);
            }
        }
    }

    fn describe(&self, _: &RoomState, room: &Room, snapshot: &mut Snapshot) {
        let springs = room.kickers.iter().zip(&self.0);
        (snapshot.kickers).extend(springs.map(|(kicker, coil)| coil.describe(kicker.drive)));
    }
}

/// Fires whatever is on a kicker. It is moved to the middle first, so that every shot flies alike.
/// Under water it fires nothing.
#[cold]
#[inline(never)]
fn kick(state: &mut RoomState, room: &Room, kicker: &Kicker) {
    state.emit(EventKind::Kicked, physics::middle(kicker.spot));
    for index in 0..state.bodies.len() {
        let rect = state.rect_of(index);
        if state.bodies[index].state == BodyState::Free
            && physics::stands_on(rect, kicker.spot, state.view)
            && !state.is_immersed(room, index)
        {
            let seat = physics::resting_in(kicker.spot, state.view);
            let mut to_seat = centre(seat) - centre(rect);
            if state.view == View::Upright {
                to_seat.y = seat.max_y() - rect.max_y();
            }
            state.shift(index, to_seat);
            state.change(index, |actor| actor.velocity = kicker.kick);
            let (range, body) = (Fixed::new(kicker.range), &mut state.bodies[index]);
            body.state = BodyState::Flying(Shot {
                range,
                left: range,
                bend: None,
            });
            body.face(kicker.kick, state.view);
            if index == BUNNY {
                state.bunny.legs.launch();
            }
        }
    }
}
