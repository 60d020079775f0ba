//! The rules of a room.

mod stage;

pub use stage::*;

use super::Buttons;
use super::room::{Room, Spot, View};
use crate::{Fixed, Side};

/// What the player's hands do in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hands {
    /// The buttons held.
    pub buttons: Buttons,
    /// Degrees of crank, after the direction and sensitivity options.
    pub crank: Fixed,
}

/// What a visit to a room has come to so far. Restarts and falls do not reset it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Steps played, up to the exit.
    pub steps: u32,
    /// How often the bunny was lost.
    pub falls: u32,
    /// Degrees that the shaft has turned, either way.
    pub degrees: u32,
    /// Whether the bunny has the coin.
    pub coin: bool,
    /// Whether the bunny has reached the exit.
    pub finished: bool,
}

/// A room in play.
#[derive(Clone)]
pub struct Play {
    /// The "no harm" option: nothing hurts the bunny.
    pub harmless: bool,
    tally: Tally,
    at: Spot,
}

impl Play {
    /// Nothing in play.
    pub const EMPTY: Self = Self {
        harmless: false,
        tally: Tally {
            steps: 0,
            falls: 0,
            degrees: 0,
            coin: false,
            finished: false,
        },
        at: Spot::new(0, 0),
    };

    /// Begins a visit to `room`.
    pub fn enter(&mut self, room: &Room) {
        self.tally = Tally::default();
        self.restart(room);
    }

    /// Puts everything back at its start. A fall, and holding A and B, do so by themselves.
    pub fn restart(&mut self, room: &Room) {
        self.at = room.start;
    }

    /// Advances one step.
    pub fn step(&mut self, room: &Room, hands: Hands) {
        self.at.x += 2 * i32::from(hands.buttons.contains(Buttons::RIGHT));
        self.tally.steps += 1;
        self.tally.finished |= self.at.x >= room.exit.x;
    }

    /// What happened in the last step.
    pub fn happenings(&self) -> &[Happening] {
        &[]
    }

    /// The visit so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The room as it is to be drawn.
    pub fn stage(&self, _room: &Room) -> Stage {
        Stage {
            view: View::Upright,
            shaft: Fixed::ZERO,
            bunny: Figure {
                at: self.at,
                facing: Side::Right,
                stride: 0,
                height: 0,
                lost: None,
            },
            pose: Pose::Idle,
            movers: heapless::Vec::new(),
            plates: 0,
            balls: heapless::Vec::new(),
            beetles: heapless::Vec::new(),
            kickers: heapless::Vec::new(),
            bellows: heapless::Vec::new(),
            bubbles: heapless::Vec::new(),
            coin: true,
            finished: None,
            stuck: false,
            restarting: 0,
        }
    }
}
