//! What the system can do to the shell, beyond what a replay can say.

use warren_standin::{Action, Controls, Script, event};

use crate::{INTO_A_ROOM, desktop, expect, replay, run, script};

/// A script that enters a room, has `actions` happen, and then goes on with `lines`.
fn in_a_room(actions: &[Action], lines: &str) -> Script {
    let mut whole = script(INTO_A_ROOM);
    whole.actions.extend_from_slice(actions);
    whole.actions.extend(script(lines).actions.drain(1..));
    whole
}

#[track_caller]
fn assert_acts_as(actions: &[Action], same_as: &str) {
    let then = "30 L 3\n";
    let expected = desktop(&format!("{INTO_A_ROOM}{same_as}\n{then}"));
    let outcome = run(&in_a_room(actions, then));
    expected.check(&outcome.seen).unwrap();
}

#[test]
fn init_asks_for_fifty_frames_a_second_and_three_menu_items() {
    let outcome = run(&script("1 - 0"));
    assert_eq!(outcome.refresh_rate, 50.0);
    let items = [
        ("restart", None),
        ("room map", None),
        ("x-ray", Some(false)),
    ];
    assert_eq!(
        outcome.menu,
        items.map(|(title, tick)| (title.into(), tick))
    );
    assert_eq!(outcome.frames[0].rows, 240);
}

#[test]
fn lock_low_power_and_terminate_each_save() {
    let expected = desktop(&format!("{INTO_A_ROOM}lock"));
    assert_ne!(expected.seen.data, desktop(INTO_A_ROOM).seen.data);
    for event in [event::LOCK, event::LOW_POWER, event::TERMINATE] {
        let outcome = run(&in_a_room(&[Action::Event(event)], ""));
        expected.check(&outcome.seen).unwrap();
    }
}

#[test]
fn unlocking_redraws_the_whole_screen() {
    let events = [event::LOCK, event::UNLOCK].map(Action::Event);
    assert_acts_as(&events, "lock\nresume");
}

#[test]
fn events_that_the_game_has_no_use_for_change_nothing() {
    let events = [1, 7, 8, 10, 11, 12, 255, 256, u32::MAX].map(Action::Event);
    assert_acts_as(&events, "");
}

#[test]
fn events_before_init_change_nothing() {
    let mut script = script(INTO_A_ROOM);
    script.actions.splice(..0, (1..12).map(Action::Event));
    desktop(INTO_A_ROOM).check(&run(&script).seen).unwrap();
}

#[test]
fn turning_the_crank_in_the_menu_or_the_launcher_moves_nothing() {
    let [pause, resume] = [event::PAUSE, event::RESUME].map(Action::Event);
    assert_acts_as(&[pause, Action::Turn(170.0), resume], "pause\nresume");

    let mut script = script(INTO_A_ROOM);
    script.actions.insert(0, Action::Turn(170.0));
    desktop(INTO_A_ROOM).check(&run(&script).seen).unwrap();
}

#[test]
fn a_tap_between_two_frames_counts() {
    let tap = Controls {
        tapped: 1,
        ..Controls::default()
    };
    assert_acts_as(&[Action::Frame(tap)], "1 L 0");
}

#[test]
fn any_float_from_the_crank_becomes_a_number() {
    let turns = [
        (f32::NAN, "0"),
        (1e-9, "0"),
        (-1e-9, "0"),
        (f32::INFINITY, "32767"),
        (-1e30, "-32768"),
    ];
    let frame = |(crank, _)| {
        Action::Frame(Controls {
            crank,
            ..Controls::default()
        })
    };
    let lines = turns.map(|(_, degrees)| format!("1 - {degrees}\n"));
    assert_acts_as(&turns.map(frame), &lines.concat());
}

#[test]
fn the_checkmark_follows_the_player_and_the_game() {
    for (lines, checked) in [
        ("menu x-ray on", true),
        ("menu x-ray on\n1 - 0\nmenu x-ray off", false),
    ] {
        let lines = format!("{INTO_A_ROOM}{lines}\n5 - 0");
        let tick = run(&script(&lines)).menu[2].1;
        assert_eq!(tick, Some(checked));
    }
    // A restart is one way that the game switches it off by itself.
    let tick = Action::Choose("x-ray".into(), Some(true));
    let outcome = run(&in_a_room(&[tick, Action::Event(event::INIT)], "1 - 0"));
    assert_eq!(outcome.menu[2].1, Some(false));
}

#[test]
fn a_second_init_is_a_fresh_start_that_keeps_the_save() {
    let first = desktop(&format!("{INTO_A_ROOM}terminate")).seen;
    let second = expect(&replay(INTO_A_ROOM), first.data);

    let restart = [event::TERMINATE, event::INIT].map(Action::Event);
    let mut outcome = run(&in_a_room(&restart, INTO_A_ROOM));
    assert_eq!(outcome.menu.len(), 3);
    let (seen, before) = (&mut outcome.seen, first.frames.len());
    seen.frames.drain(..before);
    seen.sounds.drain(..first.sounds.len());
    for sound in &mut seen.sounds {
        sound.frame -= before as u32;
    }
    second.check(seen).unwrap();
}
