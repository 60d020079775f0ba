//! The kinds of fault that users of other engines have reported: tests/cases.jsonl, and those that
//! need more than a map and a box.

use serde_json::Value;
use warren::*;

use crate::kit::*;

fn numbers(list: &Value) -> Vec<Fixed> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|number| px(&number.to_string()))
        .collect()
}

#[test]
fn every_listed_case_ends_where_it_should() {
    let cases: Vec<Value> = include_str!("../cases.jsonl")
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    assert!(cases.len() >= 31);
    for case in cases {
        let rows: Vec<_> = case["map"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row.as_str().unwrap())
            .collect();
        let mut sketch = Sketch {
            tile: case["tile"].as_i64().unwrap() as i32,
            ..Sketch::new(&rows)
        };
        if let Some(origin) = case.get("origin").map(numbers) {
            sketch.origin = point(origin[0], origin[1]);
        }
        let corner = if case["corner"] == "stop" {
            CornerRule::Stop
        } else {
            CornerRule::Land
        };
        let (start, expect) = (numbers(&case["box"]), numbers(&case["expect"]));
        let mut body = rect(start[0], start[1], start[2], start[3]);
        let mut world = Small::new(sketch.map());
        let rules = Rules::DEFAULT.with_corner(corner);
        let actor = world
            .add(body, changed(Actor::BODY, |actor| actor.rules = rules))
            .unwrap();
        for by in case["moves"].as_array().unwrap().iter().map(numbers) {
            body.origin = world
                .map()
                .sweep(body, vector(by[0], by[1]), rules)
                .position;
            world.move_actor(actor, vector(by[0], by[1])).unwrap();
        }
        assert_eq!(body.origin, point(expect[0], expect[1]), "{}", case["name"]);
        assert_eq!(world.at(actor), body.origin, "{} as an actor", case["name"]);
    }
}

#[test]
fn a_hundred_small_moves_there_and_back_end_at_the_start() {
    let (map, mut body) = (map(&["."]), square(-5, 0));
    for step in [px("0.3"), px("-0.3")] {
        for _ in 0..100 {
            body.origin = map
                .sweep_along(body, Axis::X, step, Rules::DEFAULT)
                .position;
        }
        assert_eq!(
            body.origin.x.round(),
            if step > Fixed::ZERO { 25 } else { -5 }
        );
    }
    assert_eq!(body, square(-5, 0));
}

#[test]
fn an_actor_placed_in_the_floor_is_reported_and_sinks_no_deeper() {
    let mut world = world(&[".", "#"]);
    let sunk = world.add(square(0, 2), Actor::BODY).unwrap();
    assert!(matches!(world.events()[..], [Event::Embedded { actor, .. }] if actor == sunk));
    assert_eq!(
        world.move_actor(sunk, vector(0, 3)).unwrap().position,
        point(0, 2)
    );
    assert_eq!(world.push_out(sunk, Fixed::new(8)), Ok(vector(0, -2)));
    assert_eq!(world.at(sunk), point(0, 0));
}

#[test]
fn a_gate_lets_out_a_body_that_is_already_in_it() {
    let gate = map(&[".]."]);
    assert_eq!(
        gate.sweep(square(10, 0), vector(-1, 0), Rules::DEFAULT)
            .position
            .x,
        px("9")
    );
    assert_eq!(
        gate.sweep(square(17, 0), vector(-9, 0), Rules::DEFAULT)
            .position
            .x,
        px("16")
    );
}

#[test]
fn a_thin_solid_stops_a_tiny_body() {
    let mut world = world(&["."]);
    world.add(rect(0, 16, 8, 2), Actor::SOLID).unwrap();
    let body = world.add(rect(0, px("14.75"), 1, 1), Actor::BODY).unwrap();
    assert_eq!(
        world
            .move_actor(body, vector(0, px("3.5")))
            .unwrap()
            .position,
        point(0, 15)
    );
}

#[test]
fn a_rising_one_way_solid_picks_up_a_body_just_above_it() {
    let mut world = world(&["."]);
    let lift = world
        .add(
            square(0, 16),
            Actor::SOLID.with_role(Role::OneWay(Side::Top)),
        )
        .unwrap();
    let body = world.add(square(0, 7), Actor::BODY).unwrap();
    assert_eq!(world.move_solid(lift, vector(0, -3), Trap::Jam), Ok(None));
    assert_eq!(world.at(body), point(0, 5));
}

#[test]
fn a_rider_walks_on_a_rising_lift() {
    let mut world = world(&["."]);
    let lift = world.add(rect(0, 16, 24, 8), Actor::SOLID).unwrap();
    let rider = world
        .add(square(4, 8), Actor::BODY.with_velocity(vector(2, 0)))
        .unwrap();
    world
        .move_solid(lift, vector(0, px("-1.5")), Trap::Jam)
        .unwrap();
    world.step();
    assert_eq!(world.at(rider), point(6, px("6.5")));
    assert_eq!(
        world.contact(rider, Side::Bottom),
        Some(Obstacle::Actor(lift))
    );
}

#[test]
fn an_actor_cannot_push_another_into_a_wall() {
    for response in [
        Response::Slide,
        Response::Bounce,
        Response::Stop,
        Response::Push,
    ] {
        let mut world = world(&["...#"]);
        let first = world
            .add(
                square(8, 0),
                changed(Actor::BODY, |actor| actor.response = response),
            )
            .unwrap();
        let second = world.add(square(16, 0), Actor::BODY).unwrap();
        world.move_actor(first, vector(5, 0)).unwrap();
        assert_eq!(
            [world.at(first), world.at(second)],
            [point(8, 0), point(16, 0)]
        );
    }
}

#[test]
fn thorns_hurt_only_inside_their_own_box() {
    // Set level with the floor, they are under the body; standing on it, they begin at x = 10.
    let mut level = world(&["..", "#*"]);
    let body = level
        .add(
            square(2, 0),
            changed(Actor::BODY, |actor| actor.gravity = Fixed::ONE),
        )
        .unwrap();
    level.step();
    assert_eq!(level.events(), []);
    level.move_actor(body, vector(6, 0)).unwrap();
    assert_eq!(level.events(), []);
    level.step();
    assert!(matches!(level.events()[..], [Event::Sensed { cell, .. }] if cell == Cell::new(1, 1)));

    let mut raised = world(&[".^", "##"]);
    let body = raised.add(square(2, 0), Actor::BODY).unwrap();
    raised.step();
    assert_eq!(raised.events(), []);
    raised.move_actor(body, vector(BIT, 0)).unwrap();
    assert!(matches!(raised.events()[..], [Event::Sensed { actor, .. }] if actor == body));
}

#[test]
fn a_nudge_eases_a_body_into_a_corridor() {
    let rules = Rules::DEFAULT.with_nudge(2, Sides::ALL);
    let sweep = map(&["#.#", "..."]).sweep(square(9, 8), vector(0, -3), rules);
    assert_eq!(
        (sweep.position, sweep.outcome()),
        (point(8, 5), Outcome::Free)
    );
}
