//! How the shells and tools see Windup Warren.

use core::fmt;

use super::error::GameError;
use super::input_tracker::InputTracker;
use super::own_room_list::{ROOMS_FOLDER, Refusal};
use super::room::Fault;
use super::room_attempt::RoomMode;
use super::screens::Place;
use super::state::{Game, Scene};
use crate::platform::{
    Cues, Frame, Input, MenuItem, Playable, Rows, SaveImport, Storage, SystemEvent,
};

// Where a method here has the same name as one of `Game`'s own, it calls that one.
impl<'a> Playable<'a> for Game<'a> {
    type Error = GameError;

    const NEW: Self = Self::new();
    const SAMPLES: &'static [&'static str] = super::sound::SAMPLES;
    const MENU: &'static [MenuItem] = &[
        MenuItem::action("restart").with_key('\x08'),
        MenuItem::action("room map").with_key('M'),
        MenuItem::checkmark("x-ray").with_key('V'),
    ];
    const DATA_FOLDERS: &'static [&'static str] = &[ROOMS_FOLDER];

    fn start(
        &mut self,
        assets: &'a [u8],
        seed: u32,
        storage: &mut dyn Storage,
    ) -> Result<(), GameError> {
        Game::start(self, assets, seed, storage)
    }

    fn update(&mut self, input: Input, storage: &mut dyn Storage, cues: &mut Cues) {
        Game::update(self, input, storage);
        self.cues().iter().for_each(|&cue| cues.push(cue));
    }

    fn draw(&mut self, frame: &mut Frame) -> Rows {
        Game::draw(self, frame)
    }

    fn handle(&mut self, event: SystemEvent, storage: &mut dyn Storage) {
        Game::handle(self, event, storage);
    }

    fn is_checked(&self, _: &str) -> bool {
        self.x_ray()
    }

    fn open_level(&mut self, name: &str) -> bool {
        self.open(name).is_ok()
    }

    fn screen(&self) -> &'static str {
        self.status().screen
    }

    fn level(&self) -> Option<&str> {
        self.status().room
    }

    fn report(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        let status = self.status();
        if let Some(room) = status.room {
            writeln!(out, "room: {room}")?;
        }
        writeln!(
            out,
            "finished: {} of {} rooms",
            status.finished, status.rooms
        )?;
        writeln!(out, "coins: {}", status.coins)?;
        writeln!(out, "falls: {}", status.falls)
    }

    fn shows_frame_time(&self) -> bool {
        self.status().screen == "swarm"
    }

    fn link_name(&self) -> Option<&str> {
        match self.scene {
            Scene::Lab => Some(self.status().screen),
            // A player's room may have the id of one in the campaign.
            Scene::Room if self.attempt.mode.campaign_room().is_some() => self.status().room,
            _ => None,
        }
    }

    const OPENS_ROOM_FILES: bool = true;

    fn open_room_file(&mut self, bytes: &'a [u8]) -> Result<(), GameError> {
        self.open_packed(bytes)
    }

    fn add_and_open_room_file(
        &mut self,
        bytes: &'a [u8],
        storage: &mut dyn Storage,
    ) -> Result<(), GameError> {
        let file = match self.catalog.find_or_add_own(bytes, storage) {
            Ok(file) => file,
            Err(Refusal::Room(error) | Refusal::InSet(_, error))
                if error.fault != Fault::NotARoom =>
            {
                return Err(error.into());
            }
            // A plain map can be walked in, as with `warren play`.
            Err(_) => return self.open_packed(bytes),
        };
        let listed = self.catalog.own.bytes(file);
        let room = listed.map_or(0, |(_, summary)| summary.next_up(&self.saves.progress));
        self.input_tracker = InputTracker::IDLE;
        self.cut(Place::Room(RoomMode::Own(file, room)));
        Ok(())
    }

    fn import_save(&mut self, bytes: &[u8], storage: &mut dyn Storage) -> SaveImport {
        // Saving first counts the room under way, and takes in any other tab's progress.
        self.save(storage);
        if let Err(cause) = self.saves.import(bytes) {
            return SaveImport::Refused(cause);
        }
        self.save(storage);
        self.stale = true;
        SaveImport::Merged
    }
}
