//! Seen from above: a hero walks through a coin, knocks a ball away and stops flush with a wall.
//!
//! `cargo run -p warren --no-default-features --example top_down`

use warren::{Actor, Event, Fixed, Response, Tile, TileMap, World, WorldError};
use warren::{centre, rect, vector};

const PLAN: [&str; 5] = [
    "################",
    "#..............#",
    "#..............#",
    "#..............#",
    "################",
];
const TILE: i32 = 8;
const HERO: u16 = b'@' as u16;
const BALL: u16 = b'o' as u16;
const COIN: u16 = b'$' as u16;

fn main() -> Result<(), WorldError> {
    let numbers: Vec<u8> = PLAN.concat().bytes().map(|c| u8::from(c == b'#')).collect();
    let map = TileMap::new(
        &numbers[..],
        PLAN[0].len(),
        TILE,
        &[Tile::EMPTY, Tile::SOLID],
    );

    // The referee names the special pairs. Classic actors otherwise bounce off each other.
    let mut world: World<_, 8> = World::new(map).with_referee(|asked, other| {
        (asked.kind == HERO && other.kind == COIN).then_some(Response::Collect)
    });
    let hero = world.add(rect(9, 17, 6, 6), Actor::CLASSIC.with_kind(HERO))?;
    world.add(rect(33, 17, 6, 6), Actor::CLASSIC.with_kind(COIN))?;
    let mut ball = Actor::CLASSIC.with_kind(BALL);
    ball.friction = Fixed::ratio(1, 50);
    world.add(rect(57, 17, 6, 6), ball)?;
    show(&world);

    // The d-pad adds to the hero's velocity: right for 24 steps, then up.
    for step in 1..=48 {
        let push = if step <= 24 {
            vector(1, 0)
        } else {
            vector(0, -1)
        };
        if let Some(actor) = world.actor_mut(hero) {
            actor.velocity += push * Fixed::ratio(1, 2);
        }
        world.step();
        while let Some(event) = world.next_event() {
            match event {
                Event::Collected { .. } => println!("step {step}: the hero takes the coin"),
                Event::Met { .. } => println!("step {step}: the hero and the ball collide"),
                _ => {}
            }
        }
    }
    show(&world);
    if let Some(body) = world.rect(hero) {
        println!(
            "The hero's top is at y = {}, flush with the wall.",
            body.min_y()
        );
    }
    Ok(())
}

/// Prints the plan, with each actor in the cell that its centre is in.
fn show(world: &World<'_, &[u8], 8>) {
    let mut rows = PLAN.map(|row| row.as_bytes().to_vec());
    for (_, body, actor) in world.iter() {
        let cell = world.map().get_tile_at(centre(body)).cell;
        rows[cell.y as usize][cell.x as usize] = actor.kind as u8;
    }
    for row in rows {
        println!("{}", String::from_utf8_lossy(&row));
    }
}
