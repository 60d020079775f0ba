//! `warren check`: searches a room for ways out, and tells its maker what it found.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use warren::game::internals::{Room, RoomInput, Simulation};
use warren::platform::{FRAME_RATE, Input};
use warren_desktop::Overwrite;
use warren_files::{Kind, Outputs};
use warren_replay::Replay;
use warren_solver::dead_ends::test_dead_ends;
use warren_solver::search::{Explorer, Search, Style, starts_along};

use crate::room_files::read_rooms;

#[derive(clap::Args)]
pub struct Arguments {
    /// A Tiled map, an LDtk project, or a packed room or set
    file: PathBuf,
    /// One level of an LDtk project [default: all of them]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// How many states each search visits before it gives up; a million take about 1 GB of memory
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = clap::value_parser!(u32).range(1..=20_000_000))]
    states: u32,
    /// The folder for the replays of what is found [default: beside the room]
    #[arg(long, value_name = "FOLDER")]
    replays: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// One thing to find out about a room.
#[derive(Clone, Copy, PartialEq)]
enum Question {
    WithoutCoin,
    WithCoin,
    NoWinding,
    FlatOut,
    DeadEnds,
}

impl Question {
    /// Its label in the report, and the name of its replay.
    fn names(self, room: &Room) -> (&'static str, &'static str) {
        match self {
            Self::WithoutCoin if room.coin.is_none() => ("can be finished", "finish"),
            Self::WithoutCoin => ("can be finished without its coin", "finish"),
            Self::WithCoin => ("can be finished with its coin", "coin"),
            Self::NoWinding => ("falls to no winding", "no-winding"),
            Self::FlatOut => ("falls to cranking flat out", "flat-out"),
            Self::DeadEnds => ("has a dead end that is wrong", "dead-end"),
        }
    }

    fn applies_to(self, room: &Room) -> bool {
        match self {
            Self::WithCoin => room.coin.is_some(),
            Self::DeadEnds => !room.dead_ends.is_empty(),
            _ => true,
        }
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (file, mut inputs) = (&arguments.file, Vec::new());
    let rooms = read_rooms(file, arguments.level.as_deref(), &mut inputs)?;
    let folder = (arguments.replays.as_deref()).unwrap_or(file.parent().unwrap_or(Path::new("")));
    if arguments.replays.is_some() {
        ensure!(
            folder != Path::new("-"),
            "--replays gets a replay for each way out, so it needs a folder, not standard output"
        );
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    let mut outputs = arguments.overwrite.outputs(&inputs);
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut faults = Vec::new();
    for (number, packed) in (1..).zip(&rooms) {
        let stem = match rooms.len() {
            1 => stem.to_string(),
            _ => format!("{stem}-{number}"),
        };
        let mut check = Check {
            room: &packed.room,
            states: arguments.states as usize,
            replay_stem: folder.join(stem),
            outputs: &mut outputs,
            found: Vec::new(),
        };
        println!("{}", packed.room.name);
        let fault = check.run()?;
        faults.extend(fault.map(|fault| format!("\"{}\" {fault}", packed.room.name)));
    }
    ensure!(
        faults.is_empty(),
        "{}: {}",
        file.display(),
        faults.join("; ")
    );
    println!("To watch a replay: warren replay REPLAY --room ROOM --gif OUT.gif");
    Ok(())
}

struct Check<'c> {
    room: &'c Room,
    states: usize,
    /// The path of its replays, up to the dot before each one's name.
    replay_stem: PathBuf,
    outputs: &'c mut Outputs,
    /// The ways out found so far. Later searches also start from points along them.
    found: Vec<Vec<RoomInput>>,
}

impl Check<'_> {
    /// Asks each question and prints its answer. Returns what is wrong with the room, if anything.
    fn run(&mut self) -> Result<Option<&'static str>> {
        use Question::*;
        let (mut gave_up, mut wrong_dead_end) = (false, false);
        // The shortcuts come first, because one that is found also shows that there is a way out.
        for question in [NoWinding, FlatOut, WithoutCoin, WithCoin, DeadEnds] {
            if question.applies_to(self.room) {
                let search = self.ask(question)?;
                gave_up |= matches!(question, WithoutCoin | WithCoin) && !search.exhausted;
                wrong_dead_end |= question == DeadEnds && search.found.is_some();
                self.found.extend(search.found);
            }
        }
        Ok(match (self.found.is_empty(), gave_up) {
            (true, true) => Some(
                "may or may not have a way out: the search gave up, and a larger --states searches longer",
            ),
            (true, false) => Some("has no way out that the search can find"),
            _ => {
                wrong_dead_end.then_some("says that it is hopeless while it can still be finished")
            }
        })
    }

    fn ask(&mut self, question: Question) -> Result<Search> {
        let (label, name) = question.names(self.room);
        let mut path = self.replay_stem.clone().into_os_string();
        path.push(format!(".{name}.replay"));
        let output = self.outputs.claim(Path::new(&path), Kind::REPLAY)?;
        let search = self.search(question, &|states| {
            show_progress(label, states, self.states)
        });
        if std::io::stderr().is_terminal() {
            eprint!("\r{:79}\r", "");
        }
        let states = search.states;
        let answer = match &search.found {
            Some(inputs) => {
                let mut replay = Replay::default();
                (inputs.iter())
                    .for_each(|input| replay.hold(Input::new(input.buttons, input.crank), 1));
                output.write(replay.to_string().as_bytes())?;
                let seconds = inputs.len() as f64 / f64::from(FRAME_RATE);
                format!("yes, in {seconds:.1} s: {}", output.path().display())
            }
            None if question == Question::DeadEnds && states == 0 => {
                "unknown: the search reached none of them".into()
            }
            None if search.exhausted => {
                format!("no: all {states} states that the search can reach were tried")
            }
            None => format!("unknown: the search gave up after {} states", self.states),
        };
        println!("  {label:<34}{answer}");
        Ok(search)
    }

    fn takes_coin(&self, way: &[RoomInput]) -> bool {
        let mut simulation = Simulation::EMPTY;
        simulation.enter(self.room);
        for &input in way {
            simulation.step(self.room, input);
        }
        simulation.tally().coin
    }

    fn search(&self, question: Question, progress: &dyn Fn(usize)) -> Search {
        let mut start = Simulation::EMPTY;
        start.enter(self.room);
        let style = match question {
            Question::NoWinding => Style::NoWinding,
            Question::FlatOut => Style::FlatOut,
            _ => Style::Free,
        };
        let explorer = Explorer {
            progress,
            ..Explorer::new(self.room, &start, style, self.states)
        };
        let leads = if style == Style::Free {
            &self.found[..]
        } else {
            &[]
        };
        match question {
            Question::WithoutCoin | Question::WithCoin => {
                let coin = question == Question::WithCoin;
                match leads.iter().find(|way| self.takes_coin(way) == coin) {
                    Some(way) => Search {
                        found: Some(way.clone()),
                        states: 0,
                        exhausted: false,
                    },
                    None => explorer.find_exit(&starts_along(leads), Some(coin)),
                }
            }
            Question::NoWinding | Question::FlatOut => {
                explorer.find_exit(&starts_along(leads), None)
            }
            Question::DeadEnds => test_dead_ends(&explorer, leads).way_out,
        }
    }
}

/// On a terminal, rewrites one line. Elsewhere, prints a line at each quarter.
fn show_progress(label: &str, states: usize, most: usize) {
    let percent = |states: usize| states * 100 / most;
    let earlier = states.saturating_sub(Explorer::PROGRESS_STATES);
    if std::io::stderr().is_terminal() {
        eprint!("\r  {label:<34}searching: {states} of {most} states");
    } else if percent(states) / 25 > percent(earlier) / 25 && states < most {
        eprintln!("  {label:<34}searching: {states} of {most} states");
    }
}
