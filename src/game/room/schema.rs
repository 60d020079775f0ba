//! What a room may hold: the one list of its terrains, its things and their properties. The game
//! reads packed rooms by it, the importer checks Tiled and LDtk files against it, and tests hold
//! the editors' projects and the manual to it.

use super::{BALLS, BEETLES, BELLOWS, KICKERS, LEVERS, MOVERS, PLATES, Terrain};
use crate::Side;

/// The map property that makes a file a room. Its value is [`ROOM_VERSION`].
pub const ROOM_MARK: &str = "warren_room";
/// The version of everything on this page, defaults included.
pub const ROOM_VERSION: i32 = 1;
/// The number of chapters.
pub const CHAPTERS: i32 = 5;
/// What a hint may have besides ASCII.
pub const SYMBOLS: &str = "←→↑↓·×";
/// The least width and height of a mover.
pub const THINNEST: i32 = 4;
/// The greatest width and height of a mover.
pub const THICKEST: i32 = 800;
/// The least turn of the shaft that may take a machine from end to end.
pub const QUICKEST: i32 = 10;

/// Each terrain and the class of its tile, in the order of their numbers.
pub const TERRAINS: [(Terrain, &str); 13] = [
    (Terrain::Air, "air"),
    (Terrain::Earth, "earth"),
    (Terrain::Moss, "moss"),
    (Terrain::Ledge, "ledge"),
    (Terrain::Pit, "pit"),
    (Terrain::RampBottomRight, "ramp_bottom_right"),
    (Terrain::RampBottomLeft, "ramp_bottom_left"),
    (Terrain::RampTopRight, "ramp_top_right"),
    (Terrain::RampTopLeft, "ramp_top_left"),
    (Terrain::ThornsBottom, "thorns_bottom"),
    (Terrain::ThornsTop, "thorns_top"),
    (Terrain::ThornsLeft, "thorns_left"),
    (Terrain::ThornsRight, "thorns_right"),
];

/// A type of object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum ObjectKind {
    Start,
    Exit,
    Bell,
    Coin,
    Plate,
    Mover,
    Ratchet,
    Ball,
    Beetle,
    Kicker,
    Bellows,
    Lever,
}

impl ObjectKind {
    /// Every type, in the order in which a room is packed: plates come before what links to them.
    pub const ALL: [Self; 12] = [
        Self::Start,
        Self::Exit,
        Self::Bell,
        Self::Coin,
        Self::Plate,
        Self::Mover,
        Self::Ratchet,
        Self::Ball,
        Self::Beetle,
        Self::Kicker,
        Self::Bellows,
        Self::Lever,
    ];

    /// Its class in Tiled and its identifier in LDtk.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Exit => "exit",
            Self::Bell => "bell",
            Self::Coin => "coin",
            Self::Plate => "plate",
            Self::Mover => "mover",
            Self::Ratchet => "ratchet",
            Self::Ball => "ball",
            Self::Beetle => "beetle",
            Self::Kicker => "kicker",
            Self::Bellows => "bellows",
            Self::Lever => "lever",
        }
    }

    /// How many a room may have, and what is counted.
    pub const fn limit(self) -> (usize, &'static str) {
        match self {
            Self::Start => (1, "start"),
            Self::Exit | Self::Bell => (1, "exit or bell"),
            Self::Coin => (1, "coin"),
            Self::Plate => (PLATES, "plates"),
            Self::Mover | Self::Ratchet => (MOVERS, "movers and ratchets"),
            Self::Ball => (BALLS, "balls"),
            Self::Beetle => (BEETLES, "beetles"),
            Self::Kicker => (KICKERS, "kickers"),
            Self::Bellows => (BELLOWS, "bellows"),
            Self::Lever => (LEVERS, "levers"),
        }
    }

    /// Whether it keeps the box that it was drawn with. The others take a tile-sized square.
    pub const fn has_size(self) -> bool {
        matches!(self, Self::Mover | Self::Ratchet)
    }

    /// Its properties.
    pub const fn settings(self) -> &'static [Setting] {
        match self {
            Self::Mover | Self::Ratchet => &[
                DEGREES, TOWARD, TRAVEL, START, RETURNS, TEETH, MOSS, LEDGE, PLATE[0], PLATE[1],
                PLATE[2], PLATE[3],
            ],
            Self::Kicker => &[
                DEGREES, KICK_X, KICK_Y, RANGE, PLATE[0], PLATE[1], PLATE[2], PLATE[3],
            ],
            Self::Bellows => &[DEGREES, FACING, PLATE[0], PLATE[1], PLATE[2], PLATE[3]],
            _ => &[],
        }
    }
}

/// The values that a property can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// A whole number from the first to the second.
    Int(i32, i32),
    /// A number, fractions allowed, no further than this from 0.
    Number(i32),
    /// Yes or no.
    Bool,
    /// A direction, packed as its place in [`Side::ALL`].
    Side,
    /// Any set of faces, packed as a bit for each place in [`Side::ALL`].
    Sides,
    /// A link to a plate.
    Plate,
}

/// A property of a [`ObjectKind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    /// Its name.
    pub name: &'static str,
    /// What it can be.
    pub takes: Takes,
    /// What it is when it is not set. A packed room leaves out whatever has this value.
    pub default: i32,
    /// Its place among the values of one object.
    pub(super) slot: usize,
}

/// One more than the highest slot.
pub(super) const SLOTS: usize = 12;

const fn setting(slot: usize, name: &'static str, takes: Takes, default: i32) -> Setting {
    Setting {
        name,
        takes,
        default,
        slot,
    }
}

pub(super) const DEGREES: Setting = setting(0, "degrees", Takes::Int(-7200, 7200), 360);
pub(super) const TOWARD: Setting = setting(1, "toward", Takes::Side, Side::Top as i32);
pub(super) const FACING: Setting = setting(1, "toward", Takes::Side, Side::Right as i32);
pub(super) const TRAVEL: Setting = setting(2, "travel", Takes::Int(1, 800), 60);
pub(super) const START: Setting = setting(3, "start", Takes::Int(0, 1600), 0);
pub(super) const RETURNS: Setting = setting(4, "returns", Takes::Bool, 0);
pub(super) const TEETH: Setting = setting(5, "teeth", Takes::Sides, 0);
pub(super) const MOSS: Setting = setting(6, "moss", Takes::Bool, 0);
pub(super) const LEDGE: Setting = setting(7, "ledge", Takes::Bool, 0);
pub(super) const KICK_X: Setting = setting(1, "kick_x", Takes::Number(16), 0);
pub(super) const KICK_Y: Setting = setting(2, "kick_y", Takes::Number(16), -8);
pub(super) const RANGE: Setting = setting(3, "range", Takes::Int(1, 480), 100);
pub(super) const PLATE: [Setting; PLATES] = [
    setting(8, "plate", Takes::Plate, 0),
    setting(9, "plate2", Takes::Plate, 0),
    setting(10, "plate3", Takes::Plate, 0),
    setting(11, "plate4", Takes::Plate, 0),
];
