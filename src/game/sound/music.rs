//! The music box: plays notes that were pitched, timed and given voices when they were compiled.
//!
//! Compiled music is each [`Tune`] in order: a little-endian `u16` count, then that many
//! [`Note`]s.

use super::SAMPLES;

/// How many notes can ring at once.
pub const TINE_VOICES: usize = 7;

/// A piece of music.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tune {
    /// For the title, the map and the menus.
    Title,
    /// The first chapter's.
    Cellar,
    /// The second chapter's.
    MarbleFloor,
    /// The third chapter's.
    SpringLoft,
    /// The fourth chapter's.
    BeetleWorks,
    /// The fifth chapter's.
    ClockTower,
    /// For the ending.
    Ending,
    /// Played once when a room is finished, while the other tune waits.
    Flourish,
}

impl Tune {
    /// The name of each in `Source/music`, in order.
    pub const NAMES: [&str; 8] = [
        "title",
        "cellar",
        "marble-floor",
        "spring-loft",
        "beetle-works",
        "clock-tower",
        "ending",
        "flourish",
    ];

    /// The tune of a chapter, counting from 1. Any other number gets the first chapter's.
    pub const fn of_chapter(chapter: u8) -> Self {
        match chapter {
            2 => Self::MarbleFloor,
            3 => Self::SpringLoft,
            4 => Self::BeetleWorks,
            5 => Self::ClockTower,
            _ => Self::Cellar,
        }
    }

    /// This tune's part of the compiled music; nothing if that is cut short.
    fn notes(self, mut music: &[u8]) -> Option<&[[u8; Note::BYTES]]> {
        let mut notes: &[u8] = &[];
        for _ in 0..=self as usize {
            let (count, rest) = music.split_first_chunk()?;
            let length = usize::from(u16::from_le_bytes(*count)) * Note::BYTES;
            (notes, music) = rest.split_at_checked(length)?;
        }
        Some(notes.as_chunks().0)
    }
}

/// One pin on the music box's drum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// Below [`TINE_VOICES`].
    pub voice: u8,
    /// An index into [`SAMPLES`].
    pub sample: u8,
    /// The sample's speed, in steps of [`RATE_STEP`](Self::RATE_STEP).
    pub rate: u16,
    /// In 256ths. A note of no volume is a rest.
    pub volume: u8,
    /// Frames until the next note: 0 within a chord.
    pub wait: u8,
}

impl Note {
    /// The size of a compiled note.
    pub const BYTES: usize = 6;
    /// One step of [`rate`](Self::rate), in 65,536ths.
    pub const RATE_STEP: i32 = 8;

    /// The note as it is compiled.
    pub const fn to_bytes(self) -> [u8; Self::BYTES] {
        let [low, high] = self.rate.to_le_bytes();
        [self.voice, self.sample, low, high, self.volume, self.wait]
    }

    fn from_bytes([voice, sample, low, high, volume, wait]: [u8; Self::BYTES]) -> Self {
        let rate = u16::from_le_bytes([low, high]);
        Self {
            voice,
            sample,
            rate,
            volume,
            wait,
        }
    }

    fn is_playable(self) -> bool {
        usize::from(self.voice) < TINE_VOICES
            && usize::from(self.sample) < SAMPLES.len()
            && self.rate > 0
    }
}

/// A place in a tune.
#[derive(Clone, Copy)]
struct Drum {
    tune: Tune,
    next: usize,
    /// Frames until the next note.
    wait: u8,
}

impl Drum {
    /// A short breath before a tune lets the last one's notes die away.
    const BREATH: u8 = 20;

    const fn start(tune: Tune, wait: u8) -> Self {
        Self {
            tune,
            next: 0,
            wait,
        }
    }

    /// Plucks this frame's notes. Returns false, having plucked none, once the tune is over.
    fn turn(&mut self, music: &[u8], pluck: &mut impl FnMut(Note)) -> bool {
        self.wait = self.wait.saturating_sub(1);
        if self.wait > 0 {
            return true;
        }
        let notes = self.tune.notes(music).unwrap_or_default();
        let first = self.next;
        for bytes in notes.iter().skip(first).take(TINE_VOICES) {
            let note = Note::from_bytes(*bytes);
            (self.next, self.wait) = (self.next + 1, note.wait);
            if note.is_playable() {
                pluck(note);
            }
            if note.wait > 0 {
                break;
            }
        }
        self.next > first
    }
}

pub struct MusicBox {
    tune: Drum,
    flourish: Option<Drum>,
}

impl MusicBox {
    pub const STOPPED: Self = Self {
        tune: Drum::start(Tune::Title, 0),
        flourish: None,
    };

    pub fn flourish(&mut self) {
        self.flourish = Some(Drum::start(Tune::Flourish, 0));
    }

    /// Plays one frame of the flourish, or else of the `wanted` tune, round and round.
    pub fn turn(&mut self, music: &[u8], wanted: Option<Tune>, mut pluck: impl FnMut(Note)) {
        if let Some(flourish) = &mut self.flourish
            && flourish.turn(music, &mut pluck)
        {
            return;
        }
        self.flourish = None;
        let Some(wanted) = wanted else { return };
        if wanted != self.tune.tune {
            self.tune = Drum::start(wanted, Drum::BREATH);
        }
        if !self.tune.turn(music, &mut pluck) {
            self.tune = Drum::start(wanted, 0);
            self.tune.turn(music, &mut pluck);
        }
    }
}
