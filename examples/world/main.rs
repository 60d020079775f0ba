//! A world of three levels: a hero runs across a border, up a hill, and through a door.
//!
//! `cargo run -p warren --no-default-features --example world`
//!
//! The levels are the Tiled maps beside this file. After editing one, pack them again:
//! `warren pack examples/world/burrow.world -o examples/world/burrow.wwr`

use std::error::Error;
use std::slice;

use warren::pack::{Level, Map, Value, WorldMap};
use warren::{Actor, ActorId, Pad, Platformer, Rect, Tile, TileMap, Tuning, World, centre, point};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// The cells of a packed layer, which are read where they lie.
type Cells = &'static [[u8; 2]];
/// The shapes of one level's walls.
type Table = [Tile; 16];

const PACKED: &[u8] = include_bytes!("burrow.wwr");
const LEVELS: usize = 3;

struct Game<'t> {
    levels: WorldMap<'static>,
    level: Level<'static>,
    map: Map<'static>,
    /// One `World` serves every level, so the hero keeps its id and its speed.
    world: World<'t, Cells, 8>,
    hero: ActorId,
    controller: Platformer,
    /// A hero who arrives in a doorway must leave it before it can take them back.
    was_in_doorway: bool,
    /// The walls of each level that has been visited. Each borrows its table for good.
    walls: [Option<TileMap<'t, Cells>>; LEVELS],
    spare_tables: slice::IterMut<'t, Table>,
}

#[derive(Debug, PartialEq)]
enum Happened {
    CrossedBorder,
    UsedDoor,
    FoundTreasure,
}

impl<'t> Game<'t> {
    fn new(tables: &'t mut [Table; LEVELS]) -> Result<Self> {
        // This reads only the directory. Each level is read when it is opened.
        let levels = WorldMap::open(PACKED)?;
        let level = levels.find("meadow").ok_or("there is no meadow")?;
        let map = level.open()?;
        let start = map.objects().find(|object| object.kind == "hero");
        let start = start.ok_or("there is no hero")?.rect;
        let mut world = World::new(TileMap::new(Cells::default(), 0, 16, &[]));
        let mut game = Self {
            levels,
            level,
            map,
            hero: world.add(start, Actor::BODY)?,
            world,
            controller: Platformer::new(),
            was_in_doorway: false,
            walls: [const { None }; LEVELS],
            spare_tables: tables.iter_mut(),
        };
        game.enter(level, map, start)?;
        Ok(game)
    }

    /// Changes level. `hero` is in the coordinates of the new one.
    fn enter(&mut self, level: Level<'static>, map: Map<'static>, hero: Rect) -> Result<()> {
        let walls = match &mut self.walls[level.index] {
            Some(walls) => walls,
            unvisited => {
                let table = self
                    .spare_tables
                    .next()
                    .ok_or("there are too many levels")?;
                let layer = map.walls().ok_or("the level has no walls")?;
                unvisited.insert(layer.tile_map(table)?)
            }
        };
        self.world.place(self.hero, hero)?;
        self.world.set_map(walls.clone());
        (self.level, self.map, self.was_in_doorway) = (level, map, true);
        Ok(())
    }

    fn hero(&self) -> Result<Rect> {
        Ok(self.world.rect(self.hero).ok_or("the hero is gone")?)
    }

    /// Plays one frame.
    fn step(&mut self, pad: Pad) -> Result<Option<Happened>> {
        self.controller
            .steer(&mut self.world, self.hero, &Tuning::DEFAULT, pad)?;
        self.world.step();
        let hero = self.hero()?;

        if let Some((next, shift)) = self.levels.crossing(&self.level, centre(hero)) {
            self.enter(next, next.open()?, hero.translate(shift))?;
            return Ok(Some(Happened::CrossedBorder));
        }

        let touched = |kind| {
            let mut objects = self.map.objects();
            objects.find(|object| object.kind == kind && object.rect.intersects(&hero))
        };
        if touched("treasure").is_some() {
            return Ok(Some(Happened::FoundTreasure));
        }
        let link = touched("door").and_then(|door| door.properties.get("to"));
        if let Some(Value::LevelLink { level, object }) = link
            && !self.was_in_doorway
        {
            let next = self.levels.level(level).ok_or("the door leads nowhere")?;
            let map = next.open()?;
            let door = object.and_then(|index| map.objects().nth(index));
            let door = door.ok_or("the door leads to no other door")?.rect;
            let on_its_sill = point(door.min_x(), door.max_y() - hero.height());
            self.enter(next, map, Rect::new(on_its_sill, hero.size))?;
            return Ok(Some(Happened::UsedDoor));
        }
        self.was_in_doorway = link.is_some();
        Ok(None)
    }
}

fn main() -> Result<()> {
    journey()?.iter().for_each(|line| println!("{line}"));
    Ok(())
}

fn journey() -> Result<Vec<String>> {
    let mut tables = [[Tile::EMPTY; _]; LEVELS];
    let mut game = Game::new(&mut tables)?;
    let mut log = Vec::new();
    for _ in 0..1000 {
        // A game would read its buttons here. This one holds right.
        let Some(happened) = game.step(Pad::new(1, 0, false))? else {
            continue;
        };
        let (name, hero) = (game.level.name, game.hero()?);
        if happened == Happened::FoundTreasure {
            log.push(format!("{happened:?} in {name}"));
            return Ok(log);
        }
        let (x, feet) = (hero.min_x().floor(), hero.max_y());
        log.push(format!(
            "{happened:?} to {name}, at x = {x} with feet at y = {feet}"
        ));
    }
    Err(format!("the hero is stuck in {}", game.level.name).into())
}

#[test]
fn the_hero_crosses_a_border_and_goes_through_a_door() {
    let expected = [
        "CrossedBorder to hill, at x = -5 with feet at y = 112",
        "UsedDoor to cellar, at x = 16 with feet at y = 80",
        "FoundTreasure in cellar",
    ];
    assert_eq!(journey().unwrap(), expected);
}

#[test]
fn going_to_and_fro_needs_only_one_table_for_each_level() {
    let mut tables = [[Tile::EMPTY; _]; LEVELS];
    let mut game = Game::new(&mut tables).unwrap();
    for (way, name) in [(1, "hill"), (-1, "meadow")].repeat(LEVELS) {
        let happened = (0..1000).find_map(|_| game.step(Pad::new(way, 0, false)).unwrap());
        assert_eq!(
            (happened, game.level.name),
            (Some(Happened::CrossedBorder), name)
        );
    }
}

#[test]
fn the_packed_world_is_made_from_the_maps_beside_it() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/world/burrow.world");
    let mut options = warren_levels::Options::default();
    options.strict = true;
    let project = warren_levels::Project::read(path.as_ref()).unwrap();
    assert!(project.pack_world(&options).unwrap().bytes == PACKED);
}
