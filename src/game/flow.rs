//! The way from screen to screen, and what is saved on the way.

use super::lab::{Controls, Exhibit};
use super::room::{Area, Spot};
use super::room_attempt::Occasion;
use super::room_catalog::Entry;
use super::rules::RoomInput;
use super::save::{Record, quicker};
use super::screens::{Finish, Page, Place, Request, Turn, World};
use super::sound::{Blip, Tune};
use super::{Buttons, Game, Input, Storage};
use crate::gfx::{SCREEN, area};

/// Frames for which the iris closes, and for which it opens.
const IRIS_FRAMES: i32 = 14;
/// Frames from reaching the exit until the iris closes: usually, and in a race.
const LINGER: u16 = 80;
const RACE_LINGER: u16 = 20;

/// What fills the screen.
#[derive(Clone, Copy)]
pub enum Scene {
    /// A menu or a picture.
    Page(Page),
    /// The room in [`Game::visit`].
    Room,
    /// The scene in [`Game::lab`].
    Lab,
    /// The plain map in [`Game::walk`].
    Walk(super::walk::Calls),
}

/// The circle that closes on one scene and opens on the next.
#[derive(Clone, Copy)]
pub struct Iris {
    pub centre: Spot,
    /// From 0, shut, to [`IRIS_FRAMES`].
    width: i32,
    /// Where it leads, while it is closing.
    pub closing_to: Option<Place>,
}

impl Iris {
    /// It moves slowest when nearly shut, to dwell on the bunny.
    pub fn radius(self) -> i32 {
        let across = self.centre.x.max(SCREEN.width() - self.centre.x);
        let down = self.centre.y.max(SCREEN.height() - self.centre.y);
        let to_far_corner = across.max(down) + across.min(down) / 2;
        to_far_corner * self.width * (self.width + 3) / (IRIS_FRAMES * (IRIS_FRAMES + 3))
    }

    /// All that has been seen of the scene. The rest need not be drawn yet.
    pub fn opened(self) -> Area {
        match self.closing_to {
            Some(_) => SCREEN,
            None => area(self.centre.x, self.centre.y, 0, 0).inflate(self.radius(), self.radius()),
        }
    }
}

impl<'a> Game<'a> {
    /// One frame of whatever is on the screen.
    pub(super) fn advance(&mut self, input: Input, storage: &mut dyn Storage) {
        let pressed = self.pad.take(input.buttons);
        let in_iris = self.iris.is_some();
        if self.move_iris() {
            return;
        }
        match self.scene {
            Scene::Page(page) => self.turn_page(page, pressed, input, storage),
            Scene::Lab => self.play_lab(pressed, input),
            Scene::Walk(calls) => (calls.step)(&mut self.walk, self.pad.held()),
            Scene::Room if in_iris => {}
            Scene::Room => self.play_room(input, storage),
        }
    }

    /// Returns whether the iris was closing, which holds everything still.
    fn move_iris(&mut self) -> bool {
        let Some(iris) = &mut self.iris else {
            return false;
        };
        let Some(place) = iris.closing_to else {
            iris.width += 1;
            self.iris = self.iris.filter(|iris| iris.width < IRIS_FRAMES);
            self.stale = true;
            return false;
        };
        iris.width -= 1;
        if iris.width < 0 {
            self.arrive(place);
            self.iris = Some(Iris {
                centre: self.focus(),
                width: 0,
                closing_to: None,
            });
        }
        true
    }

    fn turn_page(
        &mut self,
        mut page: Page,
        pressed: Buttons,
        input: Input,
        storage: &mut dyn Storage,
    ) {
        let presses = self.pad.presses(pressed, input);
        let world = World {
            art: &self.art,
            shelf: &self.shelf,
            progress: &self.saves.progress,
        };
        let mut turn = Turn {
            presses,
            calm: self.calm,
            damage: &mut self.damage,
            sound: &mut self.sound,
        };
        let request = page.update(world, &mut turn);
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
                if let Some(entry) = self.shelf.campaign.get(room) {
                    self.saves.progress.improve(entry.key, skipped);
                }
            }
        }
        self.stale = true;
        self.save(storage);
    }

    fn play_lab(&mut self, pressed: Buttons, input: Input) {
        let controls = Controls {
            held: self.pad.held(),
            presses: self.pad.presses(pressed, input),
            frame_micros: input.frame_micros,
            x_ray: self.x_ray,
        };
        if self.lab.update(&controls, &mut self.sound) {
            self.cut(Place::LabMenu(self.lab.exhibit as usize));
        }
    }

    fn play_room(&mut self, input: Input, storage: &mut dyn Storage) {
        let hands = RoomInput {
            buttons: self.pad.held(),
            crank: input.crank,
        };
        let visit = &mut self.visit;
        visit.update(
            hands,
            self.saves.progress.options,
            self.calm,
            &mut self.sound,
        );
        visit.watch(self.x_ray);
        self.panels
            .watch_crank(input.docked, hands.buttons, || visit.bunny());
        self.panels.show_clock(visit.race_steps());
        let linger = if visit.race_steps().is_some() {
            RACE_LINGER
        } else {
            LINGER
        };
        match visit.finished_for {
            Some(0) => self.record_finish(storage),
            Some(frames) if frames >= linger => self.go(self.after_room()),
            _ => {}
        }
    }

    #[inline(never)]
    fn record_finish(&mut self, storage: &mut dyn Storage) {
        let (visit, progress) = (&self.visit, &mut self.saves.progress);
        let tally = visit.play.tally();
        let before = progress.record(visit.key);
        if visit.race_steps().is_none() {
            let coin = visit.room.coin.map(|_| tally.coin);
            let finish = Finish {
                steps: tally.steps,
                best: before.best,
                coin,
            };
            self.panels.show_finish(finish, visit.bunny());
        }
        if visit.occasion == Occasion::Trial {
            return;
        }
        let record = Record {
            best: Some(tally.steps),
            coin: tally.coin,
            skipped: false,
        };
        progress.improve(visit.key, record);
        self.run_to_beat = progress.best_run;
        if visit
            .occasion
            .campaign_room()
            .is_some_and(|room| room + 1 == self.shelf.campaign.len())
        {
            progress.best_run = quicker(progress.best_run, visit.race_steps());
        }
        self.save(storage);
    }

    fn after_room(&self) -> Place {
        let last = |room: usize| room + 1 >= self.shelf.campaign.len();
        let steps = self.visit.race_steps().unwrap_or(0);
        match self.visit.occasion {
            Occasion::Campaign(room) if last(room) => Place::Waking,
            Occasion::Campaign(room) => Place::approaching(room + 1, &self.shelf),
            Occasion::Race(room, _) if last(room) => Place::RaceResult(steps, self.run_to_beat),
            Occasion::Race(room, _) => Place::Room(Occasion::Race(room + 1, steps)),
            Occasion::Own(room) => Place::OwnRooms(room),
            Occasion::Trial => Place::Room(Occasion::Trial),
        }
    }

    /// The system menu's "restart".
    pub(super) fn restart_room(&mut self) {
        match (self.scene, self.iris) {
            (Scene::Room, None) => self.visit.restart(self.calm, &mut self.sound),
            (Scene::Lab, None) => self.lab.enter(self.lab.exhibit),
            (Scene::Walk(calls), None) => (calls.restart)(&mut self.walk),
            _ => {}
        }
    }

    /// The system menu's "room map": back to the list that the room was chosen from.
    pub(super) fn leave_for_map(&mut self) {
        let next_up = self.shelf.next_up(&self.saves.progress);
        let place = match (self.scene, self.visit.occasion) {
            (Scene::Room, Occasion::Own(room)) => Place::OwnRooms(room),
            (Scene::Room, occasion) => Place::Map(occasion.campaign_room().or(next_up)),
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

    fn bank(&mut self) {
        if matches!(self.scene, Scene::Room) {
            self.visit.bank(&mut self.saves.progress.totals);
        }
    }

    /// Goes somewhere through the iris.
    fn go(&mut self, place: Place) {
        let wide = Iris {
            centre: self.focus(),
            width: IRIS_FRAMES,
            closing_to: None,
        };
        self.iris = Some(Iris {
            closing_to: Some(place),
            ..self.iris.unwrap_or(wide)
        });
    }

    /// Goes somewhere at once.
    pub(super) fn cut(&mut self, place: Place) {
        self.iris = None;
        self.arrive(place);
    }

    #[inline(never)]
    fn arrive(&mut self, place: Place) {
        self.bank();
        self.pad.change_screen();
        self.panels.change_screen();
        self.stale = true;
        if let Place::Room(occasion) = place
            && let Some(entry) = self.entry(occasion)
        {
            self.visit
                .enter(entry, occasion, self.saves.progress.options);
            self.scene = Scene::Room;
        } else if let Place::Lab(scene) = place
            && let Some(&exhibit) = Exhibit::ALL.get(scene)
        {
            self.lab.enter(exhibit);
            self.scene = Scene::Lab;
        } else {
            self.scene = Scene::Page(Page::at(place, self.world()));
        }
    }

    fn entry(&self, occasion: Occasion) -> Option<Entry<'a>> {
        match occasion {
            Occasion::Campaign(room) | Occasion::Race(room, _) => {
                self.shelf.campaign.get(room).copied()
            }
            Occasion::Own(room) => self.shelf.own.get(room)?.entry.ok(),
            Occasion::Trial => self.trial,
        }
    }

    /// Where the eye is, for the iris to close on.
    fn focus(&self) -> Spot {
        match &self.scene {
            Scene::Page(page) => page.focus(self.world()),
            Scene::Room => self.visit.bunny(),
            Scene::Lab => self.lab.focus(),
            Scene::Walk(_) => self.walk.bunny(),
        }
        .clamp(SCREEN.min(), SCREEN.max())
    }

    /// What a page can see before its own pictures have been read.
    pub(super) fn world(&self) -> World<'_> {
        World {
            art: &self.art,
            shelf: &self.shelf,
            progress: &self.saves.progress,
        }
    }

    pub(super) fn tune(&self) -> Option<Tune> {
        match &self.scene {
            Scene::Page(page) => page.tune(),
            Scene::Lab => Some(Tune::Title),
            Scene::Walk(_) => None,
            Scene::Room => Some(Tune::of_chapter(self.visit.room.chapter)),
        }
    }
}
