//! The player's input to one step, and what its buttons ask of the bunny.

use crate::platform::Buttons;
use crate::{Fixed, Footing, Pad, Platformer};

/// Steps after B is let go during which the direction that was winding the shaft does not walk.
/// Two thumbs never lift at the same moment, and on moss one step the wrong way is a fall.
const WINDING_GRACE: u8 = 6;

/// Steps for which a press is remembered, for a hop out of the water.
const HOP_BUFFER: u8 = 5;

/// The player's input to one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoomInput {
    /// The buttons held.
    pub buttons: Buttons,
    /// Degrees of crank, after the direction and sensitivity options.
    pub crank: Fixed,
}

impl RoomInput {
    /// No button and no crank.
    pub const NONE: Self = Self {
        buttons: Buttons::NONE,
        crank: Fixed::ZERO,
    };
}

/// What the bunny has besides its body: its controller, and the timers of its poses.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bunny {
    pub legs: Platformer,
    /// The buttons of the last step.
    held: Buttons,
    /// Whether the Up that is held began as a hop rather than as a climb.
    up_hops: bool,
    /// The direction last used to wind, and for how much longer it does not walk.
    winding: (i8, u8),
    /// Steps for which the last press of a hop still counts, if it has not been used.
    pub hop_wanted: u8,
    /// Whether the water is holding it up.
    pub paddling: bool,
    /// Whether it moved in the last step.
    pub moving: bool,
    /// Steps left of the landing pose.
    pub landing: u8,
    /// Steps left of the pushing pose.
    pub pushing: u8,
}

impl Bunny {
    pub const NEW: Self = Self {
        legs: Platformer::new(),
        held: Buttons::NONE,
        up_hops: false,
        winding: (0, 0),
        hop_wanted: 0,
        paddling: false,
        moving: false,
        landing: 0,
        pushing: 0,
    };

    /// Turns the buttons into input for the controller. Also returns whether A has just gone down.
    pub fn read(&mut self, buttons: Buttons) -> (Pad, bool) {
        let pressed = buttons.without(self.held);
        self.held = buttons;
        let winds = buttons.contains(Buttons::B);
        let mut x = direction(buttons, Buttons::LEFT, Buttons::RIGHT);
        self.winding = match self.winding {
            _ if winds => (x, WINDING_GRACE),
            (way, left) if way == x => (way, left.saturating_sub(1)),
            _ => (0, 0),
        };
        if self.winding.1 > 0 {
            x = 0;
        }
        let clinging = matches!(self.legs.footing(), Footing::Cling(_));
        self.up_hops = (self.up_hops || pressed.contains(Buttons::UP))
            && buttons.contains(Buttons::UP)
            && !clinging;
        let hops = pressed.contains(Buttons::A) || self.up_hops && pressed.contains(Buttons::UP);
        self.hop_wanted = match hops {
            true => HOP_BUFFER,
            false => self.hop_wanted.saturating_sub(1),
        };
        let y = direction(buttons, Buttons::UP, Buttons::DOWN);
        let pad = Pad {
            grab: true,
            coast: winds,
            ..Pad::new(x, y, buttons.contains(Buttons::A) || self.up_hops)
        };
        (pad, pressed.contains(Buttons::A))
    }
}

/// −1, 0 or 1 from two opposed buttons.
pub(super) fn direction(buttons: Buttons, less: Buttons, more: Buttons) -> i8 {
    i8::from(buttons.contains(more)) - i8::from(buttons.contains(less))
}
