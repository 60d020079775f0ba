//! Moves the Meadow's actors by the classic top-down model, in map coordinates, where 1 is a tile.
//!
//! No collision code is here. Each actor has a friction and a bounce, something adds to its
//! velocity, and [`World::step`] does the rest.

use euclid::vec2;

use crate::game::lab::input::LabInput;
use crate::game::lab::marks::pixel;
use crate::game::lab::rng::Rng;
use crate::game::rules::{EventKind, RoomEvent, RoomWorld};
use crate::game::sound::{Blip, Sound};
use crate::gfx::Spot;
use crate::platform::Buttons;
use crate::{Actor, ActorId, Event, Fixed, Point, Response, Side, Tile, TileMap, TilePoint};
use crate::{TileVector, World, centre, rect_around};

const COLUMNS: usize = 20;
/// `#` is hedge, `*` a coin, and the letters are the bunny, wanderer, ball and bubble.
const PLAN: [&[u8; COLUMNS]; 11] = [
    b"####################",
    b"#.....#......*....*#",
    b"#.*...#............#",
    b"#.....#..*....###..#",
    b"#..B........U.#*...#",
    b"#......O......#....#",
    b"#*..###.........W..#",
    b"###......##.*......#",
    b"#*.......##......#.#",
    b"#.....*......#*..#*#",
    b"####################",
];
pub(super) const COINS: u8 = 11;

pub(super) const BUNNY: u16 = b'B' as u16;
pub(super) const WANDERER: u16 = b'W' as u16;
pub(super) const BALL: u16 = b'O' as u16;
pub(super) const BUBBLE: u16 = b'U' as u16;
pub(super) const COIN: u16 = b'*' as u16;

/// The bubble is wider than a tile, and still passes through nothing.
const BUBBLE_HALF_SIZE: TileVector = TileVector::new(Fixed::ratio(13, 20), Fixed::ratio(13, 20));
// Tiles a step, added to a velocity each step.
const WALK: Fixed = Fixed::ratio(24, 1000);
const WANDER: Fixed = Fixed::ratio(7, 1000);
const DRIFT: Fixed = Fixed::ratio(3, 1000);
const GRAVITY: Fixed = Fixed::ratio(3, 100);
// Tiles a step.
const HOP: Fixed = Fixed::ratio(17, 20);
const BALL_START_VELOCITY: TileVector = TileVector::new(Fixed::ratio(1, 10), Fixed::ratio(-7, 100));
/// The longest of the sprites' cycles; the others divide it.
const FRAMES: u8 = 16;
/// Frames for which A is held to switch bounce rather than gravity.
const LONG_PRESS: u8 = 18;
/// Frames for which a coin that has been taken sparkles.
pub(super) const SPARKLE: u8 = 14;

pub struct Meadow {
    pub world: RoomWorld,
    pub(super) bounce: bool,
    pub(super) gravity: bool,
    /// Frames for which A has been held.
    pressed_for: u8,
    pub(super) facing: Side,
    /// The direction that the wanderer is going in, if it is not resting.
    pub(super) wandering: Option<Side>,
    pub(super) coins: u8,
    /// Where the last coin was, and for how much longer it sparkles.
    pub(super) sparkle: (Spot, u8),
}

impl Meadow {
    pub const EMPTY: Self = Self {
        world: EMPTY_WORLD,
        bounce: true,
        gravity: false,
        pressed_for: 0,
        facing: Side::Bottom,
        wandering: None,
        coins: 0,
        sparkle: (Spot::new(0, 0), 0),
    };

    /// Puts every actor at its start, and the switches at their defaults.
    pub fn reset(&mut self) {
        (self.bounce, self.gravity, self.pressed_for) = (true, false, 0);
        (self.facing, self.wandering) = (Side::Bottom, None);
        (self.coins, self.sparkle.1) = (0, 0);
        self.world.clear();
        for (row, letters) in (0..).zip(PLAN) {
            for (column, &letter) in (0..)
                .zip(letters)
                .filter(|(_, letter)| !b"#.".contains(letter))
            {
                let map = self.world.map();
                let middle = TilePoint::new(
                    Fixed::ratio(2 * column + 1, 2),
                    Fixed::ratio(2 * row + 1, 2),
                );
                let half = match u16::from(letter) {
                    BUBBLE => BUBBLE_HALF_SIZE,
                    _ => Actor::CLASSIC_HALF_SIZE,
                };
                // 0.4 is not exact in binary, so round it to the sprites' 8 px.
                let half = map
                    .vector_to_pixels(half)
                    .map(|half| Fixed::new(half.round()));
                let mut actor = Actor::CLASSIC.with_kind(letter.into());
                (actor.frames, actor.reports_meetings) = (FRAMES, false);
                if actor.kind == BALL {
                    actor.velocity = map.vector_to_pixels(BALL_START_VELOCITY);
                }
                self.world
                    .add(rect_around(map.to_pixels(middle), half), actor)
                    .ok();
            }
        }
    }

    /// Plays one frame.
    pub fn update(&mut self, rng: &mut Rng, input: &LabInput, sound: &mut Sound) {
        if let Some(blip) = self.switch(input.held.contains(Buttons::A)) {
            sound.blip(blip);
        }
        self.sparkle.1 = self.sparkle.1.saturating_sub(1);
        let before: heapless::Vec<(ActorId, u16, Point), 16> = self
            .world
            .iter()
            .map(|(id, body, actor)| (id, actor.kind, centre(body)))
            .collect();
        for &(id, kind, _) in &before {
            let push = match kind {
                BUNNY => self.steer(id, input),
                WANDERER => self.wander(id, rng),
                BUBBLE => {
                    TileVector::from([(); 2].map(|()| rng.with_random_sign(Fixed::ZERO, DRIFT)))
                }
                _ => TileVector::zero(),
            };
            self.drive(id, push);
        }
        self.world.step();
        while let Some(event) = self.world.next_event() {
            if let Event::Collected { item, .. } = event
                && let Some(&(.., place)) = before.iter().find(|(id, ..)| *id == item)
            {
                (self.coins, self.sparkle) = (self.coins + 1, (pixel(place), SPARKLE));
                sound.hear(&[RoomEvent {
                    kind: EventKind::Coin,
                    at: Spot::zero(),
                }]);
            }
        }
    }

    /// A tap of A switches gravity, and a long press bounce.
    fn switch(&mut self, held: bool) -> Option<Blip> {
        let before = self.pressed_for;
        self.pressed_for = if held { before.saturating_add(1) } else { 0 };
        let switch = match (held, before) {
            (true, LONG_PRESS) => &mut self.bounce,
            (false, 1..=LONG_PRESS) => &mut self.gravity,
            _ => return None,
        };
        *switch = !*switch;
        Some(if *switch { Blip::Confirm } else { Blip::Back })
    }

    fn steer(&mut self, bunny: ActorId, input: &LabInput) -> TileVector {
        let (across, down) = input.direction();
        self.facing = match (across, down) {
            (-1, _) => Side::Left,
            (1, _) => Side::Right,
            (_, -1) if !self.gravity => Side::Top,
            (_, 1) if !self.gravity => Side::Bottom,
            _ => self.facing,
        };
        let hops = self.gravity && down < 0 && self.world.contact(bunny, Side::Bottom).is_some();
        let down = if self.gravity {
            -HOP * i32::from(hops)
        } else {
            WALK * down
        };
        vec2(WALK * across, down)
    }

    fn wander(&mut self, wanderer: ActorId, rng: &mut Rng) -> TileVector {
        let blocked = self
            .wandering
            .is_some_and(|way| self.world.blocked(wanderer).contains(way));
        if blocked || rng.in_range(0..40) == 0 {
            // One time in five it rests, and under gravity it keeps to left and right.
            let ways = &Side::ALL[..if self.gravity { 2 } else { 4 }];
            self.wandering = ways.get(rng.in_range(0..5) as usize).copied();
        }
        self.wandering
            .map_or(TileVector::zero(), |way| way.toward(WANDER).cast_unit())
    }

    /// Sets an actor's friction, bounce and gravity from the switches, and adds `push` to its velocity.
    fn drive(&mut self, id: ActorId, push: TileVector) {
        let map = self.world.map();
        let (push, gravity) = (map.vector_to_pixels(push), GRAVITY * map.tile_size());
        let Some(actor) = self.world.actor_mut(id) else {
            return;
        };
        let percent = |share| Fixed::ratio(share, 100);
        let (friction, bounce, weight) = match actor.kind {
            BALL if self.gravity => (percent(1), percent(80), percent(40)),
            BALL => (percent(0), percent(100), percent(0)),
            BUBBLE => (percent(2), percent(80), percent(-12)),
            COIN => (Actor::CLASSIC.friction, percent(0), percent(0)),
            _ => (Actor::CLASSIC.friction, Actor::CLASSIC.bounce, percent(100)),
        };
        actor.friction = friction;
        actor.bounce = bounce * i32::from(self.bounce);
        actor.gravity = gravity * weight * i32::from(self.gravity);
        actor.velocity += push;
    }
}

/// The map with no actors. It has the rooms' type of world, so that the Playdate's program holds
/// one copy of the core's code for both.
const EMPTY_WORLD: RoomWorld = {
    let (mut numbers, mut at) = ([1; _], 0);
    while at < COLUMNS * PLAN.len() {
        numbers[at] = (PLAN[at / COLUMNS][at % COLUMNS] == b'#') as u8;
        at += 1;
    }
    // Eleven rows of 20 px, in the middle of the screen.
    let origin = Point::new(Fixed::ZERO, Fixed::new(10));
    let map = TileMap::new(numbers, COLUMNS, 20, &[Tile::EMPTY, Tile::SOLID]);
    World::new(map.with_origin(origin).with_outside(1)).with_referee(referee)
};

/// The bunny takes coins and everything else passes over them. Other pairs bounce.
fn referee(asked: &Actor, other: &Actor) -> Option<Response> {
    match (asked.kind, other.kind) {
        (BUNNY, COIN) => Some(Response::Collect),
        (_, COIN) => Some(Response::Pass),
        _ => None,
    }
}
