//! The lines of text along the top and bottom edges of a room, and where they go.
//!
//! They are drawn in front of the machines, so that they can always be read, and placed over plain
//! earth, so that they hide nothing.

use core::fmt::Write;

use heapless::String;

use crate::game::room::{COLUMNS, ROWS, Room, TILE, Terrain};
use crate::game::rules::Hopeless;
use crate::gfx::{Area, Canvas, Font, Paint, SCREEN, Spot, area};

/// The height of a line. It leaves the rim of a floor one tile thick in sight.
pub const LINE: i32 = 15;
const PADDING: i32 = 4;
const WIDEST: i32 = SCREEN.size.width - 2 * PADDING;
/// What an open tile adds to a place's crowding: more than any amount of machinery does.
const OPEN: u16 = 100;

/// What a plaque says.
#[derive(Clone, Copy, PartialEq)]
pub enum Words {
    Name,
    Caption,
    /// A race's clock, in seconds.
    Clock(u32),
    /// How to wind with the crank docked.
    Docked,
    /// What B does with each other control.
    Legend {
        docked: bool,
    },
    /// With how far the buttons have been held, from 0 to 255.
    Restarting(u8),
    Hopeless(Hopeless),
    /// How to get out of a hopeless room.
    WayBack {
        docked: bool,
    },
    /// How to stop rewinding.
    Rewinding,
}

impl Words {
    /// `buffer` holds the text if it has to be formatted.
    fn text<'t>(self, room: &'t Room, buffer: &'t mut String<56>) -> &'t str {
        match self {
            Self::Name if room.author.is_empty() => &room.name,
            Self::Name => {
                write!(buffer, "{}, by {}", room.name, room.author).ok();
                buffer
            }
            Self::Caption => &room.caption,
            Self::Clock(seconds) => {
                write!(buffer, "{}:{:02}", seconds / 60, seconds % 60).ok();
                buffer
            }
            Self::Docked => "Pull out the crank {crank}, or wind with {B} + ← →",
            Self::Legend { docked: false } => {
                "{B}+{crank} rewind    {B}+↑ hint    {B}+←→ wind    {B}+{A} restart"
            }
            Self::Legend { docked: true } => {
                "{B}+↓ rewind    {B}+↑ hint    {B}+←→ wind    {B}+{A} restart"
            }
            Self::Restarting(_) => "Hold {A}+{B} to restart",
            Self::Hopeless(Hopeless::Ratchet) => "No way out: the ratchet has gone too far",
            Self::Hopeless(Hopeless::BeetleLost) => "No way out: that beetle was needed",
            Self::Hopeless(Hopeless::BallsStuck) => "No way out: a marble is stuck for good",
            Self::Hopeless(Hopeless::Trapped) => "No way out from here",
            Self::WayBack { docked: false } => "Hold {B} and crank backwards to rewind",
            Self::WayBack { docked: true } => "Hold {B} and ↓ to rewind",
            Self::Rewinding => "Let go of {B} to play on from here",
        }
    }

    /// Whether they are always there, as opposed to news that should catch the eye.
    pub fn is_routine(self) -> bool {
        matches!(self, Self::Name | Self::Caption | Self::Clock(_))
    }
}

/// Words in their place.
#[derive(Clone, Copy, PartialEq)]
pub struct Plaque {
    pub words: Words,
    pub bounds: Area,
    /// Whether it covers tiles that can be played in, as it must in a room with no earth there.
    pub in_the_way: bool,
    /// Whether it is black on white.
    pub light: bool,
}

impl Plaque {
    pub fn draw(&self, canvas: &mut Canvas<'_>, font: Font<'_>, room: &Room) {
        let bounds = self.bounds;
        draw_backing(canvas, bounds, self.light);
        let font = if self.light { font } else { font.white() };
        let (x, y) = (
            bounds.min_x() + PADDING,
            bounds.min_y() - i32::from(bounds.min_y() == 0),
        );
        let mut buffer = String::new();
        let text = self.words.text(room, &mut buffer);
        if bounds.height() <= TILE {
            canvas.text(font, text.trim_end(), x, y);
        } else {
            for (row, line) in (0..).zip(font.wrap(text, WIDEST)) {
                canvas.text(font, line, x, y + LINE * row);
            }
        }
        if let Words::Restarting(held) = self.words {
            let done = bounds.width() * i32::from(held) / 255;
            canvas.fill(
                area(bounds.min_x(), bounds.min_y(), done, bounds.height()),
                Paint::INVERT,
            );
        }
    }
}

/// Fills a plaque and outlines it. It runs off the screen, so only its inner corners are rounded.
pub fn draw_backing(canvas: &mut Canvas<'_>, bounds: Area, light: bool) {
    let beyond = if bounds.min_y() == 0 { -LINE } else { LINE };
    let whole = bounds.union(&bounds.translate(euclid::vec2(0, beyond)));
    canvas.rounded(whole, 3, Paint::BLACK);
    if light {
        canvas.rounded(whole.inflate(-1, -1), 2, Paint::WHITE);
    }
}

/// The top or the bottom row of tiles.
#[derive(Clone, Copy)]
pub struct Edge {
    top: bool,
    /// How much a plaque would hide in each column: nothing, some machinery, or an open tile.
    crowding: [u16; COLUMNS],
}

impl Edge {
    pub const EMPTY: Self = Self {
        top: true,
        crowding: [0; COLUMNS],
    };

    /// `dial` is the square of the shaft's dial, which is to be kept clear.
    pub fn of(room: &Room, top: bool, dial: Spot) -> Self {
        let row = if top { 0 } else { ROWS - 1 };
        let mut crowding = room.terrain[row].map(|tile| OPEN * u16::from(tile != Terrain::Earth));
        let mut mark = |thing: Area, weight: u16| {
            let in_row = thing.intersection(&area(0, row as i32 * TILE, SCREEN.width(), TILE));
            for column in in_row.map_or(0..0, columns_under) {
                crowding[column] = crowding[column].max(weight);
            }
        };
        // Plates and kickers are drawn sunk into the tile below them.
        let kickers = room.kickers.iter().map(|kicker| &kicker.spot);
        for pad in room.plates.iter().chain(kickers) {
            mark(area(pad.x, pad.y, TILE, 2 * TILE), 4);
        }
        room.movers
            .iter()
            .for_each(|mover| mark(mover.swept_area(), 1));
        mark(area(dial.x, dial.y, TILE, TILE), OPEN / 2);
        Self { top, crowding }
    }

    /// The least crowded box of this size that is nearest to the left or to the middle, and how
    /// crowded it is.
    pub fn fit(&self, width: i32, height: i32, at_left: bool) -> (Area, u16) {
        let spare = (SCREEN.width() - width).max(0);
        let y = if self.top {
            0
        } else {
            SCREEN.height() - height
        };
        let best = if at_left { spare.min(2) } else { spare / 2 };
        let place = |x: i32| {
            let bounds = area(x, y, width, height);
            let under = self.crowding.get(columns_under(bounds)).unwrap_or_default();
            (
                bounds,
                under.iter().sum::<u16>() + OPEN * u16::from(height > TILE),
            )
        };
        let rank = |(bounds, crowding): &(Area, u16)| (*crowding, (bounds.min_x() - best).abs());
        let others = (0..=spare).step_by(TILE as usize / 2).map(place);
        others.fold(place(best), |a, b| core::cmp::min_by_key(a, b, rank))
    }

    /// Finds a place for `words`.
    #[inline(never)]
    pub fn place(&self, words: Words, font: Font<'_>, room: &Room) -> Plaque {
        let mut buffer = String::new();
        let lines = font.wrap(words.text(room, &mut buffer), WIDEST);
        let (width, height) = lines.fold((0, 1), |(width, height), line| {
            (width.max(font.width(line) + 2 * PADDING), height + LINE)
        });
        let at_left = matches!(words, Words::Name | Words::Clock(_));
        let (bounds, crowding) = self.fit(width, height, at_left);
        Plaque {
            words,
            bounds,
            in_the_way: crowding >= OPEN,
            light: false,
        }
    }
}

/// The columns that a box on the screen reaches into.
fn columns_under(bounds: Area) -> core::ops::Range<usize> {
    (bounds.min_x() / TILE) as usize..((bounds.max_x() + TILE - 1) / TILE) as usize
}
