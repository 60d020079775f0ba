//! How each kind of thing in a room is drawn: one file for each kind.
//!
//! To draw a new kind, add its sheet to `art.rs`, write a file here with whichever of the three
//! functions of a [`Drawer`] it needs, and give it a row in [`MACHINES`] or [`BODIES`].

mod ball;
mod beetle;
mod bellows;
mod body;
mod bubble;
pub mod bunny;
mod coin;
mod cord;
pub mod cork;
mod emblem;
mod exit;
mod fall_line;
mod kicker;
mod lever;
pub mod mover;
mod mover_layout;
mod plate;
mod pump;
mod shot_path;
mod sleeper;
pub mod tank;
pub mod track;

use super::changes::Parts;
use super::dial;
use super::display_list::{DisplayList, GROUPS};
use super::scene::{RoomScene, StaticScene};
use crate::gfx::Canvas;

/// The functions that draw every thing of one kind.
struct Drawer {
    /// Lists the parts that can change. It must write the same number of items each time, until
    /// the scene's [setting](Parts::SETTING) changes.
    list: Option<for<'a> fn(&RoomScene<'_, 'a>, &mut DisplayList<'a>)>,
    /// The parts of the scene that `list` reads, besides the setting. It is called when one changes.
    /// A debug build calls it in every step, and checks that no more was needed.
    reads: Parts,
    /// Paints the parts that never change into the background.
    paint: Option<fn(StaticScene<'_>, &mut Canvas<'_>)>,
    /// Paints what is added to the background while the player holds B to see the works.
    paint_works: Option<fn(StaticScene<'_>, &mut Canvas<'_>)>,
}

const NOTHING: Drawer = Drawer {
    list: None,
    reads: Parts::CLOCK,
    paint: None,
    paint_works: None,
};

/// What is drawn behind the effects, from back to front.
#[rustfmt::skip]
const MACHINES: &[Drawer] = &[
    Drawer { list: Some(dial::list), reads: Parts::SHAFT.and(Parts::MOVERS), ..NOTHING },
    Drawer { list: Some(tank::list_water), reads: Parts::LEVELS, paint: Some(tank::paint), paint_works: Some(tank::paint_works) },
    Drawer { list: Some(tank::list_waves), ..NOTHING },
    Drawer { paint: Some(track::paint), paint_works: Some(track::paint_works), ..NOTHING },
    Drawer { list: Some(cord::list), reads: Parts::MOVERS, ..NOTHING },
    Drawer { list: Some(exit::list), reads: Parts::SETTING, paint: Some(exit::paint), ..NOTHING },
    Drawer { list: Some(sleeper::list), reads: Parts::BREATH, ..NOTHING },
    Drawer { list: Some(bellows::list), reads: Parts::SPRINGS, paint: Some(bellows::paint), paint_works: Some(bellows::paint_works) },
    Drawer { list: Some(kicker::list), reads: Parts::SPRINGS, paint: Some(kicker::paint), paint_works: Some(kicker::paint_works) },
    Drawer { list: Some(plate::list), reads: Parts::SETTING, ..NOTHING },
    Drawer { list: Some(pump::list), reads: Parts::LEVELS, ..NOTHING },
    Drawer { list: Some(mover::list), reads: Parts::MOVERS, ..NOTHING },
    Drawer { list: Some(lever::list), reads: Parts::SETTING, ..NOTHING },
    Drawer { list: Some(cork::list), reads: Parts::LOADS, ..NOTHING },
    Drawer { list: Some(fall_line::list), reads: Parts::BUNNY.and(Parts::LOADS).and(Parts::LEVELS), ..NOTHING },
];

/// What is drawn in front of the effects, from back to front. The bunny is taller than its box, so
/// it goes behind the smaller things, which its ears would otherwise hide.
#[rustfmt::skip]
const BODIES: &[Drawer] = &[
    Drawer { list: Some(body::list_shadows), reads: Parts::BUNNY.and(Parts::LOADS), ..NOTHING },
    Drawer { list: Some(ball::list_brackets), reads: Parts::BUNNY.and(Parts::LOADS).and(Parts::MOVERS), ..NOTHING },
    Drawer { list: Some(bubble::list), ..NOTHING },
    Drawer { list: Some(bunny::list), ..NOTHING },
    Drawer { list: Some(coin::list), reads: Parts::SPIN, ..NOTHING },
    Drawer { list: Some(ball::list), reads: Parts::LOADS, ..NOTHING },
    Drawer { list: Some(beetle::list), reads: Parts::BUNNY.and(Parts::LOADS), ..NOTHING },
    Drawer { list: Some(beetle::list_breath), ..NOTHING },
];

const _: () = assert!(MACHINES.len() + BODIES.len() <= GROUPS);

pub fn list_machines<'a>(scene: &RoomScene<'_, 'a>, changed: Parts, list: &mut DisplayList<'a>) {
    list_each(MACHINES, 0, scene, changed, list);
}

pub fn list_bodies<'a>(scene: &RoomScene<'_, 'a>, changed: Parts, list: &mut DisplayList<'a>) {
    list_each(BODIES, MACHINES.len(), scene, changed, list);
}

#[inline(never)]
fn list_each<'a>(
    drawers: &[Drawer],
    first_group: usize,
    scene: &RoomScene<'_, 'a>,
    changed: Parts,
    list: &mut DisplayList<'a>,
) {
    let all_stale = changed.has_any_of(Parts::SETTING);
    for (group, drawer) in (first_group..).zip(drawers) {
        if let Some(list_kind) = drawer.list {
            // A kind that the room does not have has no items.
            let is_stale = |items| all_stale || items > 0 && changed.has_any_of(drawer.reads);
            list.group(group, is_stale, |list| list_kind(scene, list));
        }
    }
}

/// Paints the still parts of everything, and the works if they are wanted.
pub fn paint(scene: StaticScene<'_>, works: bool, canvas: &mut Canvas<'_>) {
    for drawer in MACHINES.iter().chain(BODIES) {
        let painters = [drawer.paint_works.filter(|_| works), drawer.paint];
        for paint_kind in painters.into_iter().flatten() {
            paint_kind(scene, canvas);
        }
    }
}
