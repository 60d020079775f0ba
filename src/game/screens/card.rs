//! The picture that opens a chapter. It moves on by itself.

use super::context::{PageContext, PageIo};
use super::place::{Place, Request};
use super::words::line;
use crate::game::chapter::chapters_before;
use crate::game::room_attempt::RoomMode;
use crate::gfx::{Canvas, Paint, SCREEN};

/// Frames for which it is shown, unless A is pressed.
const FRAMES: u8 = 110;

#[derive(Clone, Copy)]
pub struct Card {
    pub chapter: u8,
    room: usize,
    age: u8,
}

impl Card {
    pub fn new(room: usize, context: PageContext<'_>) -> Self {
        Self {
            chapter: context.catalog.chapter(room),
            room,
            age: 0,
        }
    }

    pub fn update(&mut self, _: PageContext<'_>, io: &mut PageIo<'_>) -> Option<Request> {
        self.age = self.age.saturating_add(1);
        if self.age >= FRAMES || io.presses.confirm {
            return Some(Request::Go(Place::Room(RoomMode::Campaign(self.room))));
        }
        io.back(Request::Go(Place::Map(Some(self.room))))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, PageContext { art, .. }: PageContext<'_>) {
        canvas.fill(SCREEN, Paint::BLACK);
        let picture = art
            .chapters
            .frame(usize::from(self.chapter.saturating_sub(1)));
        canvas.blit(picture, (SCREEN.width() - art.chapters.width()) / 2, 30);
        let place = chapters_before(self.chapter) + 1;
        let number = line(format_args!("·  Chapter {place}  ·"));
        canvas.text_centred(art.fonts.large.white(), &number, 200, 7);
    }
}
