//! The sheets that rooms are drawn with, and helpers that place their frames. `docs/art.md` says
//! what each frame is.

use super::cast::Cast;
use crate::game::room::{Area, Spot, TILE};
use crate::game::sleeper::Sleeper;
use crate::gfx::{Canvas, Paint, Sheet, Sprite, area};
use crate::platform::archive::{Archive, ArchiveError};
use crate::{Axis, Side};

/// A distance in whole pixels.
pub type Offset = euclid::Vector2D<i32, crate::Pixels>;

/// Makes a dashed line of any thin box, whether it runs across or down.
pub const DASHES: Paint = Paint::pattern([0x0f, 0x0f, 0x0f, 0x0f, 0xf0, 0xf0, 0xf0, 0xf0]);

macro_rules! themes {
    ($($folder:literal),*) => {
        [$([
            concat!("images/", $folder, "/backdrop"),
            concat!("images/", $folder, "/floor"),
            concat!("images/", $folder, "/earth"),
            concat!("images/", $folder, "/rims"),
        ]),*]
    };
}

/// The names of the pictures in each chapter's [`Theme`].
const THEMES: [[&str; 4]; 6] = themes!("cellar", "marble", "loft", "works", "tower", "cistern");

/// The pictures that differ by chapter.
pub struct Theme<'a> {
    pub backdrop: Sheet<'a>,
    pub floor: Sheet<'a>,
    pub earth: Sheet<'a>,
    pub rims: Sheet<'a>,
}

/// Frames of the `marks` sheet. Some are the first of a set.
#[derive(Clone, Copy)]
pub enum Mark {
    Rivet,
    /// A large mover's rivet.
    Bolt,
    TrackDot,
    /// On the path of a kicker's shot.
    ShotDot,
    /// At the end of that path.
    Target,
    Shadow,
    /// On a machine that advances on backward turns.
    Backward,
    /// On the path of a bubble.
    BubbleDot,
    /// On a ratchet's track. One for each [`Side`].
    TrackChevron,
    /// One for each [`Axis`].
    TrackEnd = 12,
    /// One for each plate while it is free, then the same while it is weighted.
    Emblem = 16,
    /// Where the track of a mover that returns turns round. One for each [`Side`].
    TrackBend = 24,
    /// An emblem as a machine wears it, in the same order.
    Padlock = 28,
}

/// Frames of the `trims` sheet, which repeat along a line through their middle.
#[derive(Clone, Copy)]
pub enum Trim {
    /// One for each [`Side`].
    Teeth = 0,
    /// One for each [`Side`].
    Moss = 4,
    /// One for each [`Axis`].
    Chain = 8,
    /// One for each [`Axis`].
    Stripes = 10,
    Deck = 12,
    Raft,
    Girder,
    Grille,
}

/// Every sheet, found once.
pub struct Art<'a> {
    pub cast: Cast<'a>,
    themes: [Theme<'a>; THEMES.len()],
    marks: Sheet<'a>,
    trims: Sheet<'a>,
    pub terrain: Sheet<'a>,
    pub hubs: Sheet<'a>,
    pub dial: Sheet<'a>,
    pub plate: Sheet<'a>,
    pub kicker: Sheet<'a>,
    pub gauge: Sheet<'a>,
    pub bellows: Sheet<'a>,
    pub lever: Sheet<'a>,
    pub burrow: Sheet<'a>,
    pub bell: Sheet<'a>,
    pub bracket: Sheet<'a>,
    pub beetle: Sheet<'a>,
    pub cork: Sheet<'a>,
    pub pump: Sheet<'a>,
    pub wake: Sheet<'a>,
    pub effects: Sheet<'a>,
    pub zeds: Sheet<'a>,
    /// The sleeper of the room in play.
    pub sleeper: Sleeper<'a>,
}

impl<'a> Art<'a> {
    pub const EMPTY: Self = Self {
        cast: Cast::EMPTY,
        themes: [const {
            Theme {
                backdrop: Sheet::EMPTY,
                floor: Sheet::EMPTY,
                earth: Sheet::EMPTY,
                rims: Sheet::EMPTY,
            }
        }; THEMES.len()],
        marks: Sheet::EMPTY,
        trims: Sheet::EMPTY,
        terrain: Sheet::EMPTY,
        hubs: Sheet::EMPTY,
        dial: Sheet::EMPTY,
        plate: Sheet::EMPTY,
        kicker: Sheet::EMPTY,
        gauge: Sheet::EMPTY,
        bellows: Sheet::EMPTY,
        lever: Sheet::EMPTY,
        burrow: Sheet::EMPTY,
        bell: Sheet::EMPTY,
        bracket: Sheet::EMPTY,
        beetle: Sheet::EMPTY,
        cork: Sheet::EMPTY,
        pump: Sheet::EMPTY,
        wake: Sheet::EMPTY,
        effects: Sheet::EMPTY,
        zeds: Sheet::EMPTY,
        sleeper: Sleeper::NOBODY,
    };

    pub fn load(&mut self, archive: Archive<'a>) -> Result<(), ArchiveError> {
        let sheet = |name| Sheet::load(archive, name);
        self.cast = Cast::load(archive)?;
        for (theme, [backdrop, floor, earth, rims]) in self.themes.iter_mut().zip(THEMES) {
            theme.backdrop = sheet(backdrop)?;
            theme.floor = sheet(floor)?;
            theme.earth = sheet(earth)?;
            theme.rims = sheet(rims)?;
        }
        self.marks = sheet("images/marks")?;
        self.trims = sheet("images/trims")?;
        self.terrain = sheet("images/terrain")?;
        self.hubs = sheet("images/hubs")?;
        self.dial = sheet("images/dial")?;
        self.plate = sheet("images/plate")?;
        self.kicker = sheet("images/kicker")?;
        self.gauge = sheet("images/gauge")?;
        self.bellows = sheet("images/bellows")?;
        self.lever = sheet("images/lever")?;
        self.burrow = sheet("images/burrow")?;
        self.zeds = sheet("images/story/zeds")?;
        self.bell = sheet("images/bell")?;
        self.bracket = sheet("images/bracket")?;
        self.beetle = sheet("images/beetle")?;
        self.cork = sheet("images/cork")?;
        self.pump = sheet("images/pump")?;
        self.wake = sheet("images/wake")?;
        self.effects = sheet("images/effects")?;
        Ok(())
    }

    pub fn theme(&self, chapter: u8) -> &Theme<'a> {
        &self.themes[usize::from(chapter).clamp(1, THEMES.len()) - 1]
    }

    pub fn mark(&self, mark: Mark, nth: usize) -> Sprite<'a> {
        self.marks.frame(mark as usize + nth)
    }

    pub fn trim(&self, trim: Trim, nth: usize) -> Sprite<'a> {
        self.trims.frame(trim as usize + nth)
    }
}

/// One pixel toward `side`.
pub fn toward(side: Side) -> Offset {
    match side {
        Side::Left => euclid::vec2(-1, 0),
        Side::Right => euclid::vec2(1, 0),
        Side::Top => euclid::vec2(0, -1),
        Side::Bottom => euclid::vec2(0, 1),
    }
}

/// The middle of a tile-sized square.
pub fn middle(square: Spot) -> Spot {
    square + euclid::vec2(TILE / 2, TILE / 2)
}

/// Where a frame's top left goes for its middle to be at `at`.
pub fn centred_at(sprite: Sprite<'_>, at: Spot) -> Spot {
    Spot::new(at.x - sprite.width() / 2, at.y - sprite.height() / 2)
}

/// Draws a frame with its middle at `at`.
pub fn stamp(canvas: &mut Canvas<'_>, sprite: Sprite<'_>, at: Spot) {
    let at = centred_at(sprite, at);
    canvas.blit(sprite, at.x, at.y);
}

/// Repeats a trim for `length` pixels, rightward or downward from `from`.
pub fn repeat(canvas: &mut Canvas<'_>, trim: Sprite<'_>, from: Spot, axis: Axis, length: i32) {
    let strip = match axis {
        Axis::X => area(from.x, from.y - TILE / 2, length, TILE),
        Axis::Y => area(from.x - TILE / 2, from.y, TILE, length),
    };
    canvas.clipped(strip, |canvas| {
        let seen = canvas.clip().translate(-strip.origin.to_vector());
        for row in seen.min_y() / TILE..=(seen.max_y() - 1) / TILE {
            for column in seen.min_x() / TILE..=(seen.max_x() - 1) / TILE {
                canvas.blit(
                    trim,
                    strip.min_x() + column * TILE,
                    strip.min_y() + row * TILE,
                );
            }
        }
    });
}

/// Repeats a trim along one side of a box.
pub fn repeat_along_side(canvas: &mut Canvas<'_>, trim: Sprite<'_>, of: Area, side: Side) {
    let from = match side {
        Side::Left | Side::Top => of.origin,
        Side::Right => Spot::new(of.max_x(), of.min_y()),
        Side::Bottom => Spot::new(of.min_x(), of.max_y()),
    };
    match side.axis() {
        Axis::X => repeat(canvas, trim, from, Axis::Y, of.height()),
        Axis::Y => repeat(canvas, trim, from, Axis::X, of.width()),
    }
}
