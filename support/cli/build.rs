//! Compiles `Source` into the command, so that an installed `warren` needs no other file.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use anyhow::Result;

fn embed() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let source = warren_assets::source_dir();
    println!("cargo::rerun-if-changed={}", source.display());
    fs::write(out.join("assets.bin"), warren_assets::build(&source)?)?;

    let mut table = String::new();
    for sample in warren_assets::samples(&source)? {
        let (file, rate) = (format!("{}.pcm", sample.name), sample.rate);
        let bytes: Vec<u8> = sample.pcm.into_iter().flat_map(i16::to_le_bytes).collect();
        fs::write(out.join(&file), bytes)?;
        writeln!(
            table,
            "Sample {{ rate: {rate}, pcm: include_bytes!({file:?}) }},"
        )?;
    }
    Ok(fs::write(out.join("samples.rs"), format!("&[\n{table}]"))?)
}

fn main() -> ExitCode {
    let failed = |error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    };
    embed().map_or_else(failed, |()| ExitCode::SUCCESS)
}
