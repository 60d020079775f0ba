//! Runs other programs, with errors that name them.

use std::process::{Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

/// The `cargo` that this program was started by, or else the one on the path.
pub fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

fn name(command: &Command) -> String {
    command.get_program().display().to_string()
}

fn cannot_run(command: &Command) -> String {
    format!("cannot run {}", name(command))
}

fn check(command: &Command, status: ExitStatus) -> Result<()> {
    ensure!(status.success(), "{} failed ({status})", name(command));
    Ok(())
}

/// Runs a program to its end, letting it print.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_run(command))?;
    check(command, status)
}

/// What a program prints, less the space around it.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| cannot_run(command))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    check(command, output.status).with_context(|| complaint.trim().to_owned())?;
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// Runs a program, and ends it if it takes longer than `limit`.
pub fn run_within(command: &mut Command, limit: Duration) -> Result<()> {
    let spawned = command.stdin(Stdio::null()).spawn();
    let mut child = spawned.with_context(|| cannot_run(command))?;
    let start = Instant::now();
    while start.elapsed() < limit {
        if let Some(status) = child.try_wait()? {
            return check(command, status);
        }
        sleep(Duration::from_millis(20));
    }
    child.kill()?;
    child.wait()?;
    bail!("{} did not finish in {limit:?}", name(command))
}
