//! `warren emulate` for Windup Warren, which also compares its sounds and saves with the desktop's.

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use warren::game::Game;
use warren_bundle::Project;
use warren_emulator::{Arguments, Expected, report};

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let project = Project::around(Path::new(env!("CARGO_MANIFEST_DIR")));
    warren_files::console::finish(project.and_then(|project| {
        report(&project, arguments, |assets, replay| {
            Expected::play::<Game<'_>>(assets, replay, Default::default())
        })
    }))
}
