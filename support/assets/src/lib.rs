//! Turns a game's `Source` folder into the bytes that the game reads. A game's build script is one
//! call of [`embed()`].

mod archive;
mod embed;
mod folder;
mod images;
mod maps;
mod music;
mod picture;
mod rooms;
mod sounds;

use std::path::{Path, PathBuf};

pub use embed::{embed, embed_with};
pub use folder::all_sounds;
pub use maps::MapNotes;
pub use picture::Picture;
#[doc(hidden)]
pub use rooms::RoomFileName;
pub use sounds::{Sample, samples};

/// The `Source` folder of the `warren` package that this was built with.
pub fn source_dir() -> PathBuf {
    Path::new(warren::game::internals::PACKAGE_DIR).join("Source")
}

/// The archive of any game: the pictures in `images` and the maps in `maps`. Either folder may be
/// missing. The same files always give the same bytes.
pub fn build_images_and_maps(source_dir: &Path, notes: &mut MapNotes) -> anyhow::Result<Vec<u8>> {
    let mut entries = archive::Entries::default();
    if source_dir.join("images").exists() {
        images::add(&mut entries, &source_dir.join("images"), "images")?;
    }
    maps::add(&mut entries, &source_dir.join("maps"), notes)?;
    entries.into_bytes()
}

/// Windup Warren's archive, which has its music and rooms as well as its pictures. The same files always give the same bytes.
pub fn build(source_dir: &Path) -> anyhow::Result<Vec<u8>> {
    let mut entries = archive::Entries::default();
    images::add(&mut entries, &source_dir.join("images"), "images")?;
    let samples = samples(source_dir)?;
    entries.add("music".into(), music::compile(source_dir, &samples)?)?;
    entries.add("envelopes".into(), sounds::envelopes(&samples))?;
    rooms::add(&mut entries, &source_dir.join("rooms"))?;
    entries.into_bytes()
}

/// Where this package's files were when it was built. `warren new` copies its source from there.
#[doc(hidden)]
pub const PACKAGE_DIR: &str = env!("CARGO_MANIFEST_DIR");
