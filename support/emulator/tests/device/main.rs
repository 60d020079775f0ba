//! Runs the built bundle. These tests need QEMU, and fail without it.

mod budgets;
mod events;
mod files;
mod packing;
mod replays;

use std::path::PathBuf;
use std::sync::LazyLock;

use warren_emulator::{Expected, LOAD_ADDRESSES, Rig};
use warren_replay::Replay;
use warren_standin::{Files, Outcome, Script};

/// A Playdate has about 10 KB, and the system's own functions need some.
const MOST_STACK: u32 = 6 * 1024;

static RIG: LazyLock<Rig> = LazyLock::new(|| Rig::build().unwrap());

/// From power-on into the first room, and a little way along it.
const INTO_A_ROOM: &str = "25 - 0\n5 A 0\n60 - 0\n5 A 0\n60 - 0\n20 R 2\n";

fn root() -> PathBuf {
    warren_assets::source_dir().parent().unwrap().to_owned()
}

fn replay(lines: &str) -> Replay {
    Replay::parse("test", format!("warren-replay 1\n{lines}").as_bytes()).unwrap()
}

fn script(lines: &str) -> Script {
    RIG.script(&replay(lines)).unwrap()
}

fn desktop(lines: &str) -> Expected {
    RIG.expect(&replay(lines), Files::new(), &[]).unwrap()
}

/// Runs pdex.bin, and checks that the Simulator's library does the same.
fn run(script: &Script) -> Outcome {
    let device = RIG.run_device(script, LOAD_ADDRESSES[0]).unwrap();
    assert!(
        device.stack <= MOST_STACK,
        "{} bytes of stack",
        device.stack
    );
    let library = RIG.run_library(script).unwrap();
    assert!(device.seen == library.seen, "the two binaries disagree");
    assert_eq!(device.console, library.console);
    device
}

#[track_caller]
fn assert_mentions(lines: &[String], words: &str) {
    let text = lines.concat();
    assert!(text.contains(words), "no `{words}` in {text:?}");
}
