//! Lines, circles, panels and the iris.

use super::canvas::{Canvas, ClippedBox, Row};
use super::geometry::{Area, SCREEN, Spot, area};
use super::paint::Paint;

/// Coordinates are clamped to this many pixels from the origin, so that no sum or product overflows.
const FAR: i32 = 16_000;

fn near(spot: Spot) -> Spot {
    Spot::new(spot.x.clamp(-FAR, FAR), spot.y.clamp(-FAR, FAR))
}

fn near_area(of: Area) -> Area {
    let right = of.min_x().saturating_add(of.width().max(0));
    let bottom = of.min_y().saturating_add(of.height().max(0));
    let (start, end) = (near(of.origin), near(Spot::new(right, bottom)));
    Area::new(start, (end - start).to_size())
}

/// Shapes. A point that is more than 16,000 pixels off the screen is taken to be that far off.
impl Canvas<'_> {
    /// Paints one pixel.
    pub fn dot(&mut self, x: i32, y: i32, paint: Paint) {
        self.fill(area(x, y, 1, 1), paint);
    }

    /// Draws a border `width` thick just inside a box.
    pub fn outline(&mut self, of: Area, width: i32, paint: Paint) {
        let (of, width) = (near_area(of), width.clamp(0, FAR));
        let (x, y, across) = (of.min_x(), of.min_y(), of.width());
        let down = of.height() - 2 * width;
        if down <= 0 || across <= 2 * width {
            return self.fill(of, paint);
        }
        self.fill(area(x, y, across, width), paint);
        self.fill(area(x, y + width, width, down), paint);
        self.fill(area(of.max_x() - width, y + width, width, down), paint);
        self.fill(area(x, of.max_y() - width, across, width), paint);
    }

    /// Draws a line, both ends included, with a square pen `width` across. A slanted line paints
    /// some pixels twice if `width` is over 1, which shows with [`Paint::INVERT`].
    pub fn line(&mut self, from: Spot, to: Spot, width: i32, paint: Paint) {
        let (from, to, width) = (near(from), near(to), width.clamp(0, FAR));
        let (run, start) = (to - from, from - euclid::vec2(width / 2, width / 2));
        if run.x == 0 || run.y == 0 {
            let (x, y) = (start.x + run.x.min(0), start.y + run.y.min(0));
            return self.fill(area(x, y, run.x.abs() + width, run.y.abs() + width), paint);
        }
        let steps = run.x.abs().max(run.y.abs());
        // Each step moves one pixel along the longer axis, so those outside the clip are known.
        let clip = self.clip();
        let (at, way, seen) = match steps == run.x.abs() {
            true => (start.x, run.x.signum(), clip.x_range()),
            false => (start.y, run.y.signum(), clip.y_range()),
        };
        let (a, b) = ((seen.start - width - at) * way, (seen.end - at) * way);
        for step in a.min(b).max(0)..=a.max(b).min(steps) {
            let along = |length: i32| (2 * length * step + steps).div_euclid(2 * steps);
            let (x, y) = (start.x + along(run.x), start.y + along(run.y));
            self.fill(area(x, y, width, width), paint);
        }
    }

    /// Fills a circle `2 * radius` across, centred on the top left corner of the pixel `centre`. The
    /// largest radius is 8,192.
    pub fn disc(&mut self, centre: Spot, radius: i32, paint: Paint) {
        self.ring(centre, radius, radius, paint);
    }

    /// Fills the outer `width` pixels of a [`disc`](Self::disc).
    pub fn ring(&mut self, centre: Spot, radius: i32, width: i32, paint: Paint) {
        let (centre, clip) = (near(centre), self.clip());
        let (radius, width) = (radius.clamp(0, FAR), width.clamp(0, FAR));
        for y in clip.min_y().max(centre.y - radius)..clip.max_y().min(centre.y + radius) {
            let outer = half_chord(radius, y - centre.y);
            let inner = half_chord(radius - width, y - centre.y);
            self.fill(area(centre.x - outer, y, outer - inner, 1), paint);
            self.fill(area(centre.x + inner, y, outer - inner, 1), paint);
        }
    }

    /// Fills a box with rounded corners.
    pub fn rounded(&mut self, of: Area, radius: i32, paint: Paint) {
        let of = near_area(of);
        let radius = radius.min(of.width() / 2).min(of.height() / 2).max(0);
        for row in 0..radius {
            let inset = radius - half_chord(radius, row - radius);
            let (x, width) = (of.min_x() + inset, of.width() - 2 * inset);
            self.fill(area(x, of.min_y() + row, width, 1), paint);
            self.fill(area(x, of.max_y() - 1 - row, width, 1), paint);
        }
        self.fill(of.inflate(0, -radius), paint);
    }

    /// Draws a white rounded box with a black border 2 px thick.
    pub fn panel(&mut self, of: Area, radius: i32) {
        let (of, radius) = (near_area(of), radius.max(0));
        self.rounded(of, radius, Paint::BLACK);
        self.rounded(of.inflate(-2, -2), radius - 2, Paint::WHITE);
    }

    /// Fills everything outside a [`disc`](Self::disc) with black, for an iris wipe.
    #[doc(hidden)]
    #[inline(never)]
    #[cfg_attr(small_code, optimize(speed))]
    pub fn iris(&mut self, centre: Spot, radius: i32) {
        let Some(ClippedBox { columns, rows }) = self.touch(SCREEN) else {
            return;
        };
        let centre = near(centre);
        let (left, right) = (columns.start as i32, columns.end as i32);
        for (y, row) in rows.clone().zip(&mut self.pixels[rows]) {
            let half = half_chord(radius, y as i32 - centre.y);
            blacken(
                row,
                columns.start,
                (centre.x - half).max(left).min(right) as usize,
            );
            blacken(
                row,
                (centre.x + half).max(left).min(right) as usize,
                columns.end,
            );
        }
    }
}

#[inline(always)]
fn blacken(row: &mut Row, start: usize, end: usize) {
    if start >= end {
        return;
    }
    let (before, after) = (!(0xff >> (start % 8)), 0xff >> (end % 8));
    match row.get_mut(start / 8..=end / 8) {
        Some([only]) => *only &= before | after,
        Some([first, between @ .., last]) => {
            *first &= before;
            between.fill(0);
            *last &= after;
        }
        _ => {}
    }
}

/// Half the width of a circle, in the row of pixels that starts `row` below its centre.
#[cfg_attr(small_code, optimize(speed))]
fn half_chord(radius: i32, row: i32) -> i32 {
    const LIMIT: i32 = 1 << 13;
    let (across, down) = (2 * radius.clamp(0, LIMIT), 2 * row.clamp(-LIMIT, LIMIT) + 1);
    let squared = (across * across - down * down).max(0).unsigned_abs();
    squared.isqrt().div_ceil(2) as i32
}
