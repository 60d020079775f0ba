//! What every command that writes a file does about inputs, other files and standard output.

use std::fs;

use crate::Desk;

const SHORT: &str = "warren-replay 1\n5 - 0\n";
const CASE: &str =
    r#"{"name": "a", "tile": 8, "map": ["."], "box": [0, 0, 4, 4], "moves": [[1, 0]]}"#;

/// The starter rooms with their tileset, a replay and a collision case.
pub fn with_sources() -> Desk {
    let desk = Desk::new();
    for name in ["starter.tmx", "starter.ldtk", "warren.tsx", "warren.png"] {
        let source = warren_assets::source_dir().join("rooms").join(name);
        desk.write(name, fs::read(source).unwrap());
    }
    let marked = String::from_utf8(desk.read("starter.tmx")).unwrap();
    desk.write("plain.tmx", marked.replace("warren_room", "other"));
    desk.write("r.replay", SHORT);
    desk.write("cases.jsonl", CASE);
    desk
}

/// Each command that writes a file, without the file's name, and how that file starts.
pub const WRITERS: [(&str, &[u8]); 7] = [
    ("inspect starter.tmx --png", b"\x89PNG"),
    ("pack starter.tmx -o", b"WWRM"),
    ("pack plain.tmx --world -o", b"WWRW"),
    ("pack-set --name Set starter.tmx -o", b"WW"),
    ("replay r.replay --png", b"\x89PNG"),
    ("replay r.replay --gif", b"GIF89a"),
    ("replay r.replay --wav", b"RIFF"),
];

pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn a_source_is_written_over_only_by_force() {
    for (command, cause) in [
        ("inspect starter.ldtk --png warren.png", "names it"),
        ("inspect starter.tmx --png ./warren.png", "names it"),
        ("pack starter.tmx -o warren.png", "names it"),
        ("pack-set --name A starter.tmx -o warren.png", "names it"),
        (
            "replay r.replay --room starter.tmx --png warren.png",
            "names it",
        ),
        ("pack starter.tmx -o r.replay", "is not a packed map"),
        ("replay r.replay --gif starter.tmx", "is not a GIF"),
        ("replay r.replay --gif warren.png", "is not a GIF"),
        ("replay r.replay --wav warren.tsx", "is not a WAV"),
        ("replay r.replay --png cases.jsonl", "is not a PNG"),
    ] {
        let (desk, mut command) = (with_sources(), words(command));
        let victim = *command.last().unwrap();
        let before = desk.read(victim);
        let said = desk.fails(&command);
        assert!(
            [victim, cause, "--force"]
                .iter()
                .all(|part| said.contains(part)),
            "{said}"
        );
        assert!(desk.read(victim) == before, "{command:?}");
        command.push("--force");
        desk.succeeds(&command);
        assert!(desk.read(victim) != before, "{command:?}");
    }
}

#[test]
fn emulate_keeps_off_the_pictures_of_the_game_that_it_builds() {
    let desk = with_sources();
    desk.succeeds(&["new", "moth"]);
    let card = desk.read("moth/Source/launcher/card.png");
    let mut emulate = desk.warren(&words("emulate ../r.replay --png Source/launcher/card.png"));
    let output = emulate.current_dir(desk.path("moth")).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains("one of the game's sources"), "{said}");
    assert!(desk.read("moth/Source/launcher/card.png") == card);
}

#[test]
fn every_picture_that_a_map_names_is_kept() {
    let desk = with_sources();
    let names = ["tile.png", "sky.png", "note.PNG"];
    names
        .iter()
        .for_each(|name| desk.write(name, desk.read("warren.png")));
    desk.write(
        "map.tmx",
        r#"<map width="1" height="1" tilewidth="8" tileheight="8">
        <properties><property name="note" type="file" value="NOTE.png"/></properties>
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8">
        <tile id="0"><image source="tile.png" width="8" height="8"/></tile></tileset>
        <imagelayer name="sky"><image source=".\sky.png"/></imagelayer>
        <layer name="a"><data encoding="csv">1</data></layer></map>"#,
    );
    for name in names {
        let said = desk.fails(&["inspect", "map.tmx", "--png", name]);
        assert!(said.contains("names it"), "{said}");
    }
}

#[test]
fn a_recording_and_a_cases_picture_keep_off_other_files() {
    let desk = with_sources();
    let said = desk.fails(&["--record", "starter.tmx"]);
    assert!(said.contains("is not a replay"), "{said}");
    desk.write("a.png", "notes");
    let said = desk.fails(&words("trace cases.jsonl --png ."));
    assert!(
        said.contains("a.png") && said.contains("is not a PNG"),
        "{said}"
    );
    assert_eq!(desk.read("a.png"), b"notes");
}

#[test]
fn an_empty_file_and_an_earlier_output_are_replaced_without_a_word() {
    for (command, start) in WRITERS {
        let (desk, command) = (with_sources(), format!("{command} out"));
        desk.write("out", "");
        let run = || desk.warren(&words(&command)).output().unwrap();
        let first = run();
        assert!(
            first.status.success() && desk.read("out").starts_with(start),
            "{first:?}"
        );
        assert_eq!(run(), first);
    }
}

#[test]
fn nothing_is_written_unless_every_output_may_be() {
    let desk = with_sources();
    desk.succeeds(&words("replay r.replay --gif kept.gif"));
    let mut permissions = desk.path("kept.gif").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("kept.gif"), permissions).unwrap();
    for (gif, cause) in [
        ("starter.tmx", "is not a GIF"),
        ("new.tmx", "named like a Tiled or LDtk file"),
        ("kept.gif", "read-only"),
        ("./a.png", "two outputs"),
    ] {
        let said = desk.fails(&["replay", "r.replay", "--png", "a.png", "--gif", gif]);
        assert!(
            said.contains(cause) && !desk.path("a.png").exists(),
            "{said}"
        );
    }
    let said = desk.fails(&words("replay r.replay --png - --gif -"));
    assert!(said.contains("two outputs"), "{said}");
    for command in ["trace cases.jsonl --png -", "check starter.tmx --replays -"] {
        assert!(desk.fails(&words(command)).contains("needs a folder"));
    }
}

#[test]
fn standard_output_carries_the_file_alone_and_messages_go_to_standard_error() {
    let desk = with_sources();
    let names = if cfg!(unix) {
        &["-", "/dev/stdout"][..]
    } else {
        &["-"]
    };
    for (command, _) in WRITERS {
        let description = desk.succeeds(&words(&format!("{command} out --force")));
        for name in names {
            let mut command = desk.warren(&words(&format!("{command} {name}")));
            let piped = command.output().unwrap();
            assert!(
                piped.status.success() && piped.stdout == desk.read("out"),
                "{command:?}"
            );
            assert!(
                piped.stderr.ends_with(description.as_bytes()),
                "{command:?}"
            );

            let file = fs::File::create(desk.path("redirected")).unwrap();
            assert!(command.stdout(file).output().unwrap().status.success());
            assert!(desk.read("redirected") == desk.read("out"), "{command:?}");
        }
    }
    assert!(!desk.path("-").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_failure_to_print_is_an_error_with_its_cause() {
    let desk = with_sources();
    let full = || fs::File::create("/dev/full").unwrap();
    for command in [
        "inspect starter.tmx",
        "inspect starter.tmx --json",
        "inspect starter.tmx --png -",
        "pack starter.tmx -o -",
        "replay r.replay",
        "trace cases.jsonl",
        "--help",
        "--version",
    ] {
        let output = desk
            .warren(&words(command))
            .stdout(full())
            .output()
            .unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        let wanted =
            "error: cannot write to standard output: No space left on device (os error 28)\n";
        assert_eq!(
            (output.status.code(), &*said),
            (Some(1), wanted),
            "{command}"
        );
    }
    // With standard error full too, only the exit code can tell.
    let mut missing = desk.warren(&words("inspect missing.tmx"));
    assert_eq!(missing.stderr(full()).status().unwrap().code(), Some(1));
}
