//! How the cost of one step grows with the actors, in the layouts where it could grow too fast.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use warren::{Actor, Event, Fixed, Response, Tile, TileMap, World, rect, vector};

use crate::measure::{instructions, measured_steps};
use crate::report::grouped;
use crate::systems::System;

const MOST: usize = 10_000;
/// Room for an event for each pair of the largest heap.
const EVENTS: usize = 1 << 18;
type Crowd = World<'static, [u8; 1], { MOST + 1 }, EVENTS>;

struct Layout {
    name: &'static str,
    counts: [usize; 2],
    /// How many times the smaller count's work the larger has: by actors, or by pairs.
    work: f64,
    add: fn(&mut Crowd, i32),
    /// Whether a step has done what it should with so many.
    is_done: fn(&mut Crowd, usize) -> bool,
}

const LAYOUTS: [Layout; 4] = [
    Layout {
        name: "A resting column of `Push` crates",
        counts: [1_000, MOST],
        work: 10.0,
        add: |world, count| {
            let mut heavy = Actor::BODY;
            (heavy.gravity, heavy.response) = (Fixed::ratio(1, 2), Response::Push);
            for nth in (0..count).rev() {
                _ = world.add(rect(0, -1 - nth, 4, 1), heavy);
            }
        },
        is_done: |world, count| {
            world
                .iter()
                .any(|it| it.1.min_y() == (-(count as i32)).into())
        },
    },
    Layout {
        name: "A chain, pushed from one end",
        counts: [1_000, MOST],
        work: 10.0,
        add: |world, count| {
            let mut pusher = Actor::BODY.with_velocity(vector(1, 0));
            pusher.response = Response::Push;
            _ = world.add(rect(-1, -20, 1, 4), pusher);
            (0..count).for_each(|nth| _ = world.add(rect(nth, -20, 1, 4), Actor::BODY));
        },
        is_done: |world, count| world.iter().any(|it| it.1.min_x() == (count as i32).into()),
    },
    Layout {
        name: "A bullet through a row",
        counts: [1_000, MOST],
        work: 10.0,
        add: |world, count| {
            let half = Fixed::ratio(1, 2);
            let mut bullet = Actor::BODY.with_velocity(vector(half * count + 2.into(), 0));
            bullet.response = Response::Pass;
            _ = world.add(rect(-2, -20, 1, 1), bullet);
            (0..count).for_each(|nth| _ = world.add(rect(half * nth, -20, half, 4), Actor::BODY));
        },
        is_done: |world, count| meetings(world) == count,
    },
    Layout {
        name: "A heap of moving `Pass` actors, all overlapping",
        counts: [100, 400],
        work: (400 * 399) as f64 / (100 * 99) as f64,
        add: |world, count| {
            let mut ghost = Actor::BODY.with_velocity(vector(1, 0));
            ghost.response = Response::Pass;
            (0..count).for_each(|nth| _ = world.add(rect(nth % 4, -20, 8, 8), ghost));
        },
        is_done: |world, count| meetings(world) == count * (count - 1),
    },
];

fn meetings(world: &mut Crowd) -> usize {
    let events = std::iter::from_fn(|| world.next_event());
    events.filter(|it| matches!(it, Event::Met { .. })).count()
}

impl System for Crowd {
    fn step(&mut self) {
        World::step(self);
    }

    fn places(&self) -> Vec<[f32; 2]> {
        Vec::new()
    }
}

/// What callgrind is given to run: one step of a layout, above a floor at y = 0.
pub fn run_once(name: &str, count: usize) -> Result<()> {
    let layout = LAYOUTS.iter().find(|it| it.name == name);
    let layout = layout.context("no such layout")?;
    let map = black_box(TileMap::new([1], 1, 16, &[Tile::EMPTY, Tile::SOLID]));
    let mut world = Box::new(Crowd::new(map));
    world.set_grid_size(4);
    (layout.add)(&mut world, count as i32);
    measured_steps(&mut *world, 1);
    ensure!((layout.is_done)(&mut world, count), "{name} went wrong");
    Ok(())
}

/// Prints the table, and fails if a cost grows by over half as much again as the work does.
pub fn report() -> Result<()> {
    println!("| One step of | Actors | Instructions | Actors | Instructions | Work | Cost |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for Layout {
        name, counts, work, ..
    } in LAYOUTS
    {
        let [few, many] = counts.map(|count| instructions(&["--grow", name, &count.to_string()]));
        let (few, many) = (few?, many?);
        let [a, b, c, d] = [counts[0] as f64, few, counts[1] as f64, many].map(grouped);
        let cost = many / few;
        println!("| {name} | {a} | {b} | {c} | {d} | ×{work:.1} | ×{cost:.1} |");
        ensure!(cost <= 1.5 * work, "{name} grows too fast");
    }
    Ok(())
}
