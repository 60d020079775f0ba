//! The transition between scenes: a circle that closes on one and opens on the next.

use super::screens::Place;
use crate::gfx::{Area, SCREEN, Spot, area};

/// Frames for which the iris closes, and for which it opens.
const FRAMES: i32 = 14;

#[derive(Clone, Copy)]
pub struct Iris {
    pub centre: Spot,
    /// From 0, shut, to [`FRAMES`].
    openness: i32,
    /// Where it leads, while it is closing.
    pub closing_to: Option<Place>,
}

impl Iris {
    /// About how many instructions it takes to draw.
    pub const INSTRUCTIONS: i32 = 50_000;

    /// An iris that is shut, and about to open from `centre`.
    pub fn opening(centre: Spot) -> Self {
        Self {
            centre,
            openness: 0,
            closing_to: None,
        }
    }

    /// An iris that closes on `centre` and leads to `place`. If a `current` one is still moving, it
    /// carries on from there.
    pub fn closing(current: Option<Self>, centre: Spot, place: Place) -> Self {
        let wide = Self {
            centre,
            openness: FRAMES,
            closing_to: None,
        };
        Self {
            closing_to: Some(place),
            ..current.unwrap_or(wide)
        }
    }

    /// Advances one frame, and returns whether it has finished closing or opening.
    pub fn update(&mut self) -> bool {
        self.openness += if self.closing_to.is_some() { -1 } else { 1 };
        !(0..FRAMES).contains(&self.openness)
    }

    /// The radius changes most slowly when the iris is nearly shut, to dwell on its centre.
    pub fn radius(self) -> i32 {
        let across = self.centre.x.max(SCREEN.width() - self.centre.x);
        let down = self.centre.y.max(SCREEN.height() - self.centre.y);
        let to_far_corner = across.max(down) + across.min(down) / 2;
        to_far_corner * self.openness * (self.openness + 3) / (FRAMES * (FRAMES + 3))
    }

    /// The part of the scene that has been revealed. The rest need not be drawn yet.
    pub fn opened(self) -> Area {
        match self.closing_to {
            Some(_) => SCREEN,
            None => area(self.centre.x, self.centre.y, 0, 0).inflate(self.radius(), self.radius()),
        }
    }
}
