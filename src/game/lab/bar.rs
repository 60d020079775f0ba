//! A line of controls and readings across the screen, drawn again only when it changes.

use core::fmt::{Arguments, Write};

use heapless::String;

use crate::game::room::Area;
use crate::gfx::{Canvas, Font, Paint, SCREEN, area};

const HEIGHT: i32 = 16;
/// All of the screen that is above the bottom bar.
pub const FIELD: Area = area(0, 0, SCREEN.size.width, SCREEN.size.height - HEIGHT);

type Words = String<96>;

/// White words on a black strip.
pub struct Bar {
    strip: Area,
    shown: Words,
}

impl Bar {
    pub const TOP: Self = Self::at(0);
    pub const BOTTOM: Self = Self::at(FIELD.size.height);

    const fn at(y: i32) -> Self {
        Self {
            strip: area(0, y, SCREEN.size.width, HEIGHT),
            shown: String::new(),
        }
    }

    /// Something has been drawn over it.
    pub fn invalidate(&mut self) {
        self.shown.clear();
    }

    /// Shows `words`, whose tab-separated items start at `stops`.
    pub fn show(
        &mut self,
        canvas: &mut Canvas<'_>,
        font: Font<'_>,
        stops: &[i32],
        words: Arguments<'_>,
    ) {
        let mut new = Words::new();
        // What does not fit here would not fit the screen.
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
