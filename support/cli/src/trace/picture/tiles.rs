//! Draws the map: each tile's shape, the grid, and the coordinates of its lines.

use warren::{Corner, Fixed, Gradient, Point, Shape, Side};

use super::diagram::{Diagram, real};
use super::style::{FAINT, GRID, MAP, SENSOR, WALL};
use crate::trace::case::grid::margins;
use crate::trace::paper::{Colour, Paper, Place};

/// What is drawn at one point of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Open,
    /// A solid shape, or a band just inside the closed face of a one-way shape.
    Solid,
    /// The rest of a one-way shape.
    OneWay,
    Sensor,
}

impl Fill {
    /// The colour, and its opacity, at a pixel of the picture.
    pub fn ink(self, at: Place) -> (Colour, f64) {
        let stripe = f64::from((at.x - at.y).rem_euclid(8.0) < 2.0);
        match self {
            Self::Open => (WALL, 0.0),
            Self::Solid => (WALL, 1.0),
            Self::OneWay => (WALL, 0.08 + 0.2 * stripe),
            Self::Sensor => (SENSOR, 0.25),
        }
    }
}

/// What is at a point of a tile that is `size` across. The point is measured from the cell's top
/// left, and `band` is how thick a closed face is drawn, both in pixels of the world.
fn fill_at(shape: Shape, size: f64, at: Place, band: f64) -> Fill {
    let [left, top, right, bottom] = margins(shape).unwrap_or_default().map(f64::from);
    let within = |side| match side {
        Side::Left => at.x - left,
        Side::Top => at.y - top,
        Side::Right => size - right - at.x,
        Side::Bottom => size - bottom - at.y,
    };
    if Side::ALL.into_iter().any(|side| within(side) < 0.0) {
        return Fill::Open;
    }
    let solid = |depth: f64| if depth < 0.0 { Fill::Open } else { Fill::Solid };
    let one_way = |depth: f64| {
        if depth < band {
            solid(depth)
        } else {
            Fill::OneWay
        }
    };
    // How far the point is inside a slope's surface, measured in y.
    let depth = |corner, gradient: Gradient, piece: u8| {
        let (tip, base) = match corner {
            Corner::TopLeft => (Side::Left, Side::Top),
            Corner::TopRight => (Side::Right, Side::Top),
            Corner::BottomLeft => (Side::Left, Side::Bottom),
            Corner::BottomRight => (Side::Right, Side::Bottom),
        };
        let from_thin_end = f64::from(piece + 1) * size - within(tip);
        from_thin_end / f64::from(gradient.pieces()) - within(base)
    };
    match shape {
        Shape::Solid | Shape::SolidBox { .. } => Fill::Solid,
        Shape::OneWay(side) | Shape::OneWayBox { side, .. } => one_way(within(side)),
        Shape::Slope(corner) => solid(depth(corner, Gradient::OneInOne, 0)),
        Shape::GentleSlope {
            corner,
            gradient,
            piece,
        } => solid(depth(corner, gradient, piece)),
        Shape::OneWaySlope {
            corner,
            gradient,
            piece,
        } => one_way(depth(corner, gradient, piece)),
        Shape::Sensor { .. } => Fill::Sensor,
        _ => Fill::Open,
    }
}

impl Diagram<'_> {
    pub fn draw_tiles(&self, paper: &mut Paper) {
        let map = self.case.map();
        let (tile, shown) = (f64::from(map.tile_size()), self.shown());
        let side = tile * self.scale;
        paper.shade(shown, |at| {
            let world = self.view.min + (at - MAP.min) / self.scale;
            let fixed = |real: f64| Fixed::from_bits((real * 65_536.0).floor() as i32);
            let found = map.get_tile_at(Point::new(fixed(world.x), fixed(world.y)));
            let inside = (world - real(found.origin)).to_point();
            if side >= 6.0 && inside.x.min(inside.y) * self.scale < 1.0 {
                return (GRID, 1.0);
            }
            let band = (tile / 8.0).max(1.0 / self.scale);
            fill_at(found.shape, tile, inside, band).ink(at)
        });
        paper.outline(shown, 1.0, GRID, false);
        // Grid lines are labelled with their place in the world, as many as have room.
        let (origin, spacing) = (real(map.origin()), tile * (48.0 / side).ceil());
        let lines = |origin: f64, from: f64, to: f64| {
            let (first, last) = ((from - origin) / spacing, (to - origin) / spacing);
            (first.ceil() as i32..=last.floor() as i32)
                .map(move |line| origin + f64::from(line) * spacing)
        };
        let label = |at: f64| ((at * 100.0).round() / 100.0 + 0.0).to_string();
        for x in lines(origin.x, self.view.min.x, self.view.max.x) {
            let at = Place::new(self.place(Place::new(x, 0.0)).x, MAP.min.y - 11.0);
            paper.text_centred(self.font, &label(x), at, FAINT);
        }
        for y in lines(origin.y, self.view.min.y, self.view.max.y) {
            let left = MAP.min.x - 6.0 - f64::from(self.font.width(&label(y)));
            let at = Place::new(left, self.place(Place::new(0.0, y)).y - 8.0);
            paper.text(self.font, &label(y), at, FAINT);
        }
    }
}

#[cfg(test)]
mod tests {
    use warren::{Rules, Tile, TileMap, rect};
    use warren_levels::shape_named;

    use super::*;

    /// Every slope, and a box with a different margin on each side.
    fn forms() -> Vec<String> {
        let mut forms = vec!["box_1_2_3_4".into()];
        for corner in ["top_left", "top_right", "bottom_left", "bottom_right"] {
            let pieces = [
                "", "_1_of_2", "_2_of_2", "_1_of_4", "_2_of_4", "_3_of_4", "_4_of_4",
            ];
            forms.extend(pieces.map(|piece| format!("slope_{corner}{piece}")));
        }
        forms
    }

    /// A point in each half pixel of a tile of 8 px, none of them on the edge of any shape.
    fn points() -> impl Iterator<Item = Point> {
        let point = |x, y| Point::new(Fixed::ratio(16 * x + 1, 32), Fixed::ratio(8 * y + 3, 16));
        (0..16).flat_map(move |x| (0..16).map(move |y| point(x, y)))
    }

    #[test]
    fn each_shape_is_drawn_where_the_core_finds_it() {
        for form in forms() {
            let [solid, one_way] =
                ["", "one_way_"].map(|effect| shape_named(&format!("{effect}{form}"), 8).unwrap());
            let table = [Tile::EMPTY, Tile::new(solid)];
            let map = TileMap::new([1u8], 1, 8, &table);
            for at in points() {
                let bit = Fixed::from_bits(1);
                let inside = map.overlaps(rect(at.x, at.y, bit, bit), Rules::DEFAULT);
                for shape in [solid, one_way] {
                    let drawn = fill_at(shape, 8.0, real(at), 1.0) != Fill::Open;
                    assert_eq!(drawn, inside, "{shape:?} at {at:?}");
                }
            }
        }
    }

    #[test]
    fn a_one_way_shape_is_dark_only_along_the_face_that_stops_a_box() {
        let boxes = ["left", "right", "top", "bottom"].map(|side| format!("{side}_box_1_2_3_4"));
        for form in forms().into_iter().chain(boxes) {
            let shape = shape_named(&format!("one_way_{form}"), 8).unwrap();
            let table = [Tile::EMPTY, Tile::new(shape)];
            let map = TileMap::new([1u8], 1, 8, &table);
            for at in points().filter(|&at| fill_at(shape, 8.0, real(at), 1.0) != Fill::Open) {
                // A slope's band is measured in y, so a slope is approached only along y.
                let sides = Side::ALL.into_iter();
                let mut sides =
                    sides.filter(|side| form.contains("box") || side.axis() == warren::Axis::Y);
                let stopped = sides.any(|side| {
                    let (by, bit) = (side.toward(Fixed::ONE), Fixed::from_bits(1));
                    let from = rect(at.x, at.y, bit, bit).translate(-by);
                    !map.sweep(from, by, Rules::DEFAULT).blocked.is_empty()
                });
                let dark = fill_at(shape, 8.0, real(at), 1.0) == Fill::Solid;
                assert_eq!(dark, stopped, "{shape:?} at {at:?}");
            }
        }
    }
}
