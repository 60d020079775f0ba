//! What each part of a room does to the bunny, a ball and a beetle, in both views, and what they
//! do to each other.

use warren::Side;
use warren::game::Buttons;
use warren::game::internals::BodyKind::{Ball, Beetle, Bunny};
use warren::game::internals::*;

use crate::sketch::*;

const WIND: Buttons = Buttons::from_bits(Buttons::B.bits() | Buttons::RIGHT.bits());

/// Runs a test for each load in each view, with `x` in the rows standing for the load.
pub fn each_load(rows: &[&str], test: impl Fn(Room, BodyKind, View)) {
    for view in VIEWS {
        for (thing, letter) in [(Bunny, "S"), (Ball, "o"), (Beetle, "b")] {
            println!("{thing:?} in {view:?}");
            let rows: Vec<_> = rows.iter().map(|row| row.replace('x', letter)).collect();
            test(
                room(view, &rows.iter().map(String::as_str).collect::<Vec<_>>()),
                thing,
                view,
            );
        }
    }
}

/// A piston behind the load that is faster than a beetle.
fn piston() -> Mover {
    Mover {
        drive: drive(250),
        ..mover(0, LANE, Side::Right)
    }
}

fn with(mut room: Room, mover: Mover) -> Run {
    room.movers.push(mover).unwrap();
    Run::new(room)
}

#[test]
fn a_plain_face_jams_against_every_load_and_a_toothed_one_crushes_it() {
    each_load(&[".x.#"], |room, thing, _| {
        for ratchet in [false, true] {
            let mut run = with(
                room.clone(),
                Mover {
                    ratchet,
                    ..piston()
                },
            );
            assert_eq!(
                (run.until(WIND, EventKind::Jammed).at(thing).0, run.phase(0)),
                (44, 24)
            );
            assert_eq!(
                run.snapshot().pose == Pose::Squeezed(Side::Left),
                thing == Bunny
            );

            let mut run = with(
                room.clone(),
                Mover {
                    ratchet,
                    teeth: Side::Right.into(),
                    ..piston()
                },
            );
            assert_eq!(
                run.until(WIND, EventKind::Lost(thing, Fate::Crushed))
                    .at(thing)
                    .0,
                44
            );
        }
    });
}

#[test]
fn being_pressed_onto_still_teeth_crushes_too() {
    each_load(&[".x"], |mut room, thing, _| {
        let anvil = Mover {
            teeth: Side::Left.into(),
            drive: drive(-500),
            ..mover(3, LANE, Side::Top)
        };
        room.movers.push(anvil).unwrap();
        with(room, piston()).until(WIND, EventKind::Lost(thing, Fate::Crushed));
    });
}

#[test]
fn a_ledge_mover_carries_every_load_as_a_lift_upright_and_as_a_raft_flat() {
    each_load(&["x", "OOOOOOO"], |mut room, thing, view| {
        let row = if view == View::Flat { LANE - 1 } else { LANE };
        room.terrain[LANE as usize - 1][1..7].fill(Terrain::Pit);
        let deck = Area::new(spot(0, row), (3 * TILE, TILE).into());
        let mut run = with(
            room,
            Mover {
                ledge: true,
                area: deck,
                ..piston()
            },
        );
        let walked = if thing == Beetle { 8 } else { 0 };
        assert_eq!(run.wait(2).wind(50).at(thing).0, 22 + walked);
        assert_eq!(run.wait(20).figure(thing).lost, None);
    });
}

#[test]
fn every_load_weighs_a_plate_and_frees_it_again() {
    each_load(&[".x.P"], |room, _, _| {
        with(room, piston())
            .until(WIND, EventKind::Plate { down: true })
            .until(WIND, EventKind::Plate { down: false });
    });
}

#[test]
fn a_pit_takes_every_load_in_a_flat_room_and_is_air_in_an_upright_one() {
    each_load(&[".x.O"], |room, thing, view| {
        let fell = with(room, piston())
            .wind(150)
            .heard
            .contains(&EventKind::Lost(thing, Fate::Fell));
        assert_eq!(fell, view == View::Flat);
    });
}

#[test]
fn thorns_hurt_only_the_bunny() {
    each_load(&[".x.^"], |room, thing, _| {
        let hurt = with(room, piston())
            .wind(150)
            .heard
            .contains(&EventKind::Lost(thing, Fate::Stung));
        assert_eq!(hurt, thing == Bunny);
    });
}

#[test]
fn a_ramp_takes_every_pushed_load_up_it() {
    each_load(&[".x./###"], |room, thing, view| {
        let area = Area::new(spot(0, LANE - 1), (TILE, 2 * TILE).into());
        let mut run = with(room, Mover { area, ..piston() });
        // A ball in a flat room goes on to find the middle of its new row.
        let settles = if (thing, view) == (Ball, View::Flat) {
            2
        } else {
            0
        };
        assert_eq!(run.wind(200).at(thing).1, LANE * TILE - BODY - settles);
    });
}

/// Three ramps rise to a plateau.
const HILL: [&str; 3] = [
    "........../#########",
    "........./##########",
    "...S.o../###########",
];
/// The top of a body that stands on the plateau.
const ON_THE_HILL: i32 = (LANE - 2) * TILE - BODY;

#[test]
fn the_bunny_walks_a_ball_up_a_hill() {
    let mut run = Run::new(room(View::Upright, &HILL));
    run.hold(Buttons::RIGHT, 220);
    let [bunny, ball] = [Bunny, Ball].map(|thing| run.at(thing));
    assert_eq!((bunny.1, ball.1), (ON_THE_HILL, ON_THE_HILL));
    assert!(ball.0 >= bunny.0 + BODY);
}

#[test]
fn teeth_push_the_bunny_and_a_ball_up_an_open_hill_unharmed() {
    let area = Area::new(spot(1, LANE - 5), (TILE, 6 * TILE).into());
    let press = Mover {
        teeth: Side::Right.into(),
        ..Mover::plain(area, Side::Right, 240, drive(720))
    };
    let mut run = with(room(View::Upright, &HILL), press);
    run.wind(720);
    assert!(!(run.heard.iter()).any(|it| matches!(it, EventKind::Lost(..) | EventKind::Jammed)));
    assert_eq!(run.at(Bunny), (14 * TILE, ON_THE_HILL));
    assert_eq!(run.at(Ball), (14 * TILE + BODY, ON_THE_HILL));
}

#[test]
fn a_ledge_bears_every_load_upright_and_is_plain_floor_flat() {
    each_load(&["", "x", "=", "."], |room, thing, view| {
        let press = Mover {
            area: Area::new(spot(0, LANE - 3), (3 * TILE, TILE).into()),
            toward: Side::Bottom,
            ..piston()
        };
        let y = with(room, press).wind(100).at(thing).1;
        assert_eq!(y == (LANE - 1) * TILE - BODY, view == View::Upright);
    });
}

#[test]
fn a_kicker_fires_every_load_alike_over_pits_and_plates() {
    each_load(&[".xOP"], |mut room, thing, view| {
        room.kickers
            .push(kicker(1, 4, if view == View::Flat { 0 } else { -5 }))
            .unwrap();
        let mut run = Run::new(room);
        run.until(WIND, EventKind::Kicked)
            .until(NONE, EventKind::Landed(thing));
        assert!(
            (118..=122).contains(&run.at(thing).0),
            "{:?}",
            run.at(thing)
        );
        assert!(!run.heard.contains(&EventKind::Plate { down: true }));
    });
}

#[test]
fn a_mover_stops_a_shot_which_then_weighs_a_plate() {
    each_load(&[".x.P"], |mut room, thing, view| {
        room.kickers
            .push(kicker(1, 4, if view == View::Flat { 0 } else { -2 }))
            .unwrap();
        let mut run = with(
            room,
            Mover {
                drive: drive(-500),
                ..mover(4, LANE, Side::Top)
            },
        );
        run.until(WIND, EventKind::Kicked).wait(100);
        assert_eq!((run.snapshot().plates, run.figure(thing).lost), (1, None));
    });
}

#[test]
fn a_ramp_turns_a_flat_shot_square_and_a_ball_rolls_up_one_upright() {
    for (view, lane, landing) in [
        (View::Flat, ".o./", (62, LANE * TILE + 2 - 60)),
        (View::Upright, ".o./########", (0, LANE * TILE - BODY)),
    ] {
        let mut room = room(view, &[lane]);
        room.kickers.push(kicker(1, 5, 0)).unwrap();
        let (x, y) = Run::new(room)
            .until(WIND, EventKind::Kicked)
            .wait(100)
            .at(Ball);
        match view {
            View::Flat => assert!(x == landing.0 && (y - landing.1).abs() <= TILE, "{x} {y}"),
            View::Upright => assert!(x > 5 * TILE && y == landing.1, "{x} {y}"),
        }
    }
}

#[test]
fn a_bubble_ferries_every_load_over_pits_plates_and_kickers_to_a_wall() {
    each_load(&["..x.OP..#"], |mut room, thing, _| {
        room.bellows.push(bellows(0)).unwrap();
        room.kickers.push(kicker(6, 0, -8)).unwrap();
        let mut run = Run::new(room);
        run.until(WIND, EventKind::Blown)
            .until(NONE, EventKind::Caught)
            .until(WIND, EventKind::Popped);
        assert_eq!(
            (run.at(thing), run.figure(thing).lost),
            ((144, LANE * TILE + 2), None)
        );
        assert!(!run.heard.contains(&EventKind::Plate { down: true }));
    });
}

#[test]
fn a_bubble_catches_every_load_in_flight() {
    each_load(&[".....x"], |mut room, thing, view| {
        room.bellows.push(bellows(0)).unwrap();
        room.kickers
            .push(kicker(5, -4, if view == View::Flat { 0 } else { -3 }))
            .unwrap();
        let mut run = Run::new(room);
        let x = run
            .until(WIND, EventKind::Kicked)
            .until(NONE, EventKind::Caught)
            .at(thing)
            .0;
        assert_eq!(run.wait(10).at(thing).0, x + 10);
    });
}

#[test]
fn a_pops_the_bunnys_bubble_and_the_bunnys_touch_pops_another() {
    for view in VIEWS {
        for lane in ["..S", "..o..S", "..b..S"] {
            let mut room = room(view, &[lane]);
            room.bellows.push(bellows(0)).unwrap();
            let mut run = Run::new(room);
            run.until(WIND, EventKind::Blown)
                .until(NONE, EventKind::Caught)
                .wait(5);
            run.until(
                if lane == "..S" {
                    Buttons::A
                } else {
                    Buttons::LEFT
                },
                EventKind::Popped,
            );
            assert!(run.snapshot().bunny.lost.is_none() && run.snapshot().bunny.at.x < 102);
        }
    }
}

#[test]
fn a_lost_ball_comes_back_once_its_home_is_clear_and_a_beetle_does_not() {
    let mut run = with(
        room(View::Flat, &[".o.O"]),
        Mover {
            area: Area::new(spot(-4, LANE), (100, TILE).into()),
            ..piston()
        },
    );
    assert!(
        run.until(WIND, EventKind::Lost(Ball, Fate::Fell))
            .wait(100)
            .figure(Ball)
            .lost
            .is_some()
    );
    assert_eq!(
        run.until(Buttons::B | Buttons::LEFT, EventKind::Returned)
            .at(Ball)
            .0,
        22
    );

    let mut run = Run::new(room(View::Flat, &["b.O..S"]));
    assert!(
        run.until(WIND, EventKind::Lost(Beetle, Fate::Fell))
            .wait(300)
            .figure(Beetle)
            .lost
            .is_some()
    );
}

#[test]
fn a_beetle_walks_only_as_the_shaft_turns_either_way_and_stings() {
    for view in VIEWS {
        let mut run = Run::new(room(view, &["b.....S"]));
        assert_eq!(run.wait(50).at(Beetle).0, 2);
        assert_eq!(run.wind(120).wind(-120).at(Beetle).0, 42);
        run.until(WIND, EventKind::Lost(Bunny, Fate::Stung));
        Run::new(room(view, &["S.b"])).until(Buttons::RIGHT, EventKind::Lost(Bunny, Fate::Stung));
    }
}

#[test]
fn upright_a_beetles_back_is_safe_and_it_goes_the_way_that_its_rider_leans() {
    let mut run = Run::new(room(View::Upright, &["..S", "..b"]));
    let x = run.wait(20).hold(Buttons::RIGHT, 4).wait(10).at(Bunny).0;
    assert_eq!((run.wind(120).at(Bunny).0, run.at(Beetle).0), (x + 20, 62));
    assert_eq!(run.play.tally().falls, 0);
}

#[test]
fn legs_push_balls_in_a_row_and_a_ball_keeps_a_beetle_off() {
    for view in VIEWS {
        let mut run = Run::new(room(view, &["So.o..#"]));
        let snapshot = run.hold(Buttons::RIGHT, 120).snapshot();
        assert_eq!(
            [
                snapshot.bunny.at.x,
                snapshot.balls[0].at.x,
                snapshot.balls[1].at.x
            ],
            [72, 88, 104]
        );

        let mut run = Run::new(room(view, &["b.o..S#"]));
        assert_eq!(
            (
                run.wind(1000).at(Beetle).0,
                run.at(Ball).0,
                run.play.tally().falls
            ),
            (70, 86, 0)
        );
    }
}

#[test]
fn a_shot_ball_knocks_another_on_and_stops_at_a_beetle() {
    for view in VIEWS {
        for (lane, knocked) in [("o..o", true), ("o..b", false)] {
            let mut room = room(view, &[lane]);
            room.kickers.push(kicker(0, 6, 0)).unwrap();
            let mut run = Run::new(room);
            let other = |run: &Run| {
                run.snapshot()
                    .balls
                    .iter()
                    .chain(&run.snapshot().beetles)
                    .nth(1)
                    .unwrap()
                    .at
                    .x
            };
            let before = other(run.until(WIND, EventKind::Kicked));
            assert_eq!(
                other(run.wait(80)) > before + TILE,
                knocked,
                "{view:?} {lane}"
            );
            assert!(run.at(Ball).0 < before);
        }
    }
}

#[test]
fn a_ball_settles_into_the_middle_of_a_plate() {
    for view in VIEWS {
        let mut run = Run::new(room(view, &["So.P"]));
        assert_eq!(
            run.until(Buttons::RIGHT, EventKind::Plate { down: true })
                .wait(60)
                .at(Ball)
                .0,
            62
        );
    }
}
