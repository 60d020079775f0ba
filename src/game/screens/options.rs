//! The options. Each change is saved as it is made.

use super::border::{BODY, Banner, FOOT, PageBorder, highlight};
use super::context::{PageContext, PageIo};
use super::place::{Place, Request, TitleItem};
use super::words::draw_within;
use crate::game::save::Options;
use crate::game::sound::Blip;
use crate::gfx::Spot;
use crate::gfx::{Canvas, Font, Paint, area};

const ROW_HEIGHT: i32 = 23;
/// The middle of the column of values.
const VALUES: i32 = 290;

#[derive(Clone, Copy, PartialEq, Eq)]
enum OptionRow {
    Music,
    Effects,
    Direction,
    Sensitivity,
    Slow,
    Harmless,
    Skip,
}

/// Each row, its label and its hint.
const ROWS: [(OptionRow, &str, &str); 7] = [
    (OptionRow::Music, "Music", "How loudly the music box plays"),
    (OptionRow::Effects, "Effects", "How loud everything else is"),
    (
        OptionRow::Direction,
        "Crank direction",
        "Which way round winds forwards",
    ),
    (
        OptionRow::Sensitivity,
        "Crank sensitivity",
        "Turns of the shaft for one of yours",
    ),
    (OptionRow::Slow, "Slow mode", "Rooms run at half speed"),
    (OptionRow::Harmless, "No harm", "Nothing can hurt the bunny"),
    (
        OptionRow::Skip,
        "Skip a room",
        "{A} opens the next. Come back any time",
    ),
];
const GEARING_NAMES: [&str; Options::GEARINGS.len()] = ["×0.5", "×0.75", "×1", "×1.5", "×2"];

impl OptionRow {
    /// Which of its values it has, and how many there are.
    fn value(self, options: Options) -> (u8, u8) {
        let gearing = Options::GEARINGS
            .iter()
            .position(|&known| known == options.gearing);
        match self {
            Self::Music => (options.music, Options::LOUDEST + 1),
            Self::Effects => (options.effects, Options::LOUDEST + 1),
            Self::Direction => (options.reversed.into(), 2),
            Self::Sensitivity => (gearing.unwrap_or(0) as u8, Options::GEARINGS.len() as u8),
            Self::Slow => (options.slow.into(), 2),
            Self::Harmless => (options.harmless.into(), 2),
            Self::Skip => (0, 1),
        }
    }

    fn set(self, mut options: Options, value: u8) -> Options {
        match self {
            Self::Music => options.music = value,
            Self::Effects => options.effects = value,
            Self::Direction => options.reversed = value == 1,
            Self::Sensitivity => options.gearing = Options::GEARINGS[usize::from(value)],
            Self::Slow => options.slow = value == 1,
            Self::Harmless => options.harmless = value == 1,
            Self::Skip => {}
        }
        options
    }
}

#[derive(Clone, Copy, Default)]
pub struct OptionsPage {
    border: PageBorder,
    row: usize,
}

impl OptionsPage {
    pub fn update(&mut self, context: PageContext<'_>, io: &mut PageIo<'_>) -> Option<Request> {
        let presses = io.presses;
        self.border.update(io);
        if io.steer(&mut self.row, presses.down + presses.notches, ROWS.len()) {
            io.damage.add(BODY.union(&FOOT));
        }
        let (setting, options) = (ROWS[self.row].0, context.progress.options);
        if setting == OptionRow::Skip && presses.confirm {
            return match context.catalog.skippable(context.progress) {
                Some(room) => io.confirm(Request::Skip(room)),
                None => io.refuse(),
            };
        }
        // A goes round the values; Left and Right stop at the ends.
        let (value, count) = setting.value(options);
        let wanted = match presses.confirm {
            true => (value + 1) % count,
            false => value
                .saturating_add_signed(presses.across as i8)
                .min(count - 1),
        };
        if wanted != value {
            io.sound.blip(Blip::Move);
            return Some(Request::Choose(setting.set(options, wanted)));
        }
        io.back(Request::Cut(Place::Title(TitleItem::Options)))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        let hint = match ROWS[self.row] {
            (OptionRow::Skip, ..) if context.catalog.skippable(context.progress).is_none() => {
                "Every room is open"
            }
            (.., hint) => hint,
        };
        self.border
            .draw(canvas, context.art, Banner::Options, hint, "{B} Back");
        for (row, (setting, label, _)) in ROWS.into_iter().enumerate() {
            let y = BODY.min_y() + 2 + row as i32 * ROW_HEIGHT;
            let bar = area(BODY.min_x(), y, BODY.width(), ROW_HEIGHT - 1);
            canvas.clipped(bar, |canvas| {
                let (font, paint) =
                    highlight(canvas, bar, row == self.row, context.art.fonts.large);
                canvas.text(font, label, BODY.min_x() + 10, y + 1);
                draw_value(canvas, context, setting, y + 1, font, paint);
                let (value, count) = setting.value(context.progress.options);
                if row == self.row && value > 0 {
                    canvas.text(font, "←", VALUES - 80, y + 1);
                }
                if row == self.row && value + 1 < count {
                    canvas.text_right(font, "→", VALUES + 80, y + 1);
                }
            });
        }
    }
}

fn draw_value(
    canvas: &mut Canvas<'_>,
    context: PageContext<'_>,
    setting: OptionRow,
    y: i32,
    font: Font<'_>,
    paint: Paint,
) {
    let (value, count) = setting.value(context.progress.options);
    match setting {
        OptionRow::Music | OptionRow::Effects => {
            for notch in 0..i32::from(count) - 1 {
                let height = if notch < i32::from(value) {
                    7 + notch
                } else {
                    2
                };
                canvas.fill(
                    area(VALUES - 53 + 11 * notch, y + 18 - height, 7, height),
                    paint,
                );
            }
        }
        OptionRow::Direction => {
            canvas.text_centred(font, ["Normal", "Reversed"][usize::from(value)], VALUES, y);
        }
        OptionRow::Sensitivity => {
            canvas.text_centred(font, GEARING_NAMES[usize::from(value)], VALUES, y)
        }
        OptionRow::Slow | OptionRow::Harmless => {
            let (track, on) = (area(VALUES - 36, y + 2, 32, 16), value == 1);
            canvas.rounded(track, 8, paint);
            if !on {
                canvas.rounded(track.inflate(-2, -2), 6, Paint::INVERT);
            }
            let knob = Spot::new(track.min_x() + if on { 24 } else { 8 }, y + 10);
            canvas.disc(knob, if on { 5 } else { 4 }, Paint::INVERT);
            canvas.text(font, if on { "On" } else { "Off" }, VALUES + 6, y);
        }
        OptionRow::Skip => {
            let room = context.catalog.skippable(context.progress);
            let name = room.map_or("-", |room| context.catalog.campaign[room].heading.name);
            let x = VALUES - font.width(name).min(172) / 2;
            draw_within(canvas, font, name, x, y, 172);
        }
    }
}
