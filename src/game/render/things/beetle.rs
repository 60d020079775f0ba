//! Beetles. Each watches the bunny, which shows the way that it will walk.

use super::{body, tank};
use crate::Side;
use crate::game::render::display_list::DisplayList;
use crate::game::render::scene::RoomScene;
use crate::game::room::{BODY, View};

/// The first of four frames of the `wake` sheet.
const BREATH: usize = 4;

pub fn list<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    for beetle in &scene.snapshot.beetles {
        let way = scene.snapshot.bunny.at - beetle.at;
        let facing = match scene.snapshot.view {
            _ if beetle.lost.is_some() => beetle.facing,
            View::Flat if way.y.abs() > way.x.abs() => {
                [Side::Top, Side::Bottom][usize::from(way.y > 0)]
            }
            _ if way.x == 0 => beetle.facing,
            _ => [Side::Left, Side::Right][usize::from(way.x > 0)],
        };
        let walk = match (scene.snapshot.view, facing) {
            (View::Upright, _) => 0,
            (View::Flat, Side::Left | Side::Right) => 1,
            (View::Flat, Side::Top) => 2,
            (View::Flat, Side::Bottom) => 3,
        };
        let sprite = scene
            .art
            .beetle
            .frame(4 * walk + usize::from(beetle.stride % 4));
        body::list(list, sprite.mirrored(facing == Side::Left), beetle);
    }
}

/// Lists the bubbles that rise from each beetle that is sitting out a flood.
pub fn list_breath<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    if scene.room.tanks.is_empty() {
        return;
    }
    for beetle in &scene.snapshot.beetles {
        let middle = beetle.at + euclid::vec2(BODY / 2, BODY / 2);
        if beetle.lost.is_none() && tank::surface_over(scene, middle).is_some() {
            let frame = scene.art.wake.frame(BREATH + scene.clock as usize / 10 % 4);
            list.stamp(frame, middle - euclid::vec2(0, BODY));
        } else {
            list.skip();
        }
    }
}
