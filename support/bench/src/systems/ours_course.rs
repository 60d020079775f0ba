//! warren on the course: heroes alone, and a whole level of actors, lifts and triggers.

use std::hint::black_box;

use warren::{Actor, ActorId, Axis, Corner, Event, Fixed, Pad, Platformer, Rect, Response, Role};
use warren::{Shape, Side, Slopes, Tile, TileMap, Trap, Tuning, World, centre, rect, vector};

use super::System;
use super::ours::{Numbers, place};
use crate::course::{COLUMNS, Course, ROWS, TILE, WALKER, holds_jump};
use crate::work::Work;

/// In the order of `Ground`.
pub const TILES: [Tile; 5] = [
    Tile::EMPTY,
    Tile::SOLID,
    Tile::new(Shape::OneWay(Side::Top)),
    Tile::new(Shape::Slope(Corner::BottomRight)),
    Tile::new(Shape::Slope(Corner::BottomLeft)),
];

const HERO: u16 = 1;
const BEETLE: u16 = 2;
const CRATE: u16 = 3;
const COIN: u16 = 4;

fn referee(asked: &Actor, other: &Actor) -> Option<Response> {
    match (asked.kind, other.kind) {
        (HERO, COIN) => Some(Response::Collect),
        (HERO, CRATE) => Some(Response::Push),
        (_, COIN) | (HERO, BEETLE) | (BEETLE, HERO) => Some(Response::Pass),
        _ => None,
    }
}

/// One game: a world, and a hero who runs to and fro in it, and jumps.
struct Level<const N: usize> {
    world: World<'static, Numbers, N>,
    hero: ActorId,
    legs: Platformer,
    tuning: Tuning,
    heading: i8,
    steps: usize,
    lifts: Vec<ActorId>,
    events: usize,
}

fn walker_at([x, y]: [f32; 2]) -> Rect {
    rect(x as i32, y as i32, WALKER[0], WALKER[1])
}

impl<const N: usize> Level<N> {
    fn new(course: &Course, start: [f32; 2], steps: usize) -> Self {
        let numbers = Numbers(course.cells.iter().map(|&cell| cell as u8).collect());
        let map = black_box(TileMap::new(numbers, COLUMNS, TILE, &TILES));
        let mut world = World::new(map).with_referee(referee);
        let hero = world.add(walker_at(start), Actor::BODY.with_kind(HERO));
        Self {
            world,
            hero: hero.expect("the world has room for the work"),
            legs: Platformer::new(),
            tuning: Tuning::DEFAULT,
            heading: 1,
            steps,
            lifts: Vec::new(),
            events: 0,
        }
    }

    fn add(&mut self, body: Rect, actor: Actor) -> ActorId {
        let id = self.world.add(body, actor);
        id.expect("the world has room for the work")
    }

    fn step(&mut self) {
        self.steps += 1;
        if self.world.blocked(self.hero).along(Axis::X) {
            self.heading = -self.heading;
        }
        let pad = Pad::new(self.heading, 0, holds_jump(self.steps));
        (self.legs)
            .steer(&mut self.world, self.hero, &self.tuning, pad)
            .expect("nothing removes the hero");
        self.world.step();
        while let Some(event) = self.world.next_event() {
            self.events += usize::from(!matches!(event, Event::Lost { .. }));
        }
    }
}

/// Each hero has a world of its own, as it would in a game.
struct Heroes(Vec<Level<8>>);

pub fn heroes(work: &Work) -> Box<dyn System + '_> {
    let course = Course::new();
    let starts = work.bodies.iter().enumerate();
    let levels = starts.map(|(nth, body)| Level::new(&course, body.at, 7 * nth));
    Box::new(Heroes(levels.collect()))
}

impl System for Heroes {
    fn step(&mut self) {
        self.0.iter_mut().for_each(Level::step);
    }

    fn places(&self) -> Vec<[f32; 2]> {
        let heroes = self.0.iter().filter_map(|it| it.world.rect(it.hero));
        heroes.map(|body| place(body.origin)).collect()
    }
}

/// A hero, 17 beetles, 8 crates, 12 coins, 6 lifts and 6 triggers.
pub fn level(work: &Work) -> Box<dyn System + '_> {
    let mut level = Box::new(Level::<64>::new(&Course::new(), work.bodies[0].at, 0));
    let mut walker = Actor::BODY;
    (walker.gravity, walker.rules.slopes) = (Fixed::ratio(2, 5), Slopes::Walk);
    let mut beetle = walker.with_kind(BEETLE).with_velocity(vector(1, 0));
    beetle.response = Response::Bounce;
    for (nth, body) in work.bodies.iter().enumerate().skip(1) {
        let body = walker_at(body.at);
        let lift = rect(body.min_x(), body.min_y() - Fixed::new(8), 32, 6);
        match nth % 8 {
            1 | 3 | 5 if nth < 45 => level.add(body, beetle),
            0 | 4 => level.add(body, Actor::BODY.with_kind(COIN)),
            6 => level.add(body.inflate(10.into(), 20.into()), Actor::TRIGGER),
            7 => {
                let id = level.add(lift, Actor::SOLID.with_role(Role::OneWay(Side::Top)));
                level.lifts.push(id);
                id
            }
            _ => level.add(body, walker.with_kind(CRATE)),
        };
    }
    level
}

impl System for Level<64> {
    fn step(&mut self) {
        let way = if self.steps % 100 < 50 { -1 } else { 1 };
        for (nth, &lift) in self.lifts.iter().enumerate() {
            let by = [vector(way, 0), vector(0, way)][nth % 2];
            (self.world.move_solid(lift, by, Trap::Jam)).expect("a lift is a solid");
        }
        Level::step(self);
        // What the camera would draw.
        let middle = self.world.rect(self.hero).map(centre).unwrap_or_default();
        let view = rect(middle.x - Fixed::new(200), 0, 400, ROWS as i32 * TILE);
        self.world.actors_in(view, u16::MAX, |id| _ = black_box(id));
    }

    fn places(&self) -> Vec<[f32; 2]> {
        let actors = self.world.iter();
        let walkers = actors.filter(|(.., actor)| matches!(actor.kind, HERO | BEETLE | CRATE));
        walkers.map(|(_, body, _)| place(body.origin)).collect()
    }
}
