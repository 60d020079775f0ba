//! Checks that a system does the work, then times it and counts its instructions.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;

use crate::systems::{Entrant, Kind, System};
use crate::work::{Scene, Work};

/// An overlap of up to this many pixels is not held against a system.
const SLACK: f32 = 0.1;

pub struct Figures {
    pub name: &'static str,
    pub kind: Kind,
    /// Each is for one move of one box.
    pub nanoseconds: f64,
    pub instructions: Option<f64>,
    pub pixels: f64,
    /// The share of moves that ended inside a wall or, on the last step, inside another actor.
    pub in_walls: f64,
    pub in_actors: f64,
}

fn warmed<'w>(entrant: &Entrant, work: &'w Work) -> Box<dyn System + 'w> {
    let mut system = (entrant.load)(work);
    (0..work.steps / 2).for_each(|_| system.step());
    system
}

/// callgrind counts what runs inside the function of this name.
#[inline(never)]
pub fn measured_steps(system: &mut dyn System, steps: usize) {
    (0..steps).for_each(|_| system.step());
}

/// What callgrind is given to run.
pub fn run_once(entrant: &Entrant, work: &Work) {
    measured_steps(&mut *warmed(entrant, work), work.steps);
}

/// Measures every entrant. Their timed runs take turns, so that a busy spell falls on all alike.
pub fn measure(entrants: &[Entrant], work: &Work, count: bool) -> Result<Vec<Figures>> {
    const ROUNDS: usize = 9;
    let mut checked = entrants
        .iter()
        .map(|entrant| check(entrant, work))
        .collect::<Result<Vec<_>>>()?;
    for _ in 0..ROUNDS {
        for (entrant, (figures, end)) in entrants.iter().zip(&mut checked) {
            figures.nanoseconds = figures.nanoseconds.min(time(entrant, work, end)?);
        }
    }
    let mut all: Vec<_> = checked.into_iter().map(|(figures, _)| figures).collect();
    // Under callgrind the others would take many minutes over the largest crowd.
    for figures in all
        .iter_mut()
        .filter(|it| count && (it.kind == Kind::Ours || work.bodies.len() <= 1024))
    {
        let count = instructions(&["--once", &work.name, figures.name])?;
        figures.instructions = Some(count / work.moves() as f64);
    }
    Ok(all)
}

/// Nanoseconds a move, over enough runs that a small piece of work is timed as long as a large one.
fn time(entrant: &Entrant, work: &Work, end: &[[f32; 2]]) -> Result<f64> {
    const LEAST: Duration = Duration::from_millis(30);
    let (mut spent, mut moves) = (Duration::ZERO, 0);
    while spent < LEAST {
        let mut system = warmed(entrant, work);
        let start = ThreadTime::now();
        measured_steps(&mut *system, work.steps);
        spent += start.elapsed();
        moves += work.moves();
        ensure!(
            system.places() == end,
            "{} did other work when timed",
            entrant.name
        );
    }
    Ok(spent.as_nanos() as f64 / moves as f64)
}

/// Watches every step, and returns the figures so far and where the boxes ended.
fn check(entrant: &Entrant, work: &Work) -> Result<(Figures, Vec<[f32; 2]>)> {
    let mut system = warmed(entrant, work);
    let (mut places, mut pixels, mut in_walls) = (system.places(), 0.0, 0);
    let slack = if entrant.kind == Kind::Ours {
        0.001
    } else {
        SLACK
    };
    for _ in 0..work.steps {
        system.step();
        let before = std::mem::replace(&mut places, system.places());
        for (from, to) in before.iter().zip(&places) {
            pixels += f64::from((to[0] - from[0]).abs() + (to[1] - from[1]).abs()) / 2.0;
            in_walls += usize::from(work.is_in_wall(*to, slack));
        }
    }
    let crowded = |&&at: &&[f32; 2]| {
        work.scene == Scene::Crowd
            && places
                .iter()
                .filter(|&&other| work.overlap(at, other, slack))
                .count()
                > 1
    };
    let watched = (work.steps * places.len()) as f64;
    let figures = Figures {
        name: entrant.name,
        kind: entrant.kind,
        nanoseconds: f64::INFINITY,
        instructions: None,
        pixels: pixels / watched,
        in_walls: in_walls as f64 / watched,
        in_actors: places.iter().filter(crowded).count() as f64 / places.len() as f64,
    };
    let (name, faults) = (entrant.name, figures.in_walls + figures.in_actors);
    let asked = f64::from(work.bodies[0].velocity[0].abs());
    ensure!(
        figures.pixels > asked / 4.0,
        "{name} hardly moved in {}",
        work.name
    );
    let tolerated = match entrant.kind {
        Kind::Ours => 0.0,
        Kind::Peer => 0.1,
        // Polling only the destination is known to fail at over a tile a step.
        Kind::Baseline => {
            if asked > 8.0 {
                1.0
            } else {
                0.1
            }
        }
    };
    ensure!(
        faults <= tolerated,
        "{name} left {:.1}% inside things in {}",
        faults * 100.0,
        work.name
    );
    Ok((figures, places))
}

/// Runs this program under callgrind, and leaves the profile beside it.
pub fn instructions(arguments: &[&str]) -> Result<f64> {
    let name = arguments[1..].join(" ");
    let program = std::env::current_exe()?;
    let profile = program.with_file_name(format!("callgrind {name}"));
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--toggle-collect=*measured_steps*"])
        .arg(format!("--callgrind-out-file={}", profile.display()))
        .arg(program)
        .args(arguments)
        .output()
        .context("cannot run valgrind: install it, or pass --no-counts")?;
    let log = String::from_utf8_lossy(&output.stderr);
    let count = log
        .lines()
        .find_map(|line| line.split_once("Collected : ")?.1.trim().parse().ok());
    count
        .filter(|&count| output.status.success() && count > 0.0)
        .with_context(|| format!("callgrind counted nothing for {name}:\n{log}"))
}
