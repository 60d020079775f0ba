//! Draws a room in play.
//!
//! Everything that stands still is painted once, into the [`background`]. Everything that can
//! change is an item of the [`display_list`], and a draw repaints only where an item differs from
//! the step before. Only the things that show the scene's [`changes`] are listed again.
//! [`things`] has a file for each kind of thing, and is where a new kind goes.

mod art;
mod background;
mod cast;
mod changes;
mod dial;
mod display_list;
mod effects;
mod pacing;
mod scene;
mod terrain;
mod things;

pub use cast::Cast;
pub use dial::dial_square;

use art::{Art, repeat};
use background::Background;
use changes::LastScene;
use display_list::{DisplayList, Item};
use effects::Effects;
use pacing::{Pacer, cost_of_item};
use scene::{RoomScene, StaticScene};

use super::room::{Area, Room, Spot};
use super::rules::{RoomEvent, Snapshot};
use super::sleeper::Sleeper;
use crate::Axis;
use crate::gfx::{Canvas, Paint, SCREEN};
use crate::platform::archive::{Archive, ArchiveError};

/// What a caller draws into each part of the screen that is repainted, with the canvas clipped to it.
#[derive(Clone, Copy)]
pub struct ExtraLayers<'l> {
    /// Over the background, and behind everything that can move.
    pub behind: &'l dyn Fn(&mut Canvas<'_>),
    /// Over everything.
    pub in_front: &'l dyn Fn(&mut Canvas<'_>),
}

/// Draws a room in play. It is too big for the device's stack.
// Small fields come first, within the short offsets of an ARM load.
#[repr(C)]
pub struct RoomRenderer<'a> {
    archive: Archive<'a>,
    effects: Effects,
    last_scene: LastScene,
    pacer: Pacer,
    /// Whether the screen holds something that the game did not draw.
    screen_is_lost: bool,
    /// Steps since the room was entered.
    clock: u32,
    list: DisplayList<'a>,
    art: Art<'a>,
    background: Background,
}

impl<'a> RoomRenderer<'a> {
    /// No pictures and no room.
    pub const EMPTY: Self = Self {
        archive: Archive::EMPTY,
        art: Art::EMPTY,
        background: Background::EMPTY,
        effects: Effects::NONE,
        list: DisplayList::EMPTY,
        last_scene: LastScene::NONE,
        pacer: Pacer::IDLE,
        screen_is_lost: false,
        clock: 0,
    };

    /// Finds its pictures.
    pub fn load(&mut self, archive: Archive<'a>) -> Result<(), ArchiveError> {
        self.archive = archive;
        self.art.load(archive)
    }

    /// Begins to show `room`. The next draw is of the whole screen.
    pub fn enter(&mut self, room: &Room, snapshot: &Snapshot) {
        self.art.sleeper = Sleeper::of_room(self.archive, &room.id);
        self.background.enter(snapshot);
        self.effects = Effects::NONE;
        self.clock = 0;
        self.last_scene = LastScene::NONE;
        self.list.clear();
        self.pacer = Pacer::IDLE;
        self.invalidate(SCREEN);
        self.list_items(room, snapshot, true);
    }

    /// Takes in one step of the rules. With `reduce_flashing`, nothing shakes or blinks.
    pub fn step(
        &mut self,
        room: &Room,
        snapshot: &Snapshot,
        events: &[RoomEvent],
        reduce_flashing: bool,
    ) {
        self.clock = self.clock.wrapping_add(1);
        self.effects.step(snapshot, events);
        self.background.step(snapshot);
        self.list_items(room, snapshot, reduce_flashing);
    }

    /// Drops the dust and sparks that are under way, because time is no longer running forwards.
    pub fn clear_effects(&mut self) {
        self.effects = Effects::NONE;
    }

    /// Whether the background is changing to another view or to the works, which is slow work.
    pub fn is_repainting(&self) -> bool {
        self.background.is_spreading()
    }

    /// Has the next draw repaint `area`, because something else was drawn there.
    pub fn invalidate(&mut self, area: Area) {
        self.list.damage.add(area);
    }

    /// Has the next draw cover the whole screen, even if it has no time to repaint all of it.
    pub fn forget_screen(&mut self) {
        self.screen_is_lost = true;
    }

    /// Repaints what has changed, as far as there is time in a frame whose other work takes
    /// `reserved` instructions. Says whether that was all: the rest is left for the next frames.
    pub fn draw(&mut self, room: &Room, canvas: &mut Canvas<'_>, reserved: i32) -> bool {
        let (behind, in_front) = (&|_: &mut Canvas<'_>| {}, &|_: &mut Canvas<'_>| {});
        self.draw_with(room, canvas, ExtraLayers { behind, in_front }, reserved);
        self.pacer.is_up_to_date()
    }

    /// Like [`draw`](Self::draw), with the caller's own layers.
    pub fn draw_with(
        &mut self,
        room: &Room,
        canvas: &mut Canvas<'_>,
        layers: ExtraLayers<'_>,
        reserved: i32,
    ) {
        let rows = self
            .background
            .paint(&self.art, room, canvas.clip(), &mut self.list.damage);
        self.pacer.begin_frame(reserved, rows, self.list.len());
        if self.screen_is_lost {
            core::hint::cold_path();
            self.screen_is_lost = false;
            canvas.restore(self.background.still(), canvas.clip());
        }
        while let Some(stale) = self.pacer.next(&mut self.list, canvas.clip()) {
            canvas.clipped(stale, |canvas| {
                canvas.restore(self.background.still(), canvas.clip());
                (layers.behind)(canvas);
                self.draw_items(room, canvas);
                (layers.in_front)(canvas);
            });
        }
    }

    /// Lists everything that can change, from back to front.
    fn list_items(&mut self, room: &Room, snapshot: &Snapshot, reduce_flashing: bool) {
        let scene = RoomScene {
            art: &self.art,
            room,
            snapshot,
            clock: self.clock,
            shake: self.effects.shake(reduce_flashing),
            cords: match snapshot.show_works {
                true => u8::MAX,
                false if reduce_flashing => 0,
                false => self.effects.plates_just_pressed(),
            },
        };
        let (changed, list) = (self.last_scene.update(&scene), &mut self.list);
        list.begin();
        self.background.list(list);
        things::list_machines(&scene, changed, list);
        self.effects.list(&self.art, list);
        things::list_bodies(&scene, changed, list);
        list.end();
    }

    /// Draws the items that reach into the canvas's clip.
    fn draw_items(&mut self, room: &Room, canvas: &mut Canvas<'_>) {
        let (art, clip) = (&self.art, canvas.clip());
        self.list.within(clip, &mut |bounds, item| {
            canvas.clipped(bounds, |canvas| {
                self.pacer.spend(cost_of_item(item, canvas.clip()));
                match *item {
                    Item::Nothing => {}
                    Item::Sprite(sprite, at) => canvas.blit(sprite, at.x, at.y),
                    Item::Trim(trim, Axis::X) => {
                        let from = Spot::new(bounds.min_x(), bounds.center().y);
                        repeat(canvas, trim, from, Axis::X, bounds.width());
                    }
                    Item::Trim(trim, Axis::Y) => {
                        let from = Spot::new(bounds.center().x, bounds.min_y());
                        repeat(canvas, trim, from, Axis::Y, bounds.height());
                    }
                    Item::Line(along) => {
                        let core = bounds
                            .inflate(-i32::from(along == Axis::Y), -i32::from(along == Axis::X));
                        canvas.fill(bounds, Paint::WHITE);
                        canvas.fill(core, Paint::BLACK);
                    }
                    Item::Water(view) => {
                        things::tank::draw_water(StaticScene { art, room, view }, canvas)
                    }
                    Item::Waves(roll) => things::tank::draw_waves(room, bounds, roll, canvas),
                    Item::Cork => things::cork::draw(art, bounds, canvas),
                    Item::Mover(mover) => things::mover::draw(mover, art, room, canvas),
                }
            });
        });
    }
}
