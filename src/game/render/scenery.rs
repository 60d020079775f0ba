//! All that stands still: the backdrop, the terrain tiled by its neighbours, tracks and the burrow.
//! When a room tips, the new view spreads from the bunny's row, a row of tiles each way each step.

use core::ops::Range;

use super::art::{Art, Theme, Trim, edge, toward};
use super::pieces::{Kind, Pieces};
use super::{fixtures, movers};
use crate::Side;
use crate::game::room::{Area, COLUMNS, ROWS, Room, TILE, Terrain, View};
use crate::gfx::{Canvas, Damage, Paint, SCREEN, Still, area};

const ALL_ROWS: Range<i32> = 0..ROWS as i32;

/// The still picture of a room.
pub struct Scenery {
    still: Still,
    view: View,
    /// The rows of tiles that show `view`. The rest still show the other one.
    tipped: Range<i32>,
    /// The view that each row of `still` was last painted in.
    painted: [Option<View>; ROWS],
}

impl Scenery {
    pub const EMPTY: Self = Self {
        still: Still::EMPTY,
        view: View::Upright,
        tipped: ALL_ROWS,
        painted: [None; ROWS],
    };

    pub fn still(&self) -> &Still {
        &self.still
    }

    pub fn lend_still(&mut self) -> &mut Still {
        self.painted = [None; ROWS];
        &mut self.still
    }

    pub fn enter(&mut self, view: View) {
        (self.view, self.tipped, self.painted) = (view, ALL_ROWS, [None; ROWS]);
    }

    pub fn step(&mut self, view: View, bunny_y: i32) {
        if view != self.view {
            let row = ((bunny_y + TILE / 2) / TILE).clamp(0, ALL_ROWS.end);
            (self.view, self.tipped) = (view, row..row);
        }
        self.tipped = (self.tipped.start - 1).max(0)..(self.tipped.end + 1).min(ALL_ROWS.end);
    }

    pub fn compose(&self, pieces: &mut Pieces<'_>) {
        for row in [self.tipped.start, self.tipped.end] {
            match 0 < row && row < ALL_ROWS.end {
                true => pieces.put(area(0, row * TILE - 3, SCREEN.width(), 6), Kind::Fold),
                false => pieces.skip(),
            }
        }
    }

    /// Paints the rows that are out of date and cross `seen`. Behind an opening iris, that spreads
    /// the work over its frames.
    pub fn paint(&mut self, art: &Art<'_>, room: &Room, seen: Area, damage: &mut Damage) {
        let (top, end) = (
            (seen.min_y() / TILE) as usize,
            ((seen.max_y() + TILE - 1) / TILE) as usize,
        );
        let (now, tipped) = (self.view, self.tipped.clone());
        let wanted = |row: usize| match (now, tipped.contains(&(row as i32))) {
            (view, true) => view,
            (View::Upright, false) => View::Flat,
            (View::Flat, false) => View::Upright,
        };
        while let Some(first) = (top..end).find(|&row| self.painted[row] != Some(wanted(row))) {
            let view = wanted(first);
            let alike = |&row: &usize| wanted(row) == view && self.painted[row] != Some(view);
            let count = (first..end).take_while(alike).count();
            self.painted[first..first + count].fill(Some(view));
            let band = area(0, first as i32 * TILE, SCREEN.width(), count as i32 * TILE);
            let theme = art.theme(room.chapter);
            let painter = Painter {
                art,
                theme,
                room,
                seed: room.id.bytes().map(usize::from).sum(),
                view,
            };
            self.still
                .canvas()
                .clipped(band, |canvas| painter.paint(canvas));
            damage.add(band);
        }
    }
}

pub fn draw_fold(bounds: Area, canvas: &mut Canvas<'_>) {
    canvas.fill(bounds, Paint::WHITE);
    canvas.fill(bounds.inflate(0, -2), Paint::BLACK);
}

/// Frames of the `terrain` sheet, each the first of a set.
mod tile {
    /// Two for each side that they grow from.
    pub const THORNS: usize = 0;
    /// Alone, with more to the left, to the right, and to both; upright and then flat.
    pub const LEDGE: usize = 8;
    /// One for each set of sides on which the pit ends.
    pub const PIT: usize = 16;
    pub const MOSS: usize = 32;
    /// Upright, where there will be a pit if the room tips.
    pub const HATCHING: usize = 34;
    /// Cast on a flat floor by a wall to the left, above, both, and only diagonally.
    pub const SHADOW: usize = 36;
    /// Things buried in deep earth.
    pub const FINDS: usize = 40;
}

/// A row of a `rims` sheet has a frame for each set of open sides, then these.
const INNER_CORNERS: usize = 16;
const RAMPS: usize = 20;
/// Inner corners across which the rim of a ramp runs on.
const RAMP_CORNERS: usize = 24;
const RIMS: usize = 28;
/// The tiles across and down the repeating texture in an `earth` sheet, which has one for each view.
const EARTH: (i32, i32) = (8, 4);

const CORNERS: [(Side, Side); 4] = [
    (Side::Left, Side::Top),
    (Side::Right, Side::Top),
    (Side::Left, Side::Bottom),
    (Side::Right, Side::Bottom),
];

struct Painter<'p> {
    art: &'p Art<'p>,
    theme: &'p Theme<'p>,
    room: &'p Room,
    /// Differs from room to room, to vary the backdrop and the finds.
    seed: usize,
    view: View,
}

impl Painter<'_> {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        let behind = match self.view {
            View::Upright => self.theme.backdrop,
            View::Flat => self.theme.floor,
        };
        let behind = behind.frame(self.seed % behind.frames().max(1));
        if !behind.is_solid() || behind.bounds(0, 0) != SCREEN {
            canvas.fill(SCREEN, Paint::WHITE);
        }
        canvas.blit(behind, 0, 0);
        let rows = canvas.clip().min_y() / TILE..canvas.clip().max_y() / TILE;
        for row in rows.clone() {
            for column in 0..COLUMNS as i32 {
                self.tile(canvas, column, row);
            }
        }
        // Moss hangs over its neighbours, so it follows them, and may reach in from the next row.
        for row in rows.start - 1..=rows.end {
            for column in 0..COLUMNS as i32 {
                if self.room.terrain_at(column, row) == Terrain::Moss {
                    self.fringe(canvas, column, row);
                }
            }
        }
        for mover in &self.room.movers {
            movers::draw_track(self.art, self.room, self.view, mover, canvas);
        }
        fixtures::draw_still(self.art, self.room, self.view, canvas);
    }

    fn tile(&self, canvas: &mut Canvas<'_>, column: i32, row: i32) {
        let terrain = self.room.terrain_at(column, row);
        let (flat, variant) = (self.view == View::Flat, (column + row) as usize % 2);
        let mut lay = |frame| canvas.blit(self.art.terrain.frame(frame), column * TILE, row * TILE);
        if flat && !is_wall(terrain) && terrain != Terrain::Pit {
            let wall = |left, up| is_wall(self.room.terrain_at(column - left, row - up));
            match usize::from(wall(1, 0)) + 2 * usize::from(wall(0, 1)) {
                0 if wall(1, 1) => lay(tile::SHADOW + 3),
                0 => {}
                walls => lay(tile::SHADOW + walls - 1),
            }
        }
        let thorns = |side: Side| tile::THORNS + 2 * side as usize + variant;
        let like = || self.sides(column, row, |other, _| other == terrain);
        let rims = (2 * usize::from(flat) + variant) * RIMS;
        match terrain {
            Terrain::Air => {}
            Terrain::Pit if flat => self.pit(canvas, column, row, like() ^ 15),
            Terrain::Pit if self.room.levers.is_empty() => {}
            Terrain::Pit => lay(tile::HATCHING),
            Terrain::Ledge => lay(tile::LEDGE + 4 * usize::from(flat) + (like() & 3)),
            Terrain::ThornsLeft => lay(thorns(Side::Left)),
            Terrain::ThornsRight => lay(thorns(Side::Right)),
            Terrain::ThornsTop => lay(thorns(Side::Top)),
            Terrain::ThornsBottom => lay(thorns(Side::Bottom)),
            Terrain::Moss => lay(tile::MOSS + variant),
            Terrain::Earth => self.earth(canvas, column, row, rims),
            Terrain::RampBottomRight => self.ramp(canvas, column, row, rims + RAMPS),
            Terrain::RampBottomLeft => self.ramp(canvas, column, row, rims + RAMPS + 1),
            Terrain::RampTopRight => self.ramp(canvas, column, row, rims + RAMPS + 2),
            Terrain::RampTopLeft => self.ramp(canvas, column, row, rims + RAMPS + 3),
        }
    }

    fn earth(&self, canvas: &mut Canvas<'_>, column: i32, row: i32, rims: usize) {
        let (x, y) = (column * TILE, row * TILE);
        let texture = (self.view as i32 * EARTH.1 + row % EARTH.1) * EARTH.0 + column % EARTH.0;
        canvas.blit(self.theme.earth.frame(texture as usize), x, y);
        let open = self.open_sides(column, row);
        let mut deep = open == 0;
        for (nth, (across, down)) in CORNERS.into_iter().enumerate() {
            let (x_step, y_step) = (toward(across).x, toward(down).y);
            let diagonal = self.room.terrain_at(column + x_step, row + y_step);
            if open & (1 << across as usize | 1 << down as usize) != 0
                || fills(diagonal, across.opposite()) && fills(diagonal, down.opposite())
            {
                continue;
            }
            let square = is_wall(self.room.terrain_at(column + x_step, row))
                && is_wall(self.room.terrain_at(column, row + y_step));
            let set = if square { INNER_CORNERS } else { RAMP_CORNERS };
            self.rim(canvas, column, row, rims + set + nth);
            deep = false;
        }
        if open != 0 {
            self.rim(canvas, column, row, rims + open);
        }
        // Finds lie on a slanted lattice, so that no two are neighbours, and clear of the captions.
        let place = (column + 4 * row) as usize + self.seed;
        if deep
            && self.view == View::Upright
            && place.is_multiple_of(11)
            && 0 < row
            && row < ALL_ROWS.end - 1
        {
            let finds = self.art.terrain.frames().saturating_sub(tile::FINDS).max(1);
            let find = tile::FINDS + (place / 11 + 3 * row as usize) % finds;
            canvas.blit(self.art.terrain.frame(find), x, y);
        }
    }

    fn pit(&self, canvas: &mut Canvas<'_>, column: i32, row: i32, brinks: usize) {
        let brink = self.art.terrain.frame(tile::PIT + brinks);
        let wide = |(across, down): (Side, Side)| {
            self.room
                .terrain_at(column + toward(across).x, row + toward(down).y)
                == Terrain::Pit
        };
        if brinks == 0 && CORNERS.into_iter().all(wide) {
            let depths = self.art.depths.frame(0);
            canvas.clipped(square(column, row), |canvas| canvas.blit(depths, 0, 0));
        } else if !brink.is_solid() {
            canvas.fill(square(column, row), Paint::BLACK);
        }
        canvas.blit(brink, column * TILE, row * TILE);
    }

    fn ramp(&self, canvas: &mut Canvas<'_>, column: i32, row: i32, frame: usize) {
        self.rim(canvas, column, row, frame);
        let (ramp, open) = (
            self.room.terrain_at(column, row),
            self.open_sides(column, row),
        );
        for side in Side::ALL {
            if fills(ramp, side) && open & 1 << side as usize != 0 {
                let square = square(column, row);
                let beyond = square.translate(toward(side) * (TILE - 2));
                canvas.clipped(square, |canvas| canvas.fill(beyond, Paint::BLACK));
            }
        }
    }

    fn rim(&self, canvas: &mut Canvas<'_>, column: i32, row: i32, frame: usize) {
        canvas.blit(self.theme.rims.frame(frame), column * TILE, row * TILE);
    }

    fn fringe(&self, canvas: &mut Canvas<'_>, column: i32, row: i32) {
        let open = self.open_sides(column, row);
        let square = square(column, row);
        for side in Side::ALL.into_iter().rev() {
            if open & 1 << side as usize != 0 {
                edge(
                    canvas,
                    self.art.trim(Trim::Moss, side as usize),
                    square,
                    side,
                );
            }
        }
    }

    fn open_sides(&self, column: i32, row: i32) -> usize {
        self.sides(column, row, |other, side| !fills(other, side.opposite()))
    }

    /// A bit for each side whose neighbour passes `test`: left 1, right 2, top 4, bottom 8.
    fn sides(&self, column: i32, row: i32, test: impl Fn(Terrain, Side) -> bool) -> usize {
        let bit = |side: Side| {
            let other = self
                .room
                .terrain_at(column + toward(side).x, row + toward(side).y);
            usize::from(test(other, side)) << side as usize
        };
        Side::ALL.into_iter().map(bit).sum()
    }
}

fn square(column: i32, row: i32) -> Area {
    area(column * TILE, row * TILE, TILE, TILE)
}

fn is_wall(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::Earth | Terrain::Moss)
}

/// Whether `terrain` is solid all along one of its sides.
fn fills(terrain: Terrain, side: Side) -> bool {
    match terrain {
        Terrain::RampBottomRight => matches!(side, Side::Bottom | Side::Right),
        Terrain::RampBottomLeft => matches!(side, Side::Bottom | Side::Left),
        Terrain::RampTopRight => matches!(side, Side::Top | Side::Right),
        Terrain::RampTopLeft => matches!(side, Side::Top | Side::Left),
        _ => is_wall(terrain),
    }
}
