//! What passes between the game and a shell.

pub(crate) mod archive;

use core::ops::{BitOr, Range};

use crate::Fixed;

/// Updates a second.
pub const FRAME_RATE: u32 = 50;
/// The screen's width in pixels.
pub const WIDTH: usize = 400;
/// The screen's height in pixels.
pub const HEIGHT: usize = 240;
/// Bytes in a row of a [`Frame`], of which the first 50 are visible.
pub const ROW_BYTES: usize = 52;
/// Bytes in a [`Frame`].
pub const FRAME_BYTES: usize = ROW_BYTES * HEIGHT;

/// The screen as the Playdate lays it out: the top bit of a byte is leftmost, and 1 is white.
pub type Frame = [u8; FRAME_BYTES];

/// A set of the screen's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rows([u32; 8]);

impl Rows {
    pub(crate) const NONE: Self = Self([0; 8]);

    pub(crate) fn mark(&mut self, rows: Range<usize>) {
        let (mut row, end) = (rows.start, rows.end.min(HEIGHT));
        while row < end {
            let count = (end - row).min(32 - row % 32);
            self.0[row / 32] |= u32::MAX >> (32 - count) << (row % 32);
            row += count;
        }
    }

    /// Whether any of `rows` is in the set.
    pub(crate) fn any_of(self, rows: Range<i32>) -> bool {
        let mut others = Self::NONE;
        others.mark(rows.start.max(0) as usize..rows.end.max(0) as usize);
        self.0
            .iter()
            .zip(others.0)
            .any(|(ours, theirs)| ours & theirs != 0)
    }

    /// Each unbroken run of rows, from the top.
    pub fn runs(self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        core::iter::from_fn(move || {
            let start = self.first_from(end, true)?;
            end = self.first_from(start, false).unwrap_or(HEIGHT);
            Some(start..end)
        })
    }

    /// The first row at or after `row` that is `marked`, or that is not.
    fn first_from(&self, row: usize, marked: bool) -> Option<usize> {
        let mut wanted = u32::MAX << (row % 32);
        for (index, &word) in self.0.iter().enumerate().skip(row / 32) {
            let found = wanted & if marked { word } else { !word };
            if found != 0 {
                return Some(index * 32 + found.trailing_zeros() as usize);
            }
            wanted = u32::MAX;
        }
        None
    }
}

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

    /// This set less `buttons`.
    pub const fn without(self, buttons: Self) -> Self {
        Self(self.0 & !buttons.0)
    }
}

impl BitOr for Buttons {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// All that the game learns of the world in one frame.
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
    /// How long the last frame's work took, in microseconds. Swarm shows it; no rule uses it.
    pub frame_micros: u32,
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
        }
    }
}

/// Something that the system, or the player through its menu, did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SystemEvent {
    /// The system menu opened.
    Pause,
    /// The system menu closed or the device was unlocked. The next draw is of the whole screen.
    Resume,
    /// The device was locked, or is about to sleep.
    Lock,
    /// The game is about to quit.
    Terminate,
    /// The menu's "restart" item.
    RestartRoom,
    /// The menu's "room map" item.
    RoomMap,
    /// The menu's "x-ray" item was ticked or unticked.
    XRay(bool),
}

/// A file could not be read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StorageError;

/// The game's own folder. Nothing here needs to be atomic: saves survive a torn write.
pub trait Storage {
    /// Fills `buffer` from the start of a file and returns how much of it was filled, or `None`
    /// if there is no such file.
    fn read(&mut self, name: &str, buffer: &mut [u8]) -> Result<Option<usize>, StorageError>;

    /// Replaces a file's contents, and returns once they have been flushed.
    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), StorageError>;

    /// Whether a second copy of the game, in another window or browser tab, has changed a file
    /// since this copy read or wrote it. Until that file is read again every [`write`](Self::write)
    /// fails, so that neither copy can save over the other's progress.
    fn changed_elsewhere(&mut self) -> bool {
        false
    }
}

/// How many sounds can play at once.
pub const VOICES: usize = 16;

/// An order to play a sample once, cutting off whatever its voice was playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cue {
    /// Below [`VOICES`].
    pub voice: u8,
    /// An index into [`SAMPLES`](crate::game::SAMPLES).
    pub sample: u8,
    /// Speed and so pitch: 1 is as recorded.
    pub rate: Fixed,
    /// From 0 to 1.
    pub volume: Fixed,
}

/// Where the game stands, for tools that report on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status<'a> {
    /// `title`, `map`, `chapter`, `options`, `my-rooms`, `lab`, `ending`, `results`, a Lab scene's
    /// name, or `room`, which means that the next update is a step of it. While the iris opens and
    /// closes on a room it is `entering` and `leaving`.
    pub screen: &'static str,
    /// The id of the room being played.
    pub room: Option<&'a str>,
    /// How many campaign rooms there are.
    pub rooms: u32,
    /// How many of them are recorded as finished.
    pub finished: u32,
    /// How many of their coins are recorded as found.
    pub coins: u32,
    /// How often the bunny has been lost.
    pub falls: u32,
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    #[test]
    fn runs_are_the_rows_that_were_marked() {
        assert_eq!(Rows::NONE.runs().count(), 0);
        for start in 0..HEIGHT {
            for end in start + 1..=HEIGHT {
                let mut rows = Rows::NONE;
                let mut wanted = std::vec![start..end, end + 1..HEIGHT];
                wanted.retain(|run| !run.is_empty());
                wanted.iter().for_each(|run| rows.mark(run.clone()));
                assert_eq!(rows.runs().collect::<Vec<_>>(), wanted);
            }
        }
    }
}
