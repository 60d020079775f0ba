//! The `warren` command. Each subcommand lives in a module of its own.

// Its `println!` and `eprintln!` replace the standard ones, which panic when a write fails.
#[macro_use]
extern crate warren_files;

mod check;
mod emulate;
mod game;
mod maps;
mod new;
mod pack_set;
mod pdx;
mod play;
mod replay;
mod room_files;
mod sideload;
mod simulator;
mod trace;
mod web;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use game::{DEMO, EMBEDDED, WindupWarren};

/// Plays Windup Warren, starts new games, and builds either for the Playdate.
///
/// With no command, plays the game in a window.
#[derive(Parser)]
#[command(name = "warren", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    game: warren_desktop::play::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Start a Playdate game of your own
    New(new::Arguments),
    /// Play a room, map or world, and reload it when it is saved
    Play(play::Arguments),
    /// Describe a Tiled or LDtk file
    Inspect(maps::Inspect),
    /// Compile a room, map or world to the binary form that the device reads
    Pack(maps::Pack),
    /// Pack several rooms as one named set, which "My rooms" plays in order
    PackSet(pack_set::Arguments),
    /// Search a room for ways out: with and without its coin, and by shortcuts
    Check(check::Arguments),
    /// Run recorded input with no window and print the outcome
    Replay(replay::Arguments),
    /// Build the game in this folder as target/NAME.pdx and a zip, with no SDK
    Pdx(pdx::Arguments),
    /// Build the game in this folder as a web page, target/web, and a zip for itch.io
    Web(web::Arguments),
    /// Open the bundle in Panic's Simulator
    Simulator(simulator::Arguments),
    /// Put the bundle on a Playdate over USB and start it
    Sideload(sideload::Arguments),
    /// Play a replay on an emulated Playdate processor and print what its frames cost
    Emulate(warren_emulator::Arguments),
    /// Run collision cases, print where each ends and draw their polls
    Trace(trace::Arguments),
}

fn run(arguments: Arguments) -> Result<()> {
    if matches!(arguments.command, None | Some(Command::Replay(_))) {
        game::note_if_in_another_game();
    }
    let Some(command) = arguments.command else {
        return warren_desktop::play::run::<WindupWarren>(EMBEDDED, arguments.game, Some(DEMO));
    };
    match command {
        Command::New(arguments) => new::run(arguments),
        Command::Play(arguments) => play::run(arguments),
        Command::Inspect(arguments) => maps::inspect(arguments),
        Command::Pack(arguments) => maps::pack(arguments),
        Command::PackSet(arguments) => pack_set::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Replay(arguments) => replay::run(arguments),
        Command::Pdx(arguments) => pdx::run(arguments),
        Command::Web(arguments) => web::run(arguments),
        Command::Simulator(arguments) => simulator::run(arguments),
        Command::Sideload(arguments) => sideload::run(arguments),
        Command::Emulate(arguments) => emulate::run(arguments),
        Command::Trace(arguments) => trace::run(arguments),
    }
}

fn main() -> ExitCode {
    warren_desktop::run_command(run)
}
