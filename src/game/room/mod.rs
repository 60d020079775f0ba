//! A room as its maker drew it: the terrain, and where each thing starts. It never changes during
//! play. Places are whole pixels from the screen's top left.

mod error;
mod placing;
mod read;
pub mod schema;

use heapless::{String, Vec};

pub use error::{Fault, RoomError};
pub use read::{Heading, is_id_letter};

pub use crate::gfx::{Area, Spot};
use crate::{Side, Sides, Vector};

/// A tile's width and height.
pub const TILE: i32 = 20;
/// Tiles across a room.
pub const COLUMNS: usize = 20;
/// Tiles down a room.
pub const ROWS: usize = 12;
/// The width and height of the box of the bunny, a ball, a beetle and a bubble.
pub const BODY: i32 = 16;

/// The most movers in a room, ratchets included.
pub const MOVERS: usize = 10;
/// The most plates in a room.
pub const PLATES: usize = 4;
/// The most balls in a room.
pub const BALLS: usize = 4;
/// The most beetles in a room.
pub const BEETLES: usize = 4;
/// The most kickers in a room.
pub const KICKERS: usize = 4;
/// The most bellows in a room.
pub const BELLOWS: usize = 2;
/// The most tip levers in a room.
pub const LEVERS: usize = 4;

/// How a room is seen, and so whether things fall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum View {
    /// From the side, with gravity.
    #[default]
    Upright,
    /// From above.
    Flat,
}

/// What fills a tile. Beyond the room's edge there is earth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Terrain {
    /// Nothing.
    #[default]
    Air,
    /// Solid.
    Earth,
    /// Solid, and upright its sides can be climbed.
    Moss,
    /// Upright, a floor along the tile's top that can be hopped up through. Flat, it blocks nothing.
    Ledge,
    /// Flat, a hole. Upright, air.
    Pit,
    /// A ramp whose solid half is the bottom right: a floor rising to the right.
    RampBottomRight,
    /// A floor rising to the left.
    RampBottomLeft,
    /// A ceiling that comes down to the right.
    RampTopRight,
    /// A ceiling that comes down to the left.
    RampTopLeft,
    /// Thorns that grow from the tile's bottom and fill half of it.
    ThornsBottom,
    /// Thorns that hang from the tile's top.
    ThornsTop,
    /// Thorns that grow from the tile's left.
    ThornsLeft,
    /// Thorns that grow from the tile's right.
    ThornsRight,
}

/// How a machine is joined to the shaft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShaftDrive {
    /// Degrees of the shaft that take it from end to end, or wind it fully. Never 0. Negative if
    /// it advances when the shaft turns backwards.
    pub degrees: i32,
    /// A bit for each of the room's plates that must be weighted for it to follow the shaft.
    pub plates: u8,
}

/// A lift, gate, piston or ratchet: a box on a straight track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mover {
    /// Its box at the track's near end.
    pub area: Area,
    /// Which way the track runs from there.
    pub toward: Side,
    /// The track's length. At least 1.
    pub travel: i32,
    /// How far along it starts: up to `travel`, or up to twice that if it returns.
    pub start: i32,
    /// Its gearing.
    pub drive: ShaftDrive,
    /// Whether it comes back from the track's ends rather than waiting there.
    pub returns: bool,
    /// Whether it ignores turns that would take it back.
    pub ratchet: bool,
    /// The faces that have teeth, which crush what they trap and pop bubbles.
    pub teeth: Sides,
    /// Whether its sides can be climbed.
    pub moss: bool,
    /// Whether it is solid from above only, like a ledge. In a flat room that makes it a raft.
    pub ledge: bool,
}

impl Mover {
    /// A plain box that starts at its track's near end, and waits at either end.
    pub const fn plain(area: Area, toward: Side, travel: i32, drive: ShaftDrive) -> Self {
        Self {
            area,
            toward,
            travel,
            start: 0,
            drive,
            returns: false,
            ratchet: false,
            teeth: Sides::NONE,
            moss: false,
            ledge: false,
        }
    }
}

/// A pad that winds up, then fires whatever is on it. It blocks nothing: upright it lies on the
/// bottom of its square, and flat it fills it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kicker {
    /// Its square.
    pub spot: Spot,
    /// Its gearing.
    pub drive: ShaftDrive,
    /// The velocity that it gives, in pixels a step, each part within ±16.
    pub kick: Vector,
    /// How many pixels the shot flies in a flat room, or skims along the ground in an upright one.
    pub range: i32,
}

/// Blows a bubble when fully wound, one at a time. It blocks nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bellows {
    /// Its square. The bubble appears in the next square, on the side that it faces.
    pub spot: Spot,
    /// Which way it faces, and its bubbles drift.
    pub toward: Side,
    /// Its gearing.
    pub drive: ShaftDrive,
}

/// One screen and one idea.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    /// What saves and replays know it by. It stays the same when rooms are reordered or renamed.
    pub id: String<24>,
    /// What the player sees it called.
    pub name: String<24>,
    /// One line of teaching, or nothing. `{A}`, `{B}`, `{pad}` and `{crank}` are drawn as icons.
    pub hint: String<56>,
    /// From 1 to 5: chooses the backdrop and the tune.
    pub chapter: u8,
    /// How it is seen at first.
    pub view: View,
    /// Its tiles, row by row.
    pub terrain: [[Terrain; COLUMNS]; ROWS],
    /// Where the bunny starts.
    pub start: Spot,
    /// The way out.
    pub exit: Spot,
    /// Whether the way out is the bell.
    pub bell: bool,
    /// The optional prize.
    pub coin: Option<Spot>,
    /// Its movers.
    pub movers: Vec<Mover, MOVERS>,
    /// Its plates, which lie in their squares as kickers do.
    pub plates: Vec<Spot, PLATES>,
    /// Its balls.
    pub balls: Vec<Spot, BALLS>,
    /// Its beetles.
    pub beetles: Vec<Spot, BEETLES>,
    /// Its kickers.
    pub kickers: Vec<Kicker, KICKERS>,
    /// Its bellows.
    pub bellows: Vec<Bellows, BELLOWS>,
    /// Its tip levers.
    pub levers: Vec<Spot, LEVERS>,
}

impl Room {
    /// A room of air.
    pub const EMPTY: Self = Self {
        id: String::new(),
        name: String::new(),
        hint: String::new(),
        chapter: 1,
        view: View::Upright,
        terrain: [[Terrain::Air; COLUMNS]; ROWS],
        start: Spot::new(0, 0),
        exit: Spot::new(0, 0),
        bell: false,
        coin: None,
        movers: Vec::new(),
        plates: Vec::new(),
        balls: Vec::new(),
        beetles: Vec::new(),
        kickers: Vec::new(),
        bellows: Vec::new(),
        levers: Vec::new(),
    };

    /// The terrain of any cell, in or out of the room.
    pub fn terrain_at(&self, column: i32, row: i32) -> Terrain {
        let row = self.terrain.get(row as usize);
        row.and_then(|row| row.get(column as usize))
            .copied()
            .unwrap_or(Terrain::Earth)
    }
}
