//! The map of the Shape Hills, and the labels that name its parts.

use crate::game::rules::RoomWorld;
use crate::gfx::Spot;
use crate::{Corner, Fixed, Gradient, Point, Shape, Side, Tile, TileMap, World};

const COLUMNS: usize = 20;
const TILE: i32 = 20;
/// Where the map starts on the screen, so that its last row ends at the bottom bar.
const TOP: i32 = 4;

/// Each letter's shape is in [`LEGEND`].
const PLAN: [&[u8; COLUMNS]; 11] = [
    b"....................",
    b"....................",
    b"....................",
    b"...........---......",
    b".__..|..............",
    b"#######..--...---...",
    b"##HG................",
    b"HG................s#",
    b"........ab##M....s..",
    b"...cdef######M..s...",
    b"####################",
];

const LEGEND: [(u8, Shape); 15] = {
    use Corner::{BottomLeft, BottomRight, TopLeft};
    use Gradient::{OneInFour, OneInOne, OneInTwo};
    const fn gentle(corner: Corner, gradient: Gradient, piece: u8) -> Shape {
        Shape::GentleSlope {
            corner,
            gradient,
            piece,
        }
    }
    const SLAB: Shape = Shape::SolidBox {
        left: 0,
        top: 10,
        right: 0,
        bottom: 0,
    };
    const POST: Shape = Shape::SolidBox {
        left: 7,
        top: 0,
        right: 7,
        bottom: 0,
    };
    const LEDGE: Shape = Shape::OneWayBox {
        side: Side::Top,
        left: 0,
        top: 11,
        right: 0,
        bottom: 3,
    };
    const STAIRS: Shape = Shape::OneWaySlope {
        corner: BottomRight,
        gradient: OneInOne,
        piece: 0,
    };
    [
        (b'.', Shape::Empty),
        (b'#', Shape::Solid),
        (b'_', SLAB),
        (b'|', POST),
        (b'-', LEDGE),
        (b's', STAIRS),
        (b'M', Shape::Slope(BottomLeft)),
        (b'a', gentle(BottomRight, OneInTwo, 0)),
        (b'b', gentle(BottomRight, OneInTwo, 1)),
        (b'c', gentle(BottomRight, OneInFour, 0)),
        (b'd', gentle(BottomRight, OneInFour, 1)),
        (b'e', gentle(BottomRight, OneInFour, 2)),
        (b'f', gentle(BottomRight, OneInFour, 3)),
        (b'G', gentle(TopLeft, OneInTwo, 0)),
        (b'H', gentle(TopLeft, OneInTwo, 1)),
    ]
};

/// A tile's number is its place in [`LEGEND`].
static TILES: [Tile; LEGEND.len()] = {
    let (mut tiles, mut number) = ([Tile::EMPTY; _], 0);
    while number < LEGEND.len() {
        tiles[number] = Tile::new(LEGEND[number].1);
        number += 1;
    }
    tiles
};

/// Words in the open air, each with the middle of its top, and the point that a line leads to.
pub const SIGNS: [(&str, Spot, Spot); 5] = [
    ("Slab", Spot::new(40, 60), Spot::new(40, 91)),
    ("Post", Spot::new(110, 50), Spot::new(110, 81)),
    ("Thin ledges", Spot::new(250, 41), Spot::new(250, 72)),
    ("Ceiling", Spot::new(108, 133), Spot::new(56, 140)),
    ("One-way\nstairs", Spot::new(367, 80), Spot::new(367, 153)),
];

/// The top left of each cloud.
pub const CLOUDS: [Spot; 3] = [Spot::new(22, 26), Spot::new(142, 32), Spot::new(316, 30)];

/// Words in the ground, each with the first and last x of the slope above it.
pub const SLOPE_NAMES: [(&str, i32, i32); 3] =
    [("1 in 4", 60, 140), ("1 in 2", 160, 200), ("45°", 240, 280)];
/// The top of those words.
pub const SLOPE_NAMES_TOP: i32 = 207;

/// The map with no actors. It has the rooms' type of world, so that the Playdate's program holds
/// one copy of the core's code for both.
pub const EMPTY_WORLD: RoomWorld = {
    let (mut numbers, mut at) = ([1; _], 0);
    while at < COLUMNS * PLAN.len() {
        let mut number = 0;
        while LEGEND[number].0 != PLAN[at / COLUMNS][at % COLUMNS] {
            number += 1;
        }
        numbers[at] = number as u8;
        at += 1;
    }
    let origin = Point::new(Fixed::ZERO, Fixed::new(TOP));
    let map = TileMap::new(numbers, COLUMNS, TILE, &TILES);
    World::new(map.with_origin(origin).with_outside(1))
};
