//! The pictures in `Source/images/front` and `Source/images/story`, and the gears that several
//! pages share.

use crate::game::input_tracker::{SPIN_PERIOD, SPIN_STEP};
use crate::game::render::Cast;
use crate::game::sleeper::Sleeper;
use crate::gfx::{Area, Canvas, Fonts, Paint, Sheet, Sprite, area};
use crate::platform::archive::{Archive, ArchiveError};

macro_rules! art {
    ($($(#[$doc:meta])* $field:ident: $name:literal,)*) => {
        /// Everything that the pages are drawn with.
        pub struct PageArt<'a> {
            archive: Archive<'a>,
            pub fonts: Fonts<'a>,
            pub cast: Cast<'a>,
            $($(#[$doc])* pub $field: Sheet<'a>,)*
        }

        impl<'a> PageArt<'a> {
            pub const EMPTY: Self = Self {
                archive: Archive::EMPTY,
                fonts: Fonts::EMPTY,
                cast: Cast::EMPTY,
                $($field: Sheet::EMPTY,)*
            };

            pub fn load(&mut self, archive: Archive<'a>) -> Result<(), ArchiveError> {
                self.archive = archive;
                self.fonts = Fonts::load(archive)?;
                self.cast = Cast::load(archive)?;
                $(self.$field = Sheet::load(archive, concat!("images/", $name))?;)*
                Ok(())
            }
        }
    };
}

art! {
    title: "front/title",
    /// Half a turn of the key in the title's lettering.
    key: "front/key",
    /// The big bunny: a turn of its key, shut eyes to lay over each of those, and a cheer.
    hero: "front/hero",
    /// Each is two teeth's worth of turning, so any gear meshes with any other.
    large_gear: "front/gear-large",
    small_gear: "front/gear-small",
    /// A turn of the minute hand, then a turn of the hour hand.
    hands: "front/hands",
    /// A swing from left to right.
    bell: "front/bell",
    burrow: "front/burrow",
    /// See [`Door`](super::burrow::Door).
    door: "front/door",
    /// See [`Icon`].
    icons: "front/icon",
    chapters: "front/chapter",
    page: "front/page",
    /// See [`Banner`](super::border::Banner).
    banners: "front/heading",
    lab: "front/lab",
    morning: "front/morning",
    /// Three dancers, each crouching and then leaping.
    dancers: "front/dancer",
    /// The night sky, to lay over the burrow's.
    night: "story/night",
    /// The clock's broken spring: bursting, two frames of bouncing, and at rest.
    spring: "story/spring",
    zeds: "story/zeds",
    /// The opening's close-up, and the bunny's thought in it: a silent bell, then two of ringing.
    cellar: "story/cellar",
    thought: "story/thought",
    /// See [`Mark`].
    marks: "story/marks",
    /// The bell's scene, from back to front.
    dawn: "story/dawn",
    belfry: "story/belfry",
    great_bell: "story/bell",
    peal: "story/peal",
}

/// The frames of [`PageArt::icons`].
#[derive(Clone, Copy)]
pub enum Icon {
    Coin,
    NoCoin,
    Pointer,
    Warning,
    Watch,
    Fall,
    Turns,
    Door,
    Sparkle,
}

/// The frames of [`PageArt::marks`].
#[derive(Clone, Copy)]
pub enum Mark {
    /// Two frames.
    Ticks,
    Surprise = 2,
    /// Two frames.
    Glint,
}

impl<'a> PageArt<'a> {
    /// The sleeper of the room with this id.
    pub fn sleeper(&self, id: &str) -> Sleeper<'a> {
        Sleeper::of_room(self.archive, id)
    }

    pub fn icon(&self, icon: Icon) -> Sprite<'a> {
        self.icons.frame(icon as usize)
    }

    /// Draws the clock's hands about `x`, `y`, at `time` 24ths of an hour after it stopped.
    pub fn draw_hands(&self, canvas: &mut Canvas<'_>, x: i32, y: i32, time: i32) {
        /// Ten past ten.
        const STOPPED: i32 = 10 * 24 + 4;
        let time = STOPPED + time;
        for frame in [24 + time.div_euclid(12).rem_euclid(24), time.rem_euclid(24)] {
            blit_centred(canvas, self.hands, frame, x, y);
        }
    }

    /// Says, in the corner of a scene, how to skip it.
    pub fn draw_skip_prompt(&self, canvas: &mut Canvas<'_>) {
        canvas.rounded(area(338, 222, 70, 26), 8, Paint::BLACK);
        canvas.text_right(self.fonts.small.white(), "{A} Skip", 396, 223);
    }
}

/// Draws a frame about its middle. The frame number wraps, in both directions.
pub fn blit_centred(canvas: &mut Canvas<'_>, sheet: Sheet<'_>, frame: i32, x: i32, y: i32) {
    let frame = frame.rem_euclid(sheet.frames().max(1) as i32);
    let corner = around(sheet, x, y).origin;
    canvas.blit(sheet.frame(frame as usize), corner.x, corner.y);
}

/// The box that [`blit_centred`] draws in.
pub fn around(sheet: Sheet<'_>, x: i32, y: i32) -> Area {
    area(
        x - sheet.width() / 2,
        y - sheet.height() / 2,
        sheet.width(),
        sheet.height(),
    )
}

/// How far a page's machinery has been turned, in frames of its gears.
#[derive(Clone, Copy, Default)]
pub struct Spin(pub i32);

impl Spin {
    /// Turns it, and returns whether it moved.
    pub fn turn(&mut self, frames: i32) -> bool {
        self.0 = (self.0 + frames).rem_euclid(SPIN_PERIOD);
        frames != 0
    }

    /// The angle of the crank that has turned it this far.
    pub fn degrees(self) -> i32 {
        self.0 * SPIN_STEP
    }

    /// How many notches of the shaft, at 12 to a turn, lie between this and a nearby `later`.
    pub fn notches_to(self, later: Self) -> i32 {
        later.degrees().div_euclid(30) - self.degrees().div_euclid(30)
    }
}

/// One gear of a train.
pub struct Gear {
    large: bool,
    x: i32,
    y: i32,
    /// The frame at which its teeth fall between its neighbour's.
    phase: i32,
}

impl Gear {
    pub const fn large(x: i32, y: i32, phase: i32) -> Self {
        Self {
            large: true,
            x,
            y,
            phase,
        }
    }

    pub const fn small(x: i32, y: i32, phase: i32) -> Self {
        Self {
            large: false,
            x,
            y,
            phase,
        }
    }
}

/// Draws gears that mesh each with the next, and so turn opposite ways.
pub fn draw_train(canvas: &mut Canvas<'_>, art: &PageArt<'_>, train: &[Gear], spin: Spin) {
    for (gear, way) in train.iter().zip([1, -1].into_iter().cycle()) {
        let sheet = if gear.large {
            art.large_gear
        } else {
            art.small_gear
        };
        blit_centred(canvas, sheet, gear.phase + way * spin.0, gear.x, gear.y);
    }
}
