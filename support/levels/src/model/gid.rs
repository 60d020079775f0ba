//! The number by which a level refers to a tile.

use warren::pack::Flips;

/// A global tile id, as Tiled calls it: a tile's number among all of a level's tilesets, with four
/// flag bits on top. LDtk's tiles are given gids too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Gid(pub u32);

impl Gid {
    pub const HORIZONTAL: u32 = 1 << 31;
    pub const VERTICAL: u32 = 1 << 30;
    const DIAGONAL: u32 = 1 << 29;
    /// This flag rotates hexagons. Tiled leaves it set when a map's orientation changes.
    const HEXAGONAL: u32 = 1 << 28;
    /// The bits that hold the number.
    pub const NUMBER: u32 = Self::HEXAGONAL - 1;

    pub fn number(self) -> u32 {
        self.0 & Self::NUMBER
    }

    /// The same tile and flips, without the flag that means nothing on a square grid.
    pub fn normalised(self) -> Self {
        Self(self.0 & !Self::HEXAGONAL)
    }

    pub fn is_empty(self) -> bool {
        self.number() == 0
    }

    pub fn flips(self) -> Flips {
        Flips {
            horizontal: self.0 & Self::HORIZONTAL != 0,
            vertical: self.0 & Self::VERTICAL != 0,
            diagonal: self.0 & Self::DIAGONAL != 0,
        }
    }
}
