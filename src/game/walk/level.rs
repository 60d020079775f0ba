//! The level that the bunny is in: its walls, its extent, and its doors.

use euclid::vec2;

use crate::game::room::BODY;
use crate::gfx::{Area, SCREEN, Spot, layer_area};
use crate::pack::{self, Layer, Level, Map, Object, Value, WorldMap};
use crate::{MAX_POSITION, Point, Rect, Rules, Tile, TileMap, centre, rect};

/// The most kinds of tile in the walls, counting each way that one is flipped.
pub const KINDS: usize = 1024;
/// The flag that tiles with the tag `ladder` are given. The map's own flags are left out.
pub const LADDER: u8 = 1;
/// The bunny starts at an object that has one of these in its type or name.
const STARTS: [&str; 4] = ["player", "start", "spawn", "hero"];
/// A link within a level is a door only if its object has one of these in its type or name.
const DOORS: [&str; 6] = ["door", "portal", "teleport", "warp", "stair", "exit"];

pub type Table = [Tile; KINDS];
pub type Tiles<'t, 'a> = TileMap<'t, &'a [[u8; 2]]>;

#[derive(Clone, Copy)]
pub struct OpenLevel<'a> {
    pub map: Map<'a>,
    pub walls: Option<Layer<'a>>,
    /// Its world and its entry there, unless it is a map on its own.
    pub in_world: Option<(WorldMap<'a>, Level<'a>)>,
    /// The area that the bunny may walk in.
    pub bounds: Area,
}

/// Where a door leads.
#[derive(Clone, Copy)]
pub struct Door<'a> {
    /// `None` for the level that the door is in.
    pub level: Option<Level<'a>>,
    pub object: Option<usize>,
}

impl<'a> OpenLevel<'a> {
    /// Opens a packed map, or the first level of a packed world.
    pub fn first(bytes: &'a [u8]) -> Result<Self, pack::Error> {
        match WorldMap::open(bytes) {
            Ok(world) => Self::of_world(world, world.level(0).ok_or(pack::Error::Damaged)?),
            Err(pack::Error::IsMap) => Self::new(Map::open(bytes)?, None),
            Err(error) => Err(error),
        }
    }

    pub fn of_world(world: WorldMap<'a>, level: Level<'a>) -> Result<Self, pack::Error> {
        Self::new(level.open()?, Some((world, level)))
    }

    fn new(map: Map<'a>, in_world: Option<(WorldMap<'a>, Level<'a>)>) -> Result<Self, pack::Error> {
        let walls = map.walls();
        if let Some(length) = walls
            .map(|walls| walls.table_length())
            .filter(|&n| n > KINDS)
        {
            return Err(pack::Error::TableTooShort(length));
        }
        let mut level = Self {
            map,
            walls,
            in_world,
            bounds: SCREEN,
        };
        level.bounds = level.natural_bounds();
        Ok(level)
    }

    /// The level's place in its world, or else the box round its layers, or else round its objects.
    pub fn natural_bounds(&self) -> Area {
        let union = |all: Area, one: Area| all.union(&one);
        let own = self.in_world.map(|(_, level)| pixels(level.bounds));
        let layers = self.map.layers().map(|layer| layer_area(&layer));
        let objects = self.map.objects().map(|object| pixels(object.rect));
        let objects = objects.map(|area| area.inflate(2 * BODY, 2 * BODY));
        let reach = Area::zero().inflate(MAX_POSITION, MAX_POSITION);
        (own.filter(|area| !area.is_empty()))
            .or_else(|| layers.filter(|area| !area.is_empty()).reduce(union))
            .or_else(|| objects.reduce(union))
            .and_then(|all| all.intersection(&reach))
            .unwrap_or(SCREEN)
    }

    /// Writes the shapes of its walls to `table`, for [`tiles`](Self::tiles).
    pub fn fill_table(&self, table: &mut Table) {
        for (tile, number) in table.iter_mut().zip(0..) {
            *tile = self.walls.map_or(Tile::EMPTY, |walls| {
                let flags = if has_tag(&walls, number, "ladder") {
                    LADDER
                } else {
                    0
                };
                Tile::new(walls.tile(number).shape).with_flags(flags)
            });
        }
    }

    pub fn tiles<'t>(&self, table: &'t Table) -> Tiles<'t, 'a> {
        match self.walls {
            Some(walls) => TileMap::new(walls.cells(), walls.columns, walls.tile_size, table)
                .with_origin(walls.origin),
            None => TileMap::new(&[], 0, BODY, &[]),
        }
    }

    /// The middle of an object, or else of the player's start, or else of the level.
    pub fn arrival(&self, object: Option<usize>) -> Spot {
        let named = object.and_then(|index| self.map.objects().nth(index));
        let start = || self.map.objects().find(|object| is_called(object, &STARTS));
        (named.or_else(start)).map_or(self.bounds.center(), |object| pixel(centre(object.rect)))
    }

    /// The neighbour that holds a point beyond this level, and the shift to its coordinates.
    pub fn beyond(&self, point: Point) -> Option<(Level<'a>, crate::Vector)> {
        let (world, level) = self.in_world?;
        world.crossing(&level, point)
    }

    /// A door that `body` touches.
    pub fn door_at(&self, body: Rect) -> Option<Door<'a>> {
        // A door may be set into a wall, or be a point.
        let reach = pixels(body).inflate(2, 2);
        let objects = self.map.objects();
        let mut near =
            objects.filter(|object| pixels(object.rect).inflate(1, 1).intersects(&reach));
        near.find_map(|door| {
            door.properties.iter().find_map(|(_, value)| match value {
                Value::LevelLink { level, object } => Some(Door {
                    level: Some(self.in_world?.0.level(level)?),
                    object,
                }),
                Value::Link(object) if is_called(&door, &DOORS) => Some(Door {
                    level: None,
                    object: Some(object),
                }),
                _ => None,
            })
        })
    }

    /// A box for the bunny that is clear of the walls, as near to `near` as can be. In a map of
    /// narrow passages it is as small as a tile.
    pub fn free_box(&self, table: &Table, near: Spot) -> Option<Rect> {
        let tiles = self.tiles(table);
        let mut sizes = [BODY, tiles.tile_size().min(BODY)].into_iter();
        sizes.find_map(|size| free_box(&tiles, self.bounds, near, size))
    }
}

/// Searches in widening rings of cells.
fn free_box(tiles: &Tiles<'_, '_>, bounds: Area, near: Spot, size: i32) -> Option<Rect> {
    let near = near.clamp(bounds.min(), bounds.max()) - vec2(size / 2, size / 2);
    let (pitch, origin) = (tiles.tile_size(), pixel(tiles.origin()));
    let on_grid = |at: i32, origin: i32| at - (at - origin).rem_euclid(pitch);
    let middle = Spot::new(on_grid(near.x, origin.x), on_grid(near.y, origin.y));
    let rings = (0..=bounds.width().max(bounds.height()) / pitch + 1).flat_map(|ring| {
        let sides = move |along| [(along, -ring), (along, ring), (-ring, along), (ring, along)];
        // From the middle of each side outward, so that the nearest come first.
        (0..=ring).flat_map(|away| [away, -away]).flat_map(sides)
    });
    let spots = rings.map(|(x, y)| middle + vec2(x * pitch, y * pitch));
    core::iter::once(near)
        .chain(spots)
        .filter(|&spot| bounds.contains_rect(&Area::new(spot, (size, size).into())))
        .map(|spot| rect(spot.x, spot.y, size, size))
        .find(|&body| !tiles.overlaps(body, Rules::DEFAULT))
}

pub fn has_tag(layer: &Layer<'_>, number: u16, tag: &str) -> bool {
    layer
        .info(number)
        .is_some_and(|info| info.tags.contains(tag))
}

fn is_called(object: &Object<'_>, words: &[&str]) -> bool {
    let mentions = |text: &str, word: &str| {
        let mut parts = text.as_bytes().windows(word.len());
        parts.any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    };
    (words.iter()).any(|word| mentions(object.kind, word) || mentions(object.name, word))
}

/// The pixel that holds a point.
pub fn pixel(point: Point) -> Spot {
    Spot::new(point.x.floor(), point.y.floor())
}

/// A box in whole pixels.
pub fn pixels(rect: Rect) -> Area {
    let size = rect.size.to_vector().map(|side| side.round().max(0));
    Area::new(pixel(rect.origin), (size.x, size.y).into())
}
