//! Who is carried, by what, and how often.

use warren::*;

use crate::kit::*;

fn heavy() -> Actor {
    changed(Actor::BODY, |actor| actor.gravity = Fixed::ONE)
}

#[test]
fn a_body_carries_its_riders_only_if_it_is_asked_to() {
    for (carries, x) in [(false, 0), (true, 5)] {
        let mut world = world(&["...", "...", "...", "###"]);
        let walker = changed(heavy().with_velocity(vector(1, 0)), |actor| {
            actor.carries = carries
        });
        let riders = [0, 8].map(|y| world.add(square(0, y), heavy()).unwrap());
        world.add(square(0, 16), walker).unwrap();
        (0..5).for_each(|_| world.step());
        assert_eq!(riders.map(|id| world.at(id)), [point(x, 0), point(x, 8)]);
    }
}

#[test]
fn a_carrier_takes_its_rider_over_a_hill_and_up_in_a_jump() {
    let mut world = world(&["........", "........", "........", "..◢##◣..", "########"]);
    let walker = changed(heavy(), |actor| {
        (actor.carries, actor.rules.slopes) = (true, Slopes::Walk)
    });
    let (mount, rider) = (
        world.add(square(0, 24), walker).unwrap(),
        world.add(rect(2, 20, 4, 4), heavy()).unwrap(),
    );
    for step in 0..70 {
        let velocity = &mut world.actor_mut(mount).unwrap().velocity;
        *velocity = vector(
            i32::from(step < 54),
            if step == 56 { (-5).into() } else { velocity.y },
        );
        world.step();
        assert_eq!(
            world.at(rider) - world.at(mount),
            vector(2, -4),
            "at step {step}"
        );
    }
    assert_eq!(world.at(mount), point(54, 24));
}

#[test]
fn a_rider_under_a_ceiling_stops_its_carrier_from_rising() {
    let mut world = world(&["#", ".", ".", "."]);
    let mount = world
        .add(
            square(0, 20),
            changed(Actor::BODY, |actor| actor.carries = true),
        )
        .unwrap();
    let rider = world.add(square(0, 12), heavy()).unwrap();
    assert!(
        world
            .move_actor(mount, vector(0, -9))
            .unwrap()
            .blocked
            .contains(Side::Top)
    );
    assert_eq!(
        [world.at(rider), world.at(mount)],
        [point(0, 8), point(0, 16)]
    );
}

#[test]
fn separate_calls_carry_a_rider_as_one_call_would_if_it_asks() {
    for speeds in [[3, 3], [1, 3], [3, 1], [-2, 3]] {
        let run = |together: bool| {
            let mut world = world(&["."]);
            let lifts = [0, 40].map(|x| world.add(rect(x, 8, 40, 4), Actor::SOLID).unwrap());
            let rider = world
                .add(
                    rect(20, 0, 40, 8),
                    changed(heavy(), |actor| actor.carried_once = true),
                )
                .unwrap();
            let moves =
                [0, 1].map(|nth| SolidMove::new(lifts[nth], vector(speeds[nth], 0), Trap::Jam));
            for _ in 0..3 {
                for group in moves.chunks(if together { 2 } else { 1 }) {
                    world.move_solids(group).unwrap();
                }
                world.step();
            }
            world.at(rider)
        };
        assert_eq!(run(false), run(true), "{speeds:?}");
        assert_ne!(run(true), point(20, 0));
    }
}

#[test]
fn a_solid_that_slides_past_level_with_the_floor_leaves_a_hero_whom_the_floor_holds() {
    for x in [1, 4, 7] {
        let mut world = world(&["..", "#."]);
        let hero = world.add(square(x, 0), heavy()).unwrap();
        let solid = world.add(rect(-40, 8, 30, 4), Actor::SOLID).unwrap();
        for _ in 0..99 {
            world.move_solid(solid, vector(1, 0), Trap::Jam).unwrap();
            world.step();
        }
        assert_eq!(world.at(hero), point(x, 0));
    }
}

#[test]
fn a_lift_brings_its_rider_all_the_way_in_and_leaves_one_who_has_stepped_off() {
    let mut world = world(&["....", "..##"]);
    let hero = world.add(square(0, 0), heavy()).unwrap();
    let lift = world.add(square(0, 8), Actor::SOLID).unwrap();
    let go = |world: &mut Small, x| {
        for _ in 0..12 {
            world.move_solid(lift, vector(x, 0), Trap::Jam).unwrap();
            world.step();
        }
    };
    go(&mut world, 1);
    assert_eq!(world.at(hero), point(12, 0));
    world.move_actor(hero, vector(1, 0)).unwrap();
    go(&mut world, -1);
    assert_eq!(world.at(hero), point(13, 0));
}

#[test]
fn one_step_of_a_resting_column_equals_stepping_each_crate() {
    for top_first in [false, true] {
        let mut world = world(&["........", "####...#"]);
        let pusher = changed(heavy(), |actor| actor.response = Response::Push);
        let level = |nth: i32| -8 * if top_first { 19 - nth } else { nth };
        let column: Vec<_> = (0..20)
            .map(|nth| world.add(square(20, level(nth)), pusher).unwrap())
            .collect();
        let mut twin = world.clone();
        for step in 0..40 {
            for world in [&mut world, &mut twin] {
                // Halfway through, a crate from the middle walks out.
                world.actor_mut(column[9]).unwrap().velocity.x = i32::from(step > 10).into();
            }
            world.step();
            column.iter().for_each(|&id| _ = twin.step_actor(id));
            assert!(world.iter().eq(twin.iter()), "at step {step}");
            assert_eq!(world.events(), twin.events());
        }
        assert!(world.at(column[if top_first { 0 } else { 19 }]).y > (-152).into());
    }
}
