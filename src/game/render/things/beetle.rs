//! Beetles.

use super::body;
use crate::Side;
use crate::game::render::display_list::DisplayList;
use crate::game::render::scene::Scene;
use crate::game::room::View;

pub fn list<'a>(scene: &Scene<'_, 'a>, list: &mut DisplayList<'a>) {
    for beetle in &scene.snapshot.beetles {
        let walk = match (scene.snapshot.view, beetle.facing) {
            (View::Upright, _) => 0,
            (View::Flat, Side::Left | Side::Right) => 1,
            (View::Flat, Side::Top) => 2,
            (View::Flat, Side::Bottom) => 3,
        };
        let sprite = scene
            .art
            .beetle
            .frame(4 * walk + usize::from(beetle.stride % 4));
        body::list(list, sprite.mirrored(beetle.facing == Side::Left), beetle);
    }
}
