//! Does on the desktop what the Playdate's sample players do.

mod mixer;
mod speaker;

pub use mixer::{Mixer, RATE, VALUES_A_FRAME};
pub use speaker::Speaker;
