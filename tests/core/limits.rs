//! Values at and past the limits neither wrap nor panic. A debug build catches overflow as a panic;
//! a release build would wrap, so every result here is also checked. CI runs both.

use fastrand::Rng;
use warren::*;

use crate::kit::*;
use crate::reference::{self, is_inside};

/// A number at, beside or beyond a limit, of either sign.
fn extreme(rng: &mut Rng) -> Fixed {
    let limits = [
        0,
        0,
        1,
        MAX_TILE_SIZE,
        MAX_SIZE,
        MAX_MOVE,
        MAX_POSITION - MAX_SIZE,
        MAX_POSITION,
        32_768,
    ];
    let near = match rng.u8(..6) {
        0 => length(rng, i32::MIN, i32::MAX),
        1 => length(rng, -300 * PIXEL, 300 * PIXEL),
        _ => Fixed::from_bits(rng.i32(-1..=1)),
    };
    Fixed::new(limits[rng.usize(..limits.len())] * [-1, 1][rng.usize(..2)]) + near
}

fn extreme_vector(rng: &mut Rng) -> Vector {
    vector(extreme(rng), extreme(rng))
}

fn extreme_rect(rng: &mut Rng) -> Rect {
    rect(extreme(rng), extreme(rng), extreme(rng), extreme(rng))
}

fn within(number: Fixed, limit: i32) -> Fixed {
    number.clamp(Fixed::new(-limit), Fixed::new(limit))
}

/// The documented clamps.
fn clamped(body: Rect) -> Rect {
    let size = body
        .size
        .to_vector()
        .map(|size| size.clamp(BIT, MAX_SIZE.into()));
    Rect::new(
        body.origin.map(|at| within(at, MAX_POSITION)),
        size.to_size(),
    )
}

fn allowed(body: Rect, by: Vector) -> Vector {
    (body.origin + by.map(|by| within(by, MAX_MOVE))).map(|at| within(at, MAX_POSITION))
        - body.origin
}

/// A map of large tiles, often at an edge of the world.
fn far_sketch(rng: &mut Rng, glyphs: &str) -> Sketch {
    let origin = extreme_vector(rng)
        .map(|at| within(at, MAX_POSITION))
        .to_point();
    Sketch {
        origin,
        tile: [100, 255, 256][rng.usize(..3)],
        ..Sketch::random(rng, glyphs)
    }
}

fn far_body(rng: &mut Rng, sketch: &Sketch) -> Rect {
    let body = extreme_rect(rng);
    match rng.u8(..3) {
        0 => body,
        1 => Rect::new(sketch.random_body(rng).origin, body.size),
        _ => sketch.random_body(rng),
    }
}

#[test]
fn an_extreme_sweep_is_the_exact_sweep_of_its_clamped_values() {
    let mut rng = Rng::with_seed(60);
    for _ in 0..1000 {
        let (sketch, rules) = (far_sketch(&mut rng, "##=_[]"), random_rules(&mut rng));
        let (map, things) = (sketch.map(), reference::things(&sketch, rules));
        for _ in 0..30 {
            let (body, by) = (far_body(&mut rng, &sketch), extreme_vector(&mut rng));
            let expected =
                reference::journey(&things, clamped(body), allowed(clamped(body), by), rules);
            assert_eq!(
                map.sweep(body, by, rules).position,
                expected.end,
                "{sketch:?}{body:?} by {by:?}"
            );
        }
    }
}

#[test]
fn every_question_to_a_map_takes_any_values() {
    let mut rng = Rng::with_seed(61);
    for _ in 0..20_000 {
        let sketch = far_sketch(&mut rng, EVERY_TILE);
        let rules = random_rules(&mut rng).with_nudge(rng.u8(..), Sides::ALL);
        let (map, things) = (sketch.map(), reference::things(&sketch, rules));
        let (body, by) = (far_body(&mut rng, &sketch), extreme_vector(&mut rng));
        let sweep = map.sweep(body, by, rules);
        let end = Rect::new(sweep.position, clamped(body).size);
        assert_eq!(end, clamped(end), "{sketch:?}{body:?} by {by:?} {rules:?}");
        assert_eq!(map.overlaps(body, rules), is_inside(&things, clamped(body)));
        assert!(
            map.overlaps(body, rules) || !is_inside(&things, end),
            "{sketch:?}{body:?} by {by:?}"
        );
        assert_eq!(
            sweep,
            map.sweep_sensing(body, by, rules, |tile| assert!(tile.number > 0))
        );
        assert_eq!(
            sweep,
            map.sweep_observed(body, by, rules, |poll| assert_eq!(
                map.get_tile_at(poll.point),
                poll.tile
            ))
        );
        let point_box = clamped(Rect::new(body.origin, Size::zero()));
        let stop = reference::first_stop(&things, point_box, allowed(point_box, by), rules);
        assert_eq!(map.ray(body.origin, by, rules).is_some(), stop.is_some());
        let ground = reference::first_stop(&things, clamped(body), vector(0, BIT), rules);
        assert_eq!(
            map.contact(body, Side::Bottom, rules).is_some(),
            ground.is_some()
        );
        let offset = i64::from(body.origin.x.to_bits()) - i64::from(sketch.origin.x.to_bits());
        assert_eq!(
            i64::from(map.get_tile_at(body.origin).cell.x),
            offset.div_euclid((sketch.tile * PIXEL).into())
        );
        let first = map.tiles_in(body).next();
        assert!(first.is_none_or(|tile| map.cell_rect(tile.cell).intersects(&body)));
    }
}

#[test]
fn a_map_of_any_dimensions_is_clamped_and_answers_for_any_cell() {
    for columns in [0, 1, 3, usize::MAX] {
        for size in [i32::MIN, 0, 1, 257, i32::MAX] {
            let map = TileMap::new([1u8; 4], columns, size, &TILES)
                .with_origin(point(Fixed::MIN, Fixed::MAX));
            let mut map = map.with_outside(u16::MAX);
            assert_eq!(
                (map.tile_size(), map.origin()),
                (size.clamp(1, 256), point(-MAX_POSITION, MAX_POSITION))
            );
            for cell in [
                Cell::splat(i32::MIN),
                Cell::splat(i32::MAX),
                Cell::new(0, 1 << 30),
                Cell::new(0, 4),
            ] {
                assert_eq!(
                    (map.get_tile(cell).shape, map.set_tile(cell, 1)),
                    (Shape::Empty, Err(MapError::OutsideMap))
                );
            }
            assert_eq!(
                map.cell_rect(Cell::new(i32::MIN, i32::MAX)).origin,
                point(Fixed::MIN, Fixed::MAX)
            );
            assert_eq!(
                map.to_pixels(TilePoint::new(Fixed::MIN, Fixed::MAX)),
                point(Fixed::MIN, Fixed::MAX)
            );
            assert_eq!(
                map.to_tiles(point(Fixed::MAX, Fixed::MIN))
                    .map(Fixed::signum),
                Cell::new(1, -1)
            );
            assert_eq!(
                map.sweep(square(0, 0), vector(9, 9), Rules::DEFAULT)
                    .position,
                point(9, 9)
            );
        }
    }
}

#[test]
fn every_tile_size_finds_the_right_cell_at_both_ends_of_the_world() {
    for size in 1..=MAX_TILE_SIZE {
        for (origin, at) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            let map = TileMap::new([0u8; 0], 0, size, &TILES[..2]).with_outside(1);
            let map = map.with_origin(point(origin * MAX_POSITION, 0));
            let point_box = rect(Fixed::new(at * MAX_POSITION) - BIT * at, 0, BIT, BIT);
            let cell = map.cell_rect(map.get_tile_at(point_box.origin).cell);
            let end = map
                .sweep(point_box, vector(-at * 300, 0), Rules::DEFAULT)
                .position
                .x;
            assert_eq!(
                end,
                if at > 0 {
                    cell.min_x()
                } else {
                    cell.max_x() - BIT
                }
            );
        }
    }
}

#[test]
fn the_largest_box_on_the_smallest_tiles_is_answered() {
    let giant = rect(0, 0, MAX_SIZE, MAX_SIZE);
    let open = TileMap::new([0u8], 1, 1, &TILES);
    let sweep = open.sweep(giant, vector(Fixed::MAX, Fixed::MIN), Rules::DEFAULT);
    assert_eq!(sweep.position, point(MAX_MOVE, -MAX_MOVE));
    let mut rock: World<_, 1> = World::new(open.with_outside(1));
    let id = rock.add(giant, Actor::BODY).unwrap();
    assert_eq!(rock.push_out(id, Fixed::MAX), Err(WorldError::NoWayOut));
    assert_eq!(
        rock.move_actor(id, vector(1, 1)).unwrap().position,
        point(0, 0)
    );
}

fn extreme_actor(rng: &mut Rng) -> Actor {
    let mut actor = Actor::BODY.with_velocity(extreme_vector(rng));
    actor.role = [Role::Body, Role::Body, Role::Solid, Role::OneWay(Side::Top)][rng.usize(..4)];
    actor.response = [
        Response::Bounce,
        Response::Push,
        Response::Collect,
        Response::Stop,
    ][rng.usize(..4)];
    actor.rules = random_rules(rng).with_nudge(rng.u8(..), Sides::ALL);
    [actor.gravity, actor.friction, actor.bounce, actor.phase] = [(); 4].map(|()| extreme(rng));
    (actor.frames, actor.age, actor.holds) = (rng.u8(..), u32::MAX - 1, Sides::ALL);
    actor
}

fn extreme_tuning(rng: &mut Rng) -> Tuning {
    let mut t = Tuning::DEFAULT;
    [
        t.run,
        t.ground_control,
        t.air_control,
        t.gravity,
        t.cut_gravity,
        t.apex_gravity,
    ] = [(); 6].map(|()| extreme(rng));
    [
        t.apex_speed,
        t.max_fall,
        t.jump,
        t.wall_slide,
        t.climb,
        t.max_lift_speed,
    ] = [(); 6].map(|()| extreme(rng));
    [
        t.coyote_time,
        t.jump_buffer,
        t.corner_correction,
        t.wall_jump_time,
    ] = [[0, 255][rng.usize(..2)]; 4];
    t.wall_jump = extreme_vector(rng);
    t
}

#[test]
fn every_call_to_a_world_takes_any_values_and_leaves_all_within_the_limits() {
    let mut rng = Rng::with_seed(62);
    for _ in 0..300 {
        let sketch = far_sketch(&mut rng, EVERY_TILE);
        let (mut world, mut legs) = (Small::new(sketch.map()), Platformer::new());
        for _ in 0..150 {
            let (area, by) = (far_body(&mut rng, &sketch), extreme_vector(&mut rng));
            let ids: Vec<_> = world.iter().map(|(id, ..)| id).collect();
            let added = world.add(area, extreme_actor(&mut rng));
            assert_eq!(added == Err(WorldError::OutOfRange), area != clamped(area));
            let Some(&id) = rng.choice(&ids) else {
                continue;
            };
            let mut pad = Pad::new(rng.i8(..), rng.i8(..), rng.bool());
            pad.grab = rng.bool();
            let solid = |&id| {
                SolidMove::new(
                    id,
                    extreme_vector(&mut rng),
                    [Trap::Jam, Trap::Crush][rng.usize(..2)],
                )
            };
            let moves: Vec<_> = ids
                .iter()
                .filter(|&&id| world.actor(id).unwrap().role != Role::Body)
                .map(solid)
                .collect();
            let is_body = world.actor(id).unwrap().role == Role::Body;
            match rng.u8(..8) {
                0 => world.step(),
                1 => assert_eq!(world.move_actor(id, by).is_ok(), is_body),
                2 => assert!(world.move_solids(&moves).is_ok()),
                3 => assert!(world.place(id, clamped(area)).is_ok()),
                4 => assert!(world.push_out(id, by.x).is_err() || !world.is_embedded(id)),
                5 => world.set_grid_size(by.x.to_bits()),
                6 => assert_eq!(
                    legs.steer(&mut world, id, &extreme_tuning(&mut rng), pad)
                        .is_ok(),
                    is_body
                ),
                _ => {
                    let hit = world.ray(area.origin, by, Rules::DEFAULT, u16::MAX);
                    assert!(
                        hit.is_some() || world.map().ray(area.origin, by, Rules::DEFAULT).is_none()
                    );
                }
            }
            assert!(world.iter().all(|(_, body, _)| body == clamped(body)));
            let mut found = 0;
            world.actors_in(area, 1, |_| found += 1);
            assert_eq!(
                found,
                world
                    .iter()
                    .filter(|(_, body, _)| !area.is_empty() && body.intersects(&area))
                    .count()
            );
        }
    }
}

#[test]
fn the_edge_of_the_world_stops_a_body_and_jams_what_pushes_it() {
    let mut world = world(&["."]);
    let piston = world
        .add(square(MAX_POSITION - 30, 0), Actor::SOLID)
        .unwrap();
    let body = world
        .add(square(MAX_POSITION - 10, 0), Actor::BODY)
        .unwrap();
    assert!(
        world
            .move_solid(piston, vector(Fixed::MAX, 0), Trap::Jam)
            .unwrap()
            .is_some()
    );
    assert_eq!(
        [world.at(piston), world.at(body)],
        [point(MAX_POSITION - 8, 0), point(MAX_POSITION, 0)]
    );
    assert_eq!(
        world.move_actor(body, vector(1, 0)).unwrap().position,
        point(MAX_POSITION, 0)
    );
}
