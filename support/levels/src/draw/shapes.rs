//! Draws the walls of a packed map over its picture. They are read back from the packed bytes, so
//! the picture shows what a game will collide with.

use warren::pack::Layer;
use warren::{Cell, Shape, Side};

use super::page::{Colour, Page};
use crate::shapes::{self, Effect, Form};

const SOLID: [u8; 3] = [220, 30, 30];
const ONE_WAY: [u8; 3] = [255, 140, 0];
const SENSOR: [u8; 3] = [150, 40, 220];
const TAGS: [(&str, [u8; 3]); 3] = [
    ("ladder", [0, 160, 60]),
    ("water", [0, 120, 255]),
    ("hazard", SENSOR),
];
/// The alpha of the inside of a shape. Its edge is opaque.
const TINT: u8 = 96;

pub fn draw_walls(page: &mut Page, walls: &Layer<'_>) {
    let size = f64::from(walls.tile_size);
    let shape_in = |column, row| walls.tile(walls.number_in(Cell::new(column, row))).shape;
    // One pixel of the image, as a fraction of a cell.
    let pixel = page.step / size;
    for row in 0..walls.rows as i32 {
        for column in 0..walls.columns as i32 {
            let number = walls.number_in(Cell::new(column, row));
            if number == 0 {
                continue;
            }
            let left = f64::from(walls.origin.x.floor()) + f64::from(column) * size;
            let top = f64::from(walls.origin.y.floor()) + f64::from(row) * size;
            let edges = [left, top, left + size, top + size];
            let has = |tag| {
                walls
                    .info(number)
                    .is_some_and(|info| info.tags.contains(tag))
            };
            let shape = walls.tile(number).shape;
            let colour = match shapes::split(shape).0 {
                Effect::Solid => Some(SOLID),
                Effect::OneWay(_) => Some(ONE_WAY),
                Effect::Sensor => Some(SENSOR),
                Effect::Open => None,
            };
            let tags = TAGS
                .iter()
                .filter(|(tag, own)| has(tag) && Some(*own) != colour);
            for &(_, colour) in tags {
                page.fill(edges, |_| with_alpha(colour, 2 * TINT));
            }
            let Some(colour) = colour else { continue };
            // A place that is outside the cell is in a neighbour, so touching shapes share no edge.
            let covered = |[x, y]: [f64; 2]| {
                let (across, down) = (x.floor(), y.floor());
                let other = shape_in(column + across as i32, row + down as i32);
                shapes::split(other).0 == shapes::split(shape).0
                    && covers(other, size, [x - across, y - down])
            };
            page.fill(edges, |[x, y]| {
                let round = [
                    [x - pixel, y],
                    [x + pixel, y],
                    [x, y - pixel],
                    [x, y + pixel],
                ];
                match covers(shape, size, [x, y]) {
                    true if pixel > 0.5 || round.into_iter().all(covered) => {
                        with_alpha(colour, TINT)
                    }
                    true => with_alpha(colour, 255),
                    false => [0; 4],
                }
            });
        }
    }
}

fn with_alpha([red, green, blue]: [u8; 3], alpha: u8) -> Colour {
    [red, green, blue, alpha]
}

/// Whether a shape is drawn at a place, which is given as fractions of a cell of `size` pixels.
/// A one-way shape is drawn as a band along the face that blocks.
pub fn covers(shape: Shape, size: f64, [x, y]: [f64; 2]) -> bool {
    const BAND: f64 = 0.25;
    let (effect, form) = shapes::split(shape);
    let inside = |x: f64, y: f64| {
        let [from, to] = form.span(y * size, size);
        (from..to).contains(&(x * size))
    };
    let Effect::OneWay(face) = effect else {
        return effect != Effect::Open && inside(x, y);
    };
    let [outward_x, outward_y] = match face {
        Side::Left => [x - BAND, y],
        Side::Right => [x + BAND, y],
        Side::Top => [x, y - BAND],
        Side::Bottom => [x, y + BAND],
    };
    let leaves_cell = matches!(form, Form::Slope { .. }) && !(0.0..1.0).contains(&outward_y);
    inside(x, y) && (leaves_cell || !inside(outward_x, outward_y))
}
