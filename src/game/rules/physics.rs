//! What a room is made of, in the core's terms: its tiles, its actors, and who gives way to whom.

use super::snapshot::BodyKind;
use crate::collision::world::saved::SavedWorld;
use crate::game::room::{BELLOWS, BODY, COLUMNS, LOOSE_THINGS, MOVERS, Mover, ROWS, Spot, TILE};
use crate::game::room::{Terrain, View};
use crate::{Actor, Corner, Fixed, Grip, Point, Rect, Response, Role, Rules, Shape, Side, Sides};
use crate::{Slopes, Tile, TileMap, Tuning, Vector, World, point, rect};

/// The bunny, the balls, the beetles and the corks.
pub(super) const BODIES: usize = 1 + LOOSE_THINGS;
const ACTORS: usize = BODIES + MOVERS + BELLOWS;
const EVENTS: usize = 24;

/// The world that a room is played in.
pub type RoomWorld = World<'static, [u8; COLUMNS * ROWS], ACTORS, EVENTS>;
pub type SavedRoomWorld = SavedWorld<'static, [u8; COLUMNS * ROWS], ACTORS, EVENTS>;

pub(super) const EMPTY_WORLD: RoomWorld = World::new(empty_map(&ALL_TILES)).with_referee(referee);
pub(super) const EMPTY_SAVED_WORLD: SavedRoomWorld = SavedWorld::new(empty_map(&ALL_TILES));

const fn empty_map(tiles: &'static [Tile]) -> TileMap<'static, [u8; COLUMNS * ROWS]> {
    TileMap::new([0; COLUMNS * ROWS], COLUMNS, TILE, tiles).with_outside(Terrain::Earth as u16)
}

/// A map of air for a room's terrain. Its table has ramps and thorns only if the room does, since
/// every move looks out for each kind of shape that the table holds.
pub(super) fn empty_map_for(terrain: &[Terrain]) -> TileMap<'static, [u8; COLUMNS * ROWS]> {
    let shapes = || terrain.iter().map(|&each| ALL_TILES[each as usize].shape);
    let has_ramps = shapes().any(|shape| matches!(shape, Shape::Slope(_)));
    let has_thorns = shapes().any(|shape| matches!(shape, Shape::Sensor { .. }));
    empty_map(match (has_ramps, has_thorns) {
        (false, false) => &const { tiles(false, false) },
        (false, true) => &const { tiles(false, true) },
        (true, false) => &const { tiles(true, false) },
        (true, true) => &ALL_TILES,
    })
}

/// How the bunny runs and hops. Lifts lend it no speed, so that cranking fast solves nothing.
pub(super) const LEGS: Tuning = Tuning {
    grip: Grip::Only {
        flags: MOSS_FLAG,
        layers: MOSSY,
    },
    max_lift_speed: Fixed::ZERO,
    ..Tuning::DEFAULT
};

/// The share of its speed that the bunny loses each step in a flat room.
pub(super) const FLOOR_FRICTION: Fixed = Fixed::ratio(1, 4);

/// The fastest that anything floats up, or follows a surface down, in pixels a step.
pub(super) const BOB: Fixed = Fixed::new(3);
/// How fast a ball or a beetle sinks.
pub(super) const SINK: Fixed = Fixed::ratio(3, 2);
/// How much the water slows a fall in each step.
pub(super) const BRAKE: Fixed = Fixed::new(2);

const MOSS_FLAG: u8 = 1;
const LEDGE_FLAG: u8 = 2;

// Collision layers.
pub(super) const ALIVE: u16 = 1;
pub(super) const MACHINERY: u16 = 2;
const MOSSY: u16 = 4;
const SOAP: u16 = 8;

/// Thorns are drawn over half a tile, and hurt only in a smaller box. These are its margins from the
/// cell's edges: the edge that the thorns point to, and the two beside them.
const THORN_TIP: u8 = 13;
const THORN_SIDE: u8 = 4;

const fn thorns(left: u8, top: u8, right: u8, bottom: u8) -> Tile {
    Tile::new(Shape::Sensor {
        left,
        top,
        right,
        bottom,
    })
}

const ALL_TILES: [Tile; 13] = tiles(true, true);

const fn tiles(with_ramps: bool, with_thorns: bool) -> [Tile; 13] {
    let mut tiles = [Tile::EMPTY; 13];
    tiles[Terrain::Earth as usize] = Tile::SOLID;
    tiles[Terrain::Moss as usize] = Tile::SOLID.with_flags(MOSS_FLAG);
    tiles[Terrain::Ledge as usize] = Tile::new(Shape::OneWay(Side::Top)).with_flags(LEDGE_FLAG);
    if with_ramps {
        tiles[Terrain::RampBottomRight as usize] = Tile::new(Shape::Slope(Corner::BottomRight));
        tiles[Terrain::RampBottomLeft as usize] = Tile::new(Shape::Slope(Corner::BottomLeft));
        tiles[Terrain::RampTopRight as usize] = Tile::new(Shape::Slope(Corner::TopRight));
        tiles[Terrain::RampTopLeft as usize] = Tile::new(Shape::Slope(Corner::TopLeft));
    }
    if with_thorns {
        tiles[Terrain::ThornsBottom as usize] = thorns(THORN_SIDE, THORN_TIP, THORN_SIDE, 0);
        tiles[Terrain::ThornsTop as usize] = thorns(THORN_SIDE, 0, THORN_SIDE, THORN_TIP);
        tiles[Terrain::ThornsLeft as usize] = thorns(0, THORN_SIDE, THORN_TIP, THORN_SIDE);
        tiles[Terrain::ThornsRight as usize] = thorns(THORN_TIP, THORN_SIDE, 0, THORN_SIDE);
    }
    tiles
}

/// The kind of anything that is in a bubble, which nothing pushes.
const WRAPPED: u16 = 100;

/// The kind that a cork has while something that may push it is moving. At other times it gives way
/// to no body, or whatever stood on it would press it under.
pub(super) const LOOSE_CORK: u16 = 101;
/// The kind that a cork has while it floats upward, lifting whatever is on it.
pub(super) const RISING_CORK: u16 = 102;

/// Balls bounce off each other, and other bodies push them. Apart from the two kinds of cork above,
/// everything else just stops.
fn referee(mover: &Actor, other: &Actor) -> Option<Response> {
    const BALL: u16 = BodyKind::Ball as u16;
    Some(match (mover.kind, other.kind) {
        (BALL, BALL) => Response::Bounce,
        (WRAPPED, _) | (_, WRAPPED) => Response::Slide,
        (RISING_CORK, _) | (_, BALL | LOOSE_CORK) => Response::Push,
        _ => Response::Slide,
    })
}

const fn rules(view: View) -> Rules {
    match view {
        View::Upright => Rules::DEFAULT.with_slopes(Slopes::Walk),
        View::Flat => Rules::DEFAULT
            .with_slopes(Slopes::Deflect)
            .with_blocked_by(!LEDGE_FLAG)
            .with_nudge(7, Sides::ALL),
    }
}

/// A body at rest.
pub(super) const fn body(kind: BodyKind, view: View) -> Actor {
    let classic = Actor {
        kind: kind as u16,
        rules: rules(view),
        layers: ALIVE,
        // The game animates by distance gone, so the world need not keep a phase.
        frames: 1,
        ..Actor::CLASSIC
    };
    let falling = Actor {
        gravity: LEGS.gravity,
        friction: Fixed::ZERO,
        ..classic
    };
    match (kind, view) {
        // The bunny's `Platformer` applies gravity itself.
        (BodyKind::Bunny, View::Upright) => Actor {
            gravity: Fixed::ZERO,
            bounce: Fixed::ZERO,
            ..falling
        },
        (BodyKind::Bunny, View::Flat) => Actor {
            friction: FLOOR_FRICTION,
            bounce: Fixed::ZERO,
            ..classic
        },
        (BodyKind::Ball, View::Upright) => falling,
        (BodyKind::Ball, View::Flat) => classic,
        (BodyKind::Beetle, View::Upright) => Actor {
            bounce: Fixed::ZERO,
            ..falling
        },
        (BodyKind::Beetle, View::Flat) => Actor {
            bounce: Fixed::ZERO,
            ..classic
        },
        (BodyKind::Cork, View::Upright) => Actor {
            bounce: Fixed::ZERO,
            carries: true,
            ..falling
        },
        (BodyKind::Cork, View::Flat) => Actor {
            bounce: Fixed::ZERO,
            ..classic
        },
    }
}

/// A body that a bubble has taken up. It drifts alike in both views, and down through ledges.
pub(super) const CARGO: Actor = Actor {
    kind: WRAPPED,
    rules: rules(View::Flat).with_drop_through(true),
    layers: ALIVE,
    ..Actor::BODY
};

/// An empty bubble, which only walls and movers stop.
pub(super) const BUBBLE: Actor = Actor {
    layers: SOAP,
    mask: MACHINERY,
    ..CARGO
};

/// A mover. Seen from above, one that is a ledge is a raft, and blocks nothing.
pub(super) const fn solid(mover: &Mover, view: View) -> Actor {
    Actor {
        role: if mover.ledge {
            Role::OneWay(Side::Top)
        } else {
            Role::Solid
        },
        layers: if mover.moss {
            MACHINERY | MOSSY
        } else {
            MACHINERY
        },
        mask: if mover.ledge && matches!(view, View::Flat) {
            0
        } else {
            ALIVE | SOAP
        },
        ..Actor::SOLID
    }
}

/// A square's box, grown by `margin` all round.
pub(super) fn square(spot: Spot, margin: i32) -> Rect {
    rect(
        spot.x - margin,
        spot.y - margin,
        TILE + 2 * margin,
        TILE + 2 * margin,
    )
}

/// Where a body rests in a square: on its bottom upright, and in its middle flat.
pub(super) fn resting_in(spot: Spot, view: View) -> Rect {
    let gap = (TILE - BODY) / 2;
    rect(
        spot.x + gap,
        spot.y + if view == View::Upright { 2 * gap } else { gap },
        BODY,
        BODY,
    )
}

/// Whether a body weighs on a plate or a kicker. A cork does if any 16×16 part of it would.
pub(super) fn stands_on(body: Rect, spot: Spot, view: View) -> bool {
    let floor = Fixed::new(spot.y + TILE);
    let level = view == View::Flat || (body.max_y() - floor).abs() <= Fixed::new(2);
    let half = Vector::splat(Fixed::new(BODY / 2));
    let nearest = middle(spot).clamp(body.min() + half, body.max() - half);
    level && square(spot, 2).contains(nearest)
}

/// The pixel nearest to a point.
pub(super) fn pixel(at: Point) -> Spot {
    Spot::new(at.x.round(), at.y.round())
}

/// The middle of a square.
pub(super) fn middle(spot: Spot) -> Point {
    point(spot.x + TILE / 2, spot.y + TILE / 2)
}

/// A vector with each part clamped to ±`most`.
pub(super) fn limit(by: Vector, most: Fixed) -> Vector {
    by.map(|part| Fixed::ZERO.approach(part, most))
}
