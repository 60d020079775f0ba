//! `warren new`: writes a small, complete game to start from.
//!
//! The game gets its own copy of the engine's source, which the build script has compiled into
//! this command. So it builds however `warren` was installed, and wherever it is moved to.

mod card;
mod folder;
mod name;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};

use name::Name;

/// Each file that a game may get: which of `common`, `platformer`, `top-down` and `engine` it
/// belongs to, its path in the game's folder, and its contents.
static FILES: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/new_game.rs"));

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to make. Its name is the game's
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// Start from a game that is seen from above, instead of a platformer
    #[arg(long)]
    top_down: bool,
}

pub fn run(Arguments { folder, top_down }: Arguments) -> Result<()> {
    let full_path = folder
        .canonicalize()
        .or_else(|_| std::path::absolute(&folder))?;
    let name = full_path.file_name().unwrap_or_default().to_string_lossy();
    let name = Name::new(&name).with_context(|| format!("a game cannot be named {name:?}"))?;
    let files = game_files(&name, if top_down { "top-down" } else { "platformer" })?;
    folder::write(&folder, &files)
        .with_context(|| format!("cannot make a game in {}", folder.display()))?;
    println!(
        "Made {title} in {folder}. From that folder:\n\n    \
         cargo run          plays it in a window\n    \
         warren sideload    puts it on a Playdate\n\n\
         Its README.md says where everything is.",
        title = name.title(),
        folder = folder.display()
    );
    Ok(())
}

fn game_files(name: &Name, template: &str) -> Result<BTreeMap<&'static str, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for &(part, path, bytes) in FILES {
        let bytes = match (path, str::from_utf8(bytes)) {
            _ if part == "engine" => bytes.to_vec(),
            _ if part != "common" && part != template => continue,
            ("Source/launcher/card.png", _) => card::with_title(bytes, &name.title())?,
            (_, Ok(text)) => name.fill(text).into_bytes(),
            (_, Err(_)) => bytes.to_vec(),
        };
        files.insert(path, bytes);
    }
    Ok(files)
}
