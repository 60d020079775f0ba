//! Balls, which players know as marbles.
//!
//! A ball is round but collides as a box, so upright it can rest on nothing but a corner of that
//! box. To keep it from seeming to float, it is drawn lower on a ramp, and on a small bracket where
//! it overhangs an edge or another ball.

use super::body;
use crate::Side;
use crate::game::render::display_list::DisplayList;
use crate::game::render::scene::RoomScene;
use crate::game::render::terrain::fills;
use crate::game::render::terrain::{is_solid_at, terrain_under};
use crate::game::room::{BODY, Spot, TILE, Terrain, View};
use crate::game::rules::Figure;

const RADIUS: i32 = BODY / 2;
/// The gap under a ball whose box touches a 45° ramp with its corner.
const RAMP_GAP: i32 = 4;
/// How far in from the sides of its box a ball's top is level enough to bear another.
const SHOULDER: i32 = 4;

pub fn list<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    let upright = scene.snapshot.view == View::Upright;
    for ball in &scene.snapshot.balls {
        // It turns by a sixteenth for every 3 px, which is about a sixteenth of its girth.
        let rolled = ball.at.x + if upright { 0 } else { ball.at.y };
        let drop = if upright {
            drop_onto_ramp(scene, ball)
        } else {
            0
        };
        let at = ball.at + euclid::vec2(0, drop);
        let sprite = scene.art.cast.ball((rolled / 3) as u8);
        body::list(list, sprite, &Figure { at, ..*ball });
    }
}

pub fn list_brackets<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    let upright = scene.snapshot.view == View::Upright;
    for ball in &scene.snapshot.balls {
        match (upright && ball.resting)
            .then(|| overhang(scene, ball))
            .flatten()
        {
            Some((edge, reach)) => {
                let frame = (reach.abs() - 1) as usize;
                let bracket = scene.art.bracket.frame(frame).mirrored(reach < 0);
                list.stamp(bracket, Spot::new(edge, ball.at.y + BODY));
            }
            None => list.skip(),
        }
    }
}

/// How much lower to draw a ball, if one corner of its box is on a ramp.
fn drop_onto_ramp(scene: &RoomScene<'_, '_>, ball: &Figure) -> i32 {
    let below = |x: i32, depth: i32| ball.at + euclid::vec2(x, BODY + depth);
    let on_ramp = |x: i32| {
        let terrain = terrain_under(scene.room, below(x, 1));
        matches!(terrain, Terrain::RampBottomLeft | Terrain::RampBottomRight)
            && is_solid_at(scene.room, below(x, 1))
    };
    if !on_ramp(0) && !on_ramp(BODY - 1) {
        return 0;
    }
    let floor = (0..RAMP_GAP).find(|&depth| is_solid_at(scene.room, below(RADIUS, depth)));
    floor.unwrap_or(RAMP_GAP)
}

/// If a ball's middle is beyond what it rests on: the x of the nearest edge of that support, and
/// how far to the right of it the middle is.
fn overhang(scene: &RoomScene<'_, '_>, ball: &Figure) -> Option<(i32, i32)> {
    let (room, snapshot) = (scene.room, scene.snapshot);
    let (left, middle, bottom) = (ball.at.x, ball.at.x + RADIUS, ball.at.y + BODY);
    let mut nearest: Option<(i32, i32)> = None;
    // Takes in a support's top left and width, and how much of each end is not level.
    let mut consider = |top_left: Spot, width: i32, shoulder: i32| {
        let (start, end) = (top_left.x, top_left.x + width);
        if (top_left.y - bottom).abs() <= 1 && start <= left + BODY && left <= end {
            let edge = middle.max(start + shoulder).min(end - shoulder);
            if nearest.is_none_or(|(_, reach)| (middle - edge).abs() < reach.abs()) {
                nearest = Some((edge, middle - edge));
            }
        }
    };
    for x in [left - 1, left + BODY] {
        let square = Spot::new(x, bottom + 1) / TILE * TILE;
        let terrain = terrain_under(room, square);
        if terrain == Terrain::Ledge || fills(terrain, Side::Top) {
            consider(square, TILE, 0);
        }
    }
    for (mover, state) in room.movers.iter().zip(&snapshot.movers) {
        consider(state.at, mover.area.width(), 0);
    }
    for (cork, figure) in room.corks.iter().zip(&snapshot.corks) {
        if figure.lost.is_none() {
            consider(figure.at, cork.body().width(), 0);
        }
    }
    for other in body::all(snapshot).filter(|other| other.lost.is_none()) {
        consider(other.at, BODY, SHOULDER);
    }
    nearest.filter(|&(_, reach)| reach != 0)
}
