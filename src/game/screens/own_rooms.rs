//! "My rooms": the packed rooms that the player has put in the game's folder.

use core::ops::Range;

use super::art::Icon;
use super::border::{BODY, Banner, FOOT, PageBorder, highlight};
use super::context::{PageContext, PageIo};
use super::place::{Place, Request, TitleItem};
use super::words::{TimeText, draw_within, line};
use crate::game::own_room_list::{OwnRoom, Summary};
use crate::game::room_attempt::RoomMode;
use crate::gfx::Area;
use crate::gfx::{Canvas, area};

const SHOWN: usize = 4;
const ROW_HEIGHT: i32 = 40;
const HOW_TO: [&str; 4] = [
    "Draw a room in Tiled or LDtk.",
    "Run: warren pack FILE -o NAME.wwr",
    "Copy it to the rooms folder in this game's Data folder.",
    "Start the game again.",
];

#[derive(Clone, Copy)]
pub struct OwnRooms {
    border: PageBorder,
    room: usize,
    /// The first row that is shown.
    first: usize,
}

impl OwnRooms {
    pub fn new(room: usize) -> Self {
        Self {
            border: PageBorder::default(),
            room,
            first: room.saturating_sub(SHOWN - 1),
        }
    }

    /// The places in the list whose rows are on the screen.
    pub fn shown(&self) -> Range<usize> {
        self.first..self.first + SHOWN
    }

    pub fn update(&mut self, context: PageContext<'_>, io: &mut PageIo<'_>) -> Option<Request> {
        let (presses, own) = (io.presses, &context.catalog.own);
        self.border.update(io);
        let by = presses.down + presses.notches + presses.across * SHOWN as i32;
        if io.steer(&mut self.room, by, own.len()) {
            self.first = self
                .first
                .clamp(self.room.saturating_sub(SHOWN - 1), self.room);
            io.damage.add(BODY.union(&FOOT));
        }
        match (presses.confirm, self.playable(context)) {
            (true, Some(summary)) => {
                let mode = RoomMode::Own(self.room, summary.next_up(context.progress));
                io.confirm(Request::Go(Place::Room(mode)))
            }
            (true, None) => io.refuse(),
            (false, _) => io.back(Request::Cut(Place::Title(TitleItem::OwnRooms))),
        }
    }

    /// The file under the cursor, if it can be played.
    fn playable<'c>(&self, context: PageContext<'c>) -> Option<&'c Summary> {
        let file = context.catalog.own.get(self.room)?;
        file.summary.as_ref()?.as_ref().ok()
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        let (own, place) = (&context.catalog.own, self.room + 1);
        let hint = match (own.len(), own.unlisted) {
            (0, _) => line(format_args!("")),
            (count, 0) => line(format_args!("{place} of {count}")),
            (count, more) => line(format_args!("{place} of {count}; {more} more did not fit")),
        };
        let keys = if self.playable(context).is_some() {
            "{A} Play   {B} Back"
        } else {
            "{B} Back"
        };
        self.border
            .draw(canvas, context.art, Banner::OwnRooms, &hint, keys);
        if own.is_empty() {
            return canvas.clipped(BODY, |canvas| draw_how_to(canvas, context));
        }
        for (row, room) in self.shown().map_while(|place| own.get(place)).enumerate() {
            let y = BODY.min_y() + 3 + row as i32 * ROW_HEIGHT;
            let bar = area(BODY.min_x(), y, BODY.width(), ROW_HEIGHT - 1);
            let chosen = self.first + row == self.room;
            canvas.clipped(bar, |canvas| draw_row(canvas, context, room, bar, chosen));
        }
    }
}

fn draw_row(
    canvas: &mut Canvas<'_>,
    context: PageContext<'_>,
    room: &OwnRoom<'_>,
    bar: Area,
    chosen: bool,
) {
    let (art, x, y) = (context.art, bar.min_x() + 38, bar.min_y() + 1);
    let (large, _) = highlight(canvas, bar, chosen, art.fonts.large);
    let small = if chosen {
        art.fonts.small.white()
    } else {
        art.fonts.small
    };
    let icon = match &room.summary {
        None => return,
        Some(Ok(summary)) => {
            let records = || summary.keys.iter().map(|&key| context.progress.record(key));
            let (rooms, finished) = (
                summary.keys.len(),
                records().filter_map(|record| record.best).count(),
            );
            let source = match summary.author.as_str() {
                "" => line(format_args!("{}", room.file_name())),
                author => line(format_args!("by {author}")),
            };
            draw_within(canvas, large, &summary.name, x, y, 240);
            draw_within(
                canvas,
                small,
                &source,
                x,
                y + 20,
                if summary.is_set { 200 } else { 320 },
            );
            if summary.is_set {
                let count = line(format_args!("{finished} of {rooms} finished"));
                canvas.text_right(small, &count, bar.max_x() - 10, y + 20);
            }
            if let Some(best) =
                records().try_fold(0, |sum: u32, record| Some(sum.saturating_add(record.best?)))
            {
                let time = line(format_args!("{}", TimeText(best)));
                canvas.text_right(large, &time, bar.max_x() - 10, y);
            }
            if records().all(|record| record.coin) {
                Icon::Coin
            } else {
                Icon::Door
            }
        }
        Some(Err(refusal)) => {
            draw_within(canvas, large, room.file_name(), x, y, 320);
            draw_within(
                canvas,
                small,
                &line(format_args!("{refusal}")),
                x,
                y + 20,
                326,
            );
            Icon::Warning
        }
    };
    canvas.blit(art.icon(icon), bar.min_x() + 7, y + 6);
}

fn draw_how_to(canvas: &mut Canvas<'_>, PageContext { art, .. }: PageContext<'_>) {
    let (font, mut y) = (art.fonts.small, BODY.min_y() + 42);
    canvas.text_centred(
        art.fonts.large,
        "No rooms of your own yet",
        200,
        BODY.min_y() + 10,
    );
    for (number, step) in (1..).zip(HOW_TO) {
        let badge = area(44, y - 2, 20, 20);
        let (ink, _) = highlight(canvas, badge, true, font);
        canvas.text_centred(ink, &line(format_args!("{number}")), badge.center().x, y);
        for words in font.wrap(step, 290) {
            canvas.text(font, words, 74, y);
            y += font.height();
        }
        y += 9;
    }
}
