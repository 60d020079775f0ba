//! Runs the built bundle. These tests need QEMU, and fail without it.

mod budgets;
mod cache;
mod events;
mod files;
mod heavy_rooms;
mod packing;
mod replays;
mod rewinding;
mod room_source;
mod sound;

use std::path::PathBuf;
use std::sync::LazyLock;

use warren::game::Game;
use warren_bundle::Project;
use warren_emulator::{Expected, LOAD_ADDRESSES, MOST_STACK, Rig};
use warren_replay::Replay;
use warren_standin::{Files, Outcome, Script};

static RIG: LazyLock<Rig> = LazyLock::new(|| Rig::build(&project()).unwrap());

/// From power-on into the first room, and a little way along it.
const INTO_A_ROOM: &str = "25 - 0\n5 A 0\n60 - 0\n5 A 0\n30 - 0\n5 A 0\n60 - 0\n20 R 2\n";

fn root() -> PathBuf {
    warren_assets::source_dir().parent().unwrap().to_owned()
}

fn project() -> Project {
    Project::around(&root()).unwrap()
}

/// What the desktop game does with `replay`, starting with the files `data`.
fn expect(replay: &Replay, data: Files) -> Expected {
    Expected::play::<Game<'_>>(RIG.assets(), replay, data).unwrap()
}

fn replay(lines: &str) -> Replay {
    Replay::parse("test", format!("warren-replay 1\n{lines}").as_bytes()).unwrap()
}

fn script(lines: &str) -> Script {
    RIG.script(&replay(lines)).unwrap()
}

fn desktop(lines: &str) -> Expected {
    expect(&replay(lines), Files::new())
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
