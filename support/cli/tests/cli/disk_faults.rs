//! Each command that writes, with its writing cut short, refused or raced. A limit on the size of
//! files stands in for a full disk, and for a kill at a known point: it works for any user.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Output, Stdio};

use warren::game::internals::PACKAGE_DIR;
use warren_bundle::read_folder;

use crate::Desk;
use crate::outputs::{WRITERS, with_sources, words};
use crate::rooms::corridor;
use crate::sideload::make_bundle;

/// The signal that ends a process when it writes past the limit.
const SIGXFSZ: i32 = 25;
/// The user `nobody`.
const NOBODY: u32 = 65534;

/// Each command, after it has been run once to write into the folder `disk`.
fn each_writer() -> impl Iterator<Item = (Desk, String)> {
    let files = WRITERS.map(|(command, _)| format!("{command} disk/out"));
    let folders = [
        "trace cases.jsonl --png disk",
        "check corridor.tmx --replays disk",
        "sideload Game.pdx --to disk",
    ]
    .map(String::from);
    files.into_iter().chain(folders).map(|command| {
        let (desk, rooms) = (with_sources(), format!("{PACKAGE_DIR}/Source/rooms/"));
        desk.write("corridor.tmx", corridor("A", "").replace(&rooms, ""));
        fs::create_dir_all(desk.path("disk/Games")).unwrap();
        make_bundle(&desk, "Game.pdx", "a.game", 2, &"sound".repeat(500));
        desk.succeeds(&words(&command));
        (desk, command)
    })
}

/// Runs a command that may write only 10 bytes to any file. `prelude` is shell code.
fn run_limited(desk: &Desk, prelude: &str, command: &str) -> Output {
    let script = format!("{prelude} exec prlimit --core=0 --fsize=10 \"$0\" {command}");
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
fn a_read_only_folder_is_an_error_and_changes_nothing() {
    let set_mode =
        |path: &_, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    // Root may write anywhere, so it runs a copy of the command as another user.
    let public = Desk::new();
    let is_root = public.path("").metadata().unwrap().uid() == 0;
    set_mode(&public.path(""), 0o755);
    let mut copy = Command::new("cp");
    copy.arg(env!("CARGO_BIN_EXE_warren")).arg(public.path(""));
    assert!(copy.status().unwrap().success());

    for (desk, command) in each_writer() {
        let (before, folders) = (disk(&desk), ["", "disk", "disk/Games"]);
        let set_modes = |mode| folders.map(|folder| set_mode(&desk.path(folder), mode));
        let mut warren = Command::new(public.path("warren"));
        warren.args(words(&command)).current_dir(desk.path(""));
        if is_root {
            warren.uid(NOBODY).gid(NOBODY);
        }
        set_modes(0o555);
        let output = warren.output().unwrap();
        set_modes(0o755);
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{command}: {said}");
        assert!(
            said.contains("disk/") && said.contains("Permission denied"),
            "{command}: {said}"
        );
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

#[test]
fn a_new_game_is_made_whole_or_not_at_all() {
    let desk = Desk::new();
    desk.succeeds(&["new", "whole/moth"]);
    let game = |folder| {
        let entries = desk.path(folder).read_dir().unwrap().count();
        (read_folder(&desk.path(folder)).unwrap(), entries)
    };
    let whole = game("whole/moth");

    let full = run_limited(&desk, "trap '' XFSZ;", "new full/moth");
    let said = String::from_utf8(full.stderr).unwrap();
    assert!(said.contains("full/moth: File too large"), "{said}");
    assert!(!desk.path("full").exists());

    let killed = run_limited(&desk, "", "new killed/moth");
    assert_eq!(killed.status.signal(), Some(SIGXFSZ));
    assert!(game("killed/moth").0.is_empty());
    desk.succeeds(&["new", "killed/moth"]);
    assert!(game("killed/moth") == whole);

    // As if killed while the finished files were being moved into place.
    let draft = desk.path("killed/moth/.warren-finished");
    fs::create_dir(&draft).unwrap();
    fs::rename(desk.path("killed/moth/src"), draft.join("src")).unwrap();
    assert!(desk.fails(&["new", "killed/moth"]).contains("has files"));
    assert!(game("killed/moth") == whole);

    let mut warren = desk.warren(&["new", "raced/moth"]);
    warren.stdout(Stdio::null()).stderr(Stdio::null());
    let running = [(); 3].map(|()| warren.spawn().unwrap());
    let mut codes = running.map(|mut child| child.wait().unwrap().code());
    codes.sort();
    assert_eq!(codes, [Some(0), Some(1), Some(1)]);
    assert!(game("raced/moth") == whole);
}
