//! Beetles. Each watches the bunny, which shows the way that it will walk.

use super::body;
use crate::Side;
use crate::game::render::display_list::DisplayList;
use crate::game::render::scene::RoomScene;
use crate::game::room::View;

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
