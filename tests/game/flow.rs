//! From the title through the rooms to the ending and the race.

use warren::game::internals::{Key, Totals};
use warren::game::{Game, GameError, SystemEvent};

use crate::campaign::{THIRTY, THREE, assets, packed};
use crate::disk::Disk;
use crate::player::*;

#[test]
fn one_press_and_walking_right_lead_through_every_screen_to_the_results() {
    let mut player = Player::new(&THREE);
    let mut seen = vec![(player.screen(), None)];
    player.frame(A, 0);
    while player.screen() != "results" {
        player.frame(
            if player.screen() == "room" {
                RIGHT
            } else {
                NONE
            },
            0,
        );
        player.check_picture();
        seen.push((player.screen(), player.status().room.map(String::from)));
        assert!(seen.len() < 5000);
    }
    seen.dedup();
    let words = seen
        .iter()
        .map(|(screen, room)| format!("{screen}{}", room.as_deref().unwrap_or("")));
    assert_eq!(
        words.collect::<Vec<_>>().join(" "),
        "title opening chapter enteringr0 roomr0 leavingr0 enteringr1 roomr1 leavingr1 \
         chapter enteringr2 roomr2 leavingr2 ending results"
    );
    let status = player.status();
    assert_eq!((status.rooms, status.finished, status.coins), (3, 3, 2));
}

#[test]
fn a_room_is_first_stepped_by_the_update_after_its_status_says_room() {
    let mut player = Player::new(&THREE);
    player.tap(&[A]);
    player.reach("room");
    assert_eq!(player.tally().steps, 0);
    player.frame(RIGHT, 0);
    assert_eq!(player.tally().steps, 1);

    let mut direct = Player::new(&THREE);
    direct.runner.open("r0").unwrap();
    assert_eq!(direct.screen(), "room");
    direct.frame(RIGHT, 0);
    assert_eq!(
        (direct.snapshot(), direct.tally()),
        (player.snapshot(), player.tally())
    );
}

#[test]
fn a_room_is_counted_and_saved_in_the_frame_that_its_exit_is_reached() {
    let mut player = Player::new(&THREE);
    player.play(1);
    assert_eq!(
        (
            player.screen(),
            player.status().finished,
            player.status().coins
        ),
        ("room", 1, 1)
    );
    assert_eq!(
        player.reboot(&THREE).record("r0").best,
        Some(player.tally().steps)
    );
}

#[test]
fn play_carries_on_where_the_save_left_off() {
    let mut player = Player::new(&THREE);
    player.play(1);
    let mut player = player.reboot(&THREE);
    player.tap(&[A]);
    player.reach("room");
    assert_eq!(player.status().room, Some("r1"));
}

#[test]
fn only_a_quicker_finish_replaces_the_best_time() {
    let mut player = Player::new(&THREE);
    let bests = [20, 40, 0].map(|dawdle| {
        player.runner.open("r0").unwrap();
        player.hold(NONE, dawdle);
        player.finish("r0");
        player.record("r0").best.unwrap()
    });
    assert_eq!(bests, [bests[2] + 20, bests[2] + 20, bests[2]]);
}

#[test]
fn progress_survives_rooms_being_added_removed_and_reordered() {
    let mut player = Player::new(&THREE);
    player.play(2);
    let records = ["r0", "r1"].map(|id| player.record(id));

    let changed = assets(&[(1, 7), (1, 1), (2, 2), (2, 8)]);
    let mut player = player.reboot(&changed);
    assert_eq!(player.status().finished, 1);
    player.tap(&[RIGHT, A]);
    player.reach("map");
    player.tap(&[RIGHT, RIGHT, A]);
    player.finish("r2");

    let player = player.reboot(&THREE);
    assert_eq!(["r0", "r1"].map(|id| player.record(id)), records);
    assert_eq!(player.status().finished, 3);
}

#[test]
fn a_held_button_does_not_leak_into_the_next_screen() {
    let mut player = Player::new(&THREE);
    player.hold_until(A, "chapter");
    assert!(
        player.hold_until(A | RIGHT, "room") > 100,
        "the card was cut short"
    );
    let start = player.snapshot().bunny;
    player.hold(A | RIGHT, 10);
    assert_eq!(player.snapshot().bunny, start);
    player.frame(NONE, 0);
    player.hold(RIGHT, 10);
    assert!(player.snapshot().bunny.at.x > start.at.x);
}

#[test]
fn the_press_that_closes_the_system_menu_is_not_the_games() {
    let mut player = Player::new(&THREE);
    player.event(SystemEvent::Pause);
    player.event(SystemEvent::Resume);
    assert_eq!(player.frame(A, 0), 240);
    player.hold(A, 60);
    assert_eq!(player.screen(), "title");
}

#[test]
fn the_system_menu_restarts_leaves_and_ticks_x_ray() {
    let mut player = Player::new(&THREE);
    player.event(SystemEvent::RestartRoom);
    player.runner.open("r0").unwrap();
    let start = player.snapshot();
    player.hold(RIGHT, 12);
    assert_ne!(player.snapshot(), start);
    player.event(SystemEvent::RestartRoom);
    assert_eq!(player.snapshot(), start);

    player.event(SystemEvent::XRay(true));
    assert!(player.runner.game.x_ray());
    player.event(SystemEvent::RoomMap);
    player.reach("map");
    assert_eq!(player.progress().totals.steps, 12);
}

#[test]
fn locking_and_quitting_save_time_falls_and_turns_once_each() {
    let mut player = Player::new(&THREE);
    player.runner.open("r0").unwrap();
    player.crank(NONE, 9, 20);
    player.hold(LEFT, 40);
    player.hold(NONE, 40);
    let degrees = player.tally().degrees;
    assert!(degrees > 170);
    let expected = Totals {
        steps: 100,
        falls: 1,
        degrees,
    };
    for (writes, event) in [(1, SystemEvent::Lock), (2, SystemEvent::Terminate)] {
        player.event(event);
        assert_eq!(player.runner.storage.writes, writes);
        assert_eq!(player.reboot(&THREE).progress().totals, expected);
        assert_eq!(player.status().falls, 1);
    }
}

fn best_race(player: &Player<'_>) -> Option<u32> {
    let rooms = ["r0", "r1", "r2"].map(Key::of_campaign);
    (player.progress().record(Key::of_race(rooms.into_iter()))).best
}

/// Races from the results page, dawdling in the first room, and returns the steps taken.
fn race(player: &mut Player<'_>, dawdle: usize) -> u32 {
    player.reach("results");
    player.tap(&[A]);
    player.reach("room");
    player.hold(NONE, dawdle);
    let steps = ["r0", "r1", "r2"].map(|id| {
        player.finish(id);
        player.check_picture();
        player.tally().steps
    });
    steps.iter().sum()
}

#[test]
fn the_race_runs_through_every_room_and_keeps_the_best_time() {
    let mut player = Player::new(&THREE);
    player.play(3);
    assert_eq!(best_race(&player), None);
    let first = race(&mut player, 60);
    assert_eq!(best_race(&player), Some(first));
    race(&mut player, 90);
    assert_eq!(best_race(&player), Some(first));
    assert_eq!(race(&mut player, 0), first - 60);
    assert_eq!(best_race(&player.reboot(&THREE)), Some(first - 60));
}

#[test]
fn the_title_offers_the_race_after_the_ending_and_an_abandoned_one_sets_no_time() {
    let mut player = Player::new(&THREE);
    player.play(3);
    let mut player = player.reboot(&THREE);
    player.tap(&[RIGHT, A]);
    player.finish("r0");
    player.event(SystemEvent::RoomMap);
    player.reach("map");
    player.tap(&[UP, A]);
    player.finish("r2");
    player.reach("ending");
    assert_eq!(best_race(&player), None);
}

#[test]
fn a_packed_room_goes_round_again_leaves_no_record_and_outlasts_a_bad_one() {
    let mut player = Player::new(&THREE);
    player.runner.game.open_packed(packed(8)).unwrap();
    player.hold(RIGHT, 5);
    let before = player.snapshot();
    assert!(matches!(
        player.runner.game.open_packed(b"scribble"),
        Err(GameError::Unusable(_))
    ));
    assert_eq!(
        player.runner.game.open("nowhere"),
        Err(GameError::NoSuchRoom)
    );
    assert_eq!(player.snapshot(), before);
    player.finish("r8");
    player.hold_until(NONE, "entering");
    assert_eq!(
        (player.status().room, player.runner.storage.writes),
        (Some("r8"), 0)
    );
}

#[test]
fn a_second_start_forgets_everything() {
    let mut used = Player::new(&THIRTY);
    used.runner.game.add_room("mine.wwr", Some(packed(0)));
    used.runner.game.show_message(Some("left over"));
    used.event(SystemEvent::XRay(true));
    used.docked = true;
    used.play(2);
    used.frame(B | RIGHT, 7);
    used.runner.storage = Disk::default();
    used.runner
        .game
        .start(&THREE, 0, &mut used.runner.storage)
        .unwrap();

    let mut fresh = Player::new(&THREE);
    fresh.docked = true;
    let script = [RIGHT, RIGHT, RIGHT, A, B, LEFT, LEFT, LEFT, A]
        .into_iter()
        .flat_map(|tap| [tap, NONE]);
    for buttons in script.chain([NONE; 200]).chain([RIGHT; 100]) {
        used.frame(buttons, 3);
        fresh.frame(buttons, 3);
        assert!(used.picture() == fresh.picture(), "{}", fresh.screen());
        assert_eq!(used.status(), fresh.status());
        assert_eq!(used.runner.game.cues(), fresh.runner.game.cues());
    }
}

#[test]
fn damaged_assets_are_refused_with_the_reason() {
    let error = Game::new().start(&THREE[..5000], 0, &mut Disk::default());
    assert_eq!(
        error.unwrap_err().to_string(),
        "the game's assets are damaged or cut short"
    );
}
