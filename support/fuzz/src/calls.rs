//! Sequences of the core's public calls on one map and world. None may panic, and a few laws that
//! hold for any values are checked on the way.

use std::hint::black_box;

use warren::{Actor, ActorId, Fixed, Platformer, Rect, Response, SolidMove, TileMap, Tuning};
use warren::{MAX_POSITION, MAX_SIZE};

use crate::wild::Wild;

type Map<'a> = TileMap<'a, [u8; 32]>;
/// With so many idle actors a world takes a crowd's paths, and has room for only eight more.
const IDLE: usize = 32;
/// Small, so that both the actors and the events overflow.
type World<'a> = warren::World<'a, [u8; 32], { IDLE + 8 }, 4>;

pub fn run(bytes: &[u8]) {
    let wild = &mut Wild(bytes);
    let tiles: Vec<_> = (0..wild.byte() % 6).map(|_| wild.tile()).collect();
    let numbers = std::array::from_fn(|_| (wild.byte() % 16).saturating_sub(9));
    let map = TileMap::new(numbers, wild.whole() as usize, wild.whole(), &tiles)
        .with_origin(wild.point())
        .with_outside(wild.whole() as u16);
    let mut world = World::new(map).with_referee(referee);
    for nth in 0..IDLE as i32 * i32::from(wild.byte() % 2) {
        _ = world.add(warren::rect(9000, 9000 + 20 * nth, 1, 1), Actor::SOLID);
    }
    let (mut platformer, mut tuning) = (Platformer::new(), Tuning::DEFAULT);
    // Ids stay here after their actors have gone.
    let mut ids = Vec::new();
    while !wild.0.is_empty() {
        match wild.byte() % 16 {
            0 => arithmetic(wild),
            1 => query_map(wild, world.map()),
            2 => sweep(wild, world.map()),
            3 => query_world(wild, &world),
            4 => change_world(wild, &mut world),
            5 => wild.retune(&mut tuning),
            6 => world.step(),
            7..10 => ids.extend(world.add(wild.body(world.map().tile_size()), wild.preset())),
            _ if ids.is_empty() => platformer.launch(),
            10 => {
                let id = wild.pick(&ids);
                _ = platformer.steer(&mut world, id, &tuning, wild.pad());
                _ = world.step_actor(id);
            }
            11 | 12 => move_solids(wild, &mut world, &ids),
            _ => use_actor(wild.pick(&ids), wild, &mut world),
        }
        assert_eq!(world.iter().count(), world.len());
    }
}

fn referee(asked: &Actor, other: &Actor) -> Option<Response> {
    (asked.kind > other.kind).then_some(other.response)
}

fn arithmetic(wild: &mut Wild<'_>) {
    let (a, b, c) = (wild.fixed(), wild.fixed(), wild.fixed());
    let (m, n) = (wild.whole(), wild.whole());
    black_box([a + b, a - b, a * b, a / b, a * n, a / n, -a, a.abs()]);
    black_box([a.approach(b, c), a.scale(b, c), Fixed::ratio(m, n)]);
    black_box((a.round(), a.floor(), Fixed::new(n), wild.side().toward(a)));
    black_box(warren::centre(warren::rect_around(
        wild.point(),
        wild.vector(),
    )));
    assert_eq!(a.to_string().parse(), Ok(a));
}

fn query_map(wild: &mut Wild<'_>, map: &Map<'_>) {
    let (point, by, cell) = (wild.point(), wild.vector(), wild.cell());
    black_box((map.get_tile_at(point), map.get_tile(cell)));
    black_box((map.to_tiles(point), map.to_pixels(point.cast_unit())));
    black_box((
        map.vector_to_tiles(by),
        map.vector_to_pixels(by.cast_unit()),
    ));
    black_box((map.cell_rect(cell), map.rows()));
    black_box(map.tiles_in(wild.rect()).take(100).count());
    black_box(map.ray(point, by, wild.rules()));
    black_box(map.contact(wild.rect(), wild.side(), wild.rules()));
}

fn sweep(wild: &mut Wild<'_>, map: &Map<'_>) {
    let (body, by, rules) = (wild.body(map.tile_size()), wild.vector(), wild.rules());
    let sweep = map.sweep(body, by, rules);
    assert_eq!(map.sweep_observed(body, by, rules, |_| ()), sweep);
    assert_eq!(map.sweep_sensing(body, by, rules, |_| ()), sweep);
    if is_within_limits(body) && !map.overlaps(body, rules) {
        let end = Rect::new(sweep.position, body.size);
        assert!(
            !map.overlaps(end, rules),
            "{body:?} by {by:?} ends in a wall"
        );
    }
    black_box(map.sweep_along(body, wild.side().axis(), by.x, rules));
}

fn is_within_limits(body: Rect) -> bool {
    let (place, size) = (body.origin, body.size);
    place.x.abs().max(place.y.abs()) <= Fixed::new(MAX_POSITION)
        && size.width.min(size.height) > Fixed::ZERO
        && size.width.max(size.height) <= Fixed::new(MAX_SIZE)
}

fn query_world(wild: &mut Wild<'_>, world: &World<'_>) {
    let mask = wild.whole() as u16;
    let is_there = |id| assert!(world.actor(id).is_some());
    world.actors_in(wild.rect(), mask, is_there);
    world.actors_at(wild.point(), mask, is_there);
    black_box(world.ray(wild.point(), wild.vector(), wild.rules(), mask));
}

fn change_world(wild: &mut Wild<'_>, world: &mut World<'_>) {
    match wild.byte() {
        ..96 => while world.next_event().is_some() {},
        96..192 => _ = world.set_tile(wild.cell(), wild.whole() as u16),
        192..200 => _ = world.set_map(world.map().clone().with_origin(wild.point())),
        200..250 => world.set_grid_size(wild.whole()),
        _ => world.clear(),
    }
}

fn move_solids(wild: &mut Wild<'_>, world: &mut World<'_>, ids: &[ActorId]) {
    let moves: Vec<_> = (0..wild.byte() % 4)
        .map(|_| SolidMove::new(wild.pick(ids), wild.vector(), wild.trap()))
        .collect();
    if let Ok(Some(jam)) = world.move_solids(&moves) {
        black_box(jam.share_of(wild.fixed()));
    }
}

fn use_actor(id: ActorId, wild: &mut Wild<'_>, world: &mut World<'_>) {
    match wild.byte() % 12 {
        0 => _ = world.remove(id),
        1 => _ = world.place(id, wild.body(world.map().tile_size())),
        2 => {
            if world.push_out(id, wild.fixed()).is_ok() {
                assert!(!world.is_embedded(id), "it was pushed out into a wall");
            }
        }
        3 => _ = black_box((world.contacts(id), world.contact(id, wild.side()))),
        4 => _ = black_box((world.blocked(id), world.carried(id))),
        5..8 => {
            let was_embedded = world.is_embedded(id);
            _ = world.move_actor(id, wild.vector());
            assert!(
                was_embedded || !world.is_embedded(id),
                "it moved into a wall"
            );
        }
        _ => {
            if let Some(actor) = world.actor_mut(id) {
                wild.alter(actor);
                black_box(actor.frame());
            }
        }
    }
}
