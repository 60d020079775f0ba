//! Every room that can be played: the campaign's main path, its side burrows, and the player's own.

use core::ops::Range;

use heapless::{String, Vec};

use super::error::{Cause, GameError};
use super::own_room_list::{OWN_ROOMS, OwnRoomList, Refusal};
use super::room::{Heading, Room, RoomError, RoomSet};
use super::save::{Key, Progress, RECORDS};
use crate::platform::Storage;
use crate::platform::archive::Archive;

/// The most rooms in the campaign.
pub const CAMPAIGN_ROOMS: usize = 64;
const _: () = assert!(CAMPAIGN_ROOMS + OWN_ROOMS < RECORDS);

/// A packed room that has been checked, so reading it again cannot fail.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub bytes: &'a [u8],
    pub heading: Heading<'a>,
    pub key: Key,
}

/// Where a campaign room stands in its row, which is a chapter's main rooms or its side burrows.
#[derive(Clone, Copy, Default)]
struct Position {
    /// How many rooms of the row come before it, and how many the row has.
    index: u8,
    count: u8,
    /// How many of its chapter's coins open it, if it is a side burrow.
    coins_to_open: Option<u8>,
}

/// Every room that the game knows of.
pub struct RoomCatalog<'a> {
    /// The main path in order of play, and then the side burrows in the same order of chapters.
    pub campaign: Vec<Entry<'a>, CAMPAIGN_ROOMS>,
    /// One for each room of `campaign`.
    positions: Vec<Position, CAMPAIGN_ROOMS>,
    pub own: OwnRoomList<'a>,
    /// Where a room is read to check it, so that a bad one never disturbs the room being played.
    scratch: Room,
}

impl<'a> RoomCatalog<'a> {
    pub const EMPTY: Self = Self {
        campaign: Vec::new(),
        positions: Vec::new(),
        own: OwnRoomList::EMPTY,
        scratch: Room::EMPTY,
    };

    /// Replaces the campaign's rooms with those in `archive`, which lists them in order. A side
    /// burrow's name there is `side-CHAPTER-COINS-id`.
    pub fn load(&mut self, archive: Archive<'a>) -> Result<(), GameError> {
        self.campaign.clear();
        self.positions.clear();
        for (name, bytes) in archive.under("rooms/") {
            let mut entry = self.check(bytes)?;
            entry.key = Key::of_campaign(entry.heading.id);
            self.campaign
                .push(entry)
                .map_err(|_| Cause::TooManyRooms(CAMPAIGN_ROOMS))?;
            let coins = (name.strip_prefix("side-")).and_then(|rest| rest.as_bytes().get(2));
            let position = Position {
                coins_to_open: coins.map(|digit| digit.wrapping_sub(b'0')),
                ..Position::default()
            };
            self.positions.push(position).ok();
        }
        let rooms = self.campaign.len();
        for room in 0..rooms {
            let row = |at: usize| (self.chapter(at), self.is_side_burrow(at));
            let count =
                |before: usize| (0..before).filter(|&at| row(at) == row(room)).count() as u8;
            (self.positions[room].index, self.positions[room].count) = (count(room), count(rooms));
        }
        Ok(())
    }

    /// Reads a room through, to be sure that it can be played.
    pub fn check(&mut self, bytes: &'a [u8]) -> Result<Entry<'a>, RoomError> {
        self.scratch.read(bytes)?;
        Ok(Entry {
            bytes,
            heading: Heading::read(bytes)?,
            key: Key::of_own(bytes),
        })
    }

    /// Reads those of the player's files that are `shown` in the list and have not been read yet,
    /// and then the one that is `chosen` to be played.
    pub fn read_own(
        &mut self,
        shown: Range<usize>,
        chosen: Option<usize>,
        storage: &mut dyn Storage,
    ) {
        for place in shown {
            self.own.summarise(place, &mut self.scratch, storage);
        }
        if let Some(place) = chosen {
            self.own.load(place, &mut self.scratch, storage);
        }
    }

    /// See [`OwnRoomList::find_or_add`].
    pub fn find_or_add_own(
        &mut self,
        bytes: &'a [u8],
        storage: &mut dyn Storage,
    ) -> Result<usize, Refusal> {
        self.own.find_or_add(bytes, &mut self.scratch, storage)
    }

    /// Room number `room` of the player's file at this place in the list, once
    /// [`read_own`](Self::read_own) has been told that the file is chosen.
    pub fn own_entry(&self, place: usize, room: usize) -> Option<Entry<'_>> {
        let (file, summary) = self.own.bytes(place)?;
        let bytes = RoomSet::read(file).ok()?.rooms().nth(room)?;
        let (heading, key) = (Heading::read(bytes).ok()?, *summary.keys.get(room)?);
        Some(Entry {
            bytes,
            heading,
            key,
        })
    }

    /// The place in the campaign of the room with this id.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.campaign
            .iter()
            .position(|entry| entry.heading.id.eq_ignore_ascii_case(id))
    }

    /// The rooms that lead to the bell: the campaign without its side burrows.
    pub fn main_path(&self) -> &[Entry<'a>] {
        let rooms = (self.positions).partition_point(|it| it.coins_to_open.is_none());
        self.campaign.get(..rooms).unwrap_or_default()
    }

    /// Whether a room is the main path's last, which leads to the ending.
    pub fn is_last(&self, room: usize) -> bool {
        room + 1 == self.main_path().len()
    }

    /// What the best race is filed under. A race runs through the main path, and one over other
    /// rooms has another key.
    pub fn race_key(&self) -> Key {
        Key::of_race(self.main_path().iter().map(|entry| entry.key))
    }

    /// How many of its chapter's coins open a room, if it is a side burrow.
    pub fn coins_to_open(&self, room: usize) -> Option<u8> {
        self.positions.get(room)?.coins_to_open
    }

    pub fn is_side_burrow(&self, room: usize) -> bool {
        self.coins_to_open(room).is_some()
    }

    /// How many coins have been found in the main rooms of a room's chapter.
    pub fn chapter_coins(&self, room: usize, progress: &Progress) -> u8 {
        let chapter = self.chapter(room);
        let rooms = self.main_path().iter();
        rooms
            .filter(|entry| entry.heading.chapter == chapter && progress.record(entry.key).coin)
            .count() as u8
    }

    /// Whether the map lets the player into a room. A side burrow that a link led to stays open
    /// once it is finished.
    pub fn is_open(&self, room: usize, progress: &Progress) -> bool {
        match (self.campaign.get(room), self.coins_to_open(room)) {
            (None, _) => false,
            (Some(_), None) => room <= self.frontier(progress),
            (Some(entry), Some(coins)) => {
                progress.record(entry.key).passed() || self.chapter_coins(room, progress) >= coins
            }
        }
    }

    /// Whether one more coin in a room's chapter would open a side burrow.
    pub fn next_coin_opens_burrow(&self, room: usize, progress: &Progress) -> bool {
        let coins = Some(self.chapter_coins(room, progress) + 1);
        !self.is_side_burrow(room)
            && (0..self.campaign.len()).any(|side| {
                (self.chapter(side), self.coins_to_open(side)) == (self.chapter(room), coins)
                    && !self.is_open(side, progress)
            })
    }

    /// The last room of the main path that can be entered. Everything before it is open too, so
    /// that a room added to the middle of the campaign locks nobody out of what they had reached.
    pub fn frontier(&self, progress: &Progress) -> usize {
        let path = self.main_path();
        let passed = (path.iter()).rposition(|entry| progress.record(entry.key).passed());
        let kept_open = (path.iter()).position(|entry| Some(entry.key) == progress.kept_open);
        let after_passed = passed.map(|room| (room + 1).min(path.len() - 1));
        after_passed.max(kept_open).unwrap_or(0)
    }

    /// The room that "skip" would skip: the frontier, unless that is the last room.
    pub fn skippable(&self, progress: &Progress) -> Option<usize> {
        Some(self.frontier(progress)).filter(|room| room + 1 < self.main_path().len())
    }

    /// Where play should carry on: in the first room of the main path that is not yet passed, or
    /// else in the first open room that is not yet finished.
    pub fn next_up(&self, progress: &Progress) -> Option<usize> {
        let record = |room: usize| progress.record(self.campaign[room].key);
        let unpassed = (0..self.main_path().len()).find(|&room| !record(room).passed());
        unpassed.or_else(|| {
            (0..self.campaign.len())
                .find(|&room| record(room).best.is_none() && self.is_open(room, progress))
        })
    }

    /// Whether the main path's last room has been finished.
    pub fn ended(&self, progress: &Progress) -> bool {
        self.main_path()
            .last()
            .is_some_and(|entry| progress.record(entry.key).best.is_some())
    }

    /// How many of the campaign's rooms are finished, and how many of their coins found.
    pub fn score(&self, progress: &Progress) -> (u32, u32) {
        let records = self.campaign.iter().map(|entry| progress.record(entry.key));
        records.fold((0, 0), |(finished, coins), record| {
            (
                finished + u32::from(record.best.is_some()),
                coins + u32::from(record.coin),
            )
        })
    }

    /// How many rooms of its row come before a campaign room, and how many the row has. A row is a
    /// chapter's main rooms, or its side burrows.
    pub fn in_row(&self, room: usize) -> (usize, usize) {
        let position = self.positions.get(room).copied().unwrap_or_default();
        (position.index.into(), position.count.into())
    }

    /// The number of a campaign room's chapter.
    pub fn chapter(&self, room: usize) -> u8 {
        self.campaign
            .get(room)
            .map_or(1, |entry| entry.heading.chapter)
    }
}

/// Replaces `to` with `text`, or with as much as fits and three dots.
pub fn copy_what_fits<const N: usize>(to: &mut String<N>, text: &str) {
    to.clear();
    if to.push_str(text).is_err() {
        to.push_str(&text[..text.floor_char_boundary(N - 3)]).ok();
        to.push_str("...").ok();
    }
}
