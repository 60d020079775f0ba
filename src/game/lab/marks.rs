//! How a sweep is drawn: a dot is a polled point, and a hollow square is a polled tile.
//! Where there is room, marks have a white rim, so that they show on any picture.

use crate::gfx::{Area, Canvas, Paint, Spot, area};
use crate::{Fixed, Point, Rect, Vector};

/// How far the dots on a box's leading edges reach beyond it.
pub const DOT_REACH: i32 = 5;
/// A tile or a box that is smaller than this has no room for rims.
const MIN_SIZE_FOR_RIMS: i32 = 12;

/// The pixel that a point is in.
pub fn pixel(point: Point) -> Spot {
    Spot::new(point.x.floor(), point.y.floor())
}

/// A box in whole pixels, as it is drawn.
pub fn pixels(rect: Rect) -> Area {
    let (at, size) = (pixel(rect.origin), rect.size);
    area(at.x, at.y, size.width.round(), size.height.round())
}

/// The place nearest to `point` that is at least `margin` inside `tile`. A polled point lies on its
/// cell's very edge, where a dot would not show which cell it is in.
pub fn well_inside(point: Spot, tile: Area, margin: i32) -> Spot {
    let inner = tile.inflate(-margin, -margin);
    point.clamp(inner.min(), inner.max())
}

/// Draws a dot `size` across, with its top left at `x`, `y`.
fn dot(canvas: &mut Canvas<'_>, x: i32, y: i32, size: i32) {
    canvas.fill(area(x - 1, y - 1, size + 2, size + 2), Paint::WHITE);
    canvas.fill(area(x, y, size, size), Paint::BLACK);
}

/// Draws one poll, within its tile. A tile that blocks is dark, so its square is white.
pub fn poll(canvas: &mut Canvas<'_>, tile: Area, point: Spot, blocks: bool) {
    let square = tile.inflate(-1, -1);
    let at = well_inside(point, tile, 3);
    match (tile.width() >= MIN_SIZE_FOR_RIMS, blocks) {
        (false, true) => canvas.outline(square, 1, Paint::WHITE),
        (false, false) => {
            canvas.fill(square, Paint::WHITE);
            canvas.outline(square, 1, Paint::BLACK);
            canvas.fill(area(at.x - 1, at.y - 1, 2, 2), Paint::BLACK);
        }
        (true, true) => {
            canvas.outline(tile, 4, Paint::BLACK);
            canvas.outline(square, 2, Paint::WHITE);
            dot(canvas, at.x - 2, at.y - 2, 4);
        }
        (true, false) => {
            canvas.outline(tile, 1, Paint::WHITE);
            canvas.outline(square, 1, Paint::BLACK);
            dot(canvas, at.x - 2, at.y - 2, 4);
        }
    }
}

/// Draws an actor's box.
pub fn body(canvas: &mut Canvas<'_>, body: Area) {
    canvas.outline(body.inflate(1, 1), 1, Paint::WHITE);
    canvas.outline(
        body,
        if body.width() < MIN_SIZE_FOR_RIMS {
            3
        } else {
            2
        },
        Paint::BLACK,
    );
}

/// Draws the points that a body's leading edges would poll, just ahead of those edges.
pub fn leading_dots(canvas: &mut Canvas<'_>, body: Area, by: Vector, tile_size: i32) {
    let size = if body.width() < MIN_SIZE_FOR_RIMS {
        2
    } else {
        3
    };
    for Spot { x, y, .. } in leading_points(body, by, tile_size, size, size + 1) {
        dot(canvas, x, y, size);
    }
}

/// The top left of a dot `size` across for each point along a body's leading edges: one tile apart
/// and at the far end. Each dot's outer side is `ahead` of its edge.
pub fn leading_points(
    body: Area,
    by: Vector,
    tile_size: i32,
    size: i32,
    ahead: i32,
) -> impl Iterator<Item = Spot> {
    let along = move |from: i32, to: i32| {
        let points = (from..to - size).step_by(tile_size.max(1) as usize);
        points.chain([to - size])
    };
    let edge = |speed: Fixed, min: i32, max: i32| match speed.signum() {
        0 => None,
        1 => Some(max + ahead - size),
        _ => Some(min - ahead),
    };
    let (min, max) = (body.min(), body.max());
    let upright =
        edge(by.x, min.x, max.x).map(|x| along(min.y, max.y).map(move |y| Spot::new(x, y)));
    let level = edge(by.y, min.y, max.y).map(|y| along(min.x, max.x).map(move |x| Spot::new(x, y)));
    upright
        .into_iter()
        .flatten()
        .chain(level.into_iter().flatten())
}
