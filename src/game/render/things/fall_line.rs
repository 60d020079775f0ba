//! With the works, in a room that can tip and is seen from above: where each body would come down
//! on the terrain if the room tipped now.

use super::body;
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
        if fall > BODY {
            list.put(
                area(feet.x - 1, feet.y, 3, fall - BODY),
                Item::Line(Axis::Y),
            );
            let landing = feet + Offset::new(0, fall - BODY / 2);
            list.stamp(scene.art.mark(Mark::Target, 0), landing);
        } else {
            list.skip();
            list.skip();
        }
    }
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
