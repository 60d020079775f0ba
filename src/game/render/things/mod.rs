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

use super::display_list::DisplayList;
use super::scene::{RoomScene, StaticScene};
use crate::gfx::Canvas;

/// The functions that draw every thing of one kind.
struct Drawer {
    /// Lists the parts that can change. It is called every step, and should write the same number
    /// of items each time.
    list: Option<for<'a> fn(&RoomScene<'_, 'a>, &mut DisplayList<'a>)>,
    /// Paints the parts that never change into the background.
    paint: Option<fn(StaticScene<'_>, &mut Canvas<'_>)>,
    /// Paints what is added to the background while the player holds B to see the works.
    paint_works: Option<fn(StaticScene<'_>, &mut Canvas<'_>)>,
}

const NOTHING: Drawer = Drawer {
    list: None,
    paint: None,
    paint_works: None,
};

/// What is drawn behind the effects, from back to front.
#[rustfmt::skip]
const MACHINES: &[Drawer] = &[
    Drawer { list: Some(tank::list_water), paint: Some(tank::paint), paint_works: Some(tank::paint_works) },
    Drawer { list: None, paint: Some(track::paint), paint_works: Some(track::paint_works) },
    Drawer { list: Some(cord::list), ..NOTHING },
    Drawer { list: Some(exit::list), paint: Some(exit::paint), ..NOTHING },
    Drawer { list: Some(sleeper::list), ..NOTHING },
    Drawer { list: Some(bellows::list), paint: Some(bellows::paint), paint_works: Some(bellows::paint_works) },
    Drawer { list: Some(kicker::list), paint: Some(kicker::paint), paint_works: Some(kicker::paint_works) },
    Drawer { list: Some(plate::list), ..NOTHING },
    Drawer { list: Some(pump::list), ..NOTHING },
    Drawer { list: Some(mover::list), ..NOTHING },
    Drawer { list: Some(tank::list_waves), ..NOTHING },
    Drawer { list: Some(lever::list), ..NOTHING },
    Drawer { list: Some(cork::list), ..NOTHING },
    Drawer { list: Some(fall_line::list), ..NOTHING },
];

/// What is drawn in front of the effects, from back to front. The bunny is taller than its box, so
/// it goes behind the smaller things, which its ears would otherwise hide.
#[rustfmt::skip]
const BODIES: &[Drawer] = &[
    Drawer { list: Some(body::list_shadows), ..NOTHING },
    Drawer { list: Some(ball::list_brackets), ..NOTHING },
    Drawer { list: Some(bubble::list), ..NOTHING },
    Drawer { list: Some(bunny::list), ..NOTHING },
    Drawer { list: Some(coin::list), ..NOTHING },
    Drawer { list: Some(ball::list), ..NOTHING },
    Drawer { list: Some(beetle::list), ..NOTHING },
    Drawer { list: Some(beetle::list_breath), ..NOTHING },
];

pub fn list_machines<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    list_each(MACHINES, scene, list);
}

pub fn list_bodies<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    list_each(BODIES, scene, list);
}

fn list_each<'a>(drawers: &[Drawer], scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    for list_kind in drawers.iter().filter_map(|drawer| drawer.list) {
        list_kind(scene, list);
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
