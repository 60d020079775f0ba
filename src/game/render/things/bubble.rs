//! Bubbles that have left their bellows.

use super::body;
use crate::game::render::display_list::DisplayList;
use crate::game::render::scene::RoomScene;
use crate::game::room::BODY;

pub fn list<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    let (cast, snapshot) = (&scene.art.cast, scene.snapshot);
    for &at in &snapshot.bubbles {
        let (sprite, at) = match body::all(snapshot).find(|body| body.at == at) {
            Some(cargo) => (
                cast.full_bubble(scene.clock),
                body::lifted(cargo) - euclid::vec2(0, 2),
            ),
            None => (cast.bubble(scene.clock), at),
        };
        list.stamp(sprite, at + euclid::vec2(BODY / 2, BODY / 2));
    }
    for _ in snapshot.bubbles.len()..scene.room.bellows.len() {
        list.skip();
    }
}
