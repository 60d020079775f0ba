//! What rewinding looks like. The background fades, the bunny is reeled back along its own trail inside a
//! pocket watch whose hand runs backwards, and a gauge shows how much of the past is left.

use core::fmt::Write;

use heapless::String;

use super::plaque::{LINE, draw_backing};
use crate::game::rewind::Timeline;
use crate::gfx::{Area, Canvas, Font, Paint, Sheet, Spot, area};
use crate::platform::FRAME_RATE;

/// Whitens every fourth row. It is fixed to the screen, so it does not flicker.
const FADE: Paint = Paint::WHITE.through(Paint::pattern([0xff, 0, 0, 0, 0xff, 0, 0, 0]));

/// Fades what has been drawn so far within the canvas's clip.
pub fn fade(canvas: &mut Canvas<'_>) {
    canvas.fill(canvas.clip(), FADE);
}

/// Steps between the beads of the trail, and how many beads there are behind and ahead.
const BEAD_STEPS: u32 = 6;
const BEADS_BEHIND: u32 = 16;
const BEADS_AHEAD: u32 = 8;
pub const BEADS: usize = (BEADS_BEHIND + BEADS_AHEAD) as usize;

/// A place where the bunny was. Those still to be wound back to are solid, and those that have been
/// passed are hollow.
#[derive(Clone, Copy, PartialEq)]
pub struct Bead {
    at: Spot,
    solid: bool,
}

impl Bead {
    /// The beads around the timeline's position. Each keeps its index for as long as it shows, so
    /// that only the ends of the trail need repainting.
    pub fn trail(timeline: &Timeline) -> impl Iterator<Item = (usize, Option<Self>)> {
        let now = timeline.position();
        let first = (now / BEAD_STEPS + 1).saturating_sub(BEADS_BEHIND);
        (first..first + BEADS as u32).map(move |number| {
            let step = number * BEAD_STEPS;
            let at = timeline.bunny_at(step);
            let solid = step < now;
            (number as usize % BEADS, at.map(|at| Self { at, solid }))
        })
    }

    pub fn bounds(self) -> Area {
        area(self.at.x - 4, self.at.y - 4, 8, 8)
    }

    pub fn draw(self, canvas: &mut Canvas<'_>) {
        let rings = [Paint::WHITE, Paint::BLACK, Paint::WHITE];
        for (inset, paint) in (0..).zip(&rings[..3 - usize::from(self.solid)]) {
            let square = self.bounds().inflate(-inset, -inset);
            canvas.fill(square.inflate(-1, 0), *paint);
            canvas.fill(square.inflate(0, -1), *paint);
        }
    }
}

/// The watch around the bunny. `hand` is a frame of its sheet.
#[derive(Clone, Copy, PartialEq)]
pub struct Watch {
    centre: Spot,
    hand: usize,
}

/// The radius of the watch's face.
const RADIUS: i32 = 28;

impl Watch {
    /// The frames in a turn of the hand, and the steps that each stands for.
    const FRAMES: u32 = 24;
    const FRAME_STEPS: u32 = 3;

    pub fn at(timeline: &Timeline) -> Self {
        Self {
            // The bunny's ears make it taller than its box.
            centre: timeline.simulation().bunny() - euclid::vec2(0, 5),
            hand: (timeline.position() / Self::FRAME_STEPS % Self::FRAMES) as usize,
        }
    }

    /// Whether a bead would be on its face, which is kept clear.
    pub fn covers(self, bead: Bead) -> bool {
        (bead.at - self.centre).square_length() <= RADIUS * RADIUS
    }

    pub fn bounds(self, sheet: Sheet<'_>) -> Area {
        let size = sheet.frame(0).width();
        area(
            self.centre.x - size / 2,
            self.centre.y - size / 2,
            size,
            size,
        )
    }

    pub fn draw(self, canvas: &mut Canvas<'_>, sheet: Sheet<'_>) {
        let at = self.bounds(sheet).origin;
        canvas.blit(sheet.frame(self.hand), at.x, at.y);
    }
}

pub const GAUGE_WIDTH: i32 = 280;
pub const GAUGE_HEIGHT: i32 = LINE + 1;
const BAR_WIDTH: i32 = 180;

/// How far back the player has wound.
#[derive(Clone, Copy, PartialEq)]
pub struct Gauge {
    /// Pixels of the bar that stand for the past that is left.
    filled: i32,
    /// Tenths of a second wound back.
    tenths: u32,
}

impl Gauge {
    pub fn at(timeline: &Timeline, step: u32) -> Self {
        let (start, end) = (timeline.start(), timeline.end());
        Self {
            filled: ((step - start) * BAR_WIDTH as u32 / (end - start).max(1)) as i32,
            tenths: (end - step) * 10 / FRAME_RATE,
        }
    }

    pub fn draw(self, canvas: &mut Canvas<'_>, bounds: Area, font: Font<'_>) {
        draw_backing(canvas, bounds, true);
        let (x, middle) = (bounds.min_x(), bounds.center().y);
        // Two arrowheads pointing back.
        for column in 0..12 {
            let half = 1 + column % 6 * 4 / 5;
            canvas.fill(
                area(x + 7 + column, middle - half, 1, 2 * half),
                Paint::BLACK,
            );
        }
        let bar = area(x + 27, middle - 3, BAR_WIDTH + 2, 6);
        let knob = bar.min_x() + 1 + self.filled;
        canvas.outline(bar, 1, Paint::BLACK);
        canvas.fill(area(bar.min_x(), bar.min_y(), self.filled, 6), Paint::BLACK);
        canvas.fill(area(knob - 2, middle - 6, 4, 12), Paint::BLACK);
        let mut time = String::<16>::new();
        write!(time, "-{}.{} s", self.tenths / 10, self.tenths % 10).ok();
        let y = bounds.min_y() - i32::from(bounds.min_y() == 0);
        canvas.text_right(font, &time, bounds.max_x() - 6, y);
    }
}
