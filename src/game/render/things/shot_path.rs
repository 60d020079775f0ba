//! Where a kicker throws a ball if nothing but terrain is in the way.
//!
//! This is a sketch for the works, far cheaper than playing the shot: it tests a few points rather
//! than sweeping a box. A test holds it to what the rules do with every kicker of the campaign.

use crate::game::render::art::{Offset, middle, toward};
use crate::game::render::terrain::{fills, is_ramp, is_solid_at, terrain_under};
use crate::game::room::{BODY, Kicker, Room, Spot, TILE, Terrain, View};
use crate::{Fixed, Point, Side, Tuning, point};

const RADIUS: i32 = BODY / 2;
/// More steps than any shot spends within a room.
const MOST_STEPS: usize = 160;
/// How far a flat shot is moved at a time.
const STRIDE: i32 = 5;

/// Calls `visit` with points on the path of the ball's middle, and returns the last of them. The
/// path ends at the first thing that the ball hits, or at its peak if it goes straight up.
pub fn trace(room: &Room, kicker: &Kicker, view: View, visit: &mut dyn FnMut(Spot)) -> Spot {
    match view {
        View::Upright => trace_upright(room, kicker, visit),
        View::Flat => trace_flat(room, kicker, visit),
    }
}

fn pixel(at: Point) -> Spot {
    Spot::new(at.x.round(), at.y.round())
}

fn trace_upright(room: &Room, kicker: &Kicker, visit: &mut dyn FnMut(Spot)) -> Spot {
    let Tuning {
        gravity, max_fall, ..
    } = Tuning::DEFAULT;
    let start = kicker.spot + Offset::new(TILE / 2, TILE - RADIUS);
    let (mut at, mut velocity) = (point(start.x, start.y), kicker.kick);
    for _ in 0..MOST_STEPS {
        velocity.y = (velocity.y + gravity).min(max_fall);
        let (from, to) = (pixel(at), pixel(at + velocity));
        let rising = velocity.y < Fixed::ZERO;
        let side = Spot::new(to.x + RADIUS * velocity.x.signum(), from.y);
        let feet = Spot::new(from.x, to.y + RADIUS);
        let enters_row = (from.y + RADIUS - 1) / TILE != feet.y / TILE;
        let on_ledge = enters_row && terrain_under(room, feet) == Terrain::Ledge;
        let straight_up = kicker.kick.x == Fixed::ZERO && kicker.kick.y < Fixed::ZERO;
        let head = Spot::new(from.x, to.y - RADIUS);
        if is_solid_at(room, side)
            || if rising {
                is_solid_at(room, head)
            } else {
                straight_up
            }
        {
            break;
        }
        if !rising && (on_ledge || is_solid_at(room, feet)) {
            // A shot that has not left the ground skims along it for its range.
            let skims = from.y == start.y && kicker.kick.y == Fixed::ZERO;
            if !skims || velocity.x == Fixed::ZERO || (from.x - start.x).abs() >= kicker.range {
                break;
            }
            velocity.y = Fixed::ZERO;
        }
        at += velocity;
        visit(pixel(at));
    }
    pixel(at)
}

fn trace_flat(room: &Room, kicker: &Kicker, visit: &mut dyn FnMut(Spot)) -> Spot {
    let start = middle(kicker.spot);
    let speed = kicker.kick.x.abs().max(kicker.kick.y.abs());
    if speed < Fixed::ONE {
        return start;
    }
    // A range is measured along the axis on which the shot is faster.
    let mut way = kicker.kick.map(|part| part / speed);
    let (mut at, mut left) = (point(start.x, start.y), kicker.range);
    for _ in 0..MOST_STEPS {
        let nose = pixel(at + way * Fixed::new(RADIUS + 2));
        let straight = Side::ALL
            .into_iter()
            .find(|side| side.toward(Fixed::ONE) == way);
        let turned = straight.and_then(|heading| {
            let to_middle = (middle(nose / TILE * TILE) - pixel(at)).dot(toward(heading));
            Some((turn(terrain_under(room, nose), heading)?, to_middle))
        });
        // A ramp takes a straight shot on to its own middle, and sends it off square from there.
        let (next_way, distance) = match turned {
            Some((side, to_middle)) => (side.toward(Fixed::ONE), to_middle),
            None if is_solid_at(room, nose) => break,
            None => (way, STRIDE),
        };
        at += way * Fixed::new(distance.min(left));
        (way, left) = (next_way, left - distance);
        visit(pixel(at));
        if left <= 0 {
            break;
        }
        // The ball's box slides along the slope, which cuts the corner by the box's width.
        left += BODY * i32::from(turned.is_some());
    }
    pixel(at)
}

/// The way that a shot leaves a ramp, if it meets the ramp's slope.
fn turn(terrain: Terrain, heading: Side) -> Option<Side> {
    let meets_slope = is_ramp(terrain) && fills(terrain, heading);
    let is_way_out = |&side: &Side| side.axis() != heading.axis() && !fills(terrain, side);
    Side::ALL
        .into_iter()
        .find(is_way_out)
        .filter(|_| meets_slope)
}
