//! Why a call on a world can fail.

use core::fmt;

/// Why a world could not do as it was asked. It is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WorldError {
    /// It holds as many actors as it can.
    Full,
    /// The actor has been removed.
    NoSuchActor,
    /// The box is empty, or past [`MAX_POSITION`](crate::MAX_POSITION) or
    /// [`MAX_SIZE`](crate::MAX_SIZE).
    OutOfRange,
    /// A solid or a trigger was named where a body is needed, or the other way round.
    WrongRole,
    /// There is no way out of the wall within the distance given.
    NoWayOut,
}

impl fmt::Display for WorldError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Full => "the world is full",
            Self::NoSuchActor => "the actor has been removed",
            Self::OutOfRange => "the box is empty, over 1,024 px across or over 16,384 px out",
            Self::WrongRole => "a solid was named where a body is needed, or the other way round",
            Self::NoWayOut => "there is no way out of the wall within that distance",
        })
    }
}

impl core::error::Error for WorldError {}
