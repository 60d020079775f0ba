//! `warren new`, as far as it goes with no compiler. `.ci/new-game` builds and runs what it writes.

use std::fs;

use crate::Desk;

#[test]
fn each_template_is_named_throughout_and_has_its_own_engine() {
    let desk = Desk::new();
    desk.succeeds(&["new", "moth_quest"]);
    desk.succeeds(&["new", "deep/Cave", "--top-down"]);
    for (folder, title, id) in [
        ("moth_quest", "Moth Quest", "moth-quest"),
        ("deep/Cave", "Cave", "cave"),
    ] {
        let files = warren_bundle::read_folder(&desk.path(folder)).unwrap();
        let text = |name: &str| String::from_utf8_lossy(&files[name]);
        assert!(text("pdxinfo").starts_with(&format!("name={title}\n")));
        assert!(text("pdxinfo").contains(&format!("bundleID=com.example.{id}\n")));
        assert!(text("src/lib.rs").contains(&format!("TITLE: &str = \"{title}\"")));
        assert!(files.contains_key("warren/support/pdex/Cargo.toml.in"));
        let engine = text("warren/Cargo.toml");
        assert!(engine.contains("[workspace.package]") && !engine.contains("[[example]]"));
        for name in files.keys() {
            assert!(
                !text(name).contains(env!("CARGO_MANIFEST_DIR")),
                "{name} names this computer"
            );
            let unfilled = ["{name}", "{title}", "{id}"]
                .iter()
                .any(|blank| text(name).contains(blank));
            assert!(!unfilled || name.starts_with("warren/"), "{name}");
        }
        let source = desk.path(folder).join("Source");
        let mut notes = warren_assets::MapNotes::default();
        warren_assets::build_images_and_maps(&source, &mut notes).unwrap();
        assert_eq!(notes.warnings, [""; 0]);
        assert!(!warren_assets::all_sounds(&source).unwrap().is_empty());
    }
    assert_ne!(
        desk.read("moth_quest/src/level.rs"),
        desk.read("deep/Cave/src/level.rs")
    );

    desk.succeeds(&["new", "other"]);
    let cards =
        ["moth_quest", "other"].map(|game| desk.read(&format!("{game}/Source/launcher/card.png")));
    assert!(cards[0] != cards[1], "the card shows the title");
}

#[test]
fn the_map_that_the_guide_spells_out_builds_with_no_warning() {
    let desk = Desk::new();
    desk.succeeds(&["new", "cave", "--top-down"]);
    let guide = String::from_utf8(desk.read("cave/warren/docs/your-game.md")).unwrap();
    let (_, rest) = guide.split_once("```xml\n").unwrap();
    let level = "cave/Source/maps/level.tmx";
    desk.write(level, rest.split_once("```").unwrap().0);

    let mut notes = warren_assets::MapNotes::default();
    warren_assets::build_images_and_maps(&desk.path("cave/Source"), &mut notes).unwrap();
    assert_eq!(notes.warnings, [""; 0]);
    let said = desk.succeeds(&["inspect", level]);
    assert!(said.contains("hero (id 1) at (18, 12)"), "{said}");
}

#[test]
fn a_folder_that_has_files_is_left_alone_and_an_empty_one_is_used() {
    let desk = Desk::new();
    fs::create_dir(desk.path("moth")).unwrap();
    desk.write("moth/.notes", "mine");
    desk.write("file", "mine");
    assert!(desk.fails(&["new", "moth"]).contains(".notes"));
    assert!(desk.fails(&["new", "file"]).contains("it is a file"));
    assert_eq!(fs::read_dir(desk.path("moth")).unwrap().count(), 1);

    fs::remove_file(desk.path("moth/.notes")).unwrap();
    let mut here = desk.warren(&["new", "."]);
    assert!(
        here.current_dir(desk.path("moth"))
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(desk.read("moth/pdxinfo").starts_with(b"name=Moth\n"));

    let mut replay = desk.warren(&["replay", "tests/finish.replay"]);
    let said = replay
        .current_dir(desk.path("moth"))
        .output()
        .unwrap()
        .stderr;
    assert!(
        String::from_utf8(said)
            .unwrap()
            .contains("cargo run -- replay")
    );
}

#[test]
fn a_name_that_will_not_do_is_refused_with_the_reason() {
    let desk = Desk::new();
    for (name, reason) in [
        ("my game", "' '"),
        ("café", "'é'"),
        ("2048", "start with a letter"),
        ("a-name-that-goes-on-and-on", "24 letters"),
        ("Warren", "package of that name"),
        ("warren_desktop", "engine's own"),
        ("windup-warren", "saves"),
        ("build", "Cargo"),
        ("COM1", "Windows"),
    ] {
        let said = desk.fails(&["new", name]);
        assert!(said.contains(name) && said.contains(reason), "{said}");
    }
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 0);
}
