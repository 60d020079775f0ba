//! What the controller is asked to do, and what it says that it is doing.

use crate::collision::geometry::Side;

/// What the player asks of a [`Platformer`](crate::Platformer) in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pad {
    /// Negative for left, positive for right.
    pub x: i8,
    /// Negative climbs up; positive climbs down, and drops through one-way floors.
    pub y: i8,
    /// Whether the jump button is held.
    pub jump: bool,
    /// While this is held, pushing into a wall takes hold of it, until a jump or a push away.
    pub grab: bool,
    /// Keeps the body's speed in the air when nothing steers it, rather than braking.
    pub coast: bool,
    /// Whether the dash button is held. A press dashes the way that is held, or else straight ahead.
    pub dash: bool,
}

impl Pad {
    /// A direction and a jump button.
    pub const fn new(x: i8, y: i8, jump: bool) -> Self {
        Self {
            x,
            y,
            jump,
            grab: false,
            coast: false,
            dash: false,
        }
    }
}

/// What a [`Platformer`](crate::Platformer) is doing in this step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Footing {
    /// Rising or falling.
    #[default]
    Air,
    /// Standing or running.
    Ground,
    /// Starting a jump.
    Jump,
    /// Sliding down the wall on this side.
    Slide(Side),
    /// Holding or climbing the wall on this side.
    Cling(Side),
    /// Holding or climbing a ladder.
    Ladder,
    /// Dashing.
    Dash,
}
