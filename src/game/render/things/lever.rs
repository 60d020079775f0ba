//! The levers that tip a room. Each leans one way in one view, and the other way in the other.

use crate::game::render::art::middle;
use crate::game::render::display_list::DisplayList;
use crate::game::render::scene::RoomScene;

pub fn list<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    for &square in &scene.room.levers {
        let sprite = scene.art.lever.frame(scene.snapshot.view as usize);
        list.stamp(sprite, middle(square));
    }
}
