//! The format's vocabulary, shared by its reader and its writer.

use warren::game::{Buttons, SystemEvent};

pub const MAGIC: &str = "warren-replay";
pub const VERSION: u32 = 1;

/// Each button with the letter that stands for it: left, right, up, down, A, B.
pub const BUTTONS: [(char, Buttons); 6] = [
    ('L', Buttons::LEFT),
    ('R', Buttons::RIGHT),
    ('U', Buttons::UP),
    ('D', Buttons::DOWN),
    ('A', Buttons::A),
    ('B', Buttons::B),
];

pub const EVENTS: [(&str, SystemEvent); 8] = [
    ("pause", SystemEvent::Pause),
    ("resume", SystemEvent::Resume),
    ("lock", SystemEvent::Lock),
    ("terminate", SystemEvent::Terminate),
    ("menu restart", SystemEvent::RestartRoom),
    ("menu map", SystemEvent::RoomMap),
    ("menu x-ray on", SystemEvent::XRay(true)),
    ("menu x-ray off", SystemEvent::XRay(false)),
];
