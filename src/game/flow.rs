//! Runs a frame of the current scene, moves between scenes, and records progress.

use super::iris::Iris;
use super::lab::{LabInput, LabScene};
use super::room_attempt::RoomMode;
use super::room_catalog::{Entry, RoomCatalog};
use super::save::Record;
use super::screens::{Finish, Page, PageContext, PageIo, Place, Request};
use super::sleeper::JOKE_ENDS;
use super::sound::{Blip, Tune};
use super::state::{Game, Scene};
use crate::gfx::{SCREEN, Spot};
use crate::platform::{Buttons, Input, Storage};

/// Frames from reaching the exit until the iris closes, in a race and before the ending. Otherwise
/// it waits for the sleeper's joke.
const RACE_PAUSE: u16 = 20;
const PAUSE_BEFORE_ENDING: u16 = 30;
/// Frames from reaching the exit until A skips the joke. An earlier press was meant as a hop.
const SKIPPABLE_AFTER: u16 = 25;

impl<'a> Game<'a> {
    /// One frame of whatever is on the screen.
    pub(super) fn advance(&mut self, input: Input, storage: &mut dyn Storage) {
        let pressed = self.input_tracker.take(input.buttons);
        let in_iris = self.iris.is_some();
        if self.move_iris() {
            return;
        }
        match self.scene {
            Scene::Page(page) => self.update_page(page, pressed, input, storage),
            Scene::Lab => self.play_lab(pressed, input),
            Scene::Walk(calls) => (calls.step)(&mut self.walk, self.input_tracker.held()),
            Scene::Room if in_iris => {}
            Scene::Room => self.play_room(pressed, input, storage),
        }
    }

    /// Reads the player's files that "My rooms" shows, and the one that it is about to play.
    pub(super) fn read_own_rooms(&mut self, storage: &mut dyn Storage) {
        if let Scene::Page(Page::OwnRooms(page)) = &self.scene {
            core::hint::cold_path();
            let chosen = match self.iris.and_then(|iris| iris.closing_to) {
                Some(Place::Room(RoomMode::Own(file, _))) => Some(file),
                _ => None,
            };
            self.catalog.read_own(page.shown(), chosen, storage);
            // If the file has gone or changed since it was shown, its row now says why.
            if let Some(room) = chosen.filter(|&room| self.catalog.own.bytes(room).is_none()) {
                self.cut(Place::OwnRooms(room));
            }
        }
    }

    /// Advances the iris. Returns whether it was closing, during which the scene is paused.
    fn move_iris(&mut self) -> bool {
        let Some(iris) = &mut self.iris else {
            return false;
        };
        core::hint::cold_path();
        let (finished, closing_to) = (iris.update(), iris.closing_to);
        match closing_to {
            Some(place) if finished => {
                self.arrive(place);
                self.iris = Some(Iris::opening(self.focus()));
            }
            Some(_) => {}
            None => (self.iris, self.stale) = (self.iris.filter(|_| !finished), true),
        }
        closing_to.is_some()
    }

    #[cold]
    #[inline(never)]
    fn update_page(
        &mut self,
        mut page: Page,
        pressed: Buttons,
        input: Input,
        storage: &mut dyn Storage,
    ) {
        let presses = self.input_tracker.presses(pressed, input);
        let context = PageContext {
            art: &self.art,
            catalog: &self.catalog,
            progress: &self.saves.progress,
        };
        let mut io = PageIo {
            presses,
            reduce_flashing: self.reduce_flashing,
            damage: &mut self.damage,
            sound: &mut self.sound,
        };
        let request = page.update(context, &mut io);
        self.scene = Scene::Page(page);
        match request {
            None => return,
            Some(Request::Go(place)) => return self.go(place),
            Some(Request::Cut(place)) => return self.cut(place),
            Some(Request::Choose(options)) => self.saves.progress.options = options,
            Some(Request::Skip(room)) => {
                let skipped = Record {
                    skipped: true,
                    ..Record::default()
                };
                if let Some(entry) = self.catalog.campaign.get(room) {
                    self.saves.progress.improve(entry.key, skipped);
                }
            }
        }
        self.stale = true;
        self.save(storage);
    }

    #[cold]
    #[inline(never)]
    fn play_lab(&mut self, pressed: Buttons, input: Input) {
        let controls = LabInput {
            held: self.input_tracker.held(),
            presses: self.input_tracker.presses(pressed, input),
            frame_micros: input.frame_micros,
            x_ray: self.x_ray,
        };
        if self.lab.update(&controls, &mut self.sound) {
            self.cut(Place::LabMenu(self.lab.scene as usize));
        }
    }

    fn play_room(&mut self, pressed: Buttons, input: Input, storage: &mut dyn Storage) {
        let mut room_input = input;
        room_input.buttons = self.input_tracker.held();
        let attempt = &mut self.attempt;
        attempt.update(room_input, self.saves.progress.options, &mut self.sound);
        attempt.watch(self.x_ray);
        if let Some(view) = attempt.tipped_to.take().filter(|_| !self.reduce_flashing) {
            self.stale |= self.panels.any_showing();
            self.tilt.start(view, attempt.bunny().y);
        } else if attempt.is_rewinding() {
            self.tilt.settle();
        }
        match attempt.finished_for {
            None => {}
            Some(0) => self.record_finish(storage),
            Some(frames) => self.wait_after_finish(frames, pressed),
        }
    }

    /// One frame of the pause between reaching the exit and leaving the room.
    #[cold]
    #[inline(never)]
    fn wait_after_finish(&mut self, frames: u16, pressed: Buttons) {
        self.panels.animate_finish(&mut self.sound);
        let next = self.after_room();
        let pause = match (self.attempt.mode, next) {
            (RoomMode::Race(..), _) => RACE_PAUSE,
            (_, Place::Belfry) => PAUSE_BEFORE_ENDING,
            _ if pressed.contains(Buttons::A) => SKIPPABLE_AFTER,
            _ => JOKE_ENDS,
        };
        if frames >= pause {
            self.go(next);
        }
    }

    #[cold]
    #[inline(never)]
    fn record_finish(&mut self, storage: &mut dyn Storage) {
        let leads_to_ending = matches!(self.after_room(), Place::Belfry);
        let (attempt, progress) = (&self.attempt, &mut self.saves.progress);
        let tally = attempt.tally();
        let before = progress.record(attempt.key);
        if attempt.race_steps().is_none() && !leads_to_ending {
            let coin = attempt.room.coin.map(|_| tally.coin);
            let finish = Finish {
                steps: tally.steps,
                best: before.best,
                time_to_beat: attempt.room.time_to_beat,
                coin,
                opens_burrow: tally.coin
                    && !before.coin
                    && (attempt.mode.campaign_room())
                        .is_some_and(|room| self.catalog.next_coin_opens_burrow(room, progress)),
            };
            let sleeper = self.art.sleeper(&attempt.room.id);
            self.panels.show_finish(finish, sleeper, attempt.bunny());
        }
        if attempt.mode == RoomMode::Trial {
            return;
        }
        let record = Record {
            best: Some(tally.steps),
            coin: tally.coin,
            skipped: false,
        };
        progress.improve(attempt.key, record);
        if let RoomMode::Race(room, _) = attempt.mode
            && self.catalog.is_last(room)
        {
            let key = self.catalog.race_key();
            let race = Record {
                best: attempt.race_steps(),
                ..Record::default()
            };
            self.run_to_beat = progress.record(key).best;
            progress.improve(key, race);
        }
        self.save(storage);
    }

    fn after_room(&self) -> Place {
        let last = |room: usize| self.catalog.is_last(room);
        let steps = self.attempt.race_steps().unwrap_or(0);
        match self.attempt.mode {
            RoomMode::Campaign(room) if last(room) => Place::Belfry,
            RoomMode::Campaign(room) if self.catalog.is_side_burrow(room) => Place::Map(Some(room)),
            RoomMode::Campaign(room) => Place::approaching(room + 1, &self.catalog),
            RoomMode::Race(room, _) if last(room) => Place::RaceResult(steps, self.run_to_beat),
            RoomMode::Race(room, _) => Place::Room(RoomMode::Race(room + 1, steps)),
            RoomMode::Own(file, room) if self.catalog.own_entry(file, room + 1).is_some() => {
                Place::Room(RoomMode::Own(file, room + 1))
            }
            RoomMode::Own(file, _) => Place::OwnRooms(file),
            RoomMode::Trial => Place::Room(RoomMode::Trial),
        }
    }

    /// The system menu's "restart".
    pub(super) fn restart_room(&mut self) {
        match (self.scene, self.iris) {
            (Scene::Room, None) => self.attempt.restart(&mut self.sound),
            (Scene::Lab, None) => self.lab.enter(self.lab.scene),
            (Scene::Walk(calls), None) => (calls.restart)(&mut self.walk),
            _ => {}
        }
    }

    /// The system menu's "room map": back to the list that the room was chosen from.
    pub(super) fn leave_for_map(&mut self) {
        let next_up = self.catalog.next_up(&self.saves.progress);
        let place = match (self.scene, self.attempt.mode) {
            (Scene::Room, RoomMode::Own(file, _)) => Place::OwnRooms(file),
            (Scene::Room, mode) => Place::Map(mode.campaign_room().or(next_up)),
            _ => Place::Map(next_up),
        };
        self.sound.blip(Blip::Back);
        self.go(place);
    }

    pub(super) fn save(&mut self, storage: &mut dyn Storage) {
        self.bank();
        if let Some(trouble) = self.saves.store(storage) {
            self.panels.show_notice(trouble);
        }
    }

    /// Adds the time, falls and turns of the room in play to the player's totals.
    fn bank(&mut self) {
        if matches!(self.scene, Scene::Room) {
            self.attempt.bank(&mut self.saves.progress.totals);
        }
    }

    /// Goes somewhere through the iris.
    fn go(&mut self, place: Place) {
        self.iris = Some(Iris::closing(self.iris, self.focus(), place));
    }

    /// Goes somewhere at once.
    pub(super) fn cut(&mut self, place: Place) {
        (self.iris, self.was_cut) = (None, true);
        self.arrive(place);
    }

    #[cold]
    #[inline(never)]
    fn arrive(&mut self, place: Place) {
        self.bank();
        self.input_tracker.change_screen();
        self.panels.change_screen();
        self.tilt.stop();
        self.stale = true;
        if let Place::Room(mode) = place
            && let Some(entry) = Self::entry(&self.catalog, self.trial, mode)
        {
            self.attempt.enter(entry, mode, self.saves.progress.options);
            self.scene = Scene::Room;
        } else if let Place::Lab(scene) = place
            && let Some(&scene) = LabScene::ALL.get(scene)
        {
            self.lab.enter(scene);
            self.scene = Scene::Lab;
        } else {
            self.scene = Scene::Page(Page::at(place, self.context()));
        }
    }

    fn entry<'c>(
        catalog: &'c RoomCatalog<'a>,
        trial: Option<Entry<'a>>,
        mode: RoomMode,
    ) -> Option<Entry<'c>> {
        match mode {
            RoomMode::Campaign(room) | RoomMode::Race(room, _) => {
                catalog.campaign.get(room).copied()
            }
            RoomMode::Own(file, room) => catalog.own_entry(file, room),
            RoomMode::Trial => trial,
        }
    }

    /// The point that the iris closes on and opens from.
    fn focus(&self) -> Spot {
        match &self.scene {
            Scene::Page(page) => page.focus(self.context()),
            Scene::Room => self.attempt.bunny(),
            Scene::Lab => self.lab.focus(),
            Scene::Walk(_) => self.walk.bunny(),
        }
        .clamp(SCREEN.min(), SCREEN.max())
    }

    /// What a page is given to read.
    pub(super) fn context(&self) -> PageContext<'_> {
        PageContext {
            art: &self.art,
            catalog: &self.catalog,
            progress: &self.saves.progress,
        }
    }

    pub(super) fn tune(&self) -> Option<Tune> {
        match &self.scene {
            Scene::Page(page) => page.tune(),
            Scene::Lab => Some(Tune::Title),
            Scene::Walk(_) => None,
            Scene::Room => Some(Tune::of_chapter(self.attempt.room.chapter)),
        }
    }
}
