//! Draws a tile from its [`Shape`], so that the picture is what the sweep meets. It covers the
//! shapes that the Shape Hills use: its one-way shapes are all closed on top.

use crate::gfx::{Area, Canvas, Paint, area};
use crate::{Corner, Gradient, Shape};

/// How thick the closed face of a one-way shape is drawn.
const FACE: i32 = 2;
/// The width and height of each step that is drawn under one-way stairs.
const STEP: i32 = 5;
/// The inside of a one-way shape.
const HATCH: Paint = Paint::pattern([0x77, 0xbb, 0xdd, 0xee, 0x77, 0xbb, 0xdd, 0xee]);
/// The inside of a shape that has just stopped a move.
const HIGHLIGHT: Paint = Paint::GREY;

/// Draws a shape in its cell. Solid shapes are black unless they are highlighted, and one-way
/// shapes are light, with a black face.
pub fn draw(canvas: &mut Canvas<'_>, shape: Shape, cell: Area, highlighted: bool) {
    let (solid, one_way) = match highlighted {
        true => (HIGHLIGHT, HIGHLIGHT),
        false => (Paint::BLACK, HATCH),
    };
    let inset = |margins: [u8; 4]| {
        let [left, top, right, bottom] = margins.map(i32::from);
        cell.inner_rect(euclid::SideOffsets2D::new(top, right, bottom, left))
    };
    match shape {
        Shape::Solid => canvas.fill(cell, solid),
        Shape::SolidBox {
            left,
            top,
            right,
            bottom,
        } => {
            canvas.fill(inset([left, top, right, bottom]), solid);
        }
        Shape::OneWayBox {
            left,
            top,
            right,
            bottom,
            ..
        } => {
            let ledge = inset([left, top, right, bottom]);
            canvas.fill(ledge, one_way);
            canvas.fill(
                area(ledge.min_x(), ledge.min_y(), ledge.width(), FACE),
                Paint::BLACK,
            );
        }
        Shape::Slope(corner) => {
            slope_columns(cell, corner, Gradient::OneInOne, 0)
                .for_each(|column| canvas.fill(column, solid));
        }
        Shape::GentleSlope {
            corner,
            gradient,
            piece,
        } => {
            slope_columns(cell, corner, gradient, piece)
                .for_each(|column| canvas.fill(column, solid));
        }
        Shape::OneWaySlope {
            corner,
            gradient,
            piece,
        } => {
            for column in slope_columns(cell, corner, gradient, piece) {
                // The underside is cut into steps, which makes the slope read as stairs.
                let into_step = (column.height() - 1) % STEP;
                let depth = STEP + 1 + into_step;
                let part = |from, to| {
                    area(
                        column.min_x(),
                        column.min_y() + from,
                        column.width(),
                        to - from,
                    )
                };
                if highlighted {
                    canvas.fill(part(0, depth), HIGHLIGHT);
                }
                canvas.fill(part(0, FACE + 1), Paint::BLACK);
                let riser = if into_step == STEP - 1 { STEP } else { 0 };
                canvas.fill(part(depth - 1 - riser, depth), Paint::BLACK);
            }
        }
        _ => {}
    }
}

/// One piece of a slope as upright strips, from its thin end. Each is a pixel taller than the last.
fn slope_columns(
    cell: Area,
    corner: Corner,
    gradient: Gradient,
    piece: u8,
) -> impl Iterator<Item = Area> {
    let run = i32::from(gradient.pieces());
    let count = cell.width() / run;
    (0..count).map(move |nth| {
        let height = i32::from(piece) * count + nth + 1;
        let x = match corner {
            Corner::TopRight | Corner::BottomRight => cell.min_x() + nth * run,
            Corner::TopLeft | Corner::BottomLeft => cell.max_x() - (nth + 1) * run,
        };
        let y = match corner {
            Corner::TopLeft | Corner::TopRight => cell.min_y(),
            Corner::BottomLeft | Corner::BottomRight => cell.max_y() - height,
        };
        area(x, y, run, height)
    })
}
