//! How a game makes sound: it asks for samples to be started, and the shell mixes them.

use heapless::Vec;

use crate::Fixed;

/// How many sounds can play at once.
pub const VOICES: usize = 16;
/// [`Cues::play`] leaves the voices below this alone.
const RESERVED_VOICES: u8 = 4;

/// A request to play a sample once. It cuts off whatever its voice was playing, so a cue with a
/// volume of 0 stops a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cue {
    /// Below [`VOICES`].
    pub voice: u8,
    /// An index into the game's [`SAMPLES`](super::Playable::SAMPLES).
    pub sample: u8,
    /// Speed, and so pitch: 1 is as recorded.
    pub rate: Fixed,
    /// From 0 to 1.
    pub volume: Fixed,
}

impl Cue {
    /// Plays `sample` on `voice`, as it was recorded.
    pub fn new(voice: u8, sample: impl Into<u8>) -> Self {
        Self {
            voice,
            sample: sample.into(),
            rate: Fixed::ONE,
            volume: Fixed::ONE,
        }
    }
}

/// The sounds that start in one frame. The shell lends it to each update.
#[derive(Clone, Debug, Default)]
pub struct Cues {
    list: Vec<Cue, VOICES>,
    /// How far [`play`](Self::play) has got through the voices that it uses.
    turn: u8,
}

impl Cues {
    /// No sounds.
    pub const fn new() -> Self {
        Self {
            list: Vec::new(),
            turn: 0,
        }
    }

    /// Plays a sample as it was recorded. Each call takes the next voice from 4 up, so the voices
    /// 0 to 3 are free for music and other sounds that must not be cut off.
    pub fn play(&mut self, sample: impl Into<u8>) {
        self.play_with(sample, Fixed::ONE, Fixed::ONE);
    }

    /// Like [`play`](Self::play), at another speed and volume.
    pub fn play_with(&mut self, sample: impl Into<u8>, rate: Fixed, volume: Fixed) {
        let mut cue = Cue::new(RESERVED_VOICES + self.turn, sample);
        (cue.rate, cue.volume) = (rate, volume);
        self.turn = (self.turn + 1) % (VOICES as u8 - RESERVED_VOICES);
        self.push(cue);
    }

    /// Plays a cue on the voice that it names, in place of any other that this frame gave that
    /// voice. The volume is clamped. A cue with no such voice, or a rate that is not above 0, is
    /// dropped.
    pub fn push(&mut self, mut cue: Cue) {
        if usize::from(cue.voice) < VOICES && cue.rate > Fixed::ZERO {
            cue.volume = cue.volume.clamp(Fixed::ZERO, Fixed::ONE);
            self.list.retain(|other| other.voice != cue.voice);
            // The list has a place for every voice.
            _ = self.list.push(cue);
        }
    }

    /// This frame's cues.
    pub fn as_slice(&self) -> &[Cue] {
        &self.list
    }

    /// Empties the list. The shell does this before each update.
    pub fn clear(&mut self) {
        self.list.clear();
    }
}

/// Declares a game's sounds as an enum, each with the name of its file in `Source/sounds`.
///
/// ```
/// warren::sounds! {
///     enum Sound {
///         Jump = "jump",
///         Coin = "coin",
///     }
/// }
///
/// // This is what to give as `Playable::SAMPLES`.
/// assert_eq!(Sound::SAMPLES, ["jump", "coin"]);
///
/// let mut cues = warren::platform::Cues::new();
/// cues.play(Sound::Coin);
/// assert_eq!(cues.as_slice()[0].sample, 1);
/// ```
#[macro_export]
macro_rules! sounds {
    ($(#[$about:meta])* $visibility:vis enum $name:ident {
        $($(#[$about_sound:meta])* $sound:ident = $file:literal),* $(,)?
    }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        $visibility enum $name { $($(#[$about_sound])* $sound),* }

        impl $name {
            /// The names of the sounds' files, in order.
            $visibility const SAMPLES: &'static [&'static str] = &[$($file),*];
        }

        impl From<$name> for u8 {
            fn from(sound: $name) -> u8 {
                sound as u8
            }
        }
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn play_takes_turns_on_the_unreserved_voices_from_frame_to_frame() {
        let mut cues = Cues::new();
        for voice in (4..VOICES as u8).chain([4, 5]) {
            cues.clear();
            cues.play(7);
            assert_eq!(cues.as_slice(), [Cue::new(voice, 7)]);
        }
    }

    #[test]
    fn a_shell_is_only_given_cues_that_it_can_play() {
        let mut cues = Cues::new();
        cues.push(Cue::new(VOICES as u8, 1));
        cues.play_with(1, Fixed::ZERO, Fixed::ONE);
        assert_eq!(cues.as_slice(), []);
        (0..100).for_each(|_| cues.play_with(1, Fixed::ONE, Fixed::new(9)));
        assert_eq!(cues.as_slice().len(), VOICES - 4);
        assert!(cues.as_slice().iter().all(|cue| cue.volume == Fixed::ONE));
    }
}
