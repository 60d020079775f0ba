//! The dial in the corner of a room, which turns with the shaft and shows when it is jammed.

use super::art::middle;
use super::display_list::DisplayList;
use super::scene::RoomScene;
use crate::game::room::{COLUMNS, Room, Spot, TILE, Terrain};

/// Frames of the `dial` sheet in a turn of the shaft.
const FRAMES: i32 = 24;

/// The dial's square: the rightmost earth in the top row, or else the corner.
pub fn dial_square(room: &Room) -> Spot {
    let earth = room.terrain[0]
        .iter()
        .rposition(|&tile| tile == Terrain::Earth);
    Spot::new(earth.unwrap_or(COLUMNS - 1) as i32 * TILE, 0)
}

pub fn list<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    let jammed = scene.snapshot.movers.iter().any(|mover| mover.jammed);
    let turn = (scene.snapshot.shaft.floor() * FRAMES / 360).rem_euclid(FRAMES);
    let frame = (scene.art.dial).frame((turn + FRAMES * i32::from(jammed)) as usize);
    list.stamp(
        frame,
        middle(dial_square(scene.room)) + euclid::vec2(scene.shake, 0),
    );
}
