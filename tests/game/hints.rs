//! Hints are asked for, one at a time, and never pushed.

use warren::game::internals::{Archive, Fonts};

use crate::campaign::{REAL, THREE, real_rooms};
use crate::player::*;

fn reading(id: &str) -> Player<'static> {
    let mut player = Player::in_room(&REAL, id);
    player.hold(B | UP, 20);
    player.hold(NONE, 20);
    player
}

/// Whether the crank turns the shaft, which it does not while the hints are open.
fn is_running(player: &mut Player<'_>) -> bool {
    let before = player.snapshot().shaft;
    player.crank(NONE, 5, 2);
    player.snapshot().shaft != before
}

#[test]
fn every_room_has_three_hints_that_fit_three_lines() {
    let font = Fonts::load(Archive::new(&REAL).unwrap()).unwrap().small;
    for room in real_rooms() {
        for hint in [&room.hints.nudge, &room.hints.idea, &room.hints.coin] {
            let lines = font.wrap(hint, 368).count();
            assert!((1..=3).contains(&lines), "{}: {hint}", room.id);
        }
        assert!(font.width(&room.caption) <= 392, "{}", room.caption);
    }
}

#[test]
fn the_hints_stop_the_room_but_not_its_clock() {
    let mut player = reading("dumbwaiter");
    let before = player.snapshot();
    player.crank(RIGHT, 10, 60);
    assert_eq!((player.snapshot(), player.tally().steps), (before, 100));
    player.tap(&[B]);
    assert!(is_running(&mut player));
}

#[test]
fn the_button_that_closes_the_hints_does_nothing_else() {
    let mut player = reading("dumbwaiter");
    player.tap(&[RIGHT, RIGHT, A]);
    let before = player.snapshot().bunny.at;
    player.hold(A, 10);
    assert_eq!(player.snapshot().bunny.at, before);
    assert!(is_running(&mut player));
}

#[test]
fn climbing_or_winding_with_b_held_opens_no_hint() {
    for before in [UP, B | RIGHT] {
        let mut player = Player::in_room(&REAL, "paperweight");
        player.hold(before, 10);
        player.hold(B | UP, 100);
        assert!(is_running(&mut player));
    }
    let mut player = Player::in_room(&REAL, "paperweight");
    player.hold(RIGHT, 10);
    player.hold(B | DOWN, 10);
    player.hold(B | UP, 100);
    assert!(
        is_running(&mut player),
        "winding forward to the present is not asking"
    );
}

#[test]
fn the_idea_stays_covered_on_the_way_to_the_coin() {
    // Two rooms' cards are alike only while they give nothing away.
    let card = |id, buttons: &[_]| {
        let mut player = reading(id);
        player.tap(&[UP]);
        player.tap(buttons);
        player.check_picture();
        let rows = player.picture();
        (28..56)
            .flat_map(|row| rows[row * 50..][2..48].to_vec())
            .collect::<Vec<u8>>()
    };
    let alike = |buttons: &[_]| card("dumbwaiter", buttons) == card("statues", buttons);
    assert!(!alike(&[]));
    assert!(alike(&[RIGHT]) && alike(&[A]) && alike(&[RIGHT, RIGHT]));
    assert!(!alike(&[RIGHT, A]) && !alike(&[RIGHT, RIGHT, A]));
    assert!(alike(&[RIGHT, RIGHT, A, LEFT]));
}

#[test]
fn a_room_with_no_hints_says_so_and_closes() {
    let mut player = Player::in_room(&THREE, "r0");
    player.hold(B | UP, 20);
    assert!(!is_running(&mut player));
    player.tap(&[RIGHT, LEFT, A]);
    assert!(is_running(&mut player));
}
