//! A program of its own, which cargo runs in place of rustc so that a build repeats exactly.
//!
//! cargo hashes the full path of each crate outside the workspace into `-C metadata`. That decides
//! symbol names, and through them the order of the code, so two clones would build different
//! bytes. This gives rustc the crate's name and version instead.
//!
//! It also keeps the game's own folder out of panic messages. If cargo were given that flag, it
//! would build `core` again whenever the folder moved.

use std::env;
use std::process::{Command, ExitCode};

fn main() -> std::io::Result<ExitCode> {
    let mut arguments: Vec<_> = env::args_os().skip(1).collect();
    // Build scripts and macros have no `--target`, and are not shipped.
    if arguments.iter().any(|argument| argument == "--target") {
        let [name, version] = ["CARGO_PKG_NAME", "CARGO_PKG_VERSION"].map(env::var);
        let (name, version) = (name.unwrap_or_default(), version.unwrap_or_default());
        for argument in &mut arguments {
            if argument.as_encoded_bytes().starts_with(b"metadata=") {
                *argument = format!("metadata={name}-{version}").into();
            }
        }
        for (variable, alias) in [("WARREN_GAME_DIR", "game"), ("WARREN_ENGINE_DIR", "warren")] {
            if let Ok(folder) = env::var(variable) {
                arguments.push(format!("--remap-path-prefix={folder}={alias}").into());
            }
        }
    }
    let status = Command::new(&arguments[0]).args(&arguments[1..]).status()?;
    Ok(ExitCode::from(status.code().unwrap_or(1) as u8))
}
