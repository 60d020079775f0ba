//! `warren emulate`: plays a replay to the current game's `pdex.bin`, and prints what it cost.

use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use warren_bundle::Project;
use warren_emulator::{Arguments, Expected};

use crate::pdx::current_project;

pub fn run(arguments: Arguments) -> Result<()> {
    let project = current_project()?;
    let replay = arguments.replay.clone();
    warren_emulator::report(&project, arguments, |_, _| {
        desktop_frames(&project, &replay)
    })
}

/// Has the game's own desktop program play the replay.
fn desktop_frames(project: &Project, replay: &Path) -> Result<Expected> {
    let mut cargo = warren_bundle::cargo();
    cargo.current_dir(project.root()).stderr(Stdio::inherit());
    cargo
        .args(["run", "--", "replay", "--frames"])
        .arg(std::path::absolute(replay)?);
    let output = cargo.output().context("cannot run cargo")?;
    ensure!(
        output.status.success(),
        "the desktop build could not play {}",
        replay.display()
    );
    Expected::from_frame_lines(&String::from_utf8_lossy(&output.stdout))
}
