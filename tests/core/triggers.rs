//! Triggers, and other overlaps that begin with no move.

use warren::*;

use crate::kit::*;

/// The events so far, as `+` for entering and `-` for leaving, with the trigger.
fn crossings(world: &mut Small) -> Vec<(char, ActorId)> {
    let crossing = |event| match event {
        Event::Entered { trigger, .. } => ('+', trigger),
        Event::Left { trigger, .. } => ('-', trigger),
        other => panic!("{other:?}"),
    };
    world.events().into_iter().map(crossing).collect()
}

#[test]
fn a_body_enters_once_stays_and_leaves_once() {
    let mut world = world(&["."]);
    let zone = world.add(square(16, 0), Actor::TRIGGER).unwrap();
    let hero = world
        .add(square(0, 0), Actor::BODY.with_velocity(vector(4, 0)))
        .unwrap();
    let steps: Vec<_> = (0..7)
        .map(|_| (world.step(), crossings(&mut world)).1)
        .collect();
    // Touching is not overlapping.
    assert_eq!(
        steps,
        [
            vec![],
            vec![],
            vec![('+', zone)],
            vec![],
            vec![],
            vec![('-', zone)],
            vec![]
        ]
    );
    assert_eq!(
        (world.at(hero), world.at(zone)),
        (point(28, 0), point(16, 0))
    );
}

#[test]
fn a_move_right_through_several_reports_them_in_order() {
    let mut world = world(&["."]);
    let [far, wide, near] = [rect(90, 0, 1, 8), rect(30, 0, 200, 8), rect(15, 0, 1, 8)]
        .map(|zone| world.add(zone, Actor::TRIGGER).unwrap());
    let hero = world.add(square(0, 0), Actor::BODY).unwrap();
    world.move_actor(hero, vector(500, 0)).unwrap();
    assert_eq!(
        crossings(&mut world),
        [
            ('+', near),
            ('-', near),
            ('+', wide),
            ('+', far),
            ('-', far),
            ('-', wide)
        ]
    );
}

#[test]
fn adding_placing_removing_and_changing_layers_all_count() {
    let mut world = world(&["."]);
    let hero = world.add(square(0, 0), Actor::BODY).unwrap();
    let zone = world.add(square(4, 0), Actor::TRIGGER).unwrap();
    let once = |world: &mut Small, sign| assert_eq!(crossings(world), [(sign, zone)]);
    once(&mut world, '+');
    world.place(hero, square(2, 0)).unwrap();
    assert_eq!(crossings(&mut world), []);
    world.place(hero, square(40, 0)).unwrap();
    once(&mut world, '-');
    world.place(zone, square(44, 0)).unwrap();
    once(&mut world, '+');
    world.actor_mut(zone).unwrap().mask = 0;
    once(&mut world, '-');
    world.actor_mut(zone).unwrap().mask = 1;
    once(&mut world, '+');
    world.actor_mut(zone).unwrap().role = Role::OneWay(Side::Top);
    once(&mut world, '-');
    world.actor_mut(zone).unwrap().role = Role::Trigger;
    once(&mut world, '+');
    world.remove(hero);
    once(&mut world, '-');
}

#[test]
fn a_lift_takes_its_rider_through_a_zone_and_leaves_the_zone_alone() {
    let mut world = world(&["."]);
    let lift = world.add(square(0, 8), Actor::SOLID).unwrap();
    let rider = world
        .add(
            square(0, 0),
            changed(Actor::BODY, |actor| actor.gravity = Fixed::ONE),
        )
        .unwrap();
    let zone = world.add(rect(20, -20, 4, 60), Actor::TRIGGER).unwrap();
    assert_eq!(world.move_solid(lift, vector(50, 0), Trap::Jam), Ok(None));
    let who = |event| match event {
        Event::Entered { actor, .. } => ('+', actor),
        Event::Left { actor, .. } => ('-', actor),
        other => panic!("{other:?}"),
    };
    let seen: Vec<_> = world.events().into_iter().map(who).collect();
    assert_eq!(seen, [('+', lift), ('-', lift), ('+', rider), ('-', rider)]);
    assert_eq!(world.at(zone), point(20, -20));
    assert_eq!(
        world.ray(point(0, 0), vector(30, 0), Rules::DEFAULT, 1),
        None
    );
}

#[test]
fn spikes_that_rise_under_a_hero_who_stands_still_are_reported() {
    let mut world = world(&[".", "#"]);
    let hero = world
        .add(
            square(0, 0),
            changed(Actor::BODY, |actor| actor.gravity = Fixed::ONE),
        )
        .unwrap();
    let spikes = world.add(square(0, 8), Actor::TRIGGER).unwrap();
    world.step();
    assert_eq!(
        world.move_solid(spikes, vector(0, -3), Trap::Crush),
        Ok(None)
    );
    assert_eq!(
        (crossings(&mut world), world.at(hero)),
        (vec![('+', spikes)], point(0, 0))
    );

    // The same with spikes that are a body which is passed through.
    let mut world = world.with_referee(|_, _| Some(Response::Pass));
    world.remove(spikes);
    let spikes = world.add(square(40, 0), Actor::BODY).unwrap();
    world.step();
    world.events();
    world.place(spikes, square(0, -5)).unwrap();
    world.step();
    assert!(
        matches!(world.events()[..], [Event::Met { mover, other, side: Side::Top, .. }] if (mover, other) == (hero, spikes))
    );
    world.step();
    assert_eq!(world.events(), []);
}

#[test]
fn a_coin_that_is_added_on_a_hero_who_stands_still_is_collected() {
    for steps_hero_alone in [false, true] {
        let mut world = world(&[".", "#"])
            .with_referee(|_, other| (other.kind == 7).then_some(Response::Collect));
        let hero = world
            .add(
                square(0, 0),
                changed(Actor::BODY, |actor| actor.gravity = Fixed::ONE),
            )
            .unwrap();
        world.step();
        let coin = world
            .add(rect(2, 2, 4, 4), Actor::BODY.with_kind(7))
            .unwrap();
        assert!(world.actor(coin).is_some(), "it can still be set up");
        match steps_hero_alone {
            true => _ = world.step_actor(hero),
            false => world.step(),
        }
        assert!(
            matches!(world.events()[..], [Event::Collected { collector, item, .. }] if (collector, item) == (hero, coin))
        );
    }
}

#[test]
fn a_collected_coin_leaves_the_zone_that_it_lay_in() {
    let mut world =
        world(&["."]).with_referee(|_, other| (other.kind == 7).then_some(Response::Collect));
    let hero = world.add(square(0, 0), Actor::BODY).unwrap();
    let coins = [20, 30].map(|x| {
        world
            .add(rect(x, 6, 4, 4), Actor::BODY.with_kind(7))
            .unwrap()
    });
    world.add(rect(0, 9, 99, 4), Actor::TRIGGER).unwrap();
    world.events();
    world.move_actor(hero, vector(50, 0)).unwrap();
    let left = world.events().into_iter().filter_map(|event| match event {
        Event::Left { actor, .. } => Some(actor),
        _ => None,
    });
    assert_eq!(left.collect::<Vec<_>>(), coins);
}
