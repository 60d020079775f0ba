//! Checks on the shape of the source. `.ci/run` runs them from the checkout's root.

mod api;
mod layers;

use std::path::Path;

use anyhow::{Result, bail, ensure};

const USAGE: &str = "usage: warren-checks layers | api RUSTDOC.json | list-api RUSTDOC.json";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let faults = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["layers"] => layers::faults(Path::new("src"))?,
        ["api", json] => api::faults(Path::new(json), Path::new("tests/api"))?,
        ["list-api", json] => {
            api::items(Path::new(json))?
                .iter()
                .for_each(|item| println!("{item}"));
            Vec::new()
        }
        _ => bail!(USAGE),
    };
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}
