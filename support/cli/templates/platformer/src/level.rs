//! The rules: run, jump, collect coins, and reach the flag.
//!
//! Distances are in pixels and speeds in pixels a frame, at 50 frames a second. y points down.

use alloc::{vec, vec::Vec};

use warren::gfx::{Area, AssetError, SCREEN, layer_area};
use warren::pack::{Layer, Map};
use warren::platform::{Buttons, Cues, Input};
use warren::{Actor, ActorId, Event, Response, Trap, World, WorldError};
use warren::{Fixed, Point, Rect, Shape, Tile, TileMap, centre, point, rect, vector};
use warren::{Footing, Grip, Pad, Platformer, Tuning};

pub const HOW_TO_PLAY: &str = "{pad} Run   {A} Jump   {crank} Lift";

warren::sounds! {
    pub enum Sound {
        Jump = "jump",
        Coin = "coin",
        Stomp = "stomp",
        Hurt = "hurt",
        Win = "win",
    }
}

// The kinds of actor.
pub const HERO: u16 = 0;
pub const COIN: u16 = 1;
pub const SNAIL: u16 = 2;
pub const LIFT: u16 = 3;
pub const FLAG: u16 = 4;

const MOST_ACTORS: usize = 128;
const SNAIL_SPEED: Fixed = Fixed::ratio(1, 2);
const STOMP_BOUNCE: Fixed = Fixed::new(5);
/// How far the lift rises for each degree of the crank, and for each frame of the d-pad.
const LIFT_BY_CRANK: Fixed = Fixed::ratio(1, 6);
const LIFT_BY_PAD: Fixed = Fixed::ONE;
/// For how many frames everything stops when the hero is hurt.
const STUN_FRAMES: u32 = 30;

/// How the hero moves. `Tuning` has a dozen more numbers to try.
const TUNING: Tuning = {
    let mut tuning = Tuning::DEFAULT;
    tuning.run = Fixed::ratio(5, 2);
    tuning.jump = Fixed::ratio(13, 2);
    tuning.grip = Grip::Nothing;
    tuning
};

/// A body that is stopped by walls. It passes through other bodies, and reports meeting them.
fn walker(kind: u16) -> Actor {
    let mut actor = Actor::BODY.with_kind(kind);
    actor.response = Response::Pass;
    actor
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
    pub controller: Platformer,
    pub facing_left: bool,
    /// The lift, and the box that it moves up and down in.
    lift: Option<(ActorId, Rect)>,
}

impl Level {
    pub const EMPTY: Self = Self {
        world: World::new(TileMap::new(&[] as &[[u8; 2]], 1, 16, &[])),
        layers: Vec::new(),
        area: SCREEN,
        coins: 0,
        all_coins: 0,
        frames: 0,
        finished: false,
        map: None,
        hero: None,
        stunned: 0,
        controller: Platformer::new(),
        facing_left: false,
        lift: None,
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

    /// Makes an actor of each object in the map, by its class in Tiled.
    fn add_actors(&mut self) -> Result<(), AssetError> {
        self.world.clear();
        (self.coins, self.all_coins, self.frames, self.finished) = (0, 0, 0, false);
        (self.hero, self.lift, self.stunned) = (None, None, 0);
        (self.controller, self.facing_left) = (Platformer::new(), false);
        for object in self.map.iter().flat_map(Map::objects) {
            let (body, world) = (object.rect, &mut self.world);
            match object.kind {
                "hero" => self.hero = Some((world.add(body, walker(HERO))?, body)),
                "snail" => {
                    let mut snail = walker(SNAIL).with_velocity(vector(-SNAIL_SPEED, 0));
                    // At a wall it turns round, and loses no speed.
                    snail.bounce = Fixed::ONE;
                    world.add(body, snail)?;
                }
                // A trigger blocks nothing, and reports what enters it.
                "coin" => {
                    world.add(body, Actor::TRIGGER.with_kind(COIN))?;
                    self.all_coins += 1;
                }
                "flag" => _ = world.add(body, Actor::TRIGGER.with_kind(FLAG))?,
                // A solid moves only when it is told to, and carries what stands on it.
                "lift" => {
                    let deck = rect(body.min_x(), body.max_y(), body.width(), 8);
                    self.lift = Some((world.add(deck, Actor::SOLID.with_kind(LIFT))?, body));
                }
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
        let buttons = input.buttons;
        let pad = Pad::new(buttons.x(), buttons.y(), buttons.contains(Buttons::A));
        if self.controller.steer(&mut self.world, hero, &TUNING, pad)? == Footing::Jump {
            cues.play(Sound::Jump);
        }
        if buttons.x() != 0 {
            self.facing_left = buttons.x() < 0;
        }
        self.turn_snails_at_ledges();
        self.world.step();
        self.wind_lift(input)?;

        if self.hero_centre().y.floor() > self.area.max_y() {
            self.hurt(cues);
        }
        while let Some(event) = self.world.next_event() {
            match event {
                // The only sensor tiles are thorns.
                Event::Sensed { actor, .. } if actor == hero => self.hurt(cues),
                Event::Entered { trigger, actor, .. } if actor == hero => {
                    self.touch(hero, trigger, cues)
                }
                Event::Met { mover, other, .. } if mover == hero => self.touch(hero, other, cues),
                Event::Met { mover, other, .. } if other == hero => self.touch(hero, mover, cues),
                _ => {}
            }
        }
        Ok(())
    }

    /// The hero has touched `other`.
    fn touch(&mut self, hero: ActorId, other: ActorId, cues: &mut Cues) {
        match self.world.actor(other).map(|actor| actor.kind) {
            Some(COIN) => {
                self.world.remove(other);
                self.coins += 1;
                cues.play(Sound::Coin);
            }
            Some(SNAIL) => match self.world.actor_mut(hero) {
                Some(falling) if falling.velocity.y > Fixed::ZERO => {
                    falling.velocity.y = -STOMP_BOUNCE;
                    self.world.remove(other);
                    cues.play(Sound::Stomp);
                }
                _ => self.hurt(cues),
            },
            Some(FLAG) => self.finished = true,
            _ => {}
        }
    }

    fn hurt(&mut self, cues: &mut Cues) {
        if self.stunned == 0 {
            self.stunned = STUN_FRAMES;
            cues.play(Sound::Hurt);
        }
    }

    fn turn_snails_at_ledges(&mut self) {
        let at_ledge = |&(_, body, actor): &(ActorId, Rect, &Actor)| {
            let front = if actor.velocity.x < Fixed::ZERO {
                body.min_x()
            } else {
                body.max_x()
            };
            let ground = point(front, body.max_y());
            let shape = self.world.map().get_tile_at(ground).shape;
            actor.kind == SNAIL && !matches!(shape, Shape::Solid | Shape::OneWay(_))
        };
        let turning: heapless::Vec<ActorId, 16> = self
            .world
            .iter()
            .filter(at_ledge)
            .map(|(id, ..)| id)
            .take(16)
            .collect();
        for id in turning {
            if let Some(snail) = self.world.actor_mut(id) {
                snail.velocity = -snail.velocity;
            }
        }
    }

    /// The crank winds the lift. So do up and down, for those who keep the crank docked.
    fn wind_lift(&mut self, input: Input) -> Result<(), WorldError> {
        if let Some((lift, shaft)) = self.lift
            && let Some(deck) = self.world.rect(lift)
        {
            let by_pad = LIFT_BY_PAD * Fixed::new(input.buttons.y().into());
            let y = deck.min_y() + by_pad - input.crank * LIFT_BY_CRANK;
            let y = y.clamp(shaft.min_y(), shaft.max_y());
            self.world
                .move_solid(lift, vector(0, y - deck.min_y()), Trap::Jam)?;
        }
        Ok(())
    }
}
