//! Builds the web page, and checks its WebAssembly module against the desktop game. It needs Node,
//! so it runs only when named: `cargo test --test web`. `tests/web` has the tests in a browser.

mod packing;

use std::fmt::Write;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::json;
use warren::game::Game;
use warren::platform::SystemEvent;
use warren_bundle::{Project, Site, build_site};
use warren_replay::{GameRunner, Replay, Step};

const MOST_BYTES: usize = 1_000_000;

static SITE: LazyLock<Site> =
    LazyLock::new(|| build_site(&Project::around(&root()).unwrap()).unwrap());

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .unwrap()
        .into()
}

/// What a script in `tests/web` prints, given the site and `input`.
fn node(script: &str, input: &serde_json::Value) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input.to_string()).unwrap();
    let mut node = Command::new("node");
    node.arg(root().join("tests/web").join(script))
        .arg(&SITE.folder);
    let output = node
        .stdin(File::open(&file).unwrap())
        .output()
        .expect("this test needs Node");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// A line for each frame, with its picture and its sounds, and then one for each saved file.
fn play_on_desktop(assets: &[u8], replay: &Replay) -> String {
    let mut runner = GameRunner::<Game>::before(assets, replay).unwrap();
    let mut lines = String::new();
    for step in replay.steps() {
        runner.step(step);
        if let Step::Frame(_) = step {
            write!(lines, "{:x}", md5::compute(runner.display())).unwrap();
            for cue in runner.cues() {
                let (rate, volume) = (cue.rate.to_bits(), cue.volume.to_bits());
                write!(lines, " {},{},{rate},{volume}", cue.voice, cue.sample).unwrap();
            }
            lines.push('\n');
        }
    }
    for (name, bytes) in &runner.storage.files {
        writeln!(lines, "{name} {:x}", md5::compute(bytes)).unwrap();
    }
    lines
}

fn play_in_node(replay: &Replay) -> String {
    let describe = |step| match step {
        Step::Frame(input) => json!({
            "buttons": input.buttons.bits(),
            "crank": f64::from(input.crank.to_bits()) / 65_536.0,
            "docked": input.docked,
            "reduceFlashing": input.reduce_flashing,
            "frameMicros": input.frame_micros,
            "missedFrames": input.missed_frames,
        }),
        Step::Event(event) => match SystemEvent::menu_choice(event) {
            Some((title, checked)) => json!({ "title": title, "checked": checked == Some(true) }),
            None => json!({ "event": format!("{event:?}").to_lowercase() }),
        },
    };
    let steps: Vec<_> = replay.steps().map(describe).collect();
    node(
        "play-replay.js",
        &json!({ "seed": replay.seed, "level": replay.room, "steps": steps }),
    )
}

#[test]
fn replays_give_the_same_frames_sounds_and_saves_as_on_the_desktop() {
    let assets = warren_assets::build(&root().join("Source")).unwrap();
    for name in ["campaign", "lab", "rewind", "system"] {
        let replay = Replay::load(root().join(format!("tests/replays/{name}.replay"))).unwrap();
        let (desktop, web) = (play_on_desktop(&assets, &replay), play_in_node(&replay));
        for (frame, (desktop, web)) in desktop.lines().zip(web.lines()).enumerate() {
            assert_eq!(web, desktop, "{name}.replay, frame {frame}");
        }
        assert_eq!(
            web.lines().count(),
            desktop.lines().count(),
            "{name}.replay"
        );
        println!("{name}.replay: the same in all {} frames", replay.frames());
    }
}

#[test]
fn the_zip_is_at_most_a_megabyte_and_has_the_page_at_its_top() {
    let zip = fs::read(&SITE.zip).unwrap();
    println!("web.zip: {} bytes", zip.len());
    for name in ["assets.bin", "sounds.bin"] {
        println!("{name}: {} bytes", SITE.files[name].len());
    }
    assert!(zip.len() <= MOST_BYTES, "{} bytes", zip.len());
    // In an entry's header, the name follows its own length and that of an empty extra field.
    let entry = b"\x0a\0\0\0index.html";
    assert!(zip.windows(entry.len()).any(|bytes| bytes == entry));
    assert!(warren_bundle::read_folder(&SITE.folder).unwrap() == SITE.files);
}
