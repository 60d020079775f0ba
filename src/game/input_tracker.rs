//! Turns raw input into what a screen wants: fresh presses, repeats and notches of the crank.

use crate::Fixed;
use crate::platform::{Buttons, Input};

/// Frames for which a direction is held before it repeats, and between repeats.
const REPEAT_AFTER: u8 = 18;
const REPEAT_EVERY: u8 = 6;
/// Degrees of crank that move a cursor by one.
const NOTCH: i32 = 45;
/// Degrees of crank that move the menus' gears on by a frame.
pub const SPIN_STEP: i32 = 10;
/// The number of frames after which every picture that the crank turns has come round.
pub const SPIN_PERIOD: i32 = 12 * 288;

/// What the player did in one frame, as a menu sees it.
#[derive(Clone, Copy, Default)]
pub struct Presses {
    pub confirm: bool,
    pub back: bool,
    /// −1 for left, 1 for right.
    pub across: i32,
    /// −1 for up, 1 for down.
    pub down: i32,
    /// Notches that the crank passed; forwards is positive.
    pub notches: i32,
    /// Frames by which the crank turned the gears.
    pub spun: i32,
}

/// The buttons and crank, remembered from frame to frame.
pub struct InputTracker {
    held: Buttons,
    /// Held since before this screen began, and so not meant for it.
    stale: Buttons,
    unchanged_for: u8,
    toward_notch: Fixed,
    toward_spin: Fixed,
}

impl InputTracker {
    pub const IDLE: Self = Self {
        held: Buttons::NONE,
        stale: Buttons::NONE,
        unchanged_for: 0,
        toward_notch: Fixed::ZERO,
        toward_spin: Fixed::ZERO,
    };

    /// A new screen begins: what is held now counts for nothing until it has been let go.
    pub fn change_screen(&mut self) {
        self.stale = self.held;
        self.toward_notch = Fixed::ZERO;
    }

    /// The system's menu has closed. The A or B that closed it may still be down, and is no press.
    pub fn resume(&mut self) {
        self.held = self.held | Buttons::A | Buttons::B;
        self.stale = self.stale | Buttons::A | Buttons::B;
    }

    /// Takes one frame's buttons, and returns those that have just gone down.
    pub fn take(&mut self, buttons: Buttons) -> Buttons {
        let pressed = buttons.without(self.held);
        self.unchanged_for = match self.unchanged_for {
            _ if buttons != self.held => 0,
            REPEAT_AFTER => REPEAT_AFTER + 1 - REPEAT_EVERY,
            frames => frames + 1,
        };
        self.stale = Buttons::from_bits(self.stale.bits() & buttons.bits());
        self.held = buttons;
        pressed
    }

    /// The buttons that are held for this screen.
    pub fn held(&self) -> Buttons {
        self.held.without(self.stale)
    }

    /// What the frame just taken means to a menu.
    pub fn presses(&mut self, pressed: Buttons, input: Input) -> Presses {
        let moving = if self.unchanged_for == REPEAT_AFTER {
            self.held()
        } else {
            pressed
        };
        let way = |less, more| i32::from(moving.contains(more)) - i32::from(moving.contains(less));
        Presses {
            confirm: pressed.contains(Buttons::A),
            back: pressed.contains(Buttons::B),
            across: way(Buttons::LEFT, Buttons::RIGHT),
            down: way(Buttons::UP, Buttons::DOWN),
            notches: count_off(&mut self.toward_notch, input.crank, NOTCH),
            spun: count_off(&mut self.toward_spin, input.crank, SPIN_STEP),
        }
    }
}

/// Adds `turn` to `sum` and takes whole steps out of it. A step back is as far off as a step on,
/// so a trembling hand moves nothing.
fn count_off(sum: &mut Fixed, turn: Fixed, degrees: i32) -> i32 {
    let (bits, step) = (
        sum.to_bits() + turn.to_bits(),
        Fixed::new(degrees).to_bits(),
    );
    *sum = Fixed::from_bits(bits % step);
    bits / step
}
