//! Every room that can be played: the campaign's, in order, and the player's own.

use core::ops::Range;

use heapless::{String, Vec};

use super::error::{Cause, GameError};
use super::own_room_list::{OWN_ROOMS, OwnRoomList};
use super::room::{Heading, Room, RoomError, RoomSet};
use super::save::{Key, Progress, RECORDS};
use crate::platform::Storage;
use crate::platform::archive::Archive;

/// The most rooms in the campaign.
pub const CAMPAIGN_ROOMS: usize = 64;
const _: () = assert!(CAMPAIGN_ROOMS + OWN_ROOMS <= RECORDS);

/// A packed room that has been checked, so reading it again cannot fail.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub bytes: &'a [u8],
    pub heading: Heading<'a>,
    pub key: Key,
}

/// Every room that the game knows of.
pub struct RoomCatalog<'a> {
    pub campaign: Vec<Entry<'a>, CAMPAIGN_ROOMS>,
    pub own: OwnRoomList<'a>,
    /// Where a room is read to check it, so that a bad one never disturbs the room being played.
    scratch: Room,
}

impl<'a> RoomCatalog<'a> {
    pub const EMPTY: Self = Self {
        campaign: Vec::new(),
        own: OwnRoomList::EMPTY,
        scratch: Room::EMPTY,
    };

    /// Replaces the campaign's rooms with those in `archive`.
    pub fn load(&mut self, archive: Archive<'a>) -> Result<(), GameError> {
        self.campaign.clear();
        for (_, bytes) in archive.under("rooms/") {
            let mut entry = self.check(bytes)?;
            entry.key = Key::of_campaign(entry.heading.id);
            self.campaign
                .push(entry)
                .map_err(|_| Cause::TooManyRooms(CAMPAIGN_ROOMS))?;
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

    /// The last room that can be entered. Everything before it is open too, so that a room added
    /// to the middle of the campaign locks nobody out of what they had reached.
    pub fn frontier(&self, progress: &Progress) -> usize {
        let passed = self
            .campaign
            .iter()
            .rposition(|entry| progress.record(entry.key).passed());
        passed.map_or(0, |room| (room + 1).min(self.campaign.len() - 1))
    }

    /// The room that "skip" would skip: the frontier, unless that is the last room.
    pub fn skippable(&self, progress: &Progress) -> Option<usize> {
        Some(self.frontier(progress)).filter(|room| room + 1 < self.campaign.len())
    }

    /// Where play should carry on: in the first room not yet passed, or else not yet finished.
    pub fn next_up(&self, progress: &Progress) -> Option<usize> {
        let records = || self.campaign.iter().map(|entry| progress.record(entry.key));
        let unpassed = records().position(|record| !record.passed());
        unpassed.or_else(|| records().position(|record| record.best.is_none()))
    }

    /// Whether the last room has been finished.
    pub fn ended(&self, progress: &Progress) -> bool {
        self.campaign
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

    /// How many rooms of its chapter come before a campaign room, and how many there are in all.
    pub fn in_chapter(&self, room: usize) -> (usize, usize) {
        let chapter = self.chapter(room);
        let count = |rooms: usize| (0..rooms).filter(|&at| self.chapter(at) == chapter).count();
        (count(room), count(self.campaign.len()))
    }

    /// A campaign room's chapter, from 1 to 5.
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
