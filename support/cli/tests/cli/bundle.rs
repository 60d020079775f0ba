//! `pdx` and `simulator`, as far as they go with no compiler or SDK.

use std::fs;

use crate::Desk;

fn desk_with_bundle() -> Desk {
    let desk = Desk::new();
    fs::create_dir(desk.path("My Game.pdx")).unwrap();
    for name in ["pdex.bin", "pdex.so", "warren.assets"] {
        desk.write(&format!("My Game.pdx/{name}"), name);
    }
    desk
}

#[test]
fn pdx_outside_a_checkout_says_what_it_needs() {
    let said = Desk::new().fails(&["pdx"]);
    assert!(said.contains("`warren new NAME`"), "{said}");
}

#[test]
#[cfg(target_os = "linux")]
fn simulator_hands_the_bundle_to_the_sdk_or_says_where_to_get_one() {
    let desk = desk_with_bundle();
    let simulator = |sdk: &str| {
        let mut command = desk.warren(&["simulator", "My Game.pdx"]);
        command.env("HOME", desk.path(""));
        command.env("PLAYDATE_SDK_PATH", sdk).output().unwrap()
    };
    let said = String::from_utf8(simulator("").stderr).unwrap();
    assert!(said.contains("https://play.date/dev/"), "{said}");

    fs::create_dir_all(desk.path("sdk/bin")).unwrap();
    std::os::unix::fs::symlink("/bin/ls", desk.path("sdk/bin/PlaydateSimulator")).unwrap();
    let listed = simulator("sdk").stdout;
    assert_eq!(listed, b"pdex.bin\npdex.so\nwarren.assets\n");
}
