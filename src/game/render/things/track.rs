//! The tracks that movers run along. With the works, a dashed box shows each mover at both ends.

use super::mover_layout::DECK_THICKNESS;
use crate::Axis;
use crate::game::render::art::{DASHES, Mark, Offset, stamp, toward};
use crate::game::render::scene::Setting;
use crate::game::render::terrain::terrain_under;
use crate::game::room::{Area, Mover, Spot, Terrain, View};
use crate::gfx::{Canvas, Ink, Paint, Sprite};

/// The distance between a track's dots.
const PITCH: i32 = 9;

/// A mover's box at the far end of its track.
fn far_end(mover: &Mover) -> Area {
    mover.area.translate(toward(mover.toward) * mover.travel)
}

/// All that a mover passes over.
pub fn swept_area(mover: &Mover) -> Area {
    mover.area.union(&far_end(mover))
}

pub fn paint(setting: Setting<'_>, canvas: &mut Canvas<'_>) {
    for mover in &setting.room.movers {
        if swept_area(mover)
            .inflate(PITCH, PITCH)
            .intersects(&canvas.clip())
        {
            paint_track(setting, mover, canvas);
        }
    }
}

fn paint_track(Setting { art, room, view }: Setting<'_>, mover: &Mover, canvas: &mut Canvas<'_>) {
    let (reach, centre) = (swept_area(mover).inflate(-2, -2), mover.area.center());
    let axis = mover.toward.axis();
    let level = match mover.ledge && view == View::Upright {
        true => mover.area.min_y() + DECK_THICKNESS / 2,
        false => centre.y,
    };
    let [from, to] = match axis {
        Axis::X => [reach.min_x(), reach.max_x()].map(|x| Spot::new(x, level)),
        Axis::Y => [reach.min_y(), reach.max_y()].map(|y| Spot::new(centre.x, y)),
    };
    let dot = match mover.ratchet && !mover.returns {
        true => art.mark(Mark::TrackChevron, mover.toward as usize),
        false => art.mark(Mark::TrackDot, 0),
    };
    let visible = canvas.clip().inflate(PITCH, PITCH);
    let mut mark = |sprite: Sprite<'_>, at: Spot| {
        if !visible.contains(at) {
            return;
        }
        let is_dark = |at| {
            let dark = if view == View::Flat {
                Terrain::Pit
            } else {
                Terrain::Earth
            };
            terrain_under(room, at) == dark
        };
        let ink = match terrain_under(room, at) {
            _ if is_dark(at) && is_dark(at - Offset::splat(2)) => Ink::Inverted,
            // From above, marks would only blur a wall's stones.
            Terrain::Earth if view == View::Flat => return,
            Terrain::Air | Terrain::Earth | Terrain::Pit | Terrain::Ledge => Ink::Plain,
            // Thorns, moss and ramps must keep their shapes.
            _ => return,
        };
        stamp(canvas, sprite.inked(ink), at);
    };
    let run = to - from;
    let dots = (run.x + run.y + PITCH / 2) / PITCH;
    for nth in 1..dots {
        mark(dot, from + run * nth / dots);
    }
    for end in [from, to] {
        mark(art.mark(Mark::TrackEnd, axis as usize), end);
    }
}

pub fn paint_works(Setting { room, view, .. }: Setting<'_>, canvas: &mut Canvas<'_>) {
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
