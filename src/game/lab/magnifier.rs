//! The magnified picture of one move.

use super::arena::{ArenaMap, TILE};
use super::caption::InspectorStep;
use super::marks::{pixel, pixels, well_inside};
use super::yard::Move;
use crate::gfx::{Area, Canvas, Paint, Spot, area};
use crate::{Fixed, Point, Poll, Rect, Shape, rect};

/// The fill of the box.
const BODY: Paint = Paint::pattern([0x77, 0xff, 0xdd, 0xff, 0x77, 0xff, 0xdd, 0xff]);
/// Diagonal stripes, which make dashes on both horizontal and vertical lines.
const DASHES: Paint = Paint::pattern([0xf0, 0xe1, 0xc3, 0x87, 0x0f, 0x1e, 0x3c, 0x78]);

/// Converts world coordinates to screen coordinates.
pub struct Magnifier {
    view: Area,
    /// The place in the world that is in the middle of the view.
    focus: Spot,
    zoom: i32,
}

impl Magnifier {
    /// The greatest magnification that shows the whole of a move, with a cell to spare all round.
    pub fn over(inspected: &Move, view: Area) -> Self {
        let path = pixels(inspected.from).union(&pixels(inspected.from.translate(inspected.by())));
        let extent = path.width().max(path.height()) + 2 * TILE + 4;
        Self {
            view,
            focus: path.center(),
            zoom: (view.width() / extent).max(1),
        }
    }

    fn spot(&self, point: Point) -> Spot {
        let enlarged = pixel(point * Fixed::new(self.zoom));
        enlarged - self.focus.to_vector() * self.zoom + self.view.center().to_vector()
    }

    fn area(&self, of: Rect) -> Area {
        Area::new(self.spot(of.origin), pixels(of).size * self.zoom)
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        map: &ArenaMap,
        inspected: &Move,
        step: &InspectorStep,
    ) {
        self.draw_tiles(canvas, map);
        let (body, shown) = match step {
            InspectorStep::Asked => (inspected.from, 0),
            InspectorStep::Poll { poll, number, .. } => (poll.body, *number),
            InspectorStep::Resolved(sweep) => {
                (Rect::new(sweep.position, inspected.from.size), i32::MAX)
            }
        };
        let each_shown = |see: &mut dyn FnMut(&Poll, bool)| {
            let mut number = 0;
            inspected.make(map, &mut |poll| {
                number += 1;
                if number <= shown {
                    see(&poll, number == shown);
                }
            });
        };
        let (from, goal) = (
            self.area(inspected.from),
            self.area(inspected.from.translate(inspected.by())),
        );
        canvas.fill(self.area(body), BODY);
        each_shown(&mut |poll, current| {
            let (tile, inset) = (self.area(map.cell_rect(poll.tile.cell)), 1 + self.zoom / 2);
            let ink = if poll.blocks {
                Paint::WHITE
            } else {
                Paint::BLACK
            };
            canvas.outline(
                tile.inflate(-inset, -inset),
                if current { 3 } else { 1 },
                ink,
            );
        });
        canvas.outline(goal, 2, DASHES);
        canvas.outline(self.area(body), 2, Paint::BLACK);
        arrow(canvas, from.center(), goal.center(), inspected.direction);
        each_shown(&mut |poll, current| {
            let radius = if current {
                2 + self.zoom / 2
            } else {
                2 + self.zoom / 4
            };
            let tile = self.area(map.cell_rect(poll.tile.cell));
            let at = well_inside(self.spot(poll.point), tile, self.zoom + 1);
            if current {
                canvas.disc(at, radius + 5, Paint::WHITE);
                canvas.ring(at, radius + 4, 2, Paint::BLACK);
            }
            canvas.disc(at, radius + 1, Paint::WHITE);
            canvas.disc(at, radius, Paint::BLACK);
        });
    }

    fn draw_tiles(&self, canvas: &mut Canvas<'_>, map: &ArenaMap) {
        let reach = self.view.height() / self.zoom / 2 + 1;
        let seen = rect(
            self.focus.x - reach,
            self.focus.y - reach,
            2 * reach,
            2 * reach,
        );
        for tile in map.tiles_in(seen) {
            let cell = self.area(map.cell_rect(tile.cell));
            if tile.shape == Shape::Solid {
                canvas.fill(cell, Paint::BLACK);
            } else if self.zoom < 3 {
                canvas.dot(cell.min_x(), cell.min_y(), Paint::BLACK);
            } else {
                canvas.fill(
                    area(cell.min_x(), cell.min_y(), cell.width(), 1),
                    Paint::GREY,
                );
                canvas.fill(
                    area(cell.min_x(), cell.min_y(), 1, cell.height()),
                    Paint::GREY,
                );
            }
        }
    }
}

/// Draws an arrow that points in one of the d-pad's eight directions.
fn arrow(canvas: &mut Canvas<'_>, from: Spot, to: Spot, (x, y): (i32, i32)) {
    let barb = if x != 0 && y != 0 { 4 } else { 6 };
    let barbs =
        [euclid::vec2(x + y, y - x), euclid::vec2(x - y, y + x)].map(|back| to - back * barb);
    for (width, paint) in [(6, Paint::WHITE), (2, Paint::BLACK)] {
        for tail in [from, barbs[0], barbs[1]] {
            canvas.line(tail, to, width, paint);
        }
    }
}
