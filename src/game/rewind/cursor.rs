//! The step that the player has wound to. The timeline follows it as fast as it can.

use super::timeline::Timeline;
use crate::Fixed;

/// How much winding it takes to pass a step in which nothing happened, such as while the player
/// was thinking. Any other step takes 1.
const IDLE_STEP: Fixed = Fixed::ratio(1, 16);

/// A place on a timeline.
#[derive(Clone, Copy)]
pub struct Cursor {
    /// The step to seek.
    pub step: u32,
    /// Winding that has not yet added up to a step.
    remainder: Fixed,
}

impl Cursor {
    /// A cursor at the timeline's current position.
    pub fn at(timeline: &Timeline) -> Self {
        Self {
            step: timeline.position(),
            remainder: Fixed::ZERO,
        }
    }

    /// Moves by `steps`, which is negative to go back, and stops at the timeline's ends. Returns
    /// how many of the steps that it passed had something happen in them, signed likewise.
    pub fn wind(&mut self, timeline: &Timeline, steps: Fixed) -> i32 {
        self.remainder += steps;
        let forwards = self.remainder > Fixed::ZERO;
        let limit = if forwards {
            timeline.end()
        } else {
            timeline.start()
        };
        let mut passed = 0;
        while self.step != limit {
            let next = if forwards {
                self.step + 1
            } else {
                self.step - 1
            };
            let active = timeline.was_active(self.step.min(next));
            let price = if active { Fixed::ONE } else { IDLE_STEP };
            if self.remainder.abs() < price {
                return passed;
            }
            passed += i32::from(active) * self.remainder.signum();
            (self.step, self.remainder) = (next, self.remainder.approach(Fixed::ZERO, price));
        }
        self.remainder = Fixed::ZERO;
        passed
    }
}
