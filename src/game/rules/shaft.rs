//! The shaft: the one axle that the crank turns, and that drives every machine in the room.

use super::input::{RoomInput, direction};
use super::snapshot::EventKind;
use super::state::RoomState;
use crate::game::room::Room;
use crate::platform::Buttons;
use crate::{Fixed, point};

/// Degrees a step that B with Left or Right turns the shaft.
pub const BUTTON_WIND: Fixed = Fixed::new(5);
/// Degrees a step that the shaft turns at most. Any more is dropped.
pub const TOP_SPEED: Fixed = Fixed::new(12);
/// Degrees of slack either way between the crank and the shaft, so that the jitter of a resting
/// hand moves nothing.
const SLACK: Fixed = Fixed::ONE;
/// Degrees between clicks.
const NOTCH: i32 = 30;

const FULL_TURN: Fixed = Fixed::new(360);

#[derive(Clone, Copy, Debug)]
pub(super) struct Shaft {
    pub angle: Fixed,
    slack: Fixed,
    /// The fraction of a degree that has not been added to the tally yet.
    uncounted: Fixed,
}

impl Shaft {
    pub const NEW: Self = Self {
        angle: Fixed::ZERO,
        slack: Fixed::ZERO,
        uncounted: Fixed::ZERO,
    };

    /// How many degrees the input asks the shaft to turn.
    pub fn read(&mut self, input: RoomInput) -> Fixed {
        let slack = self.slack + input.crank;
        self.slack = slack.clamp(-SLACK, SLACK);
        let mut turn = slack - self.slack;
        if input.buttons.contains(Buttons::B) {
            turn +=
                BUTTON_WIND * i32::from(direction(input.buttons, Buttons::LEFT, Buttons::RIGHT));
        }
        turn.clamp(-TOP_SPEED, TOP_SPEED)
    }

    /// Turns the shaft by what the movers have allowed, and reports its clicks.
    #[inline(never)]
    pub fn turn(&mut self, state: &mut RoomState, room: &Room, turn: Fixed) {
        let notch = |angle: Fixed| angle.floor() / NOTCH;
        let before = notch(self.angle);
        let angle = (self.angle + turn).to_bits();
        self.angle = Fixed::from_bits(angle.rem_euclid(FULL_TURN.to_bits()));
        let degrees = self.uncounted + turn.abs();
        state.tally.degrees = state.tally.degrees.saturating_add(degrees.floor() as u32);
        self.uncounted = degrees - Fixed::new(degrees.floor());
        if notch(self.angle) != before {
            let forwards = turn > Fixed::ZERO;
            state.emit(EventKind::Clicked { forwards }, point(0, 0));
            state.report_slipping_ratchet(room, turn);
        }
    }
}
