//! Jams: how much of their moves the solids can make, when they cannot make all.

use core::cmp::min_by_key;

use crate::collision::actor_id::ActorId;
use crate::collision::fixed::Fixed;
use crate::collision::geometry::Side;
use crate::collision::sweep::leg::Time;

/// A move of solids that was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Jam {
    /// The solid that jammed.
    pub solid: ActorId,
    /// The body that it is pressed against.
    pub against: ActorId,
    /// The side of the solid that is pressed.
    pub side: Side,
    pub(super) share: Share,
}

impl Jam {
    /// As much of `whole` as the solids made of their moves: with a solid's move, how far it went.
    pub const fn share_of(&self, whole: Fixed) -> Fixed {
        self.share.of(whole)
    }
}

/// The fraction `gone` / `wanted`, kept exact so that the solid that jams ends flush.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Share {
    pub gone: i32,
    pub wanted: i32,
}

impl Share {
    pub const NONE: Self = Self { gone: 0, wanted: 1 };
    pub const ALL: Self = Self { gone: 1, wanted: 1 };

    const fn of(self, whole: Fixed) -> Fixed {
        if self.gone == self.wanted {
            return whole;
        }
        whole.scale(Fixed::from_bits(self.gone), Fixed::from_bits(self.wanted))
    }

    pub const fn of_bits(self, whole: i32) -> i32 {
        if whole == 0 || self.gone == 0 {
            0
        } else {
            self.of(Fixed::from_bits(whole)).to_bits()
        }
    }

    /// The same fraction, in a form that can be compared.
    pub const fn as_time(self) -> Time {
        Time::new(self.gone, self.wanted)
    }
}

/// A row of bodies between a jammed solid and whatever stops the far end of the row. It predicts
/// where the jam begins, which spares a search.
#[derive(Clone, Copy)]
pub(super) struct Squeeze {
    /// By how much the two can close on each other, from the start of their moves.
    pub room: i32,
    /// Their whole moves, in the direction in which the first pushes. A wall's is 0.
    pub moves: [i32; 2],
}

impl Squeeze {
    /// When the room runs out, to compare with other squeezes.
    pub fn end(&self) -> Time {
        Time::new(self.room.max(0), (self.moves[0] - self.moves[1]).max(0))
    }

    /// The most `gone`, out of `wanted`, that there is room for.
    pub fn limit(&self, wanted: i32) -> i32 {
        let [pusher, stopper] = self.moves;
        let (mut fits, mut fails) = (0, wanted);
        while fails - fits > 1 {
            let gone = fits.midpoint(fails);
            let share = Share { gone, wanted };
            if share.of_bits(pusher) - share.of_bits(stopper) <= self.room {
                fits = gone;
            } else {
                fails = gone;
            }
        }
        fits
    }
}

/// What went wrong in one try of the solids' moves.
#[derive(Clone, Copy)]
pub(super) struct Failure {
    /// The jam of the solid that made the least of its move.
    pub jam: Jam,
    /// Of all the jams' squeezes, the one that ends first.
    pub squeeze: Squeeze,
}

impl Failure {
    /// The worse parts of two. Of equals, this one's are kept.
    pub fn or_worse(self, other: Self) -> Self {
        Self {
            jam: min_by_key(self.jam, other.jam, |jam| jam.share.as_time()),
            squeeze: min_by_key(self.squeeze, other.squeeze, Squeeze::end),
        }
    }
}
