//! The totals for the whole campaign, or the time of a race. Both offer to start a race.

use core::fmt::Arguments;

use super::art::Icon;
use super::border::{BODY, Banner, PageBorder, highlight};
use super::context::{PageContext, PageIo};
use super::place::{Place, Request, TitleItem};
use super::words::{TimeText, line};
use crate::game::room_attempt::RoomMode;
use crate::gfx::{Canvas, Paint, area};

const ROW_HEIGHT: i32 = 26;
/// A press in the first frames was meant for the previous screen, and must not dismiss this one.
const IGNORE_PRESSES_FOR: u8 = 30;
/// The frame of the big bunny in which it cheers.
const CHEER: usize = 24;
const DOTTED: Paint = Paint::pattern([0b0011_0011; 8]);

#[derive(Clone, Copy)]
pub struct Results {
    border: PageBorder,
    /// After a race, its steps and the best before it.
    race: Option<(u32, Option<u32>)>,
    age: u8,
}

impl Results {
    pub fn new(race: Option<(u32, Option<u32>)>) -> Self {
        Self {
            border: PageBorder::default(),
            race,
            age: 0,
        }
    }

    pub fn update(&mut self, _: PageContext<'_>, io: &mut PageIo<'_>) -> Option<Request> {
        self.border.update(io);
        self.age = self.age.saturating_add(1);
        if self.age < IGNORE_PRESSES_FOR {
            None
        } else if io.presses.confirm {
            io.confirm(Request::Go(Place::Room(RoomMode::Race(0, 0))))
        } else {
            io.back(Request::Go(Place::Title(TitleItem::Race)))
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        let heading = if self.race.is_some() {
            Banner::Race
        } else {
            Banner::Results
        };
        self.border.draw(
            canvas,
            context.art,
            heading,
            "{A} Race the clock up to the bell",
            "{B} Title",
        );
        canvas.clipped(BODY, |canvas| self.draw_body(canvas, context));
    }

    fn draw_body(
        &self,
        canvas: &mut Canvas<'_>,
        PageContext {
            art,
            catalog,
            progress,
        }: PageContext<'_>,
    ) {
        let (font, rooms) = (art.fonts.large, catalog.campaign.len() as u32);
        let mut y = BODY.min_y()
            + match (self.race, progress.thirty_room_race) {
                (Some(_), Some(_)) => 31,
                (Some(_), None) => 44,
                (None, _) => 4,
            };
        let mut row = |icon, label, value: Arguments<'_>| {
            canvas.blit(art.icon(icon), 130, y - 2);
            let (from, value) = (canvas.text(font, label, 160, y) + 4, line(value));
            canvas.fill(
                area(from, y + 15, 364 - font.width(&value) - from, 2),
                DOTTED,
            );
            canvas.text_right(font, &value, 370, y);
            y += ROW_HEIGHT;
        };
        let verdict = if let Some((steps, before)) = self.race {
            row(Icon::Watch, "This run", format_args!("{}", TimeText(steps)));
            row(
                Icon::Sparkle,
                "Best run",
                format_args!("{}", TimeText(before.unwrap_or(steps).min(steps))),
            );
            if let Some(old) = progress.thirty_room_race {
                row(
                    Icon::Door,
                    "Old 30 rooms",
                    format_args!("{}", TimeText(old)),
                );
            }
            match before {
                Some(best) if best <= steps => {
                    line(format_args!("{} behind your best", TimeText(steps - best)))
                }
                Some(best) => line(format_args!("A new best, by {}!", TimeText(best - steps))),
                None => line(format_args!("Now there is a time to beat")),
            }
        } else {
            let ((finished, coins), totals) = (catalog.score(progress), progress.totals);
            row(
                Icon::Watch,
                "Time",
                format_args!("{:#}", TimeText(totals.steps)),
            );
            row(Icon::Door, "Rooms", format_args!("{finished}/{rooms}"));
            row(Icon::Coin, "Coins", format_args!("{coins}/{rooms}"));
            row(Icon::Fall, "Falls", format_args!("{}", totals.falls));
            row(
                Icon::Turns,
                "Turns",
                format_args!("{}", totals.degrees / 360),
            );
            match rooms - coins {
                0 => line(format_args!("Every last coin. Bravo!")),
                1 => line(format_args!("One coin is still down there")),
                left => line(format_args!("{left} coins are still down there")),
            }
        };
        let bar = area(BODY.min_x(), BODY.max_y() - 25, BODY.width(), 24);
        let (ink, _) = highlight(canvas, bar, true, font);
        canvas.text_centred(ink, &verdict, 200, bar.min_y() + 2);
        canvas.blit(art.hero.frame(CHEER), 26, 64);
    }
}
