//! Movers of any size. Each has a gear with an arrow that shows which way it is going. A mover is
//! drawn in front of the earth, as in a cutaway, so that no machine is ever out of sight.

use super::emblem::padlock;
use super::mover_layout::{DECK_THICKNESS, MoverLayout, Shape};
use crate::game::render::art::{Art, Mark, Trim, repeat, repeat_along_side, stamp, toward};
use crate::game::render::display_list::{DisplayList, Item, MoverItem};
use crate::game::render::scene::RoomScene;
use crate::game::render::terrain::{fills, terrain_under};
use crate::game::room::{Area, BODY, Mover, Room, Spot, TILE, View};
use crate::gfx::{Canvas, Paint, Sprite, area};
use crate::{Axis, Side};

/// How far moss and teeth stand out from a mover's box.
const OVERHANG: i32 = 6;
/// A row of the `hubs` sheet has this many frames of a gear, which advance by one for each pixel
/// of travel. Then it has an arrow for each side, and a ratchet's arrow for each side.
const GEAR_FRAMES: usize = 6;
const HUB_FRAMES: usize = GEAR_FRAMES + 8;

pub fn list<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    let (room, snapshot) = (scene.room, scene.snapshot);
    for (index, (mover, state)) in room.movers.iter().zip(&snapshot.movers).enumerate() {
        let at = state.at + toward(mover.toward).yx() * scene.shake * i32::from(state.jammed);
        let coming_back = mover.returns && (mover.travel..2 * mover.travel).contains(&state.phase);
        let item = MoverItem {
            index: index as u8,
            at,
            turn: state.phase.rem_euclid(GEAR_FRAMES as i32) as u8,
            heading: if coming_back {
                mover.toward.opposite()
            } else {
                mover.toward
            },
            weighted: snapshot.plates & mover.drive.plates,
            view: snapshot.view,
        };
        // A mover's chains and its box follow from its item, and most movers are at rest.
        if list.keep_through_mover(2, item) {
            continue;
        }
        let (whole, layout) = (
            Area::new(at, mover.area.size),
            MoverLayout::of(mover, at, snapshot.view),
        );
        if layout.shape == Shape::Gate {
            list_chains(scene, whole, mover.toward.axis(), list);
        } else {
            list.skip();
        }
        let margin = if mover.teeth.is_empty() && !mover.moss {
            1
        } else {
            OVERHANG
        };
        let ornaments = layout.ornament_bounds();
        let plain_rows = match layout.shape {
            Shape::Lift => ornaments.max_y()..whole.max_y() - 2,
            _ => 0..0,
        };
        list.put_mover(
            whole.inflate(margin, margin).union(&ornaments),
            item,
            plain_rows,
        );
    }
}

/// Lists chains across the gap between a gate and its doorpost, until the bunny fits through.
fn list_chains<'a>(scene: &RoomScene<'_, 'a>, gate: Area, axis: Axis, list: &mut DisplayList<'a>) {
    let centre = gate.center();
    let gap = |side: Side| {
        // The first pixel beyond this end of the gate, and the distance from there to the next tile.
        let (beyond, width) = match side {
            Side::Left => (Spot::new(gate.min_x() - 1, centre.y), gate.min_x()),
            Side::Right => (Spot::new(gate.max_x(), centre.y), -gate.max_x()),
            Side::Top => (Spot::new(centre.x, gate.min_y() - 1), gate.min_y()),
            Side::Bottom => (Spot::new(centre.x, gate.max_y()), -gate.max_y()),
        };
        let width = width.rem_euclid(TILE);
        let post = beyond + toward(side) * width;
        let is_wall = |at| fills(terrain_under(scene.room, at), side.opposite());
        let across = toward(side).yx().abs() * (TILE / 2 - 1);
        (width < BODY && is_wall(post) && !is_wall(beyond)).then(|| {
            let ends = Area::from_points([beyond, post]);
            let shift = toward(side).min(euclid::vec2(0, 0));
            ends.translate(-shift).inflate(across.x, across.y)
        })
    };
    let mut ends = Side::ALL.into_iter().filter(|side| side.axis() == axis);
    match ends.find_map(gap) {
        Some(gap) => list.put(
            gap,
            Item::Trim(scene.art.trim(Trim::Chain, axis as usize), axis),
        ),
        None => list.skip(),
    }
}

// Not inlined, so that the loop over the display list stays small enough for the cache.
#[inline(never)]
pub fn draw(item: MoverItem, art: &Art<'_>, room: &Room, canvas: &mut Canvas<'_>) {
    let Some(mover) = room.movers.get(usize::from(item.index)) else {
        return;
    };
    let whole = Area::new(item.at, mover.area.size);
    let layout = MoverLayout::of(mover, item.at, item.view);
    let case = layout.case;
    match layout.shape {
        Shape::Deck => draw_deck(art, whole, canvas),
        Shape::Raft => draw_panel(art.trim(Trim::Raft, 0), case, canvas),
        Shape::Gate => draw_panel(art.trim(Trim::Grille, 0), case, canvas),
        Shape::Lift => {
            draw_case(case, 2, canvas);
            canvas.clipped(case.inflate(-1, 0), |canvas| {
                repeat_along_side(canvas, art.trim(Trim::Girder, 0), case, Side::Top);
            });
        }
        Shape::Press | Shape::Block => {
            // From above, a thick bottom edge is its front face.
            let tall = item.view == View::Flat && case.height() > TILE;
            draw_case(case, if tall { 5 } else { 2 }, canvas);
            draw_rivets(art, case, canvas);
        }
    }
    if !mover.teeth.is_empty() || mover.moss {
        draw_sides(art, mover, whole, case, canvas);
    }
    let hub = |frame: usize| art.hubs.frame(layout.hub_size * HUB_FRAMES + frame);
    let arrow = GEAR_FRAMES + 4 * usize::from(mover.ratchet) + item.heading as usize;
    stamp(canvas, hub(item.turn.into()), layout.hub);
    stamp(canvas, hub(arrow), layout.hub);
    if layout.shape == Shape::Deck {
        let hanger = area(layout.hub.x - 4, whole.min_y() + DECK_THICKNESS - 1, 9, 3);
        canvas.fill(hanger, Paint::BLACK);
    }
    layout.badges.draw_backward(art, canvas);
    for (plate, at) in layout.badges.emblems() {
        stamp(canvas, padlock(art, plate, item.weighted), at);
    }
}

/// Draws a white box with a black border and a white fringe. The border is `bottom` thick below.
fn draw_case(case: Area, bottom: i32, canvas: &mut Canvas<'_>) {
    let fringe = case.inflate(1, 1);
    canvas.fill_between_bands(fringe.inflate(0, -2), 1, 2);
    for y in [fringe.min_y(), fringe.max_y() - 2] {
        canvas.fill(area(fringe.min_x(), y, fringe.width(), 2), Paint::WHITE);
    }
    for (y, height) in [(case.min_y(), 2), (case.max_y() - bottom, bottom)] {
        canvas.fill(
            area(case.min_x() + 1, y, case.width() - 2, height),
            Paint::BLACK,
        );
    }
}

/// Draws rivets in a case's corners, or one at each end if it is thin.
fn draw_rivets(art: &Art<'_>, case: Area, canvas: &mut Canvas<'_>) {
    let (mark, inset) = match case.width().min(case.height()) {
        ..34 => (Mark::Rivet, 5),
        _ => (Mark::Bolt, 8),
    };
    let places = |from: i32, length: i32| match length {
        ..16 => [Some(from + length / 2), None],
        _ => [Some(from + inset), Some(from + length - inset)],
    };
    let rivet = art.mark(mark, 0);
    for x in places(case.min_x(), case.width()).into_iter().flatten() {
        for y in places(case.min_y(), case.height()).into_iter().flatten() {
            stamp(canvas, rivet, Spot::new(x, y));
        }
    }
}

/// Draws teeth, with warning stripes behind them where there is room, and moss.
fn draw_sides(art: &Art<'_>, mover: &Mover, whole: Area, case: Area, canvas: &mut Canvas<'_>) {
    for side in Side::ALL {
        if mover.teeth.contains(side) {
            if case.size.to_array()[side.axis() as usize] > 3 * TILE / 2 {
                let stripes = art.trim(Trim::Stripes, usize::from(side.axis() == Axis::X));
                repeat_along_side(
                    canvas,
                    stripes,
                    case.inflate(-2, -2).translate(-toward(side) * 2),
                    side,
                );
            }
            repeat_along_side(canvas, art.trim(Trim::Teeth, side as usize), whole, side);
        } else if mover.moss && side.axis() == Axis::X {
            repeat_along_side(canvas, art.trim(Trim::Moss, side as usize), whole, side);
        }
    }
}

fn draw_deck(art: &Art<'_>, whole: Area, canvas: &mut Canvas<'_>) {
    repeat_along_side(canvas, art.trim(Trim::Deck, 0), whole, Side::Top);
    for x in [whole.min_x(), whole.max_x() - 2] {
        canvas.fill(
            area(x, whole.min_y() + 1, 2, DECK_THICKNESS - 2),
            Paint::BLACK,
        );
    }
}

/// Fills a box with a tile, and gives it a black border and a white fringe.
fn draw_panel(tile: Sprite<'_>, whole: Area, canvas: &mut Canvas<'_>) {
    draw_case(whole, 2, canvas);
    canvas.clipped(whole.inflate(-2, -2), |canvas| {
        for y in whole.y_range().step_by(TILE as usize) {
            let from = Spot::new(whole.min_x(), y + TILE / 2);
            repeat(canvas, tile, from, Axis::X, whole.width());
        }
    });
}
