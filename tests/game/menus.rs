//! The title, the map, "My rooms", and the panels that lie over a room.

use warren::game::SystemEvent;
use warren::game::internals::Key;

use crate::campaign::{THIRTY, THREE, assets, packed};
use crate::player::*;

/// On the map, with the pointer on the first room that is not finished.
fn on_the_map(finished: usize) -> Player<'static> {
    let mut player = Player::new(&THIRTY);
    for room in 0..finished {
        let id = format!("r{room}");
        player.runner.open(&id).unwrap();
        player.finish(&id);
    }
    let mut player = player.reboot(&THIRTY);
    player.tap(&[RIGHT, A]);
    player.reach("map");
    player
}

/// Presses A, and returns the room that opens.
fn enter(player: &mut Player<'_>) -> Option<String> {
    player.tap(&[A]);
    player.hold(NONE, 40);
    if player.screen() == "opening" {
        player.reach("room");
    }
    player.status().room.map(String::from)
}

#[test]
fn each_item_of_the_title_opens_its_screen_and_b_comes_back_to_it() {
    let mut player = Player::new(&THREE);
    for screen in ["map", "options", "my-rooms", "lab"] {
        player.tap(&[RIGHT, A]);
        player.reach(screen);
        player.tap(&[B]);
        player.reach("title");
    }
}

#[test]
fn a_menu_left_alone_sends_no_rows_and_the_crank_turns_the_title() {
    let mut player = Player::new(&THREE);
    player.frame(NONE, 0);
    let still = player.picture();
    assert_eq!(player.frame(NONE, 0), 0);
    player.frame(NONE, 40);
    assert!(player.picture() != still);
    player.frame(NONE, -40);
    assert!(player.picture() == still);

    player.reach_option(0);
    assert_eq!((0..200).map(|_| player.frame(NONE, 0)).sum::<usize>(), 0);
}

#[test]
fn the_pad_and_the_crank_choose_doors() {
    let by_pad = |taps: &[_]| {
        let mut player = on_the_map(14);
        player.tap(taps);
        enter(&mut player).unwrap()
    };
    assert_eq!(by_pad(&[]), "r14");
    assert_eq!(by_pad(&[LEFT, LEFT, LEFT]), "r11");
    assert_eq!(by_pad(&[DOWN, DOWN, DOWN, RIGHT, UP]), "r9");

    let mut player = on_the_map(14);
    (0..19).for_each(|_| _ = player.frame(NONE, -10));
    (0..50).for_each(|frame| _ = player.frame(NONE, [6, -6][frame % 2]));
    assert_eq!(enter(&mut player).unwrap(), "r10");

    let mut player = on_the_map(14);
    player.hold(LEFT, 150);
    assert_eq!(enter(&mut player).unwrap(), "r0");
}

#[test]
fn a_locked_door_stays_shut() {
    let mut player = on_the_map(2);
    player.tap(&[RIGHT, RIGHT]);
    assert_eq!(enter(&mut player), None);
    assert_eq!(player.runner.storage.writes, 2);
}

#[test]
fn the_first_locked_door_can_be_skipped_to() {
    let mut player = on_the_map(2);
    player.tap(&[RIGHT]);
    assert_eq!(enter(&mut player), None);
    assert!(player.reboot(&THIRTY).record("r2").skipped);
    assert_eq!(enter(&mut player).unwrap(), "r3");
    assert_eq!(player.status().finished, 2);
}

#[test]
fn a_campaign_of_any_shape_can_be_browsed() {
    let long: Vec<_> = (0..12)
        .map(|room| (if room < 11 { 2 } else { 4 }, room))
        .collect();
    for (rooms, opens) in [(&long[..], Some("r0")), (&[], None)] {
        let assets = assets(rooms);
        let mut player = Player::new(&assets);
        player.tap(&[RIGHT, A]);
        player.reach("map");
        player.tap(&[UP, UP, DOWN, RIGHT]);
        player.hold(RIGHT, 100);
        player.hold(LEFT, 100);
        assert_eq!(enter(&mut player).as_deref(), opens);
    }
}

pub fn with_own_rooms() -> Player<'static> {
    let mut player = Player::new(&THREE);
    let game = &mut player.runner.game;
    game.add_room("Zigzag.wwr", Some(packed(0)));
    game.add_room("cut short.wwr", Some(&packed(4)[..40]));
    game.add_room("attic.wwr", Some(packed(10)));
    game.add_room(&"Grand Café ".repeat(9), None);
    player.tap(&[RIGHT, RIGHT, RIGHT, A]);
    player
}

#[test]
fn a_players_rooms_are_sorted_and_play_around_the_bad_ones() {
    let mut player = with_own_rooms();
    player.tap(&[A]);
    player.finish("r10");
    player.reach("my-rooms");
    for _ in 0..2 {
        player.tap(&[DOWN]);
        assert_eq!(enter(&mut player), None);
    }
    player.tap(&[DOWN, A]);
    player.finish("r0");
    player.event(SystemEvent::RoomMap);
    player.reach("my-rooms");

    // It has the id of a room of the campaign, and is not taken for it.
    let player = player.reboot(&THREE);
    assert!(player.progress().record(Key::of_own(packed(0))).coin);
    assert_eq!(
        (player.status().finished, player.progress().totals.steps),
        (0, 0)
    );
}

#[test]
fn a_players_file_is_not_read_until_it_is_shown_and_is_read_again_to_be_played() {
    let mut disk = crate::disk::Disk::default();
    for number in 0..300 {
        let name = format!("{}{number:03}.wwr", ["", "rooms/"][number % 2]);
        disk.files.insert(name, packed(number % 30).into());
    }
    disk.power = Some(1000);
    let mut player = Player::new(&THREE);
    player.runner = warren_replay::Runner::start(&THREE, 0, disk).unwrap();
    let reads = |player: &Player<'_>| 1000 - player.runner.storage.power.unwrap();
    assert_eq!(reads(&player), 2, "only the save's two files");
    player.tap(&[RIGHT, RIGHT, RIGHT, A]);
    assert_eq!(reads(&player), 2 + 4);
    player.runner.storage.power = None;

    player.tap(&[DOWN, A]);
    player.finish("r1");
    player.reach("my-rooms");
    assert!(player.progress().record(Key::of_own(packed(1))).passed());

    // A file that has gone since it was listed is refused, and the others still play.
    player.runner.storage.files.remove("002.wwr");
    player.tap(&[DOWN, A]);
    player.hold(warren::game::Buttons::NONE, 60);
    assert_eq!(player.status().screen, "my-rooms");
    player.hold(RIGHT, 250);
    assert_eq!(enter(&mut player).unwrap(), "r9");
}

#[test]
fn a_folder_with_too_many_rooms_lists_the_first_by_name() {
    let mut player = Player::new(&THREE);
    for number in (0..300).rev() {
        player
            .runner
            .game
            .add_room(&format!("{number:03}.wwr"), Some(packed(number % 30)));
    }
    player.tap(&[RIGHT, RIGHT, RIGHT, A]);
    player.hold(RIGHT, 250);
    assert_eq!(enter(&mut player).unwrap(), "r9");
}

/// Whether a player's screen differs from another's after each stretch of the same buttons.
fn differs(players: &mut [Player<'_>; 2], buttons: warren::game::Buttons, frames: usize) -> bool {
    for player in players.iter_mut() {
        player.hold(buttons, frames);
        player.check_picture();
    }
    players[0].picture() != players[1].picture()
}

fn one_docked() -> [Player<'static>; 2] {
    [true, false].map(|docked| {
        let mut player = Player::new(&THREE);
        player.runner.open("r0").unwrap();
        Player { docked, ..player }
    })
}

#[test]
fn the_docked_prompt_goes_when_the_crank_comes_out_or_after_a_while() {
    let mut players = one_docked();
    assert!(differs(&mut players, NONE, 1));
    players[0].docked = false;
    assert!(!differs(&mut players, NONE, 1));
    players[0].docked = true;
    assert!(differs(&mut players, NONE, 200));
    assert!(!differs(&mut players, NONE, 60));
}

#[test]
fn the_docked_prompt_stays_away_from_a_player_who_winds_with_the_buttons() {
    let mut players = one_docked();
    assert!(differs(&mut players, NONE, 5));
    assert!(!differs(&mut players, B | RIGHT, 5));
    players
        .iter_mut()
        .for_each(|player| player.runner.open("r1").unwrap());
    assert!(!differs(&mut players, NONE, 5));
}

#[test]
fn a_message_stays_over_a_moving_room_until_it_is_taken_down() {
    let mut players = one_docked();
    players[0].docked = false;
    players[0]
        .runner
        .game
        .show_message(Some(&"très long ".repeat(200)));
    assert!(differs(&mut players, RIGHT, 10));
    players[0].runner.game.show_message(Some("short"));
    assert!(differs(&mut players, NONE, 400));
    players[0].runner.game.show_message(None);
    assert!(!differs(&mut players, NONE, 1));
}

#[test]
fn reduce_flashing_stills_the_pointer_and_the_bells_shudder() {
    let [(nodding, shaken), (calm_nodding, calm_shaken)] = [false, true].map(|reduce_flashing| {
        let mut player = Player {
            reduce_flashing,
            ..on_the_map(0)
        };
        player.hold(NONE, 2);
        player.check_picture();
        let nodding = (0..100).any(|_| player.frame(NONE, 0) > 0);
        player.runner.open("r29").unwrap();
        player.finish("r29");
        player.reach("ending");
        // The edge of the bell's pivot, which stays put as it swings unless the stroke jolts it.
        let pivot = |player: &Player<'_>| warren_replay::is_white(player.runner.display(), 202, 18);
        let before = pivot(&player);
        let shaken = (0..60).any(|_| {
            player.frame(NONE, 0);
            pivot(&player) != before
        });
        (nodding, shaken)
    });
    assert!(nodding && shaken && !calm_nodding && !calm_shaken);
}
