//! The game on the desktop. `cargo run -- --help` lists what it can do.

use std::process::ExitCode;

fn main() -> ExitCode {
    warren_desktop::main::<game::Game>(warren_desktop::embedded!(game::TITLE))
}
