//! Reads, writes and runs replays of Windup Warren.
//!
//! The game is deterministic, so its input is all there is to record. A [`Replay`] holds that
//! input, a [`Runner`] feeds it to the game with no window, and [`png()`] and [`Gif`] show what came
//! of it.
//!
//! ```
//! use warren_replay::Replay;
//!
//! let replay = Replay::parse("hop.replay", b"warren-replay 1\n50 - 0\n12 RA 4.5\n")?;
//! assert_eq!(replay.frames(), 62);
//! # anyhow::Ok(())
//! ```

mod picture;
mod read;
mod replay;
mod runner;
mod storage;
mod words;
mod write;

pub use picture::{Gif, is_white, png};
pub use replay::{Replay, Step};
pub use runner::Runner;
pub use storage::MemoryStorage;
pub use warren_files::decode_text_lossy as decode_text;
pub use words::BUTTONS;
