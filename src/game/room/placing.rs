//! Checks that nothing in a room starts inside anything else. Movers alone may: a gate slides into
//! the ceiling.

use heapless::Vec;

use super::schema::ObjectKind;
use super::{Area, Fault, Mover, Room, RoomError, Spot, Terrain};
use super::{BALLS, BEETLES, BODY, COLUMNS, ROWS, TILE};
use crate::Side;

/// The whole room.
pub(super) const SCREEN: Area = area(0, 0, COLUMNS as i32 * TILE, ROWS as i32 * TILE);

const fn area(x: i32, y: i32, width: i32, height: i32) -> Area {
    Area::new(Spot::new(x, y), euclid::Size2D::new(width, height))
}

pub(super) fn square(spot: Spot) -> Area {
    area(spot.x, spot.y, TILE, TILE)
}

/// A mover's box when it is `distance` along its track.
pub(super) fn along(mover: &Mover, distance: i32) -> Area {
    let (x, y) = match mover.toward {
        Side::Left => (-distance, 0),
        Side::Right => (distance, 0),
        Side::Top => (0, -distance),
        Side::Bottom => (0, distance),
    };
    mover.area.translate((x, y).into())
}

/// `things` are the types of the room's objects, in their packed order.
pub(super) fn check(room: &Room, things: &[ObjectKind]) -> Result<(), RoomError> {
    let (mut balls, mut beetles) = (room.balls.iter(), room.beetles.iter());
    let mut bodies = Vec::<(ObjectKind, Area), { 1 + BALLS + BEETLES }>::new();
    for (index, &thing) in things.iter().enumerate() {
        let spot = match thing {
            ObjectKind::Start => Some(&room.start),
            ObjectKind::Exit | ObjectKind::Bell => Some(&room.exit),
            ObjectKind::Coin => room.coin.as_ref(),
            ObjectKind::Ball => balls.next(),
            ObjectKind::Beetle => beetles.next(),
            _ => None,
        };
        let Some(spot) = spot else { continue };
        let fault = if matches!(
            thing,
            ObjectKind::Start | ObjectKind::Ball | ObjectKind::Beetle
        ) {
            let body = area(spot.x + (TILE - BODY) / 2, spot.y + TILE - BODY, BODY, BODY);
            let fault = body_fault(room, thing, body, &bodies);
            bodies.push((thing, body)).ok();
            fault
        } else {
            let middle = square(*spot).inflate(1 - TILE / 2, 1 - TILE / 2);
            in_wall(room, middle).then_some(Fault::InWall(thing))
        };
        if let Some(fault) = fault {
            let object = Some(index);
            return Err(RoomError { fault, object });
        }
    }
    Ok(())
}

fn body_fault(
    room: &Room,
    thing: ObjectKind,
    body: Area,
    others: &[(ObjectKind, Area)],
) -> Option<Fault> {
    if in_wall(room, body) {
        return Some(Fault::InWall(thing));
    }
    let movers = room.movers.iter().filter(|mover| !mover.ledge);
    let movers = movers.map(|mover| {
        let distance = mover.start.min(2 * mover.travel - mover.start);
        let thing = if mover.ratchet {
            ObjectKind::Ratchet
        } else {
            ObjectKind::Mover
        };
        (thing, along(mover, distance))
    });
    let mut obstacles = movers.chain(others.iter().copied());
    let (other, _) = obstacles.find(|(_, area)| area.intersects(&body))?;
    Some(Fault::Inside(thing, other))
}

/// `body` is on the screen.
fn in_wall(room: &Room, body: Area) -> bool {
    let cells = |from: i32, to: i32| from / TILE..=(to - 1) / TILE;
    cells(body.min_y(), body.max_y()).any(|row| {
        cells(body.min_x(), body.max_x()).any(|column| {
            // How far the body reaches into the cell from each of the cell's sides.
            let from_left = (body.max_x() - column * TILE).min(TILE);
            let from_top = (body.max_y() - row * TILE).min(TILE);
            let from_right = ((column + 1) * TILE - body.min_x()).min(TILE);
            let from_bottom = ((row + 1) * TILE - body.min_y()).min(TILE);
            match room.terrain_at(column, row) {
                Terrain::Earth | Terrain::Moss => true,
                Terrain::RampBottomRight => from_left + from_top > TILE,
                Terrain::RampBottomLeft => from_right + from_top > TILE,
                Terrain::RampTopRight => from_left + from_bottom > TILE,
                Terrain::RampTopLeft => from_right + from_bottom > TILE,
                _ => false,
            }
        })
    })
}
