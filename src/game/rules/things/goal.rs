//! The coin and the way out.

use super::hooks::Hooks;
use crate::centre;
use crate::game::room::Room;
use crate::game::rules::body::BUNNY;
use crate::game::rules::physics;
use crate::game::rules::snapshot::EventKind;
use crate::game::rules::state::RoomState;

#[derive(Clone, Copy, Debug)]
pub struct Goals;

impl Hooks for Goals {
    const START: Self = Self;

    fn after_bodies(&mut self, state: &mut RoomState, room: &Room) {
        if state.bodies[BUNNY].is_lost() {
            return;
        }
        let bunny = state.rect_of(BUNNY);
        let touches = |spot| physics::square(spot, -3).intersects(&bunny);
        if let Some(coin) = room.coin.filter(|&coin| !state.tally.coin && touches(coin)) {
            state.tally.coin = true;
            state.emit(EventKind::Coin, physics::middle(coin));
        }
        if room.bell && touches(room.exit) || physics::square(room.exit, 0).contains(centre(bunny))
        {
            state.tally.finished = true;
            state.emit(EventKind::Finished, physics::middle(room.exit));
        }
    }
}
