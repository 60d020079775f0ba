//! Two levels, a doorway that is a trigger, and a referee that keeps the hero's keys and score.
//!
//! `cargo run -p warren --no-default-features --example castle`

use warren::{Actor, ActorId, Event, Response, StatefulReferee, Tile, TileMap, World, WorldError};
use warren::{rect, vector};

const HERO: u16 = 1;
const KEY: u16 = 2;
const GATE: u16 = 3;
const COIN: u16 = 4;
const DOORWAY: u16 = 5;

/// A corridor's tiles, and the kind and column of each thing in it.
type Level = (&'static [u8], &'static [(u16, i32)]);

const LEVELS: [Level; 2] = [
    (&[0; 8], &[(COIN, 2), (KEY, 4), (DOORWAY, 7)]),
    (&[0; 12], &[(GATE, 2), (COIN, 4), (GATE, 6), (COIN, 8)]),
];

/// What the hero carries from level to level.
#[derive(Debug, Default, PartialEq)]
struct Pocket {
    keys: u32,
    score: u32,
}

impl StatefulReferee for Pocket {
    fn respond(&self, asked: (ActorId, &Actor), other: (ActorId, &Actor)) -> Option<Response> {
        match (asked.1.kind, other.1.kind) {
            (HERO, KEY | COIN) => Some(Response::Collect),
            (HERO, GATE) if self.keys > 0 => Some(Response::Collect),
            _ => None,
        }
    }

    fn notice(&mut self, event: &Event) {
        match event {
            Event::Collected { kind: KEY, .. } => self.keys += 1,
            Event::Collected { kind: GATE, .. } => self.keys -= 1,
            Event::Collected { kind: COIN, .. } => self.score += 10,
            _ => {}
        }
    }
}

type Castle = World<'static, &'static [u8], 8, 16, Pocket>;

fn map_of((numbers, _): Level) -> TileMap<'static, &'static [u8]> {
    TileMap::new(numbers, numbers.len(), 8, &[Tile::EMPTY, Tile::SOLID]).with_outside(1)
}

/// Takes the hero to the start of a level, and leaves everything else behind.
fn enter(world: &mut Castle, hero: ActorId, level: Level) -> Result<(), WorldError> {
    while let Some(other) = { world.iter().map(|(id, ..)| id).find(|&id| id != hero) } {
        world.remove(other);
    }
    world.place(hero, rect(0, 0, 6, 8))?;
    world.set_map(map_of(level));
    for &(kind, column) in level.1 {
        let actor = match kind {
            DOORWAY => Actor::TRIGGER,
            _ => Actor::BODY,
        };
        world.add(rect(column * 8, 0, 8, 8), actor.with_kind(kind))?;
    }
    Ok(())
}

/// Walks right for 80 steps, and returns what the hero has by then.
fn play() -> Result<Pocket, WorldError> {
    let mut world = Castle::with_state(map_of(LEVELS[0]), Pocket::default());
    let hero = world.add(rect(0, 0, 6, 8), Actor::BODY.with_kind(HERO))?;
    enter(&mut world, hero, LEVELS[0])?;
    for step in 1..=80 {
        world.move_actor(hero, vector(2, 0))?;
        while let Some(event) = world.next_event() {
            match event {
                Event::Collected { .. } => println!("step {step}: {:?}", world.state()),
                Event::Entered { actor, .. } if actor == hero => {
                    println!("step {step}: the hero enters the doorway, for a bonus");
                    world.state_mut().score += 100;
                    enter(&mut world, hero, LEVELS[1])?;
                }
                Event::Left { .. } => println!("step {step}: the doorway is left behind"),
                _ => {}
            }
        }
    }
    Ok(std::mem::take(world.state_mut()))
}

fn main() -> Result<(), WorldError> {
    println!("One key opens one gate, so it ends with {:?}.", play()?);
    Ok(())
}

#[test]
fn the_key_from_the_first_level_opens_one_gate_in_the_second() {
    let (keys, score) = (0, 120);
    assert_eq!(play(), Ok(Pocket { keys, score }));
}
