//! A layer as it is about to be written: one plane of cells, and what each value in it stands for.

use warren::Tile;

use crate::model::{Gid, Layer};
use crate::roles::Roles;

/// What one value in a plane's cells stands for.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The value.
    pub cell: Gid,
    /// The tile whose picture, tags and properties it has. It is empty if it has none.
    pub source: Gid,
    pub tile: Tile,
    pub roles: Roles,
}

pub struct Plane<'a> {
    layer: Owner<'a>,
    /// Which of the layer's planes it is, from the lowest.
    depth: usize,
    /// In the order in which they are numbered.
    pub entries: Vec<Entry>,
    pub walls: bool,
}

enum Owner<'a> {
    Level(&'a Layer),
    Merged(Box<Layer>),
}

impl<'a> Plane<'a> {
    /// One plane of a layer of the level.
    pub fn of(layer: &'a Layer, depth: usize, entries: Vec<Entry>) -> Self {
        Self::new(Owner::Level(layer), depth, entries, false)
    }

    /// The walls, merged from several layers.
    pub fn merged(layer: Layer, entries: Vec<Entry>) -> Self {
        Self::new(Owner::Merged(Box::new(layer)), 0, entries, true)
    }

    fn new(layer: Owner<'a>, depth: usize, mut entries: Vec<Entry>, walls: bool) -> Self {
        // The tiles that a game's table must hold come first, so that the table can be short.
        entries.sort_by_key(|entry| {
            let is_empty = entry.tile == Tile::EMPTY;
            let is_plain = is_empty && entry.roles == Roles::NONE;
            (is_empty, is_plain, entry.cell.number(), entry.cell)
        });
        Self {
            layer,
            depth,
            entries,
            walls,
        }
    }

    pub fn layer(&self) -> &Layer {
        match &self.layer {
            Owner::Level(layer) => layer,
            Owner::Merged(layer) => layer,
        }
    }

    pub fn cells(&self) -> &[Gid] {
        self.layer().grid.planes().nth(self.depth).unwrap_or(&[])
    }
}
