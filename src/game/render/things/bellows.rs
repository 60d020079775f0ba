//! Bellows. The bubble that swells on the pipe shows how far one is wound.

use super::emblem::BadgeRow;
use crate::game::render::art::{Mark, middle, stamp, toward};
use crate::game::render::display_list::DisplayList;
use crate::game::render::scene::{RoomScene, StaticScene};
use crate::game::render::terrain::is_solid_at;
use crate::game::room::{Bellows, TILE};
use crate::gfx::{Canvas, SCREEN};

/// Frames of filling, for each side that a bellows can face.
const LEVELS: usize = 8;
/// The distance between the marks on a bubble's path.
const PATH_PITCH: usize = 11;

pub fn list<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    for (bellows, spring) in scene.room.bellows.iter().zip(&scene.snapshot.bellows) {
        let frame = LEVELS * bellows.toward as usize + usize::from(spring.wound) * LEVELS / 256;
        list.stamp(scene.art.bellows.frame(frame), middle(bellows.spot));
        badges(bellows).list_emblems(scene, list);
    }
}

pub fn badges(bellows: &Bellows) -> BadgeRow {
    let across = toward(bellows.toward).yx().abs();
    BadgeRow::beside(bellows.drive, middle(bellows.spot), across, TILE / 2 - 2)
}

pub fn paint(StaticScene { art, room, .. }: StaticScene<'_>, canvas: &mut Canvas<'_>) {
    for bellows in &room.bellows {
        badges(bellows).draw_stalk(canvas);
        badges(bellows).draw_backward(art, canvas);
    }
}

/// Marks the line that each bellows' bubbles drift along, as far as the first wall.
pub fn paint_works(StaticScene { art, room, .. }: StaticScene<'_>, canvas: &mut Canvas<'_>) {
    for bellows in &room.bellows {
        let ahead = |distance| middle(bellows.spot) + toward(bellows.toward) * distance;
        let path = (2 * TILE..SCREEN.width()).step_by(PATH_PITCH).map(ahead);
        for at in path.take_while(|&at| !is_solid_at(room, at)) {
            stamp(canvas, art.mark(Mark::BubbleDot, 0), at);
        }
    }
}
