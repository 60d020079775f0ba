//! Somebody else's game, for `.ci/install`: it has no allocator, and no dependency but the core.

#![no_std]

use warren::{Actor, Cell, Fixed, Pad, Platformer, Rect, Rules, Size, Tile, TileMap, Tuning};
use warren::{Vector, World, point, rect, vector};

/// Whether a hero who runs for `steps` reaches the goal.
#[unsafe(no_mangle)]
pub extern "C" fn reaches_goal(steps: u32) -> bool {
    play(steps) == Some(true)
}

fn play(steps: u32) -> Option<bool> {
    let map = TileMap::new([0u8, 0, 0, 1, 1, 1], 3, 8, &[Tile::EMPTY, Tile::SOLID]);
    let goal = map.cell_rect(Cell::new(2, 0));
    let start = Rect::new(point(0, 0), Size::new(Fixed::new(4), Fixed::new(4)));
    let fall = map.sweep(
        start,
        Vector::zero() + vector(0, 1) * Fixed::new(9),
        Rules::DEFAULT,
    );

    let mut world: World<_, 4> = World::new(map);
    let body = start.translate(fall.position - start.origin);
    let hero = world.add(body, Actor::BODY).ok()?;
    let (mut legs, pad) = (Platformer::new(), Pad::new(1, 0, false));
    for _ in 0..steps {
        legs.steer(&mut world, hero, &Tuning::DEFAULT, pad).ok()?;
        world.step();
    }
    let body = world.rect(hero)?;
    let is_home = rect(0, 0, 24, 8).contains(body.origin) && body.max_x() <= goal.max_x();
    Some(is_home && body.intersects(&goal))
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
