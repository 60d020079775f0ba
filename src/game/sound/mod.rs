//! Decides what is heard. The shells only play samples, so this layer turns the game's events and
//! the wanted tune into each frame's [`Cue`](crate::platform::Cue)s.
//!
//! ```text
//! room events, blips -> effects ------+
//! turns of the shaft -> shaft_voice --+-> limiter -> cues      (conductor joins them up)
//! tune, elapsed time -> sequencer ----+
//! ```

mod conductor;
mod effects;
mod limiter;
mod samples;
mod sequencer;
mod shaft_voice;
#[cfg(test)]
mod tests;
mod tune;

pub use conductor::{MUSIC_VOICES, Music, Sound, Volumes};
pub use effects::Blip;
pub use limiter::Envelope;
pub use samples::{SAMPLES, recorded_pitch};
pub use tune::{Chord, Note, TUNE_VOICES, Tune};
