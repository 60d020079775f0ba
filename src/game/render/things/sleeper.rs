//! The rabbit asleep in the exit's doorway. In a room with a bell, only its snores are seen.

use crate::game::render::display_list::DisplayList;
use crate::game::render::scene::RoomScene;
use crate::game::room::TILE;
use crate::game::sleeper::{SleeperPose, WAKES, zeds_frame};
use crate::gfx::{SCREEN, Spot};

pub fn list<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    let RoomScene {
        art, room, clock, ..
    } = *scene;
    let doorstep = room.exit + euclid::vec2(TILE / 2, TILE);
    let awake_for = scene
        .snapshot
        .finished
        .and_then(|since| u16::from(since).checked_sub(WAKES));
    let (pose, height) = match awake_for {
        Some(frames) => SleeperPose::waking(frames.into()),
        None => (SleeperPose::breathing(clock), 0),
    };
    if room.bell {
        list.skip();
    } else {
        let feet = doorstep - euclid::vec2(0, height);
        list.sprite(art.sleeper.figure(pose), art.sleeper.corner(feet));
    }
    if pose.is_asleep() {
        let zeds = art.zeds.frame(zeds_frame(clock));
        // They rise from beside the sleeper's head, and must stay on the screen.
        let x = (doorstep.x + 11).min(SCREEN.width() - zeds.width());
        list.sprite(zeds, Spot::new(x, (doorstep.y - 42).max(0)));
    } else {
        list.skip();
    }
}
