//! Steps through a compiled tune by elapsed time, so that slow frames do not drag the tempo. It
//! can also step backwards, for rewinding.

use super::tune::{Chord, Note, TUNE_VOICES, Tune};

/// A frame that is on time, and the unit of [`Note::wait`], in microseconds.
pub const TICK: i32 = 20_000;
/// The silence before a new tune, in which the last one's notes die away.
const PAUSE_BETWEEN_TUNES: i32 = 20 * TICK;
/// The most notes stepped over in one frame. It bounds the work if the tunes are damaged.
const MOST_NOTES: usize = 4 * TUNE_VOICES;

/// A position in a tune.
#[derive(Clone, Copy)]
struct Playhead {
    tune: Tune,
    /// The index of the next note.
    next: usize,
    /// Microseconds until that note is due.
    wait: i32,
    /// The harmony of the last note passed.
    chord: Chord,
}

impl Playhead {
    const fn start(tune: Tune, wait: i32) -> Self {
        Self {
            tune,
            next: 0,
            wait,
            chord: Chord(0),
        }
    }

    /// Moves on by `micros` and plays the notes that fall due. Returns false once a tune that
    /// does not loop has ended.
    fn forward(&mut self, tunes: &[u8], micros: i32, play: &mut dyn FnMut(Note)) -> bool {
        self.wait -= micros;
        if self.wait > 0 {
            return true;
        }
        let notes = self.tune.notes(tunes).unwrap_or_default();
        for _ in 0..MOST_NOTES {
            if self.next >= notes.len() && self.tune != Tune::Flourish {
                self.next = 0;
            }
            let Some(&bytes) = notes.get(self.next) else {
                self.wait = 0;
                return false;
            };
            let note = Note::from_bytes(bytes);
            (self.next, self.chord) = (self.next + 1, note.chord);
            self.wait += i32::from(note.wait) * TICK;
            play(note);
            if self.wait > 0 {
                return true;
            }
        }
        self.wait = 0;
        true
    }

    /// Moves back by `micros` and plays the notes that it passes, latest first.
    fn backward(&mut self, tunes: &[u8], micros: i32, play: &mut dyn FnMut(Note)) {
        let notes = self.tune.notes(tunes).unwrap_or_default();
        let Some(last) = notes.len().checked_sub(1) else {
            return;
        };
        self.wait += micros;
        for _ in 0..MOST_NOTES {
            let previous = self.next.wrapping_sub(1).min(last);
            let note = Note::from_bytes(notes[previous]);
            let gap = i32::from(note.wait) * TICK;
            self.chord = note.chord;
            if self.wait <= gap {
                return;
            }
            (self.next, self.wait) = (previous, self.wait - gap);
            play(note);
        }
        self.wait = 0;
    }
}

/// Plays the looping tune, and the flourish that interrupts it.
pub struct Sequencer {
    tune: Playhead,
    flourish: Option<Playhead>,
}

impl Sequencer {
    pub const STOPPED: Self = Self {
        tune: Playhead::start(Tune::Title, TICK),
        flourish: None,
    };

    pub fn start_flourish(&mut self) {
        self.flourish = Some(Playhead::start(Tune::Flourish, TICK));
    }

    /// The harmony of what is playing.
    pub fn chord(&self) -> Chord {
        self.flourish.unwrap_or(self.tune).chord
    }

    /// Plays `micros` of the flourish if one is under way, or else of the `wanted` tune. A negative
    /// time plays the tune backwards.
    pub fn advance(
        &mut self,
        tunes: &[u8],
        wanted: Option<Tune>,
        micros: i32,
        play: &mut dyn FnMut(Note),
    ) {
        if let Some(flourish) = &mut self.flourish
            && micros >= 0
            && flourish.forward(tunes, micros, play)
        {
            return;
        }
        self.flourish = None;
        let Some(wanted) = wanted else { return };
        if wanted != self.tune.tune {
            self.tune = Playhead::start(wanted, PAUSE_BETWEEN_TUNES);
        }
        if micros >= 0 {
            self.tune.forward(tunes, micros, play);
        } else {
            self.tune.backward(tunes, -micros, play);
        }
    }
}
