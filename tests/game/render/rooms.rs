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
    let [mut changes, mut afresh] = [(); 2].map(|()| Screen::entering(room, &play.snapshot(room)));
    let mut input = RoomInput::default();
    for step in 0..steps {
        if rng.u8(..12) == 0 {
            input.buttons = Buttons::from_bits(rng.u8(..) & if rng.u8(..8) == 0 { 63 } else { 47 });
            input.crank = Fixed::new(rng.i32(-8..14));
        }
        match play.is_frozen() {
            true => play.restart(room),
            false => play.step(room, input),
        }
        let mut snapshot = play.snapshot(room);
        snapshot.show_works = input.buttons.contains(Buttons::B);
        for screen in [&mut changes, &mut afresh] {
            screen.renderer.step(room, &snapshot, play.events(), false);
        }
        if rng.u8(..8) == 0 {
            // A frame with no time to spare, which leaves some of the picture for later.
            let canvas = &mut Canvas::new(&mut changes.frame);
            changes.renderer.draw(room, canvas, 600_000);
            continue;
        }
        let before = *changes.frame;
        let rows = marked(changes.draw(room));
        afresh.frame.fill(rng.u8(..));
        afresh.renderer.invalidate(SCREEN);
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
    for room in campaign() {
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
    let drive = |rng: &mut Rng| ShaftDrive {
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
    if rng.bool() {
        let columns = (0..TANKS as i32).map(|nth| nth * 130);
        room.tanks = columns
            .map(|left| Tank {
                area: area(left, rng.i32(0..100), rng.i32(TILE..=130), 140),
                low: 0,
                start: rng.i32(0..=140),
                drive: drive(rng),
            })
            .collect();
        room.beetles.truncate(2);
        let sizes = [(TILE, 2 * TILE), (3 * TILE, TILE)];
        let corks = sizes.map(|size| Area::new(spot(rng), size.into()));
        room.corks.extend(corks.map(|area| Cork { area }));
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

/// The frames that follow when `snapshot` is held and `events` come in its first step.
fn frames(
    room: &Room,
    snapshot: &Snapshot,
    mut events: &[RoomEvent],
    reduce_flashing: bool,
) -> Vec<Frame> {
    let mut screen = Screen::entering(room, &playing(room).snapshot(room));
    let mut next = || {
        screen
            .renderer
            .step(room, snapshot, std::mem::take(&mut events), reduce_flashing);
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
            let snapshot = playing(&after).snapshot(&after);
            let [tipped, entered] =
                [&before, &after].map(|room| frames(room, &snapshot, &[], false));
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
    let snapshot = playing(&room).snapshot(&room);
    let quiet = frames(&room, &snapshot, &[], true);
    let lost =
        [Fate::Crushed, Fate::Stung, Fate::Fell].map(|fate| EventKind::Lost(BodyKind::Bunny, fate));
    use EventKind::*;
    let others = [
        Restarted,
        Stepped,
        Hopped,
        Landed(BodyKind::Bunny),
        Landed(BodyKind::Ball),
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
        Splashed(BodyKind::Ball),
        Paddled,
        Skipped,
        Tipped(View::Upright),
        Returned,
        Coin,
        Finished,
    ];
    for kind in lost.into_iter().chain(others) {
        let seen = frames(
            &room,
            &snapshot,
            &[RoomEvent {
                kind,
                at: Spot::new(200, 120),
            }],
            true,
        );
        assert!(seen != quiet && seen.last() == quiet.last(), "{kind:?}");
    }
}

#[test]
fn the_dial_shows_each_click_and_a_beetle_each_step() {
    let [.., room, _] = rooms();
    let mut snapshot = playing(&room).snapshot(&room);
    let picture = |snapshot: &Snapshot| frames(&room, snapshot, &[], true)[0];
    for _ in 0..11 {
        let before = picture(&snapshot);
        snapshot.shaft += Fixed::new(30);
        let clicked = picture(&snapshot);
        snapshot.beetles[0].stride += 1;
        assert!(before != clicked && clicked != picture(&snapshot));
    }
}

#[test]
fn a_jam_shakes_its_mover_unless_flashing_is_reduced() {
    let [room, ..] = rooms();
    let mut snapshot = playing(&room).snapshot(&room);
    snapshot.movers[0].jammed = true;
    let jam = [RoomEvent {
        kind: EventKind::Jammed,
        at: Spot::new(100, 100),
    }];
    let shakes = |reduce_flashing| {
        let edge = room.movers[0].area.origin.to_usize();
        let frames = frames(&room, &snapshot, &jam, reduce_flashing);
        frames
            .iter()
            .any(|frame| is_white(frame, edge.x, edge.y + 10))
    };
    assert_eq!((shakes(false), shakes(true)), (true, false));
}

#[test]
fn each_chapter_looks_as_it_did() {
    let complaints = rooms().map(|room| {
        let mut screen = Screen::entering(&room, &playing(&room).snapshot(&room));
        screen.draw(&room);
        crate::pictures::complaint(&format!("room-{}", room.chapter), &screen.frame)
    });
    assert_eq!(complaints, [const { None }; 6]);
}
