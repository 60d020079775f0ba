//! What a run reports.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::Files;

/// All that a player could see, hear or keep. It must be the same on every machine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seen {
    /// A hash of the display after each frame.
    pub frames: Vec<u32>,
    /// Each sound file that the program asked for since Init, in order.
    pub samples: Vec<String>,
    /// Every sound that was played, in order.
    pub sounds: Vec<Played>,
    /// The Data folder at the end.
    pub data: Files,
}

/// A sample was started.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// How many frames came before.
    pub frame: u32,
    /// Which player, in the order that they were made.
    pub voice: u8,
    /// Its place in [`Seen::samples`].
    pub sample: u16,
    /// 1 is as recorded.
    pub rate: f32,
    /// From 0 to 1.
    pub volume: f32,
}

/// What one call of the program cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost {
    /// The program's own, without the stand-in's. The desktop does not count them.
    pub instructions: u32,
    /// Its misses in the model of the instruction cache. The emulator fills this in, if it was
    /// asked to count them.
    #[serde(skip)]
    pub misses: u32,
    /// Calls of `realloc` that asked for memory.
    pub allocations: u32,
    /// Rows sent to the display.
    pub rows: u32,
    /// Bytes read from files of the Data folder.
    pub bytes_read: u32,
}

/// What came of a script.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    /// Frames, sounds and saves.
    pub seen: Seen,
    /// The cost of each frame.
    pub frames: Vec<Cost>,
    /// The cost of each event and menu choice, Init first.
    pub events: Vec<Cost>,
    /// The display at the end.
    pub display: Vec<u8>,
    /// What the system's font has written since the screen was last cleared.
    pub text: Vec<String>,
    /// What was logged.
    pub console: Vec<String>,
    /// The menu at the end: each title, and its checkmark if it has one.
    pub menu: Vec<(String, Option<bool>)>,
    /// How often a sample player was given the sample that it already had.
    pub needless_set_samples: u32,
    /// The frames a second that were asked for.
    pub refresh_rate: f32,
    /// The most bytes of heap in use at once, with the samples that the system holds.
    pub heap: u32,
    /// The most bytes of stack that the program used. The desktop does not measure it.
    pub stack: u32,
    /// Each offset in the program at which the profiler found it, and how often.
    pub samples: Vec<(u32, u32)>,
    /// Why the stand-in ended the run early, if it did.
    pub refusal: Option<String>,
}

/// The emulated processor took a fault.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crash {
    /// How many frames came before.
    pub frame: u32,
    /// The faulting instruction's address, then the link register.
    pub addresses: [u32; 2],
    /// A panic's message, if there was one.
    pub message: String,
}
