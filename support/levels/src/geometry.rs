//! Polygons and boxes in pixels, as floats. Only the importer uses these; the core has none.

use warren::Side;
use warren::pack::Flips;

use crate::model::{Object, Outline};

/// The corners of a closed outline, in order.
pub type Polygon = Vec<[f64; 2]>;

/// How many straight lines stand for a quarter of a circle.
const ARC_STEPS: u32 = 8;

/// The smallest box that holds two others. A box is its left, top, right and bottom.
pub fn union(a: [f64; 4], b: [f64; 4]) -> [f64; 4] {
    [
        a[0].min(b[0]),
        a[1].min(b[1]),
        a[2].max(b[2]),
        a[3].max(b[3]),
    ]
}

/// The box round some points.
pub fn bounds<'a>(points: impl IntoIterator<Item = &'a [f64; 2]>) -> Option<[f64; 4]> {
    points.into_iter().map(|&[x, y]| [x, y, x, y]).reduce(union)
}

pub fn rectangle([left, top, right, bottom]: [f64; 4]) -> Polygon {
    vec![[left, top], [right, top], [right, bottom], [left, bottom]]
}

/// Where a point of a picture of `size` goes when the picture is flipped.
pub fn flip([x, y]: [f64; 2], size: [f64; 2], flips: Flips) -> [f64; 2] {
    let ([x, y], [width, height]) = match flips.diagonal {
        true => ([y, x], [size[1], size[0]]),
        false => ([x, y], size),
    };
    [
        if flips.horizontal { width - x } else { x },
        if flips.vertical { height - y } else { y },
    ]
}

/// A line drawn round an object, or along it.
pub struct Path {
    pub points: Vec<[f64; 2]>,
    pub closed: bool,
}

impl Path {
    /// The outline of an object, rotated and placed. A box with no width or height is a line.
    pub fn of(object: &Object) -> Self {
        let [width, height] = object.size;
        let (points, closed) = match object.outline {
            Outline::Polygon => (object.points.clone(), object.points.len() > 2),
            Outline::Polyline => {
                let ends_meet = match object.points[..] {
                    [first, _, _, .., last] => (first[0] - last[0]).hypot(first[1] - last[1]) < 1.0,
                    _ => false,
                };
                (object.points.clone(), ends_meet)
            }
            _ if width == 0.0 || height == 0.0 => (vec![[0.0; 2], object.size], false),
            Outline::Ellipse => (rounded(object.size, [width / 2.0, height / 2.0]), true),
            Outline::Capsule => (rounded(object.size, [width.min(height) / 2.0; 2]), true),
            _ => (rectangle([0.0, 0.0, width, height]), true),
        };
        Self { points, closed }.map(|point| object.to_level(point))
    }

    pub fn closed(points: Polygon) -> Self {
        let closed = true;
        Self { points, closed }
    }

    /// The strip one pixel thick along one side of it, if it is an upright box, and otherwise all
    /// of it.
    pub fn face(self, side: Side) -> Self {
        let Some(mut edges) = bounds(&self.points).filter(|_| self.closed) else {
            return self;
        };
        let is_corner = |point: &[f64; 2]| {
            (0..2).all(|axis| [edges[axis], edges[axis + 2]].contains(&point[axis]))
        };
        if self.points.len() != 4 || !self.points.iter().all(is_corner) || self.has_repeat() {
            return self;
        }
        match side {
            Side::Left => edges[2] = edges[0] + 1.0,
            Side::Top => edges[3] = edges[1] + 1.0,
            Side::Right => edges[0] = edges[2] - 1.0,
            Side::Bottom => edges[1] = edges[3] - 1.0,
        }
        Self::closed(rectangle(edges.map(f64::round)))
    }

    fn has_repeat(&self) -> bool {
        (1..self.points.len()).any(|end| self.points[..end].contains(&self.points[end]))
    }

    pub fn map(mut self, change: impl Fn([f64; 2]) -> [f64; 2]) -> Self {
        for point in &mut self.points {
            *point = change(*point);
        }
        self
    }
}

/// A box of `size` whose corners are quarters of an ellipse with these radii.
fn rounded(size: [f64; 2], radii: [f64; 2]) -> Polygon {
    let quarter = |quarter: u32| {
        let (right, bottom) = (matches!(quarter, 0 | 3), quarter < 2);
        let centre = |far, axis: usize| {
            if far {
                size[axis] - radii[axis]
            } else {
                radii[axis]
            }
        };
        let centre = [centre(right, 0), centre(bottom, 1)];
        (0..=ARC_STEPS).map(move |step| {
            let degrees = 90.0 * (f64::from(quarter) + f64::from(step) / f64::from(ARC_STEPS));
            let (sin, cos) = degrees.to_radians().sin_cos();
            [centre[0] + cos * radii[0], centre[1] + sin * radii[1]]
        })
    };
    (0..4).flat_map(quarter).collect()
}
