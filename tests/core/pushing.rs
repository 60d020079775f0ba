//! Pushing over slopes: by bodies and by solids, one crate or a chain, uphill and down.

use fastrand::Rng;
use warren::*;

use crate::kit::*;
use crate::reference_push::Scene;
use crate::soak::{seeds, walled};

const WALK: Rules = Rules::DEFAULT.with_slopes(Slopes::Walk);

/// Tiles of 16 px: level ground at y = 96, and a hill whose top is at y = 48 or 80.
fn hill(slope: &[&str; 3]) -> Sketch {
    let width = slope[0].chars().count();
    let mut rows = vec![".".repeat(width + 24); 3];
    rows.extend(slope.map(|row| {
        let plateau = if row.ends_with('.') { "." } else { "#" };
        format!("{}{row}{}", ".".repeat(12), plateau.repeat(12))
    }));
    rows.push("#".repeat(width + 24));
    Sketch {
        tile: 16,
        ..Sketch::new(&rows.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

const STEEP: [&str; 3] = ["..◢", ".◢#", "◢##"];
const HILLS: [[&str; 3]; 4] = [
    STEEP,
    ["....ab", "..ab##", "ab####"],
    ["....", "....", "cdef"],
    ["..m", ".m.", "m.."],
];

fn crate_with(rules: Rules) -> Actor {
    changed(Actor::BODY, |actor| {
        (actor.gravity, actor.rules) = (px("0.5"), rules)
    })
}

fn hero_with(rules: Rules) -> Actor {
    changed(crate_with(rules), |actor| actor.response = Response::Push)
}

#[test]
fn a_hero_pushes_crates_of_any_size_up_a_hill_without_losing_a_step() {
    for slope in &HILLS[..3] {
        for (width, height, count) in [
            (16, 16, 1),
            (15, 15, 1),
            (24, 16, 1),
            (16, 8, 1),
            (40, 30, 1),
            (16, 16, 3),
        ] {
            for (rules, speed) in [(WALK, "1"), (Rules::DEFAULT, "1"), (WALK, "2.7")] {
                let mut world = Small::new(hill(slope).map());
                let hero = world.add(rect(100, 80, 16, 16), hero_with(rules)).unwrap();
                let add = |nth| {
                    world
                        .add(
                            rect(116 + nth * width, 96 - height, width, height),
                            crate_with(rules),
                        )
                        .unwrap()
                };
                let crates: Vec<ActorId> = (0..count).map(add).collect();
                while world.at(hero).x < 300.into() {
                    let before = world.at(hero);
                    world.actor_mut(hero).unwrap().velocity.x = px(speed);
                    world.step();
                    assert_eq!(
                        world.at(hero).x,
                        before.x + px(speed),
                        "{slope:?} {width}x{height} at {before:?}"
                    );
                }
                let top = world.rect(hero).unwrap().max_y();
                assert_eq!(top, Fixed::new(if slope[0] == "...." { 80 } else { 48 }));
                for id in crates {
                    // One that the slope lifts higher than the hero is tall comes up on the hero's head.
                    let stays_ahead = width <= 16 || width <= 32 && slope[0] != STEEP[0];
                    assert!(
                        world.at(id).x > world.at(hero).x || !stays_ahead,
                        "{slope:?} {width}x{height}"
                    );
                    assert!(
                        world.rect(id).unwrap().max_y() <= top,
                        "{slope:?} {width}x{height}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_hero_pushes_a_crate_of_its_own_size_down_a_hill() {
    for slope in &HILLS[..3] {
        let mut world = Small::new(hill(slope).map());
        let [hero, pushed] = [(330, hero_with(WALK)), (314, crate_with(WALK))]
            .map(|(x, actor)| world.add(rect(x, 0, 16, 16), actor).unwrap());
        (0..30).for_each(|_| world.step());
        for _ in 0..200 {
            world.actor_mut(hero).unwrap().velocity.x = -Fixed::ONE;
            world.step();
            let ground = world.contact(hero, Side::Bottom);
            assert!(ground.is_some(), "{slope:?} at {:?}", world.at(hero));
        }
        assert_eq!(
            [world.at(hero), world.at(pushed)],
            [point(130, 80), point(114, 80)],
            "{slope:?}"
        );
    }
}

#[test]
fn a_piston_pushes_two_crates_up_a_hill_alike_in_one_move_and_in_many() {
    for slope in &HILLS {
        for (rules, trap) in [
            (WALK, Trap::Jam),
            (WALK, Trap::Crush),
            (Rules::DEFAULT, Trap::Jam),
        ] {
            let push = |steps: i32| {
                let mut world = Small::new(hill(slope).map());
                let piston = world.add(rect(134, 0, 16, 96), Actor::SOLID).unwrap();
                let crates =
                    [150, 166].map(|x| world.add(rect(x, 80, 16, 16), crate_with(rules)).unwrap());
                for _ in 0..steps {
                    assert_eq!(
                        world.move_solid(piston, vector(120 / steps, 0), trap),
                        Ok(None),
                        "{slope:?}"
                    );
                    assert_eq!(world.events(), [], "{slope:?}");
                }
                crates.map(|id| world.at(id))
            };
            assert_eq!(push(1).map(|at| at.x), [270, 286].map(Fixed::new));
            assert_eq!(push(120), push(1), "{slope:?}");
        }
    }
}

#[test]
fn a_stack_that_is_pushed_up_a_hill_stays_a_stack() {
    let mut world = Small::new(hill(&STEEP).map());
    let hero = world.add(rect(150, 80, 16, 16), hero_with(WALK)).unwrap();
    let stack = [80, 64].map(|y| world.add(rect(166, y, 16, 16), crate_with(WALK)).unwrap());
    for _ in 0..120 {
        world.actor_mut(hero).unwrap().velocity.x = Fixed::ONE;
        world.step();
    }
    assert_eq!(
        stack.map(|id| world.at(id)),
        [point(286, 32), point(286, 16)]
    );
}

#[test]
fn a_press_squeezes_a_crate_down_a_slope_and_traps_it_only_on_the_level() {
    for slope in &HILLS {
        let mut world = Small::new(hill(slope).map());
        let press = world.add(rect(100, -40, 200, 16), Actor::SOLID).unwrap();
        let pressed = world.add(rect(210, 0, 16, 16), crate_with(WALK)).unwrap();
        (0..30).for_each(|_| world.step());
        assert_eq!(world.at(pressed).x, 210.into(), "it slid by itself");
        let jam = world
            .move_solid(press, vector(0, 200), Trap::Jam)
            .unwrap()
            .unwrap();
        assert_eq!(
            (jam.against, world.at(pressed)),
            (pressed, point(176, 80)),
            "{slope:?}"
        );
    }
}

#[test]
fn a_crate_that_is_wedged_under_a_ceiling_jams_its_pusher() {
    let mut world = world(&["######", "......", "...◢##", "######"]);
    let piston = world.add(rect(0, 8, 4, 16), Actor::SOLID).unwrap();
    let wedged = world.add(rect(4, 12, 8, 12), crate_with(WALK)).unwrap();
    let jam = world
        .move_solid(piston, vector(30, 0), Trap::Jam)
        .unwrap()
        .unwrap();
    assert_eq!(
        (jam.share_of(30.into()), world.at(wedged)),
        (16.into(), point(20, 8))
    );
}

/// Rough ground made of slopes, with a few things overhead.
fn rough_ground(rng: &mut Rng) -> Sketch {
    let mut sketch = Sketch::terrain(rng, 20, 12);
    for _ in 0..rng.usize(..8) {
        let glyph = "#◥◤gGhH=▪".chars().nth(rng.usize(..9)).unwrap();
        let cell = &mut sketch.numbers[rng.usize(..20 * 8)];
        *cell = if *cell == 0 { number_of(glyph) } else { *cell };
    }
    Sketch {
        outside: 1,
        ..sketch
    }
}

#[test]
fn a_jam_or_a_crush_happens_only_when_there_is_nowhere_to_go() {
    let (mut trapped, mut on_slopes) = (0, 0);
    // In 1653 a hero lifts a crate into a sloping ceiling.
    for seed in seeds(60_000).chain([1653]) {
        let rng = &mut Rng::with_seed(seed);
        let sketch = rough_ground(rng);
        let tiles = walled(&sketch, Rules::DEFAULT);
        let mut world = Small::new(sketch.map());
        let mut bodies = Vec::new();
        for _ in 0..8 {
            let [width, height] =
                [(); 2].map(|()| [8.into(), length(rng, 2 * PIXEL, 14 * PIXEL)][rng.usize(..2)]);
            let body = rect(length(rng, 0, 140 * PIXEL), rng.i32(0..40), width, height);
            if !world.map().overlaps(body, WALK)
                && world.iter().all(|(_, other, _)| !other.intersects(&body))
            {
                bodies.push(
                    world
                        .add(body, hero_with([WALK, Rules::DEFAULT][rng.usize(..2)]))
                        .unwrap(),
                );
            }
        }
        (0..20).for_each(|_| world.step());
        let side = [
            Side::Left,
            Side::Right,
            Side::Left,
            Side::Right,
            Side::Bottom,
        ][rng.usize(..5)];
        let start = sketch.map_rect().translate(
            side.toward((-160).into())
                .map(|by| by * if side == Side::Bottom { 3 } else { 5 } / 5),
        );
        let piston = rng.bool() || side == Side::Bottom || bodies.is_empty();
        let pusher = if piston {
            world.add(start, Actor::SOLID).unwrap()
        } else {
            bodies[0]
        };
        let trap = [Trap::Jam, Trap::Crush][rng.usize(..2)];
        let (by, steps_too) = (side.toward(length(rng, PIXEL, 9 * PIXEL)), rng.bool());
        for _ in 0..160 {
            let victim = if piston {
                let jam = world.move_solid(pusher, by, trap).unwrap();
                let crushed = world.events().into_iter().find_map(|event| match event {
                    Event::Crushed { actor, .. } => Some(actor),
                    _ => None,
                });
                crushed.or(jam.map(|jam| jam.against))
            } else {
                let sweep = world.move_actor(pusher, by).unwrap();
                sweep.blocked.contains(side).then_some(pusher)
            };
            if let Some(victim) = victim {
                let actors = world.iter();
                let actors = actors.map(|(id, area, actor)| (id, area, *actor)).collect();
                let scene = Scene {
                    tiles: &|_| &tiles,
                    actors,
                    pusher,
                    blocks: |_, other| other.role == Role::Body,
                };
                assert!(
                    !scene.has_room(victim, side),
                    "seed {seed}: {victim:?} by {by:?}{sketch:?}{scene}"
                );
                trapped += 1;
                break;
            }
            let on_slope = |&id: &ActorId| matches!(world.contact(id, Side::Bottom), Some(Obstacle::Tile(cell)) if world.map().get_tile(cell).shape != Shape::Solid);
            on_slopes += bodies
                .iter()
                .filter(|id| world.carried(**id).y != Fixed::ZERO && on_slope(id))
                .count();
            if steps_too {
                world.step();
            }
        }
    }
    assert!(trapped > 300 && on_slopes > 1000, "{trapped} {on_slopes}");
}
