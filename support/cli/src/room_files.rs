//! Reads the rooms in a file, whether it is from an editor or already packed.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use warren::game::internals::{Room, RoomSet};
use warren_levels::Project;

/// The most bytes that the game reads of a packed room or set.
pub const MOST_BYTES: usize = warren::game::internals::MOST_ROOM_FILE_BYTES;

/// A room, and the packed bytes that it was read from.
pub struct PackedRoom {
    pub room: Box<Room>,
    pub bytes: Vec<u8>,
}

/// Every room in `file`, in order, or only the one at `level`. Adds each file read to `files`.
pub fn read_rooms(
    file: &Path,
    level: Option<&str>,
    files: &mut Vec<PathBuf>,
) -> Result<Vec<PackedRoom>> {
    let in_file = |error| anyhow!("{}: {error}", file.display());
    let packed = match read_if_packed(file)? {
        Some(bytes) => {
            files.push(file.into());
            ensure!(
                level.is_none(),
                "{}: it is packed, so it has no levels for --level to choose",
                file.display()
            );
            let set = RoomSet::read(&bytes).map_err(in_file)?;
            set.rooms().map(<[u8]>::to_vec).collect()
        }
        None => pack_levels(file, level, files)?,
    };
    let read = |bytes: Vec<u8>| {
        let mut room = Box::new(Room::EMPTY);
        room.read(&bytes).map_err(in_file)?;
        Ok(PackedRoom { room, bytes })
    };
    packed.into_iter().map(read).collect()
}

fn pack_levels(file: &Path, level: Option<&str>, files: &mut Vec<PathBuf>) -> Result<Vec<Vec<u8>>> {
    let mut read = Vec::new();
    let project = Project::read_noting(file, &mut read)?;
    files.extend(read);
    let levels = match level {
        Some(_) => std::slice::from_ref(project.level(level)?),
        None => project.levels(),
    };
    let pack = |level: &warren_levels::Level| {
        let name = level
            .name()
            .map(|name| format!("level \"{name}\": "))
            .unwrap_or_default();
        let packed = level.pack(None)?;
        ensure!(
            packed.is_room,
            "{}: {name}it is a plain map; the map property warren_room = 1 makes it a room",
            file.display()
        );
        Ok(packed.bytes)
    };
    ensure!(!levels.is_empty(), "{}: it has no levels", file.display());
    levels.iter().map(pack).collect()
}

/// The file's contents, if it starts as a packed room or set does. If it cannot be opened, the
/// editors' reader will say why.
fn read_if_packed(path: &Path) -> Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes));
    if read.is_err() || !is_packed(&bytes) {
        return Ok(None);
    }
    let small = (bytes.len() <= MOST_BYTES).then_some(bytes);
    small
        .map(Some)
        .with_context(|| format!("{}: it is over 64 KB, so it is not a room", path.display()))
}

/// Whether a file that starts with these bytes is a packed map or a set of rooms.
pub fn is_packed(start: &[u8]) -> bool {
    start.starts_with(&warren::pack::MAGIC) || start.starts_with(&RoomSet::MAGIC)
}
