//! The `warren` command. Each subcommand lives in a module of its own.

// Its `println!` and `eprintln!` take the place of the standard ones, which panic on a closed pipe.
#[macro_use]
extern crate anstream;

#[allow(dead_code)] // SCAFFOLD
mod output;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Plays Windup Warren, builds its Playdate bundle and packs rooms.
///
/// With no command, plays the game in a window.
#[derive(Parser)]
#[command(name = "warren", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {}

fn run(arguments: Arguments) -> Result<()> {
    let Some(command) = arguments.command else {
        return Ok(());
    };
    match command {}
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
