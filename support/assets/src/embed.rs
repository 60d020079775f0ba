//! For build scripts: compiles `Source` into files that `warren_desktop::embedded!` includes.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;

use crate::folder::all_sounds;
use crate::maps::MapNotes;

/// Compiles the pictures, maps and sounds in the package's `Source` folder, and has Cargo do so
/// again when one changes. A file that cannot be used fails the build, with its name and the cause.
pub fn embed() {
    let mut notes = MapNotes::default();
    embed_with(Path::new("Source"), |source_dir| {
        crate::build_images_and_maps(source_dir, &mut notes)
    });
    for warning in notes.warnings {
        println!("cargo::warning={}", warning.replace(['\r', '\n'], " "));
    }
    // Relative paths, so that a copy of the game's folder does not watch the original's files.
    let here = Path::new(".").canonicalize().unwrap_or_default();
    for file in notes.files {
        let file = file.strip_prefix(&here).unwrap_or(&file);
        println!("cargo::rerun-if-changed={}", file.display());
    }
}

/// Like [`embed()`], from another folder and with another way to build the archive.
pub fn embed_with(source_dir: &Path, build: impl FnOnce(&Path) -> Result<Vec<u8>>) {
    println!("cargo::rerun-if-changed={}", source_dir.display());
    if let Err(error) = write_files(source_dir, build) {
        for line in format!("{error:#}").lines() {
            println!("cargo::error={line}");
        }
    }
}

fn write_files(source_dir: &Path, build: impl FnOnce(&Path) -> Result<Vec<u8>>) -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("warren.assets"), build(source_dir)?)?;

    let mut table = String::new();
    for (index, sample) in all_sounds(source_dir)?.into_iter().enumerate() {
        let (name, rate, file) = (sample.name, sample.rate, format!("sound-{index}.pcm"));
        let bytes: Vec<u8> = sample.pcm.into_iter().flat_map(i16::to_le_bytes).collect();
        fs::write(out.join(&file), bytes)?;
        writeln!(
            table,
            "Sample {{ name: {name:?}, rate: {rate}, pcm: include_bytes!({file:?}) }},"
        )?;
    }
    Ok(fs::write(out.join("sounds.rs"), format!("&[\n{table}]"))?)
}
