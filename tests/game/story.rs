//! The opening, the sleepers, the key, the tilt and the bell.

use std::collections::BTreeSet;

use warren::game::internals::{self, Archive, Area, Sheet, View, area};
use warren::game::{SAMPLES, SystemEvent};
use warren_replay::is_white;

use crate::campaign::{REAL, THIRTY};
use crate::player::*;

fn pixels(player: &Player, part: Area) -> Vec<bool> {
    let spots = part
        .y_range()
        .flat_map(|y| part.x_range().map(move |x| (x, y)));
    spots
        .map(|(x, y)| is_white(player.runner.display(), x as usize, y as usize))
        .collect()
}

/// The names of the samples that are played during so many idle frames.
fn listen(player: &mut Player, frames: usize) -> Vec<&'static str> {
    let mut heard = Vec::new();
    for _ in 0..frames {
        player.frame(NONE, 0);
        heard.extend(
            player
                .runner
                .game
                .cues()
                .iter()
                .map(|cue| SAMPLES[usize::from(cue.sample)]),
        );
    }
    heard
}

fn count(heard: &[&str], name: &str) -> usize {
    heard.iter().filter(|&&sample| sample == name).count()
}

fn in_room<'a>(assets: &'a [u8], id: &str) -> Player<'a> {
    let mut player = Player::new(assets);
    player.runner.open(id).unwrap();
    player
}

fn in_opening(reduce_flashing: bool) -> Player<'static> {
    let mut player = Player::new(&THIRTY);
    player.reduce_flashing = reduce_flashing;
    player.tap(&[A]);
    player.hold_until(NONE, "opening");
    player
}

#[test]
fn the_opening_leads_to_the_first_room_by_itself_or_at_one_press() {
    let length = in_opening(false).hold_until(NONE, "chapter");
    assert!((750..1250).contains(&length), "{length}");
    for (frames, button) in [(30, A), (400, B), (750, A), (length - 50, B)] {
        let mut player = in_opening(false);
        player.hold(NONE, frames);
        player.tap(&[button]);
        assert!(player.hold_until(NONE, "chapter") < 20, "after {frames}");
        player.reach("room");
        assert_eq!(player.status().room, Some("r0"));
    }
}

#[test]
fn once_the_first_room_is_passed_only_its_door_shows_the_opening() {
    let mut player = Player::new(&THIRTY);
    player.play(1);
    let mut player = player.reboot(&THIRTY);
    player.tap(&[A]);
    assert!(player.hold_until(NONE, "room") < 40);
    player.event(SystemEvent::RoomMap);
    player.reach("map");
    player.tap(&[LEFT, A]);
    assert!(player.hold_until(NONE, "opening") < 20);
}

#[test]
fn the_clock_breaks_without_a_shake_under_reduce_flashing() {
    let pictures_of_the_ground = |reduce_flashing| {
        let mut player = in_opening(reduce_flashing);
        player.hold(NONE, 100);
        let ground = (0..200).map(|_| {
            player.frame(NONE, 0);
            pixels(&player, area(0, 208, 180, 32))
        });
        ground.collect::<BTreeSet<_>>().len()
    };
    assert_eq!(
        (pictures_of_the_ground(false), pictures_of_the_ground(true)),
        (2, 1)
    );
}

#[test]
fn every_room_of_the_campaign_has_a_sleeper_with_a_joke_of_its_own() {
    let archive = Archive::new(&REAL).unwrap();
    let mut sheets = BTreeSet::new();
    for (_, room) in archive.under("rooms/") {
        let id = internals::Heading::read(room).unwrap().id;
        let bytes = archive.get(&format!("images/sleepers/{id}")).expect(id);
        let sheet = Sheet::new(bytes).unwrap();
        assert_eq!(sheet.frames(), 11, "{id}");
        assert!(
            (0..11).all(|frame| !sheet.frame(frame).bounds(0, 0).is_empty()),
            "{id}"
        );
        assert!(sheets.insert(bytes), "{id} has another room's sleeper");
    }
    assert_eq!(sheets.len(), archive.under("images/sleepers/").count());
}

#[test]
fn finishing_a_room_wakes_its_sleeper_and_a_skips_the_joke() {
    let mut player = in_room(&THIRTY, "r1");
    player.finish("r1");
    let (mut close_ups, mut heard) = (BTreeSet::new(), Vec::new());
    while player.screen() == "room" {
        close_ups.insert(pixels(&player, area(20, 6, 132, 92)));
        heard.extend(listen(&mut player, 1));
        player.check_picture();
    }
    assert_eq!(close_ups.len(), 6);
    assert_eq!((count(&heard, "squeak"), count(&heard, "giggle")), (1, 1));

    let mut player = in_room(&THIRTY, "r1");
    player.finish("r1");
    player.tap(&[A]);
    player.hold(NONE, 30);
    assert_eq!(player.screen(), "room", "a late hop skipped the joke");
    player.tap(&[A]);
    assert_eq!(player.screen(), "leaving");
}

#[test]
fn a_woken_rabbit_lives_on_the_map_and_keeps_still_under_reduce_flashing() {
    let mut player = Player::new(&THIRTY);
    player.play(2);
    for reduce_flashing in [false, true] {
        player.reduce_flashing = reduce_flashing;
        player.event(SystemEvent::RoomMap);
        player.hold(NONE, 60);
        player.tap(&[RIGHT, RIGHT]);
        player.hold(NONE, 30);
        let mut first_door = BTreeSet::new();
        for frame in 0..300 {
            player.frame(NONE, i32::from(frame < 40));
            player.check_picture();
            first_door.insert(pixels(&player, area(50, 64, 40, 56)));
        }
        assert_eq!(first_door.len() > 3, !reduce_flashing);
        assert_eq!(first_door.len() == 1, reduce_flashing);
    }
}

#[test]
fn the_key_turns_with_the_crank_and_comes_back_with_it() {
    let mut player = in_room(&THIRTY, "r1");
    player.hold(NONE, 2);
    let at = player.snapshot().bunny.at;
    let mut turn = |degrees| {
        (0..5).for_each(|_| _ = player.frame(NONE, degrees / 5));
        pixels(&player, area(at.x - 12, at.y, 8, 16))
    };
    let [open, closing, shut, again, back] = [0, 50, 40, -40, -50].map(&mut turn);
    assert!(open != closing && closing != shut && shut != open);
    assert!(again == closing && back == open);
}

#[test]
fn tipping_tilts_the_picture_for_a_moment_and_not_under_reduce_flashing() {
    let [mut tilted, mut level] = [(); 2].map(|()| in_room(&REAL, "topsy-turvy"));
    level.reduce_flashing = true;
    let top = area(0, 0, 400, 40);
    let mut black_tops = [0, 0];
    for frame in 0..120 {
        for (player, black_tops) in [&mut tilted, &mut level].into_iter().zip(&mut black_tops) {
            player.frame(if frame < 34 { RIGHT } else { NONE }, 0);
            player.check_picture();
            *black_tops += usize::from(!pixels(player, top).contains(&true));
        }
    }
    assert_eq!(tilted.snapshot().view, View::Flat);
    assert!(
        (4..12).contains(&black_tops[0]) && black_tops[1] == 0,
        "{black_tops:?}"
    );
    assert!(tilted.snapshot() == level.snapshot() && tilted.picture() == level.picture());
}

#[test]
fn the_last_room_has_no_card_and_leads_to_three_strokes_of_the_bell() {
    let mut player = in_room(&THIRTY, "r29");
    player.hold(NONE, 2);
    let where_a_card_goes = area(30, 30, 340, 60);
    let before = pixels(&player, where_a_card_goes);
    player.finish("r29");
    player.hold(NONE, 10);
    let changed = before
        .iter()
        .zip(pixels(&player, where_a_card_goes))
        .filter(|&(&a, b)| a != b);
    assert!(changed.count() < 500);
    assert!(player.hold_until(NONE, "ending") < 50);
    assert_eq!(count(&listen(&mut player, 400), "great-bell"), 3);
}

#[test]
fn the_tune_keeps_its_tempo_when_frames_come_late() {
    // Twelve seconds of the title, at 50 frames a second and then at 25 and at 16.7.
    let [on_time, late, later] = [0, 1, 2].map(|missed| {
        let mut player = Player::new(&THIRTY);
        let mut input = warren::game::Input::default();
        input.missed_frames = missed;
        let mut notes = Vec::new();
        for _ in 0..600 / (1 + u32::from(missed)) {
            player.runner.advance(input);
            notes.extend(
                player
                    .runner
                    .game
                    .cues()
                    .iter()
                    .map(|cue| (cue.sample, cue.rate)),
            );
        }
        notes
    });
    assert!(on_time.len() > 40 && late == on_time && later == on_time);
}
