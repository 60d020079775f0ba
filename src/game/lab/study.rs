//! The Yard, paused: one move under a lens, a poll at a time, with a caption for each.
//!
//! Nothing is stored but the move. It is made again whenever a poll is wanted, so changing its
//! speed or its corner rule shows at once what would have happened.

use super::Controls;
use super::arena::Map;
use super::bar::{Bar, FIELD};
use super::caption::{self, Moment};
use super::magnifier::Magnifier;
use super::yard::Move;
use crate::CornerRule;
use crate::game::room::Area;
use crate::game::sound::{Blip, Sound};
use crate::gfx::{Canvas, Font, Fonts, Paint, area};

const VIEW: Area = area(0, 0, 216, FIELD.size.height);
const NOTES: Area = area(226, 4, 168, FIELD.size.height - 8);

#[derive(Clone, Copy)]
pub struct Study {
    pub subject: Move,
    /// 0 is the move as asked for, then comes each poll, and last the result.
    page: i32,
}

impl Study {
    pub const fn of(subject: Move) -> Self {
        Self { subject, page: 0 }
    }

    fn last_page(&self, map: &Map) -> i32 {
        let mut polls = 0;
        self.subject.make(map, &mut |_| polls += 1);
        polls + 1
    }

    /// Turns the pages or changes the move, and says whether the picture is now out of date.
    pub fn update(&mut self, map: &Map, controls: &Controls, sound: &mut Sound) -> bool {
        let (presses, before) = (controls.presses, *self);
        let at_result = self.page == self.last_page(map);
        self.subject.change_speed(-presses.down);
        if presses.confirm {
            self.subject.corner = match self.subject.corner {
                CornerRule::Stop => CornerRule::Land,
                CornerRule::Land => CornerRule::Stop,
            };
        }
        let last = self.last_page(map);
        let page = if at_result { last } else { self.page };
        self.page = (page + presses.across + presses.notches).clamp(0, last);
        let changed = presses.confirm
            || (self.page, self.subject.speed) != (before.page, before.subject.speed);
        if changed {
            sound.blip(if presses.confirm {
                Blip::Confirm
            } else {
                Blip::Move
            });
        }
        changed
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, map: &Map, fonts: &Fonts<'_>) {
        let (mut polls, mut before, mut current) = (0, None, None);
        let mut stopped = false;
        let sweep = self.subject.make(map, &mut |poll| {
            polls += 1;
            if polls < self.page {
                before = Some(poll);
                stopped |= poll.blocks;
            } else if polls == self.page {
                current = Some(poll);
            }
        });
        let moment = match current {
            Some(poll) => Moment::Poll {
                number: self.page,
                poll,
                before,
                stopped,
            },
            None if self.page == 0 => Moment::Asked,
            None => Moment::Resolved(sweep),
        };
        canvas.fill(FIELD, Paint::WHITE);
        canvas.clipped(VIEW, |canvas| {
            Magnifier::over(&self.subject, VIEW).draw(canvas, map, &self.subject, &moment);
        });
        canvas.outline(
            VIEW.inflate(0, 2).translate(euclid::vec2(0, 2)),
            2,
            Paint::BLACK,
        );
        canvas.fill(area(0, 0, FIELD.width(), 2), Paint::BLACK);
        caption::draw(canvas, fonts, NOTES, &self.subject, &moment, polls);
        self.draw_progress(canvas, polls + 1);
    }

    fn draw_progress(&self, canvas: &mut Canvas<'_>, last_page: i32) {
        let track = area(NOTES.min_x(), NOTES.max_y() - 8, NOTES.width(), 8);
        canvas.panel(track, 3);
        let done = (track.width() - 4) * self.page / last_page;
        canvas.fill(
            area(track.min_x() + 2, track.min_y() + 2, done, 4),
            Paint::BLACK,
        );
    }

    pub fn label(&self, canvas: &mut Canvas<'_>, bar: &mut Bar, font: Font<'_>) {
        let speed = self.subject.speed;
        let rule = match self.subject.corner {
            CornerRule::Stop => "stop",
            CornerRule::Land => "land",
        };
        let words =
            format_args!("{{crank}} ←→ Step\t↑↓ Speed {speed}\t{{A}} Corner: {rule}\t{{B}} Back");
        bar.show(canvas, font, &[6, 106, 212, 338], words);
    }
}
