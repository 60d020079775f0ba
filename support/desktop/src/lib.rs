//! The desktop shell: it plays any [`Playable`](warren::platform::Playable) in a window, with sound
//! and saves, and records and runs its replays.
//!
//! A game's program is one call of [`main()`], and its tests call [`Embedded::run_replay`]. The rest
//! is for the `warren` command, and may change with it.

// Its `println!` and `eprintln!` replace the standard ones, which panic when a write fails.
#[macro_use]
extern crate warren_files;

mod audio;
mod command_line;
mod data_folder;
mod embedded;
mod output;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod window;

pub use command_line::main;
pub use embedded::Embedded;
pub use warren_replay::{GameRunner, MemoryStorage, Replay, Step};
#[doc(hidden)]
pub use {command_line::run_command, embedded::Sample, output::Overwrite};
