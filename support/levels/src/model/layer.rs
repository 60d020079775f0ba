//! Tile layers and their grids of cells.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::gid::Gid;
use super::properties::Properties;
use crate::limits::{self, Budget};

/// The most different tiles that a packed layer can number, counting each flip.
pub const MOST_TILE_KINDS: usize = u16::MAX as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LayerKind {
    #[default]
    Tiled,
    IntGrid,
    Tiles,
    AutoLayer,
    /// The tiles that LDtk's rules paint over an IntGrid. This layer follows its IntGrid.
    IntGridTiles,
}

#[derive(Debug, Default)]
pub struct Layer {
    pub name: String,
    pub kind: LayerKind,
    pub visible: bool,
    /// Whether it scrolls at another speed than the map.
    pub parallax: bool,
    pub properties: Properties,
    /// Its size in cells, as the file states it.
    pub declared: [u32; 2],
    pub tile_size: [u32; 2],
    /// In pixels, summed through groups.
    pub offset: [f64; 2],
    pub grid: Grid,
    /// The different tiles of each of the grid's planes, in the order in which they first appear.
    pub counts: Vec<Vec<TileCount>>,
    pub usage: Arc<Usage>,
    /// The tiles that LDtk placed between cells, and that were moved onto one.
    pub off_grid: BTreeSet<Gid>,
}

/// How often a tile, flipped one way, appears in a plane.
#[derive(Clone, Copy, Debug)]
pub struct TileCount {
    pub gid: Gid,
    pub cells: usize,
    /// The first cell that holds it.
    pub first: [i32; 2],
}

/// How a layer is used. An LDtk layer is summed over all the levels of its project, so that each
/// level picks the same layers as its walls.
#[derive(Debug, Default)]
pub struct Usage {
    pub filled: u64,
    pub cells: u64,
    /// The number of cells that hold each tile, by its gid without flips.
    pub tiles: HashMap<Gid, u64>,
}

impl Usage {
    pub fn add(&mut self, layer: &Layer) {
        let lowest = layer.counts.iter().take(1).flatten();
        self.filled += lowest.map(|count| count.cells as u64).sum::<u64>();
        self.cells += layer.grid.cells.len() as u64;
        for count in layer.counts.iter().flatten() {
            *self.tiles.entry(Gid(count.gid.number())).or_default() += count.cells as u64;
        }
    }

    /// Whether nine cells in ten are filled, as in a floor that is seen from above.
    pub fn is_nearly_full(&self) -> bool {
        self.filled * 10 >= self.cells * 9
    }
}

impl Layer {
    /// The same layer with these cells, counted.
    pub fn with_grid(mut self, grid: Grid, budget: &Budget) -> Result<Self> {
        for plane in grid.planes() {
            let counts = count_tiles(plane, grid.area);
            budget.spend(3 * size_of::<TileCount>() * counts.len())?;
            self.counts.push(counts);
        }
        self.grid = grid;
        let mut usage = Usage::default();
        usage.add(&self);
        self.usage = Arc::new(usage);
        Ok(self)
    }

    /// The left, top, right and bottom of `area`, in pixels.
    pub fn edges(&self, area: Area) -> [f64; 4] {
        let edge = |axis: usize, cells: u32| {
            let cell = f64::from(area.first[axis]) + f64::from(cells);
            self.offset[axis].round() + cell * f64::from(self.tile_size[axis])
        };
        let [columns, rows] = area.size;
        [edge(0, 0), edge(1, 0), edge(0, columns), edge(1, rows)]
    }

    /// The left, top, right and bottom of one cell, in pixels.
    pub fn cell_edges(&self, first: [i32; 2]) -> [f64; 4] {
        let size = [1, 1];
        self.edges(Area { first, size })
    }

    /// Checks that `area` is within the limits, charges its cells to `budget`, and counts them.
    pub fn reserve(&self, area: Area, budget: &Budget) -> Result<usize> {
        ensure!(!self.tile_size.contains(&0), "its tiles have no size");
        limits::check_reach(self.edges(area))?;
        budget.spend_cells(area.size[0], area.size[1])
    }

    /// Where a cell is, for the start of an error or a warning.
    pub fn place(&self, [x, y]: [i32; 2]) -> String {
        format!("layer \"{}\", column {x}, row {y}", self.name)
    }
}

/// Stops listing new tiles once there is one more than can be packed.
fn count_tiles(plane: &[Gid], area: Area) -> Vec<TileCount> {
    let (mut counts, mut indices) = (Vec::<TileCount>::new(), HashMap::new());
    let mut start = 0;
    for run in plane.chunk_by(PartialEq::eq) {
        let (gid, cells) = (run[0].normalised(), run.len());
        if !gid.is_empty() {
            if let Some(&index) = indices.get(&gid) {
                let count: &mut TileCount = &mut counts[index];
                count.cells += cells;
            } else if counts.len() <= MOST_TILE_KINDS {
                indices.insert(gid, counts.len());
                let first = area.cell(start);
                counts.push(TileCount { gid, cells, first });
            }
        }
        start += cells;
    }
    counts
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub first: [i32; 2],
    pub size: [u32; 2],
}

impl Area {
    pub fn at_origin(size: [u32; 2]) -> Self {
        let first = [0, 0];
        Self { first, size }
    }

    /// The smallest that holds every one of `cells`.
    pub fn around(cells: impl Iterator<Item = [i32; 2]>) -> Option<Self> {
        let (low, high) = cells
            .map(|cell| (cell, cell))
            .reduce(|(low, high), (cell, _)| {
                let low = [low[0].min(cell[0]), low[1].min(cell[1])];
                (low, [high[0].max(cell[0]), high[1].max(cell[1])])
            })?;
        let size = [0, 1].map(|axis| high[axis].abs_diff(low[axis]).saturating_add(1));
        Some(Self { first: low, size })
    }

    pub fn contains(self, cell: [i32; 2]) -> bool {
        (0..2).all(|axis| {
            cell[axis] >= self.first[axis]
                && cell[axis].abs_diff(self.first[axis]) < self.size[axis]
        })
    }

    /// The index of a cell that it contains, counting along rows.
    pub fn index(self, cell: [i32; 2]) -> usize {
        let [x, y] = [0, 1].map(|axis| cell[axis].abs_diff(self.first[axis]) as usize);
        y * self.size[0] as usize + x
    }

    /// The cell at an index.
    pub fn cell(self, index: usize) -> [i32; 2] {
        let columns = self.size[0] as usize;
        let [x, y] = [index % columns, index / columns].map(|along| along as u32);
        let [left, top] = self.first;
        [
            left.saturating_add_unsigned(x),
            top.saturating_add_unsigned(y),
        ]
    }
}

/// A layer's cells. LDtk can stack tiles in a cell, so a grid is one or more planes of tiles.
#[derive(Debug, Default)]
pub struct Grid {
    pub area: Area,
    /// The lowest plane, row by row. Wherever there is a tile at all, there is one here.
    pub cells: Vec<Gid>,
    /// The planes above it, each with the same area.
    pub stacked: Vec<Vec<Gid>>,
}

impl Grid {
    /// A grid of one plane.
    pub fn flat(area: Area, cells: Vec<Gid>) -> Self {
        let stacked = Vec::new();
        Self {
            area,
            cells,
            stacked,
        }
    }

    /// `cells` and then each of `stacked`.
    pub fn planes(&self) -> impl Iterator<Item = &[Gid]> {
        std::iter::once(&self.cells[..]).chain(self.stacked.iter().map(Vec::as_slice))
    }

    /// The cells of one plane that hold a tile.
    pub fn filled<'a>(&self, plane: &'a [Gid]) -> impl Iterator<Item = ([i32; 2], Gid)> + use<'a> {
        let area = self.area;
        let filled = plane.iter().enumerate().filter(|(_, gid)| !gid.is_empty());
        filled.map(move |(index, &gid)| (area.cell(index), gid.normalised()))
    }

    /// Every tile, from the back to the front.
    pub fn tiles(&self) -> impl Iterator<Item = ([i32; 2], Gid)> {
        self.planes().flat_map(|plane| self.filled(plane))
    }

    /// The tiles in one cell, from the back to the front.
    pub fn stack(&self, cell: [i32; 2]) -> impl Iterator<Item = Gid> {
        let index = self.area.contains(cell).then(|| self.area.index(cell));
        let stack = self.planes().map_while(move |plane| plane.get(index?));
        stack.copied().take_while(|gid| !gid.is_empty())
    }
}
