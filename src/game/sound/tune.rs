//! The tunes, and the form that `warren-assets` compiles them to: each [`Tune`] in order, as a
//! little-endian `u16` count followed by that many [`Note`]s.

use super::samples::SAMPLES;

/// How many notes of a tune can ring at once.
pub const TUNE_VOICES: usize = 8;

/// A piece of music.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tune {
    /// For the title, the map and the menus.
    Title,
    /// The Cellar's.
    Cellar,
    /// The Marble Floor's.
    MarbleFloor,
    /// The Spring Loft's.
    SpringLoft,
    /// The Beetle Works'.
    BeetleWorks,
    /// The Clock Tower's.
    ClockTower,
    /// For the ending.
    Ending,
    /// Played once when a room is finished, while the other tune waits.
    Flourish,
    /// For the opening, once the clock has stopped.
    Lullaby,
    /// The Cistern's.
    Cistern,
}

impl Tune {
    /// The name of each in `Source/music`, in order.
    pub const NAMES: [&str; 10] = [
        "title",
        "cellar",
        "marble-floor",
        "spring-loft",
        "beetle-works",
        "clock-tower",
        "ending",
        "flourish",
        "lullaby",
        "cistern",
    ];

    /// The tune of a chapter, counting from 1. Any other number gets the first chapter's.
    pub const fn of_chapter(chapter: u8) -> Self {
        match chapter {
            2 => Self::MarbleFloor,
            3 => Self::SpringLoft,
            4 => Self::BeetleWorks,
            5 => Self::ClockTower,
            6 => Self::Cistern,
            _ => Self::Cellar,
        }
    }

    /// This tune's part of the compiled tunes, or `None` if they are cut short.
    pub(super) fn notes(self, mut tunes: &[u8]) -> Option<&[[u8; Note::BYTES]]> {
        let mut notes: &[u8] = &[];
        for _ in 0..=self as usize {
            let (count, rest) = tunes.split_first_chunk()?;
            let length = usize::from(u16::from_le_bytes(*count)) * Note::BYTES;
            (notes, tunes) = rest.split_at_checked(length)?;
        }
        Some(notes.as_chunks().0)
    }
}

/// A set of pitch classes: bit 0 is C, bit 1 is C sharp, and so on up to B.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chord(pub u16);

impl Chord {
    /// The chord's notes as MIDI numbers, rising from `lowest`.
    pub(super) fn pitches_from(self, lowest: u8) -> impl Iterator<Item = u8> {
        (lowest..=127).filter(move |pitch| self.0 >> (pitch % 12) & 1 != 0)
    }
}

/// One note or rest of a compiled tune.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// Below [`TUNE_VOICES`].
    pub voice: u8,
    /// An index into [`SAMPLES`].
    pub sample: u8,
    /// A MIDI note number.
    pub pitch: u8,
    /// In 256ths. A rest has volume 0.
    pub volume: u8,
    /// Fiftieths of a second until the next note: 0 if they sound together.
    pub wait: u8,
    /// The harmony from this note until the next.
    pub chord: Chord,
}

impl Note {
    /// The size of a compiled note.
    pub const BYTES: usize = 7;

    /// The note as it is compiled.
    pub const fn to_bytes(self) -> [u8; Self::BYTES] {
        let [low, high] = self.chord.0.to_le_bytes();
        [
            self.voice,
            self.sample,
            self.pitch,
            self.volume,
            self.wait,
            low,
            high,
        ]
    }

    pub(super) fn from_bytes(bytes: [u8; Self::BYTES]) -> Self {
        let [voice, sample, pitch, volume, wait, low, high] = bytes;
        Self {
            voice,
            sample,
            pitch,
            volume,
            wait,
            chord: Chord(u16::from_le_bytes([low, high])),
        }
    }

    /// False for a rest, and for a damaged note that names a voice or sample that does not exist.
    pub(super) fn is_audible(self) -> bool {
        self.volume > 0
            && usize::from(self.voice) < TUNE_VOICES
            && usize::from(self.sample) < SAMPLES.len()
    }
}
