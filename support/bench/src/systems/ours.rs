//! warren, through its public API as a game would use it.

use std::hint::black_box;

use warren::{Actor, Axis, Fixed, Point, Rect, Response, Rules, Tile, TileMap, TileStore, Vector};
use warren::{Size, World, rect, vector};

use super::{Entrant, Kind, System};
use crate::work::{Body, TILE, Work};

pub fn entrant(work: &Work) -> Entrant {
    let load = match work.bodies.len() {
        _ if !work.crowd => boxes,
        ..=1024 => swarm::<1024>,
        _ => swarm::<10_240>,
    };
    Entrant {
        name: "warren",
        kind: Kind::Ours,
        load,
    }
}

struct Numbers(Vec<u8>);

impl TileStore for Numbers {
    type Number = u8;
    fn numbers(&self) -> &[u8] {
        &self.0
    }
}

fn map(work: &Work) -> TileMap<'static, Numbers> {
    let numbers = Numbers(work.walls.iter().map(|&wall| wall.into()).collect());
    black_box(TileMap::new(
        numbers,
        work.columns,
        TILE,
        &[Tile::EMPTY, Tile::SOLID],
    ))
}

fn start(work: &Work, body: &Body) -> (Rect, Vector) {
    let fixed = |pixels: f32| Fixed::from_bits((pixels * 65536.0) as i32);
    let ([x, y], [across, down]) = (body.at.map(fixed), body.velocity.map(fixed));
    (rect(x, y, work.size, work.size), vector(across, down))
}

fn place(at: Point) -> [f32; 2] {
    at.to_array().map(|at| at.to_bits() as f32 / 65536.0)
}

struct Boxes {
    map: TileMap<'static, Numbers>,
    size: Size,
    bodies: Vec<(Point, Vector)>,
}

fn boxes(work: &Work) -> Box<dyn System + '_> {
    let bodies = work.bodies.iter().map(|body| start(work, body));
    Box::new(Boxes {
        map: map(work),
        size: Size::splat(work.size.into()),
        bodies: bodies
            .map(|(body, velocity)| (body.origin, velocity))
            .collect(),
    })
}

impl System for Boxes {
    fn step(&mut self) {
        for (at, velocity) in &mut self.bodies {
            let sweep = self
                .map
                .sweep(Rect::new(*at, self.size), *velocity, Rules::DEFAULT);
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
    let mut world = Box::new(World::<_, N, 1>::new(map(work)));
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
