//! `warren replay`.

use warren_replay::{Replay, Runner};

use crate::Desk;

const TITLE: &str = "warren-replay 1\n150 - 0\n";

#[test]
fn it_prints_the_outcome_and_draws_what_the_game_shows() {
    let desk = Desk::new();
    desk.write("a.replay", TITLE);
    let said = desk.succeeds(&["replay", "a.replay", "--png", "a.png", "--gif", "a.gif"]);
    assert!(
        said.starts_with("frames: 150 (3.00 s)\nscreen: title\nfinished: 0 of "),
        "{said}"
    );
    let assets = warren_assets::build(&warren_assets::source_dir()).unwrap();
    let runner = Runner::after(&assets, &Replay::load(desk.path("a.replay")).unwrap()).unwrap();
    assert!(desk.read("a.png") == warren_replay::png(runner.display(), 1).unwrap());
    assert!(desk.read("a.gif").starts_with(b"GIF89a\x90\x01\xf0\x00"));
}

#[test]
fn the_sound_is_as_long_as_the_replay_and_neither_faint_nor_clipped() {
    let desk = Desk::new();
    desk.write("a.replay", TITLE);
    desk.succeeds(&["replay", "a.replay", "--wav", "a.wav"]);
    let wav = hound::WavReader::open(desk.path("a.wav")).unwrap();
    assert_eq!(
        (wav.spec().sample_rate, wav.duration()),
        (44_100, 3 * 44_100)
    );
    let peak = wav
        .into_samples::<i16>()
        .map(|value| value.unwrap().unsigned_abs())
        .max();
    assert!((3_000..30_000).contains(&peak.unwrap()), "{peak:?}");
}

#[test]
fn a_bad_replay_is_named_and_the_old_output_is_kept() {
    let desk = Desk::new();
    desk.write("a.png", b"\x89PNG old");
    let complaint = || desk.fails(&["replay", "a.replay", "--png", "a.png"]);
    assert!(complaint().contains("cannot read a.replay"));
    for (lines, wanted) in [
        ("5 - 0\n5 Q 0", "a.replay:3: `Q` is not a button"),
        (
            "room attic-99\n5 - 0",
            "a.replay: cannot open room `attic-99`",
        ),
        ("", "a.replay has no frames"),
    ] {
        desk.write("a.replay", format!("warren-replay 1\n{lines}"));
        assert!(complaint().contains(wanted), "{}", complaint());
    }
    assert_eq!(desk.read("a.png"), b"\x89PNG old");
}
