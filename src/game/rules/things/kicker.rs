//! Kickers: pads that wind up with the shaft, then fire whatever is on them.

use super::coil::Coil;
use super::hooks::Hooks;
use crate::Fixed;
use crate::game::room::{KICKERS, Kicker, Room};
use crate::game::rules::body::{BUNNY, BodyState, Shot};
use crate::game::rules::physics;
use crate::game::rules::snapshot::{EventKind, Snapshot};
use crate::game::rules::state::RoomState;

#[derive(Clone, Copy, Debug)]
pub struct Kickers([Coil; KICKERS]);

impl Hooks for Kickers {
    const START: Self = Self([Coil::SLACK; KICKERS]);

    fn shaft_turned(&mut self, state: &mut RoomState, room: &Room, turn: Fixed) {
        for (kicker, coil) in room.kickers.iter().zip(&mut self.0) {
            coil.tick();
            if turn != Fixed::ZERO && state.engages(kicker.drive) && coil.wind(kicker.drive, turn) {
                kick(state, kicker);
            }
        }
    }

    fn describe(&self, _: &RoomState, room: &Room, snapshot: &mut Snapshot) {
        let springs = room.kickers.iter().zip(&self.0);
        (snapshot.kickers).extend(springs.map(|(kicker, coil)| coil.describe(kicker.drive)));
    }
}

/// Fires whatever is on a kicker. It is moved to the middle first, so that every shot flies alike.
fn kick(state: &mut RoomState, kicker: &Kicker) {
    state.emit(EventKind::Kicked, physics::middle(kicker.spot));
    for index in 0..state.bodies.len() {
        let rect = state.rect_of(index);
        if state.bodies[index].state == BodyState::Free
            && physics::stands_on(rect, kicker.spot, state.view)
        {
            state.shift(
                index,
                physics::resting_in(kicker.spot, state.view).origin - rect.origin,
            );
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
