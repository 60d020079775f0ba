//! Solids that move.

use warren::*;

use crate::kit::*;

fn heavy() -> Actor {
    changed(Actor::BODY, |actor| actor.gravity = Fixed::ONE)
}

#[test]
fn a_lift_carries_a_stack_in_every_direction_at_any_speed() {
    for role in [Role::Solid, Role::OneWay(Side::Top)] {
        for by in (0..25).map(|index| vector(index % 5 - 2, index / 5 - 2)) {
            for by in [by * BIT, by * px("1.7"), by * px("4000")] {
                let mut world = world(&["."]);
                let stack = [-16, -8].map(|y| world.add(square(3, y), heavy()).unwrap());
                let lift = world
                    .add(rect(0, 0, 16, 2), Actor::SOLID.with_role(role))
                    .unwrap();
                assert_eq!(world.move_solid(lift, by, Trap::Jam), Ok(None));
                assert_eq!(
                    stack.map(|id| world.at(id)),
                    [point(3, -16) + by, point(3, -8) + by]
                );
                assert_eq!((world.carried(stack[0]), world.events()), (by, vec![]));
            }
        }
    }
}

#[test]
fn only_a_body_that_holds_on_is_carried() {
    let mut world = world(&["."]);
    let solid = world.add(rect(0, 0, 8, 32), Actor::SOLID).unwrap();
    let clinger = world
        .add(
            square(8, 0),
            changed(Actor::BODY, |actor| actor.holds = Side::Left.into()),
        )
        .unwrap();
    let others = [
        (square(8, 20), heavy()),
        (square(0, -8), Actor::BODY),
        (square(-8, -8), heavy()),
    ];
    let ids = others.map(|(body, actor)| world.add(body, actor).unwrap());
    world.move_solid(solid, vector(-30, 7), Trap::Jam).unwrap();
    assert_eq!(world.at(clinger), point(-22, 7));
    assert_eq!(
        ids.map(|id| world.at(id)),
        others.map(|(body, _)| body.origin)
    );
}

#[test]
fn a_wall_sweeps_a_rider_off_with_whatever_rides_on_it() {
    for (rows, solid_wall) in [(["....", "...#"], false), (["....", "...."], true)] {
        let mut world = world(&rows);
        if solid_wall {
            world.add(square(24, 8), Actor::SOLID).unwrap();
        }
        let lift = world.add(rect(0, 16, 32, 4), Actor::SOLID).unwrap();
        let stack = [8, 0].map(|y| world.add(square(12, y), heavy()).unwrap());
        assert_eq!(world.move_solid(lift, vector(10, 0), Trap::Jam), Ok(None));
        assert_eq!(stack.map(|id| world.at(id)), [point(16, 8), point(16, 0)]);
    }
}

#[test]
fn a_rider_on_two_lifts_is_carried_once() {
    let mut world = world(&["."]);
    let lifts = [0, 8].map(|x| world.add(square(x, 8), Actor::SOLID).unwrap());
    let rider = world.add(square(4, 0), heavy()).unwrap();
    world
        .move_solids(&lifts.map(|lift| SolidMove::new(lift, vector(3, 2), Trap::Jam)))
        .unwrap();
    assert_eq!(world.at(rider), point(7, 2));
}

#[test]
fn a_chain_is_pushed_until_it_jams_flush_in_every_direction() {
    for side in Side::ALL {
        let mut world: Small = World::new(
            Sketch {
                outside: 1,
                origin: point(-40, -40),
                ..Sketch::new(&["..........."; 11])
            }
            .map(),
        );
        let place = |distance: &str| square(0, 0).translate(side.toward(px(distance)));
        let crates = ["21.3", "10"].map(|at| world.add(place(at), Actor::BODY).unwrap());
        let piston = world.add(place("0"), Actor::SOLID).unwrap();
        let jam = world
            .move_solid(piston, side.toward(px("7000")), Trap::Jam)
            .unwrap()
            .unwrap();
        assert_eq!(
            (jam.solid, jam.against, jam.side),
            (piston, crates[1], side)
        );
        assert_eq!(jam.share_of(px("7000")), px("24"));
        assert_eq!(
            [piston, crates[1], crates[0]].map(|id| world.rect(id).unwrap()),
            ["24", "32", "40"].map(place)
        );
        assert_eq!(world.events(), []);
    }
}

#[test]
fn a_crusher_goes_on_and_names_its_victim_once() {
    for distance in [9, 5000] {
        let mut world = world(&["...#"]);
        let press = world.add(square(0, 0), Actor::SOLID).unwrap();
        let victim = world.add(square(10, 0), Actor::BODY).unwrap();
        assert_eq!(
            world.move_solid(press, vector(distance, 0), Trap::Crush),
            Ok(None)
        );
        assert_eq!(
            [world.at(press), world.at(victim)],
            [point(distance, 0), point(16, 0)]
        );
        assert!(
            matches!(world.events()[..], [Event::Crushed { actor, by, .. }] if (actor, by) == (victim, press))
        );
    }
}

#[test]
fn a_body_that_just_fits_is_neither_crushed_nor_a_jam() {
    for trap in [Trap::Jam, Trap::Crush] {
        let mut world = world(&["...#"]);
        let press = world.add(square(0, 0), Actor::SOLID).unwrap();
        world.add(square(10, 0), Actor::BODY).unwrap();
        assert_eq!(
            (world.move_solid(press, vector(8, 0), trap), world.events()),
            (Ok(None), vec![])
        );
    }
}

#[test]
fn a_jam_of_one_holds_all_and_their_riders() {
    let mut world = world(&["...#"]);
    let piston = world.add(square(0, 0), Actor::SOLID).unwrap();
    world.add(square(8, 0), Actor::BODY).unwrap();
    let lift = world.add(square(100, 8), Actor::SOLID).unwrap();
    let rider = world.add(square(100, 0), heavy()).unwrap();
    let moves = [
        SolidMove::new(lift, vector(0, -40), Trap::Crush),
        SolidMove::new(piston, vector(32, 0), Trap::Jam),
    ];
    assert_eq!(world.move_solids(&moves).unwrap().unwrap().solid, piston);
    assert_eq!(
        [piston, lift, rider].map(|id| world.at(id)),
        [point(8, 0), point(100, -2), point(100, -10)]
    );
    assert_eq!(world.carried(rider), vector(0, -10));
}

#[test]
fn jaws_close_on_a_body_until_both_are_flush() {
    let mut world = world(&["."]);
    let jaws = [-20, 20].map(|x| world.add(square(x, 0), Actor::SOLID).unwrap());
    let body = world.add(square(5, 0), Actor::BODY).unwrap();
    let moves = [
        SolidMove::new(jaws[0], vector(64, 0), Trap::Jam),
        SolidMove::new(jaws[1], vector(-64, 0), Trap::Jam),
    ];
    assert!(world.move_solids(&moves).unwrap().is_some());
    assert_eq!(
        [jaws[0], body, jaws[1]].map(|id| world.at(id).x),
        ["-8", "0", "8"].map(px)
    );
}

#[test]
fn a_one_way_solid_pushes_with_its_closed_face_only() {
    for closed in Side::ALL {
        for side in Side::ALL {
            let mut world = world(&["."]);
            let solid = world
                .add(square(0, 0), Actor::SOLID.with_role(Role::OneWay(closed)))
                .unwrap();
            let body = world
                .add(square(0, 0).translate(side.toward(px("10"))), Actor::BODY)
                .unwrap();
            world
                .move_solid(solid, side.toward(px("30")), Trap::Crush)
                .unwrap();
            assert_eq!(
                world.at(body).to_vector(),
                side.toward(px(if side == closed { "38" } else { "10" }))
            );
            assert_eq!(world.events(), []);
        }
    }
}

#[test]
fn a_body_that_drops_through_is_left_by_a_rising_one_way_lift() {
    let mut world = world(&["."]);
    let lift = world
        .add(
            square(0, 8),
            Actor::SOLID.with_role(Role::OneWay(Side::Top)),
        )
        .unwrap();
    let body = world
        .add(
            square(0, 0),
            changed(heavy(), |actor| actor.rules.drop_through = true),
        )
        .unwrap();
    world.move_solid(lift, vector(2, -3), Trap::Jam).unwrap();
    assert_eq!(world.at(body), point(0, 0));
}

#[test]
fn a_piston_pushes_a_crate_up_a_slope() {
    let mut world = world(&["....", "..◢#", "####"]);
    let piston = world.add(rect(0, 0, 4, 16), Actor::SOLID).unwrap();
    let pushed = world.add(square(4, 8), heavy()).unwrap();
    assert_eq!(world.move_solid(piston, vector(16, 0), Trap::Jam), Ok(None));
    assert_eq!(world.at(pushed), point(20, 0));
}

#[test]
fn a_rider_senses_and_collects_only_as_far_as_the_jammed_lift_takes_it() {
    let referee: Referee =
        |asked, other| (asked.kind == 1 && other.kind == 2).then_some(Response::Collect);
    let mut world = world(&["*", "#", "*", ".", "."]).with_referee(referee);
    let lift = world.add(square(4, 40), Actor::SOLID).unwrap();
    world.add(square(0, 32), heavy().with_kind(1)).unwrap();
    let coins = [26, 2].map(|y| {
        world
            .add(rect(0, y, 2, 2), Actor::BODY.with_kind(2))
            .unwrap()
    });
    world
        .move_solid(lift, vector(0, -100), Trap::Jam)
        .unwrap()
        .unwrap();
    assert_eq!(world.at(lift), point(4, 24));
    let events = world.events();
    let sensed = events
        .iter()
        .filter(|event| matches!(event, Event::Sensed { .. }))
        .count();
    assert_eq!((sensed, events.len()), (1, 2), "{events:?}");
    assert_eq!(coins.map(|coin| world.actor(coin).is_some()), [false, true]);
}

#[test]
fn a_body_is_no_solid_and_a_solid_no_body() {
    let mut world = world(&["."]);
    let solid = world
        .add(square(0, 0), Actor::SOLID.with_velocity(vector(1, 0)))
        .unwrap();
    let body = world.add(square(20, 0), Actor::BODY).unwrap();
    let moves = [solid, body].map(|id| SolidMove::new(id, vector(1, 0), Trap::Jam));
    assert_eq!(world.move_solids(&moves), Err(WorldError::WrongRole));
    assert_eq!(
        world.move_actor(solid, vector(1, 0)),
        Err(WorldError::WrongRole)
    );
    assert_eq!(
        Platformer::new().steer(&mut world, solid, &Tuning::DEFAULT, Pad::default()),
        Err(WorldError::WrongRole)
    );
    world.step();
    assert_eq!(world.at(solid), point(0, 0));
}

#[test]
fn the_top_corner_of_a_gate_does_not_snag_a_body_on_a_solid() {
    let mut world = world(&["..", ".["]);
    world.add(square(0, 8), Actor::SOLID).unwrap();
    let body = world.add(square(0, 0), Actor::BODY).unwrap();
    assert_eq!(
        world.move_actor(body, vector(3, 1)).unwrap().position,
        point(3, 0)
    );
}
