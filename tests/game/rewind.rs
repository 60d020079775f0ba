//! Rewinding, falling and restarting, as a player meets them.

use warren::game::internals::Snapshot;
use warren::game::{Buttons, SystemEvent};

use crate::campaign::{REAL, THREE, solution};
use crate::player::*;

/// A player who has run from the start into the thorns on its left, and has been offered a rewind.
fn fallen() -> (Player<'static>, Snapshot) {
    let mut player = Player::in_room(&THREE, "r0");
    let start = player.snapshot();
    player.hold(LEFT, 60);
    assert_eq!(player.tally().falls, 1);
    (player, start)
}

/// A player who has wound the shaft 5 degrees in each of 60 steps.
fn wound() -> Player<'static> {
    let mut player = Player::in_room(&THREE, "r0");
    player.hold(B | RIGHT, 60);
    player.hold(NONE, 1);
    assert_eq!(shaft(&player), 300);
    player
}

fn shaft(player: &Player<'_>) -> i32 {
    player.snapshot().shaft.round()
}

#[test]
fn a_fall_freezes_the_room_until_the_player_chooses() {
    let (mut player, start) = fallen();
    let frozen = player.snapshot();
    player.crank(RIGHT, 10, 500);
    assert_eq!(player.snapshot(), frozen);
    player.hold(A, 1);
    assert_eq!(player.snapshot(), start);
    player.hold(A, 10);
    assert_eq!(
        player.snapshot().bunny.at,
        start.bunny.at,
        "that press is not also a hop"
    );
}

#[test]
fn a_button_that_was_down_at_the_fall_does_not_restart() {
    let mut player = Player::in_room(&THREE, "r0");
    while player.snapshot().bunny.lost.is_none() {
        player.frame(LEFT, 0);
    }
    player.hold(A, 100);
    assert!(player.snapshot().bunny.lost.is_some());
}

#[test]
fn a_fall_can_be_wound_back_with_the_crank_or_docked() {
    for (buttons, degrees) in [(B, -6), (B | DOWN, 0)] {
        let (mut player, start) = fallen();
        player.docked = degrees == 0;
        for _ in 0..60 {
            player.frame(buttons, degrees);
            player.check_picture();
        }
        assert_eq!(player.snapshot(), start);
        player.hold(RIGHT, 60);
        assert!(player.tally().finished);
    }
}

#[test]
fn time_winds_forward_again_but_no_further_than_it_was_played() {
    for (back, forward) in [((B, -4), (B, 4)), ((B | DOWN, 0), (B | UP, 0))] {
        let mut player = wound();
        let latest = player.snapshot();
        player.crank(back.0, back.1, 25);
        let earlier = shaft(&player);
        assert!((100..250).contains(&earlier), "{earlier}");
        player.hold(B, 50);
        assert_eq!(shaft(&player), earlier, "time stands still while B is held");
        player.crank(forward.0, forward.1, 100);
        assert_eq!(player.snapshot(), latest);
    }
}

#[test]
fn playing_on_replaces_the_future() {
    let mut player = wound();
    player.crank(B, -4, 25);
    let earlier = shaft(&player);
    player.hold(NONE, 20);
    player.crank(B, -4, 3);
    player.crank(B, 12, 100);
    assert_eq!(shaft(&player), earlier);
}

#[test]
fn b_with_left_or_right_still_turns_the_shaft_even_straight_from_a_rewind() {
    let mut player = wound();
    player.hold(B | DOWN, 20);
    player.hold(B | DOWN | RIGHT, 3);
    let earlier = shaft(&player);
    assert!(earlier < 250, "a thumb on the diagonal is still rewinding");
    player.hold(B | RIGHT, 4);
    assert_eq!(shaft(&player), earlier + 20);
}

#[test]
fn a_trembling_hand_or_a_rolling_thumb_does_not_rewind() {
    let mut player = wound();
    for degrees in [3, -3].repeat(50) {
        player.frame(B, degrees);
    }
    player.hold(B | DOWN, 4);
    player.hold(B | RIGHT, 1);
    assert_eq!(shaft(&player), 305);
    // Nor does pressing B to see the works while walking down.
    player.hold(DOWN, 20);
    player.hold(B | DOWN, 200);
    assert_eq!(shaft(&player), 305);
}

#[test]
fn the_clock_and_the_falls_are_not_wound_back() {
    let (mut player, _) = fallen();
    player.crank(B, -10, 40);
    assert_eq!((player.tally().steps, player.tally().falls), (100, 1));
    player.finish("r0");
    assert_eq!(player.record("r0").best, Some(player.tally().steps));
    assert!(player.tally().steps > 130);
    assert_eq!(player.progress().totals.falls, 1);
}

#[test]
fn a_coin_goes_back_with_time_and_a_finished_room_does_not() {
    let mut player = Player::in_room(&THREE, "r0");
    player.hold(RIGHT, 30);
    assert!(player.tally().coin);
    player.crank(B, -10, 20);
    assert!(!player.tally().coin);
    player.finish("r0");
    player.crank(B, -10, 20);
    assert!(player.tally().finished);
}

#[test]
fn time_spent_thinking_is_quick_to_wind_through() {
    let mut player = wound();
    player.hold(NONE, 1000);
    player.crank(B, -8, 40);
    assert!(shaft(&player) < 200, "{}", shaft(&player));
}

#[test]
fn a_room_ruined_by_winding_is_wound_back_and_finished_by_its_plain_replay() {
    for id in ["no-going-back", "pied-piper"] {
        let mut player = Player::in_room(&REAL, id);
        let start = player.snapshot();
        player.crank(NONE, 6, 100);
        player.crank(NONE, -6, 300);
        player.hold(NONE, 50);
        assert!(player.snapshot().hopeless.is_some(), "{id}");
        player.crank(B, -14, 100);
        assert_eq!(player.snapshot(), start);
        player.follow(&solution(id, "plain"));
        assert!(player.tally().finished && player.tally().falls == 0, "{id}");
    }
}

#[test]
fn a_and_b_held_for_half_a_second_restart_once_and_forget_the_past() {
    let mut player = wound();
    player.hold(A | B, 24);
    assert_eq!(shaft(&player), 300);
    player.hold(A | B, 1);
    assert_eq!(shaft(&player), 0);
    player.hold(A | B | RIGHT, 60);
    assert_eq!(shaft(&player), 300);
    player.crank(B, -20, 100);
    assert_eq!(shaft(&player), 0);
}

#[test]
fn the_system_menu_ends_a_rewind() {
    let mut player = wound();
    player.crank(B, -4, 20);
    for event in [
        SystemEvent::Pause,
        SystemEvent::RestartRoom,
        SystemEvent::Resume,
    ] {
        player.event(event);
    }
    player.crank(Buttons::B, 11, 1);
    assert_eq!(shaft(&player), 10);
    player.check_picture();
}
