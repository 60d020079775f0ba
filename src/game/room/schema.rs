//! What a room may hold: the one list of its terrains, its things and their properties. The game
//! reads packed rooms by it, the importer checks Tiled and LDtk files against it, and tests hold
//! the editors' projects and the manual to it.

use super::layout::{BALLS, BEETLES, BELLOWS, CORKS, DEAD_ENDS, KICKERS, LEVERS, MOVERS};
use super::layout::{PLATES, TANKS, Terrain};
use crate::Side;

/// The map property that makes a file a room. Its value is [`ROOM_VERSION`].
pub const ROOM_MARK: &str = "warren_room";
/// The version of the room format, defaults included.
pub const ROOM_VERSION: i32 = 1;
/// The number of chapters.
pub const CHAPTERS: i32 = 6;
/// The characters that a caption or a hint may have besides ASCII.
pub const SYMBOLS: &str = "←→↑↓·×";
/// The least width and height of a mover.
pub const THINNEST: i32 = 4;
/// The greatest width and height of a mover.
pub const THICKEST: i32 = 800;
/// The most tiles across or down a cork.
pub const LONGEST_CORK: i32 = 6;
/// The fewest degrees of the shaft in which a machine may go from end to end.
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

/// Declares [`ObjectKind`] from one row for each kind: its name in a room file, how many a room may
/// have and what to call them, whether it has a size of its own, and its properties.
macro_rules! object_kinds {
    ($($kind:ident: $name:literal, $limit:expr, $sized:literal, $settings:expr;)*) => {
        /// The type of an object in a room file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum ObjectKind {
            $(#[doc = concat!("`", $name, "`")] $kind,)*
        }

        impl ObjectKind {
            /// Every kind, in the order in which a room's objects are packed.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$kind),*];

            /// Its class in Tiled and its identifier in LDtk.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }

            /// How many a room may have, and what an error message calls them.
            pub const fn limit(self) -> (usize, &'static str) {
                match self { $(Self::$kind => $limit,)* }
            }

            /// Whether it keeps the box that it was drawn with. The others take a tile-sized square.
            pub const fn has_size(self) -> bool {
                match self { $(Self::$kind => $sized,)* }
            }

            /// Its properties.
            pub const fn settings(self) -> &'static [Setting] {
                match self { $(Self::$kind => $settings,)* }
            }
        }
    };
}

// A kind must come after every kind that it can link to.
object_kinds! {
    Start: "start", (1, "start"), false, &[];
    Exit: "exit", (1, "exit or bell"), false, &[];
    Bell: "bell", (1, "exit or bell"), false, &[];
    Coin: "coin", (1, "coin"), false, &[];
    Plate: "plate", (PLATES, "plates"), false, &[];
    Mover: "mover", (MOVERS, "movers and ratchets"), true, MOVER_SETTINGS;
    Ratchet: "ratchet", (MOVERS, "movers and ratchets"), true, MOVER_SETTINGS;
    Ball: "ball", (BALLS, "balls"), false, &[];
    Beetle: "beetle", (BEETLES, "beetles"), false, &[];
    Kicker: "kicker", (KICKERS, "kickers"), false,
        &[DEGREES, KICK_X, KICK_Y, RANGE, PLATE[0], PLATE[1], PLATE[2], PLATE[3]];
    Bellows: "bellows", (BELLOWS, "bellows"), false,
        &[DEGREES, FACING, PLATE[0], PLATE[1], PLATE[2], PLATE[3]];
    Lever: "lever", (LEVERS, "levers"), false, &[];
    Tank: "tank", (TANKS, "tanks"), true,
        &[DEGREES, START, LOW, PLATE[0], PLATE[1], PLATE[2], PLATE[3]];
    Cork: "cork", (CORKS, "corks"), true, &[];
    DeadEnd: "dead_end", (DEAD_ENDS, "dead ends"), true,
        &[RATCHET, PAST, GATE, SHORT_OF, BEETLES_LOST, BALLS_STUCK, DESPITE_NO_HARM];
}

const MOVER_SETTINGS: &[Setting] = &[
    DEGREES, TOWARD, TRAVEL, START, RETURNS, TEETH, MOSS, LEDGE, PLATE[0], PLATE[1], PLATE[2],
    PLATE[3],
];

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
    /// A link to a mover or a ratchet.
    Mover,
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
    /// Its index among the values of one object. No two properties of one kind share a slot.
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
pub(super) const LOW: Setting = setting(1, "low", Takes::Int(0, 240), 0);
pub(super) const KICK_X: Setting = setting(1, "kick_x", Takes::Number(16), 0);
pub(super) const KICK_Y: Setting = setting(2, "kick_y", Takes::Number(16), -8);
pub(super) const RANGE: Setting = setting(3, "range", Takes::Int(1, 480), 100);
pub(super) const PLATE: [Setting; PLATES] = [
    setting(8, "plate", Takes::Plate, 0),
    setting(9, "plate2", Takes::Plate, 0),
    setting(10, "plate3", Takes::Plate, 0),
    setting(11, "plate4", Takes::Plate, 0),
];
pub(super) const RATCHET: Setting = setting(0, "ratchet", Takes::Mover, 0);
pub(super) const PAST: Setting = setting(1, "past", Takes::Int(0, 800), 0);
pub(super) const GATE: Setting = setting(2, "gate", Takes::Mover, 0);
pub(super) const SHORT_OF: Setting = setting(3, "short_of", Takes::Int(1, 800), 16);
pub(super) const BEETLES_LOST: Setting =
    setting(4, "beetles_lost", Takes::Int(0, BEETLES as i32), 0);
pub(super) const BALLS_STUCK: Setting = setting(5, "balls_stuck", Takes::Bool, 0);
pub(super) const DESPITE_NO_HARM: Setting = setting(6, "despite_no_harm", Takes::Bool, 0);

/// The most bytes in a room's id, in its name, and in its author's name.
pub const NAME_BYTES: usize = 24;
/// The most bytes in a room's caption.
pub const CAPTION_BYTES: usize = 56;
/// The longest time to beat, in seconds.
pub const LONGEST_TIME_TO_BEAT: i32 = 3599;
/// The most bytes in a hint.
pub const HINT_BYTES: usize = 150;
/// The map properties that hold the hints, in the order of the fields of `Hints`.
pub const HINT_NAMES: [&str; 3] = ["nudge", "idea", "coin_nudge"];
