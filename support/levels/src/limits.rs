//! How big a file may be. Everything that a reader keeps is charged to one [`Budget`] before it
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

/// The most levels in a project or a world.
pub const LEVELS: usize = 10_000;
/// The most bytes in all the files of a project together.
pub const PROJECT_BYTES: u64 = 512 * MEGABYTE as u64;
/// The most cells in all the layers of a project together.
pub const CELLS: usize = 1 << 24;

const MEMORY: usize = 160 * MEGABYTE;
const EFFORT: usize = 1 << 29;
const EFFORT_PER_LEVEL: usize = 1 << 21;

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

    /// Charges for a grid of tiles and returns their number.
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

    /// The bytes that are left.
    pub fn left(&self) -> usize {
        self.bytes.get()
    }

    /// Gives back bytes that were spent on something that has been freed.
    pub fn refund(&self, bytes: usize) {
        self.bytes.set(self.bytes.get() + bytes);
    }

    /// Runs `work` and refunds all that it spent, for memory that is about to be freed.
    pub fn temporarily<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.bytes.get();
        let result = work();
        self.bytes.set(before);
        result
    }
}

/// Refuses a project with more than [`LEVELS`].
pub fn check_levels(levels: usize) -> Result<()> {
    ensure!(
        levels <= LEVELS,
        "it has more than {LEVELS} levels; split it into smaller projects"
    );
    Ok(())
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

/// What is left of the time that working out the walls of one project may take. A unit is roughly
/// one pass of an inner loop.
pub struct Effort(Cell<usize>);

impl Effort {
    pub fn new() -> Self {
        Self(Cell::new(EFFORT))
    }

    /// Adds the allowance for one more level.
    pub fn allow_level(&self) {
        self.0.update(|left| left.saturating_add(EFFORT_PER_LEVEL));
    }

    pub fn spend(&self, units: usize) -> Result<()> {
        ensure!(
            units <= self.0.get(),
            "its collision shapes are too many or too intricate; simplify them, or split the project"
        );
        self.0.set(self.0.get() - units);
        Ok(())
    }
}
