//! Plays a replay to `pdex.bin` on an emulated Cortex-M7, and prints what its frames cost.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use warren_bundle::Project;
use warren_files::{Kind, Outputs};
use warren_replay::Replay;
use warren_standin::{Outcome, Script};

use crate::desktop::{Expected, Place};
use crate::figures::Figures;
use crate::profile::{Counts, Profile};
use crate::qemu::LOAD_ADDRESSES;
use crate::rig::Rig;
use crate::sampling;

/// The most stack that a game should use, in bytes. A Playdate has about 10 KB, and the system's own
/// functions need some of it.
pub const MOST_STACK: u32 = 6 * 1024;

const WORST_FRAMES: usize = 8;

/// Plays a replay to pdex.bin on an emulated Cortex-M7, and prints what its frames cost.
#[derive(Parser)]
#[group(skip)]
pub struct Arguments {
    /// A replay that starts at power-on
    pub replay: PathBuf,
    /// Give a line to each room or level as well as each screen
    #[arg(long, visible_alias = "levels")]
    rooms: bool,
    /// List each function's instructions and cache misses: in `all`, a screen, a level or a frame
    #[arg(long, value_name = "WHERE")]
    profile: Vec<String>,
    /// How many functions a profile lists
    #[arg(long, value_name = "N", default_value_t = 25, requires = "profile")]
    functions: usize,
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
    let mut outputs = Outputs::new(std::slice::from_ref(&arguments.replay), arguments.force)
        .with_sources(&project.source_dir());
    let png = outputs.claim_optional(arguments.png.as_deref(), Kind::PNG)?;
    let rig = Rig::build(project)?;
    eprintln!("Built {}", rig.bundle.folder.display());
    let script = rig.script(&replay)?;
    let expected = desktop(rig.assets(), &replay)?;
    ensure!(
        expected.places.len() == replay.frames(),
        "the desktop build did not play every frame"
    );
    let choose = |name: &String| {
        let wanted = |(frame, place): (usize, &Place)| {
            name == "all" || place.is(name) || name.parse() == Ok(frame)
        };
        let chosen: Vec<bool> = expected.places.iter().enumerate().map(wanted).collect();
        ensure!(chosen.contains(&true), "no frame is in `{name}`");
        Ok(chosen)
    };
    let choices = arguments.profile.iter().map(choose);
    let choices = choices.collect::<Result<Vec<_>>>()?;
    let (outcome, profiles) = measure(&rig, &script, &choices)?;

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
    for ((name, chosen), profile) in arguments.profile.iter().zip(&choices).zip(&profiles) {
        println!("\nprofile of {name}, for an average frame");
        let frames = chosen.iter().filter(|&&chosen| chosen).count();
        print_profile(profile, frames, arguments.functions);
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
    println!(
        "{:26}{:>26}{:>21}{:>17}",
        "", "instructions", "misses (modelled)", "rows marked"
    );
    println!(
        "{:18}  frames  median      99%      max median    99%    max median  99%  max  allocations",
        ""
    );
    let names = ["all"].into_iter().chain(screens);
    for name in names.chain(ids.collect::<BTreeSet<_>>()) {
        if let Some(all) = Figures::over(outcome, expected, |at| name == "all" || at.is(name)) {
            let (work, misses, rows) = (all.instructions, all.misses, all.rows);
            println!(
                "{name:18}{:8}{:8}{:9}{:9}{:7}{:7}{:7}{:7}{:5}{:5}{:13}",
                all.frames,
                work.median,
                work.p99,
                work.max,
                misses.median,
                misses.p99,
                misses.max,
                rows.median,
                rows.p99,
                rows.max,
                all.allocations
            );
        }
    }
    println!(
        "\nMisses are fetches of code that a model of the 4 KB instruction cache did not hold."
    );
    println!("Rows marked are the rows sent to the display, of 240.");
}

fn print_worst(outcome: &Outcome, expected: &Expected) {
    let mut frames: Vec<_> = outcome.frames.iter().enumerate().collect();
    frames.sort_by_key(|(_, cost)| Reverse(cost.instructions));
    println!("\nworst frames, counted from 0");
    for (frame, cost) in frames.into_iter().take(WORST_FRAMES) {
        let Place { screen, level } = &expected.places[frame];
        let level = level.as_deref().unwrap_or_default();
        let (instructions, misses, rows) = (cost.instructions, cost.misses, cost.rows);
        println!(
            "{frame:8}{instructions:9} instructions{misses:7} misses{rows:4} rows  {screen} {level}"
        );
    }
}

/// Prints what the hottest functions cost in an average one of so many frames.
fn print_profile(profile: &Profile, frames: usize, most: usize) {
    let total = profile.total();
    let line = |name: &str, counts: Counts| {
        let each = |count: u64| count as f64 / frames as f64;
        let share = |count: u64, all: u64| 100.0 * count as f64 / all.max(1) as f64;
        println!(
            "{:9.0}{:6.1}%{:9.1}{:6.1}%{:11.1}  {name}",
            each(counts.instructions),
            share(counts.instructions, total.instructions),
            each(counts.misses),
            share(counts.misses, total.misses),
            each(counts.first_uses),
        );
    };
    println!("{:>16}{:>16}{:>11}", "instructions", "misses", "first use");
    line("(all functions)", total);
    for (name, counts) in profile.hottest().into_iter().take(most) {
        line(name, counts);
    }
}

/// Plays the script, and profiles each of `choices`.
fn measure(rig: &Rig, script: &Script, choices: &[Vec<bool>]) -> Result<(Outcome, Vec<Profile>)> {
    rig.profile(script, choices).or_else(|error| {
        // If the fault is the game's own, this fails too, and says what it is.
        let outcome = rig.run_device(script, LOAD_ADDRESSES[0])?;
        eprintln!("warning: misses were not counted, and are shown as 0: {error:#}");
        let sample = |chosen: &Vec<bool>| sampling::profile(rig, script, &outcome, chosen);
        let profiles = choices.iter().map(sample).collect::<Result<_>>()?;
        Ok((outcome, profiles))
    })
}
