//! Pins a score onto the music box's drum: gives each note a time, a sample, a rate and a voice,
//! so that the game has nothing left to work out.

use anyhow::{Result, ensure};
use warren::game::FRAME_RATE;
use warren::game::internals::{Note, TINE_VOICES};

use super::score::{Part, Score};
use crate::sounds::Sample;

/// The tine samples and the MIDI numbers of their notes, which are all A.
const TINES: [(&str, i32); 3] = [("tine-low", 69), ("tine-middle", 81), ("tine-high", 93)];
/// Any other sample plays as it was recorded at C6.
const OTHER_PITCH: i32 = 84;
/// How loud a note is, in hundredths: on a bar's first step, in its middle, and elsewhere.
const STRESSES: [u32; 3] = [100, 92, 84];

/// A note at its place in the tune, in frames.
struct Pluck {
    start: usize,
    end: usize,
    note: Note,
}

/// The tune's notes in order. Their waits add up to its length.
pub fn arrange(file: &str, score: &Score, samples: &[Sample]) -> Result<Vec<Note>> {
    let mut plucks = Vec::new();
    let mut now = 0;
    let mut step_frames = score.step_frames.iter().cycle();
    for section in score.form.iter().map(|&index| &score.sections[index]) {
        for (step, &frames) in (0..section.steps()).zip(&mut step_frames) {
            let before = plucks.len();
            for (part, chords) in score.parts.iter().zip(&section.parts) {
                let Some(chord) = chords.get(step) else {
                    continue;
                };
                let stress = stress(step % score.bar, score.bar);
                let pluck = |&pitch| pluck(now, part, pitch, stress, samples);
                plucks.extend(chord.pitches.iter().map(pluck));
                ensure!(
                    plucks.len() - before <= TINE_VOICES,
                    "{file}:{}: the parts pluck more than {TINE_VOICES} notes on one step",
                    chord.line
                );
            }
            now += usize::from(frames);
        }
    }
    give_voices(&mut plucks, now);
    Ok(with_waits(&plucks, now))
}

fn stress(step: usize, bar: usize) -> u32 {
    match step {
        0 => STRESSES[0],
        _ if step * 2 == bar => STRESSES[1],
        _ => STRESSES[2],
    }
}

fn pluck(start: usize, part: &Part, pitch: i32, stress: u32, samples: &[Sample]) -> Pluck {
    let nearest_tine = || {
        let tines = samples.iter().enumerate().filter_map(|(index, sample)| {
            let (_, own) = TINES.iter().find(|(name, _)| *name == sample.name)?;
            Some((index, *own))
        });
        tines
            .min_by_key(|(_, own)| own.abs_diff(pitch))
            .expect("the samples include the tines")
    };
    let (index, own) = part
        .sample
        .map_or_else(nearest_tine, |index| (index, OTHER_PITCH));
    let rate = (f64::from(pitch - own) / 12.0).exp2();
    let sample = &samples[index];
    let seconds = sample.pcm.len() as f64 / f64::from(sample.rate) / rate;
    let note = Note {
        sample: index as u8,
        rate: (rate * 65_536.0 / f64::from(Note::RATE_STEP)).round() as u16,
        volume: (u32::from(part.volume) * stress).div_ceil(100) as u8,
        ..Note::default()
    };
    let end = start + (seconds * f64::from(FRAME_RATE)).ceil() as usize;
    Pluck { start, end, note }
}

/// Gives each note the voice on which the least ringing is cut short: that of the note before it
/// and, when the tune comes round again, its own.
fn give_voices(plucks: &mut [Pluck], length: usize) {
    let mut first = [None; TINE_VOICES];
    let mut last: [Option<(usize, usize)>; TINE_VOICES] = [None; TINE_VOICES];
    for pluck in plucks {
        let cost = |&voice: &usize| {
            let (start, end) = last[voice].unzip();
            let again = length + first[voice].unwrap_or(pluck.start);
            let cut =
                end.unwrap_or(0).saturating_sub(pluck.start) + pluck.end.saturating_sub(again);
            (start == Some(pluck.start), cut, again)
        };
        let voice = (0..TINE_VOICES).min_by_key(cost).unwrap_or(0);
        first[voice].get_or_insert(pluck.start);
        last[voice] = Some((pluck.start, pluck.end));
        pluck.note.voice = voice as u8;
    }
}

fn with_waits(plucks: &[Pluck], length: usize) -> Vec<Note> {
    let mut notes: Vec<Note> = Vec::new();
    let mut now = 0;
    let starts = plucks.iter().map(|pluck| (pluck.start, Some(pluck.note)));
    for (start, note) in starts.chain([(length, None)]) {
        // A gap at the start, or one longer than a note can wait, is filled with rests.
        while now < start {
            let wait = u8::try_from(start - now).unwrap_or(u8::MAX);
            match notes.last_mut().filter(|last| last.wait == 0) {
                Some(last) => last.wait = wait,
                None => notes.push(Note {
                    wait,
                    ..Note::default()
                }),
            }
            now += usize::from(wait);
        }
        notes.extend(note);
    }
    notes
}
