//! One file for each kind of thing. To add a kind, implement [`Hooks`] in a new file, and add it to
//! the list at the bottom of this one.

mod beetle;
mod bellows;
mod coil;
mod dead_end;
mod goal;
pub(super) mod hooks;
mod kicker;
mod lever;
mod plate;
mod tank;

use hooks::Hooks;

use super::snapshot::Snapshot;
use super::state::RoomState;
use crate::Fixed;
use crate::game::room::Room;

/// Declares [`Things`], which has a field for each kind and calls their hooks in the order given.
macro_rules! things {
    ($($field:ident: $kind:ty,)*) => {
        /// The state of every kind of thing.
        #[derive(Clone, Copy, Debug)]
        pub(super) struct Things {
            $($field: $kind,)*
        }

        impl Hooks for Things {
            const START: Self = Self { $($field: <$kind>::START,)* };

            fn start(&mut self, state: &mut RoomState, room: &Room) {
                $(self.$field.start(state, room);)*
            }

            fn shaft_turned(&mut self, state: &mut RoomState, room: &Room, turn: Fixed) {
                $(self.$field.shaft_turned(state, room, turn);)*
            }

            fn before_bodies(&mut self, state: &mut RoomState, room: &Room) {
                $(self.$field.before_bodies(state, room);)*
            }

            fn after_bodies(&mut self, state: &mut RoomState, room: &Room) {
                $(self.$field.after_bodies(state, room);)*
            }

            fn describe(&self, state: &RoomState, room: &Room, snapshot: &mut Snapshot) {
                $(self.$field.describe(state, room, snapshot);)*
            }
        }
    };
}

things! {
    tanks: tank::Tanks,
    beetles: beetle::Beetles,
    kickers: kicker::Kickers,
    bellows: bellows::AllBellows,
    plates: plate::Plates,
    goals: goal::Goals,
    levers: lever::Levers,
    dead_ends: dead_end::DeadEnds,
}
