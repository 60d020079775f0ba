//! What every command shares, and `warren` alone.

use crate::Desk;

const SHORT: &str = "warren-replay 1\n5 - 0\n";

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_films_a_demo() {
    let desk = Desk::new();
    let output = desk.warren(&[]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("no display"));
    assert!(String::from_utf8_lossy(&output.stdout).contains("windup-warren-demo.gif"));
    assert!(desk.read("windup-warren-demo.gif").starts_with(b"GIF89a"));
}

#[test]
fn the_demo_finishes_two_rooms() {
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/demo.replay");
    let outcome = Desk::new().succeeds(&["replay", demo]);
    assert!(
        outcome.contains("finished: 2 of ") && outcome.contains(" rooms\ncoins: 2\nfalls: 0"),
        "{outcome}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_recording_fails_and_spoils_nothing() {
    let desk = Desk::new();
    desk.write("old.replay", SHORT);
    assert!(
        desk.fails(&["--record", "old.replay"])
            .contains("no display")
    );
    assert_eq!(desk.read("old.replay"), SHORT.as_bytes());
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    desk.write("a.replay", SHORT);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = desk
        .warren(&["replay", "a.replay"])
        .stdout(writer)
        .output()
        .unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}

#[test]
fn an_output_that_cannot_be_written_is_named_and_leaves_nothing_behind() {
    let desk = Desk::new();
    desk.write("a.replay", SHORT);
    for (out, cause) in [
        ("no/a.png", "no folder no"),
        (".", "it is a folder"),
        ("./a.replay", "being read"),
    ] {
        let said = desk.fails(&["replay", "a.replay", "--png", out]);
        assert!(said.contains(out) && said.contains(cause), "{said}");
    }
    assert_eq!(desk.read("a.replay"), SHORT.as_bytes());
    assert_eq!(desk.path("").read_dir().unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn an_output_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::new();
    desk.write("a.replay", SHORT);
    desk.write("real.png", "");
    std::fs::set_permissions(desk.path("real.png"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.png", desk.path("link.png")).unwrap();
    desk.succeeds(&[
        "replay", "a.replay", "--png", "link.png", "--gif", "new.gif",
    ]);
    let mode = |name| desk.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert!(desk.path("link.png").is_symlink() && desk.read("real.png").starts_with(b"\x89PNG"));
    assert_eq!(
        (mode("real.png"), mode("new.gif")),
        (0o640, mode("a.replay"))
    );
}
