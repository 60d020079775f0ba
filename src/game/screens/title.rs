//! The title picture and its menu. The crank turns the keys, the gears and the clock, and marches
//! the bunny.

use super::art::{Gear, Spin, around, blit_centred, draw_train};
use super::context::{PageContext, PageIo};
use super::place::{Place, Request, TitleItem};
use crate::game::room_attempt::RoomMode;
use crate::gfx::{Area, Spot};
use crate::gfx::{Canvas, Paint, area};

/// The middle of the bunny's face.
pub const FACE: Spot = Spot::new(281, 118);
const HERO: Spot = Spot::new(274, 114);
const KEY: Spot = Spot::new(75, 26);
const DIAL: Spot = Spot::new(352, 86);
const MENU: Area = area(0, 212, 400, 28);
const WORKS: Area = area(128, 164, 256, 48);
const TRAIN: [Gear; 6] = [
    Gear::large(352, 198, 0),
    Gear::small(312, 188, 5),
    Gear::large(273, 202, 0),
    Gear::small(233, 190, 0),
    Gear::large(193, 201, 1),
    Gear::small(152, 192, 3),
];
/// Pictures of the bunny in one turn of the crank.
const POSES: i32 = 12;
/// Frames between blinks, and in one.
const BLINK_EVERY: u16 = 170;
const BLINK: u16 = 7;

impl TitleItem {
    fn offered(context: PageContext<'_>) -> &'static [Self] {
        use TitleItem::*;
        match context.catalog.ended(context.progress) {
            true => &[Play, Race, Map, Options, OwnRooms, Lab],
            false => &[Play, Map, Options, OwnRooms, Lab],
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Play => "Play",
            Self::Race => "Race",
            Self::Map => "Map",
            Self::Options => "Options",
            Self::OwnRooms => "My rooms",
            Self::Lab => "Lab",
        }
    }

    fn request(
        self,
        PageContext {
            catalog, progress, ..
        }: PageContext<'_>,
    ) -> Request {
        let next_up = catalog.next_up(progress);
        match (self, next_up) {
            (Self::Play, Some(room)) => Request::Go(Place::approaching(room, catalog)),
            (Self::Play | Self::Map, _) => Request::Go(Place::Map(next_up)),
            (Self::Race, _) => Request::Go(Place::Room(RoomMode::Race(0, 0))),
            (Self::Options, _) => Request::Cut(Place::Options),
            (Self::OwnRooms, _) => Request::Cut(Place::OwnRooms(0)),
            (Self::Lab, _) => Request::Cut(Place::LabMenu(0)),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Title {
    item: TitleItem,
    spin: Spin,
    /// Frames since the last blink.
    age: u16,
}

impl Title {
    pub const fn new(item: TitleItem) -> Self {
        Self {
            item,
            spin: Spin(0),
            age: 0,
        }
    }

    pub fn update(&mut self, context: PageContext<'_>, io: &mut PageIo<'_>) -> Option<Request> {
        let (art, presses) = (context.art, io.presses);
        self.age = (self.age + 1) % BLINK_EVERY;
        // Once the bell has been struck, the works keep going by themselves.
        let running = self.age.is_multiple_of(5) && context.catalog.ended(context.progress);
        let turned = self.spin.turn(presses.spun + i32::from(running));
        io.sound
            .turn_shaft(Spin(self.spin.0 - presses.spun).notches_to(self.spin));
        if turned {
            io.damage.add(WORKS);
            io.damage.add(around(art.key, KEY.x, KEY.y));
            io.damage.add(around(art.hands, DIAL.x, DIAL.y));
        }
        if turned || self.age == 0 || self.age == BLINK_EVERY - BLINK {
            io.damage.add(around(art.hero, HERO.x, HERO.y));
        }

        if presses.across + presses.down != 0 {
            let offered = TitleItem::offered(context);
            let mut at = offered
                .iter()
                .position(|&item| item == self.item)
                .unwrap_or(0);
            io.steer(
                &mut at,
                (presses.across + presses.down).signum(),
                offered.len(),
            );
            self.item = offered[at];
            io.damage.add(MENU);
        }
        presses
            .confirm
            .then(|| io.confirm(self.item.request(context)))?
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        let (art, spin) = (context.art, self.spin.0);
        canvas.blit(art.title.frame(0), 0, 0);
        canvas.clipped(WORKS, |canvas| draw_train(canvas, art, &TRAIN, self.spin));
        blit_centred(canvas, art.key, spin, KEY.x, KEY.y);
        art.draw_hands(canvas, DIAL.x, DIAL.y, spin / 3);
        let pose = spin / 3 % POSES;
        blit_centred(canvas, art.hero, pose, HERO.x, HERO.y);
        if self.age >= BLINK_EVERY - BLINK {
            blit_centred(canvas, art.hero, POSES + pose, HERO.x, HERO.y);
        }
        canvas.clipped(MENU, |canvas| self.draw_menu(canvas, context));
    }

    fn draw_menu(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        let (font, offered) = (context.art.fonts.large, TitleItem::offered(context));
        let words: i32 = offered.iter().map(|item| font.width(item.label())).sum();
        let gap = (MENU.width() - 8 - words) / offered.len() as i32;
        let (mut x, y) = (4 + gap / 2, MENU.min_y() + 5);
        for &item in offered {
            let width = font.width(item.label());
            if item == self.item {
                let margin = (gap / 2).min(11);
                canvas.rounded(
                    area(x - margin, y - 1, width + 2 * margin, 22),
                    8,
                    Paint::WHITE,
                );
                canvas.text(font, item.label(), x, y);
            } else {
                canvas.text(font.white(), item.label(), x, y);
            }
            x += width + gap;
        }
    }
}
