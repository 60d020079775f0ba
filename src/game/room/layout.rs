//! A room's size, its capacity for each kind of thing, and its tiles.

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
/// The most tanks in a room.
pub const TANKS: usize = 3;
/// The most corks in a room.
pub const CORKS: usize = 4;
/// The most balls, beetles and corks in a room, counted together.
pub const LOOSE_THINGS: usize = BALLS + BEETLES;
/// The most dead ends in a room.
pub const DEAD_ENDS: usize = 4;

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
