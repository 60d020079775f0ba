//! Tanks. The shaft pumps each between its lowest level and its brim. One that is linked to plates
//! has a sluice, and holds its level unless they are all weighted.

use heapless::Vec;

use super::hooks::Hooks;
use crate::game::room::{Room, Tank, View};
use crate::game::rules::physics::BODIES;
use crate::game::rules::snapshot::{EventKind, Snapshot};
use crate::game::rules::state::RoomState;
use crate::{Fixed, point, vector};

/// Pixels of rise or fall between gurgles.
const GURGLE: i32 = 12;

#[derive(Clone, Copy, Debug)]
pub struct Tanks;

impl Hooks for Tanks {
    const START: Self = Self;

    fn start(&mut self, state: &mut RoomState, room: &Room) {
        for (level, tank) in state.levels.iter_mut().zip(&room.tanks) {
            *level = Fixed::new(tank.start);
        }
        self.after_bodies(state, room);
    }

    fn shaft_turned(&mut self, state: &mut RoomState, room: &Room, turn: Fixed) {
        for (index, tank) in room.tanks.iter().enumerate() {
            if turn != Fixed::ZERO && state.engages(tank.drive) {
                pump(state, room, index, tank, turn);
            }
        }
    }

    fn after_bodies(&mut self, state: &mut RoomState, room: &Room) {
        if !room.tanks.is_empty() {
            state.work.bodies_near_water = state.bodies.len() as u8;
            (0..state.bodies.len()).for_each(|index| state.meet_water(room, index));
        }
    }

    fn describe(&self, state: &RoomState, room: &Room, snapshot: &mut Snapshot) {
        let levels = state.levels.iter().take(room.tanks.len());
        snapshot.levels.extend(levels.map(|level| level.round()));
    }
}

#[inline(never)]
fn pump(state: &mut RoomState, room: &Room, index: usize, tank: &Tank, turn: Fixed) {
    let ends = [tank.low, tank.area.height()].map(Fixed::new);
    let before = state.levels[index];
    let after = (before + turn * tank.travel() / tank.drive.degrees).clamp(ends[0], ends[1]);
    if after == before {
        return;
    }
    if state.view == View::Flat {
        carry_with_tide(state, room, index, before - after);
    }
    state.levels[index] = after;
    let surface = point(tank.area.center().x, Fixed::new(tank.area.max_y()) - after);
    if ends.contains(&after) {
        state.emit(EventKind::Clunked, surface);
    } else if before.floor() / GURGLE != after.floor() / GURGLE {
        let filling = after > before;
        state.emit(EventKind::Pumped { filling }, surface);
    }
}

/// From above, whatever floats in a tank goes as far as its shore does, which is `down` pixels.
fn carry_with_tide(state: &mut RoomState, room: &Room, tank: usize, down: Fixed) {
    let mut afloat: Vec<usize, BODIES> = (0..state.bodies.len())
        .filter(|&index| state.tank_bearing(room, index) == Some(tank))
        .collect();
    // The foremost goes first, so that it is not in the way of the rest.
    let lead = |state: &RoomState, index: usize| state.rect_of(index).min_y() * down.signum();
    while let Some(nth) = (0..afloat.len()).max_by_key(|&nth| lead(state, afloat[nth])) {
        state.shift(afloat.swap_remove(nth), vector(0, down));
    }
}
