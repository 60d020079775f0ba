//! Movers of any size, and their tracks. A mover is drawn in front of the earth, as in a cutaway,
//! so that no machine is ever out of sight.

use super::FrameContext;
use super::art::{Art, Mark, Trim, edge, repeat, stamp, toward};
use super::links;
use super::pieces::{Kind, Pieces};
use crate::game::room::{Area, Mover, Room, Spot, TILE, Terrain, View};
use crate::gfx::{Canvas, Ink, Paint, Sprite, area};
use crate::{Axis, Side};

/// How far moss, teeth and emblems may stand out from a mover's box.
const OVERHANG: i32 = 4;
/// How much of the box its teeth take up.
const TEETH: i32 = 4;
/// How much of a wide mover's face its moss covers on each side.
const LEAVES: i32 = 3;
/// How thick the deck of a ledge mover is.
const DECK: i32 = 6;
/// How far down its hub hangs.
const HUB: i32 = 18;
/// The width of the gear in each row of the `gears` sheet.
const GEARS: [i32; 5] = [7, 11, 14, 22, 30];
/// Frames in a gear's turn. It turns by one for each pixel that its mover goes.
const TURN: i32 = 24;
const TRACK_PITCH: i32 = 9;

/// A mover as it looks now.
#[derive(Clone, Copy, PartialEq)]
pub struct MoverPiece {
    index: u8,
    at: Spot,
    turn: u8,
    /// Those of its plates that are weighted.
    weighted: u8,
    view: View,
}

pub fn compose(context: &FrameContext<'_, '_>, pieces: &mut Pieces<'_>) {
    let FrameContext { room, snapshot, .. } = context;
    for (index, (mover, now)) in room.movers.iter().zip(&snapshot.movers).enumerate() {
        let shudder = toward(mover.toward).yx() * context.shudder * i32::from(now.jammed);
        let piece = MoverPiece {
            index: index as u8,
            at: now.at + shudder,
            turn: now.phase.rem_euclid(TURN) as u8,
            weighted: snapshot.plates & mover.drive.plates,
            view: snapshot.view,
        };
        let plain = mover.teeth.is_empty() && !mover.moss && mover.drive.plates == 0;
        let margin = if plain { 1 } else { OVERHANG };
        let mut bounds = Area::new(piece.at, mover.area.size).inflate(margin, margin);
        if mover.ledge {
            bounds.size.height = bounds.height().max(HUB + 1 + margin);
        }
        pieces.put(bounds, Kind::Mover(piece));
    }
}

impl MoverPiece {
    pub fn draw(self, art: &Art<'_>, room: &Room, canvas: &mut Canvas<'_>) {
        let Some(mover) = room.movers.get(usize::from(self.index)) else {
            return;
        };
        let whole = Area::new(self.at, mover.area.size);
        let face = match (mover.ledge, self.view) {
            (true, View::Upright) => deck(art, whole, canvas),
            (true, View::Flat) => raft(art, whole, canvas),
            (false, _) => self.case(mover, whole, canvas),
        };
        for side in Side::ALL {
            if mover.teeth.contains(side) {
                edge(canvas, art.trim(Trim::Teeth, side as usize), whole, side);
            } else if mover.moss && side.axis() == Axis::X {
                edge(canvas, art.trim(Trim::Moss, side as usize), whole, side);
            }
        }
        self.works(art, mover, face, canvas);
        let corner = self.at + euclid::vec2(3, 3);
        let along = toward(if long_axis(whole) == Axis::X {
            Side::Right
        } else {
            Side::Bottom
        });
        for (nth, plate) in links::plates_of(mover.drive).enumerate() {
            let emblem = links::emblem(art, plate, self.weighted);
            stamp(canvas, emblem, corner + along * 11 * nth as i32);
        }
    }

    /// Draws a solid mover's case, and returns the white part of it.
    fn case(self, mover: &Mover, whole: Area, canvas: &mut Canvas<'_>) -> Area {
        let inset = |side| TEETH * i32::from(mover.teeth.contains(side));
        let [left, right, top, bottom] = Side::ALL.map(inset);
        let (width, height) = (whole.width() - left - right, whole.height() - top - bottom);
        let case = area(
            whole.min_x() + left,
            whole.min_y() + top,
            width.max(4),
            height.max(4),
        );
        let halo = case.inflate(1, 1);
        canvas.fill_between_bands(halo.inflate(0, -2), 1, 2);
        for y in [halo.min_y(), halo.max_y() - 2] {
            canvas.fill(area(halo.min_x(), y, halo.width(), 2), Paint::WHITE);
        }
        let mut face = case.inflate(-2, -2);
        if self.view == View::Flat && face.height() > 14 {
            face.size.height -= 2;
        }
        let across = case.inflate(-1, 0);
        for (y, height) in [
            (case.min_y(), 2),
            (face.max_y(), case.max_y() - face.max_y()),
        ] {
            canvas.fill(
                area(across.min_x(), y, across.width(), height),
                Paint::BLACK,
            );
        }
        face.inflate(-LEAVES * i32::from(mover.moss && face.width() > 20), 0)
    }

    /// Draws the gears, and the rivets or a ratchet's chevrons to either side of them.
    fn works(self, art: &Art<'_>, mover: &Mover, face: Area, canvas: &mut Canvas<'_>) {
        let (along, length, thickness) = match long_axis(face) {
            Axis::X => (toward(Side::Right), face.width(), face.height()),
            Axis::Y => (toward(Side::Bottom), face.height(), face.width()),
        };
        let size = GEARS
            .iter()
            .rposition(|&gear| gear <= thickness)
            .unwrap_or(0);
        let (centre, width) = (face.center(), GEARS[size]);
        let gear = |size: usize, turn: i32| {
            let row = size + GEARS.len() * usize::from(mover.ratchet);
            art.gears
                .frame(row * TURN as usize + turn.rem_euclid(TURN) as usize)
        };
        let turn = i32::from(self.turn);
        stamp(canvas, gear(size, turn), centre);
        if mover.ratchet {
            let mark = if thickness < GEARS[1] {
                Mark::TrackChevron
            } else {
                Mark::Chevron
            };
            let chevron = art.mark(mark, mover.toward as usize);
            let end = if mover.ledge {
                mover.area.width()
            } else {
                length
            } / 2
                - 3;
            for away in (width / 2 + 7..end).step_by(12).take(3) {
                stamp(canvas, chevron, centre + along * away);
                stamp(canvas, chevron, centre - along * away);
            }
            return;
        }
        if size > 1 && length >= 3 * width + 4 {
            let (pinion, apart) = (gear(size - 1, 2 - turn), (width + GEARS[size - 1]) / 2);
            stamp(canvas, pinion, centre + along * apart + along.yx());
            stamp(
                canvas,
                pinion,
                centre - along * (apart + 1) - along.yx() * 2,
            );
        }
        if length >= width + 8 || size == GEARS.len() - 1 {
            rivets(art, face, canvas);
        }
    }
}

/// Draws rivets in a face's corners, or one at each end if it is thin.
fn rivets(art: &Art<'_>, face: Area, canvas: &mut Canvas<'_>) {
    let (mark, inset) = match face.width().min(face.height()) {
        ..30 => (Mark::Rivet, 3),
        _ => (Mark::Bolt, 4),
    };
    let places = |from: i32, length: i32| match length {
        ..12 => [Some(from + length / 2), None],
        _ => [Some(from + inset), Some(from + length - inset)],
    };
    let rivet = art.mark(mark, 0);
    for x in places(face.min_x(), face.width()).into_iter().flatten() {
        for y in places(face.min_y(), face.height()).into_iter().flatten() {
            stamp(canvas, rivet, Spot::new(x, y));
        }
    }
}

/// Draws an upright ledge mover, and returns the space under it where its gear hangs.
fn deck(art: &Art<'_>, whole: Area, canvas: &mut Canvas<'_>) -> Area {
    let (x, y, width) = (whole.min_x(), whole.min_y(), whole.width());
    edge(canvas, art.trim(Trim::Deck, 0), whole, Side::Top);
    for end in [x, x + width - 2] {
        canvas.fill(area(end, y + 1, 2, DECK - 2), Paint::BLACK);
    }
    hub(art, Spot::new(x + width / 2, y + HUB / 2), canvas)
}

/// Draws a flat room's ledge mover, and returns the space for its gear.
fn raft(art: &Art<'_>, whole: Area, canvas: &mut Canvas<'_>) -> Area {
    canvas.fill(whole.inflate(1, 1), Paint::WHITE);
    canvas.clipped(whole, |canvas| {
        for y in whole.y_range().step_by(TILE as usize) {
            let from = Spot::new(whole.min_x(), y + TILE / 2);
            repeat(
                canvas,
                art.trim(Trim::Raft, 0),
                from,
                Axis::X,
                whole.width(),
            );
        }
    });
    canvas.outline(whole, 2, Paint::BLACK);
    hub(art, whole.center(), canvas)
}

fn hub(art: &Art<'_>, centre: Spot, canvas: &mut Canvas<'_>) -> Area {
    stamp(canvas, art.trim(Trim::Hub, 0), centre);
    area(centre.x - 5, centre.y - 5, GEARS[1], GEARS[1])
}

fn long_axis(of: Area) -> Axis {
    if of.width() >= of.height() {
        Axis::X
    } else {
        Axis::Y
    }
}

/// All that a mover passes over.
pub fn sweep(mover: &Mover) -> Area {
    let far = mover.area.translate(toward(mover.toward) * mover.travel);
    mover.area.union(&far)
}

/// The top or left end of a mover's track, and the other. It runs as far as the box reaches.
pub fn track(mover: &Mover) -> [Spot; 2] {
    let (reach, centre) = (sweep(mover).inflate(-4, -4), mover.area.center());
    match mover.toward.axis() {
        Axis::X => [reach.min_x(), reach.max_x()].map(|x| Spot::new(x, centre.y)),
        Axis::Y => [reach.min_y(), reach.max_y()].map(|y| Spot::new(centre.x, y)),
    }
}

pub fn draw_track(art: &Art<'_>, room: &Room, view: View, mover: &Mover, canvas: &mut Canvas<'_>) {
    if !sweep(mover)
        .inflate(TRACK_PITCH, TRACK_PITCH)
        .intersects(&canvas.clip())
    {
        return;
    }
    let [from, to] = track(mover);
    let dot = match mover.ratchet {
        true => art.mark(Mark::TrackChevron, mover.toward as usize),
        false => art.mark(Mark::TrackDot, 0),
    };
    let mut mark = |sprite: Sprite<'_>, at: Spot| {
        let ink = match (room.terrain_at(at.x / TILE, at.y / TILE), view) {
            (Terrain::Earth, _) | (Terrain::Pit, View::Flat) => Ink::Inverted,
            (Terrain::Air | Terrain::Pit | Terrain::Ledge, _) => Ink::Plain,
            // Thorns, moss and ramps must keep their shapes.
            _ => return,
        };
        stamp(canvas, sprite.inked(ink), at);
    };
    let run = to - from;
    let dots = (run.x + run.y + TRACK_PITCH / 2) / TRACK_PITCH;
    for nth in 1..dots {
        mark(dot, from + run * nth / dots);
    }
    for end in [from, to] {
        mark(art.mark(Mark::TrackEnd, 0), end);
    }
}
