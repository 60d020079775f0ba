//! The controls and how they feel.

use warren::Side;
use warren::game::Buttons;
use warren::game::internals::BodyKind::Bunny;
use warren::game::internals::*;

use crate::sketch::*;

const RIGHT: Buttons = Buttons::RIGHT;
const A: Buttons = Buttons::A;
const FLOOR: i32 = LANE * TILE + 4;

fn upright(rows: &[&str]) -> Run {
    Run::new(room(View::Upright, rows))
}

fn height_of_hop(button: Buttons, held: i32) -> i32 {
    let mut run = upright(&["S"]);
    let heights = (0..40).map(|step| {
        FLOOR
            - run
                .hold(if step < held { button } else { NONE }, 1)
                .at(Bunny)
                .1
    });
    heights.max().unwrap()
}

#[test]
fn a_held_hop_clears_one_tile_but_not_two() {
    assert_eq!(height_of_hop(A, 30), 33);
    assert_eq!(height_of_hop(Buttons::UP, 30), 33);
    assert!((20..28).contains(&height_of_hop(A, 4)));
}

#[test]
fn a_hop_works_for_five_steps_after_the_ground_ends() {
    let hops = |late| {
        let mut run = upright(&["S..", "#..", "#..", "#.."]);
        while run.at(Bunny).0 < TILE {
            run.hold(RIGHT, 1);
        }
        run.hold(RIGHT, late - 1)
            .hold(RIGHT | A, 1)
            .heard
            .contains(&EventKind::Hopped)
    };
    assert_eq!([hops(5), hops(6)], [true, false]);
}

#[test]
fn a_hop_pressed_four_steps_before_the_ground_is_honoured() {
    let drop = || upright(&["S", ".", ".", "."]);
    let mut run = drop();
    let airtime = (1..).find(|_| run.wait(1).at(Bunny).1 == FLOOR).unwrap();
    let hops = |early: i32| {
        drop()
            .wait(airtime - early)
            .hold(A, 12)
            .heard
            .contains(&EventKind::Hopped)
    };
    assert_eq!([hops(4), hops(5)], [true, false]);
}

#[test]
fn moss_is_held_without_pushing_and_climbed_flush_over_its_top() {
    let mut run = upright(&["..M#", "..M#", "..M#", ".SM#"]);
    let held = run.until(RIGHT | A, EventKind::Clung).wait(1).at(Bunny);
    assert_eq!(run.wait(50).at(Bunny), held);
    // Winding away from the wall is not pushing away from it, even if B lifts first.
    assert_eq!(
        run.wind(-100).hold(Buttons::LEFT, 3).wait(1).at(Bunny),
        held
    );
    run.hold(Buttons::UP, 60).wait(10);
    assert_eq!(
        (run.snapshot().pose, run.at(Bunny).1),
        (Pose::Idle, FLOOR - 4 * TILE)
    );
}

#[test]
fn a_leap_off_moss_goes_away_from_it_and_earth_cannot_be_held() {
    let mut run = upright(&["......M", "......M", ".....SM"]);
    run.until(RIGHT | A, EventKind::Clung)
        .wait(5)
        .hold(A | Buttons::LEFT, 25);
    assert!(run.at(Bunny).0 < 60);
    assert!(
        !upright(&[".#", ".#", "S#"])
            .hold(RIGHT | A, 40)
            .heard
            .contains(&EventKind::Clung)
    );
}

#[test]
fn a_climb_stops_where_the_moss_does() {
    let mut run = upright(&[".#", ".#", ".#", ".M", ".M", "SM"]);
    run.until(RIGHT | A, EventKind::Clung)
        .hold(Buttons::UP, 100);
    assert_eq!(run.snapshot().pose, Pose::Cling);
}

#[test]
fn a_mossy_mover_carries_the_bunny_that_clings_to_it() {
    let mut room = room(View::Upright, &["S"]);
    let area = Area::new(spot(1, LANE - 3), (TILE, 4 * TILE).into());
    room.movers
        .push(Mover {
            moss: true,
            area,
            ..mover(0, 0, Side::Right)
        })
        .unwrap();
    let mut run = Run::new(room);
    let (x, y) = run.until(RIGHT | A, EventKind::Clung).wait(1).at(Bunny);
    assert_eq!(run.wind(250).at(Bunny), (x + 50, y));
}

#[test]
fn a_ledge_is_hopped_up_through_and_dropped_through() {
    let mut run = upright(&["="]);
    run.room.start = spot(0, LANE);
    run.play.restart(&run.room);
    assert_eq!(run.hold(A, 40).at(Bunny).1, FLOOR - TILE);
    assert_eq!(run.hold(Buttons::DOWN, 20).at(Bunny).1, FLOOR);
}

#[test]
fn winding_with_buttons_does_not_walk_or_brake_in_the_air() {
    assert_eq!(upright(&["S"]).wind(100).at(Bunny).0, 2);
    let mut run = upright(&["S"]);
    let x = run.hold(RIGHT, 10).hold(RIGHT | A, 4).at(Bunny).0;
    assert_eq!(run.wind(-40).at(Bunny).0, x + 14);
}

#[test]
fn a_fall_is_counted_and_freezes_the_room() {
    for view in VIEWS {
        let mut room = room(view, &["S.^"]);
        room.movers.push(mover(9, 2, Side::Right)).unwrap();
        let mut run = Run::new(room);
        run.until(RIGHT, EventKind::Lost(Bunny, Fate::Stung));
        // Its box was well inside the thorns' tile before it was hurt.
        assert!(run.at(Bunny).0 + BODY >= 2 * TILE + 4);
        assert!(!run.play.is_frozen());
        let frozen = run.wind(125).snapshot();
        assert!(run.play.is_frozen() && run.phase(0) == 0);
        assert_eq!(run.wind(2000).snapshot(), frozen);
        assert_eq!(run.play.tally().falls, 1);
    }
}

#[test]
fn with_no_harm_nothing_hurts_the_bunny_but_teeth_still_crush_others() {
    for view in VIEWS {
        let mut run = Run::new(room(view, &["S.^O..b#"]));
        run.play.set_harmless(true);
        assert_eq!(run.hold(RIGHT, 200).play.tally().falls, 0);
        for (lane, crushed) in [(".S#", false), (".b#", true)] {
            let mut room = room(view, &[lane]);
            room.movers
                .push(Mover {
                    teeth: Side::Right.into(),
                    ..mover(0, LANE, Side::Right)
                })
                .unwrap();
            let mut run = Run::new(room);
            run.play.set_harmless(true);
            assert_eq!(
                run.wind(200)
                    .heard
                    .iter()
                    .any(|it| matches!(it, EventKind::Lost(..))),
                crushed
            );
        }
    }
}

#[test]
fn the_exit_ends_the_visit_and_stops_its_clock() {
    for view in VIEWS {
        let mut run = Run::new(room(view, &["S.C.E"]));
        let tally = run.until(RIGHT, EventKind::Finished).play.tally();
        assert!(tally.finished && tally.coin);
        assert_eq!(run.wind(100).play.tally(), tally);
        assert_eq!(run.snapshot().finished, Some(20));
    }
}

#[test]
fn in_a_flat_room_the_bunny_is_eased_into_a_doorway() {
    let mut room = room(View::Flat, &["..#.", "....", "..#."]);
    room.start = spot(0, LANE - 1) + euclid::vec2(0, 8);
    assert!(Run::new(room).hold(RIGHT, 50).at(Bunny).0 > 3 * TILE);
}
