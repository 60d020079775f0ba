//! The card for a finished room: its sleeper's joke in close-up, beside the time and the coin.

use super::art::{Icon, PageArt, blit_centred};
use super::border::Banner;
use super::words::{TimeText, line};
use crate::game::sleeper::{PUNCHLINE, Sleeper, WAKES};
use crate::game::sound::{Blip, Sound};
use crate::gfx::{Area, Canvas, Paint, Spot, area};

const WIDTH: i32 = 396;
const HEIGHT: i32 = 100;
/// The width of the part that holds the close-up.
const CLOSE_UP_WIDTH: i32 = 168;

/// How a room was finished.
#[derive(Clone, Copy)]
pub struct Finish {
    pub steps: u32,
    /// The best time before this one.
    pub best: Option<u32>,
    /// The room's time to beat, if it has one.
    pub time_to_beat: Option<u32>,
    /// Whether the coin was taken, if the room has one.
    pub coin: Option<bool>,
    /// Whether that coin has opened a side burrow.
    pub opens_burrow: bool,
}

#[derive(Clone, Copy)]
pub struct FinishCard<'a> {
    finish: Finish,
    sleeper: Sleeper<'a>,
    pub place: Area,
    /// Frames since the room was finished.
    age: u16,
}

impl<'a> FinishCard<'a> {
    /// A card above or below the bunny, whichever leaves it in view.
    pub fn new(finish: Finish, sleeper: Sleeper<'a>, bunny: Spot) -> Self {
        let y = if bunny.y < 128 { 138 } else { 2 };
        Self {
            finish,
            sleeper,
            place: area(2, y, WIDTH, HEIGHT),
            age: 0,
        }
    }

    /// Advances one frame, and returns whether the picture changed.
    pub fn update(&mut self, sound: &mut Sound) -> bool {
        let before = self.sleeper.close_up(self.age);
        self.age = self.age.saturating_add(1);
        match self.age {
            WAKES => sound.blip(Blip::Squeak(self.sleeper.voice)),
            PUNCHLINE => sound.blip(Blip::Giggle(self.sleeper.voice)),
            _ => {}
        }
        before != self.sleeper.close_up(self.age)
    }

    /// Draws the card's contents on its blank panel.
    pub fn draw(&self, canvas: &mut Canvas<'_>, art: &PageArt<'_>) {
        let (Self { finish, place, .. }, (left, top)) = (*self, self.place.origin.to_tuple());
        let corner = self
            .sleeper
            .corner(Spot::new(left + CLOSE_UP_WIDTH / 2, top + HEIGHT - 5));
        canvas.blit(self.sleeper.close_up(self.age), corner.x, corner.y);

        let text = area(left + CLOSE_UP_WIDTH, top, WIDTH - CLOSE_UP_WIDTH, HEIGHT);
        canvas.clipped(text, |canvas| canvas.rounded(place, 8, Paint::BLACK));
        let is_new_best = finish.best.is_some_and(|best| finish.steps < best);
        let banner = if is_new_best {
            Banner::NewBest
        } else {
            Banner::Clear
        };
        blit_centred(
            canvas,
            art.banners,
            banner as i32,
            text.center().x,
            top + 26,
        );

        let (large, small) = (art.fonts.large.white(), art.fonts.small.white());
        let x = text.min_x() + if finish.coin.is_some() { 16 } else { 66 };
        canvas.blit(art.icon(Icon::Watch), x, top + 48);
        let time = line(format_args!("{}", TimeText(finish.steps)));
        canvas.text(large, &time, x + 28, top + 51);
        if let Some(taken) = finish.coin {
            let (x, count) = (text.max_x() - 76, if taken { "1/1" } else { "0/1" });
            canvas.blit(art.icon(Icon::Coin), x, top + 48);
            canvas.text(large, count, x + 28, top + 51);
        }
        // The time to beat is the thing to aim for until it has been beaten, and the best after.
        let target =
            (finish.time_to_beat).filter(|&time| finish.best.is_none_or(|best| best >= time));
        let comparison = match (target, finish.best) {
            _ if finish.opens_burrow => line(format_args!("A side burrow opens!")),
            (Some(time), _) if finish.steps < time => {
                line(format_args!("{{tick}} You beat {:#}", TimeText(time)))
            }
            (Some(time), _) => line(format_args!("Time to beat {:#}", TimeText(time))),
            (None, Some(best)) if is_new_best => line(format_args!("was {}", TimeText(best))),
            (None, Some(best)) => line(format_args!("best {}", TimeText(best))),
            (None, None) => line(format_args!("")),
        };
        canvas.text(small, &comparison, text.min_x() + 12, top + 78);
        canvas.text_right(small, "{A} Next", text.max_x() - 10, top + 78);
    }
}
