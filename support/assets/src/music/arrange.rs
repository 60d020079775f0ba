//! Turns a score into the notes that the game's sequencer plays, each with its time, sample, voice
//! and harmony.

use anyhow::{Result, ensure};
use warren::game::FRAME_RATE;
use warren::game::internals::{Chord, Note, TUNE_VOICES, recorded_pitch};

use super::score::{Part, Score};
use crate::sounds::Sample;

/// The samples that a part plays unless it names another.
const TINES: [&str; 3] = ["tine-low", "tine-middle", "tine-high"];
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
    let mut chords: Vec<(usize, Chord)> = Vec::new();
    let mut now = 0;
    let mut step_frames = score.step_frames.iter().cycle();
    for section in score.form.iter().map(|&index| &score.sections[index]) {
        for (step, &frames) in (0..section.steps()).zip(&mut step_frames) {
            let before = plucks.len();
            let chord = section.harmony.get(step).copied().unwrap_or_default();
            if chords.last().is_none_or(|&(_, last)| last != chord) {
                chords.push((now, chord));
            }
            for (part, steps) in score.parts.iter().zip(&section.parts) {
                let Some(written) = steps.get(step) else {
                    continue;
                };
                let stress = stress(step % score.bar, score.bar);
                let pluck = |&pitch| pluck(now, part, pitch, stress, samples);
                plucks.extend(written.pitches.iter().map(pluck));
                ensure!(
                    plucks.len() - before <= TUNE_VOICES,
                    "{file}:{}: the parts pluck more than {TUNE_VOICES} notes on one step",
                    written.line
                );
            }
            now += usize::from(frames);
        }
    }
    give_voices(&mut plucks, now);
    Ok(with_waits(&plucks, &chords, now))
}

fn stress(step: usize, bar: usize) -> u32 {
    match step {
        0 => STRESSES[0],
        _ if step * 2 == bar => STRESSES[1],
        _ => STRESSES[2],
    }
}

fn pluck(start: usize, part: &Part, pitch: i32, stress: u32, samples: &[Sample]) -> Pluck {
    let interval = |index: usize| pitch - i32::from(recorded_pitch(index as u8));
    let nearest_tine = || {
        (0..samples.len())
            .filter(|&index| TINES.contains(&samples[index].name))
            .min_by_key(|&index| interval(index).abs())
            .expect("the samples include the tines")
    };
    let index = part.sample.unwrap_or_else(nearest_tine);
    let rate = (f64::from(interval(index)) / 12.0).exp2();
    let sample = &samples[index];
    let seconds = sample.pcm.len() as f64 / f64::from(sample.rate) / rate;
    let note = Note {
        sample: index as u8,
        pitch: pitch as u8,
        volume: (u32::from(part.volume) * stress).div_ceil(100) as u8,
        ..Note::default()
    };
    let end = start + (seconds * f64::from(FRAME_RATE)).ceil() as usize;
    Pluck { start, end, note }
}

/// Gives each note the voice on which the least ringing is cut short: that of the note before it
/// and, when the tune comes round again, its own.
fn give_voices(plucks: &mut [Pluck], length: usize) {
    let mut first = [None; TUNE_VOICES];
    let mut last: [Option<(usize, usize)>; TUNE_VOICES] = [None; TUNE_VOICES];
    for pluck in plucks {
        let cost = |&voice: &usize| {
            let (start, end) = last[voice].unzip();
            let again = length + first[voice].unwrap_or(pluck.start);
            let cut =
                end.unwrap_or(0).saturating_sub(pluck.start) + pluck.end.saturating_sub(again);
            (start == Some(pluck.start), cut, again)
        };
        let voice = (0..TUNE_VOICES).min_by_key(cost).unwrap_or(0);
        first[voice].get_or_insert(pluck.start);
        last[voice] = Some((pluck.start, pluck.end));
        pluck.note.voice = voice as u8;
    }
}

/// Lays the notes out in order of time. A rest is added wherever the chord changes with no note to
/// carry it, and wherever a gap is longer than one note can wait.
fn with_waits(plucks: &[Pluck], chords: &[(usize, Chord)], length: usize) -> Vec<Note> {
    let mut notes: Vec<Note> = Vec::new();
    let (mut plucks, mut chords) = (plucks.iter().peekable(), chords.iter().peekable());
    let mut chord = Chord::default();
    for now in 0..length {
        let change = chords.next_if(|&&(start, _)| start == now);
        chord = change.map_or(chord, |&(_, chord)| chord);
        let before = notes.len();
        while let Some(pluck) = plucks.next_if(|pluck| pluck.start == now) {
            notes.push(Note {
                chord,
                ..pluck.note
            });
        }
        let needs_rest = notes.len() == before && change.is_some();
        match notes.last_mut() {
            Some(last) if !needs_rest && last.wait < u8::MAX => last.wait += 1,
            _ => notes.push(Note {
                chord,
                wait: 1,
                ..Note::default()
            }),
        }
    }
    notes
}
