//! The map that the Sweep Yard and the Swarm share: 50×30 cells of 8 px, walled, with barriers.

use super::bar::ABOVE_BAR;
use super::marks::pixels;
use super::rng::Rng;
use crate::gfx::{Area, Canvas, Paint, area};
use crate::{Cell, Rect, Shape, Tile, TileMap, World};

/// A cell's width and height in pixels.
pub const TILE: i32 = 8;
/// The most actors that the arena holds.
pub const CAPACITY: usize = 1024;
const COLUMNS: i32 = 50;
const ROWS: i32 = 30;
const BARRIERS: u32 = 50;
/// The cells within the wall. The last two rows lie behind the bar, so the wall is above them.
const OPEN: euclid::Box2D<i32, crate::Cells> =
    euclid::Box2D::new(Cell::new(1, 1), Cell::new(COLUMNS - 1, ROWS - 3));
/// The same in pixels.
pub const INSIDE: Area = area(TILE, TILE, (OPEN.max.x - 1) * TILE, (OPEN.max.y - 1) * TILE);
/// A dot in the middle of each cell.
const GRID: Paint = Paint::pattern([0xff, 0xff, 0xff, 0xff, 0xf7, 0xff, 0xff, 0xff]);

type ArenaCells = [u8; (COLUMNS * ROWS) as usize];
/// The arena's tiles.
pub type ArenaMap = TileMap<'static, ArenaCells>;
/// The arena's tiles and the Swarm's actors, which report no events.
pub type Arena = World<'static, ArenaCells, CAPACITY, 1>;

/// An arena with no wall yet.
pub const fn unbuilt() -> Arena {
    let (numbers, tiles) = ([0; _], &[Tile::EMPTY, Tile::SOLID]);
    World::new(TileMap::new(numbers, COLUMNS as usize, TILE, tiles).with_outside(1))
}

/// Removes all actors, builds the wall and scatters new barriers, none of them on `keep_clear`.
pub fn build(arena: &mut Arena, rng: &mut Rng, keep_clear: Rect) {
    arena.clear();
    arena.set_grid_size(2 * TILE);
    for cell in (0..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| Cell::new(x, y))) {
        let number = u16::from(!OPEN.contains(cell));
        if arena.map().get_tile(cell).number != number {
            arena.set_tile(cell, number).ok();
        }
    }
    let mut placed = 0;
    while placed < BARRIERS {
        let cell = Cell::new(rng.in_range(OPEN.x_range()), rng.in_range(OPEN.y_range()));
        let map = arena.map();
        if map.get_tile(cell).shape == Shape::Empty && !map.cell_rect(cell).intersects(&keep_clear)
        {
            arena.set_tile(cell, 1).ok();
            placed += 1;
        }
    }
}

/// Draws the wall and the barriers, over a dot for each cell if `grid`.
pub fn draw(canvas: &mut Canvas<'_>, map: &ArenaMap, grid: bool) {
    canvas.fill(ABOVE_BAR, Paint::BLACK);
    canvas.fill(INSIDE, if grid { GRID } else { Paint::WHITE });
    // A dotted line separates the wall from the bar below it.
    let seam = area(0, ABOVE_BAR.max_y() - 1, ABOVE_BAR.width(), 1);
    canvas.fill(seam, Paint::GREY);
    for cell in OPEN
        .y_range()
        .flat_map(|y| OPEN.x_range().map(move |x| Cell::new(x, y)))
    {
        if map.get_tile(cell).shape == Shape::Solid {
            canvas.fill(pixels(map.cell_rect(cell)), Paint::BLACK);
        }
    }
}
