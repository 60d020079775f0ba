//! What the bunny, balls and beetles share: how they are placed, cast a shadow and fall down a pit.

use crate::game::render::art::{Mark, middle};
use crate::game::render::cast::corner;
use crate::game::render::display_list::{DisplayList, Item};
use crate::game::render::scene::RoomScene;
use crate::game::room::{BODY, Spot, TILE, View};
use crate::game::rules::{Fate, Figure, Snapshot};
use crate::gfx::Sprite;

/// Every ball and beetle, and the bunny.
pub fn all(snapshot: &Snapshot) -> impl Iterator<Item = &Figure> {
    let others = snapshot.balls.iter().chain(&snapshot.beetles);
    others.chain([&snapshot.bunny])
}

/// Lists a shadow under each body that is above a flat room's floor.
pub fn list_shadows<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    if scene.snapshot.view != View::Flat {
        return;
    }
    for body in all(scene.snapshot) {
        if body.height > 0 && body.lost.is_none() {
            let feet = body.at + euclid::vec2(BODY / 2, BODY - 3);
            list.stamp(scene.art.mark(Mark::Shadow, 0), feet);
        } else {
            list.skip();
        }
    }
}

/// Lists a body where it is, or sinking if it has fallen, or not at all if it was lost otherwise.
pub fn list<'a>(list: &mut DisplayList<'a>, sprite: Sprite<'a>, body: &Figure) {
    match body.lost {
        None => list_at(list, sprite, lifted(body)),
        Some((Fate::Fell, since)) => {
            // It is lost at the brink, so it slides to the middle of the pit's tile as it sinks.
            let (centre, since) = (body.at + euclid::vec2(BODY / 2, BODY / 2), i32::from(since));
            let slide = (middle(centre / TILE * TILE) - centre) * since.min(8) / 8;
            list_sunk(list, sprite, body.at + slide, since * since / 8);
        }
        Some(_) => list.skip(),
    }
}

/// The top left of a body's box, raised by its height above a flat room's floor.
pub fn lifted(body: &Figure) -> Spot {
    body.at - euclid::vec2(0, body.height.into())
}

/// Lists a body's frame with the top left of its box at `at`.
pub fn list_at<'a>(list: &mut DisplayList<'a>, sprite: Sprite<'a>, at: Spot) {
    list.sprite(sprite, corner(sprite, at));
}

/// Lists a body that is `depth` pixels down a hole, whose near edge hides that much of it.
fn list_sunk<'a>(list: &mut DisplayList<'a>, sprite: Sprite<'a>, at: Spot, depth: i32) {
    let top_left = corner(sprite, at) + euclid::vec2(0, depth);
    let mut bounds = sprite.bounds(top_left.x, top_left.y);
    bounds.size.height = bounds.height().min(at.y + BODY - 2 - bounds.min_y());
    match bounds.is_empty() {
        true => list.skip(),
        false => list.put(bounds, Item::Sprite(sprite, top_left)),
    }
}
