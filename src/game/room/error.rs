//! Why packed bytes are not a room that can be played.

use core::fmt;

use super::layout::LOOSE_THINGS;
use super::schema::{LONGEST_CORK, ObjectKind, QUICKEST, ROOM_VERSION, THINNEST};
use crate::pack;

/// What is wrong with a room, and with which of its objects. It reads as one line of at most 40
/// characters, to fit the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomError {
    /// What is wrong.
    pub fault: Fault,
    /// The object at fault, by its place in the packed map.
    pub object: Option<usize>,
}

/// What can be wrong with a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The bytes are not a packed map.
    Pack(pack::Error),
    /// They are a plain map.
    NotARoom,
    /// They are a set of rooms, where one room is wanted.
    IsASet,
    /// They are a set of rooms of another version.
    NewerSet,
    /// They start as a set of rooms does, but are cut short or have been altered.
    DamagedSet,
    /// They are a room of this other version.
    Version(i32),
    /// The terrain is not one layer of a room's size and a room's tiles.
    Terrain,
    /// An object's type or one of its properties is not in the schema.
    Unknown,
    /// This property has a value that it cannot take.
    Value(&'static str),
    /// There is none of something that every room needs.
    Missing(ObjectKind),
    /// There is one more of this than its limit.
    TooMany(ObjectKind),
    /// This is not on the screen, nor does it come there.
    OffScreen(ObjectKind),
    /// A mover is too thin or too big.
    Size,
    /// A tank is too narrow or too shallow.
    TankSize,
    /// A tank's `start` or `low` is more than its height.
    Overfull,
    /// A cork is not a whole number of tiles each way, or is too big.
    CorkSize,
    /// There are too many balls, beetles and corks together.
    Crowded,
    /// A machine is geared too high.
    Gearing,
    /// A mover starts beyond its track.
    BeyondTrack,
    /// A kicker has no velocity.
    NoKick,
    /// A link leads to something other than a plate.
    NotAPlate,
    /// A link leads to something other than a mover or a ratchet.
    NotAMover,
    /// A dead end's `ratchet` is a mover that can come back.
    NotARatchet,
    /// This is in earth, moss or a ramp.
    InWall(ObjectKind),
    /// The first starts inside the second.
    Inside(ObjectKind, ObjectKind),
}

impl From<Fault> for RoomError {
    fn from(fault: Fault) -> Self {
        Self {
            fault,
            object: None,
        }
    }
}

impl From<pack::Error> for RoomError {
    fn from(error: pack::Error) -> Self {
        match error {
            pack::Error::IsWorld => Fault::NotARoom.into(),
            _ => Fault::Pack(error).into(),
        }
    }
}

impl fmt::Display for RoomError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fault {
            Fault::Pack(error) => error.fmt(out),
            Fault::NotARoom => out.write_str("a plain map, not a room"),
            Fault::IsASet => out.write_str("a set of rooms: play it from My rooms"),
            Fault::NewerSet => out.write_str("a set of rooms for a newer game"),
            Fault::DamagedSet => out.write_str("a set of rooms that is damaged"),
            Fault::Version(found) => write!(out, "a room of version {found}, not {ROOM_VERSION}"),
            Fault::Terrain => out.write_str("the tiles are not those of a room"),
            Fault::Unknown => out.write_str("an unknown type or property"),
            Fault::Value(name) => write!(out, "{name} has a value it cannot take"),
            Fault::Missing(kind) => write!(out, "the room has no {}", kind.name()),
            Fault::TooMany(kind) => {
                let (most, counted) = kind.limit();
                write!(out, "more than {most} {counted}")
            }
            Fault::OffScreen(kind) => write!(out, "the {} is off the screen", kind.name()),
            Fault::Size => write!(out, "a mover is under {THINNEST} px or too big"),
            Fault::TankSize => out.write_str("a tank is too narrow or too shallow"),
            Fault::Overfull => out.write_str("a tank's water is above its top"),
            Fault::CorkSize => write!(out, "a cork is not 1 to {LONGEST_CORK} tiles each way"),
            Fault::Crowded => write!(out, "more than {LOOSE_THINGS} balls, beetles and corks"),
            Fault::Gearing => write!(out, "degrees is within {QUICKEST} of 0"),
            Fault::BeyondTrack => out.write_str("a mover starts beyond its track"),
            Fault::NoKick => out.write_str("a kicker has no kick"),
            Fault::NotAPlate => out.write_str("a link does not lead to a plate"),
            Fault::NotAMover => out.write_str("a link does not lead to a mover"),
            Fault::NotARatchet => out.write_str("a dead end's ratchet can come back"),
            Fault::InWall(kind) => write!(out, "the {} is inside a wall", kind.name()),
            Fault::Inside(kind, other) => {
                write!(out, "the {} is inside a {}", kind.name(), other.name())
            }
        }
    }
}

impl core::error::Error for RoomError {}
