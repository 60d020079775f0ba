//! The campaign meets its checks, and the checks can fail.

use std::path::Path;

use warren::game::internals::*;
use warren::game::{Buttons, Input};
use warren::{Fixed, Side};
use warren_replay::{Replay, Runner, Step};
use warren_solver::dead_ends::test_dead_ends;
use warren_solver::search::{Explorer, Style, search};
use warren_workshop::campaign::{self, Entry, ROUTES, winding_of};
use warren_workshop::check::check;
use warren_workshop::fairness::{Forgiveness, check_playable};
use warren_workshop::inert::Inert;
use warren_workshop::pilot::{after, fly};

fn root() -> &'static Path {
    Path::new(PACKAGE_DIR)
}

fn campaign() -> Vec<Entry> {
    campaign::rooms(root(), &[]).unwrap()
}

/// CI runs the same checks with `workshop check`, whose searches are five hundred times as long.
#[test]
fn every_room_is_fair_and_forgiving_and_needs_what_it_teaches() {
    for entry in campaign() {
        check(&entry, 400).unwrap_or_else(|error| panic!("{}: {error:#}", entry.name));
    }
}

#[test]
fn every_replay_is_what_its_plan_gives_and_buttons_finish_each_room_in_the_game() {
    let assets = warren_assets::build(&warren_assets::source_dir()).unwrap();
    for entry in campaign() {
        for route in ROUTES {
            let planned = fly(
                &entry.room,
                entry.plan().unwrap().route(route).unwrap(),
                winding_of(route),
            );
            assert!(
                planned.unwrap() == entry.recorded(route).unwrap(),
                "record {} again",
                entry.name
            );
        }
        // The campaign's replay plays the coin routes in the game.
        let runner = Runner::after(&assets, &entry.replay("buttons").unwrap()).unwrap();
        assert_eq!(runner.game.status().finished, 1, "{}", entry.name);
    }
}

#[test]
fn the_campaign_replay_plays_from_power_on_to_the_results_with_buttons_and_crank_alone() {
    let assets = warren_assets::build(&warren_assets::source_dir()).unwrap();
    let replay = Replay::load(root().join("tests/replays/campaign.replay")).unwrap();
    assert_eq!((&replay.room, replay.seed), (&None, 0));
    let plain = |step| matches!(step, Step::Frame(it) if it == Input::new(it.buttons, it.crank));
    assert!(replay.steps().all(plain));
    check_playable(&campaign::inputs_of(&replay)).unwrap();

    let runner = Runner::after(&assets, &replay).unwrap();
    let status = runner.game.status();
    let outcome = (
        status.screen,
        status.rooms,
        status.finished,
        status.coins,
        status.falls,
    );
    let rooms = campaign().len() as u32;
    assert_eq!(outcome, ("results", rooms, rooms, rooms, 0));
}

#[test]
fn every_mechanic_meets_at_least_two_others() {
    let mechanics = |room: &Room| {
        let any_mover = |test: fn(&Mover) -> bool| room.movers.iter().any(test);
        let moss = room.terrain.as_flattened().contains(&Terrain::Moss) || any_mover(|it| it.moss);
        [
            ("mover", any_mover(|it| !it.ratchet)),
            ("ratchet", any_mover(|it| it.ratchet)),
            ("teeth", any_mover(|it| !it.teeth.is_empty())),
            ("moss", moss),
            ("ball", !room.balls.is_empty()),
            ("plate", !room.plates.is_empty()),
            ("kicker", !room.kickers.is_empty()),
            ("beetle", !room.beetles.is_empty()),
            ("bubble", !room.bellows.is_empty()),
            ("lever", !room.levers.is_empty()),
        ]
    };
    let rooms: Vec<_> = campaign()
        .iter()
        .map(|entry| mechanics(&entry.room))
        .collect();
    for (one, (name, _)) in rooms[0].iter().enumerate() {
        let meets =
            |&other: &usize| other != one && rooms.iter().any(|room| room[one].1 && room[other].1);
        assert!((0..rooms[0].len()).filter(meets).count() >= 2, "{name}");
    }
}

/// A wall down the middle of a room with one gate in it, which rises for good in a turn. The exit
/// is beyond it, on a step too high to walk up.
fn gated_room(view: View) -> Room {
    let mut room = Room {
        view,
        start: Spot::new(20, 220),
        exit: Spot::new(380, 180),
        ..Room::EMPTY
    };
    (0..10).for_each(|row| room.terrain[row][10] = Terrain::Earth);
    room.terrain[11][15..].fill(Terrain::Earth);
    room.terrain[10][18..].fill(Terrain::Earth);
    let gate = Mover::plain(
        Area::new(Spot::new(200, 200), (20, 40).into()),
        Side::Top,
        40,
        ShaftDrive {
            degrees: 360,
            plates: 0,
        },
    );
    room.movers.push(gate).unwrap();
    if view == View::Flat {
        // A narrow passage has few enough states to exhaust quickly.
        room.terrain
            .iter_mut()
            .for_each(|row| row[..9].fill(Terrain::Earth));
        room.start = Spot::new(180, 120);
    }
    room
}

fn finds_a_way(room: &Room, style: Style) -> bool {
    let result = search(room, style, 200_000, &[]);
    assert!(result.found.is_some() || result.exhausted);
    result.found.is_some_and(|inputs| {
        assert!(
            after(room, &inputs).tally().finished,
            "what it finds must replay"
        );
        true
    })
}

#[test]
fn the_search_finds_a_planted_climb_over_the_wall() {
    let mut room = gated_room(View::Upright);
    assert!(!finds_a_way(&room, Style::NoWinding));
    // Moss far from the wall, and a leap from it to a ledge that leads to a hole.
    (4..11).for_each(|row| room.terrain[row][3] = Terrain::Moss);
    room.terrain[5][6..8].fill(Terrain::Ledge);
    room.terrain[4][10] = Terrain::Air;
    assert!(finds_a_way(&room, Style::NoWinding));
}

#[test]
fn the_search_finds_a_planted_ball_to_stand_on() {
    let mut room = gated_room(View::Upright);
    (8..10).for_each(|row| room.terrain[row][10] = Terrain::Air);
    assert!(!finds_a_way(&room, Style::NoWinding));
    room.balls.push(Spot::new(80, 220)).unwrap();
    assert!(finds_a_way(&room, Style::NoWinding));
}

#[test]
fn the_search_finds_a_planted_gap_in_a_flat_room() {
    let mut room = gated_room(View::Flat);
    assert!(!finds_a_way(&room, Style::NoWinding));
    room.terrain[0][10] = Terrain::Air;
    assert!(finds_a_way(&room, Style::NoWinding));
}

#[test]
fn the_search_finds_a_room_that_cranking_flat_out_solves() {
    let mut room = gated_room(View::Upright);
    assert!(!finds_a_way(&room, Style::FlatOut));
    room.exit = Spot::new(260, 220);
    assert!(finds_a_way(&room, Style::FlatOut));
}

#[test]
fn a_dead_end_that_can_be_left_is_caught() {
    let mut room = gated_room(View::Flat);
    let dead_end = DeadEnd {
        area: area(180, 0, 20, 100),
        ratchet: None,
        gate: None,
        beetles_lost: 0,
        balls_stuck: false,
        despite_no_harm: false,
    };
    room.dead_ends.push(dead_end).unwrap();
    let test = |room: &Room, most| {
        test_dead_ends(
            &Explorer::new(room, &after(room, &[]), Style::Free, most),
            &[],
        )
    };
    let way_out = test(&room, 50_000).way_out.found.unwrap();
    assert!(after(&room, &way_out).tally().finished);

    room.movers[0].travel = 4;
    let test = test(&room, 5_000);
    assert!(test.reached > 0 && test.way_out.found.is_none());
}

#[test]
fn the_search_finds_a_second_gate_when_the_first_is_made_inert() {
    let mut room = gated_room(View::Flat);
    let inert: Inert = "mover 0".parse().unwrap();
    assert!(finds_a_way(&room, Style::Free));
    assert!(!finds_a_way(&inert.apply(&room).unwrap(), Style::Free));
    let mut second = room.movers[0];
    (second.area.origin.y, second.drive.degrees) = (0, -720);
    room.movers.push(second).unwrap();
    (0..2).for_each(|row| room.terrain[row][10] = Terrain::Air);
    assert!(finds_a_way(&inert.apply(&room).unwrap(), Style::Free));
    assert_eq!(
        "lever"
            .parse::<Inert>()
            .unwrap()
            .apply(&room)
            .unwrap_err()
            .to_string(),
        "the room has no lever"
    );
}

fn inputs(lines: &str) -> Vec<RoomInput> {
    let replay = Replay::parse("test", format!("warren-replay 1\n{lines}").as_bytes()).unwrap();
    campaign::inputs_of(&replay)
}

#[test]
fn what_hands_cannot_do_is_refused() {
    let fault = |lines| check_playable(&inputs(lines)).map_err(|error| error.to_string());
    assert_eq!(fault("4 RA 0\n4 U 14.375"), Ok(()));
    assert_eq!(
        fault("9 R 0\n3 RA 0\n9 R 0"),
        Err("frame 9: A is pressed for only 3 frames".into())
    );
    assert_eq!(
        fault("4 - -14.5"),
        Err("frame 0: over two turns a second".into())
    );
    assert_eq!(
        fault("4 A 0\n4 A 1"),
        Err("frame 4: A is held while cranking".into())
    );
}

#[test]
fn a_solution_with_nothing_to_spare_is_not_forgiving() {
    let mut room = gated_room(View::Upright);
    room.exit = Spot::new(100, 220);
    let walk = |frames| {
        let right = RoomInput {
            buttons: Buttons::RIGHT,
            crank: Fixed::ZERO,
        };
        [
            vec![RoomInput::default(); 5],
            vec![right; frames],
            vec![RoomInput::default(); 20],
        ]
        .concat()
    };
    let least = (1..)
        .find(|&frames| after(&room, &walk(frames)).tally().finished)
        .unwrap();
    assert_eq!(Forgiveness::of(&room, &walk(least)).percent(), 50);
    assert_eq!(Forgiveness::of(&room, &walk(least + 2)).percent(), 100);
}
