//! The command line of a game's own program.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use warren::platform::Playable;
use warren_files::console;
use warren_replay::{GameRunner, Replay};

use crate::embedded::Embedded;
use crate::{play, replay};

/// With no command, plays the game in a window.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Run recorded input with no window and print the outcome
    Replay(replay::Arguments),
    /// Check that the game starts, and write its archive to standard output for `warren pdx`
    #[command(hide = true)]
    Assets,
}

/// The whole of a game's desktop program: it plays in a window, records with `--record FILE`, and
/// runs a recording with `replay FILE`.
pub fn main<G: Playable<'static>>(embedded: Embedded) -> ExitCode {
    run_command(|arguments: Arguments| match arguments.command {
        None => play::run::<G>(embedded, arguments.play, None),
        Some(Command::Replay(arguments)) => replay::run::<G>(embedded, arguments, Vec::new()),
        Some(Command::Assets) => write_assets::<G>(embedded),
    })
}

fn write_assets<G: Playable<'static>>(embedded: Embedded) -> Result<()> {
    embedded.samples::<G>()?;
    GameRunner::<G>::before(embedded.assets, &Replay::default())?;
    let mut out = std::io::stdout();
    out.write_all(embedded.assets)?;
    Ok(out.flush()?)
}

/// Parses the command line, gives it to `run`, and reports any error.
pub fn run_command<A: Parser>(run: impl FnOnce(A) -> Result<()>) -> ExitCode {
    match A::try_parse() {
        Ok(arguments) => console::finish(run(arguments)),
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        // --help or --version. clap's own `exit` would ignore a failure to print them.
        Err(help) => {
            console::record(help.print());
            console::finish(Ok(()))
        }
    }
}
