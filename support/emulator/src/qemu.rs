//! Runs the board's firmware, and a program with it, on QEMU's Cortex-M7.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use warren_bundle::run_within;
use warren_standin::{Crash, JOB_ADDRESS, Job, Outcome, Script};

use crate::plugin::{Counted, Watch};
use crate::program::Program;

/// Where a first Playdate's memory starts, and somewhere with other high and low bits. The later
/// Playdate's 0x90000000 is not memory on this board.
pub const LOAD_ADDRESSES: [u32; 2] = [0x6000_0000, 0x2001_2340];

/// Of the 4 MB that there are at each address.
const MOST_BYTES: usize = (4 << 20) - 0x2_0000;

const QEMU: &str = "qemu-system-arm";
const HOW_TO_INSTALL: &str =
    "running pdex.bin needs QEMU (on Debian, `apt install qemu-system-arm`)";

/// QEMU's major version.
pub fn version() -> Result<u32> {
    let output = Command::new(QEMU).arg("--version").output();
    let output = output.context(HOW_TO_INSTALL)?;
    let text = String::from_utf8_lossy(&output.stdout);
    let mut words = text.split([' ', '.']);
    (words.find_map(|word| word.parse().ok())).context("QEMU does not give its version")
}

/// Plays the script. The plugin's counts come back too, if it was given something to watch.
pub fn run(
    firmware: &Path,
    program: &Program,
    base: u32,
    script: Script,
    watch: Option<&Watch<'_>>,
) -> Result<(Result<Outcome, Crash>, Option<Counted>)> {
    // Only there to end a program that hangs, so generous enough for a busy computer.
    let limit = Duration::from_secs(120) + Duration::from_millis(20) * script.actions.len() as u32;
    let job = Job {
        base,
        size: program.image.len() as u32,
        entry: program.entry,
        script,
    };
    let job = postcard::to_extend(&job, Vec::new())?;
    let job = [&(job.len() as u32).to_le_bytes()[..], &job].concat();

    let folder = tempfile::tempdir()?;
    let mut qemu = Command::new(QEMU);
    qemu.current_dir(&folder)
        .args(["-machine", "mps2-an500", "-display", "none"])
        .args(["-monitor", "none", "-serial", "none", "-nic", "none"])
        .args(["-semihosting", "-icount", "shift=10,sleep=off", "-kernel"])
        .arg(firmware);
    let loads = [
        ("program", base, program.loaded_at(base)?),
        ("job", JOB_ADDRESS, job),
    ];
    for (name, address, bytes) in loads {
        ensure!(bytes.len() <= MOST_BYTES, "the {name} is too large to load");
        fs::write(folder.path().join(name), bytes)?;
        let loader = format!("loader,file={name},addr={address:#x},force-raw=on");
        qemu.args(["-device", &loader]);
    }
    if let Some(watch) = watch {
        qemu.args(watch.prepare(folder.path())?);
    }
    // QEMU always warns that the board's network card has no cable.
    let log = folder.path().join("log");
    run_within(qemu.stderr(fs::File::create(&log)?), limit).with_context(|| {
        let said = fs::read_to_string(&log).unwrap_or_default();
        let advice = watch.map_or(
            HOW_TO_INSTALL,
            |_| "QEMU cannot run the cache model's plugin",
        );
        format!("{said}{advice}")
    })?;
    let outcome = fs::read(folder.path().join("outcome")).context("the board wrote nothing")?;
    let outcome = postcard::from_bytes(&outcome).context("the board's report is damaged")?;
    let counted = watch.map(|_| Counted::read(folder.path()));
    Ok((outcome, counted.transpose()?))
}
