//! The dash: a short burst in a straight line, with no gravity.

use super::pad::Pad;
use super::tuning::Tuning;
use crate::collision::fixed::Fixed;
use crate::collision::geometry::{Vector, vector};

/// 1 / √2, so that a diagonal dash is as fast as a straight one.
const DIAGONAL: Fixed = Fixed::ratio(181, 256);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dash {
    direction: [i8; 2],
    /// How many more steps it lasts, and then how many until the next can begin.
    time_left: u8,
    cooldown: u8,
    is_spent: bool,
    button_held: bool,
    faces_left: bool,
}

impl Dash {
    pub const READY: Self = Self {
        direction: [0; 2],
        time_left: 0,
        cooldown: 0,
        is_spent: false,
        button_held: false,
        faces_left: false,
    };

    /// A launch ends a dash and allows another.
    pub const fn after_launch(self) -> Self {
        Self {
            button_held: self.button_held,
            faces_left: self.faces_left,
            ..Self::READY
        }
    }

    pub fn refill(&mut self) {
        self.is_spent &= self.time_left > 0;
    }

    pub fn cancel(&mut self) {
        self.time_left = 0;
    }

    /// The body's velocity in this step, if it is dashing.
    pub fn step(&mut self, tuning: &Tuning, pad: Pad, grounded: bool) -> Option<Vector> {
        let pressed = !core::mem::replace(&mut self.button_held, pad.dash) && pad.dash;
        self.faces_left = pad.x < 0 || pad.x == 0 && self.faces_left;
        if pressed && tuning.dash > Fixed::ZERO && !self.is_spent && self.cooldown == 0 {
            let y = if grounded { pad.y.min(0) } else { pad.y }.signum();
            let ahead = if self.faces_left { -1 } else { 1 };
            self.direction = [if y == 0 { ahead } else { pad.x.signum() }, y];
            (self.time_left, self.cooldown, self.is_spent) =
                (tuning.dash_time, tuning.dash_cooldown, true);
        }
        if self.time_left == 0 {
            self.cooldown = self.cooldown.saturating_sub(1);
            return None;
        }
        self.time_left -= 1;
        let [x, y] = self.direction.map(i32::from);
        let speed = if x != 0 && y != 0 {
            tuning.dash * DIAGONAL
        } else {
            tuning.dash
        };
        Some(vector(speed * x, speed * y))
    }
}
