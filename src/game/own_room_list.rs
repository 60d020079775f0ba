//! The packed rooms that the player has put in the data folder.
//!
//! Start-up only lists the files, because the Playdate's disk is slow and its watchdog allows ten
//! seconds. A file is read when its row comes on to the screen, and again when it is played.

use core::fmt;

use heapless::{String, Vec};

use super::room::{Room, RoomError, RoomSet};
use super::save::{Key, Progress};
use crate::platform::Storage;

/// The most files listed under "My rooms".
pub const OWN_ROOMS: usize = 100;
/// Rooms may be in this folder, or loose in the data folder.
pub const ROOMS_FOLDER: &str = "rooms";
/// The largest file that is read. A room that uses everything it can packs to a few kilobytes.
pub const MOST_ROOM_FILE_BYTES: usize = 64 << 10;
/// Enough for the folder and for any FAT file name: 255 characters of up to three bytes.
const PATH_BYTES: usize = 776;

/// Why a player's file cannot be played.
#[derive(Clone, Copy)]
pub enum Refusal {
    Unreadable,
    TooLarge,
    Room(RoomError),
    /// The room at this place in a set, counted from 1.
    InSet(usize, RoomError),
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable => out.write_str("the file could not be read"),
            Self::TooLarge => out.write_str("the file is over 64 KB, so it is not a room"),
            Self::Room(error) => error.fmt(out),
            Self::InSet(number, error) => write!(out, "room {number}: {error}"),
        }
    }
}

/// What the list shows of a room, or a set of rooms, that can be played.
pub struct Summary {
    pub name: String<24>,
    /// Who made it. It is empty if the rooms of a set have different authors.
    pub author: String<24>,
    pub is_set: bool,
    /// The key of each room.
    pub keys: Vec<Key, { RoomSet::MOST_ROOMS }>,
}

impl Summary {
    /// Checks every room in `file`. `scratch` is overwritten.
    fn read(file: &[u8], scratch: &mut Room) -> Result<Self, Refusal> {
        let set = RoomSet::read(file).map_err(Refusal::Room)?;
        let mut summary = Self {
            name: String::new(),
            author: String::new(),
            is_set: set.name.is_some(),
            keys: Vec::new(),
        };
        for (number, bytes) in (1..).zip(set.rooms()) {
            scratch.read(bytes).map_err(|error| match summary.is_set {
                true => Refusal::InSet(number, error),
                false => Refusal::Room(error),
            })?;
            if number == 1 {
                summary.author.clone_from(&scratch.author);
            } else if summary.author != scratch.author {
                summary.author.clear();
            }
            // `RoomSet::read` has checked the number of rooms, and the length of the name.
            _ = summary.keys.push(Key::of_own(bytes));
        }
        _ = summary.name.push_str(set.name.unwrap_or(&scratch.name));
        Ok(summary)
    }

    /// Where to start playing: in the first room that is not finished, or else in the first.
    pub fn next_up(&self, progress: &Progress) -> usize {
        let unfinished = |&key: &Key| progress.record(key).best.is_none();
        self.keys.iter().position(unfinished).unwrap_or(0)
    }
}

/// One of the player's files.
pub struct OwnRoom<'a> {
    path: String<PATH_BYTES>,
    /// Its contents, if the shell gave them rather than leaving the file to be read.
    given: Option<Result<&'a [u8], Refusal>>,
    /// `None` until the file has been read.
    pub summary: Option<Result<Summary, Refusal>>,
}

impl OwnRoom<'_> {
    pub fn file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

/// The first [`OWN_ROOMS`] of the player's files by name.
pub struct OwnRoomList<'a> {
    /// In no order. They are large, so it is `order` that is kept sorted.
    rooms: Vec<OwnRoom<'a>, OWN_ROOMS>,
    /// Indices into `rooms`, in order of file name.
    order: Vec<u8, OWN_ROOMS>,
    /// How many more files there were than can be listed.
    pub unlisted: u32,
    /// The index into `rooms`, and the length, of the playable file that is in `buffer`.
    buffered: Option<(u8, usize)>,
    /// One byte longer than any room, to tell when a file is too large.
    buffer: [u8; MOST_ROOM_FILE_BYTES + 1],
}

impl<'a> OwnRoomList<'a> {
    pub const EMPTY: Self = Self {
        rooms: Vec::new(),
        order: Vec::new(),
        unlisted: 0,
        buffered: None,
        buffer: [0; MOST_ROOM_FILE_BYTES + 1],
    };

    /// Replaces the list with the `.wwr` files in the data folder. None of them is opened.
    pub fn find_files(&mut self, storage: &mut dyn Storage) {
        self.rooms.clear();
        self.order.clear();
        (self.unlisted, self.buffered) = (0, None);
        for folder in ["", ROOMS_FOLDER] {
            storage.list(folder, &mut |name| {
                let extension = name.rsplit_once('.').map(|(_, extension)| extension);
                if extension.is_some_and(|extension| extension.eq_ignore_ascii_case("wwr")) {
                    self.insert(folder, name, None);
                }
            });
        }
    }

    /// Lists a file that the shell has read. `bytes` is `None` if it could not.
    pub fn add(&mut self, file_name: &str, bytes: Option<&'a [u8]>) {
        self.insert("", file_name, Some(bytes.ok_or(Refusal::Unreadable)));
    }

    /// Lists a room or a set that came from a link or was dropped on the web page, unless a listed
    /// file has the same rooms. Returns its place, and has its [`bytes`](Self::bytes) ready.
    pub fn find_or_add(
        &mut self,
        bytes: &'a [u8],
        scratch: &mut Room,
        storage: &mut dyn Storage,
    ) -> Result<usize, Refusal> {
        let wanted = Summary::read(bytes, scratch)?.keys;
        for place in 0..self.len() {
            self.load(place, scratch, storage);
            if self
                .bytes(place)
                .is_some_and(|(_, listed)| listed.keys == wanted)
            {
                return Ok(place);
            }
        }
        // An empty name sorts before every file's, so it has a place even in a full list.
        self.add("", Some(bytes));
        let unread = |&place: &usize| {
            let is_new = |room: &OwnRoom<'_>| room.summary.is_none();
            self.get(place).is_some_and(is_new)
        };
        let place = (0..self.len()).find(unread).ok_or(Refusal::Unreadable)?;
        self.load(place, scratch, storage);
        Ok(place)
    }

    fn insert(&mut self, folder: &str, name: &str, given: Option<Result<&'a [u8], Refusal>>) {
        let earlier = |&slot: &u8| lower(self.rooms[usize::from(slot)].file_name()).le(lower(name));
        let place = self.order.partition_point(earlier);
        if self.order.is_full() {
            self.unlisted = self.unlisted.saturating_add(1);
            if place == self.order.len() {
                return;
            }
        }
        let blank = OwnRoom {
            path: String::new(),
            given: None,
            summary: None,
        };
        let slot = match self.rooms.push(blank) {
            Ok(()) => (self.rooms.len() - 1) as u8,
            // The list is full, so the last by name makes way.
            Err(_) => self.order.pop().unwrap_or(0),
        };
        _ = self.order.insert(place, slot);
        self.buffered = self.buffered.filter(|&(buffered, _)| buffered != slot);

        let room = &mut self.rooms[usize::from(slot)];
        (room.given, room.summary) = (given, None);
        room.path.clear();
        let separator = if folder.is_empty() { "" } else { "/" };
        let name = &name[..name.floor_char_boundary(PATH_BYTES - folder.len() - 1)];
        for part in [folder, separator, name] {
            _ = room.path.push_str(part);
        }
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// The file at this place in the list.
    pub fn get(&self, place: usize) -> Option<&OwnRoom<'a>> {
        self.rooms.get(usize::from(*self.order.get(place)?))
    }

    /// Makes sure that a file has its [`summary`](OwnRoom::summary). `scratch` is overwritten.
    pub fn summarise(&mut self, place: usize, scratch: &mut Room, storage: &mut dyn Storage) {
        if self.get(place).is_some_and(|room| room.summary.is_none()) {
            self.read(place, scratch, storage);
        }
    }

    /// Makes sure that [`bytes`](Self::bytes) has a file, if it can be played.
    pub fn load(&mut self, place: usize, scratch: &mut Room, storage: &mut dyn Storage) {
        let refused = |room: &OwnRoom<'_>| matches!(room.summary, Some(Err(_)));
        if self.bytes(place).is_none() && !self.get(place).is_some_and(refused) {
            self.read(place, scratch, storage);
        }
    }

    /// The contents of a file that can be played, if they are in memory.
    pub fn bytes(&self, place: usize) -> Option<(&[u8], &Summary)> {
        let room = self.get(place)?;
        let summary = room.summary.as_ref()?.as_ref().ok()?;
        let bytes = match (room.given, self.buffered) {
            (Some(given), _) => given.ok()?,
            (None, Some((slot, length))) if slot == self.order[place] => &self.buffer[..length],
            (None, _) => return None,
        };
        Some((bytes, summary))
    }

    #[inline(never)]
    fn read(&mut self, place: usize, scratch: &mut Room, storage: &mut dyn Storage) {
        let Some(&slot) = self.order.get(place) else {
            return;
        };
        let room = &mut self.rooms[usize::from(slot)];
        let bytes = room.given.unwrap_or_else(|| {
            self.buffered = None;
            match storage.read(&room.path, &mut self.buffer) {
                Ok(Some(length @ ..=MOST_ROOM_FILE_BYTES)) => {
                    self.buffered = Some((slot, length));
                    Ok(&self.buffer[..length])
                }
                Ok(Some(_)) => Err(Refusal::TooLarge),
                Ok(None) | Err(_) => Err(Refusal::Unreadable),
            }
        });
        room.summary = Some(bytes.and_then(|bytes| Summary::read(bytes, scratch)));
    }
}

fn lower(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().map(|byte| byte.to_ascii_lowercase())
}
