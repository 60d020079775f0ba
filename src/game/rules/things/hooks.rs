//! The points in a step at which a kind of thing can act.

use crate::Fixed;
use crate::game::room::Room;
use crate::game::rules::snapshot::Snapshot;
use crate::game::rules::state::RoomState;

/// The rules of one kind of thing. The type that implements this holds whatever all the things of
/// that kind must remember from step to step, and a rewind restores it along with everything else.
pub(in crate::game::rules) trait Hooks: Copy {
    /// Its state at the start of a room.
    const START: Self;

    /// Called when the room starts, after the movers and bodies have been added.
    fn start(&mut self, _state: &mut RoomState, _room: &Room) {}

    /// Called each step, after the movers have moved. `turn` is the degrees that the shaft turned,
    /// which is often zero.
    fn shaft_turned(&mut self, _state: &mut RoomState, _room: &Room, _turn: Fixed) {}

    /// Called each step, just before the bodies move.
    fn before_bodies(&mut self, _state: &mut RoomState, _room: &Room) {}

    /// Called each step, after everything has moved.
    fn after_bodies(&mut self, _state: &mut RoomState, _room: &Room) {}

    /// Fills in its part of a snapshot.
    fn describe(&self, _state: &RoomState, _room: &Room, _snapshot: &mut Snapshot) {}
}
