//! An estimate of how long a step took. A rewind replays as many steps in a frame as it has time
//! for, and must replay the same number on every machine, so it cannot use a clock.

/// Counts of the things that make a step slow.
#[derive(Clone, Copy, Debug)]
pub struct Work {
    pub bodies: u8,
    /// Bodies that ended the step somewhere else.
    pub bodies_moved: u8,
    /// Bodies that had to be tested against water.
    pub bodies_near_water: u8,
    /// Times that one actor ran into another.
    pub meetings: u8,
    pub movers_moved: u8,
    /// Moves of one actor that the world tried for them. A jam takes many.
    pub effort: u32,
    /// Whether the shaft turned.
    pub turned: bool,
}

impl Work {
    pub const NONE: Self = Self {
        bodies: 0,
        bodies_moved: 0,
        bodies_near_water: 0,
        meetings: 0,
        movers_moved: 0,
        effort: 0,
        turned: false,
    };

    /// In thousands of the device's instructions, up to 255.
    pub fn cost(&self) -> u8 {
        let (bodies, moved) = (u32::from(self.bodies), u32::from(self.bodies_moved));
        let (meetings, movers) = (u32::from(self.meetings), u32::from(self.movers_moved));
        let pushes = self.effort.min(255) * 3 / 2;
        let water = 2 * u32::from(self.bodies_near_water);
        (2 + water + 3 * bodies + 5 * moved + 12 * meetings + 2 * movers + pushes).min(255) as u8
    }
}
