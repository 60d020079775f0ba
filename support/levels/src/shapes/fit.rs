//! Finds the form that is nearest to what has been drawn in one cell.

use warren::Shape;

use super::form::{Effect, Form, compose};
use crate::geometry;

/// The stretches of one horizontal line that a drawing covers, in order and apart.
pub type Spans = Vec<[f64; 2]>;

/// The forms that could stand for a drawing.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// The box or slope that differs from it by the least area.
    nearest: Form,
    /// The box round it.
    bounds: Form,
    /// Whether `nearest` is the drawing, to within the slip of a hand.
    exact: bool,
    /// The shorter side of `bounds`, in pixels.
    pub thickness: f64,
}

impl Fit {
    /// Fits a drawing, given as evenly spaced lines across a cell of `size` pixels. It is `None` if
    /// the drawing is under half a pixel thick.
    pub fn of(lines: &[Spans], size: f64) -> Option<Self> {
        let step = size / lines.len() as f64;
        let (mut area, mut bounds) = (0.0, None);
        for (index, spans) in lines.iter().enumerate() {
            for &[from, to] in spans {
                area += (to - from) * step;
                let strip = [from, index as f64 * step, to, (index + 1) as f64 * step];
                bounds = Some(bounds.map_or(strip, |bounds| geometry::union(bounds, strip)));
            }
        }
        let [left, top, right, bottom] = bounds?;
        let (width, height) = (right - left, bottom - top);
        let [left, top, right, bottom] = [left, top, right, bottom].map(f64::round);
        if width.min(height) < 0.5 || left == right || top == bottom {
            return None;
        }
        let bounds = Form::Box([left, top, size - right, size - bottom].map(|margin| margin as u8));

        let mut nearest = (bounds, width * height - area);
        if nearest.1 > 1e-6 {
            for slope in Form::slopes() {
                let error = difference(lines, slope, size);
                if error < nearest.1 {
                    nearest = (slope, error);
                }
            }
        }
        // The area of a strip three quarters of a pixel wide, along one side.
        let allowed = 0.75 * slip(size) * (width + height) / 2.0;
        Some(Self {
            nearest: nearest.0,
            bounds,
            exact: nearest.1 <= allowed,
            thickness: width.min(height),
        })
    }

    /// The shape with this effect, and whether it is true to the drawing. A sensor is always the
    /// box round its drawing, which is what its maker expects.
    pub fn shape(&self, effect: Effect) -> (Shape, bool) {
        match effect.blocks() {
            true => (compose(effect, self.nearest), self.exact),
            false => (compose(effect, self.bounds), true),
        }
    }
}

/// How far a point that was drawn by hand may be from where it was meant, in pixels.
pub fn slip(size: f64) -> f64 {
    (size / 8.0).min(1.0)
}

/// The area that is in the drawing or in the form, but not in both.
fn difference(lines: &[Spans], form: Form, size: f64) -> f64 {
    let step = size / lines.len() as f64;
    let along = |(index, spans): (usize, &Spans)| {
        let [start, end] = form.span((index as f64 + 0.5) * step, size);
        let spans = spans.iter();
        spans.fold(end - start, |sum, &[from, to]| {
            let shared = (to.min(end) - from.max(start)).max(0.0);
            sum + (to - from) - 2.0 * shared
        })
    };
    lines.iter().enumerate().map(along).sum::<f64>() * step
}
