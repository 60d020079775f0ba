//! A plain map, seen from above: the bunny walks among its walls, and the camera follows. It is for
//! trying a map that was drawn for some other game, so objects are only marked and do nothing.

mod draw;

use super::render::Cast;
use super::room::{Area, BODY, Spot};
use crate::gfx::{Canvas, Fonts, SCREEN};
use crate::pack::{self, Layer, Map};
use crate::platform::Buttons;
use crate::platform::archive::{Archive, ArchiveError};
use crate::{Fixed, Point, Rect, Rules, Side, Sides, Slopes, Tile, TileMap, centre, rect, vector};

/// The most kinds of tile in a wall layer, counting each way that one is turned.
const KINDS: usize = 1024;
/// Pixels a step: walking, and with A held.
const SPEED: i32 = 2;
const HURRY: i32 = 6;
const RULES: Rules = Rules::DEFAULT
    .with_slopes(Slopes::Deflect)
    .with_nudge(6, Sides::ALL);
/// The bunny is dropped as near as can be to an object with one of these in its type or name.
const STARTS: [&str; 4] = ["player", "start", "spawn", "hero"];

/// A walk's larger functions. Only [`Walk::open`] leads to them, so a shell that never opens a plain
/// map, such as the Playdate's, is linked without them.
#[derive(Clone, Copy)]
pub struct Calls {
    pub restart: fn(&mut Walk<'_>),
    pub step: fn(&mut Walk<'_>, Buttons),
    pub draw: fn(&mut Walk<'_>, &mut Canvas<'_>),
}

/// The scene.
pub struct Walk<'a> {
    cast: Cast<'a>,
    fonts: Fonts<'a>,
    map: Option<Map<'a>>,
    walls: Option<Layer<'a>>,
    table: [Tile; KINDS],
    /// All that the map covers. The bunny is kept inside.
    bounds: Area,
    body: Rect,
    facing: Side,
    /// Pixels walked since it last stood still.
    walked: u32,
    clock: u32,
}

impl<'a> Walk<'a> {
    /// No map.
    pub const EMPTY: Self = Self {
        cast: Cast::EMPTY,
        fonts: Fonts::EMPTY,
        map: None,
        walls: None,
        table: [Tile::EMPTY; KINDS],
        bounds: SCREEN,
        body: Rect::new(
            Point::new(Fixed::ZERO, Fixed::ZERO),
            crate::Size::new(Fixed::ZERO, Fixed::ZERO),
        ),
        facing: Side::Bottom,
        walked: 0,
        clock: 0,
    };

    /// Finds its pictures.
    pub fn load(&mut self, archive: Archive<'a>) -> Result<(), ArchiveError> {
        (self.cast, self.fonts) = (Cast::load(archive)?, Fonts::load(archive)?);
        Ok(())
    }

    /// Starts on a packed map. After an error it is as it was.
    #[inline(never)]
    pub fn open(&mut self, bytes: &'a [u8]) -> Result<Calls, pack::Error> {
        let map = Map::open(bytes)?;
        let walls = map.layers().find(|layer| layer.walls);
        if let Some(walls) = walls {
            walls.tile_map(&mut self.table)?;
        }
        (self.map, self.walls) = (Some(map), walls);
        self.restart();
        Ok(Calls {
            restart: |walk| walk.restart(),
            step: |walk, buttons| walk.step(buttons),
            draw: |walk, canvas| walk.draw(canvas),
        })
    }

    /// Drops the bunny in a free spot.
    #[inline(never)]
    fn restart(&mut self) {
        let Some(map) = self.map else { return };
        (self.facing, self.walked, self.clock) = (Side::Bottom, 0, 0);
        self.bounds = bounds(&map);
        let start = map.objects().find(|object| {
            let mentions = |word| mentions(object.kind, word) || mentions(object.name, word);
            STARTS.into_iter().any(mentions)
        });
        let near = start.map_or(self.bounds.center(), |start| pixel(centre(start.rect)));
        let (bounds, walls) = (self.bounds, self.walls);
        let tiles = tile_map(walls, &mut self.table);
        // In a map of narrow passages it is as small as a tile; in a solid one it walks outside.
        let sizes = [BODY, tiles.tile_size().min(BODY)].into_iter();
        let found = sizes
            .filter_map(|size| free_spot(&tiles, bounds, near, size))
            .next();
        self.body = found.unwrap_or_else(|| {
            self.bounds = bounds.inflate(2 * BODY, 2 * BODY);
            rect(bounds.min_x() - BODY, bounds.min_y() - BODY, BODY, BODY)
        });
    }

    /// Advances one frame.
    #[inline(never)]
    fn step(&mut self, buttons: Buttons) {
        let held = |button| i32::from(buttons.contains(button));
        let x = held(Buttons::RIGHT) - held(Buttons::LEFT);
        let y = held(Buttons::DOWN) - held(Buttons::UP);
        let speed = if held(Buttons::A) == 1 { HURRY } else { SPEED };
        self.facing = match (x, y) {
            (-1, _) => Side::Left,
            (1, _) => Side::Right,
            (_, -1) => Side::Top,
            (_, 1) => Side::Bottom,
            _ => self.facing,
        };
        let from = self.body.origin;
        let least = crate::point(self.bounds.min_x(), self.bounds.min_y());
        let most =
            crate::point(self.bounds.max_x(), self.bounds.max_y()) - self.body.size.to_vector();
        let to = (from + vector(x * speed, y * speed)).clamp(least, most);
        let tiles = tile_map(self.walls, &mut self.table);
        self.body.origin = tiles.sweep(self.body, to - from, RULES).position;
        self.walked = match self.body.origin == from {
            true => 0,
            false => self.walked.wrapping_add(speed as u32),
        };
        self.clock = self.clock.wrapping_add(1);
    }

    /// The bunny's box in the map.
    pub fn body(&self) -> Rect {
        self.body
    }

    /// Where the middle of the bunny is on the screen.
    pub fn bunny(&self) -> Spot {
        pixel(centre(self.body)) - self.camera().to_vector()
    }

    /// The place in the map that is at the screen's top left. A small map is centred.
    fn camera(&self) -> Spot {
        let along = |bunny: i32, first: i32, length: i32, screen: i32| match length - screen {
            spare @ 0.. => (bunny - screen / 2).clamp(first, first + spare),
            short => first + short / 2,
        };
        let (bunny, bounds) = (pixel(centre(self.body)), self.bounds);
        Spot::new(
            along(bunny.x, bounds.min_x(), bounds.width(), SCREEN.width()),
            along(bunny.y, bounds.min_y(), bounds.height(), SCREEN.height()),
        )
    }
}

fn tile_map<'t, 'a>(walls: Option<Layer<'a>>, table: &'t mut [Tile]) -> TileMap<'t, &'a [[u8; 2]]> {
    let tiles = walls.and_then(|walls| walls.tile_map(table).ok());
    tiles.unwrap_or(TileMap::new(&[], 0, BODY, &[]))
}

fn pixel(point: Point) -> Spot {
    Spot::new(point.x.floor(), point.y.floor())
}

fn pixels(rect: Rect) -> Area {
    let size = (
        rect.size.width.round().max(0),
        rect.size.height.round().max(0),
    );
    Area::new(pixel(rect.origin), size.into())
}

fn layer_area(layer: &Layer<'_>) -> Area {
    let size = [layer.columns, layer.rows].map(|cells| cells as i32 * layer.tile_size);
    Area::new(pixel(layer.origin), size.into())
}

/// The box round its layers, or its objects if it has none, within the core's reach.
fn bounds(map: &Map<'_>) -> Area {
    const REACH: i32 = crate::MAX_POSITION;
    let union = |all: Area, one: Area| all.union(&one);
    let layers = map.layers().map(|layer| layer_area(&layer));
    let objects = map
        .objects()
        .map(|object| pixels(object.rect).inflate(2 * BODY, 2 * BODY));
    let all = layers.filter(|area| !area.is_empty()).reduce(union);
    let reach = Area::new(Spot::new(-REACH, -REACH), (2 * REACH, 2 * REACH).into());
    let all = all.or_else(|| objects.reduce(union));
    all.and_then(|all| all.intersection(&reach))
        .unwrap_or(SCREEN)
}

fn mentions(text: &str, word: &str) -> bool {
    let mut parts = text.as_bytes().windows(word.len());
    parts.any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
}

/// A box of `size` that is clear of walls, found in widening rings of cells round `near`.
fn free_spot(tiles: &TileMap<'_, &[[u8; 2]]>, bounds: Area, near: Spot, size: i32) -> Option<Rect> {
    let near = near.clamp(bounds.min(), bounds.max()) - euclid::vec2(size / 2, size / 2);
    let (pitch, origin) = (tiles.tile_size(), pixel(tiles.origin()));
    let on_grid = |at: i32, origin: i32| at - (at - origin).rem_euclid(pitch);
    let middle = Spot::new(on_grid(near.x, origin.x), on_grid(near.y, origin.y));
    let rings = (0..=bounds.width().max(bounds.height()) / pitch + 1).flat_map(|ring| {
        let sides = move |along| [(along, -ring), (along, ring), (-ring, along), (ring, along)];
        // From the middle of each side outward, so that the nearest come first.
        (0..=ring).flat_map(|away| [away, -away]).flat_map(sides)
    });
    let spots = rings.map(|(x, y)| middle + euclid::vec2(x * pitch, y * pitch));
    core::iter::once(near)
        .chain(spots)
        .filter(|&spot| bounds.contains_rect(&Area::new(spot, (size, size).into())))
        .map(|spot| rect(spot.x, spot.y, size, size))
        .find(|&body| !tiles.overlaps(body, RULES))
}
