//! Maps drawn as text, random maps and bodies, and the other things that every test here needs.

use std::sync::LazyLock;

use fastrand::Rng;
use warren::*;

/// The flag of `~`, a wall to some bodies only.
pub const WATER: u8 = 2;

/// Each character of a sketch, and its tile. `[` is closed on its left, `]` on its right, `=` on top
/// and `_` underneath. `^` is a sensor in the lower part of its cell. `▄▌▐▪` are solid boxes, and
/// `-()` are thin one-way ones.
///
/// Letters are the pieces of slopes that thicken to the right, and capitals are their mirror images:
///
/// | | 45° | 1 in 2 | 1 in 4 |
/// |---|---|---|---|
/// | Floor | | `ab` | `cdef` |
/// | Ceiling | | `gh` | `ijkl` |
/// | One-way floor | `m` | `no` | `pqrs` |
/// | One-way ceiling | `t` | `uv` | `wxyz` |
const LEGEND: &str = ".#~=_[]*^◢◣◥◤▄▌▐▪-()abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const MIRROR: &str = ".#~=_][*^◣◢◤◥▄▐▌▪-)(ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
pub static TILES: LazyLock<Vec<Tile>> = LazyLock::new(|| {
    use Gradient::*;
    let solid = |left, top, right, bottom| Shape::SolidBox {
        left,
        top,
        right,
        bottom,
    };
    let one_way = |side, left, top, right, bottom| Shape::OneWayBox {
        side,
        left,
        top,
        right,
        bottom,
    };
    let mut shapes = vec![
        solid(0, 4, 0, 0),
        solid(0, 0, 4, 0),
        solid(4, 0, 0, 0),
        solid(1, 1, 1, 2),
        one_way(Side::Top, 0, 2, 0, 1),
        one_way(Side::Left, 2, 0, 1, 0),
        one_way(Side::Right, 1, 0, 2, 0),
    ];
    let pieces = |gradient: Gradient| (0..gradient.pieces()).map(move |piece| (gradient, piece));
    for corners in [
        [Corner::BottomRight, Corner::TopRight],
        [Corner::BottomLeft, Corner::TopLeft],
    ] {
        for corner in corners {
            let pieces = [OneInTwo, OneInFour].into_iter().flat_map(pieces);
            shapes.extend(pieces.map(|(gradient, piece)| Shape::GentleSlope {
                corner,
                gradient,
                piece,
            }));
        }
        for corner in corners {
            let pieces = [OneInOne, OneInTwo, OneInFour].into_iter().flat_map(pieces);
            shapes.extend(pieces.map(|(gradient, piece)| Shape::OneWaySlope {
                corner,
                gradient,
                piece,
            }));
        }
    }
    WHOLE_TILES
        .into_iter()
        .chain(shapes.into_iter().map(Tile::new))
        .collect()
});
const WHOLE_TILES: [Tile; 13] = [
    Tile::EMPTY,
    Tile::SOLID,
    Tile::SOLID.with_flags(WATER),
    Tile::new(Shape::OneWay(Side::Top)),
    Tile::new(Shape::OneWay(Side::Bottom)),
    Tile::new(Shape::OneWay(Side::Left)),
    Tile::new(Shape::OneWay(Side::Right)),
    Tile::SENSOR,
    Tile::new(Shape::Sensor {
        left: 2,
        top: 4,
        right: 2,
        bottom: 0,
    }),
    Tile::new(Shape::Slope(Corner::BottomRight)),
    Tile::new(Shape::Slope(Corner::BottomLeft)),
    Tile::new(Shape::Slope(Corner::TopRight)),
    Tile::new(Shape::Slope(Corner::TopLeft)),
];
pub const WHOLE_SHAPES: &str = "####~=_[]*^◢◣◥◤◢◣";
pub const EVERY_SLOPE: &str = "########◢◣◥◤◢◣abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const EVERY_TILE: &str = "############~~==__[]**^^◢◣◥◤◢◣◢◣▄▌▐▪-()▄▪-abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const PIXEL: i32 = 1 << 16;
pub const BIT: Fixed = Fixed::from_bits(1);

pub fn number_of(glyph: char) -> u8 {
    let glyph = match glyph {
        '/' => '◢',
        '\\' => '◣',
        other => other,
    };
    LEGEND.chars().position(|known| known == glyph).unwrap() as u8
}

fn mirror_of(number: u8) -> u8 {
    number_of(MIRROR.chars().nth(number.into()).unwrap())
}

#[derive(Clone, Debug)]
pub struct Numbers(pub Vec<u8>);

impl TileStore for Numbers {
    type Number = u8;
    fn numbers(&self) -> &[u8] {
        &self.0
    }
}

impl TileStoreMut for Numbers {
    fn numbers_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

pub type Map = TileMap<'static, Numbers>;
pub type Small = World<'static, Numbers, 32, 256>;

#[derive(Clone)]
pub struct Sketch {
    pub numbers: Vec<u8>,
    pub columns: usize,
    pub tile: i32,
    pub origin: Point,
    pub outside: u8,
}

impl Sketch {
    pub fn new(rows: &[&str]) -> Self {
        Self {
            numbers: rows.concat().chars().map(number_of).collect(),
            columns: rows[0].chars().count(),
            tile: 8,
            origin: point(0, 0),
            outside: 0,
        }
    }

    /// A few tiles from `glyphs`, of any size, anywhere.
    pub fn random(rng: &mut Rng, glyphs: &str) -> Self {
        let glyphs: Vec<u8> = glyphs.chars().map(number_of).collect();
        let (columns, rows, crowding) = (rng.usize(1..12), rng.usize(1..12), rng.u8(5..45));
        let tile = match rng.u8(..4) {
            0 => rng.i32(1..=MAX_TILE_SIZE),
            1 => rng.i32(1..=20),
            _ => 8,
        };
        let far = [0, 100, 9000][rng.usize(..3)] * PIXEL;
        let origin = point(length(rng, -far, far), length(rng, -far, far));
        let cell = |_| {
            if rng.u8(..100) < crowding {
                glyphs[rng.usize(..glyphs.len())]
            } else {
                0
            }
        };
        Self {
            numbers: (0..columns * rows).map(cell).collect(),
            columns,
            tile,
            origin,
            outside: 0,
        }
    }

    /// Ground with no step in it: level runs, and slopes of every kind that go up and down.
    pub fn terrain(rng: &mut Rng, columns: usize, rows: usize) -> Self {
        let mut numbers = vec![0; columns * rows];
        // In quarters of a tile from the top.
        let mut level = 4 * (rows - 3);
        for column in 0..columns {
            let (pieces, rise) = [("◢m", 4), ("abno", 2), ("cdefpqrs", 1)][rng.usize(..3)];
            let (count, way) = (4 / rise, rng.usize(..5));
            let glyph = |top: usize, rng: &mut Rng| {
                pieces
                    .chars()
                    .nth(count - 1 - top % 4 / rise + count * rng.usize(..2))
                    .unwrap()
            };
            let (top, number) = if level.is_multiple_of(rise) && way < 2 && level > 4 * (rows - 6) {
                level -= rise;
                (level, number_of(glyph(level, rng)))
            } else if level.is_multiple_of(rise) && way < 4 && level + rise <= 4 * (rows - 1)
                || !level.is_multiple_of(4)
            {
                let (rise, glyph) = match level % rise {
                    0 => (rise, glyph(level, rng)),
                    _ => (1, "fedc".chars().nth(level % 4).unwrap()),
                };
                level += rise;
                (level - rise, mirror_of(number_of(glyph)))
            } else {
                (level, number_of(['#', '='][rng.usize(..2)]))
            };
            numbers[top / 4 * columns + column] = number;
            (top / 4 + 1..rows).for_each(|row| numbers[row * columns + column] = 1);
        }
        Self {
            numbers,
            columns,
            tile: 8,
            origin: point(0, 0),
            outside: 0,
        }
    }

    pub fn rows(&self) -> usize {
        self.numbers.len() / self.columns
    }

    pub fn map_rect(&self) -> Rect {
        rect(
            self.origin.x,
            self.origin.y,
            self.columns as i32 * self.tile,
            self.rows() as i32 * self.tile,
        )
    }

    /// The table stops at the last tile used, as a sweep skips the polls for shapes that it lacks.
    pub fn map(&self) -> Map {
        let last = self
            .numbers
            .iter()
            .fold(self.outside.max(1), |last, &n| last.max(n));
        TileMap::new(
            Numbers(self.numbers.clone()),
            self.columns,
            self.tile,
            &TILES[..=last.into()],
        )
        .with_origin(self.origin)
        .with_outside(self.outside.into())
    }

    /// The reflection in the line x = 0.
    pub fn mirrored(&self) -> Self {
        let rows = self.numbers.chunks(self.columns);
        Self {
            numbers: rows
                .flat_map(|row| row.iter().rev().copied().map(mirror_of))
                .collect(),
            origin: point(
                -self.origin.x - Fixed::new(self.columns as i32 * self.tile),
                self.origin.y,
            ),
            ..*self
        }
    }

    /// A box on or near the map, often lined up with its grid so that ties are common.
    pub fn random_body(&self, rng: &mut Rng) -> Rect {
        let tile = self.tile * PIXEL;
        let x = self.random_length(rng, -2 * tile, (self.columns as i32 + 1) * tile);
        let y = self.random_length(rng, -2 * tile, (self.rows() as i32 + 1) * tile);
        let largest = [tile, tile, 3 * tile][rng.usize(..3)];
        let mut size = || self.random_length(rng, 0, largest).max(BIT);
        rect(self.origin.x + x, self.origin.y + y, size(), size())
    }

    pub fn random_move(&self, rng: &mut Rng) -> Vector {
        let most = self.tile * PIXEL * [1, 3, 14][rng.usize(..3)];
        let (x, y) = (
            self.random_length(rng, -most, most),
            self.random_length(rng, -most, most),
        );
        match rng.u8(..10) {
            0 => vector(x, 0),
            1 => vector(0, y),
            2 => vector(x, x),
            3 => vector(x, -x),
            _ => vector(x, y),
        }
    }

    fn random_length(&self, rng: &mut Rng, least: i32, most: i32) -> Fixed {
        let half_tile = self.tile * PIXEL / 2;
        let snapped = rng.i32(least..=most) / half_tile * half_tile;
        match rng.u8(..8) {
            0..3 => Fixed::from_bits(snapped),
            3 => Fixed::from_bits(snapped + rng.i32(-2..=2)),
            _ => length(rng, least, most),
        }
    }
}

impl std::fmt::Debug for Sketch {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        writeln!(out, "\ntiles of {} from {:?}", self.tile, self.origin)?;
        self.numbers.chunks(self.columns).try_for_each(|row| {
            let glyph = |&number: &u8| LEGEND.chars().nth(number.into()).unwrap();
            writeln!(out, "{}", row.iter().map(glyph).collect::<String>())
        })
    }
}

/// A length between two numbers of bits: a whole number of pixels half the time.
pub fn length(rng: &mut Rng, least: i32, most: i32) -> Fixed {
    let bits = rng.i32(least..=most);
    Fixed::from_bits(if rng.bool() {
        bits / PIXEL * PIXEL
    } else {
        bits
    })
}

pub fn random_rules(rng: &mut Rng) -> Rules {
    Rules::DEFAULT
        .with_corner([CornerRule::Land, CornerRule::Stop][rng.usize(..2)])
        .with_slopes([Slopes::Ground, Slopes::Walk, Slopes::Deflect][rng.usize(..3)])
        .with_blocked_by(if rng.bool() { !WATER } else { WATER })
        .with_drop_through(rng.u8(..5) == 0)
}

pub fn map(rows: &[&str]) -> Map {
    Sketch::new(rows).map()
}

pub fn world(rows: &[&str]) -> Small {
    World::new(map(rows))
}

pub fn px(decimal: &str) -> Fixed {
    decimal.parse().unwrap()
}

/// An 8 px box.
pub fn square(x: impl Into<Fixed>, y: impl Into<Fixed>) -> Rect {
    rect(x, y, 8, 8)
}

pub fn mirrored(body: Rect) -> Rect {
    Rect::new(point(-body.max_x(), body.min_y()), body.size)
}

/// An actor with some fields changed.
pub fn changed(mut actor: Actor, change: impl FnOnce(&mut Actor)) -> Actor {
    change(&mut actor);
    actor
}

pub trait Inspect {
    fn at(&self, id: ActorId) -> Point;
    fn velocity(&self, id: ActorId) -> Vector;
    fn events(&mut self) -> Vec<Event>;
}

impl<S, const N: usize, const E: usize, R: StatefulReferee> Inspect for World<'_, S, N, E, R> {
    fn at(&self, id: ActorId) -> Point {
        self.rect(id).unwrap().origin
    }
    fn velocity(&self, id: ActorId) -> Vector {
        self.actor(id).unwrap().velocity
    }
    fn events(&mut self) -> Vec<Event> {
        std::iter::from_fn(|| self.next_event()).collect()
    }
}
