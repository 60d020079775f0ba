//! Corks, which are drawn a tile at a time.

use crate::Side;
use crate::game::render::art::{Art, middle, stamp};
use crate::game::render::display_list::{DisplayList, Item};
use crate::game::render::scene::RoomScene;
use crate::game::room::{Area, BODY, Spot, TILE};
use crate::gfx::Canvas;

/// How far a cork's white fringe stands out from its tiles.
const FRINGE: i32 = 1;

pub fn list(scene: &RoomScene<'_, '_>, list: &mut DisplayList<'_>) {
    for (cork, figure) in scene.room.corks.iter().zip(&scene.snapshot.corks) {
        let tiles = Area::new(
            figure.at - euclid::vec2((TILE - BODY) / 2, 0),
            cork.area.size,
        );
        match figure.lost {
            None => list.put(tiles.inflate(FRINGE, FRINGE), Item::Cork),
            Some(_) => list.skip(),
        }
    }
}

pub fn draw(art: &Art<'_>, bounds: Area, canvas: &mut Canvas<'_>) {
    let tiles = bounds.inflate(-FRINGE, -FRINGE);
    for y in tiles.y_range().step_by(TILE as usize) {
        for x in tiles.x_range().step_by(TILE as usize) {
            let ends = [
                (Side::Left, x == tiles.min_x()),
                (Side::Right, x + TILE == tiles.max_x()),
                (Side::Top, y == tiles.min_y()),
                (Side::Bottom, y + TILE == tiles.max_y()),
            ];
            let sides = ends.map(|(side, ends)| usize::from(ends) << side as usize);
            stamp(
                canvas,
                art.cork.frame(sides.iter().sum()),
                middle(Spot::new(x, y)),
            );
        }
    }
}
