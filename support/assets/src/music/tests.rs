use warren::game::internals::{EventKind, RoomEvent, Sound, Spot, Volumes};
use warren::game::{Cue, SAMPLES};

use super::*;
use crate::source_dir;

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

/// Each cue and the frame that it comes on.
fn play(sound: &mut Sound, music: &[u8], tune: Tune, frames: usize) -> Vec<(usize, Cue)> {
    let mut cues = Vec::new();
    for frame in 0..frames {
        sound.update(music, Some(tune), FULL);
        cues.extend(sound.cues().iter().map(|&cue| (frame, cue)));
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
            "lead C5+D5+E5+F5 . . .\nlow C6+D6+E6+F6 . . .",
            "7: the parts pluck more than 7",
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
    let music = compile(&source_dir()).unwrap();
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
    let (music, samples) = (
        compile(&source_dir()).unwrap(),
        samples(&source_dir()).unwrap(),
    );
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
    let music = compile(&source_dir()).unwrap();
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
    let text = format!("{HEADING}lead C5+F#5 . . Bb4 | . . . .\nform a a");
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
