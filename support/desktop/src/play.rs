//! Plays a game in a window, and records the play if asked.

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Result, bail};
use warren::platform::{FRAME_RATE, Playable};
use warren_files::{Kind, Output, Outputs};
use warren_replay::{GameRunner, Replay};

use crate::data_folder::DataFolder;
use crate::embedded::Embedded;
use crate::output::Overwrite;
use crate::replay;
use crate::window::{self, Window};

/// A recording is written this often, so that a crash loses little of it.
const STEPS_BETWEEN_WRITES: u32 = 10 * FRAME_RATE;

/// The options for playing.
#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    window: window::Options,
    /// Record the play as a replay. It starts with no save, and your own is left alone
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Start the recording in this room, level or scene
    #[arg(long, visible_alias = "level", value_name = "ID", requires = "record")]
    room: Option<String>,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// Plays until the window is closed. With no display, it makes a GIF of `demo` if there is one.
pub fn run<G: Playable<'static>>(
    embedded: Embedded,
    arguments: Arguments,
    demo: Option<&[u8]>,
) -> Result<()> {
    if let Some(path) = &arguments.record {
        let output = arguments.overwrite.outputs(&[]).claim(path, Kind::REPLAY)?;
        return record::<G>(embedded, &arguments.window, arguments.room, &output);
    }
    match (Window::open(embedded, &arguments.window), demo) {
        (Ok(window), _) => play::<G>(embedded, window),
        (Err(error), Some(demo)) => {
            eprintln!("note: {error:#}");
            write_demo::<G>(embedded, demo)
        }
        (Err(error), None) => {
            bail!("{error:#}\n`replay FILE --gif OUT` shows the game with no window")
        }
    }
}

fn fresh_seed() -> u32 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH);
    now.unwrap_or_default().as_micros() as u32
}

fn play<G: Playable<'static>>(embedded: Embedded, window: Window) -> Result<()> {
    let folder = DataFolder::find(&embedded.file_stem())?;
    let yours: String = G::DATA_FOLDERS
        .iter()
        .map(|name| format!(" and your own {name}"))
        .collect();
    println!("Saves{yours} go in {}\n", folder.path.display());
    let mut runner = GameRunner::<G, _>::start(embedded.assets, fresh_seed(), folder)?;
    window.run(&mut runner, |_, _| {})
}

/// Plays with an empty data folder, as the replay will.
fn record<G: Playable<'static>>(
    embedded: Embedded,
    options: &window::Options,
    room: Option<String>,
    output: &Output,
) -> Result<()> {
    let mut replay = Replay::default();
    (replay.seed, replay.room) = (fresh_seed(), room.map(|id| id.to_lowercase()));
    let mut runner = GameRunner::<G>::before(embedded.assets, &replay)?;
    let window = Window::open(embedded, options)?;
    let write = |replay: &Replay| output.write(replay.to_string().as_bytes());
    // A pipe cannot take back what it was sent, so it gets the replay once, at the end.
    let checkpoint = |replay: &Replay| {
        if output.is_file() {
            write(replay)
        } else {
            Ok(())
        }
    };
    // A path that cannot be written should be known before the play rather than after it.
    checkpoint(&replay)?;
    println!("Recording from a fresh start. Your save is left alone.\n");
    let mut steps = 0_u32;
    let played = window.run(&mut runner, |_, step| {
        replay.push(step);
        steps += 1;
        if steps.is_multiple_of(STEPS_BETWEEN_WRITES)
            && let Err(error) = checkpoint(&replay)
        {
            eprintln!("warning: {error:#}");
        }
    });
    write(&replay)?;
    println!(
        "\nRecorded {} frames in {}",
        replay.frames(),
        output.path().display()
    );
    played
}

fn write_demo<G: Playable<'static>>(embedded: Embedded, demo: &[u8]) -> Result<()> {
    let demo = Replay::parse("the built-in demo", demo)?;
    let write_in = |folder: PathBuf| {
        let path = folder.join(format!("{}-demo.gif", embedded.file_stem()));
        let gif = Outputs::new(&[], false).claim(&path, Kind::GIF)?;
        replay::write_gif::<G>(embedded, &demo, &gif, 1).map(|()| path)
    };
    let here = std::env::current_dir()
        .map_err(Into::into)
        .and_then(write_in);
    let path = here.or_else(|_| write_in(std::env::temp_dir()))?;
    println!("Played a demo into {} instead.", path.display());
    Ok(())
}
