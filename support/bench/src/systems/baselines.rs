//! What a game would write for itself: poll only where a move ends, and test every pair of actors.
//! It uses 16.16 integers, and its tile size is a constant, so its lookups are shifts.

use super::{Entrant, Kind, Load, System};
use crate::work::{Scene, TILE, Work};

const PITCH: i32 = TILE << 16;

pub fn entrant(work: &Work) -> Entrant {
    let (name, load): (_, Load) = if work.scene == Scene::Crowd {
        ("all pairs", load::<true>)
    } else {
        ("destination-only polling", load::<false>)
    };
    Entrant {
        name,
        kind: Kind::Baseline,
        load,
    }
}

/// Whether actors meet each other is a constant, as it would be in a game.
struct Plain<'w, const CROWD: bool> {
    work: &'w Work,
    size: i32,
    places: Vec<[i32; 2]>,
    velocities: Vec<[i32; 2]>,
}

fn load<const CROWD: bool>(work: &Work) -> Box<dyn System + '_> {
    let bits = |pixels: [f32; 2]| pixels.map(|pixels| (pixels * 65536.0) as i32);
    Box::new(Plain::<CROWD> {
        work,
        size: work.size << 16,
        places: work.bodies.iter().map(|body| bits(body.at)).collect(),
        velocities: work.bodies.iter().map(|body| bits(body.velocity)).collect(),
    })
}

impl<const CROWD: bool> Plain<'_, CROWD> {
    /// The cell that the leading edge ends in on an axis, and the move that stops flush with it.
    fn ahead(&self, at: i32, by: i32) -> (i32, i32) {
        if by > 0 {
            let cell = (at + by + self.size - 1).div_euclid(PITCH);
            (cell, cell * PITCH - self.size - at)
        } else {
            let cell = (at + by).div_euclid(PITCH);
            (cell, (cell + 1) * PITCH - at)
        }
    }

    /// Polls the x edge, the y edge and, if both are clear, the corner. Returns the move allowed.
    fn poll(&self, at: [i32; 2], by: [i32; 2]) -> [i32; 2] {
        let ((column, flush_x), (row, flush_y)) =
            (self.ahead(at[0], by[0]), self.ahead(at[1], by[1]));
        let edge = |at: i32| at.div_euclid(PITCH)..(at + self.size - 1).div_euclid(PITCH) + 1;
        let x = edge(at[1]).any(|row| self.work.is_wall(column, row));
        let y = edge(at[0]).any(|column| self.work.is_wall(column, row));
        let corner = !x && !y && self.work.is_wall(column, row);
        [
            if x { flush_x } else { by[0] },
            if y || corner { flush_y } else { by[1] },
        ]
    }

    /// The first other actor that the one at `index` would overlap at `goal`.
    fn other_at(&self, index: usize, goal: [i32; 2]) -> Option<usize> {
        let near = |at: &[i32; 2]| {
            (at[0] - goal[0]).abs() < self.size && (at[1] - goal[1]).abs() < self.size
        };
        let mut others = self.places.iter().enumerate();
        others.position(|(other, at)| near(at) && other != index)
    }
}

impl<const CROWD: bool> System for Plain<'_, CROWD> {
    fn step(&mut self) {
        for index in 0..self.places.len() {
            let wanted = self.velocities[index];
            let allowed = self.poll(self.places[index], wanted);
            for axis in 0..2 {
                let mut goal = self.places[index];
                goal[axis] += allowed[axis];
                if let Some(other) = CROWD.then(|| self.other_at(index, goal)).flatten() {
                    let faster =
                        std::cmp::max_by_key(self.velocities[other][axis], wanted[axis], |speed| {
                            speed.abs()
                        });
                    (self.velocities[index][axis], self.velocities[other][axis]) =
                        (-faster, faster);
                    continue;
                }
                self.places[index] = goal;
                if allowed[axis] != wanted[axis] {
                    self.velocities[index][axis] = -wanted[axis];
                }
            }
        }
    }

    fn places(&self) -> Vec<[f32; 2]> {
        self.places
            .iter()
            .map(|at| at.map(|bits| bits as f32 / 65536.0))
            .collect()
    }
}
