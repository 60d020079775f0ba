//! Saves, players' rooms, and a disk or a bundle that lets the shell down.

use warren::game::internals::Archive;
use warren_standin::{Action, FileCall, Files, Outcome, Script};

use crate::{INTO_A_ROOM, RIG, assert_mentions, desktop, expect, replay, run, script};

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
    let expected = expect(&replay(&lines), saved());
    assert_ne!(expected.seen.data, saved());
    expected.check(&run(&script).seen).unwrap();
}

#[test]
fn a_save_that_fails_at_any_step_is_reported_and_the_last_one_stays() {
    let lines = format!("{INTO_A_ROOM}lock\nresume\n5 - 0");
    let fine = expect(&replay(&lines), saved());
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
fn a_disk_that_gives_no_reason_for_its_errors_is_survived() {
    // With no save, start-up fails to open two files.
    let lines = format!("{INTO_A_ROOM}terminate");
    let mut fresh = script(&lines);
    fresh.actions.insert(0, Action::HideErrors);
    desktop(&lines).check(&run(&fresh).seen).unwrap();

    let mut broken = script("2 - 0");
    broken.actions.splice(
        ..0,
        [Action::HideErrors, Action::Fail(vec![FileCall::Read])],
    );
    assert_stopped(&broken, "no reason");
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
}

fn press(buttons: &str) -> String {
    format!("2 {buttons} 0\n40 - 0\n")
}

/// From power-on to the title's item "My rooms".
pub fn to_my_rooms(data: &Files) -> String {
    let mut candidates = (0..6).map(|down| "25 - 0\n".to_owned() + &press("D").repeat(down));
    let opening = candidates.find(|lines| {
        let places = expect(&replay(&format!("{lines}{}", press("A"))), data.clone()).places;
        places.last().unwrap().screen == "my-rooms"
    });
    opening.expect("the title leads to My rooms")
}

/// Opens "My rooms", plays the first, and comes back to scroll down so many rows.
fn browse(data: &Files, rows: usize) -> String {
    let play = press("A") + &press("A") + "20 R 2\nmenu map\n60 - 0\n";
    to_my_rooms(data) + &play + &"2 D 0\n2 - 0\n".repeat(rows)
}

/// Browses "My rooms" with these files in the Data folder, and checks that the desktop does the same.
fn browse_everywhere(data: Files, rows: usize) -> Outcome {
    let lines = browse(&data, rows);
    let mut script = script(&lines);
    script.data = data;
    script.actions.insert(0, Action::Trickle(5000));
    let (expected, outcome) = (expect(&replay(&lines), script.data.clone()), run(&script));
    assert!(expected.places.iter().any(|place| place.screen == "room"));
    expected.check(&outcome.seen).unwrap();
    outcome
}

#[test]
fn players_rooms_are_found_in_both_folders_and_bad_ones_are_listed() {
    let (room, huge) = (packed_room(), vec![0; 65 * 1024]);
    let longest_name = format!("rooms/A{}.WWR", "語".repeat(250));
    let files = [
        (&longest_name[..], room),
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
    let outcome = browse_everywhere(
        files
            .map(|(name, bytes)| (name.into(), bytes.into()))
            .into(),
        5,
    );
    assert_eq!(outcome.console, [""; 0]);
}

#[test]
fn init_opens_no_room_however_many_there_are_and_a_frame_reads_a_few() {
    let file = |index: usize| {
        let bytes = if index % 8 == 7 {
            vec![0; 64 << 10]
        } else {
            packed_room().into()
        };
        (format!("{index:03}.wwr"), bytes)
    };
    let outcome = browse_everywhere((0..130).map(file).collect(), 130);
    assert_eq!(outcome.events[0].bytes_read, 0);
    let most = outcome.frames.iter().map(|cost| cost.bytes_read).max();
    assert_eq!(most, Some(64 << 10));
    assert!(outcome.frames.iter().all(|cost| cost.allocations == 0));
}
