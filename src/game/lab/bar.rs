//! A line of controls and readings across the screen, drawn again only when it changes.

use core::fmt::{Arguments, Write};

use heapless::String;

use crate::gfx::{Area, Canvas, Font, Paint, SCREEN, area};

const HEIGHT: i32 = 16;
/// All of the screen that is above the bottom bar.
pub const ABOVE_BAR: Area = area(0, 0, SCREEN.size.width, SCREEN.size.height - HEIGHT);
/// All of the screen that is between the top and bottom bars.
pub const BETWEEN_BARS: Area = area(
    0,
    HEIGHT,
    SCREEN.size.width,
    SCREEN.size.height - 2 * HEIGHT,
);

type Text = String<96>;

/// White words on a black strip.
pub struct StatusBar {
    strip: Area,
    shown: Text,
}

impl StatusBar {
    pub const TOP: Self = Self::at(0);
    pub const BOTTOM: Self = Self::at(ABOVE_BAR.size.height);

    const fn at(y: i32) -> Self {
        Self {
            strip: area(0, y, SCREEN.size.width, HEIGHT),
            shown: String::new(),
        }
    }

    /// Has the whole bar drawn again by the next [`show`](Self::show).
    pub fn invalidate(&mut self) {
        self.shown.clear();
    }

    /// Shows `words`, whose tab-separated items start at the x coordinates `stops`.
    pub fn show(
        &mut self,
        canvas: &mut Canvas<'_>,
        font: Font<'_>,
        stops: &[i32],
        words: Arguments<'_>,
    ) {
        let mut new = Text::new();
        // Text that overflows this buffer would not fit the screen either.
        new.write_fmt(words).ok();
        if new == self.shown {
            return;
        }
        let mut old = self.shown.split('\t');
        for (index, (item, &x)) in new.split('\t').zip(stops).enumerate() {
            if old.next() != Some(item) || self.shown.is_empty() {
                let left = if index == 0 { 0 } else { x };
                let right = stops.get(index + 1).copied().unwrap_or(self.strip.max_x());
                canvas.clipped(
                    area(left, self.strip.min_y(), right - left, HEIGHT),
                    |canvas| {
                        canvas.fill(self.strip, Paint::BLACK);
                        canvas.text(font.white(), item, x, self.strip.min_y());
                    },
                );
            }
        }
        self.shown = new;
    }
}
