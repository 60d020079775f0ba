//! Draws a plain map as a plan: walls are dark and show their shapes, other layers are faint
//! marks, and each object is an outline with its name.

use super::{Walk, layer_area, pixel, pixels};
use crate::game::room::{Area, BODY, Spot, View};
use crate::game::rules::Pose;
use crate::gfx::{Canvas, Font, Paint, SCREEN, area};
use crate::pack::{Layer, Object, Outline};
use crate::{Cell, Corner, Shape, Side};

/// What lies round a map that is smaller than the screen.
const BEYOND: Paint = Paint::shade(48);

impl Walk<'_> {
    /// Draws the whole screen.
    #[inline(never)]
    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let Some(map) = self.map else { return };
        let shift = -self.camera().to_vector();
        canvas.fill(SCREEN, BEYOND);
        canvas.fill(self.bounds.translate(shift), Paint::WHITE);
        canvas.outline(self.bounds.translate(shift).inflate(1, 1), 1, Paint::BLACK);
        let others = map.layers().filter(|layer| layer.visible && !layer.walls);
        for (depth, layer) in (0..).zip(others.chain(self.walls)) {
            draw_layer(canvas, &layer, layer_area(&layer).translate(shift), depth);
        }
        for object in map.objects() {
            draw_marker(
                canvas,
                &object,
                pixels(object.rect).translate(shift),
                self.fonts.small,
            );
        }
        let pose = if self.walked == 0 {
            Pose::Idle
        } else {
            Pose::Run
        };
        let stride = (self.walked / 5) as u8;
        let bunny = self
            .cast
            .bunny(View::Flat, pose, self.facing, stride, self.clock);
        canvas.figure(bunny, self.bunny() - euclid::vec2(BODY / 2, BODY / 2));
    }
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
            match layer.tile(number).shape {
                _ if number == 0 => {}
                shape if layer.walls && shape != Shape::Empty => draw_shape(canvas, shape, cell),
                // Each layer has a place of its own in the cell, so that all of them show.
                _ if size >= 4 => {
                    let (x, y) = (1 + depth % 3, 1 + depth / 3 % 3);
                    let mark = (size / 16).max(1);
                    let at = cell.origin + euclid::vec2(x * size / 4, y * size / 4);
                    canvas.fill(area(at.x, at.y, mark + 1, mark), Paint::BLACK);
                }
                _ => {}
            }
        }
    }
}

fn draw_shape(canvas: &mut Canvas<'_>, shape: Shape, cell: Area) {
    let (x, y, size) = (cell.min_x(), cell.min_y(), cell.width());
    let thick = (size / 4).clamp(1, 4);
    match shape {
        Shape::OneWay(side) => {
            let face = match side {
                Side::Left => area(x, y, thick, size),
                Side::Right => area(x + size - thick, y, thick, size),
                Side::Top => area(x, y, size, thick),
                Side::Bottom => area(x, y + size - thick, size, thick),
            };
            canvas.fill(face, Paint::BLACK);
        }
        Shape::Slope(corner) => {
            let top = matches!(corner, Corner::TopLeft | Corner::TopRight);
            let left = matches!(corner, Corner::TopLeft | Corner::BottomLeft);
            for row in 0..size {
                let width = if top { size - row } else { row + 1 };
                let start = if left { x } else { x + size - width };
                canvas.fill(area(start, y + row, width, 1), Paint::BLACK);
            }
        }
        Shape::Sensor {
            left,
            top,
            right,
            bottom,
        } => {
            let [left, top, right, bottom] = [left, top, right, bottom].map(i32::from);
            let part = area(x + left, y + top, size - left - right, size - top - bottom);
            canvas.fill(part, Paint::shade(40));
            canvas.outline(part, 1, Paint::BLACK);
        }
        _ => {
            canvas.fill(cell, Paint::BLACK);
            // Something must move with the camera inside a thick wall.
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
