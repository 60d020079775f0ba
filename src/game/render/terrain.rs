//! Paints a room's backdrop and tiles, choosing each tile's frame by its neighbours.
//!
//! Upright, earth is dark against a light backdrop. From above there are three tones: a white floor,
//! grey walls with a front face, and black pits.

use super::art::{Art, DASHES, Theme, Trim, repeat_along_side, toward};
use super::scene::StaticScene;
use crate::Side;
use crate::game::room::{Area, COLUMNS, ROWS, Room, Spot, TILE, Terrain, View};
use crate::gfx::{Canvas, Paint, SCREEN, area};

/// Paints what lies behind an upright room, or under a flat one.
pub fn paint_backdrop(StaticScene { art, room, view }: StaticScene<'_>, canvas: &mut Canvas<'_>) {
    let theme = art.theme(room.chapter);
    let sheet = match view {
        View::Upright => theme.backdrop,
        View::Flat => theme.floor,
    };
    let backdrop = sheet.frame(seed(room) % sheet.frames().max(1));
    if !backdrop.is_solid() || backdrop.bounds(0, 0) != SCREEN {
        canvas.fill(SCREEN, Paint::WHITE);
    }
    canvas.blit(backdrop, 0, 0);
    if view == View::Upright {
        // A tank has a plain back, which shows its extent and keeps its water clear.
        for tank in &room.tanks {
            canvas.fill(tank.area, Paint::WHITE);
        }
    }
}

/// A number that differs from room to room, to vary the backdrop and the finds.
fn seed(room: &Room) -> usize {
    room.id.bytes().map(usize::from).sum()
}

/// Paints the rows of tiles within the canvas's clip. With `works`, a room that tips also shows
/// what its other view holds.
pub fn paint(
    StaticScene { art, room, view }: StaticScene<'_>,
    works: bool,
    canvas: &mut Canvas<'_>,
) {
    let painter = Painter {
        art,
        theme: art.theme(room.chapter),
        room,
        seed: seed(room),
        view,
        other_view: works && !room.levers.is_empty(),
    };
    painter.paint(canvas);
}

/// Paints the ledges, thorns and ramps within the canvas's clip again, over water that would
/// otherwise muddle their shapes.
pub fn repaint_details(StaticScene { art, room, view }: StaticScene<'_>, canvas: &mut Canvas<'_>) {
    let painter = Painter {
        art,
        theme: art.theme(room.chapter),
        room,
        seed: 0,
        view,
        other_view: false,
    };
    let clip = canvas.clip();
    for row in clip.min_y() / TILE..=(clip.max_y() - 1) / TILE {
        for column in clip.min_x() / TILE..=(clip.max_x() - 1) / TILE {
            match room.terrain_at(column, row) {
                Terrain::Air | Terrain::Earth | Terrain::Moss | Terrain::Pit => {}
                _ => painter.tile(canvas, column, row),
            }
        }
    }
}

/// Frames of the `terrain` sheet, each the first of a set.
mod tile {
    /// Two for each side that they grow from.
    pub const THORNS: usize = 0;
    /// Alone, with more to the left, to the right, and to both.
    pub const LEDGE: usize = 8;
    /// From above, thorns with no wall behind them. One for each side of the tile.
    pub const BRAMBLE: usize = 12;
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

/// A set of sides has a bit for each: left 1, right 2, top 4, bottom 8.
const ALL_SIDES: usize = 15;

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
    seed: usize,
    view: View,
    /// Whether to show the pits of an upright room in full, and the ledges of a flat one.
    other_view: bool,
}

impl Painter<'_> {
    fn paint(&self, canvas: &mut Canvas<'_>) {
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
        let thorns =
            |side: Side| match flat && self.open_sides(column, row) & 1 << side as usize != 0 {
                true => tile::BRAMBLE + side as usize,
                false => tile::THORNS + 2 * side as usize + variant,
            };
        let like = || self.sides(column, row, |other, _| other == terrain);
        let rims = (2 * usize::from(flat) + variant) * RIMS;
        match terrain {
            Terrain::Air => {}
            Terrain::Pit if flat => self.pit(canvas, column, row, like() ^ ALL_SIDES),
            Terrain::Pit if self.room.levers.is_empty() => {}
            Terrain::Pit => self.pit_behind(canvas, column, row, like() ^ ALL_SIDES),
            Terrain::Ledge if flat && !self.other_view => {}
            Terrain::Ledge => lay(tile::LEDGE + (like() & 3)),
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
            // From above, only a ramp above or below changes the shape of a corner.
            let square = is_wall(self.room.terrain_at(column, row + y_step))
                && (self.view == View::Flat || is_wall(self.room.terrain_at(column + x_step, row)));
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
            && row < ROWS as i32 - 1
        {
            let finds = self.art.terrain.frames().saturating_sub(tile::FINDS).max(1);
            let find = tile::FINDS + (place / 11 + 3 * row as usize) % finds;
            canvas.blit(self.art.terrain.frame(find), x, y);
        }
    }

    fn pit(&self, canvas: &mut Canvas<'_>, column: i32, row: i32, brinks: usize) {
        let frame = self.art.terrain.frame(tile::PIT + brinks);
        canvas.blit(frame, column * TILE, row * TILE);
    }

    /// Marks where an upright room will have a pit once it tips.
    fn pit_behind(&self, canvas: &mut Canvas<'_>, column: i32, row: i32, brinks: usize) {
        let square = square(column, row);
        if !self.other_view {
            // It has no dashed edge, which would be taken for a track.
            let hatching = self.art.terrain.frame(tile::HATCHING);
            return canvas.blit(hatching, square.min_x(), square.min_y());
        }
        canvas.fill(square, Paint::shade(16));
        for side in Side::ALL {
            if brinks & 1 << side as usize != 0 {
                fill_side(canvas, square, side, 2, DASHES);
            }
        }
    }

    fn ramp(&self, canvas: &mut Canvas<'_>, column: i32, row: i32, frame: usize) {
        self.rim(canvas, column, row, frame);
        let (ramp, open) = (
            self.room.terrain_at(column, row),
            self.open_sides(column, row),
        );
        for side in Side::ALL {
            if fills(ramp, side) && open & 1 << side as usize != 0 {
                fill_side(canvas, square(column, row), side, 2, Paint::BLACK);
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
                repeat_along_side(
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

    /// The set of sides whose neighbour passes `test`.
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

/// Fills a strip `width` wide just inside one side of a tile.
fn fill_side(canvas: &mut Canvas<'_>, square: Area, side: Side, width: i32, paint: Paint) {
    let beyond = square.translate(toward(side) * (TILE - width));
    canvas.clipped(square, |canvas| canvas.fill(beyond, paint));
}

/// The terrain of the tile that a pixel is in.
pub fn terrain_under(room: &Room, at: Spot) -> Terrain {
    room.terrain_at(at.x.div_euclid(TILE), at.y.div_euclid(TILE))
}

/// Whether a pixel is in a wall, or in the solid half of a ramp.
pub fn is_solid_at(room: &Room, at: Spot) -> bool {
    let (x, y) = (at.x.rem_euclid(TILE), at.y.rem_euclid(TILE));
    match terrain_under(room, at) {
        Terrain::RampBottomRight => x + y >= TILE - 1,
        Terrain::RampBottomLeft => y >= x,
        Terrain::RampTopRight => y <= x,
        Terrain::RampTopLeft => x + y < TILE,
        terrain => is_wall(terrain),
    }
}

pub fn is_ramp(terrain: Terrain) -> bool {
    fills(terrain, Side::Left) != fills(terrain, Side::Right)
}

pub fn is_wall(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::Earth | Terrain::Moss)
}

/// Whether `terrain` is solid all along one of its sides.
pub fn fills(terrain: Terrain, side: Side) -> bool {
    match terrain {
        Terrain::RampBottomRight => matches!(side, Side::Bottom | Side::Right),
        Terrain::RampBottomLeft => matches!(side, Side::Bottom | Side::Left),
        Terrain::RampTopRight => matches!(side, Side::Top | Side::Right),
        Terrain::RampTopLeft => matches!(side, Side::Top | Side::Left),
        _ => is_wall(terrain),
    }
}
