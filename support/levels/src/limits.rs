//! How big a file may be. Everything that a reader keeps is paid for from one [`Budget`] before it
//! is allocated, so that no file, however it is built, can take more than a bounded amount.

use std::cell::Cell;

use anyhow::{Result, ensure};

const MEGABYTE: usize = 1 << 20;

/// The most bytes in one file.
pub const FILE_BYTES: usize = 64 * MEGABYTE;
/// The most bytes in a name or a value, other than a layer's cells or a polygon's points.
pub const TEXT_BYTES: usize = MEGABYTE;
/// The most elements, arrays and objects inside one another.
pub const DEPTH: usize = 100;
/// The furthest that anything may be from the origin, in pixels: the core's range.
pub const REACH: i64 = 16_384;
/// The most memory that a zstd stream may ask for. Tiled's own ask for less at every level but
/// the last two, and no layer needs more.
pub const ZSTD_WINDOW: u64 = 32 * MEGABYTE as u64;

const MEMORY: usize = 160 * MEGABYTE;
const CELLS: usize = 1 << 24;

/// What is left to spend on one project, the files that it names included.
pub struct Budget {
    bytes: Cell<usize>,
    cells: Cell<usize>,
}

impl Budget {
    pub fn new() -> Self {
        Self {
            bytes: Cell::new(MEMORY),
            cells: Cell::new(CELLS),
        }
    }

    pub fn spend(&self, bytes: usize) -> Result<()> {
        ensure!(
            bytes <= self.bytes.get(),
            "there is too much in it to read in {} MB; split it into smaller maps",
            MEMORY / MEGABYTE
        );
        self.bytes.set(self.bytes.get() - bytes);
        Ok(())
    }

    /// Pays for a grid of tiles and returns their number.
    pub fn spend_cells(&self, columns: u32, rows: u32) -> Result<usize> {
        let cells = (columns as usize).saturating_mul(rows as usize);
        ensure!(
            cells <= self.cells.get(),
            "the layers have more than {CELLS} cells between them; split it into smaller maps"
        );
        self.cells.set(self.cells.get() - cells);
        self.spend(4 * cells)?;
        Ok(cells)
    }

    /// Runs `work`, which keeps nothing of what it pays for.
    pub fn lend<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.bytes.get();
        let result = work();
        self.bytes.set(before);
        result
    }
}

/// Refuses a box, given by its left, top, right and bottom, that the core could not address.
pub fn check_reach(edges: [f64; 4]) -> Result<()> {
    let [left, top, right, bottom] = edges;
    ensure!(
        edges.iter().all(|edge| edge.abs() <= REACH as f64),
        "it runs from ({left}, {top}) to ({right}, {bottom}) px, and the core reaches only \
         {REACH} px from the origin; make it smaller or move it nearer"
    );
    Ok(())
}
