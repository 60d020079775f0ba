//! warren, through its public API as a game would use it.

use std::hint::black_box;

use warren::{Actor, Axis, Fixed, Point, Rect, Response, Rules, Tile, TileMap, TileStore, Vector};
use warren::{Sides, Size, World, rect, vector};

use super::{Entrant, Kind, Load, System, ours_course};
use crate::work::{Body, Scene, TILE, Work};

const PLAIN: [Tile; 2] = [Tile::EMPTY, Tile::SOLID];

pub fn entrants(work: &Work) -> Vec<Entrant> {
    let entrant = |name, load: Load| Entrant {
        name,
        kind: Kind::Ours,
        load,
    };
    match work.scene {
        Scene::Boxes => vec![
            entrant("warren", |work| boxes::<0>(work, &PLAIN)),
            entrant("warren, slopes and ledges in the table", |work| {
                boxes::<0>(work, &ours_course::TILES)
            }),
            entrant("warren, with a nudge of 3", |work| boxes::<3>(work, &PLAIN)),
        ],
        Scene::Crowd if work.bodies.len() <= 1024 => vec![entrant("warren", swarm::<1024>)],
        Scene::Crowd => vec![entrant("warren", swarm::<10_240>)],
        Scene::Heroes => vec![entrant("warren", ours_course::heroes)],
        Scene::Level => vec![entrant("warren", ours_course::level)],
    }
}

pub struct Numbers(pub Vec<u8>);

impl TileStore for Numbers {
    type Number = u8;
    fn numbers(&self) -> &[u8] {
        &self.0
    }
}

fn map(work: &Work, tiles: &'static [Tile]) -> TileMap<'static, Numbers> {
    let numbers = Numbers(work.walls.iter().map(|&wall| wall.into()).collect());
    black_box(TileMap::new(numbers, work.columns, TILE, tiles))
}

fn start(work: &Work, body: &Body) -> (Rect, Vector) {
    let fixed = |pixels: f32| Fixed::from_bits((pixels * 65536.0) as i32);
    let ([x, y], [across, down]) = (body.at.map(fixed), body.velocity.map(fixed));
    (rect(x, y, work.size, work.size), vector(across, down))
}

pub fn place(at: Point) -> [f32; 2] {
    at.to_array().map(|at| at.to_bits() as f32 / 65536.0)
}

/// The nudge is a constant, as a game's rules are.
struct Boxes<const NUDGE: u8> {
    map: TileMap<'static, Numbers>,
    size: Size,
    bodies: Vec<(Point, Vector)>,
}

fn boxes<const NUDGE: u8>(work: &Work, tiles: &'static [Tile]) -> Box<dyn System> {
    let bodies = work.bodies.iter().map(|body| start(work, body));
    Box::new(Boxes::<NUDGE> {
        map: map(work, tiles),
        size: Size::splat(work.size.into()),
        bodies: bodies
            .map(|(body, velocity)| (body.origin, velocity))
            .collect(),
    })
}

impl<const NUDGE: u8> System for Boxes<NUDGE> {
    fn step(&mut self) {
        let rules = Rules::DEFAULT.with_nudge(NUDGE, Sides::ALL);
        for (at, velocity) in &mut self.bodies {
            let sweep = self.map.sweep(Rect::new(*at, self.size), *velocity, rules);
            *at = sweep.position;
            if sweep.blocked.along(Axis::X) {
                velocity.x = -velocity.x;
            }
            if sweep.blocked.along(Axis::Y) {
                velocity.y = -velocity.y;
            }
        }
    }

    fn places(&self) -> Vec<[f32; 2]> {
        self.bodies.iter().map(|&(at, _)| place(at)).collect()
    }
}

fn swarm<const N: usize>(work: &Work) -> Box<dyn System + '_> {
    let mut world = Box::new(World::<_, N, 1>::new(map(work, &PLAIN)));
    world.set_grid_size(TILE);
    for (body, velocity) in work.bodies.iter().map(|body| start(work, body)) {
        let mut actor = Actor::BODY.with_velocity(velocity);
        (actor.response, actor.bounce, actor.reports_meetings) =
            (Response::Bounce, Fixed::ONE, false);
        world
            .add(body, actor)
            .expect("the world has room for the work");
    }
    world
}

impl<const N: usize> System for World<'static, Numbers, N, 1> {
    fn step(&mut self) {
        World::step(self);
    }

    fn places(&self) -> Vec<[f32; 2]> {
        self.iter().map(|(_, body, _)| place(body.origin)).collect()
    }
}
