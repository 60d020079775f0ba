//! The same input gives the same frames, sounds and saves from everything that we ship.

use std::fs;

use warren::Fixed;
use warren::game::{Buttons, Input, SystemEvent};
use warren_emulator::LOAD_ADDRESSES;
use warren_replay::{Replay, Step};
use warren_standin::Files;

use crate::{INTO_A_ROOM, MOST_STACK, RIG, desktop, expect, root, run, script};

fn assert_same_everywhere(name: &str, replay: &Replay) {
    let script = RIG.script(replay).unwrap();
    let expected = expect(replay, Files::new());
    let [first, second] = std::thread::scope(|scope| {
        let script = &script;
        let runs = LOAD_ADDRESSES.map(|base| scope.spawn(move || RIG.run_device(script, base)));
        runs.map(|run| run.join().unwrap())
    });
    let runs = [
        ("the Simulator's library", RIG.run_library(&script)),
        ("pdex.bin", first),
        ("pdex.bin at another address", second),
    ];
    let [_, first, second] = runs.map(|(binary, outcome)| {
        let checked = outcome.and_then(|run| expected.check(&run.seen).map(|()| run));
        checked.unwrap_or_else(|error| panic!("{name} on {binary}: {error:#}"))
    });

    assert!(first.frames == second.frames, "{name}: counts must repeat");
    assert_eq!(first.console, [""; 0], "{name}");
    assert_eq!(first.needless_set_samples, 0, "{name}");
    assert!(
        first.stack <= MOST_STACK,
        "{name}: {} of stack",
        first.stack
    );
    let mut after_init = first.frames.iter().chain(&first.events[1..]);
    let allocating = after_init.position(|cost| cost.allocations > 0);
    assert_eq!(allocating, None, "{name}: a frame or event allocates");
}

#[test]
fn every_power_on_replay_is_the_same_everywhere() {
    let mut played = 0;
    for entry in fs::read_dir(root().join("tests/replays")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension() == Some("replay".as_ref()) {
            let replay = Replay::load(&path).unwrap();
            if replay.room.is_none() {
                assert_same_everywhere(&path.display().to_string(), &replay);
                played += 1;
            }
        }
    }
    assert!(played > 0);
}

#[test]
fn random_play_is_the_same_everywhere() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut replay = Replay::default();
    replay.seed = random.u32(..);
    for _ in 0..600 {
        let buttons = Buttons::from_bits(1 << random.u8(0..7) | 1 << random.u8(0..8));
        let crank = Fixed::from_bits(random.i32(-1 << 21..1 << 21) * random.i32(0..2));
        let mut input = Input::new(buttons, crank);
        (input.docked, input.reduce_flashing) = (random.u8(..) < 30, random.u8(..) < 30);
        input.frame_micros = random.u32(0..40_000);
        input.missed_frames = random.u8(0..24).saturating_sub(13);
        replay.hold(input, random.usize(1..16));
        let choices = [
            SystemEvent::RestartRoom,
            SystemEvent::RoomMap,
            SystemEvent::XRay(random.bool()),
            SystemEvent::Lock,
        ];
        if let Some(&choice) = choices.get(random.usize(0..60)) {
            for event in [SystemEvent::Pause, choice, SystemEvent::Resume] {
                replay.push(Step::Event(event));
            }
        }
    }
    assert_same_everywhere("random play", &replay);
}

#[test]
fn a_difference_in_a_frame_a_sound_or_a_save_is_noticed() {
    let lines = format!("{INTO_A_ROOM}terminate");
    let (expected, outcome) = (desktop(&lines), run(&script(&lines)));
    assert_eq!(expected.places.last().unwrap().screen, "room");
    expected.check(&outcome.seen).unwrap();

    let other_way = run(&script(&lines.replace("20 R", "20 L")));
    let error = expected.check(&other_way.seen).unwrap_err().to_string();
    assert!(error.starts_with("frame 19"), "{error}");
    let mut quieter = outcome.seen.clone();
    quieter.sounds[0].volume /= 2.0;
    expected.check(&quieter).unwrap_err();
    let mut unsaved = outcome.seen;
    unsaved.data.clear();
    expected.check(&unsaved).unwrap_err();
}
