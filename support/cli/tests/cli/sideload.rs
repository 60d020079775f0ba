//! `warren sideload --to`, with a folder for the Playdate's data disk.

use std::fs;
use std::process::Stdio;

use warren_bundle::{Files, read_folder};

use crate::Desk;

const INSTALLED: &str = "disk/Games/WindupWarren.pdx";

pub fn with_disk() -> Desk {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("disk/Games")).unwrap();
    desk
}

/// Makes a bundle of `files` sounds that each hold `contents`, and returns what should be installed.
pub fn make_bundle(desk: &Desk, folder: &str, id: &str, files: usize, contents: &str) -> Files {
    fs::create_dir_all(desk.path(&format!("{folder}/sounds"))).unwrap();
    let info = format!("name=The {id} game\r\nbundleID={id}\r\n");
    desk.write(&format!("{folder}/pdxinfo"), info);
    let sounds = (0..files).map(|index| format!("sounds/{index}.pda"));
    for name in sounds.chain(["pdex.bin".into(), "warren.assets".into()]) {
        desk.write(&format!("{folder}/{name}"), contents);
    }
    read_folder(&desk.path(folder)).unwrap()
}

fn sideload(bundle: &str) -> [&str; 4] {
    ["sideload", bundle, "--to", "disk"]
}

fn installed(desk: &Desk) -> Files {
    read_folder(&desk.path(INSTALLED)).unwrap()
}

#[test]
fn only_a_bundle_is_copied_and_only_to_a_data_disk() {
    let desk = Desk::new();
    let said = desk.fails(&sideload("Game.zip"));
    assert!(said.contains("Game.zip is not a Playdate bundle"), "{said}");
    make_bundle(&desk, "Game.pdx", "a.game", 1, "new");
    assert!(
        desk.fails(&sideload("Game.pdx"))
            .contains("has a Games folder")
    );
}

#[test]
fn a_bundle_is_installed_under_its_own_name() {
    let desk = with_disk();
    let ours = make_bundle(&desk, INSTALLED, "a.warren", 1, "ours");
    for (folder, typed, name) in [
        ("Other.pdx", "Other.pdx/", "Other.pdx"),
        ("My Game.PDX", "My Game.PDX", "My Game.pdx"),
        ("build", "build/sounds/..", "build.pdx"),
    ] {
        let other = make_bundle(&desk, folder, name, 1, "other");
        desk.succeeds(&sideload(typed));
        assert_eq!(
            read_folder(&desk.path("disk/Games").join(name)).unwrap(),
            other
        );
    }
    assert_eq!(installed(&desk), ours);
}

#[test]
fn a_game_is_replaced_only_by_one_with_its_bundle_id() {
    let desk = with_disk();
    let old = make_bundle(&desk, INSTALLED, "a.warren", 3, "old");
    for (id, shown) in [("b.other", "(b.other)"), ("", "(no bundleID)")] {
        make_bundle(&desk, "WindupWarren.pdx", id, 1, "other");
        let said = desk.fails(&sideload("WindupWarren.pdx"));
        let there = format!("{INSTALLED} already holds \"The a.warren game\" (a.warren)");
        assert!(said.contains(&there) && said.contains(shown), "{said}");
        assert_eq!(installed(&desk), old);
    }
    let new = make_bundle(&desk, "WindupWarren.pdx", "a.warren", 1, "new");
    desk.succeeds(&sideload("WindupWarren.pdx"));
    assert_eq!(installed(&desk), new);

    fs::remove_file(desk.path(INSTALLED).join("pdxinfo")).unwrap();
    assert!(
        desk.fails(&sideload("WindupWarren.pdx"))
            .contains("no bundleID")
    );
}

#[test]
fn a_game_that_an_interrupted_sideload_moved_aside_is_put_back_and_protected() {
    let desk = with_disk();
    let old = make_bundle(&desk, "disk/.WindupWarren.old", "a.warren", 1, "old");
    make_bundle(&desk, "WindupWarren.pdx", "b.other", 1, "other");
    assert!(
        desk.fails(&sideload("WindupWarren.pdx"))
            .contains("already holds")
    );
    assert_eq!(installed(&desk), old);
}

#[test]
fn a_second_copy_of_a_game_under_another_name_is_pointed_out() {
    let desk = with_disk();
    make_bundle(&desk, INSTALLED, "a.warren", 1, "old");
    make_bundle(&desk, "Beta.pdx", "a.warren", 1, "new");
    let said = desk.warren(&sideload("Beta.pdx")).output().unwrap().stderr;
    assert!(
        String::from_utf8(said)
            .unwrap()
            .contains("WindupWarren.pdx has the same bundleID")
    );
}

#[test]
fn sideloads_at_the_same_time_all_succeed_and_leave_one_whole_game() {
    let desk = with_disk();
    let folders = ["a", "b", "c", "d"].map(|version| format!("{version}/WindupWarren.pdx"));
    let versions = folders
        .each_ref()
        .map(|folder| make_bundle(&desk, folder, "a.warren", 40, folder));
    let running = folders.each_ref().map(|folder| {
        let mut command = desk.warren(&sideload(folder));
        command.stderr(Stdio::piped()).spawn().unwrap()
    });
    for child in running {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    assert!(versions.contains(&installed(&desk)));
    assert_eq!(desk.path("disk").read_dir().unwrap().count(), 1);
}
