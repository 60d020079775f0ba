//! Scrolls a background by moving the pixels that are already drawn, and drawing only the new edges.

use core::cell::Cell;

use super::camera::Camera;
use super::canvas::{Canvas, Still};
use super::damage::Damage;
use super::geometry::{Area, SCREEN, Spot, area};
use crate::platform::{Frame, HEIGHT, ROW_BYTES};

/// An off-screen copy of the parts of the world that do not move, such as its tile layers.
///
/// It takes 13 KB, so keep it in the game's struct rather than on the stack.
pub struct ScrollCache {
    pixels: Still,
    /// The camera's position when `pixels` were drawn, or `None` if all must be drawn again.
    top_left: Option<Spot>,
    /// The parts of `pixels` that are out of date.
    stale: Damage,
}

impl ScrollCache {
    /// Holds nothing yet.
    pub const EMPTY: Self = Self {
        pixels: Still::EMPTY,
        top_left: None,
        stale: Damage::NONE,
    };

    /// Forgets everything. Call this when a level starts.
    pub fn clear(&mut self) {
        self.top_left = None;
    }

    /// Has a box of the world drawn again, such as a tile that has changed.
    pub fn invalidate(&mut self, changed: Area) {
        let Some(corner) = self.top_left else { return };
        let (x, y) = (changed.min_x(), changed.min_y());
        let (x, y) = (x.saturating_sub(corner.x), y.saturating_sub(corner.y));
        let on_screen = |start: i32, length: i32, most: i32| {
            let end = start.saturating_add(length).clamp(0, most);
            (start.clamp(0, most), end - start.clamp(0, most))
        };
        let (x, width) = on_screen(x, changed.width(), SCREEN.width());
        let (y, height) = on_screen(y, changed.height(), SCREEN.height());
        self.stale.add(area(x, y, width, height));
    }

    /// Covers the canvas with the background as `camera` sees it.
    ///
    /// `paint` draws the whole background, every pixel of it, for that camera. It is given a canvas
    /// that is clipped to a part that is missing, and is called once for each such part. It should
    /// draw sprites and solid colours: a patterned [`Paint`](super::Paint) is fixed to the screen,
    /// and would not line up once it had scrolled.
    ///
    /// A move of 32 pixels or more across in one frame draws everything again.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        camera: Camera,
        mut paint: impl FnMut(&mut Canvas<'_>),
    ) {
        let now = camera.top_left;
        let moved = self.top_left.replace(now).and_then(|before| {
            let (x, y) = (now.x.checked_sub(before.x)?, now.y.checked_sub(before.y)?);
            (x.unsigned_abs() < 32 && y.unsigned_abs() < HEIGHT as u32).then_some((x, y))
        });
        let (width, height) = SCREEN.size.to_tuple();
        let mut uncovered = [SCREEN, Area::zero()];
        if let Some((x, y)) = moved {
            scroll(&mut self.pixels.0, x, y);
            uncovered = [
                area(if x > 0 { width - x } else { 0 }, 0, x.abs(), height),
                area(0, if y > 0 { height - y } else { 0 }, width, y.abs()),
            ];
        }
        let mut background = self.pixels.canvas();
        for part in uncovered {
            background.clipped(part, &mut paint);
        }
        while let Some(part) = self.stale.pop() {
            if let Some((x, y)) = moved {
                background.clipped(part.translate(euclid::vec2(-x, -y)), &mut paint);
            }
        }
        canvas.restore(&self.pixels, SCREEN);
    }
}

/// Moves the picture `left` and `up`, leaving rubbish along the edges that this uncovers. `left` is
/// between -32 and 32.
#[inline(never)]
#[cfg_attr(small_code, optimize(speed))]
fn scroll(frame: &mut Frame, left: i32, up: i32) {
    if (left, up) == (0, 0) {
        return;
    }
    // Cells, because a row that moves only sideways is both the source and the target.
    let words = Cell::from_mut(frame.as_chunks_mut::<4>().0).as_slice_of_cells();
    let rows: &[[Cell<[u8; 4]>; ROW_BYTES / 4]] = words.as_chunks().0;
    let distance = up.unsigned_abs() as usize;
    // Each new word is the end of one old word and the start of the next. A move to the right is
    // the same as a move to the left by the rest of a word, begun one word earlier.
    let skip = usize::from(left >= 0);
    // One long multiply gives both parts of a shifted word, where shifts take several instructions.
    // `black_box` keeps the compiler from turning it back into shifts.
    let factor = core::hint::black_box(1 << (left as u32 % 32));
    for step in 0..HEIGHT - distance {
        // Work in the direction that reads each row before it is overwritten.
        let (target, source) = match up {
            0.. => (&rows[step], &rows[step + distance]),
            _ => (
                &rows[HEIGHT - 1 - step],
                &rows[HEIGHT - 1 - step - distance],
            ),
        };
        let last = source[12].get();
        let mut rest = u32::from_be_bytes(source[0].get()).wrapping_mul(factor);
        let source = &source[skip..skip + 12];
        // Written out, because a build for size unrolls no loop.
        macro_rules! each_word {
            ($($index:literal)*) => {
                $(rest = join(&target[$index], rest, source[$index].get(), factor);)*
            };
        }
        each_word!(0 1 2 3 4 5 6 7 8 9 10 11);
        join(&target[12], rest, last, factor);
    }
}

/// Shifts `next` left by multiplying it by `factor`. The bits that come out at the top complete
/// `rest`, which is written to `target`. The bits that remain are returned.
#[inline(always)]
fn join(target: &Cell<[u8; 4]>, rest: u32, next: [u8; 4], factor: u32) -> u32 {
    let shifted = u64::from(u32::from_be_bytes(next)) * u64::from(factor);
    target.set((rest | (shifted >> 32) as u32).to_be_bytes());
    shifted as u32
}
