//! Saves, players' rooms, and a disk or a bundle that lets the shell down.

use warren::game::SAMPLES;
use warren::game::internals::Archive;
use warren_standin::{Action, FileCall, Files, Outcome, Script};

use crate::{INTO_A_ROOM, RIG, assert_mentions, desktop, replay, run, script};

fn saved() -> Files {
    desktop(&format!("{INTO_A_ROOM}terminate")).seen.data
}

fn packed_room() -> &'static [u8] {
    let archive = Archive::new(&RIG.files["warren.assets"]).unwrap();
    archive.under("rooms/").next().unwrap().1
}

/// Checks that the run showed the error screen, and only that, and logged the same.
#[track_caller]
fn assert_stopped(script: &Script, cause: &str) -> Outcome {
    let outcome = run(script);
    assert_mentions(&outcome.console, cause);
    assert_mentions(&outcome.text, cause);
    assert_eq!(outcome.seen.data, script.data);
    assert!(outcome.seen.sounds.is_empty());
    outcome
}

#[test]
fn short_reads_and_writes_lose_nothing() {
    let lines = format!("{INTO_A_ROOM}terminate");
    let mut script = script(&lines);
    script.data = saved();
    script.actions.insert(0, Action::Trickle(7));
    let expected = RIG.expect(&replay(&lines), saved(), &[]).unwrap();
    assert_ne!(expected.seen.data, saved());
    expected.check(&run(&script).seen).unwrap();
}

#[test]
fn a_save_that_fails_at_any_step_is_reported_and_the_last_one_stays() {
    let lines = format!("{INTO_A_ROOM}lock\nresume\n5 - 0");
    let fine = RIG.expect(&replay(&lines), saved(), &[]).unwrap();
    let fail = |call| Action::Fail(vec![call]);
    for (fault, cause) in [
        (fail(FileCall::Open), "open failed: 100% out of order"),
        (fail(FileCall::Write), "write failed"),
        (fail(FileCall::Flush), "flush failed"),
        (fail(FileCall::Close), "close failed"),
        (Action::Trickle(0), "the disk is full"),
    ] {
        let mut script = script(&lines);
        script.data = saved();
        script.actions.insert(script.actions.len() - 7, fault);
        let outcome = run(&script);
        assert_mentions(&outcome.console, cause);
        assert!(outcome.text.is_empty(), "{cause}: the game goes on");
        let notice = outcome.seen.frames.last() != fine.seen.frames.last();
        assert!(notice, "{cause}: the game tells the player");
        for (name, bytes) in saved() {
            assert_eq!(outcome.seen.data[&name], bytes, "{cause}");
        }
    }
}

#[test]
fn no_save_is_no_error_even_if_the_folder_half_works() {
    for call in [FileCall::List, FileCall::Stat, FileCall::MakeFolder] {
        let mut script = script("5 - 0");
        script.actions.insert(0, Action::Fail(vec![call]));
        let outcome = run(&script);
        assert_eq!(outcome.console, [""; 0], "{call:?}");
        desktop("5 - 0").check(&outcome.seen).unwrap();
    }
}

#[test]
fn a_save_that_cannot_be_read_is_not_taken_for_missing() {
    use FileCall::{List, OpenData, ReadData, Stat};
    for calls in [
        &[ReadData][..],
        &[OpenData],
        &[OpenData, Stat],
        &[OpenData, List],
        &[OpenData, Stat, List],
    ] {
        let mut script = script("5 - 0");
        script.data = saved();
        script.actions.insert(0, Action::Fail(calls.to_vec()));
        let outcome = run(&script);
        assert_mentions(&outcome.console, "cannot read save-");
        assert!(outcome.text.is_empty(), "{calls:?}: the game goes on");
        assert_ne!(outcome.seen.frames, desktop("5 - 0").seen.frames);
    }
}

#[test]
fn a_bundle_that_cannot_be_read_stops_the_game_with_the_cause() {
    let lines = "2 A 0\npause\nresume\n2 - 0\nterminate";
    let fail = |call| Action::Fail(vec![call]);
    let calls = [
        FileCall::Open,
        FileCall::Read,
        FileCall::Seek,
        FileCall::Tell,
    ];
    for fault in calls.map(fail).into_iter().chain([Action::Trickle(0)]) {
        let mut script = script(lines);
        script.data = saved();
        script.actions.insert(0, fault);
        let outcome = assert_stopped(&script, "cannot read warren.assets");
        assert_eq!(outcome.frames[2].rows, 240, "it is shown again on Resume");
    }
}

#[test]
fn a_damaged_bundle_stops_the_game_with_the_cause() {
    let mut cut = script("2 - 0");
    cut.bundle.get_mut("warren.assets").unwrap().truncate(1000);
    assert_stopped(&cut, "cannot use warren.assets");

    let mut silent = script("2 - 0");
    let sample = format!("sounds/{}.pda", SAMPLES[SAMPLES.len() - 1]);
    silent.bundle.remove(&sample).unwrap();
    assert_stopped(&silent, &sample);
}

/// Opens "My rooms", plays the first, and comes back to scroll through the rest.
fn browse(rooms: &[(&str, Option<&[u8]>)]) -> String {
    let press = |buttons: &str| format!("2 {buttons} 0\n40 - 0\n");
    let mut candidates = (0..6).map(|down| "25 - 0\n".to_owned() + &press("D").repeat(down));
    let opening = candidates.find(|lines| {
        let lines = format!("{lines}{}", press("A"));
        let places = RIG
            .expect(&replay(&lines), Files::new(), rooms)
            .unwrap()
            .places;
        places.last().unwrap().screen == "my-rooms"
    });
    let play = press("A") + &press("A") + "20 R 2\nmenu map\n60 - 0\n";
    opening.expect("the title leads to My rooms") + &play + &"2 D 0\n2 - 0\n".repeat(rooms.len())
}

#[test]
fn players_rooms_are_found_in_both_folders_and_bad_ones_are_listed() {
    let (room, huge) = (packed_room(), vec![0; 65 * 1024]);
    let listed = [
        ("a room.WWR", Some(room)),
        ("B.wwr", Some(&room[..20])),
        ("c 100%s.wwr", None),
        ("d.wwr", Some(&[][..])),
        ("é.wwr", Some(room)),
    ];
    let files = [
        ("rooms/a room.WWR", room),
        ("B.wwr", &room[..20]),
        ("rooms/c 100%s.wwr", &huge),
        ("d.wwr", &[]),
        ("é.wwr", room),
        // None of these is a room.
        ("rooms/._a room.wwr", b"from macOS"),
        ("rooms/notes.txt", b"to do"),
        ("rooms/old.wwr/deeper.wwr", room),
        ("wwr", room),
    ];
    let lines = browse(&listed);
    let mut script = script(&lines);
    script.data = files
        .map(|(name, bytes)| (name.into(), bytes.into()))
        .into();
    script.actions.insert(0, Action::Trickle(100));
    let expected = RIG.expect(&replay(&lines), script.data.clone(), &listed);
    let (expected, outcome) = (expected.unwrap(), run(&script));
    assert!(expected.places.iter().any(|place| place.screen == "room"));
    expected.check(&outcome.seen).unwrap();
    assert_eq!(outcome.console.len(), 1);
    assert_mentions(&outcome.console, "rooms/c 100%s.wwr: its 66560 bytes");
}

#[test]
fn more_rooms_than_can_be_listed_are_counted() {
    let names: Vec<String> = (0..130).map(|index| format!("{index:03}.wwr")).collect();
    let listed: Vec<_> = names
        .iter()
        .map(|name| (&name[..], Some(packed_room())))
        .collect();
    let lines = browse(&listed);
    let mut script = script(&lines);
    script.data = names
        .iter()
        .map(|name| (name.clone(), packed_room().into()))
        .collect();
    let expected = RIG.expect(&replay(&lines), script.data.clone(), &listed);
    expected.unwrap().check(&run(&script).seen).unwrap();
}
