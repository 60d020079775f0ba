//! `warren sideload`: puts the bundle on a Playdate.

use std::path::PathBuf;

use anyhow::Result;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .pdx folder to install under its own name, instead of building one
    bundle: Option<PathBuf>,
    /// The Playdate's serial port, if it is not found by itself
    #[arg(long)]
    port: Option<String>,
    /// The Playdate's mounted data disk. Without --port, only copy to it
    #[arg(long, value_name = "DIR")]
    to: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let bundle = crate::pdx::named_or_built(arguments.bundle)?;
    warren_bundle::sideload(&bundle, arguments.port.as_deref(), arguments.to.as_deref())
}
