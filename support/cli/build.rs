//! Compiles `Source` into the command, so that an installed `warren` needs no other file.

use std::process::ExitCode;

fn main() -> ExitCode {
    warren_assets::embed_with(&warren_assets::source_dir(), warren_assets::build)
}
