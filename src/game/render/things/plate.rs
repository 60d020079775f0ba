//! Plates, each with the emblem that its machines wear too.

use super::emblem::emblem;
use crate::game::render::art::{Offset, middle};
use crate::game::render::display_list::DisplayList;
use crate::game::render::scene::RoomScene;
use crate::game::room::{TILE, View};

/// How far below a plate's middle its emblem is, where no weight can hide it.
const BELOW: i32 = 17;
/// How far to the left it is instead if another plate is there: clear of the bunny's key.
const BESIDE: i32 = 28;

pub fn list<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    let (art, snapshot) = (scene.art, scene.snapshot);
    for (plate, &square) in scene.room.plates.iter().enumerate() {
        let (centre, weighted) = (middle(square), snapshot.plates >> plate & 1 != 0);
        let frame = 2 * snapshot.view as usize + usize::from(weighted);
        list.stamp(art.plate.frame(frame), centre);
        let on_plate = snapshot.view == View::Flat && !weighted;
        let below = square + Offset::new(0, TILE);
        let offset = match (on_plate, scene.room.plates.contains(&below)) {
            (true, _) => Offset::new(0, -1),
            (false, true) => Offset::new(-BESIDE, 0),
            (false, false) => Offset::new(0, BELOW),
        };
        list.stamp(emblem(art, plate, snapshot.plates), centre + offset);
    }
}
