//! The player's input, as the Lab's scenes read it.

use crate::game::input_tracker::Presses;
use crate::platform::Buttons;

/// What the player did in one frame.
pub struct LabInput {
    pub held: Buttons,
    pub presses: Presses,
    /// How long the shell says that the last frame took.
    pub frame_micros: u32,
    /// Whether the system menu's X-ray is on.
    pub x_ray: bool,
}

impl LabInput {
    /// The d-pad's direction: −1, 0 or 1 in x and in y.
    pub fn direction(&self) -> (i32, i32) {
        let held = |button| i32::from(self.held.contains(button));
        (
            held(Buttons::RIGHT) - held(Buttons::LEFT),
            held(Buttons::DOWN) - held(Buttons::UP),
        )
    }
}
