//! The tip lever, with everything that can be going on when it is thrown.

use warren::Side;
use warren::game::Buttons;
use warren::game::internals::BodyKind::{Ball, Beetle, Bunny};
use warren::game::internals::*;

use crate::sketch::*;

const WIND: Buttons = Buttons::from_bits(Buttons::B.bits() | Buttons::RIGHT.bits());
const PAUSE: i32 = 15;

fn other(view: View) -> View {
    if view == View::Flat {
        View::Upright
    } else {
        View::Flat
    }
}

/// The rows, with the bunny one step from a lever, walled off at the lane's right end.
fn beside_a_lever(view: View, rows: &[&str]) -> Room {
    let mut room = room(view, rows);
    room.terrain[LANE as usize][16] = Terrain::Earth;
    room.start = spot(17, LANE) + euclid::vec2(5, 0);
    room.levers.push(spot(18, LANE)).unwrap();
    room
}

fn tip(run: &mut Run) -> &mut Run {
    let to = other(run.snapshot().view);
    run.wait(1).until(Buttons::RIGHT, EventKind::Tipped(to))
}

#[test]
fn a_lever_tips_once_a_touch_and_everything_waits_while_it_does() {
    for view in VIEWS {
        let mut run = Run::new(room(view, &["S.L"]));
        let tipped = run
            .until(Buttons::RIGHT, EventKind::Tipped(other(view)))
            .snapshot();
        assert_eq!(run.hold(WIND, PAUSE).snapshot(), tipped);
        assert_eq!(run.wait(100).snapshot().view, other(view));
        run.hold(Buttons::LEFT, 20)
            .until(Buttons::RIGHT, EventKind::Tipped(view));
    }
}

#[test]
fn what_lay_in_a_flat_room_falls_and_what_was_falling_stops() {
    for letter in ["o", "b"] {
        let thing = if letter == "o" { Ball } else { Beetle };
        let rows = [letter, ".", ".", ".", ".", ".", "."];
        let mut run = Run::new(beside_a_lever(View::Flat, &rows));
        assert_eq!(tip(&mut run).wait(200).at(thing), (2, LANE * TILE + 4));

        let mut run = Run::new(beside_a_lever(View::Upright, &rows));
        let caught = tip(&mut run).at(thing);
        assert!(caught.1 < 4 * TILE);
        assert_eq!(run.wait(200).at(thing), caught);
    }
}

#[test]
fn what_stood_in_front_of_a_pit_falls_in_when_the_room_lies_flat() {
    let mut room = beside_a_lever(View::Upright, &["O"]);
    room.balls.push(spot(0, LANE)).unwrap();
    tip(&mut Run::new(room)).until(NONE, EventKind::Lost(Ball, Fate::Fell));
}

#[test]
fn a_shot_keeps_its_velocity_through_a_tip_either_way() {
    for view in VIEWS {
        for (thing, letter) in [(Bunny, "S"), (Ball, "o"), (Beetle, "b")] {
            let mut room = room(view, &["..L", &format!(".{letter}")]);
            room.kickers.push(kicker(1, 4, -6)).unwrap();
            let mut run = Run::new(room);
            let (x, y) = run
                .until(WIND, EventKind::Kicked)
                .until(NONE, EventKind::Tipped(other(view)))
                .at(thing);
            let (later_x, later_y) = run.wait(PAUSE + 5).at(thing);
            assert!(later_x == x + 20 && later_y < y - 15, "{view:?} {thing:?}");
            let on_the_floor = run.wait(200).at(thing).1 == LANE * TILE + 4;
            assert_eq!(on_the_floor, run.snapshot().view == View::Upright);
        }
    }
}

#[test]
fn a_ball_or_beetle_that_was_not_fired_throws_no_lever() {
    for view in VIEWS {
        let mut run = Run::new(room(view, &["bo.L.........S"]));
        assert!(run.wind(600).at(Beetle).0 > 4 * TILE);
        assert_eq!(run.snapshot().view, view);
    }
}

#[test]
fn a_bubble_keeps_its_load_and_its_course_through_a_tip() {
    for view in VIEWS {
        for (thing, lane) in [(Ball, "..o"), (Beetle, "..b")] {
            let mut room = beside_a_lever(view, &[lane]);
            room.bellows.push(bellows(0)).unwrap();
            let mut run = Run::new(room);
            run.until(WIND, EventKind::Blown)
                .until(NONE, EventKind::Caught)
                .wait(10);
            let (x, y) = tip(&mut run).at(thing);
            assert_eq!(run.wait(PAUSE + 30).at(thing), (x + 30, y));
        }
        let mut room = room(view, &["..S..L"]);
        room.bellows.push(bellows(0)).unwrap();
        let mut run = Run::new(room);
        let (x, y) = run
            .until(WIND, EventKind::Blown)
            .until(NONE, EventKind::Tipped(other(view)))
            .at(Bunny);
        assert_eq!(run.wait(PAUSE + 30).at(Bunny), (x + 30, y));
    }
}

#[test]
fn a_jam_holds_through_a_tip_and_phases_and_springs_are_kept() {
    for view in VIEWS {
        for ratchet in [false, true] {
            let mut room = beside_a_lever(view, &[".o.#"]);
            room.movers
                .push(Mover {
                    ratchet,
                    ..mover(0, LANE, Side::Right)
                })
                .unwrap();
            room.kickers
                .push(Kicker {
                    drive: drive(500),
                    ..kicker(8, 0, -8)
                })
                .unwrap();
            let mut run = Run::new(room);
            let springs = run
                .until(WIND, EventKind::Jammed)
                .wait(30)
                .snapshot()
                .kickers;
            tip(&mut run)
                .wait(PAUSE + 30)
                .until(WIND, EventKind::Jammed);
            assert_eq!((run.phase(0), run.snapshot().kickers), (24, springs));
        }
    }
}

#[test]
fn a_rafts_passenger_drops_off_it_and_a_lifts_passenger_is_left_behind() {
    for (view, row) in [(View::Flat, LANE - 3), (View::Upright, LANE - 2)] {
        let mut room = beside_a_lever(view, &["o", ".", ".", "."]);
        room.movers
            .push(Mover {
                ledge: true,
                ..mover(0, row, Side::Right)
            })
            .unwrap();
        let mut run = Run::new(room);
        assert_eq!(run.wait(5).wind(100).at(Ball).0, 22);
        let (x, y) = tip(&mut run).wait(PAUSE + 100).wind(100).at(Ball);
        assert_eq!((x, y == LANE * TILE + 4), (22, view == View::Flat));
    }
}

#[test]
fn a_plate_stays_down_through_a_tip_if_its_load_stays_on_it() {
    for view in VIEWS {
        let mut room = beside_a_lever(view, &["P"]);
        room.balls.push(spot(0, LANE)).unwrap();
        let mut run = Run::new(room);
        assert_eq!(tip(&mut run).wait(100).snapshot().plates, 1);
        assert!(!run.heard.contains(&EventKind::Plate { down: false }));
    }
}

#[test]
fn tipping_flat_lets_go_of_moss() {
    let mut run = Run::new(room(View::Upright, &["LM", ".M", ".M", ".M", "SM"]));
    run.until(Buttons::RIGHT | Buttons::A, EventKind::Clung)
        .until(Buttons::UP, EventKind::Tipped(View::Flat));
    assert_eq!(run.wait(PAUSE + 5).snapshot().pose, Pose::Idle);
}
