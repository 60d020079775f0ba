//! A set of rooms under "My rooms". The fixture was written by `warren pack-set`, and must go on
//! opening: it is three corridors by one author, each finished by walking right.

use warren::game::SystemEvent;
use warren::game::internals::{Fault, RoomSet};

use crate::campaign::THREE;
use crate::pictures::complaint;
use crate::player::*;

const SET: &[u8] = include_bytes!("fixtures/set-v1.wwr");

fn at_my_rooms(files: &[(&str, &[u8])]) -> Player<'static> {
    let mut player = Player::new(&THREE);
    for (name, bytes) in files {
        player
            .runner
            .game
            .add_room(name, Some(bytes.to_vec().leak()));
    }
    player.tap(&[RIGHT, RIGHT, RIGHT, A]);
    assert_eq!(player.screen(), "my-rooms");
    player
}

#[test]
fn a_set_plays_in_order_and_carries_on_where_it_was_left() {
    let mut player = at_my_rooms(&[("halls.wwr", SET)]);
    player.tap(&[A]);
    player.finish("hall-1");
    player.hold_until(NONE, "entering");
    player.reach("room");
    assert_eq!(player.status().room, Some("hall-2"));
    player.event(SystemEvent::RoomMap);
    player.reach("my-rooms");
    player.tap(&[A]);
    player.finish("hall-2");
    player.finish("hall-3");
    player.reach("my-rooms");
    player.tap(&[A]);
    player.finish("hall-1");
}

#[test]
fn the_list_shows_a_sets_author_and_progress_or_which_room_is_damaged() {
    let mut damaged = SET.to_vec();
    *damaged.last_mut().unwrap() ^= 1;
    let files = [("a.wwr", SET), ("b.wwr", &damaged), ("c.wwr", &SET[..200])];
    let mut player = at_my_rooms(&files);
    player.tap(&[A]);
    player.finish("hall-1");
    player.hold(NONE, 40);
    let mut complaints = vec![complaint("set-room-finished", player.runner.display())];
    player.event(SystemEvent::RoomMap);
    player.reach("my-rooms");
    complaints.push(complaint("my-rooms-sets", player.runner.display()));
    assert_eq!(complaints, [None, None]);
    player.tap(&[DOWN, A]);
    player.hold(NONE, 40);
    assert_eq!(player.screen(), "my-rooms");
}

#[test]
fn a_set_that_is_cut_short_padded_or_newer_is_refused() {
    let fault = |bytes: &[u8]| RoomSet::read(bytes).map(drop).map_err(|error| error.fault);
    assert_eq!(RoomSet::read(SET).unwrap().rooms().count(), 3);
    for length in RoomSet::MAGIC.len()..SET.len() {
        assert_eq!(fault(&SET[..length]), Err(Fault::DamagedSet), "{length}");
    }
    assert_eq!(fault(&[SET, &[0]].concat()), Err(Fault::DamagedSet));
    assert_eq!(
        fault(&[b"WWRS\x02\0", &SET[6..]].concat()),
        Err(Fault::NewerSet)
    );
}
