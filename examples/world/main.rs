//! A world of three levels: a hero runs across a border, up a hill, and through a door.
//!
//! `cargo run -p warren --no-default-features --example world`
//!
//! The levels are the Tiled maps beside this file. After editing one, pack them again:
//! `warren pack examples/world/burrow.world -o examples/world/burrow.wwr`

use std::error::Error;

use warren::pack::{Level, Value, WorldMap};
use warren::{Actor, Pad, Platformer, Rect, Tile, Tuning, Vector, World, centre, point};

const PACKED: &[u8] = include_bytes!("burrow.wwr");

/// What the hero takes from one level to the next.
struct Hero {
    rect: Rect,
    velocity: Vector,
    controller: Platformer,
}

/// How the hero's stay in a level ended.
enum Exit<'a> {
    Border(Level<'a>),
    Door(Level<'a>),
    Treasure,
}

fn main() -> Result<(), Box<dyn Error>> {
    journey()?.iter().for_each(|line| println!("{line}"));
    Ok(())
}

fn journey() -> Result<Vec<String>, Box<dyn Error>> {
    // This reads only the directory. Each level is read when it is opened.
    let world = WorldMap::open(PACKED)?;
    let mut level = world.find("meadow").ok_or("there is no meadow")?;
    let start = level.open()?.objects().find(|object| object.kind == "hero");
    let mut hero = Hero {
        rect: start.ok_or("there is no hero")?.rect,
        velocity: Vector::zero(),
        controller: Platformer::new(),
    };

    let mut log = Vec::new();
    loop {
        let (how, next) = match play(&world, &level, &mut hero)? {
            Exit::Border(next) => ("across the border", next),
            Exit::Door(next) => ("through the door", next),
            Exit::Treasure => {
                log.push(format!("{}: found the treasure", level.name));
                return Ok(log);
            }
        };
        let (x, feet) = (hero.rect.min_x().floor(), hero.rect.max_y());
        let (from, to) = (level.name, next.name);
        log.push(format!(
            "{from}: {how} to {to}, at x = {x} with feet at y = {feet}"
        ));
        level = next;
    }
}

/// Plays one level. When it returns, `hero` is in the coordinates of the next.
fn play<'a>(
    world: &WorldMap<'a>,
    level: &Level<'a>,
    hero: &mut Hero,
) -> Result<Exit<'a>, Box<dyn Error>> {
    let map = level.open()?;
    let mut table = [Tile::EMPTY; 16];
    let walls = map.walls().ok_or("the level has no walls")?;
    let mut actors: World<_, 1> = World::new(walls.tile_map(&mut table)?);
    let mut actor = Actor::BODY;
    actor.velocity = hero.velocity;
    let id = actors.add(hero.rect, actor)?;

    // A hero who arrives in a doorway must leave it before it can take them back.
    let mut was_in_doorway = true;
    for _ in 0..1000 {
        // A game would read its buttons here. This one holds right.
        (hero.controller).steer(&mut actors, id, &Tuning::DEFAULT, Pad::new(1, 0, false))?;
        actors.step();
        hero.rect = actors.rect(id).ok_or("the hero is gone")?;
        hero.velocity = actors.actor(id).ok_or("the hero is gone")?.velocity;

        if let Some((next, shift)) = world.crossing(level, centre(hero.rect)) {
            hero.rect = hero.rect.translate(shift);
            return Ok(Exit::Border(next));
        }
        let touched = |kind| {
            (map.objects()).find(|object| object.kind == kind && object.rect.intersects(&hero.rect))
        };
        if touched("treasure").is_some() {
            return Ok(Exit::Treasure);
        }
        let link = touched("door").and_then(|door| door.properties.get("to"));
        if let Some(Value::LevelLink {
            level,
            object: Some(object),
        }) = link
            && !was_in_doorway
        {
            let next = world.level(level).ok_or("the door leads nowhere")?;
            let door = next
                .open()?
                .objects()
                .nth(object)
                .ok_or("the door leads nowhere")?;
            hero.rect.origin = point(door.rect.min_x(), door.rect.max_y() - hero.rect.height());
            return Ok(Exit::Door(next));
        }
        was_in_doorway = link.is_some();
    }
    Err(format!("the hero is stuck in {}", level.name).into())
}

#[test]
fn the_hero_crosses_a_border_and_goes_through_a_door() {
    let expected = [
        "meadow: across the border to hill, at x = -5 with feet at y = 112",
        "hill: through the door to cellar, at x = 16 with feet at y = 80",
        "cellar: found the treasure",
    ];
    assert_eq!(journey().unwrap(), expected);
}

#[test]
fn the_packed_world_is_made_from_the_maps_beside_it() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/world/burrow.world");
    let mut options = warren_levels::Options::default();
    options.strict = true;
    let project = warren_levels::Project::read(path.as_ref()).unwrap();
    assert!(project.pack_world(&options).unwrap().bytes == PACKED);
}
