//! The `workshop` command. Run it from the top of a checkout.

// Its `println!` replaces the standard one, which panics when a write fails.
#[macro_use]
extern crate warren_files;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};
use warren_files::{Kind, Outputs, console, replace_file};
use warren_solver::search::{Explorer, Style, starts_along};
use warren_workshop::campaign::{self, Entry, winding_of};
use warren_workshop::inert::Inert;
use warren_workshop::pilot::{Pilot, commentary, enter};
use warren_workshop::{check, pictures, sheet};

/// Solves, checks, records and draws the campaign. Rooms are named by how their files' names
/// start: `2-3` is one room, `2` a chapter, and none at all every room.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Writes even over a source, a read-only file or a file of another kind
    #[arg(long, global = true)]
    force: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Plays a route of a room's plan, saying where everything is after each line
    Try {
        room: String,
        #[arg(default_value = "plain")]
        route: String,
        /// Draws the room at the start and after each line
        #[arg(long)]
        png: Option<PathBuf>,
    },
    /// Searches for a way out of a room, and prints it as a replay with a commentary
    Solve {
        room: String,
        /// Makes a thing inert first, such as "mover 1"
        #[arg(long)]
        without: Option<Inert>,
        /// Searches for a way out with the coin
        #[arg(long)]
        coin: bool,
        /// Also starts from all along the room's recorded replays, as the checks do
        #[arg(long)]
        along: bool,
        #[arg(long, default_value_t = 200_000)]
        states: usize,
    },
    /// Plays the rooms' plans into their replays
    Record { rooms: Vec<String> },
    /// Checks that the rooms are fair and forgiving, and have no shortcuts
    Check {
        rooms: Vec<String>,
        /// How many distinct states each search visits, unless it runs out
        #[arg(long, default_value_t = 200_000)]
        states: usize,
    },
    /// Chains the rooms' replays into tests/replays/campaign.replay
    Campaign,
    /// Draws a contact sheet of the rooms and, if none is named, of every other screen
    Sheet {
        png: PathBuf,
        rooms: Vec<String>,
        #[arg(long, default_value_t = 3)]
        columns: usize,
        #[arg(long, default_value_t = 1)]
        scale: usize,
    },
    /// Films the rooms' replays, one after another
    Gif {
        gif: PathBuf,
        rooms: Vec<String>,
        #[arg(long, default_value = "plain")]
        route: String,
        #[arg(long, default_value_t = 1)]
        scale: usize,
    },
}

fn main() -> ExitCode {
    let Arguments { command, force } = Arguments::parse();
    let outputs = Outputs::new(&[], force).with_sources(Path::new("Source"));
    console::finish(run(command, Path::new("."), outputs))
}

fn run(command: Command, root: &Path, mut outputs: Outputs) -> Result<()> {
    let assets = || warren_assets::build(&root.join("Source"));
    let one = |room: String| campaign::rooms(root, &[room]).map(|mut rooms| rooms.swap_remove(0));
    match command {
        Command::Try { room, route, png } => {
            let png = outputs.claim_optional(png.as_deref(), Kind::PNG)?;
            let entry = one(room)?;
            let mut pilot = Pilot::new(&entry.room, winding_of(&route));
            let mut stops = vec![1];
            let result = entry.plan()?.route(&route)?.iter().try_for_each(|line| {
                let result = pilot.obey(line);
                println!("{:<28} {}", line.label, pilot.describe());
                stops.push(pilot.inputs.len());
                result
            });
            println!("{:?}", pilot.play.tally());
            if let Some(png) = png {
                sheet::write(
                    &png,
                    &pictures::along(&assets()?, &entry.replay_of(&pilot.inputs), &stops)?,
                    4,
                    1,
                )?;
            }
            result
        }
        Command::Solve {
            room,
            without,
            coin,
            along,
            states,
        } => {
            let entry = one(room)?;
            let room = without.map_or(Ok(entry.room.clone()), |thing| thing.apply(&entry.room))?;
            let routes = ["plain", "coin"].into_iter().filter(|_| along);
            let leads: Vec<_> = routes.map(|it| entry.recorded(it)).collect::<Result<_>>()?;
            let result = Explorer::new(&room, &enter(&room), Style::Free, states)
                .find_exit(&starts_along(&leads), coin.then_some(true));
            let inputs = result.found.as_deref();
            print!(
                "{}",
                inputs.map_or("# no way out was found\n".into(), |it| entry
                    .replay_of(it)
                    .to_string())
            );
            print!("{}", commentary(&room, inputs.unwrap_or_default()));
            println!("# {} states", result.states);
            Ok(())
        }
        Command::Record { rooms } => campaign::rooms(root, &rooms)?
            .iter()
            .try_for_each(Entry::record),
        Command::Check { rooms, states } => check_all(&campaign::rooms(root, &rooms)?, states),
        Command::Campaign => {
            let replay = campaign::whole_game(&assets()?, &campaign::rooms(root, &[])?)?;
            let path = root.join("tests/replays/campaign.replay");
            replace_file(&path, replay.to_string().as_bytes())
        }
        Command::Sheet {
            png,
            rooms,
            columns,
            scale,
        } => {
            let png = outputs.claim(&png, Kind::PNG)?;
            let assets = assets()?;
            let mut frames = pictures::of_rooms(&assets, &campaign::rooms(root, &rooms)?)?;
            if rooms.is_empty() {
                frames.extend(pictures::of_screens(&assets)?);
            }
            sheet::write(&png, &frames, columns, scale)
        }
        Command::Gif {
            gif,
            rooms,
            route,
            scale,
        } => {
            let gif = outputs.claim(&gif, Kind::GIF)?;
            let film = pictures::film(&assets()?, &campaign::rooms(root, &rooms)?, &route, scale)?;
            gif.write(&film)
        }
    }
}

/// Checks rooms on every core, printing each one's figures or fault.
fn check_all(entries: &[Entry], states: usize) -> Result<()> {
    let (queue, failed) = (Mutex::new(entries.iter()), Mutex::new(Vec::new()));
    let next = || queue.lock().ok()?.next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, |cores| cores.get().min(4)) {
            scope.spawn(|| {
                while let Some(entry) = next() {
                    let result = check::check(entry, states);
                    if let (Err(_), Ok(mut failed)) = (&result, failed.lock()) {
                        failed.push(entry.name.as_str());
                    }
                    println!(
                        "{}: {}",
                        entry.name,
                        result.unwrap_or_else(|error| format!("FAILED: {error:#}"))
                    );
                }
            });
        }
    });
    let failed = failed
        .into_inner()
        .unwrap_or_else(|poisoned| poisoned.into_inner());
    println!(
        "rooms: {} passed, {} failed",
        entries.len() - failed.len(),
        failed.len()
    );
    ensure!(failed.is_empty(), "{} fell short", failed.join(", "));
    Ok(())
}
