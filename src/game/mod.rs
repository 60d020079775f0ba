//! Windup Warren. A shell hands [`Game`] its assets, then buttons and crank fifty times a second,
//! and takes back pixels and sounds. The same inputs give the same frames on every machine.

mod chapter;
mod error;
mod flow;
mod hud;
mod input_tracker;
mod iris;
mod lab;
mod own_room_list;
mod playable;
mod render;
mod rewind;
mod room;
mod room_attempt;
mod room_catalog;
mod room_controls;
mod rules;
mod save;
mod screens;
mod screenshots;
mod sleeper;
mod sound;
mod state;
mod status;
mod tilt;
mod walk;

pub use crate::platform::{Buttons, Cue, Frame, Input, Rows, Storage, StorageError, SystemEvent};
pub use crate::platform::{FRAME_BYTES, FRAME_RATE, HEIGHT, ROW_BYTES, VOICES, WIDTH};
pub use error::{GameError, Reason};
pub use sound::SAMPLES;
pub use state::Game;
pub use status::Status;

use crate::Fixed;
use crate::gfx::{Canvas, Damage, SCREEN};
use crate::platform::archive::Archive;
use input_tracker::InputTracker;
use iris::Iris;
use lab::LabScene;
use room::{Fault, RoomError};
use room_attempt::RoomMode;
use screens::{PageContext, Panels, Place};
use sound::{Music, Sound, Volumes};
use state::Scene;

/// The crank's turn in one frame is clamped to this many degrees, so that sums of it cannot overflow.
const MOST_CRANK: Fixed = Fixed::new(720);

impl<'a> Game<'a> {
    /// Powers on: forgets everything, takes the assets and loads the save. `seed` is used by the
    /// Lab alone.
    pub fn start(
        &mut self,
        assets: &'a [u8],
        seed: u32,
        storage: &mut dyn Storage,
    ) -> Result<(), GameError> {
        self.cut(Place::START);
        (self.trial, self.run_to_beat) = (None, None);
        (self.input_tracker, self.reduce_flashing, self.x_ray) = (InputTracker::IDLE, false, false);
        self.panels = Panels::NONE;
        self.sound = Sound::SILENT;
        if let Some(trouble) = self.saves.load(storage) {
            self.panels.show_notice(trouble);
        }
        let archive = Archive::new(assets)?;
        self.music = Music::load(archive);
        self.art.load(archive)?;
        self.attempt.load(archive)?;
        self.lab.load(archive, seed)?;
        self.walk.load(archive)?;
        self.catalog.own.find_files(storage);
        self.catalog.load(archive)
    }

    /// Lists a player's packed room under "My rooms", or the reason why it cannot be played.
    /// `bytes` is `None` if the file could not be read. The game finds the files that
    /// [`Storage::list`] gives by itself, so this is only for a shell that does not list them.
    pub fn add_room(&mut self, file_name: &str, bytes: Option<&'a [u8]>) {
        self.catalog.own.add(file_name, bytes);
        self.stale = true;
    }

    /// Goes straight to a campaign room, by its id, or to a Lab scene: `yard`, `meadow`, `swarm`
    /// or `hills`. The next [`update`](Self::update) is its first step.
    pub fn open(&mut self, name: &str) -> Result<(), GameError> {
        let room = self
            .catalog
            .find(name)
            .map(|room| Place::Room(RoomMode::Campaign(room)));
        let scene = LabScene::ALL
            .iter()
            .position(|scene| scene.name().eq_ignore_ascii_case(name));
        let place = room
            .or(scene.map(Place::Lab))
            .ok_or(GameError::NoSuchRoom)?;
        self.input_tracker = InputTracker::IDLE;
        self.cut(place);
        Ok(())
    }

    /// Goes straight to a packed room, map or world, which starts again whenever it is finished and
    /// leaves no record. After an error the game carries on as it was.
    pub fn open_packed(&mut self, bytes: &'a [u8]) -> Result<(), GameError> {
        match self.catalog.check(bytes) {
            Err(error) if error.fault == Fault::NotARoom => {
                let calls = self.walk.open(bytes).map_err(RoomError::from)?;
                self.input_tracker = InputTracker::IDLE;
                self.cut(Place::START);
                self.scene = Scene::Walk(calls);
            }
            room => {
                self.trial = Some(room?);
                self.input_tracker = InputTracker::IDLE;
                self.cut(Place::Room(RoomMode::Trial));
            }
        }
        Ok(())
    }

    /// Shows a message over the game until it is replaced by `None`.
    pub fn show_message(&mut self, message: Option<&str>) {
        self.panels.show_message(message.unwrap_or_default());
    }

    /// Tells the game of something that the system did.
    pub fn handle(&mut self, event: SystemEvent, storage: &mut dyn Storage) {
        match event {
            SystemEvent::Pause => {}
            SystemEvent::Resume => {
                self.input_tracker.resume();
                self.attempt.forget_screen();
                self.stale = true;
            }
            SystemEvent::Lock | SystemEvent::Terminate => self.save(storage),
            _ => match event.menu_choice() {
                Some(("restart", None)) => self.restart_room(),
                Some(("room map", None)) => self.leave_for_map(),
                Some(("x-ray", Some(on))) => (self.x_ray, self.stale) = (on, true),
                _ => {}
            },
        }
    }

    /// Whether the system menu's X-ray item should be ticked.
    pub fn x_ray(&self) -> bool {
        self.x_ray
    }

    /// Advances one frame.
    pub fn update(&mut self, mut input: Input, storage: &mut dyn Storage) {
        input.crank = input.crank.clamp(-MOST_CRANK, MOST_CRANK);
        self.reduce_flashing = input.reduce_flashing;
        self.panels.update();
        self.tilt.update();
        self.advance(input, storage);
        self.read_own_rooms(storage);
        let options = self.saves.progress.options;
        let volumes = Volumes {
            music: options.music,
            effects: options.effects,
        };
        self.sound
            .update(self.music, self.tune(), volumes, input.missed_frames);
    }

    /// Brings `frame` up to date and returns the rows that changed. `frame` must still hold what
    /// the last call left in it, unless the game has just been started or resumed.
    pub fn draw(&mut self, frame: &mut Frame) -> Rows {
        let mut canvas = Canvas::new(frame);
        let whole = core::mem::take(&mut self.stale) | self.panels.take_uncovered();
        let was_cut = core::mem::take(&mut self.was_cut);
        match &self.scene {
            Scene::Room => {
                let seen = self.iris.map_or(SCREEN, Iris::opened);
                let reserved = match self.iris {
                    Some(_) => self.tilt.instructions() + Iris::INSTRUCTIONS,
                    // Only a desktop or a browser cuts to a room, and it has time to draw all of it.
                    None if was_cut => i32::MIN / 2,
                    None => self.tilt.instructions(),
                };
                canvas.clipped(seen, |canvas| {
                    self.tilt.draw(canvas, whole, |canvas, whole| {
                        self.attempt.draw(canvas, self.x_ray, whole, reserved)
                    });
                });
            }
            Scene::Lab => {
                let fonts = &self.art.fonts;
                self.lab.draw(&mut canvas, fonts, self.x_ray, whole);
            }
            Scene::Walk(calls) => (calls.draw)(&mut self.walk, &mut canvas),
            Scene::Page(page) => {
                if whole {
                    self.damage = Damage::NONE;
                    self.damage.add(SCREEN);
                }
                let context = PageContext {
                    art: &self.art,
                    catalog: &self.catalog,
                    progress: &self.saves.progress,
                };
                while let Some(part) = self.damage.pop() {
                    canvas.clipped(part, |canvas| page.draw(canvas, context));
                }
            }
        }
        self.panels.draw(&mut canvas, &self.art);
        if let Some(iris) = self.iris {
            canvas.iris(iris.centre, iris.radius());
        }
        canvas.rows()
    }

    /// The sounds that the last [`update`](Self::update) asks for.
    pub fn cues(&self) -> &[Cue] {
        self.sound.cues()
    }

    /// A summary of the current screen and the player's progress.
    pub fn status(&self) -> Status<'_> {
        let progress = &self.saves.progress;
        let (finished, coins) = self.catalog.score(progress);
        let attempt = matches!(self.scene, Scene::Room).then_some(&self.attempt);
        let screen = match (&self.scene, self.iris) {
            (Scene::Page(page), _) => page.name(),
            (Scene::Lab, _) => self.lab.scene.name(),
            (Scene::Walk(_), _) => "walk",
            (Scene::Room, None) => "room",
            (Scene::Room, Some(iris)) if iris.closing_to.is_some() => "leaving",
            (Scene::Room, Some(_)) => "entering",
        };
        let unbanked = attempt.map_or(0, |attempt| attempt.unbanked().falls);
        Status {
            screen,
            room: attempt.map(|attempt| attempt.room.id.as_str()),
            rooms: self.catalog.campaign.len() as u32,
            finished,
            coins,
            falls: progress.totals.falls.saturating_add(unbanked),
        }
    }
}

/// The game's private parts, for this project's own tools and tests. Nothing here is promised.
#[doc(hidden)]
pub mod internals {
    /// Where this package's files were when it was built: `Source` and `pdxinfo` are there.
    pub const PACKAGE_DIR: &str = env!("CARGO_MANIFEST_DIR");

    pub use super::chapter::{CHAPTER_ORDER, chapters_before};
    pub use super::own_room_list::MOST_ROOM_FILE_BYTES;
    pub use super::render::{Cast, RoomRenderer};
    pub use super::rewind::{REWIND_STEPS, Timeline};
    pub use super::room::{BALLS, BEETLES, BELLOWS, KICKERS, LEVERS, MOVERS, PLATES};
    pub use super::room::{BODY, COLUMNS, ROWS, TILE, is_id_letter, schema};
    pub use super::room::{Bellows, Kicker, Mover, Room, ShaftDrive, Terrain, View};
    pub use super::room::{CORKS, Cork, TANKS, Tank};
    pub use super::room::{DeadEnd, Fault, Heading, Hints, RoomError, RoomSet};
    pub use super::rules::{BUTTON_WIND, RoomInput, Simulation, TOP_SPEED, Tally};
    pub use super::rules::{BodyKind, EventKind, Fate, Hopeless, RoomEvent};
    pub use super::rules::{Figure, MoverState, Pose, Snapshot, Spring};
    pub use super::save::{Key, Options, Progress, RECORDS, Record, Saves, Totals, Trouble};
    pub use super::sound::{Blip, Chord, Envelope, Music, Note, Sound, Tune, Volumes};
    pub use super::sound::{MUSIC_VOICES, TUNE_VOICES, recorded_pitch};
    pub use crate::gfx::{Area, Canvas, Damage, Font, Fonts, Paint, SCREEN, Spot, Still, area};
    pub use crate::gfx::{BAND, Ink, SOLID, STRIP, Sheet, Sprite};
    pub use crate::platform::archive::{ARCHIVE_MAGIC, ARCHIVE_VERSION, Archive, ArchiveError};

    pub use super::screenshots::for_each_screen;
    use super::{Game, Scene};

    /// The room on the screen, if there is one, and its rules.
    pub fn in_play<'g>(game: &'g Game<'_>) -> Option<(&'g Room, &'g Simulation)> {
        matches!(game.scene, Scene::Room).then_some((&game.attempt.room, game.attempt.simulation()))
    }

    /// How the attempt at the room on the screen stands, rewound play included.
    pub fn tally(game: &Game<'_>) -> Option<Tally> {
        matches!(game.scene, Scene::Room).then(|| game.attempt.tally())
    }

    /// The Lab, if one of its scenes is on the screen.
    pub fn in_lab<'g, 'a>(game: &'g Game<'a>) -> Option<&'g super::lab::Lab<'a>> {
        matches!(game.scene, Scene::Lab).then_some(&game.lab)
    }

    /// The scene that walks a plain map or a world, if it is on the screen.
    pub fn in_walk<'g, 'a>(game: &'g mut Game<'a>) -> Option<&'g mut super::walk::Walk<'a>> {
        matches!(game.scene, Scene::Walk(_)).then_some(&mut game.walk)
    }

    /// The player's progress, saved or not.
    pub fn progress<'g>(game: &'g Game<'_>) -> &'g Progress {
        &game.saves.progress
    }
}
