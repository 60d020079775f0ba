//! The tracks that movers run along. A dot stands for a click of the shaft, so a fast mover's are
//! far apart. A mover that returns has a loop. With the works, a dashed box shows each end.

use super::mover_layout::{DECK_THICKNESS, track_offset};
use crate::game::render::art::{DASHES, Mark, Offset, stamp, toward};
use crate::game::render::scene::StaticScene;
use crate::game::render::terrain::terrain_under;
use crate::game::room::{Area, Mover, Room, Spot, TILE, Terrain, View};
use crate::gfx::{Canvas, Ink, Paint, Sprite, area};
use crate::{Axis, Side};

/// Degrees of the shaft between a track's dots.
const DEGREES_A_DOT: i32 = 30;
/// The least and the most pixels between them.
const PITCH: (i32, i32) = (7, 14);
/// How far each side of a loop is from its middle.
const LANE: i32 = 4;
/// How far the backdrop is kept from a line of dots.
const CLEARANCE: i32 = 7;
/// How far a mark reaches from its middle.
const MARGIN: i32 = 12;

/// A mover's box at the far end of its track.
fn far_end(mover: &Mover) -> Area {
    mover.area.translate(toward(mover.toward) * mover.travel)
}

/// All that a mover passes over.
pub fn swept_area(mover: &Mover) -> Area {
    mover.area.union(&far_end(mover))
}

pub fn paint(scene: StaticScene<'_>, canvas: &mut Canvas<'_>) {
    for mover in &scene.room.movers {
        if swept_area(mover)
            .inflate(MARGIN, MARGIN)
            .intersects(&canvas.clip())
        {
            paint_track(scene, mover, canvas);
        }
    }
}

/// The box round a mover's track, out to `clearance` from its dots.
pub fn band(mover: &Mover, view: View, clearance: i32) -> Area {
    let reach = clearance + LANE * i32::from(mover.returns);
    Area::from_points(ends(mover, view)).inflate(reach, reach)
}

/// Whitens the backdrop along each track, whose dots would be lost in its greys.
pub fn clear_backdrop(StaticScene { room, view, .. }: StaticScene<'_>, canvas: &mut Canvas<'_>) {
    for mover in &room.movers {
        let band = band(mover, view, CLEARANCE);
        if band.intersects(&canvas.clip()) {
            canvas.rounded(band, CLEARANCE, Paint::WHITE);
        }
    }
}

/// The left or top end of a mover's track, and then the other.
fn ends(mover: &Mover, view: View) -> [Spot; 2] {
    let reach = swept_area(mover).inflate(-2, -2);
    let centre = mover.area.center() + track_offset(mover, view);
    let level = match mover.ledge && view == View::Upright {
        true => mover.area.min_y() + DECK_THICKNESS / 2,
        false => centre.y,
    };
    match mover.toward.axis() {
        Axis::X => [reach.min_x(), reach.max_x()].map(|x| Spot::new(x, level)),
        Axis::Y => [reach.min_y(), reach.max_y()].map(|y| Spot::new(centre.x, y)),
    }
}

pub fn paint_track(
    StaticScene { art, room, view }: StaticScene<'_>,
    mover: &Mover,
    canvas: &mut Canvas<'_>,
) {
    let (axis, [from, to]) = (mover.toward.axis(), ends(mover, view));
    let across = toward(mover.toward).yx().abs();

    let is_dark = |at| view == View::Flat && terrain_under(room, at) == Terrain::Pit;
    let visible = canvas.clip().inflate(MARGIN, MARGIN);
    let mark = |canvas: &mut Canvas<'_>, sprite: Sprite<'_>, at: Spot| {
        if !visible.contains(at) {
            return;
        }
        let ink = match terrain_under(room, at) {
            Terrain::Earth => Ink::Inverted,
            _ if is_dark(at) && is_dark(at - across * 2) => Ink::Inverted,
            Terrain::Air | Terrain::Pit | Terrain::Ledge => Ink::Plain,
            // Thorns, moss and ramps must keep their shapes.
            _ => return,
        };
        stamp(canvas, sprite.inked(ink), at);
    };
    let lanes: &[(Side, Offset)] = match mover.returns {
        true => &[
            (mover.toward, -across * LANE),
            (mover.toward.opposite(), across * LANE),
        ],
        false => &[(mover.toward, Offset::zero())],
    };
    let pitch = mover.travel * DEGREES_A_DOT / mover.drive.degrees.saturating_abs().max(1);
    let run = to - from;
    let dots = (run.x + run.y) / pitch.clamp(PITCH.0, PITCH.1);
    for &(way, offset) in lanes {
        paint_groove(room, view, [from + offset, to + offset], across, canvas);
        let dot = match mover.ratchet {
            true => art.mark(Mark::TrackChevron, way as usize),
            false => art.mark(Mark::TrackDot, 0),
        };
        for nth in 1..dots {
            mark(canvas, dot, from + offset + run * nth / dots);
        }
    }
    let sides = Side::ALL.into_iter().filter(|side| side.axis() == axis);
    for (side, end) in sides.zip([from, to]) {
        match mover.returns {
            true => mark(canvas, art.mark(Mark::TrackBend, side as usize), end),
            false => mark(canvas, art.mark(Mark::TrackEnd, axis as usize), end),
        }
    }
}

/// Paints a plain strip under a track where its dots would be lost: black among stones, and white
/// among the stripes that mark a pit.
fn paint_groove(room: &Room, view: View, ends: [Spot; 2], across: Offset, canvas: &mut Canvas<'_>) {
    let line = Area::from_points([ends[0], ends[1] + across]);
    canvas.clipped(line.inflate(3 * across.x, 3 * across.y), |canvas| {
        let visible = canvas.clip();
        for row in visible.min_y() / TILE..=(visible.max_y() - 1) / TILE {
            for column in visible.min_x() / TILE..=(visible.max_x() - 1) / TILE {
                let tile = area(column * TILE, row * TILE, TILE, TILE);
                match room.terrain_at(column, row) {
                    Terrain::Earth => canvas.fill(tile, Paint::BLACK),
                    Terrain::Pit if view == View::Upright => canvas.fill(tile, Paint::WHITE),
                    _ => {}
                }
            }
        }
    });
}

pub fn paint_works(StaticScene { room, view, .. }: StaticScene<'_>, canvas: &mut Canvas<'_>) {
    for mover in &room.movers {
        for mut end in [mover.area, far_end(mover)] {
            if mover.ledge && view == View::Upright {
                end.size.height = DECK_THICKNESS;
            }
            if end.inflate(1, 1).intersects(&canvas.clip()) {
                canvas.outline(end.inflate(1, 1), 4, Paint::WHITE);
                canvas.outline(end, 2, DASHES);
            }
        }
    }
}
