//! Draws the Shape Hills.

use core::fmt::Write;

use heapless::String;

use super::actors::Hills;
use super::level::{CLOUDS, SIGNS, SLOPE_NAMES, SLOPE_NAMES_TOP};
use super::tiles;
use crate::game::lab::bar::{BETWEEN_BARS, StatusBar};
use crate::game::lab::marks::{self, pixels};
use crate::game::lab::x_ray::XRay;
use crate::game::render::Cast;
use crate::game::room::View;
use crate::game::rules::Pose;
use crate::gfx::{Area, Canvas, Damage, Font, Paint, Spot, area};
use crate::{Actor, ActorId, Fixed, Obstacle, Shape, Side, point, rect};

/// The dotted lines between cells of the ground.
const SEAM: Paint = Paint::WHITE.through(Paint::GREY);
/// Clouds have no outline, because they cannot be touched.
const CLOUD: Paint = Paint::shade(48);
/// The distance from one line of a sign to the next.
const LINE_HEIGHT: i32 = 14;

impl Hills {
    /// Draws the tiles, the grid and the labels.
    pub fn draw_background(&self, canvas: &mut Canvas<'_>, font: Font<'_>) {
        let (map, field) = (self.world.map(), BETWEEN_BARS);
        canvas.fill(field, Paint::WHITE);
        for tile in map.tiles_in(rect(0, field.min_y(), field.width(), field.height())) {
            let cell = pixels(map.cell_rect(tile.cell));
            if tile.shape == Shape::Empty {
                canvas.dot(cell.min_x(), cell.min_y(), Paint::BLACK);
                continue;
            }
            tiles::draw(canvas, tile.shape, cell, false);
            // Seams show that a hill is made of tiles. The last row has labels instead.
            let neighbour = |x, y| map.get_tile(tile.cell + euclid::vec2(x, y)).shape;
            if is_ground(tile.shape)
                && is_ground(neighbour(-1, 0))
                && cell.min_x() > 0
                && cell.max_y() < field.max_y()
            {
                canvas.fill(area(cell.min_x(), cell.min_y(), 1, cell.height()), SEAM);
            }
            if is_ground(tile.shape) && neighbour(0, -1) != Shape::Empty {
                canvas.fill(area(cell.min_x(), cell.min_y(), cell.width(), 1), SEAM);
            }
        }
        for Spot { x, y, .. } in CLOUDS {
            canvas.rounded(area(x, y + 10, 58, 12), 6, CLOUD);
            canvas.rounded(area(x + 10, y, 26, 22), 11, CLOUD);
            canvas.rounded(area(x + 30, y + 5, 18, 16), 8, CLOUD);
        }
        for (words, at, target) in SIGNS {
            draw_sign(canvas, font, words, at, target);
        }
        for (words, left, right) in SLOPE_NAMES {
            draw_slope_name(canvas, font.white(), words, left, right);
        }
        canvas.fill(area(0, field.min_y(), field.width(), 2), Paint::BLACK);
        canvas.fill(area(0, field.max_y() - 1, field.width(), 1), Paint::GREY);
    }

    /// Draws the polls and then the actors, and adds what they cover to `covered`.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        cast: &Cast<'_>,
        x_ray: &XRay,
        covered: &mut Damage,
    ) {
        let Some([bunny, the_crate]) = self.actors else {
            return;
        };
        for poll in x_ray.recent_polls() {
            canvas.clipped(poll.tile, |canvas| {
                if poll.blocks {
                    let corner = point(poll.tile.min_x(), poll.tile.min_y());
                    tiles::draw(
                        canvas,
                        self.world.map().get_tile_at(corner).shape,
                        poll.tile,
                        true,
                    );
                }
                marks::poll(canvas, poll.tile, poll.point, false);
            });
            covered.add(poll.tile);
        }
        if let Some(body) = self.world.rect(the_crate).map(pixels) {
            draw_crate(canvas, body);
            covered.add(body.inflate(1, 1));
        }
        if let Some((body, actor)) = self
            .world
            .rect(bunny)
            .map(pixels)
            .zip(self.world.actor(bunny))
        {
            let pose = self.pose(bunny, actor);
            let sprite = cast.bunny(View::Upright, pose, self.facing, actor.frame(), actor.age);
            canvas.figure(sprite, body.origin);
            covered.add(Cast::bounds(sprite, body.origin));
        }
    }

    fn pose(&self, bunny: ActorId, actor: &Actor) -> Pose {
        let contact = |side| self.world.contact(bunny, side);
        match contact(Side::Bottom) {
            _ if actor.velocity.y < Fixed::ZERO => Pose::Rise,
            None => Pose::Fall,
            _ if !self.steering => Pose::Idle,
            _ if self.world.blocked(bunny).contains(self.facing) => Pose::Push,
            _ if matches!(contact(self.facing), Some(Obstacle::Actor(_))) => Pose::Push,
            _ => Pose::Run,
        }
    }

    pub fn draw_status(
        &self,
        canvas: &mut Canvas<'_>,
        [top, bottom]: &mut [StatusBar; 2],
        font: Font<'_>,
    ) {
        top.show(
            canvas,
            font,
            &[6, 128],
            format_args!("Shape Hills\t{}", self.underfoot()),
        );
        let words = format_args!("←→ Run\t{{A}} Jump\t↓ Drop\t↑ Fetch crate\t{{B}} Leave");
        bottom.show(canvas, font, &[6, 80, 154, 220, 334], words);
    }

    /// What the bunny stands on, by the name that its shape has in the core.
    pub fn underfoot(&self) -> String<48> {
        let ground = self
            .actors
            .and_then(|[bunny, _]| self.world.contact(bunny, Side::Bottom));
        let mut words = String::new();
        let name = match ground {
            Some(Obstacle::Tile(cell)) => match self.world.map().get_tile(cell).shape {
                Shape::GentleSlope {
                    gradient, piece, ..
                } => {
                    let run = gradient.pieces();
                    write!(words, "On Shape::GentleSlope, 1 in {run}, piece {piece}").ok();
                    return words;
                }
                Shape::Slope(_) => "On Shape::Slope",
                Shape::SolidBox { .. } => "On Shape::SolidBox",
                Shape::OneWayBox { .. } => "On Shape::OneWayBox",
                Shape::OneWaySlope { .. } => "On Shape::OneWaySlope",
                _ => "On Shape::Solid",
            },
            Some(_) => "On the crate",
            None => "In the air",
        };
        words.push_str(name).ok();
        words
    }
}

fn is_ground(shape: Shape) -> bool {
    matches!(
        shape,
        Shape::Solid | Shape::Slope(_) | Shape::GentleSlope { .. }
    )
}

/// Writes a label in the air, with a dotted line to a target that is below it or to its left.
fn draw_sign(canvas: &mut Canvas<'_>, font: Font<'_>, words: &str, at: Spot, target: Spot) {
    let mut y = at.y;
    for line in words.split('\n') {
        let width = font.width(line);
        canvas.fill(
            area(at.x - width / 2 - 3, y + 2, width + 6, LINE_HEIGHT),
            Paint::WHITE,
        );
        canvas.text(font, line, at.x - width / 2, y);
        y += LINE_HEIGHT;
    }
    let leader = if target.x == at.x {
        area(at.x, y + 2, 1, target.y - y - 2)
    } else {
        area(
            target.x,
            target.y,
            at.x - font.width(words) / 2 - 3 - target.x,
            1,
        )
    };
    canvas.fill(leader, Paint::GREY);
}

/// Writes a slope's name in the ground, between two marks that show where the slope starts and ends.
fn draw_slope_name(canvas: &mut Canvas<'_>, font: Font<'_>, words: &str, left: i32, right: i32) {
    // The font has no degree sign, so one is drawn.
    let (text, degrees) = words
        .strip_suffix('°')
        .map_or((words, false), |text| (text, true));
    let width = font.width(text) + if degrees { 5 } else { 0 };
    let (start, y) = ((left + right - width) / 2, SLOPE_NAMES_TOP);
    let end = canvas.text(font, text, start, y);
    if degrees {
        canvas.outline(area(end, y + 2, 4, 4), 1, Paint::WHITE);
    }
    for (from, to) in [(left, start - 3), (start + width + 3, right)] {
        canvas.fill(area(from, y + 7, to - from, 1), Paint::WHITE);
    }
    for x in [left - 1, right] {
        canvas.fill(area(x, y + 4, 1, 7), Paint::WHITE);
    }
}

fn draw_crate(canvas: &mut Canvas<'_>, body: Area) {
    canvas.fill(body.inflate(1, 1), Paint::WHITE);
    canvas.outline(body, 2, Paint::BLACK);
    let (min, max) = (
        body.min() + euclid::vec2(2, 2),
        body.max() - euclid::vec2(2, 2),
    );
    canvas.line(min, max, 2, Paint::BLACK);
    canvas.line(
        Spot::new(min.x, max.y),
        Spot::new(max.x, min.y),
        2,
        Paint::BLACK,
    );
}
