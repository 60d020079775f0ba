//! What must hold of a room's picture, whatever the room and whatever happens in it.

use fastrand::Rng;
use warren::game::internals::*;
use warren::game::{Buttons, Frame, HEIGHT, ROW_BYTES};
use warren::{Fixed, Side, Sides};
use warren_replay::is_white;

use super::canvas::marked;
use super::gallery::*;

/// Plays at random on two screens: one draws what changed, and the other all of it over noise.
fn drawing_changes_equals_drawing_afresh(room: &Room, rng: &mut Rng, steps: u32) {
    let mut play = playing(room);
    let [mut changes, mut afresh] = [(); 2].map(|()| Screen::entering(room, &play.stage(room)));
    let mut hands = RoomInput::default();
    for step in 0..steps {
        if rng.u8(..12) == 0 {
            hands.buttons = Buttons::from_bits(rng.u8(..) & if rng.u8(..8) == 0 { 63 } else { 47 });
            hands.crank = Fixed::new(rng.i32(-8..14));
        }
        play.step(room, hands);
        let mut stage = play.stage(room);
        stage.stuck |= step % 200 > 150;
        for screen in [&mut changes, &mut afresh] {
            screen.look.step(room, &stage, play.happenings(), false);
        }
        if rng.u8(..8) == 0 {
            continue;
        }
        let before = *changes.frame;
        let rows = marked(changes.draw(room));
        afresh.frame.fill(rng.u8(..));
        afresh.look.invalidate(SCREEN);
        afresh.draw(room);
        for y in 0..HEIGHT {
            let [now, was, whole] = [&*changes.frame, &before, &*afresh.frame]
                .map(|frame| &frame[y * ROW_BYTES..][..50]);
            assert!(
                now == whole,
                "{}: row {y} is stale at step {step}",
                room.name
            );
            assert!(
                now == was || rows.contains(&y),
                "{}: row {y} is unmarked",
                room.name
            );
        }
    }
}

#[test]
fn drawing_only_what_changed_equals_a_full_redraw() {
    let rng = &mut Rng::with_seed(1);
    let campaign = super::archive().under("rooms/").map(|(_, bytes)| {
        let mut room = Room::EMPTY;
        room.read(bytes).unwrap();
        room
    });
    for room in campaign {
        drawing_changes_equals_drawing_afresh(&room, rng, 150);
    }
    for room in rooms() {
        for view in [View::Upright, View::Flat] {
            drawing_changes_equals_drawing_afresh(
                &Room {
                    view,
                    ..room.clone()
                },
                rng,
                600,
            );
        }
    }
}

/// A room with the most of everything, of any size and in any place.
fn jumble(rng: &mut Rng) -> Room {
    let mut room = Room {
        chapter: rng.u8(..7),
        bell: rng.bool(),
        ..Room::EMPTY
    };
    (room.name, room.hint) = (
        "W".repeat(24).parse().unwrap(),
        "W".repeat(rng.usize(..57)).parse().unwrap(),
    );
    room.view = if rng.bool() {
        View::Flat
    } else {
        View::Upright
    };
    for tile in room.terrain.as_flattened_mut() {
        *tile = schema::TERRAINS
            .get(rng.usize(..40))
            .map_or(Terrain::Air, |named| named.0);
    }
    let spot = |rng: &mut Rng| Spot::new(rng.i32(0..20), rng.i32(0..12)) * TILE;
    let side = |rng: &mut Rng| Side::ALL[rng.usize(..4)];
    let drive = |rng: &mut Rng| Drive {
        degrees: rng.i32(30..400),
        plates: rng.u8(..16) & rng.u8(..16),
    };
    (room.start, room.exit, room.coin) = (spot(rng), spot(rng), Some(spot(rng)));
    room.movers = (0..MOVERS)
        .map(|_| Mover {
            area: Area::new(spot(rng), euclid::size2(rng.i32(1..70), rng.i32(1..50))),
            toward: side(rng),
            travel: rng.i32(1..90),
            start: 0,
            drive: drive(rng),
            returns: rng.bool(),
            ratchet: rng.bool(),
            teeth: if rng.bool() {
                Sides::NONE
            } else {
                Sides::from(side(rng)).with(side(rng))
            },
            moss: rng.bool(),
            ledge: rng.bool(),
        })
        .collect();
    room.kickers = (0..KICKERS)
        .map(|_| {
            let kick = warren::vector(rng.i32(-16..=16), rng.i32(-1..=1));
            Kicker {
                spot: spot(rng),
                drive: drive(rng),
                kick,
                range: rng.i32(0..400),
            }
        })
        .collect();
    room.bellows = (0..BELLOWS)
        .map(|_| Bellows {
            spot: spot(rng),
            toward: side(rng),
            drive: drive(rng),
        })
        .collect();
    for spots in [
        &mut room.plates,
        &mut room.balls,
        &mut room.beetles,
        &mut room.levers,
    ] {
        *spots = (0..4).map(|_| spot(rng)).collect();
    }
    room
}

#[test]
fn the_most_crowded_rooms_are_redrawn_rightly_too() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..20 {
        drawing_changes_equals_drawing_afresh(&jumble(rng), rng, 100);
    }
}

/// The frames that follow when `stage` is held and `happenings` come in its first step.
fn frames(room: &Room, stage: &Stage, mut happenings: &[RoomEvent], calm: bool) -> Vec<Frame> {
    let mut screen = Screen::entering(room, &playing(room).stage(room));
    let mut next = || {
        screen
            .look
            .step(room, stage, std::mem::take(&mut happenings), calm);
        screen.draw(room);
        *screen.frame
    };
    (0..40).map(|_| next()).collect()
}

#[test]
fn a_tipped_room_ends_up_as_if_it_had_been_entered_that_way() {
    for room in rooms() {
        for (from, to) in [(View::Upright, View::Flat), (View::Flat, View::Upright)] {
            let [before, after] = [from, to].map(|view| Room {
                view,
                ..room.clone()
            });
            let stage = playing(&after).stage(&after);
            let [tipped, entered] = [&before, &after].map(|room| frames(room, &stage, &[], false));
            assert!(
                tipped[0] != entered[0] && tipped[12] == entered[12],
                "{}",
                room.name
            );
        }
    }
}

#[test]
fn every_sound_has_something_to_see_which_then_clears_away() {
    let [room, ..] = rooms();
    let stage = playing(&room).stage(&room);
    let quiet = frames(&room, &stage, &[], true);
    let lost = [Fate::Crushed, Fate::Stung, Fate::Fell].map(|fate| What::Lost(Thing::Bunny, fate));
    use What::*;
    let others = [
        Restarted,
        Stepped,
        Hopped,
        Landed(Thing::Bunny),
        Landed(Thing::Ball),
        Clung,
        Bounced,
        Jammed,
        Clunked,
        Slipped,
        Plate { down: true },
        Kicked,
        Blown,
        Caught,
        Popped,
        Tipped(View::Upright),
        Returned,
        Coin,
        Finished,
    ];
    for what in lost.into_iter().chain(others) {
        let seen = frames(
            &room,
            &stage,
            &[RoomEvent {
                what,
                at: Spot::new(200, 120),
            }],
            true,
        );
        assert!(seen != quiet && seen.last() == quiet.last(), "{what:?}");
    }
}

#[test]
fn the_dial_shows_each_click_and_a_beetle_each_step() {
    let [.., room, _] = rooms();
    let mut stage = playing(&room).stage(&room);
    let picture = |stage: &Stage| frames(&room, stage, &[], true)[0];
    for _ in 0..11 {
        let before = picture(&stage);
        stage.shaft += Fixed::new(30);
        let clicked = picture(&stage);
        stage.beetles[0].stride += 1;
        assert!(before != clicked && clicked != picture(&stage));
    }
}

#[test]
fn a_jam_shakes_its_mover_unless_flashing_is_reduced() {
    let [room, ..] = rooms();
    let mut stage = playing(&room).stage(&room);
    stage.movers[0].jammed = true;
    let jam = [RoomEvent {
        what: What::Jammed,
        at: Spot::new(100, 100),
    }];
    let shakes = |calm| {
        let edge = room.movers[0].area.origin.to_usize();
        let frames = frames(&room, &stage, &jam, calm);
        frames
            .iter()
            .any(|frame| is_white(frame, edge.x, edge.y + 10))
    };
    assert_eq!((shakes(false), shakes(true)), (true, false));
}

#[test]
fn captions_avoid_open_tiles_or_go_away() {
    let [mut room, ..] = rooms();
    let after = |room: &Room, steps| {
        let stage = playing(room).stage(room);
        let mut screen = Screen::entering(room, &stage);
        (0..steps).for_each(|_| screen.look.step(room, &stage, &[], false));
        screen.draw(room);
        screen.frame
    };
    let bare = |room: &Room| Room {
        hint: "".parse().unwrap(),
        ..room.clone()
    };
    room.terrain[ROWS - 1][8..12].fill(Terrain::ThornsBottom);
    let (with, without) = (after(&room, 500), after(&bare(&room), 500));
    assert!(with != without);
    assert!(
        (160..240).all(|x| (220..240).all(|y| is_white(&with, x, y) == is_white(&without, x, y)))
    );

    room.terrain[0].fill(Terrain::Air);
    room.terrain[ROWS - 1].fill(Terrain::Air);
    assert!(after(&room, 100) != after(&bare(&room), 100));
    assert!(after(&room, 500) == after(&bare(&room), 500));
}

#[test]
fn each_chapter_looks_as_it_did() {
    let complaints = rooms().map(|room| {
        let mut screen = Screen::entering(&room, &playing(&room).stage(&room));
        screen.draw(&room);
        crate::pictures::complaint(&format!("room-{}", room.chapter), &screen.frame)
    });
    assert_eq!(complaints, [const { None }; 5]);
}
