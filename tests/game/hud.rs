//! What a room tells the player, and that it hides nothing in doing so.

use warren::game::internals::{self, TILE};
use warren::game::{HEIGHT, WIDTH};

use crate::campaign::{REAL, real_rooms, solution};
use crate::pictures::complaint;
use crate::player::*;

const ROW: usize = WIDTH / 8;

/// The part of the picture between the top and the bottom row of tiles.
fn play_area(player: &Player<'_>) -> Vec<u8> {
    player.picture()[TILE as usize * ROW..(HEIGHT - TILE as usize) * ROW].to_vec()
}

/// A player in a room given as the text of a Tiled file.
fn playing_tmx(text: &str) -> Player<'static> {
    let folder = tempfile::tempdir().unwrap();
    for name in ["warren.tsx", "warren.png"] {
        let tileset = warren_assets::source_dir().join("rooms").join(name);
        std::fs::copy(tileset, folder.path().join(name)).unwrap();
    }
    let path = folder.path().join("room.tmx");
    std::fs::write(&path, text).unwrap();
    let project = warren_levels::Project::read(&path).unwrap();
    let bytes = project.level(None).unwrap().pack(None).unwrap().bytes;
    let mut player = Player::new(&REAL);
    player.runner.game.open_packed(bytes.leak()).unwrap();
    player
}

#[test]
fn nothing_is_said_to_a_player_who_is_only_thinking() {
    let edges = |player: &Player<'_>| {
        let picture = player.picture();
        [
            picture[..16 * ROW].to_vec(),
            picture[(HEIGHT - 16) * ROW..].to_vec(),
        ]
    };
    let mut player = Player::in_room(&REAL, "first-turn");
    player.hold(RIGHT, 4);
    let before = edges(&player);
    for _ in 0..8 {
        player.hold(NONE, 500);
        assert!(edges(&player) == before);
    }
}

#[test]
fn machines_pass_behind_the_caption() {
    let words = |player: &Player<'_>| {
        let picture = player.picture();
        (HEIGHT - 14..HEIGHT)
            .flat_map(|y| picture[y * ROW..][18..32].to_vec())
            .collect::<Vec<u8>>()
    };
    // With no earth along the top, the caption has to lie over the pistons.
    let room = include_str!("../../Source/rooms/1-1-first-turn.tmx");
    let mut player = playing_tmx(&room.replacen(&"1,".repeat(20), &"0,".repeat(20), 1));
    player.hold(NONE, 1);
    let before = words(&player);
    player.crank(NONE, 6, 60);
    assert!(words(&player) == before);
}

#[test]
fn the_docked_prompt_covers_no_part_of_any_room() {
    for room in real_rooms() {
        let [docked, undocked] = [true, false].map(|docked| {
            let mut player = Player {
                docked,
                ..Player::in_room(&REAL, &room.id)
            };
            player.hold(NONE, 2);
            (player.picture(), play_area(&player))
        });
        assert!(
            docked.0 != undocked.0 && docked.1 == undocked.1,
            "{}",
            room.id
        );
    }
}

#[test]
fn the_docked_prompt_leaves_the_first_rooms_pistons_in_sight() {
    let [docked, undocked] = [true, false].map(|docked| {
        let mut player = Player {
            docked,
            ..Player::in_room(&REAL, "first-turn")
        };
        player.hold(NONE, 2);
        player.picture().split_off(TILE as usize * ROW)
    });
    assert!(docked == undocked);
}

#[test]
fn the_race_clock_leaves_the_caption_and_the_room_alone() {
    let mut player = Player::new(&REAL);
    let mut pictures = Vec::new();
    internals::for_each_screen(
        &mut player.runner.game,
        &mut player.runner.storage,
        |name, game| {
            if ["room-racing", "room-docked"].contains(&name) {
                let mut frame = [0; warren::game::FRAME_BYTES];
                game.draw(&mut frame);
                pictures.push(visible(&frame));
            }
        },
    );
    // The clock takes the place of the name, which in this room is at the bottom.
    let (top, bottom) = (TILE as usize * ROW, (HEIGHT - TILE as usize) * ROW);
    let (docked, racing) = (&pictures[0], &pictures[1]);
    assert!(racing[top..bottom] == docked[top..bottom]);
    let mut plain = Player::in_room(&REAL, "first-turn");
    plain.hold(NONE, 1);
    assert!(racing[..top] == plain.picture()[..top]);
}

#[test]
fn a_caption_with_no_earth_to_lie_on_goes_away() {
    let starter = include_str!("../../Source/rooms/starter.tmx");
    let (start, end) = (
        starter.find("csv\">").unwrap() + 5,
        starter.find("</data>").unwrap(),
    );
    let open_room = [
        &starter[..start],
        &vec!["0"; 240].join(","),
        &starter[end..],
    ]
    .concat();
    let [with, without] = [
        open_room.clone(),
        open_room.replace("\"caption\"", "\"notes\""),
    ]
    .map(|text| {
        let mut player = playing_tmx(&text);
        [100, 400].map(|frames| {
            player.hold(NONE, frames);
            player.picture()
        })
    });
    assert!(with[0] != without[0] && with[1] == without[1]);
}

#[test]
fn each_prompt_looks_as_it_did() {
    let mut complaints = Vec::new();
    let mut look = |name, player: &mut Player<'_>| {
        player.check_picture();
        complaints.extend(complaint(name, player.runner.display()));
    };
    let mut player = Player::in_room(&REAL, "all-change");
    player.follow(&solution("all-change", "plain")[..170]);
    player.hold(RIGHT, 130);
    look("hud-fallen", &mut player);
    player.crank(B, -6, 28);
    look("hud-rewinding", &mut player);
    player.hold(NONE, 1);
    player.hold(B | UP, 20);
    player.tap(&[RIGHT, A]);
    look("hud-hint", &mut player);

    let mut player = Player::in_room(&REAL, "pied-piper");
    player.hold(B, 30);
    look("hud-legend", &mut player);
    player.crank(NONE, 6, 100);
    player.crank(NONE, -6, 300);
    look("hud-hopeless", &mut player);
    assert_eq!(complaints, [""; 0]);
}
