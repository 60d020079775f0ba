//! What a page is given to read, and to write to.

use super::art::PageArt;
use super::place::Request;
use crate::game::input_tracker::Presses;
use crate::game::room_catalog::RoomCatalog;
use crate::game::save::Progress;
use crate::game::sleeper::Sleeper;
use crate::game::sound::{Blip, Sound};
use crate::gfx::Damage;

/// What a page can see.
#[derive(Clone, Copy)]
pub struct PageContext<'g> {
    pub art: &'g PageArt<'g>,
    pub catalog: &'g RoomCatalog<'g>,
    pub progress: &'g Progress,
}

impl<'g> PageContext<'g> {
    /// The sleeper of a campaign room.
    pub fn sleeper(&self, room: usize) -> Sleeper<'g> {
        let entry = self.catalog.campaign.get(room);
        entry.map_or(Sleeper::NOBODY, |entry| self.art.sleeper(entry.heading.id))
    }

    /// Whether a campaign room has been finished.
    pub fn is_finished(&self, room: usize) -> bool {
        let entry = self.catalog.campaign.get(room);
        entry.is_some_and(|entry| self.progress.record(entry.key).best.is_some())
    }
}

/// One frame of a page: what the player did, and where to put damage and sounds.
pub struct PageIo<'g> {
    pub presses: Presses,
    pub reduce_flashing: bool,
    pub damage: &'g mut Damage,
    pub sound: &'g mut Sound,
}

impl PageIo<'_> {
    /// Moves a cursor among `count` places, stopping at the ends, and returns whether it moved.
    pub fn steer(&mut self, cursor: &mut usize, by: i32, count: usize) -> bool {
        let to = cursor
            .saturating_add_signed(by as isize)
            .min(count.saturating_sub(1));
        let moved = core::mem::replace(cursor, to) != to;
        if moved {
            self.sound.blip(Blip::Move);
        }
        moved
    }

    /// Returns `request`, with the sound of choosing something.
    pub fn confirm(&mut self, request: Request) -> Option<Request> {
        self.sound.blip(Blip::Confirm);
        Some(request)
    }

    /// Returns no request, with the sound of a refusal.
    pub fn refuse(&mut self) -> Option<Request> {
        self.sound.blip(Blip::Refuse);
        None
    }

    /// Returns `request` if B was pressed.
    pub fn back(&mut self, request: Request) -> Option<Request> {
        self.presses.back.then(|| {
            self.sound.blip(Blip::Back);
            request
        })
    }

    /// Whether the player asks to skip a scene that is `age` frames old. Presses in its first
    /// moments are ignored, since they were meant for the screen before.
    pub fn skips(&self, age: i32) -> bool {
        age > 25 && (self.presses.confirm || self.presses.back)
    }
}
