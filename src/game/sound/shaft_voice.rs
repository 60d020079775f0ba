//! The part of the music that the shaft plays. It works like the cylinder of a music box, with six
//! pins to a turn: turning forwards plays rising arpeggios on the tune's current chord, and turning
//! backwards meets the same pins in the opposite order.

use super::tune::Chord;

/// How many of its notes can ring at once.
pub const SHAFT_VOICES: usize = 3;

/// The pins of four turns. Each is a step up the chord's notes, counted from [`LOWEST`].
const PINS: [u8; 24] = [
    0, 1, 2, 3, 4, 5, //
    1, 2, 3, 4, 5, 6, //
    0, 2, 1, 3, 4, 5, //
    2, 3, 4, 5, 6, 7,
];
/// G4, as a MIDI number.
const LOWEST: u8 = 67;
const NOTCHES_PER_PIN: i32 = 2;
/// The fewest frames between notes. Faster cranking skips pins instead of blurring them.
const FEWEST_FRAMES: u8 = 3;

pub struct ShaftVoice {
    /// The cylinder's position, in notches of the shaft.
    notch: i32,
    /// The last pin passed since the previous frame.
    plucked: Option<u8>,
    /// Frames until another note may be played.
    rest: u8,
    /// The voice that played last, below [`SHAFT_VOICES`].
    voice: u8,
}

impl ShaftVoice {
    pub const STILL: Self = Self {
        notch: 0,
        plucked: None,
        rest: 0,
        voice: 0,
    };

    /// Turns the cylinder by one notch.
    pub fn click(&mut self, forwards: bool) {
        // A pin lies just after each even notch, so rocking across it repeats one note.
        let behind = self.notch - i32::from(!forwards);
        let notches = NOTCHES_PER_PIN * PINS.len() as i32;
        self.notch = (behind + i32::from(forwards)).rem_euclid(notches);
        if behind % NOTCHES_PER_PIN == 0 {
            self.plucked = PINS.get((behind / NOTCHES_PER_PIN) as usize).copied();
        }
    }

    /// Ends the frame, and returns the voice and MIDI pitch of the note to play, if there is one.
    pub fn take_note(&mut self, chord: Chord) -> Option<(u8, u8)> {
        self.rest = self.rest.saturating_sub(1);
        let pin = self.plucked.take().filter(|_| self.rest == 0)?;
        let pitch = chord.pitches_from(LOWEST).nth(pin.into())?;
        self.rest = FEWEST_FRAMES;
        self.voice = (self.voice + 1) % SHAFT_VOICES as u8;
        Some((self.voice, pitch))
    }
}
