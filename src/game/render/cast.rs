//! The bunny and the other bodies, for rooms and for any other screen. In each of their frames the
//! 16×16 box is centred across, and 4 pixels above the bottom.

use crate::Side;
use crate::game::room::{Area, BODY, Spot, View};
use crate::game::rules::Pose;
use crate::gfx::{Canvas, Sheet, Sprite};
use crate::platform::archive::{Archive, ArchiveError};

/// Steps for which each frame of a coin's spin shows.
pub const COIN_STEPS: u32 = 5;
/// How many frames the `bunny` sheet has for each angle of the key.
const BUNNY_FRAMES: usize = 48;

/// Frames of the `bunny` sheet. Some are the first of a set.
#[derive(Clone, Copy)]
pub(super) enum Act {
    /// Standing, breathing, blinking, and twitching an ear.
    Idle = 0,
    Rise = 4,
    Fall,
    Land,
    Stung,
    /// Eight.
    Run,
    /// Two.
    Push = 16,
    /// Two.
    Cling = 18,
    /// From the sides, then from above and below.
    Squeezed = 20,
    Crushed = 22,
    Cheer,
    /// As `Idle`, then four of walking.
    Front,
    /// As `Front`.
    Back = 32,
    /// Four, going into the burrow.
    Leave = 40,
}

/// The sheets of the bodies. Wherever a `clock` is asked for, it counts steps.
#[derive(Clone, Copy, Debug)]
pub struct Cast<'a> {
    bunny: Sheet<'a>,
    /// The first of the bunny's frames that show its key at the wanted angle.
    key_frames: usize,
    ball: Sheet<'a>,
    bubble: Sheet<'a>,
    coin: Sheet<'a>,
    wanderer: Sheet<'a>,
}

impl<'a> Cast<'a> {
    /// A cast that draws nothing.
    pub const EMPTY: Self = Self {
        bunny: Sheet::EMPTY,
        key_frames: 0,
        ball: Sheet::EMPTY,
        bubble: Sheet::EMPTY,
        coin: Sheet::EMPTY,
        wanderer: Sheet::EMPTY,
    };

    /// Finds the sheets.
    pub fn load(archive: Archive<'a>) -> Result<Self, ArchiveError> {
        Ok(Self {
            bunny: Sheet::load(archive, "images/bunny")?,
            key_frames: 0,
            ball: Sheet::load(archive, "images/ball")?,
            bubble: Sheet::load(archive, "images/bubble")?,
            coin: Sheet::load(archive, "images/coin")?,
            wanderer: Sheet::load(archive, "images/wanderer")?,
        })
    }

    /// The same cast, with the key in the bunny's back turned by `degrees`.
    pub fn with_key_at(&self, degrees: i32) -> Self {
        // The sheet repeats for each angle of the key, which looks the same after half a turn.
        let angles = (self.bunny.frames() / BUNNY_FRAMES).max(1) as i32;
        let angle = (degrees.rem_euclid(180) * angles + 90) / 180 % angles;
        Self {
            key_frames: angle as usize * BUNNY_FRAMES,
            ..*self
        }
    }

    /// The bunny. `stride` goes up by one for every 5 px that it moves.
    pub fn bunny(
        &self,
        view: View,
        pose: Pose,
        facing: Side,
        stride: u8,
        clock: u32,
    ) -> Sprite<'a> {
        let (stride, straining) = (usize::from(stride), clock as usize / 10);
        let end_on = match (view, facing) {
            (View::Flat, Side::Bottom) => Some(Act::Front),
            (View::Flat, Side::Top) => Some(Act::Back),
            _ => None,
        };
        let (act, nth) = match (pose, end_on) {
            (Pose::Squeezed(side), _) => (Act::Squeezed, side.axis() as usize),
            (Pose::Idle, _) => (end_on.unwrap_or(Act::Idle), fidget(clock)),
            (Pose::Push, Some(act)) => (act, 4 + straining % 4),
            (Pose::Run | Pose::Paddle, Some(act)) => (act, 4 + stride / 2 % 4),
            (_, Some(act)) => (act, 1),
            (Pose::Run | Pose::Paddle, None) => (Act::Run, stride % 8),
            (Pose::Rise, None) => (Act::Rise, 0),
            (Pose::Fall, None) => (Act::Fall, 0),
            (Pose::Land, None) => (Act::Land, 0),
            (Pose::Cling, None) => (Act::Cling, stride % 2),
            (Pose::Push, None) => (Act::Push, straining % 2),
        };
        self.act(act, nth).mirrored(facing == Side::Left)
    }

    pub(super) fn act(&self, act: Act, nth: usize) -> Sprite<'a> {
        self.bunny.frame(self.key_frames + act as usize + nth)
    }

    /// A ball, turned a sixteenth clockwise for each of `roll`.
    pub fn ball(&self, roll: u8) -> Sprite<'a> {
        cycle(&self.ball, roll.into())
    }

    /// A bubble. Unlike the rest, it is in the middle of its frame.
    pub fn bubble(&self, clock: u32) -> Sprite<'a> {
        self.bubble.frame(clock as usize / 8 % 4)
    }

    /// A bubble that is stretched round something.
    pub(super) fn full_bubble(&self, clock: u32) -> Sprite<'a> {
        self.bubble.frame(4 + clock as usize / 8 % 4)
    }

    /// A coin.
    pub fn coin(&self, clock: u32) -> Sprite<'a> {
        cycle(&self.coin, clock / COIN_STEPS)
    }

    /// The small creature of the Actor Meadow.
    pub fn wanderer(&self, facing: Side, stride: u8) -> Sprite<'a> {
        cycle(&self.wanderer, stride.into()).mirrored(facing == Side::Left)
    }

    /// What [`Canvas::figure`] covers.
    pub fn bounds(sprite: Sprite<'_>, at: Spot) -> Area {
        let at = corner(sprite, at);
        sprite.bounds(at.x, at.y)
    }
}

impl Canvas<'_> {
    /// Draws one of the [`Cast`] with the top left of its 16×16 box at `at`.
    pub fn figure(&mut self, sprite: Sprite<'_>, at: Spot) {
        let at = corner(sprite, at);
        self.blit(sprite, at.x, at.y);
    }
}

/// The top left of a body's frame, from that of its box.
pub(super) fn corner(sprite: Sprite<'_>, at: Spot) -> Spot {
    at + euclid::vec2((BODY - sprite.width()) / 2, BODY + 4 - sprite.height())
}

fn cycle<'a>(sheet: &Sheet<'a>, count: u32) -> Sprite<'a> {
    sheet.frame(count as usize % sheet.frames().max(1))
}

/// Which idle frame to show.
fn fidget(clock: u32) -> usize {
    match clock % 300 {
        70..76 | 190..196 | 204..210 => 2,
        250..256 | 262..268 => 3,
        time => time as usize / 30 % 2,
    }
}
