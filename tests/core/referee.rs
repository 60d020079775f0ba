//! A referee with state, and a world that changes its map.

use warren::*;

use crate::kit::*;

const HEART: u16 = 1;

/// Hearts are collected while there is room for them. Otherwise they are in the way.
#[derive(Clone)]
struct Health {
    hearts: u32,
    most: u32,
}

impl StatefulReferee for Health {
    fn respond(&self, _: (ActorId, &Actor), other: (ActorId, &Actor)) -> Option<Response> {
        (other.1.kind == HEART && self.hearts < self.most).then_some(Response::Collect)
    }

    fn notice(&mut self, event: &Event) {
        self.hearts += u32::from(matches!(event, Event::Collected { .. }));
    }
}

fn with_hearts(most: u32) -> (World<'static, Numbers, 8, 1, Health>, ActorId) {
    let mut world = World::with_state(map(&["."]), Health { hearts: 0, most });
    for x in [20, 40, 60] {
        world
            .add(square(x, 0), Actor::BODY.with_kind(HEART))
            .unwrap();
    }
    let hero = world.add(square(0, 0), Actor::BODY).unwrap();
    (world, hero)
}

#[test]
fn each_meeting_of_a_move_sees_what_the_last_one_did() {
    for (most, x) in [(0, 12), (1, 32), (2, 52), (3, 100)] {
        let (mut world, hero) = with_hearts(most);
        assert_eq!(
            world.move_actor(hero, vector(100, 0)).unwrap().position,
            point(x, 0)
        );
        // There is room for one event only, and the state has seen them all.
        assert_eq!(world.state().hearts, most);
    }
}

#[test]
fn a_push_that_is_tried_and_undone_changes_no_state() {
    let (mut world, hero) = with_hearts(9);
    world.add(square(58, 0), Actor::SOLID.with_kind(9)).unwrap();
    let piston = world.add(square(-8, 0), Actor::SOLID).unwrap();
    assert!(
        world
            .move_solid(piston, vector(100, 0), Trap::Jam)
            .unwrap()
            .is_some()
    );
    assert_eq!((world.at(hero), world.state().hearts), (point(50, 0), 2));
    world.state_mut().hearts = 7;
    assert_eq!(world.clone().state().hearts, 7);
}

#[test]
fn a_world_keeps_its_actors_when_its_map_changes() {
    let mut world = world(&["...", "###"]);
    let falling = changed(Actor::BODY, |actor| actor.gravity = Fixed::ONE);
    let [hero, buried] = [0, 16].map(|x| world.add(square(x, 0), falling).unwrap());
    let old = world.set_map(map(&["..#", "...", "###"]));
    assert_eq!(old.rows(), 2);
    assert!(matches!(world.events()[..], [Event::Embedded { actor, .. }] if actor == buried));
    (0..9).for_each(|_| world.step());
    assert_eq!(world.at(hero), point(0, 8));
}
