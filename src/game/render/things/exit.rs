//! The way out: a burrow, or the bell.

use crate::game::render::art::{middle, stamp};
use crate::game::render::display_list::DisplayList;
use crate::game::render::scene::{RoomScene, StaticScene};
use crate::gfx::Canvas;

pub fn paint(StaticScene { art, room, view }: StaticScene<'_>, canvas: &mut Canvas<'_>) {
    if !room.bell {
        stamp(canvas, art.burrow.frame(view as usize), middle(room.exit));
    }
}

pub fn list<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    const AT_REST: usize = 2;
    const SWING: [usize; 8] = [3, 4, 3, 2, 1, 0, 1, 2];
    if scene.room.bell {
        let swing = |since: u8| SWING[usize::from(since / 3) % SWING.len()];
        let frame = scene.snapshot.finished.map_or(AT_REST, swing);
        list.stamp(scene.art.bell.frame(frame), middle(scene.room.exit));
    }
}
