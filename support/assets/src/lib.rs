//! Turns the pictures, sounds and rooms of Windup Warren into the bytes that the game reads.

mod archive;
mod images;
mod music;
mod picture;
mod rooms;
mod sounds;

use std::path::{Path, PathBuf};

pub use picture::Picture;
pub use sounds::{Sample, samples};

/// The `Source` folder of the `warren` package that this was built with.
pub fn source_dir() -> PathBuf {
    Path::new(warren::game::internals::PACKAGE_DIR).join("Source")
}

/// The archive that the game reads. The same files always give the same bytes.
pub fn build(source_dir: &Path) -> anyhow::Result<Vec<u8>> {
    let mut entries = archive::Entries::default();
    images::add(&mut entries, &source_dir.join("images"), "images")?;
    let samples = samples(source_dir)?;
    entries.add("music".into(), music::compile(source_dir, &samples)?)?;
    entries.add("envelopes".into(), sounds::envelopes(&samples))?;
    rooms::add(&mut entries, &source_dir.join("rooms"))?;
    entries.into_bytes()
}
