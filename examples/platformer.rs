//! Seen from the side: a hero runs up a slope, jumps a gap, and rides a lift.
//!
//! `cargo run -p warren --no-default-features --example platformer`

use warren::{Actor, Corner, Footing, Obstacle, Pad, Platformer, Shape, Side, Tile, TileMap};
use warren::{Trap, Tuning, World, WorldError, centre, rect, vector};

const PLAN: [&str; 8] = [
    "....................",
    "....................",
    "....................",
    "....................",
    "....................",
    "..../###..####......",
    ".../####..####......",
    "########..####......",
];
const TILE: i32 = 16;
const TILES: [Tile; 3] = [
    Tile::EMPTY,
    Tile::SOLID,
    Tile::new(Shape::Slope(Corner::BottomRight)),
];

fn main() -> Result<(), WorldError> {
    let number = |letter| ".#/".find(letter).unwrap_or(0) as u8;
    let numbers: Vec<u8> = PLAN.concat().chars().map(number).collect();
    let map = TileMap::new(&numbers[..], PLAN[0].len(), TILE, &TILES);

    let mut world: World<_, 2> = World::new(map);
    let hero = world.add(rect(0, 96, 12, 16), Actor::BODY)?;
    let lift = world.add(rect(224, 80, 64, 8), Actor::SOLID)?;
    let mut legs = Platformer::new();
    let mut trail = PLAN.map(|row| row.as_bytes().to_vec());
    let mut before = Footing::Air;

    for step in 1..=160 {
        let body = world.rect(hero).ok_or(WorldError::NoSuchActor)?;
        let x = body.min_x().floor();

        // A game would read its buttons here. This one holds jump across the gap.
        let pad = Pad::new(i8::from(x < 240), 0, (120..160).contains(&x));
        let footing = legs.steer(&mut world, hero, &Tuning::DEFAULT, pad)?;
        world.step();

        // A solid goes where it is told, and carries what stands on it.
        if world.contact(hero, Side::Bottom) == Some(Obstacle::Actor(lift)) && x >= 240 {
            world.move_solid(lift, vector(0, -1), Trap::Jam)?;
        }

        if footing != before {
            println!(
                "step {step:3}: {footing:?} at x = {x}, feet at y = {}",
                body.max_y().round()
            );
            before = footing;
        }
        let cell = world.map().get_tile_at(centre(body)).cell;
        if let Some(row) = trail.get_mut(cell.y as usize) {
            row[cell.x as usize] = b'o';
        }
    }
    for row in trail {
        println!("{}", String::from_utf8_lossy(&row));
    }
    if let Some((hero, lift)) = world.rect(hero).zip(world.rect(lift)) {
        let (feet, top) = (hero.max_y(), lift.min_y());
        println!("The lift has risen to y = {top}, and the hero's feet are at y = {feet}.");
    }
    Ok(())
}
