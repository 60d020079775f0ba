//! The rooms that there are to play: the campaign's, in order, and the player's own.

use core::fmt;

use heapless::{String, Vec};

use super::room::{Heading, Room, RoomError};
use super::save::{Key, Progress, RECORDS};
use super::{Cause, GameError};
use crate::platform::archive::Archive;

/// The most rooms in the campaign.
pub const CAMPAIGN_ROOMS: usize = 64;
/// The most files listed under "My rooms".
pub const OWN_ROOMS: usize = 100;
const _: () = assert!(CAMPAIGN_ROOMS + OWN_ROOMS <= RECORDS);

/// A packed room that is known to read.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub bytes: &'a [u8],
    pub heading: Heading<'a>,
    pub key: Key,
}

/// Why a player's file cannot be played.
#[derive(Clone, Copy)]
pub enum Refusal {
    Unreadable,
    Room(RoomError),
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable => out.write_str("the file could not be read"),
            Self::Room(error) => error.fmt(out),
        }
    }
}

/// A file that the player has put in the game's folder.
pub struct OwnRoom<'a> {
    pub file_name: String<48>,
    pub entry: Result<Entry<'a>, Refusal>,
}

/// Every room that the game knows of.
pub struct RoomCatalog<'a> {
    pub campaign: Vec<Entry<'a>, CAMPAIGN_ROOMS>,
    /// In order of file name.
    pub own: Vec<OwnRoom<'a>, OWN_ROOMS>,
    /// How many more of the player's files there were than can be listed.
    pub unlisted: u32,
    /// Where rooms are tried, so that a bad one never disturbs the one in play.
    trial: Room,
}

impl<'a> RoomCatalog<'a> {
    pub const EMPTY: Self = Self {
        campaign: Vec::new(),
        own: Vec::new(),
        unlisted: 0,
        trial: Room::EMPTY,
    };

    /// Forgets all rooms and takes the campaign from `archive`.
    pub fn load(&mut self, archive: Archive<'a>) -> Result<(), GameError> {
        self.campaign.clear();
        self.own.clear();
        self.unlisted = 0;
        for (_, bytes) in archive.under("rooms/") {
            let mut entry = self.check(bytes)?;
            entry.key = Key::of_campaign(entry.heading.id);
            self.campaign.push(entry).map_err(|_| Cause::TooManyRooms)?;
        }
        Ok(())
    }

    /// Reads a room through, to be sure that it can be played.
    pub fn check(&mut self, bytes: &'a [u8]) -> Result<Entry<'a>, RoomError> {
        self.trial.read(bytes)?;
        Ok(Entry {
            bytes,
            heading: Heading::read(bytes)?,
            key: Key::of_own(bytes),
        })
    }

    /// Lists one of the player's files.
    pub fn add(&mut self, file_name: &str, bytes: Option<&'a [u8]>) {
        let entry = bytes.ok_or(Refusal::Unreadable);
        let mut room = OwnRoom {
            file_name: String::new(),
            entry: entry.and_then(|bytes| self.check(bytes).map_err(Refusal::Room)),
        };
        copy_what_fits(&mut room.file_name, file_name);
        let earlier = |other: &OwnRoom<'_>| lower(&other.file_name).le(lower(&room.file_name));
        let place = self.own.partition_point(earlier);
        // The list is the first by name, in whatever order the system came upon them.
        if self.own.is_full() {
            self.unlisted = self.unlisted.saturating_add(1);
            if place == self.own.len() {
                return;
            }
            self.own.pop();
        }
        self.own.insert(place, room).ok();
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

    /// The room that stands in the player's way, unless it is the last.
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

fn lower(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().map(|byte| byte.to_ascii_lowercase())
}

/// Replaces `to` with `text`, or with as much as fits and three dots.
pub fn copy_what_fits<const N: usize>(to: &mut String<N>, text: &str) {
    to.clear();
    if to.push_str(text).is_err() {
        to.push_str(&text[..text.floor_char_boundary(N - 3)]).ok();
        to.push_str("...").ok();
    }
}
