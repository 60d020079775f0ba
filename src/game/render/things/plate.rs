//! Plates, each with the emblem that its machines wear too.

use super::emblem::emblem;
use crate::Side;
use crate::game::render::art::{Offset, middle, toward};
use crate::game::render::display_list::DisplayList;
use crate::game::render::scene::Scene;
use crate::game::render::terrain::terrain_under;
use crate::game::room::{Room, Spot, TILE, Terrain, View};

/// How far from a plate's middle its emblem is, when it is not on the plate.
const BESIDE: i32 = 17;

pub fn list<'a>(scene: &Scene<'_, 'a>, list: &mut DisplayList<'a>) {
    let (art, snapshot) = (scene.art, scene.snapshot);
    for (plate, &square) in scene.room.plates.iter().enumerate() {
        let (centre, weighted) = (middle(square), snapshot.plates >> plate & 1 != 0);
        let frame = 2 * snapshot.view as usize + usize::from(weighted);
        list.stamp(art.plate.frame(frame), centre);
        // The emblem is never where a weight would hide it.
        let offset = match snapshot.view {
            View::Upright => Offset::new(0, BESIDE),
            View::Flat if weighted => toward(spare_side(scene.room, centre)) * BESIDE,
            View::Flat => Offset::new(0, -2),
        };
        list.stamp(emblem(art, plate, snapshot.plates), centre + offset);
    }
}

/// A side of a plate where nothing can stand, or else its front. Behind it are the bunny's ears.
fn spare_side(room: &Room, centre: Spot) -> Side {
    let is_spare = |&side: &Side| {
        let terrain = terrain_under(room, centre + toward(side) * TILE);
        matches!(terrain, Terrain::Earth | Terrain::Pit)
    };
    let sides = [Side::Bottom, Side::Right, Side::Left];
    sides.into_iter().find(is_spare).unwrap_or(Side::Bottom)
}
