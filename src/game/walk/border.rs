//! What blocks just beyond the border of the level: its neighbours' walls, and the border itself
//! where there is no neighbour.
//!
//! The bunny is in a level until its centre leaves it, so half of it can be in the next. Only one
//! level's tiles can be swept at a time, so all of these are given to it as solid boxes.

use heapless::Vec;

use super::level::{OpenLevel, pixels};
use crate::game::room::View;
use crate::gfx::{Area, area, layer_area};
use crate::pack::Layer;
use crate::{Axis, Cell, Rect, Shape, Side, point, rect};

/// The most boxes that are looked for.
pub const BOXES: usize = 24;
/// How far from the bunny they are looked for, in pixels. It moves less than this in a step.
const REACH: i32 = 8;

type Boxes = Vec<Rect, BOXES>;

/// The walls of the neighbours that the bunny has been near, by their indices in the world.
pub struct Border<'a>(Vec<(usize, Option<Layer<'a>>), 4>);

impl<'a> Border<'a> {
    pub const NEW: Self = Self(Vec::new());

    /// The solid boxes near `body`, in the coordinates of `level`. From the side, the bunny may
    /// jump out at the top of the level and fall out at the bottom.
    pub fn boxes_near(&mut self, level: &OpenLevel<'a>, body: Rect, view: View) -> Boxes {
        let (mut boxes, near) = (Boxes::new(), pixels(body).inflate(REACH, REACH));
        if !level.bounds.contains_rect(&near) {
            let is_closed = |side: &Side| view == View::Flat || side.axis() == Axis::X;
            for side in Side::ALL.into_iter().filter(is_closed) {
                add_closed_parts(level, side, near, &mut boxes);
            }
            self.add_neighbours_walls(level, near, &mut boxes);
        }
        boxes
    }

    fn add_neighbours_walls(&mut self, level: &OpenLevel<'a>, near: Area, boxes: &mut Boxes) {
        let Some((world, own)) = level.in_world else {
            return;
        };
        for next in own.neighbours().filter_map(|(index, _)| world.level(index)) {
            let Some(shift) = next.shift_to(&own).filter(|_| next.depth == own.depth) else {
                continue;
            };
            let Some(seen) = pixels(next.bounds.translate(shift)).intersection(&near) else {
                continue;
            };
            let Some(walls) = self.walls_of(next.index, || next.open().ok()?.walls()) else {
                continue;
            };
            let place =
                layer_area(&walls).translate(euclid::vec2(shift.x.floor(), shift.y.floor()));
            let beyond =
                solid_cells(walls, place, seen).filter(|cell| !cell.intersects(&level.bounds));
            beyond.take(BOXES).for_each(|cell| add(boxes, cell));
        }
    }

    /// Opening a level checks all its bytes, so the last few are remembered.
    fn walls_of(
        &mut self,
        index: usize,
        open: impl FnOnce() -> Option<Layer<'a>>,
    ) -> Option<Layer<'a>> {
        if let Some(&(_, walls)) = self.0.iter().find(|(known, _)| *known == index) {
            return walls;
        }
        if self.0.is_full() {
            self.0.clear();
        }
        let walls = open();
        let _ = self.0.push((index, walls));
        walls
    }
}

/// A box for which there is no room is left out, and the crossing is checked again when it is made.
fn add(boxes: &mut Boxes, wall: Area) {
    let _ = boxes.push(rect(
        wall.min_x(),
        wall.min_y(),
        wall.width(),
        wall.height(),
    ));
}

/// Adds a box for each stretch of one side of the level, within `near`, that has nothing beyond it.
fn add_closed_parts(level: &OpenLevel<'_>, side: Side, near: Area, boxes: &mut Boxes) {
    let bounds = level.bounds;
    // The line of pixels just outside that side.
    let line = match side {
        Side::Left => area(bounds.min_x() - 1, near.min_y(), 1, near.height()),
        Side::Right => area(bounds.max_x(), near.min_y(), 1, near.height()),
        Side::Top => area(near.min_x(), bounds.min_y() - 1, near.width(), 1),
        Side::Bottom => area(near.min_x(), bounds.max_y(), near.width(), 1),
    };
    let Some(line) = line.intersection(&near) else {
        return;
    };
    let mut stretch: Option<Area> = None;
    for (x, y) in line
        .y_range()
        .flat_map(|y| line.x_range().map(move |x| (x, y)))
    {
        let pixel = area(x, y, 1, 1);
        if level.beyond(point(x, y)).is_none() {
            stretch = Some(stretch.map_or(pixel, |stretch| stretch.union(&pixel)));
        } else if let Some(ended) = stretch.take() {
            add(boxes, ended);
        }
    }
    stretch.inspect(|&last| add(boxes, last));
}

/// The solid cells within `seen` of a layer that lies at `place`.
fn solid_cells(walls: Layer<'_>, place: Area, seen: Area) -> impl Iterator<Item = Area> {
    let size = walls.tile_size;
    let span = move |from: i32, to: i32| from.div_euclid(size)..=(to - 1).div_euclid(size);
    let seen = seen.translate(-place.origin.to_vector());
    let rows = span(seen.min_y(), seen.max_y());
    rows.flat_map(move |y| span(seen.min_x(), seen.max_x()).map(move |x| Cell::new(x, y)))
        .filter(move |&cell| walls.tile(walls.number_in(cell)).shape == Shape::Solid)
        .map(move |cell| {
            area(
                place.min_x() + cell.x * size,
                place.min_y() + cell.y * size,
                size,
                size,
            )
        })
}
