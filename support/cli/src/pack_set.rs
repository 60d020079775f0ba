//! `warren pack-set`: packs several rooms as one named set.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use warren::game::internals::RoomSet;
use warren_desktop::Overwrite;
use warren_files::Kind;

use crate::room_files::{MOST_BYTES, is_packed, read_rooms};

const ROOM_FILE: Kind = Kind {
    name: "a packed room or set",
    is_text: false,
    matches: is_packed,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The rooms, in order: Tiled maps, packed rooms, or LDtk projects, which give all their levels
    #[arg(required = true, value_name = "ROOM")]
    files: Vec<PathBuf>,
    /// What "My rooms" calls the set: up to 24 characters
    #[arg(long)]
    name: String,
    /// The file to write, or - for standard output; for the Playdate it must end in .wwr
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let name = warren_levels::room_text("--name", &arguments.name)?;
    ensure!(!name.is_empty(), "--name is empty; give the set a name");
    let (mut rooms, mut inputs) = (Vec::new(), Vec::new());
    for file in &arguments.files {
        rooms.extend(read_rooms(file, None, &mut inputs)?);
    }
    let (count, most) = (rooms.len(), RoomSet::MOST_ROOMS);
    ensure!(
        count <= most,
        "that is {count} rooms, and a set holds {most}; make two sets"
    );

    let mut bytes = RoomSet::MAGIC.to_vec();
    bytes.extend(RoomSet::VERSION.to_le_bytes());
    bytes.push(name.len() as u8);
    bytes.extend(name.bytes());
    bytes.push(count as u8);
    for room in &rooms {
        bytes.extend((room.bytes.len() as u32).to_le_bytes());
        bytes.extend(&room.bytes);
    }
    let size = bytes.len();
    ensure!(
        size <= MOST_BYTES,
        "the set is {size} bytes, and the game reads {MOST_BYTES}; make two sets"
    );

    let output = (arguments.overwrite.outputs(&inputs)).claim(&arguments.output, ROOM_FILE)?;
    output.write(&bytes)?;
    eprintln!(
        "{}: the set \"{name}\", {size} bytes",
        output.path().display()
    );
    for (number, packed) in (1..).zip(&rooms) {
        eprintln!("{number:>4}. {}", packed.room.name);
    }
    Ok(())
}
