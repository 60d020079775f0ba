//! What a game is told in each frame: the buttons, the crank and the passing of time.

use core::ops::BitOr;

use crate::Fixed;

/// A set of buttons, with the Playdate's own bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons(u8);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);
    /// Left on the d-pad.
    pub const LEFT: Self = Self(1);
    /// Right on the d-pad.
    pub const RIGHT: Self = Self(2);
    /// Up on the d-pad.
    pub const UP: Self = Self(4);
    /// Down on the d-pad.
    pub const DOWN: Self = Self(8);
    /// The B button.
    pub const B: Self = Self(16);
    /// The A button.
    pub const A: Self = Self(32);

    /// The buttons whose bits are set; other bits are ignored.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 63)
    }

    /// The buttons' bits.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether every one of `buttons` is in the set.
    pub const fn contains(self, buttons: Self) -> bool {
        self.0 & buttons.0 == buttons.0
    }

    /// This set less `buttons`. `now.without(last_frame)` is the buttons that have just gone down.
    pub const fn without(self, buttons: Self) -> Self {
        Self(self.0 & !buttons.0)
    }

    /// Which way the d-pad points across: -1 is left, 1 is right, and 0 is neither or both.
    pub const fn x(self) -> i8 {
        self.contains(Self::RIGHT) as i8 - self.contains(Self::LEFT) as i8
    }

    /// Which way the d-pad points down: -1 is up, 1 is down, and 0 is neither or both.
    pub const fn y(self) -> i8 {
        self.contains(Self::DOWN) as i8 - self.contains(Self::UP) as i8
    }
}

impl BitOr for Buttons {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The input for one frame. A replay records all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// The buttons that are held, or were pressed since the last frame.
    pub buttons: Buttons,
    /// Degrees that the crank has turned since the last frame; clockwise is positive.
    pub crank: Fixed,
    /// Whether the crank is folded away.
    pub docked: bool,
    /// The system's Reduce Flashing setting.
    pub reduce_flashing: bool,
    /// How long the last frame's work took, in microseconds. It is for showing to the player, and
    /// is 0 on the desktop unless [`shows_frame_time`](super::Playable::shows_frame_time).
    pub frame_micros: u32,
    /// How many frames were due since the last update, but did not run because the machine was too
    /// slow. It is 0 at full speed and at most 10. The time since the last update is
    /// `1 + missed_frames` fiftieths of a second, so music that advances by this keeps its tempo.
    pub missed_frames: u8,
}

impl Input {
    /// Buttons and crank, with the crank out and nothing else set.
    pub const fn new(buttons: Buttons, crank: Fixed) -> Self {
        Self {
            buttons,
            crank,
            docked: false,
            reduce_flashing: false,
            frame_micros: 0,
            missed_frames: 0,
        }
    }
}
