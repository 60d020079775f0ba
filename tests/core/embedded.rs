//! Bodies that start inside a wall.

use fastrand::Rng;
use warren::*;

use crate::kit::*;
use crate::reference::{is_inside, things};

#[test]
fn every_way_of_ending_up_in_a_wall_is_reported_and_moves_nothing() {
    let ways: [fn(&mut Small, ActorId); 4] = [
        |world, id| world.place(id, square(0, 1)).unwrap(),
        |world, id| world.place(id, rect(0, 0, 8, 9)).unwrap(),
        |world, _| world.set_tile(Cell::new(0, 0), 1).unwrap(),
        |world, _| assert!(world.add(square(7, 0), Actor::SOLID).is_ok()),
    ];
    for way in ways {
        let mut world = world(&["..", "##"]);
        let id = world.add(square(0, 0), Actor::BODY).unwrap();
        assert!(world.events().is_empty() && !world.is_embedded(id));
        way(&mut world, id);
        assert!(matches!(world.events()[..], [Event::Embedded { actor, .. }] if actor == id));
        let at = world.at(id);
        world.step();
        assert!(world.is_embedded(id) && world.at(id) == at);
    }
}

#[test]
fn an_embedded_body_may_leave_by_the_nearer_way_and_is_then_as_any_other() {
    let mut world = world(&["...", "###"]);
    let id = world.add(square(8, 3), Actor::BODY).unwrap();
    assert_eq!(
        world.move_actor(id, vector(0, 9)).unwrap().blocked,
        Side::Bottom.into()
    );
    assert_eq!(
        world.move_actor(id, vector(0, -5)).unwrap().position,
        point(8, -2)
    );
    assert_eq!(
        world.move_actor(id, vector(3, 9)).unwrap().position,
        point(11, 0)
    );
}

#[test]
fn a_push_out_that_is_too_far_is_refused_and_of_equal_ways_goes_up() {
    let mut world = world(&["#"]);
    let id = world.add(square(0, 0), Actor::BODY).unwrap();
    assert_eq!(world.push_out(id, px("8") - BIT), Err(WorldError::NoWayOut));
    assert_eq!(world.at(id), point(0, 0));
    assert_eq!(world.push_out(id, px("8")), Ok(vector(0, -8)));
    assert_eq!(world.push_out(id, px("8")), Ok(vector(0, 0)));
}

#[test]
fn a_push_out_is_the_shortest_there_is_and_always_ends_in_the_open() {
    let mut rng = Rng::with_seed(50);
    let mut diagonal = 0;
    for trial in 0..6000 {
        let glyphs = if trial % 3 == 0 { "#◢◣◥◤" } else { "#" };
        let sketch = Sketch {
            tile: rng.i32(1..6),
            origin: point(0, 0),
            ..Sketch::random(&mut rng, glyphs)
        };
        let things = things(&sketch, Rules::DEFAULT);
        let body = rect(rng.i32(0..12), rng.i32(0..12), rng.i32(1..7), rng.i32(1..7));
        let mut world: World<_, 1> = World::new(sketch.map());
        let id = world.add(body, Actor::BODY).unwrap();
        let way = world.push_out(id, px("5")).ok();
        assert_eq!(is_inside(&things, world.rect(id).unwrap()), way.is_none());
        let ways = (0..121).map(|index| vector(index % 11 - 5, index / 11 - 5));
        // A slope is left along an axis, so among slopes only those ways must be matched.
        let ways = ways.filter(|way| glyphs == "#" || way.x == Fixed::ZERO);
        let ways = ways.filter(|&way| !is_inside(&things, body.translate(way)));
        let (found, best) = (
            way.map(Vector::square_length),
            ways.map(Vector::square_length).min(),
        );
        assert!(
            found == best || glyphs != "#" && found.is_some() && found < best.or(Some(Fixed::MAX)),
            "{sketch:?}{body:?} {way:?}"
        );
        diagonal += usize::from(way.is_some_and(|way| way.x * way.y != Fixed::ZERO));
    }
    assert!(diagonal > 100);
}
