//! The pictures in `Source/images/front`, and the gears that several pages share.

use crate::game::input_tracker::SPIN_PERIOD;
use crate::game::room::Area;
use crate::gfx::{Canvas, Fonts, Sheet, Sprite, area};
use crate::platform::archive::{Archive, ArchiveError};

macro_rules! art {
    ($($(#[$doc:meta])* $field:ident: $name:literal,)*) => {
        /// Everything that the pages are drawn with.
        pub struct PageArt<'a> {
            pub fonts: Fonts<'a>,
            $($(#[$doc])* pub $field: Sheet<'a>,)*
        }

        impl<'a> PageArt<'a> {
            pub const EMPTY: Self = Self { fonts: Fonts::EMPTY, $($field: Sheet::EMPTY,)* };

            pub fn load(&mut self, archive: Archive<'a>) -> Result<(), ArchiveError> {
                self.fonts = Fonts::load(archive)?;
                $(self.$field = Sheet::load(archive, concat!("images/front/", $name))?;)*
                Ok(())
            }
        }
    };
}

art! {
    title: "title",
    /// Half a turn of the key in the title's lettering.
    key: "key",
    /// The big bunny: a turn of its key, shut eyes to lay over each of those, and a cheer.
    hero: "hero",
    /// Each is two teeth's worth of turning, so any gear meshes with any other.
    large_gear: "gear-large",
    small_gear: "gear-small",
    /// A turn of the minute hand, then a turn of the hour hand.
    hands: "hands",
    /// A swing from left to right.
    bell: "bell",
    burrow: "burrow",
    /// See [`Door`](super::burrow::Door).
    door: "door",
    /// See [`Icon`].
    icons: "icon",
    /// The player and three neighbours, each standing and then leaping.
    folk: "folk",
    chapters: "chapter",
    page: "page",
    /// See [`Banner`](super::frame::Banner).
    headings: "heading",
    lab: "lab",
    morning: "morning",
    /// Three dancers, each crouching and then leaping.
    dancers: "dancer",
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

impl<'a> PageArt<'a> {
    pub fn icon(&self, icon: Icon) -> Sprite<'a> {
        self.icons.frame(icon as usize)
    }

    /// Draws the clock's hands about `x`, `y`, so many 24ths of an hour after it stopped.
    pub fn draw_hands(&self, canvas: &mut Canvas<'_>, x: i32, y: i32, time: i32) {
        /// Ten past ten.
        const STOPPED: i32 = 10 * 24 + 4;
        let time = STOPPED + time;
        for frame in [24 + time.div_euclid(12).rem_euclid(24), time.rem_euclid(24)] {
            blit_centred(canvas, self.hands, frame, x, y);
        }
    }
}

/// Draws a frame about its middle. Frame numbers go round and round, either way.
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
