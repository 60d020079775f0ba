//! The rabbit who sleeps in each room's doorway, wakes when the room is finished, and then lives on
//! the map. Each is one sheet, `Source/images/sleepers/ROOM-ID`; `docs/story.md` lists its frames.

use core::fmt::Write;

use heapless::String;

use crate::gfx::{Sheet, Spot, Sprite};
use crate::platform::archive::Archive;

const FOLDER: &str = "images/sleepers/";

/// The frames after a room is finished at which its sleeper wakes, starts its joke and reaches the
/// punchline, and at which the joke is over.
pub const WAKES: u16 = 34;
const SET_UP: u16 = 58;
pub const PUNCHLINE: u16 = 86;
pub const JOKE_ENDS: u16 = 166;
/// Frames for which each of the punchline's two pictures is shown.
const PUNCHLINE_FRAMES: u16 = 12;
/// Frames in half a breath.
pub const BREATH: u32 = 40;

/// How a sleeper is drawn in a room or on the map.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SleeperPose {
    Asleep,
    /// Asleep, and breathing out.
    Sighing,
    Startled,
    Standing,
    Cheering,
}

impl SleeperPose {
    /// The pose of one that is asleep, `clock` frames into a scene.
    pub fn breathing(clock: u32) -> Self {
        match clock / BREATH % 2 {
            0 => Self::Asleep,
            _ => Self::Sighing,
        }
    }

    /// The pose, and the height above the floor, `since` frames after waking.
    pub fn waking(since: i32) -> (Self, i32) {
        const LEAP: i32 = 16;
        match since {
            ..LEAP => (Self::Startled, hop_height(since, LEAP, 10)),
            LEAP..44 => (Self::Standing, 0),
            _ => Self::hopping(since - 44, 30),
        }
    }

    /// The pose and height of one that hops for joy once every `period` frames.
    pub fn hopping(clock: i32, period: i32) -> (Self, i32) {
        match hop_height(clock.rem_euclid(period), 16, 7) {
            0 => (Self::Standing, 0),
            height => (Self::Cheering, height),
        }
    }

    pub fn is_asleep(self) -> bool {
        matches!(self, Self::Asleep | Self::Sighing)
    }
}

/// The height, `age` frames in, of a hop that lasts `length` frames and peaks at `peak` pixels.
pub fn hop_height(age: i32, length: i32, peak: i32) -> i32 {
    (4 * peak * age * (length - age) / (length * length)).max(0)
}

/// One rabbit's pictures and voice.
#[derive(Clone, Copy)]
pub struct Sleeper<'a> {
    sheet: Sheet<'a>,
    /// The number to give its [`Blip`](super::sound::Blip)s.
    pub voice: u8,
}

impl<'a> Sleeper<'a> {
    /// Draws nothing.
    pub const NOBODY: Self = Self {
        sheet: Sheet::EMPTY,
        voice: 0,
    };

    /// The sleeper of the room with this id. A room with no sheet of its own, such as a player's,
    /// borrows one, and always the same one.
    #[inline(never)]
    pub fn of_room(archive: Archive<'a>, id: &str) -> Self {
        let hash = id
            .bytes()
            .fold(0_u8, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte));
        let borrowed = || {
            let nth = usize::from(hash).checked_rem(archive.under(FOLDER).count())?;
            Some(archive.under(FOLDER).nth(nth)?.1)
        };
        let mut name = String::<48>::new();
        let own = write!(name, "{FOLDER}{id}")
            .ok()
            .and_then(|()| archive.get(&name));
        Self {
            sheet: own
                .or_else(borrowed)
                .and_then(Sheet::new)
                .unwrap_or(Sheet::EMPTY),
            voice: hash,
        }
    }

    /// Its small picture.
    pub fn figure(&self, pose: SleeperPose) -> Sprite<'a> {
        self.sheet.frame(pose as usize)
    }

    /// Its close-up, `since` frames after its room was finished.
    pub fn close_up(&self, since: u16) -> Sprite<'a> {
        const FIRST: usize = SleeperPose::Cheering as usize + 1;
        let frame = match since {
            ..WAKES => 2 * since / WAKES,
            WAKES..SET_UP => 2,
            SET_UP..PUNCHLINE => 3,
            _ => 4 + (since - PUNCHLINE) / PUNCHLINE_FRAMES % 2,
        };
        self.sheet.frame(FIRST + usize::from(frame))
    }

    /// Where the top left of any of its frames goes, for its feet to be at `feet`.
    pub fn corner(&self, feet: Spot) -> Spot {
        feet - euclid::vec2(self.sheet.width() / 2, self.sheet.height() - 1)
    }
}

/// The frame of the `zeds` sheet to draw beside a sleeper, `clock` frames into a scene.
pub fn zeds_frame(clock: u32) -> usize {
    [1, 2, 0, 1][(clock / BREATH % 4) as usize]
}
