//! `warren pdx`: builds the Playdate bundle of the game whose folder the command is run in.

use std::path::PathBuf;

use anyhow::{Context, Result};
use warren_bundle::{Bundle, Project, Sdk};

#[derive(clap::Args)]
pub struct Arguments {
    /// Have the SDK's compiler convert the program, pictures and sounds
    #[arg(long)]
    pdc: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let bundle = build(arguments.pdc.then(Sdk::find).transpose()?.as_ref())?;
    println!("{}\n{}", bundle.folder.display(), bundle.zip.display());
    eprintln!(
        "Put it on a Playdate with `warren sideload`, or upload the zip at \
         https://play.date/account/sideload/"
    );
    Ok(())
}

/// The bundle that the user named, or else one built just now.
pub fn named_or_built(named: Option<PathBuf>) -> Result<PathBuf> {
    named.map_or_else(|| Ok(build(None)?.folder), Ok)
}

/// The game whose folder the command is run in.
pub fn current_project() -> Result<Project> {
    Project::around(&std::env::current_dir().context("cannot tell which folder this is")?)
}

fn build(pdc: Option<&Sdk>) -> Result<Bundle> {
    warren_bundle::build(&current_project()?, pdc)
}
