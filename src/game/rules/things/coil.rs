//! The spring inside a kicker or a bellows.

use crate::Fixed;
use crate::game::room::ShaftDrive;
use crate::game::rules::shaft::TOP_SPEED;
use crate::game::rules::snapshot::Spring;

#[derive(Clone, Copy, Debug)]
pub struct Coil {
    /// Degrees wound.
    wound: Fixed,
    /// Steps since it went off.
    since: u8,
}

impl Coil {
    pub const SLACK: Self = Self {
        wound: Fixed::ZERO,
        since: u8::MAX,
    };

    /// Winds or unwinds, and says whether it went off.
    pub fn wind(&mut self, drive: ShaftDrive, turn: Fixed) -> bool {
        self.wound = (self.wound + turn * drive.degrees.signum()).max(Fixed::ZERO);
        let full = Fixed::new(drive.degrees).abs();
        let goes_off = self.wound >= full;
        if goes_off {
            // Keep the excess, so that it goes off at the same angles however fast it is wound.
            *self = Self {
                wound: (self.wound - full).min(TOP_SPEED),
                since: 0,
            };
        }
        goes_off
    }

    /// Counts a step.
    pub fn tick(&mut self) {
        self.since = self.since.saturating_add(1);
    }

    pub fn describe(&self, drive: ShaftDrive) -> Spring {
        let wound = self.wound.floor() * 255 / drive.degrees.saturating_abs().max(1);
        Spring {
            wound: wound.min(255) as u8,
            since: self.since,
        }
    }
}
