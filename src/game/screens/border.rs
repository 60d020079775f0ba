//! The border that the menu pages share: a banner and gears above, and a line of help below.

use super::art::{Gear, PageArt, Spin, draw_train};
use super::context::PageIo;
use crate::gfx::Area;
use crate::gfx::{Canvas, Font, Paint, area};

/// The white space that a page may fill.
pub const BODY: Area = area(16, 47, 368, 164);
/// The line beneath it.
pub const FOOT: Area = area(0, 220, 400, 20);
const WORKS: Area = area(260, 0, 140, 40);
const TRAIN: [Gear; 3] = [
    Gear::small(292, 26, 0),
    Gear::large(334, 26, 0),
    Gear::small(376, 26, 0),
];

/// The frames of [`PageArt::banners`].
#[derive(Clone, Copy)]
pub enum Banner {
    Options,
    Lab,
    OwnRooms,
    Results,
    Race,
    /// These two are centred in their frames.
    Clear,
    NewBest,
}

/// A page's border.
#[derive(Clone, Copy, Default)]
pub struct PageBorder(Spin);

impl PageBorder {
    /// Turns the gears with the crank.
    pub fn update(&mut self, io: &mut PageIo<'_>) {
        if self.0.turn(io.presses.spun) {
            io.damage.add(WORKS);
        }
    }

    /// Draws the border, with `hint` at the bottom left and `keys` at the bottom right.
    pub fn draw(
        self,
        canvas: &mut Canvas<'_>,
        art: &PageArt<'_>,
        heading: Banner,
        hint: &str,
        keys: &str,
    ) {
        canvas.blit(art.page.frame(0), 0, 0);
        canvas.blit(art.banners.frame(heading as usize), 14, 2);
        canvas.clipped(WORKS, |canvas| draw_train(canvas, art, &TRAIN, self.0));
        canvas.clipped(FOOT, |canvas| {
            let font = art.fonts.small.white();
            canvas.text(font, hint, 12, FOOT.min_y() + 1);
            canvas.text_right(font, keys, 388, FOOT.min_y() + 1);
        });
    }
}

/// Draws the bar behind a row if it is `chosen`, and returns the font and paint that show on it.
pub fn highlight<'a>(
    canvas: &mut Canvas<'_>,
    row: Area,
    chosen: bool,
    font: Font<'a>,
) -> (Font<'a>, Paint) {
    if chosen {
        canvas.rounded(row, 7, Paint::BLACK);
        (font.white(), Paint::WHITE)
    } else {
        (font, Paint::BLACK)
    }
}
