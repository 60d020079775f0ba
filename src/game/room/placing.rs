//! Checks that no body starts inside anything else, and that the exit and the coin are not in a
//! wall. Machines may overlap walls, so that a gate can slide into the ceiling.

use heapless::Vec;

use super::error::{Fault, RoomError};
use super::layout::{BODY, LOOSE_THINGS, TILE, Terrain};
use super::model::Room;
use super::schema::ObjectKind;
use super::water::Cork;
use crate::gfx::{Area, area};

/// `kinds` are the types of the room's objects, in their packed order.
pub(super) fn check(room: &Room, kinds: &[ObjectKind]) -> Result<(), RoomError> {
    let (mut balls, mut beetles) = (room.balls.iter(), room.beetles.iter());
    let mut corks = room.corks.iter();
    let mut bodies = Vec::<(ObjectKind, Area), { 1 + LOOSE_THINGS }>::new();
    for (index, &kind) in kinds.iter().enumerate() {
        let cork = (kind == ObjectKind::Cork).then(|| corks.next()).flatten();
        let spot = match kind {
            ObjectKind::Start => Some(&room.start),
            ObjectKind::Exit | ObjectKind::Bell => Some(&room.exit),
            ObjectKind::Coin => room.coin.as_ref(),
            ObjectKind::Ball => balls.next(),
            ObjectKind::Beetle => beetles.next(),
            _ => cork.map(|cork| &cork.area.origin),
        };
        let Some(spot) = spot else { continue };
        let fault = if matches!(
            kind,
            ObjectKind::Start | ObjectKind::Ball | ObjectKind::Beetle | ObjectKind::Cork
        ) {
            let body = area(spot.x + (TILE - BODY) / 2, spot.y + TILE - BODY, BODY, BODY);
            let body = cork.map_or(body, Cork::body);
            let fault = body_fault(room, kind, body, &bodies);
            bodies.push((kind, body)).ok();
            fault
        } else {
            let middle = area(spot.x, spot.y, TILE, TILE).inflate(1 - TILE / 2, 1 - TILE / 2);
            in_wall(room, middle).then_some(Fault::InWall(kind))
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
    kind: ObjectKind,
    body: Area,
    others: &[(ObjectKind, Area)],
) -> Option<Fault> {
    if in_wall(room, body) {
        return Some(Fault::InWall(kind));
    }
    let movers = room.movers.iter().filter(|mover| !mover.ledge);
    let movers = movers.map(|mover| {
        let distance = mover.start.min(2 * mover.travel - mover.start);
        let kind = if mover.ratchet {
            ObjectKind::Ratchet
        } else {
            ObjectKind::Mover
        };
        (kind, mover.area_at(distance))
    });
    let mut obstacles = movers.chain(others.iter().copied());
    let (other, _) = obstacles.find(|(_, area)| area.intersects(&body))?;
    Some(Fault::Inside(kind, other))
}

/// Whether a box on the screen overlaps earth, moss or the solid half of a ramp.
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
