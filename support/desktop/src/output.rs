//! The flag that every command with an output file shares.

use std::path::PathBuf;

use warren_files::Outputs;

/// Whether outputs may replace any file.
#[derive(clap::Args)]
#[group(skip)]
pub struct Overwrite {
    /// Write even over an input, a read-only file or a file of another kind
    #[arg(long)]
    force: bool,
}

impl Overwrite {
    /// The outputs of a command that reads `inputs`, which include every file that its input names.
    pub fn outputs(&self, inputs: &[PathBuf]) -> Outputs {
        Outputs::new(inputs, self.force)
    }
}
