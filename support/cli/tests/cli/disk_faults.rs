//! Each command that writes, with its writing cut short or raced. A limit on the size of files
//! stands in for a full disk, and for a kill at a known point: it works for any user, root included.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output, Stdio};

use warren_bundle::read_folder;

use crate::Desk;
use crate::outputs::{WRITERS, with_sources, words};
use crate::sideload::make_bundle;

/// The signal that ends a process when it writes past the limit.
const SIGXFSZ: i32 = 25;

/// Each command, after it has been run once to write into the folder `disk`.
fn each_writer() -> impl Iterator<Item = (Desk, String)> {
    let files = WRITERS.map(|(command, _)| format!("{command} disk/out"));
    let folders = [
        "trace cases.jsonl --png disk",
        "sideload Game.pdx --to disk",
    ]
    .map(String::from);
    files.into_iter().chain(folders).map(|command| {
        let desk = with_sources();
        std::fs::create_dir_all(desk.path("disk/Games")).unwrap();
        make_bundle(&desk, "Game.pdx", "a.game", 2, &"sound".repeat(500));
        desk.succeeds(&words(&command));
        (desk, command)
    })
}

/// Runs a command that may write only 512 bytes to any file. `prelude` is shell code.
fn run_limited(desk: &Desk, prelude: &str, command: &str) -> Output {
    let script = format!("ulimit -c 0; ulimit -f 1; {prelude} exec \"$0\" {command}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_warren")]);
    shell.current_dir(desk.path("")).output().unwrap()
}

/// The folder's files, and how many entries it has, hidden ones included.
fn disk(desk: &Desk) -> (warren_bundle::Files, usize) {
    let disk = desk.path("disk");
    (
        read_folder(&disk).unwrap(),
        disk.read_dir().unwrap().count(),
    )
}

#[test]
fn a_write_that_runs_out_of_room_is_an_error_and_changes_nothing() {
    for (desk, command) in each_writer() {
        let before = disk(&desk);
        let output = run_limited(&desk, "trap '' XFSZ;", &command);
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{command}: {said}");
        assert!(
            said.contains("cannot write disk/") && said.contains("too large"),
            "{said}"
        );
        assert!(disk(&desk) == before, "{command}");
    }
}

#[test]
fn a_kill_in_mid_write_leaves_the_old_files_and_the_next_run_clears_up() {
    for (desk, command) in each_writer() {
        let before = disk(&desk);
        let output = run_limited(&desk, "", &command);
        assert_eq!(output.status.signal(), Some(SIGXFSZ), "{command}");
        assert!(disk(&desk).0 == before.0, "{command}");
        desk.succeeds(&words(&command));
        assert!(disk(&desk) == before, "{command}");
    }
}

#[test]
fn copies_that_run_at_once_all_succeed_and_leave_whole_files() {
    for (desk, command) in each_writer() {
        let before = disk(&desk);
        let mut warren = desk.warren(&words(&command));
        warren.stdout(Stdio::null()).stderr(Stdio::piped());
        for child in [(); 3].map(|()| warren.spawn().unwrap()) {
            let output = child.wait_with_output().unwrap();
            assert!(output.status.success(), "{command}: {output:?}");
        }
        assert!(disk(&desk) == before, "{command}");
    }
}
