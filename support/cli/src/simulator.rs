//! `warren simulator`: opens the bundle in Panic's Simulator.

use std::path::PathBuf;

use anyhow::Result;
use warren_bundle::Sdk;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .pdx folder to open, instead of building one
    bundle: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    Sdk::find()?.simulate(&crate::pdx::named_or_built(arguments.bundle)?)
}
