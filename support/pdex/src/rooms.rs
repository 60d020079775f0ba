//! Finds the packed rooms that a player has put in the Data folder, for "My rooms".

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use anyhow::Context;
use crankstart::file::FileSystem;
use warren::game::Game;

use crate::{files, report};

/// Rooms may be here, or loose in the Data folder.
pub const FOLDER: &str = "rooms";

// Together these bound the memory and the start-up time that a stuffed folder can cost.
const MOST_ROOMS: usize = 100;
const MOST_BYTES: usize = 64 << 10;

pub fn add_all(game: &mut Game<'static>) {
    let in_folder = packed_rooms(FOLDER).map(|name| format!("{FOLDER}/{name}"));
    let mut paths: Vec<(String, String)> = Vec::new();
    // By insertion, as a sort would cost several kilobytes of code.
    for path in packed_rooms("").chain(in_folder) {
        let room = (file_name(&path).to_ascii_lowercase(), path);
        if let Err(place) = paths.binary_search(&room) {
            paths.insert(place, room);
        }
    }
    for (index, (_, path)) in paths.iter().enumerate() {
        // The game counts those that it has no space to list.
        let bytes = (index < MOST_ROOMS).then(|| read(path)).flatten();
        game.add_room(file_name(path), bytes);
    }
}

fn read(path: &str) -> Option<&'static [u8]> {
    let bytes = files::read_whole(path, MOST_BYTES);
    let bytes = bytes.with_context(|| format!("cannot read {path}"));
    bytes.inspect_err(report::log).ok()
}

/// Hidden files are left out: macOS puts a `._NAME.wwr` beside each file that it copies.
fn packed_rooms(folder: &str) -> impl Iterator<Item = String> {
    let names = FileSystem::get().listfiles(folder, false);
    names.unwrap_or_default().into_iter().filter(|name| {
        let extension = name.rsplit_once('.').map(|(_, extension)| extension);
        extension.is_some_and(|extension| extension.eq_ignore_ascii_case("wwr"))
    })
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
