//! Side burrows, the Cistern's place in the order, and saves from before either.

use warren::game::internals::{Key, Record, Saves};

use crate::campaign::{FIFTY_FOUR, REAL, real_rooms};
use crate::disk::Disk;
use crate::player::*;

/// Written by version 0.1.0: every room before the Clock Tower is finished, and none in it.
const AT_THE_TOWER: &[u8] = include_bytes!("fixtures/save-v1-at-the-tower.bin");
/// Likewise, with all thirty rooms finished and a race run.
const ALL_THIRTY: &[u8] = include_bytes!("fixtures/save-v1-all-thirty.bin");
/// [`AT_THE_TOWER`], saved again in version 2.
const VERSION_2: &[u8] = include_bytes!("fixtures/save-v2.bin");

/// A player of [`FIFTY_FOUR`] who has finished the first rooms, and found the first of their coins.
pub fn having_played(finished: usize, coins: usize) -> Player<'static> {
    let (mut saves, mut disk) = (Saves::EMPTY, Disk::default());
    saves.load(&mut disk);
    for room in 0..finished {
        let record = Record {
            best: Some(500),
            coin: room < coins,
            skipped: false,
        };
        (saves.progress).improve(Key::of_campaign(&format!("r{room}")), record);
    }
    saves.store(&mut disk);
    Player::with(&FIFTY_FOUR, disk)
}

fn with_save(bytes: &[u8]) -> Player<'static> {
    let mut disk = Disk::default();
    disk.files.insert(crate::saves::A.into(), bytes.into());
    Player::with(&REAL, disk)
}

/// From the title, opens the map, moves the pointer and presses A. Returns the room that opens.
fn enter_from_map(mut player: Player<'_>, moves: &[warren::game::Buttons]) -> Option<String> {
    player.tap(&[RIGHT, A]);
    player.reach("map");
    player.tap(moves);
    player.hold(NONE, 40);
    player.check_picture();
    player.tap(&[A]);
    player.hold(NONE, 40);
    player.status().room.map(String::from)
}

#[test]
fn two_four_and_six_of_a_chapters_coins_open_its_side_burrows() {
    for coins in 0..=6 {
        for (burrow, price) in [2, 4, 6].into_iter().enumerate() {
            // The pointer starts on the second floor, with its own side burrows in between.
            let moves = [&[DOWN; 3][..], &vec![RIGHT; burrow]].concat();
            let expected = (coins >= price).then(|| format!("r{}", 36 + burrow));
            assert_eq!(enter_from_map(having_played(6, coins), &moves), expected);
        }
    }
}

#[test]
fn coins_of_other_chapters_and_of_side_burrows_open_nothing() {
    assert_eq!(enter_from_map(having_played(7, 7), &[DOWN]), None);

    let mut player = having_played(3, 3);
    player.runner.open("r36").unwrap();
    player.finish("r36");
    assert!(player.record("r36").coin);
    let player = player.reboot(&FIFTY_FOUR);
    assert_eq!(enter_from_map(player, &[DOWN]), None);
}

#[test]
fn a_side_burrow_leads_back_to_the_map_and_opens_no_other_room() {
    let mut player = having_played(2, 0);
    player.runner.open("r53").unwrap();
    player.finish("r53");
    player.reach("map");
    player.tap(&[A]);
    player.finish("r53");
    let player = player.reboot(&FIFTY_FOUR);
    assert_eq!(enter_from_map(player, &[RIGHT, RIGHT]), None);
}

#[test]
fn only_the_coin_that_opens_a_side_burrow_changes_the_card() {
    let card = |coins| {
        let mut player = having_played(4, coins);
        player.runner.open("r4").unwrap();
        player.finish("r4");
        player.hold(NONE, 10);
        player.picture()
    };
    assert!(card(0) == card(2) && card(2) == card(4));
    assert!(card(1) == card(3) && card(1) != card(0));
}

#[test]
fn the_cistern_comes_before_the_clock_tower_and_the_race_leaves_out_side_burrows() {
    let mut player = having_played(23, 0);
    player.tap(&[A]);
    for room in 23..36 {
        player.finish(&format!("r{room}"));
        player.hold(NONE, 30);
        player.tap(&[A]);
    }
    player.reach("results");
    player.tap(&[A]);
    let rooms: Vec<_> = (0..36).map(|room| format!("r{room}")).collect();
    rooms.iter().for_each(|id| player.finish(id));
    player.hold(NONE, 60);
    assert_eq!(player.status().room, None);
    let race = Key::of_race(rooms.iter().map(|id| Key::of_campaign(id)));
    assert!(player.progress().record(race).best.is_some());
}

#[test]
fn a_save_that_had_reached_the_clock_tower_can_still_enter_it() {
    for save in [AT_THE_TOWER, VERSION_2] {
        // The pointer starts at the Cistern, below the tower's side burrows.
        let first = enter_from_map(with_save(save), &[UP, UP]);
        assert_eq!(first.as_deref(), Some("topsy-turvy"));
        assert_eq!(enter_from_map(with_save(save), &[UP, UP, RIGHT]), None);
    }
    let mut player = with_save(AT_THE_TOWER);
    player.event(warren::game::SystemEvent::Lock);
    assert_eq!(player.runner.storage.files[crate::saves::B], VERSION_2);
}

#[test]
fn a_new_save_must_pass_the_cistern_first() {
    assert_eq!(enter_from_map(having_played(24, 0), &[UP, UP]), None);
}

#[test]
fn a_finished_version_1_save_keeps_every_record_and_its_race_apart() {
    let mut player = with_save(ALL_THIRTY);
    player.event(warren::game::SystemEvent::Lock);
    let player = player.reboot(&REAL);
    let main_path = &real_rooms()[..36];
    let old_rooms = main_path.iter().filter(|room| room.chapter != 6);
    for (number, room) in (0..).zip(old_rooms) {
        let expected = Record {
            best: Some(1000 + number),
            coin: number % 2 == 0,
            skipped: false,
        };
        assert_eq!(player.record(&room.id), expected, "{}", room.id);
    }
    assert_eq!((player.status().finished, player.status().rooms), (30, 54));
    let race = Key::of_race(main_path.iter().map(|room| Key::of_campaign(&room.id)));
    assert_eq!(player.progress().thirty_room_race, Some(20_000));
    assert_eq!(player.progress().record(race).best, None);
}
