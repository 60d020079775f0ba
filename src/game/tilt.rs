//! Tilts the picture of a room for a moment when the room tips. The rules never see it, and the
//! bunny's row stays still, so play goes on through it.

use super::room::View;
use crate::gfx::{Canvas, FULL_LEAN, Still};

/// The lean in each frame: quickly over, and then back with a small overshoot.
const LEANS: [i8; 16] = [
    14, 32, 48, 59, 64, 62, 54, 42, 28, 14, 3, -6, -10, -8, -4, 0,
];
const _: () = assert!(LEANS[4] as i32 == FULL_LEAN);

/// It is too big for the device's stack.
// Small fields come first, within the short offsets of an ARM load.
#[repr(C)]
pub struct Tilt {
    /// Whether `level` holds what was last drawn.
    level_is_current: bool,
    /// The index in [`LEANS`], while tilting.
    frame: Option<usize>,
    to: View,
    pivot: i32,
    /// The room as it would look level. It is drawn here while it is tilted on the screen.
    level: Still,
}

impl Tilt {
    pub const LEVEL: Self = Self {
        level: Still::EMPTY,
        level_is_current: false,
        frame: None,
        to: View::Upright,
        pivot: 0,
    };

    /// Ends a tilt at once. The next draw must be of the whole screen.
    pub fn stop(&mut self) {
        (self.frame, self.level_is_current) = (None, false);
    }

    /// Starts a tilt about the row `pivot`, for a room that has tipped to the view `to`.
    pub fn start(&mut self, to: View, pivot: i32) {
        (self.frame, self.to, self.pivot) = (Some(0), to, pivot);
    }

    /// Cuts a tilt short, so that the next draw is level.
    pub fn settle(&mut self) {
        self.frame = None;
    }

    /// Advances one frame.
    pub fn update(&mut self) {
        self.frame = self
            .frame
            .map(|frame| frame + 1)
            .filter(|&frame| frame < LEANS.len());
    }

    /// About how many instructions the tilt adds to this frame.
    pub fn instructions(&self) -> i32 {
        self.frame.map_or(0, |_| 170_000)
    }

    /// Calls `draw_room` with a canvas, and with whether it must draw the whole room there. If
    /// anything but the room is on the screen as a tilt begins, `whole` must be set.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        whole: bool,
        draw_room: impl FnOnce(&mut Canvas<'_>, bool),
    ) {
        let lean = self
            .frame
            .and_then(|frame| LEANS.get(frame))
            .map_or(0, |&lean| i32::from(lean));
        if lean == 0 && !self.level_is_current {
            return draw_room(canvas, whole);
        }
        core::hint::cold_path();
        if !self.level_is_current {
            canvas.copy_to(&mut self.level);
        }
        draw_room(&mut self.level.canvas(), whole);
        self.level_is_current = lean != 0;
        match self.to {
            _ if lean == 0 => canvas.restore(&self.level, canvas.clip()),
            View::Flat => canvas.tilted(&self.level, self.pivot, lean),
            View::Upright => canvas.tilted(&self.level, self.pivot, -lean),
        }
    }
}
