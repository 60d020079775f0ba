//! Runs a game's built bundle. Its Simulator library is loaded on the desktop, and its `pdex.bin` on
//! QEMU's Cortex-M7, each against the same stand-in for the Playdate's C API. The desktop build of
//! the game says what both should have done.
//!
//! This is the working part of `warren emulate`, and may change with it.

// Its `println!` and `eprintln!` replace the standard ones, which panic when a write fails.
#[macro_use]
extern crate warren_files;

mod desktop;
mod figures;
mod firmware;
mod library;
mod measure;
mod plugin;
mod profile;
mod program;
mod qemu;
mod report;
mod rig;
mod sampling;
mod script;
mod symbols;

pub use desktop::{Expected, Place};
pub use figures::{Figures, Spread};
pub use profile::{Counts, Profile};
pub use qemu::LOAD_ADDRESSES;
pub use report::{Arguments, MOST_STACK, report};
pub use rig::Rig;
pub use symbols::Symbols;
