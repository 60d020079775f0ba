//! What shows that a plate works a machine: a cord between them, which goes taut when the plate is
//! weighted, and an emblem that both wear.

use super::art::{Art, Mark, Trim, middle, repeat, stamp};
use super::pieces::{Kind, Pieces};
use super::{FrameContext, fixtures, movers};
use crate::Axis;
use crate::game::room::{Area, PLATES, Room, ShaftDrive, Spot};
use crate::gfx::{Canvas, Sprite};

/// The plates that a machine waits on.
pub fn plates_of(drive: ShaftDrive) -> impl Iterator<Item = usize> {
    (0..PLATES).filter(move |plate| drive.plates >> plate & 1 != 0)
}

/// A plate's emblem. `weighted` has a bit for each plate.
pub fn emblem<'a>(art: &Art<'a>, plate: usize, weighted: u8) -> Sprite<'a> {
    art.mark(
        Mark::Emblem,
        plate + PLATES * usize::from(weighted >> plate & 1),
    )
}

pub fn compose(context: &FrameContext<'_, '_>, bounds: &[Area; PLATES], pieces: &mut Pieces<'_>) {
    for (plate, &bounds) in bounds.iter().enumerate().take(context.room.plates.len()) {
        let taut = context.snapshot.plates >> plate & 1 != 0;
        pieces.put(bounds, Kind::Cords { plate, taut });
    }
}

/// The box round all of a plate's cords.
pub fn bounds(room: &Room, plate: usize) -> Area {
    Area::from_points(cords(room, plate).flatten()).inflate(6, 6)
}

pub fn draw(art: &Art<'_>, room: &Room, plate: usize, taut: bool, canvas: &mut Canvas<'_>) {
    for [start, bend, end] in cords(room, plate) {
        for (from, to) in [(start, bend), (bend, end)] {
            let run = (to - from).abs();
            let axis = if run.y == 0 { Axis::X } else { Axis::Y };
            let cord = art.trim(Trim::Cord, 2 * usize::from(taut) + axis as usize);
            repeat(canvas, cord, from.min(to), axis, run.x + run.y);
        }
        stamp(canvas, emblem(art, plate, u8::from(taut) << plate), end);
    }
}

/// Each of a plate's cords: where it starts, bends and ends.
fn cords(room: &Room, plate: usize) -> impl Iterator<Item = [Spot; 3]> {
    let linked = move |drive: ShaftDrive| drive.plates >> plate & 1 != 0;
    let start = room
        .plates
        .get(plate)
        .copied()
        .map(middle)
        .unwrap_or_default();
    let movers = room.movers.iter().filter(move |mover| linked(mover.drive));
    // A cord meets a track squarely, so that it never runs along one.
    let to_tracks = movers.map(move |mover| {
        let [from, to] = movers::track(mover);
        let end = start.max(from).min(to);
        match mover.toward.axis() {
            Axis::X => [start, Spot::new(end.x, start.y), end],
            Axis::Y => [start, Spot::new(start.x, end.y), end],
        }
    });
    let springs = fixtures::springs(room).filter(move |spring| linked(spring.1));
    to_tracks.chain(springs.map(move |(spot, _)| {
        let end = spot - euclid::vec2(4, -4);
        [start, Spot::new(start.x, end.y), end]
    }))
}
