//! The choices that a body makes about how it meets tiles.

use crate::collision::geometry::{Side, Sides};

/// What happens when both edges are clear and only the leading corner hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CornerRule {
    /// Stop in y and carry on in x, so that the body lands on the ledge.
    #[default]
    Land,
    /// Stop on both axes, as the classic polled-point rule does.
    Stop,
}

/// What a body does on a slope.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slopes {
    /// Seen from the side. The whole move in x is kept and y gives way; nothing slides by itself.
    #[default]
    Ground,
    /// As `Ground`, and a body that is not moving up follows the slope under it downhill rather
    /// than stepping off into the air.
    Walk,
    /// Seen from above. A slope is a diagonal wall that turns a move along either axis.
    Deflect,
}

/// How one body meets tiles.
///
/// ```
/// use warren::{Rules, Sides, Slopes};
///
/// const WATER: u8 = 2;
/// const BOAT: Rules = Rules::DEFAULT
///     .with_blocked_by(!WATER)
///     .with_slopes(Slopes::Deflect)
///     .with_nudge(3, Sides::ALL);
/// assert_eq!(BOAT.nudge, 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// The tile flags that block it. Tiles with no flags block it regardless.
    pub blocked_by: u8,
    /// What it does when only its corner hits.
    pub corner: CornerRule,
    /// What it does on slopes.
    pub slopes: Slopes,
    /// Whether it passes through one-way floors and stairs.
    pub drop_through: bool,
    /// A body that clips a corner by up to this many pixels is eased round it, once a move, and one
    /// that slides past an opening is turned into it. 0 is off.
    pub nudge: u8,
    /// The sides of the body whose hits are nudged. With gravity leave out the bottom, or the body
    /// is eased off ledges.
    pub nudge_sides: Sides,
}

impl Rules {
    /// Blocked by everything, lands on corners, treats slopes as ground, and is never nudged.
    pub const DEFAULT: Self = Self {
        blocked_by: u8::MAX,
        corner: CornerRule::Land,
        slopes: Slopes::Ground,
        drop_through: false,
        nudge: 0,
        nudge_sides: Sides::ALL,
    };

    /// These rules with another [`blocked_by`](Self::blocked_by).
    pub const fn with_blocked_by(self, blocked_by: u8) -> Self {
        Self { blocked_by, ..self }
    }

    /// These rules with another [`corner`](Self::corner).
    pub const fn with_corner(self, corner: CornerRule) -> Self {
        Self { corner, ..self }
    }

    /// These rules with other [`slopes`](Self::slopes).
    pub const fn with_slopes(self, slopes: Slopes) -> Self {
        Self { slopes, ..self }
    }

    /// These rules with another [`drop_through`](Self::drop_through).
    pub const fn with_drop_through(self, drop_through: bool) -> Self {
        Self {
            drop_through,
            ..self
        }
    }

    /// These rules with another [`nudge`](Self::nudge) and [`nudge_sides`](Self::nudge_sides).
    pub const fn with_nudge(self, nudge: u8, nudge_sides: Sides) -> Self {
        Self {
            nudge,
            nudge_sides,
            ..self
        }
    }

    /// Whether a one-way thing that is closed on `face` stops a body that leads with `side`.
    #[inline]
    pub(crate) fn stopped_by_one_way(&self, face: Side, side: Side) -> bool {
        face == side.opposite() && !(self.drop_through && face == Side::Top)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::DEFAULT
    }
}
