//! What the bunny, balls, beetles and corks have in common.

use super::snapshot::{BodyKind, Fate};
use crate::game::room::{Spot, View};
use crate::{ActorId, Fixed, Rect, Side, Vector};

/// Steps from a loss until a ball or a cork comes back, or until the player is offered a rewind.
pub(super) const LOST_STEPS: u8 = 25;
/// Pixels to a stride.
const STRIDE: i32 = 5;

/// The bunny's index among the bodies. The balls come next, then the beetles and the corks.
pub(super) const BUNNY: usize = 0;

/// The flight of a body that a kicker has fired. In a flat room it flies straight until its range
/// is spent or it hits something. In an upright room it falls as it goes, and its range is how far
/// it can skim along the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shot {
    pub range: Fixed,
    /// How much of the range is left.
    pub left: Fixed,
    /// In a flat room a ramp turns a shot through a right angle: toward this side, after this
    /// many more pixels.
    pub bend: Option<(Side, Fixed)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BodyState {
    /// Walking, rolling, falling or at rest.
    Free,
    /// Fired from a kicker.
    Flying(Shot),
    /// In a bubble.
    Wrapped,
    /// Removed from the world, this many steps ago.
    Lost(Fate, u8),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    pub kind: BodyKind,
    pub id: ActorId,
    pub state: BodyState,
    /// The square that it starts in. For a cork, the top left of its box.
    pub home: Spot,
    /// Its box at the end of the last step, or where it was lost.
    pub rect: Rect,
    pub facing: Side,
    /// How far it has walked or rolled, which wraps after 256 strides.
    pub walked: Fixed,
    /// Upright, whether its last move ended in the air.
    pub airborne: bool,
    /// Whether it ended the last step in the water.
    pub wet: bool,
    /// Whether it was deep enough then for the water to have hold of it.
    pub soaked: bool,
}

impl Body {
    pub fn is_lost(&self) -> bool {
        matches!(self.state, BodyState::Lost(..))
    }

    pub fn floats(&self) -> bool {
        matches!(self.kind, BodyKind::Bunny | BodyKind::Cork)
    }

    /// Whether it returns to its start after it is lost.
    pub fn comes_back(&self) -> bool {
        matches!(self.kind, BodyKind::Ball | BodyKind::Cork)
    }

    pub fn stride(&self) -> u8 {
        (self.walked.floor() / STRIDE) as u8
    }

    /// Adds to the distance walked, and says whether a foot came down.
    pub fn walk(&mut self, by: Vector) -> bool {
        let before = self.stride();
        let walked = self.walked + by.x.abs().max(by.y.abs());
        self.walked = Fixed::from_bits(walked.to_bits() % Fixed::new(256 * STRIDE).to_bits());
        self.stride() / 4 != before / 4
    }

    /// Turns to face a direction: sideways, unless the room is flat and it is mostly up or down.
    pub fn face(&mut self, way: Vector, view: View) {
        if view == View::Flat && way.y.abs() > way.x.abs() {
            self.facing = if way.y < Fixed::ZERO {
                Side::Top
            } else {
                Side::Bottom
            };
        } else if way.x != Fixed::ZERO {
            self.facing = if way.x < Fixed::ZERO {
                Side::Left
            } else {
                Side::Right
            };
        }
    }
}
