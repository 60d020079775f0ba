//! Draws a plain map as a plan: walls are dark and show their shapes, other layers are faint
//! marks, and each object is an outline with its name.

use core::fmt::{self, Write};

use euclid::vec2;

use super::level::{OpenLevel, has_tag, pixel, pixels};
use crate::gfx::{Area, Camera, Canvas, Font, Paint, SCREEN, Spot, area, layer_area};
use crate::pack::{Layer, Object, Outline};
use crate::{Cell, Corner, Gradient, Shape, Side};

/// What lies round a level that is smaller than the screen.
const BEYOND: Paint = Paint::shade(48);
/// What is drawn there instead where another level lies.
const NEIGHBOUR: Paint = Paint::shade(60);
const WATER: Paint = Paint::pattern([0xff, 0xff, 0xcf, 0xb6, 0xf9, 0xff, 0xff, 0xff]);

/// Fills the screen with a level.
pub fn level(canvas: &mut Canvas<'_>, level: &OpenLevel<'_>, camera: Camera, font: Font<'_>) {
    let shift = -camera.top_left.to_vector();
    let bounds = level.bounds.translate(shift);
    canvas.fill(SCREEN, BEYOND);
    canvas.outline(bounds.inflate(1, 1), 1, Paint::BLACK);
    if let Some((world, own)) = level.in_world {
        let neighbours = own.neighbours().filter_map(|(index, _)| world.level(index));
        for next in neighbours.filter(|next| next.depth == own.depth) {
            if let Some(by) = next.shift_to(&own) {
                canvas.fill(
                    pixels(next.bounds.translate(by)).translate(shift),
                    NEIGHBOUR,
                );
            }
        }
    }
    canvas.fill(bounds, Paint::WHITE);
    let others = level
        .map
        .layers()
        .filter(|layer| layer.visible && !layer.walls);
    for (depth, layer) in (0..).zip(others.chain(level.walls)) {
        draw_layer(canvas, &layer, layer_area(&layer).translate(shift), depth);
    }
    for object in level.map.objects() {
        draw_marker(canvas, &object, pixels(object.rect).translate(shift), font);
    }
}

/// Draws a line of text on a plaque, at the bottom of the screen unless the bunny is there.
pub fn caption(canvas: &mut Canvas<'_>, font: Font<'_>, words: fmt::Arguments<'_>, bunny: Spot) {
    let mut text = heapless::String::<160>::new();
    // Whatever does not fit is left off.
    let _ = text.write_fmt(words);
    let (width, height) = (font.width(&text) + 16, font.height() + 6);
    let top = match bunny.y < SCREEN.height() / 2 {
        true => SCREEN.height() - height - 4,
        false => 4,
    };
    let plaque = area((SCREEN.width() - width) / 2, top, width, height);
    canvas.rounded(plaque.inflate(2, 2), 6, Paint::BLACK);
    canvas.rounded(plaque, 4, Paint::WHITE);
    canvas.text(font, &text, plaque.min_x() + 8, top + 3);
}

fn draw_layer(canvas: &mut Canvas<'_>, layer: &Layer<'_>, place: Area, depth: i32) {
    let Some(seen) = place.intersection(&SCREEN) else {
        return;
    };
    let size = layer.tile_size;
    let seen = seen.translate(-place.origin.to_vector());
    for row in seen.min_y() / size..=(seen.max_y() - 1) / size {
        for column in seen.min_x() / size..=(seen.max_x() - 1) / size {
            let number = layer.number_in(Cell::new(column, row));
            let cell = area(
                place.min_x() + column * size,
                place.min_y() + row * size,
                size,
                size,
            );
            let is = |tag| layer.walls && has_tag(layer, number, tag);
            if is("water") {
                canvas.fill(cell, WATER);
            }
            if is("ladder") {
                draw_ladder(canvas, cell);
            }
            match layer.tile(number).shape {
                _ if number == 0 => {}
                Shape::Empty if is("water") || is("ladder") => {}
                shape if layer.walls && shape != Shape::Empty => draw_shape(canvas, shape, cell),
                // Each layer's mark has its own place in the cell, so that all of them show.
                _ if size >= 4 => {
                    let (x, y) = (1 + depth % 3, 1 + depth / 3 % 3);
                    let mark = (size / 16).max(1);
                    let at = cell.origin + vec2(x * size / 4, y * size / 4);
                    canvas.fill(area(at.x, at.y, mark + 1, mark), Paint::BLACK);
                }
                _ => {}
            }
        }
    }
}

fn draw_ladder(canvas: &mut Canvas<'_>, cell: Area) {
    let rails = cell.inflate(-cell.width() / 8, 0);
    let (rail, pitch) = ((cell.width() / 8).clamp(1, 2), (cell.width() / 3).max(4));
    canvas.fill(cell, Paint::WHITE);
    canvas.fill(edge(rails, Side::Left, rail), Paint::BLACK);
    canvas.fill(edge(rails, Side::Right, rail), Paint::BLACK);
    for y in (cell.min_y() + pitch / 2..cell.max_y()).step_by(pitch as usize) {
        canvas.fill(area(rails.min_x(), y, rails.width(), 1), Paint::BLACK);
    }
}

/// The strip along one side of a box.
fn edge(of: Area, side: Side, thick: i32) -> Area {
    let (x, y, width, height) = (of.min_x(), of.min_y(), of.width(), of.height());
    match side {
        Side::Left => area(x, y, thick, height),
        Side::Right => area(x + width - thick, y, thick, height),
        Side::Top => area(x, y, width, thick),
        Side::Bottom => area(x, y + height - thick, width, thick),
    }
}

fn draw_shape(canvas: &mut Canvas<'_>, shape: Shape, cell: Area) {
    let (x, y, size) = (cell.min_x(), cell.min_y(), cell.width());
    let thick = (size / 4).clamp(1, 4);
    let inset = |margins: [u8; 4]| {
        let [left, top, right, bottom] = margins.map(i32::from);
        area(x + left, y + top, size - left - right, size - top - bottom)
    };
    // A slope is drawn a column at a time, from its surface down to `depth` pixels beneath it.
    let mut slope = |corner, gradient: Gradient, piece: u8, depth: i32| {
        let is_ceiling = matches!(corner, Corner::TopLeft | Corner::TopRight);
        let rises_left = matches!(corner, Corner::TopLeft | Corner::BottomLeft);
        for column in 0..size {
            let along = i32::from(piece) * size
                + if rises_left {
                    size - column
                } else {
                    column + 1
                };
            let height = (along / i32::from(gradient.pieces())).max(1);
            let length = if depth < size { depth } else { height };
            let top = if is_ceiling {
                y + height - length
            } else {
                y + size - height
            };
            canvas.fill(area(x + column, top, 1, length), Paint::BLACK);
        }
    };
    match shape {
        Shape::Slope(corner) => slope(corner, Gradient::OneInOne, 0, size),
        Shape::GentleSlope {
            corner,
            gradient,
            piece,
        } => slope(corner, gradient, piece, size),
        Shape::OneWaySlope {
            corner,
            gradient,
            piece,
        } => slope(corner, gradient, piece, thick),
        Shape::OneWay(side) => canvas.fill(edge(cell, side, thick), Paint::BLACK),
        Shape::OneWayBox {
            side,
            left,
            top,
            right,
            bottom,
        } => canvas.fill(
            edge(inset([left, top, right, bottom]), side, thick),
            Paint::BLACK,
        ),
        Shape::SolidBox {
            left,
            top,
            right,
            bottom,
        } => canvas.fill(inset([left, top, right, bottom]), Paint::BLACK),
        Shape::Sensor {
            left,
            top,
            right,
            bottom,
        } => {
            let part = inset([left, top, right, bottom]);
            canvas.fill(part, Paint::shade(40));
            canvas.outline(part, 1, Paint::BLACK);
        }
        _ => {
            canvas.fill(cell, Paint::BLACK);
            // The dot shows that the camera is moving when a thick wall fills the screen.
            if size >= 8 {
                canvas.dot(x + size / 2, y + size / 2, Paint::WHITE);
            }
        }
    }
}

/// A rotated object is marked where it was before it was turned.
fn draw_marker(canvas: &mut Canvas<'_>, object: &Object<'_>, place: Area, font: Font<'_>) {
    const LONGEST_LABEL: i32 = 200;
    let place = if place.size == (0, 0).into() {
        place.inflate(3, 3)
    } else {
        place
    };
    if !place
        .inflate(LONGEST_LABEL, font.height() + 4)
        .intersects(&SCREEN)
    {
        return;
    }
    if matches!(object.outline, Outline::Polygon | Outline::Polyline) {
        let points = object
            .points()
            .map(|point| place.origin + pixel(point).to_vector());
        let closing = points
            .clone()
            .take((object.outline == Outline::Polygon).into());
        for (from, to) in points.clone().zip(points.skip(1).chain(closing)) {
            line(canvas, from, to);
        }
    } else {
        canvas.outline(place.inflate(1, 1), 4, Paint::WHITE);
        canvas.outline(place, 2, Paint::BLACK);
    }
    let label = if object.name.is_empty() {
        object.kind
    } else {
        object.name
    };
    if !label.is_empty() {
        let (width, height) = (font.width(label).min(LONGEST_LABEL) + 6, font.height());
        let tag = area(
            place.center().x - width / 2,
            place.min_y() - height - 1,
            width,
            height,
        );
        canvas.rounded(tag.inflate(1, 1), 4, Paint::WHITE);
        canvas.rounded(tag, 3, Paint::BLACK);
        canvas.clipped(tag, |canvas| {
            canvas.text(font.white(), label, tag.min_x() + 3, tag.min_y());
        });
    }
}

/// A line of any length, which shows on black and on white. It is cut into short parts, of
/// which only those on the screen are drawn.
fn line(canvas: &mut Canvas<'_>, from: Spot, to: Spot) {
    let parts = (to - from).abs().x.max((to - from).abs().y) / 256 + 1;
    let along = |part: i32| from + (to - from) * part / parts;
    for (from, to) in (0..parts).map(|part| (along(part), along(part + 1))) {
        if Area::from_points([from, to])
            .inflate(2, 2)
            .intersects(&SCREEN)
        {
            canvas.line(from, to, 4, Paint::WHITE);
            canvas.line(from, to, 2, Paint::BLACK);
        }
    }
}
