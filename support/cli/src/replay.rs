//! `warren replay`: the desktop's replay command, which here can also start in a maker's own room.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::game::{EMBEDDED, WindupWarren};
use crate::room_files::read_rooms;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    replay: warren_desktop::replay::Arguments,
    /// Start in this room, a Tiled, LDtk or packed file, wherever the replay says to start
    #[arg(long, value_name = "FILE")]
    room: Option<PathBuf>,
    /// Which room of that file, counted from 1, if it has several
    #[arg(long, value_name = "N", requires = "room", value_parser = clap::value_parser!(u32).range(1..))]
    number: Option<u32>,
}

pub fn run(
    Arguments {
        replay,
        room,
        number,
    }: Arguments,
) -> Result<()> {
    let (mut embedded, mut inputs) = (EMBEDDED, Vec::new());
    if let Some(file) = room {
        let rooms = read_rooms(&file, None, &mut inputs)?;
        let count = rooms.len();
        let chosen = number.or((count == 1).then_some(1));
        let Some(room) = chosen.and_then(|number| rooms.into_iter().nth(number as usize - 1))
        else {
            bail!(
                "{}: choose one of its rooms with --number, from 1 to {count}",
                file.display()
            );
        };
        embedded.room_file = Some(room.bytes.leak());
    }
    warren_desktop::replay::run::<WindupWarren>(embedded, replay, inputs)
}
