//! In a crowd the broadphase takes a quicker path, and most moves skip the tiles. Neither may
//! change a result.

use fastrand::Rng;
use warren::*;

use crate::kit::*;

const SIDE: usize = 12;
const TILES: [Tile; 3] = [Tile::EMPTY, Tile::SOLID, Tile::EMPTY];
/// Only tile 0 lets a move be proved free of tiles.
const QUICK_FLOOR: u8 = 0;
const SLOW_FLOOR: u8 = 2;

type Crowd = World<'static, [u8; SIDE * SIDE], 80, 256>;

/// It looks at a velocity, so it can tell whether it is asked before or after a bounce.
fn fickle(asked: &Actor, other: &Actor) -> Option<Response> {
    let rising = other.velocity.y < Fixed::ZERO;
    (asked.velocity.x > Fixed::ZERO && !rising).then_some(Response::Slide)
}

fn crowd(seed: u64, floor: u8, grid_size: i32) -> Box<Crowd> {
    let mut rng = Rng::with_seed(seed);
    let numbers = std::array::from_fn(|_| if rng.u8(..40) == 0 { 1 } else { floor });
    // Each of these is an edge of the world, or a place where the grid's short numbers wrap.
    let origin = [(); 2].map(|()| [-16_384, -4140, -40, 0, 2000, 13_000][rng.usize(..6)]);
    let map = TileMap::new(numbers, SIDE, 8, &TILES).with_outside(1);
    let mut world = Box::new(Crowd::new(map.with_origin(point(origin[0], origin[1]))));
    if rng.bool() {
        *world = world.with_referee(fickle);
    }
    world.set_grid_size(grid_size);
    // Whole pixels make ties: corners that meet, and two bodies that are reached at once.
    let step = [1, PIXEL / 2, PIXEL][rng.usize(..3)];
    let mut any = |least: i32, most: i32| {
        Fixed::from_bits(rng.i32(least * PIXEL / step..=most * PIXEL / step) * step)
    };
    for nth in 0..70 {
        let (x, y) = (any(0, 88) + origin[0].into(), any(0, 88) + origin[1].into());
        let most = if nth % 35 == 0 { 24 } else { 7 };
        let area = rect(x, y, any(2, most), any(2, most));
        let mut actor = Actor::BODY.with_velocity(vector(any(-4, 4), any(-4, 4)));
        (actor.bounce, actor.response) = (Fixed::ONE, Response::Bounce);
        match nth {
            1..6 => actor.response = Response::Slide,
            6 => actor.response = Response::Stop,
            7 => actor.response = Response::Push,
            8 => actor.response = Response::Pass,
            9 => actor.role = Role::Solid,
            10 => actor.role = Role::OneWay(Side::Top),
            11 => actor.layers = 0,
            12 => actor.velocity.x = Fixed::ZERO,
            _ => {}
        }
        world.add(area, actor).unwrap();
    }
    world
}

#[test]
fn the_quick_paths_of_a_crowd_change_nothing() {
    let (mut one_axis, mut both_axes) = (0, 0);
    for seed in 0..150 {
        let mut quick = crowd(seed, QUICK_FLOOR, [4, 8, 16, 256][seed as usize % 4]);
        let mut slow = crowd(seed, SLOW_FLOOR, 1024);
        let ids: Vec<ActorId> = quick.iter().map(|(id, ..)| id).collect();
        for step in 0..30 {
            for &id in &ids {
                let sweep = quick.step_actor(id);
                assert_eq!(sweep, slow.step_actor(id), "seed {seed}, step {step}");
                assert_eq!(quick.events(), slow.events(), "seed {seed}, step {step}");
                let met = |axis| {
                    matches!(
                        sweep.map(|it| it.obstacle(axis)),
                        Ok(Some(Obstacle::Actor(_)))
                    )
                };
                one_axis += u32::from(met(Axis::X) != met(Axis::Y));
                both_axes += u32::from(met(Axis::X) && met(Axis::Y));
            }
            assert!(quick.iter().eq(slow.iter()), "seed {seed}, step {step}");
        }
    }
    assert!(
        one_axis > 50_000 && both_axes > 5000,
        "{one_axis} {both_axes}"
    );
}

/// Gives the actors every other trait that a step treats specially.
fn vary(world: &mut Crowd, rng: &mut Rng) {
    let ids: Vec<ActorId> = world.iter().map(|(id, ..)| id).collect();
    for id in ids {
        let actor = world.actor_mut(id).unwrap();
        actor.reports_meetings = rng.bool();
        match rng.u8(..40) {
            0..6 => actor.gravity = Fixed::ratio(1, 4),
            6 | 7 => (actor.friction, actor.frames) = (Fixed::ratio(1, 50), 3),
            8 | 9 => actor.bounce = Fixed::ratio(3, 4),
            10 | 11 => actor.rules.corner = CornerRule::Stop,
            12 => actor.rules.nudge = 2,
            13 => actor.reports_walls = true,
            14 => actor.carries = true,
            15 => actor.response = Response::Collect,
            16 => actor.role = Role::Trigger,
            _ => {}
        }
    }
}

#[test]
fn stepping_a_crowd_is_stepping_each_body_in_turn() {
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let mut together = crowd(seed, QUICK_FLOOR, 16);
        vary(&mut together, &mut rng);
        let mut singly = together.clone();
        let ids: Vec<ActorId> = singly.iter().map(|(id, ..)| id).collect();
        for step in 0..40 {
            let nudge = vector(rng.i32(-1..=1), rng.i32(-1..=1));
            for world in [&mut together, &mut singly] {
                _ = world.move_solid(ids[9], nudge, Trap::Jam);
            }
            together.step();
            ids.iter().for_each(|&id| _ = singly.step_actor(id));
            let state = |world: &mut Crowd| {
                let each = |&id| (world.blocked(id), world.carried(id));
                (ids.iter().map(each).collect::<Vec<_>>(), world.events())
            };
            assert_eq!(
                state(&mut together),
                state(&mut singly),
                "seed {seed}, step {step}"
            );
            assert!(
                together.iter().eq(singly.iter()),
                "seed {seed}, step {step}"
            );
        }
    }
}
