//! Reads, writes and runs replays, of Windup Warren or of any [`Playable`](warren::platform::Playable).
//!
//! A game is deterministic, so its input is all there is to record. A [`Replay`] holds that
//! input, a [`GameRunner`] feeds it to the game with no window, and [`png()`] and [`Gif`] show what came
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

pub use picture::{Gif, hash_frame, is_white, png};
pub use replay::{Replay, Step};
pub use runner::GameRunner;
pub use storage::MemoryStorage;
pub use warren_files::decode_text_lossy as decode_text;
pub use words::BUTTONS;

/// A [`GameRunner`] of Windup Warren.
#[cfg(feature = "game")]
pub type Runner<'a, S = MemoryStorage> = GameRunner<warren::game::Game<'a>, S>;

/// Where this package's files were when it was built. `warren new` copies its source from there.
#[doc(hidden)]
pub const PACKAGE_DIR: &str = env!("CARGO_MANIFEST_DIR");
