//! The rules: collect every coin to open the stairs, push crates aside, and keep clear of the bats.
//!
//! Distances are in pixels and speeds in pixels a frame, at 50 frames a second. y points down.

use alloc::{vec, vec::Vec};

use warren::gfx::{Area, AssetError, SCREEN, layer_area};
use warren::pack::{Layer, Map};
use warren::platform::{Buttons, Cues, Input};
use warren::{Actor, ActorId, Event, Response, Side, Sides, World, WorldError};
use warren::{Fixed, Point, Rect, Tile, TileMap, centre, vector};

pub const HOW_TO_PLAY: &str = "{pad} Walk   {B} Run   Find every {coin}";

warren::sounds! {
    pub enum Sound {
        Coin = "coin",
        Open = "open",
        Hurt = "hurt",
        Win = "win",
    }
}

// The kinds of actor.
pub const HERO: u16 = 0;
pub const COIN: u16 = 1;
pub const CRATE: u16 = 2;
pub const BAT: u16 = 3;
pub const STAIRS: u16 = 4;

const MOST_ACTORS: usize = 128;
const WALK_SPEED: Fixed = Fixed::new(2);
const RUN_SPEED: Fixed = Fixed::new(3);
/// One over the square root of two, so that a diagonal is no faster than a straight line.
const DIAGONAL: Fixed = Fixed::ratio(707, 1000);
const BAT_SPEED: Fixed = Fixed::ratio(3, 4);
/// By how many pixels the hero is eased round a corner that it nearly cleared.
const NUDGE: u8 = 6;
/// For how many frames everything stops when the hero is hurt.
const STUN_FRAMES: u32 = 30;

/// Says what happens when two actors meet. It is asked about each pair both ways round, and if it
/// has no answer they block each other.
fn referee(asked: &Actor, other: &Actor) -> Option<Response> {
    match (asked.kind, other.kind) {
        (HERO, COIN) => Some(Response::Collect),
        (HERO | CRATE, CRATE) => Some(Response::Push),
        (BAT | STAIRS, _) | (CRATE, COIN) => Some(Response::Pass),
        _ => None,
    }
}

pub struct Level {
    pub world: World<'static, &'static [[u8; 2]], MOST_ACTORS>,
    /// The map's tile layers, from back to front.
    pub layers: Vec<Layer<'static>>,
    /// The pixels that the map covers.
    pub area: Area,
    pub coins: u32,
    pub all_coins: u32,
    /// How long it has been played for.
    pub frames: u32,
    pub finished: bool,
    map: Option<Map<'static>>,
    /// The hero, and where it starts.
    hero: Option<(ActorId, Rect)>,
    /// How many frames are left until a hero that was hurt goes back to the start.
    pub stunned: u32,
    pub facing: Side,
}

impl Level {
    pub const EMPTY: Self = Self {
        world: World::new(TileMap::new(&[] as &[[u8; 2]], 1, 16, &[])).with_referee(referee),
        layers: Vec::new(),
        area: SCREEN,
        coins: 0,
        all_coins: 0,
        frames: 0,
        finished: false,
        map: None,
        hero: None,
        stunned: 0,
        facing: Side::Bottom,
    };

    pub fn load(&mut self, map: Map<'static>) -> Result<(), AssetError> {
        let walls = map
            .walls()
            .ok_or(AssetError::new("the map has no walls: name a layer Walls"))?;
        // The world borrows this table of tile shapes for as long as the game runs.
        let shapes = vec![Tile::EMPTY; walls.table_length()].leak();
        self.world.set_map(walls.tile_map(shapes)?);
        self.layers = map.layers().collect();
        (self.map, self.area) = (Some(map), layer_area(&walls));
        self.add_actors()
    }

    pub fn restart(&mut self) {
        // This worked when the map was loaded, so it works now.
        _ = self.add_actors();
    }

    pub fn hero_centre(&self) -> Point {
        let body = self.hero.and_then(|(hero, _)| self.world.rect(hero));
        centre(body.unwrap_or_default())
    }

    pub fn stairs_are_open(&self) -> bool {
        self.coins == self.all_coins
    }

    /// Makes an actor of each object in the map, by its class in Tiled.
    fn add_actors(&mut self) -> Result<(), AssetError> {
        self.world.clear();
        (self.coins, self.all_coins, self.frames, self.finished) = (0, 0, 0, false);
        (self.hero, self.facing, self.stunned) = (None, Side::Bottom, 0);
        for object in self.map.iter().flat_map(Map::objects) {
            let (body, plain) = (object.rect, Actor::BODY);
            match object.kind {
                "hero" => {
                    let mut hero = plain.with_kind(HERO);
                    hero.rules = hero.rules.with_nudge(NUDGE, Sides::ALL);
                    self.hero = Some((self.world.add(body, hero)?, body));
                }
                "coin" => {
                    self.world.add(body, plain.with_kind(COIN))?;
                    self.all_coins += 1;
                }
                "bat" => {
                    let mut bat = plain
                        .with_kind(BAT)
                        .with_velocity(vector(BAT_SPEED, BAT_SPEED));
                    // It bounces off walls, and loses no speed.
                    bat.bounce = Fixed::ONE;
                    self.world.add(body, bat)?;
                }
                "crate" => _ = self.world.add(body, plain.with_kind(CRATE))?,
                "stairs" => _ = self.world.add(body, plain.with_kind(STAIRS))?,
                _ => {}
            }
        }
        self.hero
            .map(drop)
            .ok_or(AssetError::new("the map has no object of the class hero"))
    }

    /// Plays one frame.
    pub fn update(&mut self, input: Input, cues: &mut Cues) {
        self.frames += 1;
        // The world gives an error if an actor leaves it altogether.
        if self.step(input, cues).is_err() {
            self.restart();
        }
    }

    fn step(&mut self, input: Input, cues: &mut Cues) -> Result<(), WorldError> {
        let (hero, start) = self.hero.ok_or(WorldError::NoSuchActor)?;
        if self.stunned > 0 {
            self.stunned -= 1;
            return match self.stunned {
                0 => self.world.place(hero, start),
                _ => Ok(()),
            };
        }
        self.steer(hero, input.buttons);
        self.world.step();

        while let Some(event) = self.world.next_event() {
            match event {
                Event::Collected { .. } => {
                    self.coins += 1;
                    cues.play(if self.stairs_are_open() {
                        Sound::Open
                    } else {
                        Sound::Coin
                    });
                }
                Event::Met { mover, other, .. } if mover == hero || other == hero => {
                    let other = if mover == hero { other } else { mover };
                    match self.world.actor(other).map(|actor| actor.kind) {
                        Some(STAIRS) => self.finished |= self.stairs_are_open(),
                        Some(BAT) => {
                            cues.play(Sound::Hurt);
                            self.stunned = STUN_FRAMES;
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn steer(&mut self, hero: ActorId, buttons: Buttons) {
        let (x, y) = (i32::from(buttons.x()), i32::from(buttons.y()));
        let mut speed = if buttons.contains(Buttons::B) {
            RUN_SPEED
        } else {
            WALK_SPEED
        };
        if x != 0 && y != 0 {
            speed *= DIAGONAL;
        }
        self.facing = match (x, y) {
            (-1, _) => Side::Left,
            (1, _) => Side::Right,
            (_, -1) => Side::Top,
            (_, 1) => Side::Bottom,
            _ => self.facing,
        };
        if let Some(actor) = self.world.actor_mut(hero) {
            actor.velocity = vector(x, y) * speed;
        }
    }
}
