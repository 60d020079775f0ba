//! The coin.

use super::body;
use crate::game::render::display_list::DisplayList;
use crate::game::render::scene::RoomScene;

pub fn list<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    match scene.room.coin.filter(|_| scene.snapshot.coin) {
        Some(square) => {
            let sprite = scene.art.cast.coin(scene.clock);
            body::list_at(list, sprite, square + euclid::vec2(2, 2));
        }
        None if scene.room.coin.is_some() => list.skip(),
        None => {}
    }
}
