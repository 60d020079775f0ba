//! `warren` with no command: plays the game.

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Result;
use warren::game::FRAME_RATE;
use warren_files::{Kind, Output, Outputs};
use warren_replay::{Replay, Runner};

use crate::data_folder::DataFolder;
use crate::embedded::ASSETS;
use crate::output::Overwrite;
use crate::replay;
use crate::window::{self, Window};

const DEMO: &[u8] = include_bytes!("../demo.replay");
const DEMO_GIF: &str = "windup-warren-demo.gif";
/// A recording is written this often, so that a crash loses little of it.
const STEPS_BETWEEN_WRITES: u32 = 10 * FRAME_RATE;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    window: window::Options,
    /// Record the play as a replay. It starts with no save, and your own is left alone
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Start the recording in this room, or in the Lab's yard, meadow or swarm
    #[arg(long, value_name = "ID", requires = "record")]
    room: Option<String>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(arguments: Arguments) -> Result<()> {
    if let Some(path) = &arguments.record {
        let output = arguments.overwrite.outputs(&[]).claim(path, Kind::REPLAY)?;
        return record(&arguments.window, arguments.room, &output);
    }
    match Window::open(&arguments.window) {
        Ok(window) => play(window),
        Err(error) => {
            eprintln!("note: {error:#}");
            film_demo()
        }
    }
}

fn fresh_seed() -> u32 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH);
    now.unwrap_or_default().as_micros() as u32
}

fn play(window: Window) -> Result<()> {
    let folder = DataFolder::find()?;
    println!("Saves and your own rooms go in {}\n", folder.path.display());
    let rooms = folder.rooms();
    let mut runner = Runner::start(ASSETS, fresh_seed(), folder)?;
    for room in &rooms {
        runner.game.add_room(&room.name, room.bytes.as_deref());
    }
    window.run(&mut runner, |_, _| {})
}

/// Plays with neither the save nor the player's rooms, as the replay will have neither.
fn record(options: &window::Options, room: Option<String>, output: &Output) -> Result<()> {
    let mut replay = Replay::default();
    (replay.seed, replay.room) = (fresh_seed(), room.map(|id| id.to_lowercase()));
    let mut runner = Runner::before(ASSETS, &replay)?;
    let window = Window::open(options)?;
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

fn film_demo() -> Result<()> {
    let demo = Replay::parse("the built-in demo", DEMO)?;
    let film = |folder: PathBuf| {
        let path = folder.join(DEMO_GIF);
        let gif = Outputs::new(&[], false).claim(&path, Kind::GIF)?;
        replay::write_gif(&demo, &gif, 1).map(|()| path)
    };
    let here = std::env::current_dir().map_err(Into::into).and_then(film);
    let path = here.or_else(|_| film(std::env::temp_dir()))?;
    println!("Played a demo into {} instead.", path.display());
    Ok(())
}
