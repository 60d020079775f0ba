//! Kickers, which players know as springs. Each has an arrow that shows which way it fires. The
//! arrow fills as the spring winds, and is full only as it fires.

use super::emblem::BadgeRow;
use super::shot_path;
use crate::Fixed;
use crate::game::render::art::{Mark, Offset, middle, stamp};
use crate::game::render::display_list::DisplayList;
use crate::game::render::scene::{RoomScene, StaticScene};
use crate::game::room::{Kicker, View};
use crate::game::rules::Spring;
use crate::gfx::Canvas;

/// A row of the `kicker` sheet has this many frames of winding, and then two of firing.
const WINDING: usize = 6;
/// A row of the `gauge` sheet has this many frames of filling, and then a full one.
const FILLING: usize = 8;
/// Steps for which a kicker is seen to fire.
const FIRING: u8 = 9;
/// The length of an [`aim`].
const UNIT: i32 = 256;
/// The distance between the dots on a shot's path.
const PATH_PITCH: i32 = 9;

pub fn list<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    let (art, view) = (scene.art, scene.snapshot.view);
    for (kicker, &spring) in scene.room.kickers.iter().zip(&scene.snapshot.kickers) {
        let (centre, aim) = (middle(kicker.spot), aim(kicker));
        let way = sixteenths(aim);
        let row = match view {
            View::Upright => {
                let lean = usize::from(aim.x >= 0) + usize::from(aim.x > 0);
                lean + 3 * usize::from(aim.y > 0)
            }
            View::Flat => 6 + way.div_ceil(2) % 8,
        };
        list.stamp(
            art.kicker.frame(row * (WINDING + 2) + coil_frame(spring)),
            centre,
        );
        // An arrow that points up starts farther out, to clear the bunny's ears.
        let distance = 24 - 10 * aim.y.min(0) / UNIT;
        let gauge = art.gauge.frame(way * (FILLING + 1) + gauge_frame(spring));
        list.stamp(gauge, centre + aim * distance / UNIT);
        if kicker.drive.plates != 0 {
            badges(kicker, view).list_emblems(scene, list);
        }
    }
}

fn coil_frame(spring: Spring) -> usize {
    match spring.since {
        0..5 => WINDING,
        5..FIRING => WINDING + 1,
        _ => (usize::from(spring.wound) * WINDING / 256).max(usize::from(spring.wound > 8)),
    }
}

fn gauge_frame(spring: Spring) -> usize {
    match spring.since {
        0..FIRING => FILLING,
        _ => usize::from(spring.wound) * FILLING / 256,
    }
}

/// The direction that a kicker fires in.
fn aim(kicker: &Kicker) -> Offset {
    let parts = [kicker.kick.x, kicker.kick.y];
    let [x, y] = parts.map(|part| (part.to_bits() >> 8).clamp(-8192, 8192));
    Offset::new(x, y) * UNIT / (x * x + y * y).isqrt().max(1)
}

/// An aim as the nearest sixteenth of a turn, clockwise from the right. A slight lean is
/// rounded away from the axis, so that only a straight throw has a straight arrow.
fn sixteenths(aim: Offset) -> usize {
    // The sines of the angles halfway between one sixteenth and the next, times `UNIT`.
    const SINES: [i32; 4] = [50, 142, 213, 251];
    let steepness = SINES.iter().filter(|&&sine| aim.y.abs() > sine).count();
    let steepness = steepness.clamp(usize::from(aim.y != 0), 4 - usize::from(aim.x != 0));
    let below = if aim.x < 0 { 8 - steepness } else { steepness };
    if aim.y < 0 { (16 - below) % 16 } else { below }
}

/// A kicker's badges, which stand to one side of its coil.
pub fn badges(kicker: &Kicker, view: View) -> BadgeRow {
    let sideways = aim(kicker).y.abs() < UNIT / 2;
    let along = match view == View::Flat && sideways {
        true => Offset::new(0, 1),
        false => Offset::new(if kicker.kick.x > Fixed::ZERO { -1 } else { 1 }, 0),
    };
    let (coil, half_width) = match view {
        View::Upright => (middle(kicker.spot) + Offset::new(0, 2), 9),
        View::Flat => (middle(kicker.spot) - aim(kicker) * 18 / UNIT, 6),
    };
    BadgeRow::beside(kicker.drive, coil, along, half_width)
}

pub fn paint(StaticScene { art, room, view }: StaticScene<'_>, canvas: &mut Canvas<'_>) {
    for kicker in &room.kickers {
        badges(kicker, view).draw_stalk(canvas);
        badges(kicker, view).draw_backward(art, canvas);
    }
}

/// Dots the path of each kicker's shot, and rings its end.
pub fn paint_works(StaticScene { art, room, view }: StaticScene<'_>, canvas: &mut Canvas<'_>) {
    let visible = canvas.clip().inflate(4, 4);
    for kicker in &room.kickers {
        let mut last_dot = middle(kicker.spot);
        let end = shot_path::trace(room, kicker, view, &mut |at| {
            if (at - last_dot).square_length() >= PATH_PITCH * PATH_PITCH {
                last_dot = at;
                if visible.contains(at) {
                    stamp(canvas, art.mark(Mark::ShotDot, 0), at);
                }
            }
        });
        stamp(canvas, art.mark(Mark::Target, 0), end);
    }
}
