//! For build scripts: compiles `Source` into files that `warren_desktop::embedded!` includes.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;

use crate::folder::all_sounds;

/// Compiles the pictures, maps and sounds in the package's `Source` folder, and has Cargo do so
/// again when one changes. A file that cannot be used fails the build, with its name and the cause.
pub fn embed() {
    embed_with(Path::new("Source"), crate::build_images_and_maps);
}

/// Like [`embed()`], from another folder and with another way to build the archive.
pub fn embed_with(source_dir: &Path, build: fn(&Path) -> Result<Vec<u8>>) {
    println!("cargo::rerun-if-changed={}", source_dir.display());
    if let Err(error) = write_files(source_dir, build) {
        for line in format!("{error:#}").lines() {
            println!("cargo::error={line}");
        }
    }
}

fn write_files(source_dir: &Path, build: fn(&Path) -> Result<Vec<u8>>) -> Result<()> {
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
