//! Merges tile layers and objects into one grid, for walls that no single layer holds.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use warren::{Shape, Tile};

use crate::geometry::Path;
use crate::limits::{CELLS, Effort, REACH};
use crate::model::{Area, Gid, Grid, Layer, MOST_TILE_KINDS};
use crate::roles::Roles;
use crate::shapes::{self, Effect, Form};
use crate::write::Entry;

/// The name of the merged layer.
const NAME: &str = "(walls)";

/// What one cell holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Content {
    pub tile: Tile,
    pub roles: Roles,
    /// The tile whose picture, tags and properties it keeps. It is empty for an object.
    pub source: Gid,
}

/// The grid as far as it has been filled.
pub struct Merger<'a> {
    /// Its cells hold indices of `contents`.
    layer: Layer,
    contents: Vec<Content>,
    indices: HashMap<Content, u32>,
    /// The result of putting one content on another, and whether it is true to both.
    sums: HashMap<[u32; 2], (u32, bool)>,
    effort: &'a Effort,
}

impl<'a> Merger<'a> {
    /// An empty grid that covers `edges`, with cells of `size` pixels and a corner at `offset`.
    pub fn new(size: u32, offset: [f64; 2], edges: [f64; 4], effort: &'a Effort) -> Result<Self> {
        let offset = offset.map(|along| along.round().rem_euclid(size.into()));
        let line = |edge: usize, pixels: f64| (pixels - offset[edge % 2]) / f64::from(size);
        let reach = REACH as f64;
        let first = [0, 1].map(|e| line(e, edges[e]).floor().max(line(e, -reach).ceil()) as i32);
        let end = [2, 3].map(|e| line(e, edges[e]).ceil().min(line(e, reach).floor()) as i32);
        let area = Area {
            first,
            size: [0, 1].map(|axis| end[axis].saturating_sub(first[axis]).max(0) as u32),
        };
        let cells = area.size[0] as usize * area.size[1] as usize;
        ensure!(
            cells <= CELLS,
            "its walls span more than {CELLS} cells; split it into smaller maps"
        );
        effort.spend(cells)?;
        Ok(Self {
            layer: Layer {
                name: NAME.into(),
                tile_size: [size; 2],
                offset,
                grid: Grid::flat(area, vec![Gid(0); cells]),
                ..Layer::default()
            },
            contents: vec![Content::default()],
            indices: HashMap::from([(Content::default(), 0)]),
            sums: HashMap::new(),
            effort,
        })
    }

    pub fn size(&self) -> u32 {
        self.layer.tile_size[0]
    }

    /// The cells that a box fills exactly, if its edges are on the grid.
    pub fn cells_of(&self, edges: [f64; 4]) -> Option<Area> {
        let line =
            |edge: usize| (edges[edge] - self.layer.offset[edge % 2]) / f64::from(self.size());
        let lines = [0, 1, 2, 3].map(line);
        let [left, top, right, bottom] = lines.map(|line| line as i32);
        lines.iter().all(|line| line.fract() == 0.0).then(|| Area {
            first: [left, top],
            size: [right.abs_diff(left), bottom.abs_diff(top)],
        })
    }

    /// Adds to a cell. Returns false if one shape cannot stand for all that the cell then holds.
    pub fn put(&mut self, cell: [i32; 2], content: Content) -> Result<bool> {
        self.effort.spend(16)?;
        if !self.layer.grid.area.contains(cell) {
            return Ok(true);
        }
        let at = self.layer.grid.area.index(cell);
        let pair = [self.layer.grid.cells[at].0, self.index_of(content)?];
        let (sum, exact) = match (pair, self.sums.get(&pair)) {
            ([0, only], _) => (only, true),
            (_, Some(&known)) => known,
            _ => {
                self.effort.spend(1024)?;
                let (sum, exact) = self.add(self.contents[pair[0] as usize], content)?;
                let sum = (self.index_of(sum)?, exact);
                self.sums.insert(pair, sum);
                sum
            }
        };
        self.layer.grid.cells[at] = Gid(sum);
        Ok(exact)
    }

    /// Adds outlines, which are in the level's coordinates. `added` is told of each cell: its top
    /// left, its shape, and whether that shape is true to the outlines.
    pub fn draw(
        &mut self,
        paths: Vec<Path>,
        effect: Effect,
        content: Content,
        mut added: impl FnMut([f64; 2], Shape, bool),
    ) -> Result<()> {
        let [left, top] = self.layer.offset;
        let on_grid = |path: Path| path.map(|[x, y]| [x - left, y - top]);
        let paths = paths.into_iter().map(on_grid).collect();
        shapes::rasterise(paths, effect, self.size(), self.effort, |cell, fit| {
            let (shape, exact) = fit.shape(effect);
            let tile = Tile::new(shape).with_flags(content.tile.flags);
            let exact = self.put(cell, Content { tile, ..content })? && exact;
            let [x, y, ..] = self.layer.cell_edges(cell);
            added([x, y], shape, exact);
            Ok(())
        })
    }

    /// The merged layer, and what the values in its cells stand for.
    pub fn finish(self) -> (Layer, Vec<Entry>) {
        let mut used = vec![false; self.contents.len()];
        for cell in &self.layer.grid.cells {
            used[cell.0 as usize] = true;
        }
        let contents = (0..).zip(self.contents).skip(1);
        let contents = contents.filter(|&(index, _)| used[index as usize]);
        let entries = contents.map(|(index, content)| Entry {
            cell: Gid(index),
            source: content.source,
            tile: content.tile,
            roles: content.roles,
        });
        (self.layer, entries.collect())
    }

    fn index_of(&mut self, content: Content) -> Result<u32> {
        let index = *self.indices.entry(content).or_insert_with(|| {
            self.contents.push(content);
            self.contents.len() as u32 - 1
        });
        ensure!(
            index as usize <= MOST_TILE_KINDS,
            "its walls have more than {MOST_TILE_KINDS} different tiles; name fewer layers with --solid"
        );
        Ok(index)
    }

    /// Two things in one cell. Shapes with the same effect are united, and otherwise the one that
    /// blocks the most wins. The cell has the roles of both.
    fn add(&self, under: Content, over: Content) -> Result<(Content, bool)> {
        let strength = |content: Content| match shapes::split(content.tile.shape) {
            (Effect::Open, _) => u8::from(content.tile.flags != 0),
            (Effect::Sensor, _) => 2,
            (Effect::OneWay(_), _) => 3,
            (Effect::Solid, form) => 4 + u8::from(form == Form::FULL),
        };
        let (strong, weak) = match strength(over) >= strength(under) {
            true => (over, under),
            false => (under, over),
        };
        let [(effect, form), (weak_effect, weak_form)] =
            [strong, weak].map(|content| shapes::split(content.tile.shape));
        let mut sum = Content {
            roles: under.roles | over.roles,
            ..strong
        };
        if effect == weak_effect {
            // A tile with no flags blocks every body, so it stays that way under a flagged one.
            let blocks_all = effect.blocks() && (strong.tile.flags == 0 || weak.tile.flags == 0);
            sum.tile.flags = if blocks_all {
                0
            } else {
                strong.tile.flags | weak.tile.flags
            };
        }
        if weak_effect == Effect::Open || strong.tile.shape == Shape::Solid {
            return Ok((sum, true));
        }
        if effect != weak_effect {
            return Ok((sum, false));
        }
        let outline = |form: Form| Path::closed(form.polygon(self.size().into()));
        let mut exact = true;
        let both = vec![outline(form), outline(weak_form)];
        shapes::rasterise(both, effect, self.size(), self.effort, |_, fit| {
            (sum.tile.shape, exact) = fit.shape(effect);
            Ok(())
        })?;
        Ok((sum, exact))
    }
}
