//! The Sweep Yard: one box, steered among barriers, with every poll of its moves drawn.

use super::arena::{ArenaMap, TILE};
use super::bar::StatusBar;
use super::input::LabInput;
use super::marks::{self, pixel, pixels};
use crate::gfx::{Area, Canvas, Font, Paint, area};
use crate::{CornerRule, Fixed, Outcome, Point, Poll, Rect, Rules, Size, Sweep, Vector, vector};

/// The box at the start: 16×16, on the grid, in the middle.
pub const START: Rect = Rect::new(
    Point::new(Fixed::new(192), Fixed::new(104)),
    Size::new(Fixed::new(16), Fixed::new(16)),
);
/// Pixels a step, on each axis.
const FIRST_SPEED: i32 = 5;
const TOP_SPEED: i32 = 64;

/// One move, which can be repeated in order to draw or inspect it.
#[derive(Clone, Copy)]
pub struct Move {
    pub from: Rect,
    /// −1, 0 or 1 on each axis.
    pub direction: (i32, i32),
    pub speed: i32,
    pub corner: CornerRule,
}

impl Move {
    pub fn by(&self) -> Vector {
        vector(self.direction.0 * self.speed, self.direction.1 * self.speed)
    }

    /// Makes the move, showing each poll to `see`.
    pub fn make(&self, map: &ArenaMap, see: &mut dyn FnMut(Poll)) -> Sweep {
        let rules = Rules::DEFAULT.with_corner(self.corner);
        map.sweep_observed(self.from, self.by(), rules, see)
    }

    pub fn change_speed(&mut self, by: i32) {
        self.speed = (self.speed + by).clamp(1, TOP_SPEED);
    }
}

pub struct Yard {
    /// Where the box is, the direction it last went in, and the settings for its next move.
    next: Move,
    /// The last move that polled anything. Its marks stay until the next, so they do not flicker.
    last: Option<Move>,
    outcome: Outcome,
}

impl Yard {
    pub const NEW: Self = Self {
        next: Move {
            from: START,
            direction: (0, 0),
            speed: FIRST_SPEED,
            corner: CornerRule::Stop,
        },
        last: None,
        outcome: Outcome::Free,
    };

    /// Steers the box for one frame, and says whether it has just run into something.
    pub fn update(&mut self, map: &ArenaMap, input: &LabInput) -> bool {
        self.next.change_speed(input.presses.spun);
        if input.direction() == (0, 0) {
            return false;
        }
        self.next.direction = input.direction();
        let sweep = self.next.make(map, &mut |_| self.last = Some(self.next));
        self.next.from.origin = sweep.position;
        let before = core::mem::replace(&mut self.outcome, sweep.outcome());
        self.outcome != before && self.outcome != Outcome::Free
    }

    /// The move to inspect: the last that polled anything or, before any, one down and to the right.
    pub fn move_to_inspect(&self) -> Move {
        let first = Move {
            direction: (1, 1),
            ..self.next
        };
        Move {
            speed: self.next.speed,
            corner: self.next.corner,
            ..self.last.unwrap_or(first)
        }
    }

    /// Copies the speed and the corner rule that were chosen in the inspector.
    pub fn copy_settings(&mut self, inspected: Move) {
        (self.next.speed, self.next.corner) = (inspected.speed, inspected.corner);
    }

    /// The box.
    pub fn rect(&self) -> Rect {
        self.next.from
    }

    /// Draws the box and its marks, and returns what they cover.
    pub fn draw(&self, canvas: &mut Canvas<'_>, map: &ArenaMap) -> Area {
        let (body, (across, down)) = (pixels(self.rect()), self.next.direction);
        let mut covered = body;
        if let Some(last) = self.last {
            last.make(map, &mut |poll| {
                let tile = pixels(map.cell_rect(poll.tile.cell));
                marks::poll(canvas, tile, pixel(poll.point), poll.blocks);
                covered = covered.union(&tile);
            });
        }
        canvas.fill(body, Paint::BLACK);
        for x in [5, 9] {
            let eye = area(body.min_x() + x + across, body.min_y() + 6 + down, 2, 4);
            canvas.fill(eye, Paint::WHITE);
        }
        // The leading edges' points are drawn on every move, though not every move polls them.
        // They are a little under a tile apart, to fit within the box.
        for at in marks::leading_points(body.inflate(-1, -1), self.next.by(), TILE - 2, 2, 0) {
            canvas.fill(area(at.x, at.y, 2, 2), Paint::WHITE);
        }
        covered
    }

    pub fn draw_status(&self, canvas: &mut Canvas<'_>, bar: &mut StatusBar, font: Font<'_>) {
        let (speed, outcome) = (self.next.speed, outcome_name(self.outcome));
        let words = format_args!(
            "{{pad}} Move\t{{crank}} Speed {speed}\t{{A}} Pause\t{{B}} Leave\t{outcome}"
        );
        bar.show(canvas, font, &[6, 70, 166, 236, 308], words);
    }
}

pub fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Free => "Free",
        Outcome::BlockedX => "Blocked x",
        Outcome::BlockedY => "Blocked y",
        Outcome::BlockedBoth => "Blocked x, y",
        Outcome::Corner => "Corner only",
    }
}
