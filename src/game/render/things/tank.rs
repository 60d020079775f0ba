//! The water in tanks, and the marks that show how far it can rise and fall.
//!
//! Water is a pattern of ripples that inverts what is behind it: black on a tank's white back, and
//! white over a pit. The pattern is fixed to the screen, so only the rows that the surface crosses
//! are repainted as the level changes.

use super::track;
use crate::game::render::art::DASHES;
use crate::game::render::display_list::{DisplayList, Item};
use crate::game::render::scene::{RoomScene, StaticScene};
use crate::game::render::terrain::{self, is_wall};
use crate::game::room::{Area, Room, Spot, TILE, Tank, View};
use crate::gfx::{Canvas, Paint, area};

const RIPPLES: Paint = Paint::INVERT.through(Paint::pattern([
    0b0111_0000,
    0b1000_1001,
    0b0000_0110,
    0b0000_0000,
    0b0111_0000,
    0b1000_1001,
    0b0000_0110,
    0b0000_0000,
]));
/// The rows of the surface from the top down: its black pixels, then the white ones round them.
const WAVES: [(u8, u8); 7] = [
    (0b0000_0000, 0b0011_1100),
    (0b0001_1000, 0b0110_0110),
    (0b0011_1100, 0b1100_0011),
    (0b1111_1111, 0b0000_0000),
    (0b1110_0111, 0b0001_1000),
    (0b1100_0011, 0b0011_1100),
    (0b0000_0000, 0b1111_1111),
];
/// How many of those rows are above the level.
const CREST: i32 = 3;
/// Steps that the waves take to roll by a pixel.
const ROLL_STEPS: u32 = 8;
/// How far the ripples are kept from a track's dots.
const TRACK_CLEARANCE: i32 = 5;
/// The mark of the highest or the lowest water, which is a broken wave.
const WATER_MARK: [u8; 3] = [0b0111_0000, 0b1101_1000, 0b1000_1000];
/// How far the ripples are kept from the mark of the lowest water.
const MARK_CLEARANCE: i32 = 2;

/// Each tank's water, which may be an empty box.
fn waters(scene: &RoomScene<'_, '_>) -> impl Iterator<Item = Area> {
    let tanks = scene.room.tanks.iter().zip(&scene.snapshot.levels);
    tanks.map(|(tank, &level)| tank.water_at(level))
}

/// The y of the surface, if a pixel is under water.
pub fn surface_over(scene: &RoomScene<'_, '_>, at: Spot) -> Option<i32> {
    Some(waters(scene).find(|water| water.contains(at))?.min_y())
}

pub fn list_water(scene: &RoomScene<'_, '_>, list: &mut DisplayList<'_>) {
    waters(scene).for_each(|water| list.put_water(water, scene.snapshot.view));
}

pub fn list_waves(scene: &RoomScene<'_, '_>, list: &mut DisplayList<'_>) {
    for (nth, water) in (0..).zip(waters(scene)) {
        // The tanks take turns, so that no one step repaints them all.
        let roll = scene.clock.wrapping_add(3 * nth) / ROLL_STEPS % 8;
        let top = water.min_y() - CREST;
        let band = area(water.min_x(), top, water.width(), WAVES.len() as i32);
        match water.is_empty() {
            true => list.skip(),
            false => list.put(band, Item::Waves(roll as u8)),
        }
    }
}

/// Fills the canvas's clip with water.
pub fn draw_water(scene: StaticScene<'_>, canvas: &mut Canvas<'_>) {
    fill_open(scene.room, canvas.clip(), RIPPLES, canvas);
    for tank in scene.room.tanks.iter().filter(|tank| has_low_mark(tank)) {
        // Ripples invert, so a second coat takes them off.
        let band = mark_at(tank, tank.low).inflate(0, MARK_CLEARANCE);
        fill_open(scene.room, band, RIPPLES, canvas);
    }
    if scene.view == View::Upright {
        repaint_tracks(scene, canvas);
    }
    terrain::repaint_details(scene, canvas);
}

/// Paints the tracks within the canvas's clip again, each on a strip that is free of ripples.
fn repaint_tracks(scene: StaticScene<'_>, canvas: &mut Canvas<'_>) {
    for mover in &scene.room.movers {
        let band = track::band(mover, scene.view, TRACK_CLEARANCE);
        if band.intersects(&canvas.clip()) {
            canvas.clipped(band, |canvas| {
                fill_open(scene.room, band, Paint::WHITE, canvas);
                track::paint_track(scene, mover, canvas);
            });
        }
    }
}

pub fn draw_waves(room: &Room, band: Area, roll: u8, canvas: &mut Canvas<'_>) {
    let (mut white, mut drawn) = ([0; 8], [0; 8]);
    for (y, (black, fringe)) in (band.min_y()..).zip(WAVES) {
        let row = y.rem_euclid(8) as usize;
        white[row] = fringe.rotate_right(roll.into());
        drawn[row] = (black | fringe).rotate_right(roll.into());
    }
    let paint = Paint::pattern(white).through(Paint::pattern(drawn));
    fill_open(room, band, paint, canvas);
}

/// Marks the highest that each tank's water comes and, unless it drains dry, the lowest.
pub fn paint(StaticScene { room, .. }: StaticScene<'_>, canvas: &mut Canvas<'_>) {
    for tank in room.tanks.iter().filter(|tank| tank.travel() > 0) {
        paint_mark(room, mark_at(tank, tank.area.height()), canvas);
        if has_low_mark(tank) {
            paint_mark(room, mark_at(tank, tank.low), canvas);
        }
    }
}

fn has_low_mark(tank: &Tank) -> bool {
    tank.low > 0 && tank.travel() > 0
}

fn mark_at(tank: &Tank, level: i32) -> Area {
    level_line(tank, level, WATER_MARK.len() as i32)
}

fn paint_mark(room: &Room, mark: Area, canvas: &mut Canvas<'_>) {
    let mut rows = [0; 8];
    for (y, row) in (mark.min_y()..).zip(WATER_MARK) {
        rows[y.rem_euclid(8) as usize] = row;
    }
    let paint = Paint::INVERT.through(Paint::pattern(rows));
    fill_open(room, mark, paint, canvas);
}

/// Outlines the box that each tank's surface moves in.
pub fn paint_works(StaticScene { room, .. }: StaticScene<'_>, canvas: &mut Canvas<'_>) {
    for tank in room.tanks.iter().filter(|tank| tank.travel() > 0) {
        let range = level_line(tank, tank.area.height(), tank.travel());
        if range.inflate(1, 1).intersects(&canvas.clip()) {
            canvas.outline(range.inflate(1, 1), 4, Paint::WHITE);
            canvas.outline(range, 2, DASHES);
        }
    }
}

/// The top `height` rows of a tank's water when it is `level` deep.
fn level_line(tank: &Tank, level: i32, height: i32) -> Area {
    let mut line = tank.water_at(level);
    line.size.height = height;
    line
}

/// Fills the part of a box that is not in walls.
#[cfg_attr(small_code, optimize(speed))]
fn fill_open(room: &Room, whole: Area, paint: Paint, canvas: &mut Canvas<'_>) {
    let Some(seen) = whole.intersection(&canvas.clip()) else {
        return;
    };
    let last = (seen.max_x() - 1) / TILE;
    for row in seen.min_y() / TILE..=(seen.max_y() - 1) / TILE {
        let top = seen.min_y().max(row * TILE);
        let height = seen.max_y().min((row + 1) * TILE) - top;
        let mut left = seen.min_x();
        for column in seen.min_x() / TILE..=last + 1 {
            if column > last || is_wall(room.terrain_at(column, row)) {
                let right = seen.max_x().min(column * TILE);
                if left < right {
                    canvas.fill(area(left, top, right - left, height), paint);
                }
                left = (column + 1) * TILE;
            }
        }
    }
}
