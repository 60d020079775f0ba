//! The grid lines that a box's leading edges cross in one leg, in order of time.

use super::leg::{Leg, Time};
use crate::collision::bounds::{Pair, X, Y};
use crate::collision::map::TileMap;

/// An instant at which one leading edge, or both, is on a grid line.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub time: Time,
    /// Which edges are on a line.
    pub axes: [bool; 2],
    /// For each of those edges, how far it has come.
    pub distance: Pair,
}

pub struct Crossings {
    /// How far each leading edge is from its next line, measured from the start of the leg.
    distance: Pair,
    speed: Pair,
    pitch: i32,
}

impl Crossings {
    #[inline(always)]
    pub fn new<S>(map: &TileMap<'_, S>, leg: &Leg) -> Self {
        let pitch = map.pitch();
        let to_line = |axis: usize| match leg.by[axis] {
            0 => 0,
            1.. => pitch - 1 - map.place_of(axis, leg.body.max[axis] - 1).1,
            _ => map.place_of(axis, leg.body.min[axis]).1,
        };
        Self {
            distance: [to_line(X), to_line(Y)],
            speed: [leg.by[X].abs(), leg.by[Y].abs()],
            pitch,
        }
    }

    /// The start of the leg, as a crossing of the leading edges that are not on a grid line. Each is
    /// put one bit back, so that what lies just ahead of it is the cell that it is in.
    #[inline(always)]
    pub fn start(&self) -> Crossing {
        Crossing {
            time: Time::START,
            axes: [self.distance[X] != 0, self.distance[Y] != 0],
            distance: [-1, -1],
        }
    }
}

impl Iterator for Crossings {
    type Item = Crossing;

    #[inline(always)]
    fn next(&mut self) -> Option<Crossing> {
        let (distance, speed) = (self.distance, self.speed);
        let time = |axis: usize| Time::new(distance[axis], speed[axis]);
        // A line that the leg only just reaches is not crossed.
        let axes = match [distance[X] < speed[X], distance[Y] < speed[Y]] {
            [false, false] => return None,
            [true, true] => {
                let order = time(X).cmp(&time(Y));
                [order.is_le(), order.is_ge()]
            }
            one => one,
        };
        self.distance[X] += i32::from(axes[X]) * self.pitch;
        self.distance[Y] += i32::from(axes[Y]) * self.pitch;
        Some(Crossing {
            time: if axes[X] { time(X) } else { time(Y) },
            axes,
            distance,
        })
    }
}
