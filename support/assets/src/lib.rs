//! Turns the pictures, sounds and rooms of Windup Warren into the bytes that the game reads.

mod music;
mod sounds;

pub use sounds::{Sample, samples};

/// The project's `Source` folder.
pub fn source_dir() -> std::path::PathBuf {
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../Source").into() // SCAFFOLD
}

/// The archive that the game reads.
pub fn build(source_dir: &std::path::Path) -> anyhow::Result<Vec<u8>> {
    music::compile(source_dir) // SCAFFOLD: belongs in the archive as the entry "music"
}
