//! Converts from positions in the world to pixels on the screen.

use super::geometry::{Area, SCREEN, Spot};
use crate::Point;

/// The part of the world that is on the screen.
///
/// ```
/// use warren::gfx::{Camera, Spot, area};
/// use warren::point;
///
/// let mut camera = Camera::ORIGIN;
/// camera.follow(point(1000, 50), 0, 0);
/// camera.keep_within(area(0, 0, 1600, 480));
/// assert_eq!(camera.to_screen(point(1000, 50)), Spot::new(200, 50));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Camera {
    /// The pixel of the world that is at the screen's top left.
    pub top_left: Spot,
}

impl Camera {
    /// Shows the world from 0, 0.
    pub const ORIGIN: Self = Self {
        top_left: Spot::new(0, 0),
    };

    /// Moves just far enough that `target` is within `slack_x` and `slack_y` pixels of the middle of
    /// the screen. With no slack, it is centred.
    pub fn follow(&mut self, target: Point, slack_x: u16, slack_y: u16) {
        let centred = pixel(target) - SCREEN.center().to_vector();
        let slack = euclid::vec2(slack_x.into(), slack_y.into());
        self.top_left = self.top_left.clamp(centred - slack, centred + slack);
    }

    /// Moves so as to show nothing outside `level`. A level that is narrower or shorter than the
    /// screen is centred on that axis.
    pub fn keep_within(&mut self, level: Area) {
        let limit = |at: i32, start: i32, spare: i32| match spare {
            ..0 => start.saturating_add(spare / 2),
            _ => at.clamp(start, start.saturating_add(spare)),
        };
        let spare_x = level.width().saturating_sub(SCREEN.width());
        let spare_y = level.height().saturating_sub(SCREEN.height());
        self.top_left.x = limit(self.top_left.x, level.min_x(), spare_x);
        self.top_left.y = limit(self.top_left.y, level.min_y(), spare_y);
    }

    /// Where a point of the world is on the screen, rounded down to a whole pixel.
    pub fn to_screen(self, point: Point) -> Spot {
        let (at, corner) = (pixel(point), self.top_left);
        Spot::new(at.x.saturating_sub(corner.x), at.y.saturating_sub(corner.y))
    }
}

fn pixel(point: Point) -> Spot {
    Spot::new(point.x.floor(), point.y.floor())
}
