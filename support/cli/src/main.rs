//! The `warren` command. Each subcommand lives in a module of its own.

use clap::Parser;

/// Plays Windup Warren, builds its Playdate bundle and packs rooms.
#[derive(Parser)]
#[command(name = "warren", version)]
struct Arguments {}

fn main() {
    Arguments::parse();
}
