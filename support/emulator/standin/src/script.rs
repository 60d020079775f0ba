//! What a run is given: the files, and all that the player and the system will do.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

/// Each file's bytes, by its path.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The system's events, numbered from crankstart's bindings rather than copied from the shell.
#[expect(missing_docs)]
pub mod event {
    use crankstart_sys::PDSystemEvent::*;

    pub const INIT: u32 = kEventInit as u32;
    pub const LOCK: u32 = kEventLock as u32;
    pub const UNLOCK: u32 = kEventUnlock as u32;
    pub const PAUSE: u32 = kEventPause as u32;
    pub const RESUME: u32 = kEventResume as u32;
    pub const TERMINATE: u32 = kEventTerminate as u32;
    pub const LOW_POWER: u32 = kEventLowPower as u32;
}

/// One run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Script {
    /// The bundle's files.
    pub bundle: Files,
    /// What is in the Data folder to begin with.
    pub data: Files,
    /// What the clock says.
    pub seconds: u32,
    /// What happens, from the first Init on.
    pub actions: Vec<Action>,
}

/// Something that the player or the system does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// Calls the update callback and refreshes the display.
    Frame(Controls),
    /// Sends an [`event`].
    Event(u32),
    /// Chooses the menu item with this title, first setting its checkmark if one is given.
    Choose(String, Option<bool>),
    /// Turns the crank by so many degrees while no frame is running.
    Turn(f32),
    /// From now on these file calls fail, and no others.
    Fail(Vec<FileCall>),
    /// From now on `geterr` returns null.
    HideErrors,
    /// From now on a read or a write moves at most this many bytes.
    Trickle(u32),
    /// Profiles the program, at one sample in so many instructions; 0 stops.
    SampleEvery(u32),
}

/// What the program finds when it asks, during one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// The buttons that are down.
    pub held: u8,
    /// Buttons that were pressed and let go again since the last frame.
    pub tapped: u8,
    /// Degrees turned since the last frame.
    pub crank: f32,
    /// Whether the crank is folded away.
    pub docked: bool,
    /// The system's setting.
    pub reduce_flashing: bool,
    /// How many seconds this frame's work seems to take.
    pub elapsed: f32,
    /// How many milliseconds more than 20 have passed since the last frame began.
    pub late_millis: u32,
}

/// A function of `playdate->file`.
#[expect(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileCall {
    Open,
    Close,
    Read,
    Write,
    Flush,
    Seek,
    Tell,
    Stat,
    List,
    MakeFolder,
    /// `open`, but only to read the Data folder.
    OpenData,
    /// `read`, but only from the Data folder.
    ReadData,
}

/// Where the emulated board finds its [`Job`]: a `u32` length, then postcard's encoding.
pub const JOB_ADDRESS: u32 = 0x60c0_0000;

/// A run on the emulated board, with the program already in its memory.
#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    /// Where the program was loaded.
    pub base: u32,
    /// The size of its image.
    pub size: u32,
    /// Its entry point, from `base`.
    pub entry: u32,
    /// What to play to it.
    pub script: Script,
}
