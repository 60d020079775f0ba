//! What the build script made of `Source`.

use crate::audio::Sample;

/// The archive of rooms, pictures and music.
pub static ASSETS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/assets.bin"));

/// The recordings, in the order of [`warren::game::SAMPLES`].
pub static SAMPLES: &[Sample] = include!(concat!(env!("OUT_DIR"), "/samples.rs"));
