//! Plays a replay to `pdex.bin` on an emulated Cortex-M7, and prints what its frames cost.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use warren_bundle::Project;
use warren_files::{Kind, Outputs};
use warren_replay::Replay;
use warren_standin::{Action, Outcome, Script};

use crate::desktop::{Expected, Place};
use crate::figures::Figures;
use crate::qemu::LOAD_ADDRESSES;
use crate::rig::Rig;

/// The most stack that a game should use, in bytes. A Playdate has about 10 KB, and the system's own
/// functions need some of it.
pub const MOST_STACK: u32 = 6 * 1024;

const WORST_FRAMES: usize = 8;
const HOTTEST_FUNCTIONS: usize = 25;

/// Plays a replay to pdex.bin on an emulated Cortex-M7, and prints what its frames cost.
#[derive(Parser)]
#[group(skip)]
pub struct Arguments {
    /// A replay that starts at power-on
    pub replay: PathBuf,
    /// Give a line to each room or level as well as each screen
    #[arg(long, visible_alias = "levels")]
    rooms: bool,
    /// List the functions that the instructions go to: in `all`, a screen, a level or a frame
    #[arg(long, value_name = "WHERE")]
    profile: Vec<String>,
    /// Write the display after the last frame
    #[arg(long, value_name = "OUT")]
    png: Option<PathBuf>,
    /// Write even over an input, a read-only file or a file of another kind
    #[arg(long)]
    force: bool,
}

/// Builds the game, plays the replay to its `pdex.bin` and prints the cost. It fails if the result
/// is not what `desktop` makes of the same assets and replay.
pub fn report(
    project: &Project,
    arguments: Arguments,
    desktop: impl FnOnce(&[u8], &Replay) -> Result<Expected>,
) -> Result<()> {
    let replay = Replay::load(&arguments.replay)?;
    ensure!(
        replay.frames() > 0,
        "{} has no frames",
        arguments.replay.display()
    );
    let mut outputs = Outputs::new(std::slice::from_ref(&arguments.replay), arguments.force);
    let png = outputs.claim_optional(arguments.png.as_deref(), Kind::PNG)?;
    let rig = Rig::build(project)?;
    let script = rig.script(&replay)?;
    let expected = desktop(rig.assets(), &replay)?;
    ensure!(
        expected.places.len() == replay.frames(),
        "the desktop build did not play every frame"
    );
    let outcome = rig.run_device(&script, LOAD_ADDRESSES[0])?;

    for line in &outcome.console {
        println!("console: {line}");
    }
    print_table(&outcome, &expected, arguments.rooms);
    print_worst(&outcome, &expected);
    println!(
        "\nstart-up {:>9} instructions",
        outcome.events[0].instructions
    );
    println!("stack    {:>9} bytes", outcome.stack);
    println!("heap     {:>9} bytes, with the samples", outcome.heap);
    println!("program  {:>9} bytes, with its statics", rig.program_size);
    for name in &arguments.profile {
        let wanted = |(frame, place): (usize, &Place)| {
            name == "all" || place.is(name) || name.parse() == Ok(frame)
        };
        let chosen: Vec<bool> = expected.places.iter().enumerate().map(wanted).collect();
        ensure!(chosen.contains(&true), "no frame is in `{name}`");
        println!("\nprofile of {name}\n share  a frame");
        print_profile(&rig, &script, &outcome, &chosen)?;
    }
    if let Some(png) = png {
        png.write(&warren_replay::png(outcome.display[..].try_into()?, 1)?)?;
    }
    if outcome.stack > MOST_STACK {
        eprintln!(
            "warning: the game used {} bytes of stack. A Playdate has about 10,000 and the system \
             needs some, so over {MOST_STACK} may crash it. Keep large values in the game's struct, \
             and change them in place",
            outcome.stack
        );
    }
    expected.check(&outcome.seen)?;
    println!(
        "\nAll {} frames are the same as the desktop's.",
        replay.frames()
    );
    Ok(())
}

fn print_table(outcome: &Outcome, expected: &Expected, rooms: bool) {
    let places = expected.places.iter();
    let screens: BTreeSet<&str> = places.clone().map(|place| &*place.screen).collect();
    let ids = places.filter_map(|place| place.level.as_deref().filter(|_| rooms));
    println!("{:32}{:>27}{:>18}", "", "instructions", "rows marked");
    println!(
        "{:24}  frames   median      99%      max  median  99%  max  allocations",
        ""
    );
    let names = ["all"].into_iter().chain(screens);
    for name in names.chain(ids.collect::<BTreeSet<_>>()) {
        if let Some(all) = Figures::over(outcome, expected, |at| name == "all" || at.is(name)) {
            let (work, rows) = (all.instructions, all.rows);
            println!(
                "{name:24}{:8}{:9}{:9}{:9}{:8}{:5}{:5}{:13}",
                all.frames,
                work.median,
                work.p99,
                work.max,
                rows.median,
                rows.p99,
                rows.max,
                all.allocations
            );
        }
    }
}

fn print_worst(outcome: &Outcome, expected: &Expected) {
    let mut frames: Vec<_> = outcome.frames.iter().enumerate().collect();
    frames.sort_by_key(|(_, cost)| Reverse(cost.instructions));
    println!("\nworst frames, counted from 0");
    for (frame, cost) in frames.into_iter().take(WORST_FRAMES) {
        let Place { screen, level } = &expected.places[frame];
        let level = level.as_deref().unwrap_or_default();
        let (instructions, rows) = (cost.instructions, cost.rows);
        println!("{frame:8}{instructions:9} instructions{rows:4} rows  {screen} {level}");
    }
}

/// Runs the script again with the profiler on during the `chosen` frames.
fn print_profile(rig: &Rig, script: &Script, outcome: &Outcome, chosen: &[bool]) -> Result<()> {
    let costs = outcome.frames.iter().zip(chosen).filter(|(_, on)| **on);
    let costs: Vec<u64> = costs.map(|(cost, _)| cost.instructions.into()).collect();
    let total: u64 = costs.iter().sum();
    // About 100,000 samples, and an odd period so as not to keep step with a loop.
    let period = (total / 100_000).clamp(30, 100_000) as u32 | 1;

    let (mut profiled, mut chosen) = (script.clone(), chosen);
    profiled.actions.clear();
    let mut sampling = false;
    for action in &script.actions {
        if !chosen.contains(&true) {
            break;
        }
        if let Action::Frame(_) = action
            && chosen.split_off_first() == Some(&!sampling)
        {
            sampling = !sampling;
            let period = if sampling { period } else { 0 };
            profiled.actions.push(Action::SampleEvery(period));
        }
        profiled.actions.push(action.clone());
    }

    let mut functions = BTreeMap::<&str, u32>::new();
    for (offset, count) in rig.run_device(&profiled, LOAD_ADDRESSES[0])?.samples {
        *functions.entry(rig.symbols.name(offset)).or_default() += count;
    }
    let samples: u32 = functions.values().sum();
    let mut functions: Vec<_> = functions.into_iter().collect();
    functions.sort_by_key(|&(_, count)| Reverse(count));
    for (name, count) in functions.into_iter().take(HOTTEST_FUNCTIONS) {
        let share = f64::from(count) / f64::from(samples);
        let each = share * total as f64 / costs.len() as f64;
        println!("{:5.1}%{each:9.0}  {name}", share * 100.0);
    }
    Ok(())
}
