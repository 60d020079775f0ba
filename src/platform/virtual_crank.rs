//! A crank for computers that have none, turned by two keys and the mouse wheel. The window and
//! the browser share it, so that they feel the same.

use crate::Fixed;

// Turns are in quarters of a degree, which keeps a recording's decimals short.
const DEGREE: i32 = 4;
/// A key starts the crank slowly, so that a tap is a fine adjustment, and speeds up to this.
const KEY_SPEED: i32 = 7 * DEGREE;
const KEY_FIRST_SPEED: i32 = 2 * DEGREE;
/// Most wheels have 24 notches, so a turn of the wheel is a turn of the crank.
const NOTCH: i32 = 15 * DEGREE;
/// A turn of the wheel is spread over frames, between these speeds. The faster is a hand's fastest.
const WHEEL_SPEEDS: (i32, i32) = (2 * DEGREE, 14 * DEGREE);
/// Any more than this is dropped, so that the crank stops soon after the wheel does.
const MOST_WHEEL_LEFT: i32 = 90 * DEGREE;

/// For shells: turns held keys and notches of the wheel into [`crank`](super::Input::crank).
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default)]
pub struct VirtualCrank {
    key_speed: i32,
    /// How much of the wheel's turn the crank has still to make.
    wheel_left: i32,
}

impl VirtualCrank {
    /// At rest.
    pub const IDLE: Self = Self {
        key_speed: 0,
        wheel_left: 0,
    };

    /// Takes a turn of the wheel. Turning it the other way first cancels what was left.
    pub fn turn_wheel(&mut self, notches: Fixed) {
        let scaled = i64::from(notches.to_bits()) * i64::from(NOTCH);
        // To the nearest, and alike in both directions.
        let turn = ((scaled + scaled.signum() * (1 << 15)) / (1 << 16)) as i32;
        if turn.signum() == -self.wheel_left.signum() {
            self.wheel_left = 0;
        }
        self.wheel_left = (self.wheel_left + turn).clamp(-MOST_WHEEL_LEFT, MOST_WHEEL_LEFT);
    }

    /// Ends a frame, and gives its turn in degrees. `direction` is 1 or -1 while a key is held.
    pub fn take_turn(&mut self, direction: i32) -> Fixed {
        Fixed::ratio(
            self.key_turn(direction.signum()) + self.wheel_turn(),
            DEGREE,
        )
    }

    fn key_turn(&mut self, direction: i32) -> i32 {
        let faster = self.key_speed * direction + DEGREE / 2;
        self.key_speed = direction * faster.clamp(KEY_FIRST_SPEED, KEY_SPEED);
        self.key_speed
    }

    fn wheel_turn(&mut self) -> i32 {
        let (slowest, fastest) = WHEEL_SPEEDS;
        let left = self.wheel_left.abs();
        let speed = (left / 4).clamp(slowest, fastest);
        // A game would ignore a tiny last step as jitter, so it is added to the step before.
        let turn = self.wheel_left.signum() * if left < speed + slowest { left } else { speed };
        self.wheel_left -= turn;
        turn
    }
}
