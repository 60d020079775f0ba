//! With the works, in a room that can tip and is seen from above: where each body would come down
//! on the terrain if the room tipped now, or where the bunny would float.

use super::{body, tank};
use crate::Axis;
use crate::game::render::art::{Mark, Offset};
use crate::game::render::display_list::{DisplayList, Item};
use crate::game::render::scene::RoomScene;
use crate::game::render::terrain::{is_ramp, is_solid_at, terrain_under};
use crate::game::room::{BODY, Room, Spot, TILE, Terrain, View};
use crate::gfx::area;

pub fn list<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    if scene.room.levers.is_empty() {
        return;
    }
    let shown = scene.snapshot.show_works && scene.snapshot.view == View::Flat;
    for body in body::all(scene.snapshot) {
        let feet = body.at + Offset::new(BODY / 2, BODY);
        let fall = match shown && body.lost.is_none() {
            true => floor_below(scene.room, feet) - feet.y,
            false => 0,
        };
        let is_bunny = core::ptr::eq(body, &scene.snapshot.bunny);
        let fall = match shown && is_bunny && body.lost.is_none() {
            true => afloat(scene, feet + Offset::new(0, fall)) - feet.y,
            false => fall,
        };
        if fall.abs() > BODY {
            let top = feet.y + fall.min(0);
            let line = area(feet.x - 1, top, 3, fall.abs() - BODY);
            list.put(line, Item::Line(Axis::Y));
            let landing = feet + Offset::new(0, fall - BODY / 2);
            list.stamp(scene.art.mark(Mark::Target, 0), landing);
        } else {
            list.skip();
            list.skip();
        }
    }
}

/// The y at which the bunny's feet come to rest, if without water they would be at `feet`. It
/// floats half under, unless a ceiling stops it.
fn afloat(scene: &RoomScene<'_, '_>, feet: Spot) -> i32 {
    let Some(surface) = tank::surface_over(scene, feet - Offset::new(0, BODY / 2)) else {
        return feet.y;
    };
    let is_ceiling = |&y: &i32| is_solid_at(scene.room, Spot::new(feet.x, y - 1));
    let mut tile_tops = (0..=(feet.y - BODY) / TILE).rev().map(|row| row * TILE);
    let ceiling = tile_tops.find(is_ceiling).unwrap_or(0);
    (surface + BODY / 2).max(ceiling + BODY)
}

/// The y of the first floor under any part of a body whose feet are at `feet`. A ramp counts as a
/// floor halfway up its tile.
fn floor_below(room: &Room, feet: Spot) -> i32 {
    let bears = |y: i32| {
        [feet.x - BODY / 2, feet.x + BODY / 2 - 1]
            .into_iter()
            .any(|x| {
                let at = Spot::new(x, y);
                match terrain_under(room, at) {
                    Terrain::Ledge => y % TILE == 0,
                    terrain => is_solid_at(room, at) || is_ramp(terrain) && y % TILE != 0,
                }
            })
    };
    // The search ends, because there is earth beyond the room's edge.
    let first = (feet.y + TILE / 2 - 1) / (TILE / 2);
    let mut levels = (first..).map(|half_tiles| half_tiles * TILE / 2);
    levels.find(|&y| bears(y)).unwrap_or(feet.y)
}
