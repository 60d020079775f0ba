//! What passes between a game and the shell that runs it: on the Playdate, in a window or in a test.
//!
//! A game implements [`Playable`]. It is given [`Input`] and [`SystemEvent`]s, and gives back a
//! [`Frame`] of pixels and [`Cues`] for sounds. It keeps a [`Save`] in its [`Storage`].

pub(crate) mod archive;
mod clock;
mod frame;
mod input;
mod playable;
mod save;
mod sound;
mod storage;
mod system;
mod virtual_crank;

pub use clock::{FRAME_RATE, FrameClock};
pub use frame::{FRAME_BYTES, Frame, HEIGHT, ROW_BYTES, Rows, WIDTH};
pub use input::{Buttons, Input};
pub use playable::{Playable, SaveImport};
pub use save::{Save, SaveError};
pub use sound::{Cue, Cues, VOICES};
pub use storage::{Storage, StorageError};
pub use system::{MENU_ITEMS, MenuItem, SystemEvent};
pub use virtual_crank::VirtualCrank;
