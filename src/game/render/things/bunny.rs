//! The bunny: which of its frames shows, and where.

use super::{body, tank};
use crate::Side;
use crate::game::render::cast::{Act, corner};
use crate::game::render::display_list::{DisplayList, Item};
use crate::game::render::scene::RoomScene;
use crate::game::room::{BODY, Spot, TILE, View};
use crate::game::rules::{Fate, Pose};
use crate::gfx::Sprite;

/// Steps for which the bunny is still seen after it is crushed or stung.
pub const LINGER: u8 = 12;

pub fn list<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    let snapshot = scene.snapshot;
    let cast = scene.art.cast.with_key_at(snapshot.shaft.floor());
    let bunny = &snapshot.bunny;
    let act = |act| cast.act(act, 0).mirrored(bunny.facing == Side::Left);
    match (snapshot.finished, bunny.lost) {
        (Some(since), _) => list_leaving(scene, since.into(), list),
        (_, Some((Fate::Crushed, 0..LINGER))) => body::list_at(list, act(Act::Crushed), bunny.at),
        (_, Some((Fate::Stung, since @ 0..LINGER))) => {
            let at = bunny.at - euclid::vec2(0, leap_height(since.into(), 20, 14));
            body::list_at(list, act(Act::Stung), at);
        }
        (_, Some(_)) => body::list(list, act(Act::Stung), bunny),
        (None, None) => {
            let (view, pose) = (snapshot.view, snapshot.pose);
            let sprite = cast.bunny(view, pose, bunny.facing, bunny.stride, scene.clock);
            match waterline(scene) {
                Some(y) => return list_afloat(scene, sprite, y, list),
                None => body::list(list, sprite, bunny),
            }
        }
    }
    if !scene.room.tanks.is_empty() {
        list.skip(); // The place of its wake.
    }
}

/// The y at which the water meets the bunny, if it is paddling with its head out.
fn waterline(scene: &RoomScene<'_, '_>) -> Option<i32> {
    let snapshot = scene.snapshot;
    let feet = snapshot.bunny.at + euclid::vec2(BODY / 2, BODY - 1);
    match (snapshot.pose, snapshot.view) {
        (Pose::Paddle, View::Flat) => Some(feet.y - 4),
        (Pose::Paddle, View::Upright) => {
            tank::surface_over(scene, feet).filter(|&surface| surface > snapshot.bunny.at.y)
        }
        _ => None,
    }
}

/// Lists as much of the bunny as is above the water, bobbing, and the ring of water round it.
#[cold]
#[inline(never)]
fn list_afloat<'a>(
    scene: &RoomScene<'_, 'a>,
    sprite: Sprite<'a>,
    waterline: i32,
    list: &mut DisplayList<'a>,
) {
    let (at, beat) = (scene.snapshot.bunny.at, scene.clock as usize / 10 % 4);
    let top_left = corner(sprite, at) - euclid::vec2(0, [1, 2, 2, 1][beat]);
    let mut bounds = sprite.bounds(top_left.x, top_left.y);
    bounds.size.height = bounds.height().min(waterline + 2 - bounds.min_y());
    list.put(bounds, Item::Sprite(sprite, top_left));
    list.stamp(
        scene.art.wake.frame(beat),
        Spot::new(at.x + BODY / 2, waterline),
    );
}

/// The bunny hops for joy and goes into the burrow. At the bell it goes on hopping.
#[cold]
#[inline(never)]
fn list_leaving<'a>(scene: &RoomScene<'_, 'a>, since: i32, list: &mut DisplayList<'a>) {
    const HOP: i32 = 14;
    let (cast, from) = (&scene.art.cast, scene.snapshot.bunny.at);
    let cheer = cast.act(Act::Cheer, 0);
    let door = scene.room.exit + euclid::vec2((TILE - BODY) / 2, TILE - BODY);
    if scene.room.bell {
        let at = from - euclid::vec2(0, leap_height(since % 20, 20, 8));
        body::list_at(list, cheer, at);
    } else if since < HOP {
        let at = from + (door - from) * since / HOP - euclid::vec2(0, leap_height(since, HOP, 9));
        body::list_at(list, cheer, at);
    } else {
        match (since - HOP) as usize / 4 {
            nth @ 0..4 => body::list_at(list, cast.act(Act::Leave, nth), door),
            _ => list.skip(),
        }
    }
}

/// The height, after `since` steps, of a leap that lasts `steps` and peaks at `peak` pixels.
fn leap_height(since: i32, steps: i32, peak: i32) -> i32 {
    4 * peak * since * (steps - since) / (steps * steps)
}
