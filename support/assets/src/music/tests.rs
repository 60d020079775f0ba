use warren::game::internals::{
    Blip, EventKind, Music, RoomEvent, Sound, Spot, TUNE_VOICES, Volumes,
};
use warren::game::{Cue, SAMPLES};

use super::*;
use crate::{samples, source_dir};

const FULL: Volumes = Volumes {
    music: 10,
    effects: 10,
};
const HEADING: &str = "step 10\nbar 4\npart lead 100\npart low 50 # quiet\nsection a\n";
const LOOPING: [Tune; 7] = [
    Tune::Title,
    Tune::Cellar,
    Tune::MarbleFloor,
    Tune::SpringLoft,
    Tune::BeetleWorks,
    Tune::ClockTower,
    Tune::Ending,
];

fn compiled(text: &str) -> Result<Vec<u8>> {
    compile_tune("a.tune", text, &samples(&source_dir())?)
}

fn real_tunes() -> Vec<u8> {
    compile(&source_dir(), &samples(&source_dir()).unwrap()).unwrap()
}

/// Plays one frame with no limiter, and returns its cues.
fn frame(sound: &mut Sound, tunes: &[u8], tune: Tune, missed: u8) -> Vec<Cue> {
    let music = Music {
        tunes,
        envelopes: &[],
    };
    sound.update(music, Some(tune), FULL, missed);
    sound.cues().to_vec()
}

/// The MIDI number of the note that a cue sounds.
fn pitch(cue: &Cue) -> i32 {
    let recorded = warren::game::internals::recorded_pitch(cue.sample);
    i32::from(recorded) + (12.0 * float(cue.rate).log2()).round() as i32
}

/// Each cue and the frame that it comes on.
fn play(sound: &mut Sound, music: &[u8], tune: Tune, frames: usize) -> Vec<(usize, Cue)> {
    let mut cues = Vec::new();
    for now in 0..frames {
        cues.extend(
            frame(sound, music, tune, 0)
                .into_iter()
                .map(|cue| (now, cue)),
        );
    }
    cues
}

fn float(number: warren::Fixed) -> f64 {
    f64::from(number.to_bits()) / 65_536.0
}

/// The frame and the pitch in whole hertz of each note of a tune's first `frames` frames.
fn notes(text: &str, frames: usize) -> Vec<(usize, u32)> {
    let hertz = |cue: Cue| match SAMPLES[usize::from(cue.sample)] {
        "tine-low" => 440.0 * float(cue.rate),
        "tine-middle" => 880.0 * float(cue.rate),
        "tine-high" => 1760.0 * float(cue.rate),
        other => panic!("{other} is not a tine"),
    };
    let cues = play(
        &mut { Sound::SILENT },
        &compiled(text).unwrap(),
        Tune::Title,
        frames,
    );
    cues.into_iter()
        .map(|(frame, cue)| (frame, hertz(cue).round() as u32))
        .collect()
}

#[test]
fn notes_come_in_tune_and_in_time_round_and_round() {
    let text = format!("{HEADING}lead . C5 F#5+bb6 .\nlow . . . D4\nform a");
    let once = [(10, 523), (20, 740), (20, 1865), (30, 294)];
    let again = once.map(|(frame, hertz)| (frame + 40, hertz));
    assert_eq!(notes(&text, 80), [once, again].concat());
}

#[test]
fn a_late_frame_plays_each_note_that_fell_due_since_the_last() {
    let tunes = real_tunes();
    let on_time = play(&mut { Sound::SILENT }, &tunes, Tune::Title, 4000);
    let (mut sound, mut due) = (Sound::SILENT, on_time.iter().peekable());
    let mut now = 0;
    for missed in [0, 1, 0, 0, 3, 1, 2].into_iter().cycle().take(1900) {
        now += 1 + usize::from(missed);
        let wanted = std::iter::from_fn(|| due.next_if(|(frame, _)| *frame < now));
        let wanted: Vec<Cue> = wanted.map(|&(_, cue)| cue).collect();
        assert_eq!(
            frame(&mut sound, &tunes, Tune::Title, missed),
            wanted,
            "at {now}"
        );
    }
    assert!(due.count() < on_time.len() / 10);
}

/// The pitches that the shaft's part plays over `notches`, at one notch every other frame.
fn wind(sound: &mut Sound, tunes: &[u8], notches: i32) -> Vec<i32> {
    let mut cues = Vec::new();
    for _ in 0..notches.abs() {
        sound.turn_shaft(notches.signum());
        cues.extend(play(sound, tunes, Tune::Title, 2));
    }
    let shaft = cues
        .iter()
        .filter(|(_, cue)| usize::from(cue.voice) >= TUNE_VOICES);
    shaft.map(|(_, cue)| pitch(cue)).collect()
}

#[test]
fn the_shaft_plays_up_the_current_chord_and_back_down_it() {
    let text = "step 100\nbar 2\npart p 9\nsection a\np . . | . .\nharmony C | F#m\nform a";
    let (tunes, mut sound) = (compiled(text).unwrap(), Sound::SILENT);
    assert_eq!(wind(&mut sound, &tunes, 12), [67, 72, 76, 79, 84, 88]);
    assert_eq!(wind(&mut sound, &tunes, -12), [88, 84, 79, 76, 72, 67]);
    assert_eq!(play(&mut sound, &tunes, Tune::Title, 160), []);
    assert_eq!(wind(&mut sound, &tunes, 12), [69, 73, 78, 81, 85, 90]);
}

#[test]
fn every_tune_has_a_harmony_that_most_of_its_notes_belong_to() {
    let tunes = real_tunes();
    let mut rest = &tunes[..];
    for name in Tune::NAMES {
        let count = usize::from(u16::from_le_bytes([rest[0], rest[1]]));
        let notes;
        (notes, rest) = rest[2..].split_at(7 * count);
        let fits = |note: &&[u8]| u16::from_le_bytes([note[5], note[6]]) >> (note[2] % 12) & 1 == 1;
        let fitting = notes.chunks(7).filter(fits).count();
        assert!(
            name == "flourish" || 10 * fitting > 8 * count,
            "{name}: {fitting} of {count}"
        );
    }
}

#[test]
fn each_chapter_has_an_instrument_that_no_other_has() {
    let tunes = real_tunes();
    let samples_of = |chapter| {
        let cues = play(
            &mut { Sound::SILENT },
            &tunes,
            Tune::of_chapter(chapter),
            500,
        );
        cues.into_iter().map(|(_, cue)| cue.sample)
    };
    for chapter in 1..=6 {
        let others: Vec<u8> = (1..=6)
            .filter(|&other| other != chapter)
            .flat_map(samples_of)
            .collect();
        let own = samples_of(chapter).filter(|sample| !others.contains(sample));
        assert!(own.count() > 10, "chapter {chapter}");
    }
}

#[test]
fn rewinding_plays_the_tune_backwards_and_it_goes_on_from_there() {
    let tunes = compiled(&format!("{HEADING}lead C5 D5 E5 F5\nform a")).unwrap();
    let mut sound = Sound::SILENT;
    let mut heard = |steps: Option<i32>, frames: usize| -> Vec<(&str, i32)> {
        let cues = (0..frames).flat_map(|_| {
            steps.inspect(|&steps| sound.wind_time(steps));
            frame(&mut sound, &tunes, Tune::Title, 0)
        });
        let notes = cues.filter(|cue| usize::from(cue.voice) < TUNE_VOICES);
        notes
            .map(|cue| (SAMPLES[usize::from(cue.sample)], pitch(&cue)))
            .collect()
    };
    assert_eq!(heard(None, 55).len(), 6);
    assert_eq!(heard(Some(0), 100), []);
    assert_eq!(
        heard(Some(-2), 15),
        [74, 72, 77].map(|pitch| ("tine-reversed", pitch))
    );
    assert_eq!(heard(None, 20), [("tine-middle", 77), ("tine-low", 72)]);
}

/// Plays a tune at `volumes`, with the limiter and without, and returns each cue from both runs.
fn limited_and_not(tune: Tune, volumes: Volumes, cranking: bool) -> Vec<(Cue, Cue)> {
    let (tunes, samples) = (real_tunes(), samples(&source_dir()).unwrap());
    let [limited, unlimited] = [crate::sounds::envelopes(&samples), Vec::new()].map(|envelopes| {
        let music = Music {
            tunes: &tunes,
            envelopes: &envelopes,
        };
        let (mut sound, mut cues) = (Sound::SILENT, Vec::new());
        for now in 0..3000 {
            sound.turn_shaft(i32::from(cranking && now % 2 == 0));
            sound.update(music, Some(tune), volumes, 0);
            cues.extend_from_slice(sound.cues());
        }
        cues
    });
    limited.into_iter().zip(unlimited).collect()
}

#[test]
fn the_limiter_spares_a_tune_at_the_default_volume() {
    // The share of cues that lose more than 3 dB, in hundredths.
    let cut = |cues: Vec<(Cue, Cue)>| {
        let is_cut =
            |(limited, wanted): &&(Cue, Cue)| float(limited.volume) < 0.7 * float(wanted.volume);
        100 * cues.iter().filter(is_cut).count() / cues.len()
    };
    let default = Volumes {
        music: 8,
        effects: 9,
    };
    for tune in LOOPING {
        let alone = cut(limited_and_not(tune, default, false));
        let cranked = cut(limited_and_not(tune, default, true));
        println!("{tune:?}: {alone}% alone, {cranked}% when cranked");
        assert!(alone < 2 && cranked < 10, "{tune:?}");
    }
}

#[test]
fn the_peaks_of_all_voices_never_add_up_to_full_scale_however_loud_the_tune() {
    let loud =
        "step 3\nbar 2\npart p 255\npart q 255 organ\nsection a\np C5+E5+G5 A6\nq C4 C7+G6\nform a";
    let (tunes, samples) = (compiled(loud).unwrap(), samples(&source_dir()).unwrap());
    let envelopes = &crate::sounds::envelopes(&samples);
    let (mut sound, mut voices) = (Sound::SILENT, [None; warren::game::VOICES]);
    let mut highest = 0.0_f64;
    for now in 0..300 {
        sound.turn_shaft(1);
        sound.blip([Blip::Bell, Blip::Sproing, Blip::Confirm][now % 3]);
        sound.update(
            Music {
                tunes: &tunes,
                envelopes,
            },
            Some(Tune::Title),
            FULL,
            0,
        );
        for &cue in sound.cues() {
            voices[usize::from(cue.voice)] = Some((now, cue));
        }
        let peaks = voices.iter().flatten().map(|(start, cue)| {
            let sample = &samples[usize::from(cue.sample)];
            let played = (now - start) as f64 / 50.0 * float(cue.rate) * f64::from(sample.rate);
            let rest = sample
                .pcm
                .iter()
                .skip(played as usize)
                .map(|value| value.unsigned_abs());
            f64::from(rest.max().unwrap_or(0)) / 32_768.0 * float(cue.volume)
        });
        highest = highest.max(peaks.sum());
    }
    assert!((0.9..0.98).contains(&highest), "{highest}");
}

#[test]
fn steps_can_swing_and_rests_can_be_long() {
    let text = "step 200 100\nbar 4\npart p 9\nsection a\np A5 A5 . .|. . A4 .\nform a";
    assert_eq!(
        notes(text, 1201),
        [(0, 880), (200, 880), (900, 440), (1200, 880)]
    );
}

#[test]
fn a_mistake_is_named_with_its_file_and_line() {
    for (lines, complaint) in [
        (
            "lead C5 . . . | C5 . .",
            "6: bar 2 of this line has 3 steps",
        ),
        ("lead H5 . . .", "6: `h5` is not a note"),
        ("lead C5+ . . .", "6: `` is not a note"),
        ("lead C3 . . .", "6: `c3` is outside"),
        ("tuba C5 . . .", "6: `tuba` is not a part"),
        ("lead . . . .\nform b", "7: there is no section `b`"),
        (
            "lead . . . . | . . . .\nlow . . . .",
            "5: section `a` has 2 bars, but its `low` has 1",
        ),
        (
            "lead C5+D5+E5+F5 . . .\nlow C6+D6+E6+F6+G6 . . .",
            "7: the parts pluck more than 8",
        ),
        ("harmony C H", "6: `h` is not a chord"),
        ("harmony C F G", "6: bar 1 of this line has 3 chords"),
        (
            "lead . . . .\nharmony C | G",
            "5: section `a` has 1 bars, but its `harmony` has 2",
        ),
        ("step 5", "6: `step` must come before"),
        ("", "5: section `a` has no bars"),
    ] {
        let said = compiled(&format!("{HEADING}{lines}\nform a"))
            .unwrap_err()
            .to_string();
        assert!(said.starts_with(&format!("a.tune:{complaint}")), "{said}");
    }
    let said = |text| compiled(text).unwrap_err().to_string();
    assert!(said("step 0").contains("from 1 to 255"));
    assert!(said("part drum 9 gong").contains("no sample `gong`"));
    assert!(said("").contains("no `step` line"));
    assert!(said(HEADING).contains("no `form` line"));
}

#[test]
fn each_tune_is_its_own_and_lasts_half_a_minute_before_it_repeats() {
    let music = real_tunes();
    let mut openings = Vec::new();
    for tune in LOOPING {
        let cues = play(&mut { Sound::SILENT }, &music, tune, 9000);
        let pitches: Vec<_> = cues.iter().map(|(_, cue)| (cue.sample, cue.rate)).collect();
        let repeats = |&shift: &usize| pitches[shift..].iter().zip(&pitches).all(|(a, b)| a == b);
        let period = (1..pitches.len() / 2).find(repeats).unwrap();
        assert!(cues[period].0 - cues[0].0 >= 1500, "{tune:?}");
        assert!(!openings.contains(&pitches[..8].to_vec()), "{tune:?}");
        openings.push(pitches[..8].to_vec());
    }
}

#[test]
fn no_note_is_cut_off_while_it_can_be_heard() {
    let (music, samples) = (real_tunes(), samples(&source_dir()).unwrap());
    for tune in LOOPING {
        let cues = play(&mut { Sound::SILENT }, &music, tune, 6000);
        for (index, (start, cue)) in cues.iter().enumerate() {
            let Some((cut, _)) = cues[index + 1..]
                .iter()
                .find(|(_, next)| next.voice == cue.voice)
            else {
                continue;
            };
            let sample = &samples[usize::from(cue.sample)];
            let played = (cut - start) as f64 / 50.0 * float(cue.rate) * f64::from(sample.rate);
            let lost = sample
                .pcm
                .iter()
                .skip(played as usize)
                .map(|value| value.unsigned_abs())
                .max();
            let lost = f64::from(lost.unwrap_or(0)) / 32_768.0 * float(cue.volume);
            assert!(lost < 0.02, "{tune:?} loses {lost} at frame {cut}");
        }
    }
}

#[test]
fn a_tune_waits_for_the_flourish_and_goes_on_from_where_it_was() {
    let music = real_tunes();
    let mut sound = Sound::SILENT;
    let straight = play(&mut sound, &music, Tune::Cellar, 1000);
    let mut sound = Sound::SILENT;
    let before = play(&mut sound, &music, Tune::Cellar, 300).len();
    sound.hear(&[RoomEvent {
        kind: EventKind::Finished,
        at: Spot::new(0, 0),
    }]);
    let after = play(&mut sound, &music, Tune::Cellar, 700);
    let cues = |timed: &[(usize, Cue)]| timed.iter().map(|(_, cue)| *cue).collect::<Vec<_>>();
    let (after, rest) = (cues(&after), cues(&straight[before..][..20]));
    let resumed = after.windows(20).position(|window| window == rest).unwrap();
    assert!(resumed > 8, "only {resumed} notes came between");
}

#[test]
fn any_slip_of_the_finger_compiles_or_is_refused_by_name() {
    let samples = samples(&source_dir()).unwrap();
    let text = format!("{HEADING}lead C5+F#5 . . Bb4 | . . . .\nharmony F#m | Bb7 C\nform a a");
    for index in 0..text.len() {
        for typed in ["", " ", "\n", "|", "+", "#", "0", "9", "b", "é"] {
            let slip = [&text[..index], typed, &text[index + 1..]].concat();
            match compile_tune("a.tune", &slip, &samples) {
                Ok(tune) => {
                    assert!(!play(&mut { Sound::SILENT }, &tune, Tune::Title, 1000).is_empty())
                }
                Err(error) => assert!(error.to_string().starts_with("a.tune:")),
            }
        }
    }
}
