//! Why the game could not start, or open what it was given.

use core::fmt;

use super::room::RoomError;
use crate::platform::archive::ArchiveError;

/// Why the game could not start, or open what it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameError {
    /// No room or scene has that name.
    NoSuchRoom,
    /// The assets or a packed room cannot be used.
    Unusable(Reason),
}

/// What is wrong with the assets or a packed room. It displays as one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason(Cause);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Archive(ArchiveError),
    Room(RoomError),
    /// The campaign has more rooms than this.
    TooManyRooms(usize),
}

impl From<Cause> for GameError {
    fn from(cause: Cause) -> Self {
        Self::Unusable(Reason(cause))
    }
}

impl From<ArchiveError> for GameError {
    fn from(error: ArchiveError) -> Self {
        Cause::Archive(error).into()
    }
}

impl From<RoomError> for GameError {
    fn from(error: RoomError) -> Self {
        Cause::Room(error).into()
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Cause::Archive(error) => error.fmt(out),
            Cause::Room(error) => error.fmt(out),
            Cause::TooManyRooms(most) => write!(out, "the campaign has more than {most} rooms"),
        }
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchRoom => out.write_str("no room or Lab scene has that name"),
            Self::Unusable(reason) => reason.fmt(out),
        }
    }
}

impl core::error::Error for GameError {}
