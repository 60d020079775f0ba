//! The planes and objects that the walls are made of, and making one layer of them.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Result, ensure};
use warren::{MAX_TILE_SIZE, Shape, Tile};

use super::merge::{Content, Merger};
use super::report::Walls;
use super::resolved::Resolved;
use crate::geometry::{self, Path};
use crate::limits::Effort;
use crate::model::{Gid, Layer, Object};
use crate::roles::Roles;
use crate::shapes::{self, Effect, Form};
use crate::warning::{WarningKind, Warnings};
use crate::write::Plane;

/// The most tiles that are off the walls' grid, each of which is cut into cells as an outline.
const MOST_OFF_GRID: usize = 1 << 18;

#[derive(Default)]
pub struct Sources<'a> {
    pub planes: Vec<SourcePlane<'a>>,
    objects: Vec<(Behaviour, Outlines<'a>)>,
    /// The size of the editor's cells under the objects.
    grid_size: u32,
}

/// A plane of a layer that is part of the walls.
pub struct SourcePlane<'a> {
    /// Its index among the planes.
    pub plane: usize,
    pub layer: &'a Layer,
    pub cells: &'a [Gid],
    /// Its tiles that add something to the walls.
    pub tiles: HashMap<Gid, Rc<Resolved>>,
}

/// Outlines that are cut into cells together, because they do the same to a body.
#[derive(Default)]
struct Outlines<'a> {
    paths: Vec<Path>,
    /// The objects that they came from, each with the box round its outlines.
    objects: Vec<(&'a Object, [f64; 4])>,
}

/// An effect, flags and roles.
type Behaviour = (Effect, u8, Roles);

impl<'a> Sources<'a> {
    pub fn add_object(
        &mut self,
        object: &'a Object,
        behaviour: Behaviour,
        paths: Vec<Path>,
        grid_size: u32,
    ) {
        let extent = geometry::bounds(paths.iter().flat_map(|path| &path.points));
        if let Some(extent) = extent.filter(|_| behaviour != (Effect::Open, 0, Roles::NONE)) {
            let group = outlines_for(&mut self.objects, behaviour);
            group.objects.push((object, extent));
            group.paths.extend(paths);
            self.grid_size = grid_size;
        }
    }

    /// Marks the one of `planes` that holds all the walls, or adds one that does.
    pub fn make_walls(
        mut self,
        planes: &mut Vec<Plane<'_>>,
        effort: &Effort,
        report: &mut Walls,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let first = self.planes.first().map(|source| source.plane);
        self.planes.retain(|source| !source.tiles.is_empty());
        let overhangs =
            |source: &SourcePlane<'_>| source.tiles.values().any(|t| !t.overhang.is_empty());
        let single = match &self.planes[..] {
            _ if !self.objects.is_empty() => None,
            [] if first.is_none() => return Ok(()),
            [] => first,
            [only] if !overhangs(only) => Some(only.plane),
            _ => None,
        };
        match single {
            Some(plane) => planes[plane].walls = true,
            None => planes.push(self.merge(effort, report, warnings)?),
        }
        Ok(())
    }

    fn merge(
        self,
        effort: &Effort,
        report: &mut Walls,
        warnings: &mut Warnings,
    ) -> Result<Plane<'static>> {
        // The layer with the smallest tiles gives the grid. Objects alone take the editor's.
        let layers = self.planes.iter().map(|source| source.layer);
        let finest =
            layers.min_by_key(|layer| (layer.tile_size[0], std::cmp::Reverse(layer.usage.filled)));
        let size = finest.map_or(self.grid_size, |layer| layer.tile_size[0]);
        let size = size.clamp(1, MAX_TILE_SIZE as u32);
        let offset = finest.map_or([0.0; 2], |layer| layer.offset);
        let objects = self.objects.iter().flat_map(|(_, group)| &group.objects);
        let extents = objects.map(|&(_, extent)| extent);
        let edges = extents.chain(self.planes.iter().map(SourcePlane::extent));
        let edges = edges.reduce(geometry::union).unwrap_or_default();
        let mut merger = Merger::new(size, offset, edges, effort)?;

        let mut off_grid = Vec::new();
        for source in &self.planes {
            source.put(&mut merger, &mut off_grid, warnings)?;
        }
        for ((effect, flags, roles), group) in off_grid.into_iter().chain(self.objects) {
            let content = Content {
                tile: Tile::EMPTY.with_flags(flags),
                roles,
                source: Gid(0),
            };
            merger.draw(group.paths, effect, content, |at, shape, exact| {
                if !group.objects.is_empty() {
                    report.count(shapes::kind_of(shape), "as drawn with objects", 1);
                }
                if !exact {
                    let place = || place_of(at, size, &group.objects);
                    let text = "a cell holds only a box, or a slope of 1 in 1, 2 or 4, so the \
                                nearest of those stands for what is drawn here";
                    warnings.add_at(WarningKind::Approximation, place, 1, text.into());
                }
            })?;
        }
        let (layer, entries) = merger.finish();
        Ok(Plane::merged(layer, entries))
    }
}

impl SourcePlane<'_> {
    /// The left, top, right and bottom of all that its tiles can reach.
    fn extent(&self) -> [f64; 4] {
        let edges = self.layer.edges(self.layer.grid.area);
        let size = f64::from(self.layer.tile_size[0]);
        let overhangs = self.tiles.values().flat_map(|tile| &tile.overhang);
        overhangs.fold(edges, |all, (by, _)| {
            let moved = [0, 1, 2, 3].map(|edge| edges[edge] + f64::from(by[edge % 2]) * size);
            geometry::union(all, moved)
        })
    }

    /// Adds its tiles to the merged grid, or to `off_grid` if they do not line up with it.
    fn put(
        &self,
        merger: &mut Merger<'_>,
        off_grid: &mut Vec<(Behaviour, Outlines<'_>)>,
        warnings: &mut Warnings,
    ) -> Result<()> {
        for ([x, y], gid) in self.layer.grid.filled(self.cells) {
            let Some(tile) = self.tiles.get(&gid) else {
                continue;
            };
            let own = ([0, 0], tile.tile.shape);
            for &([right, down], shape) in [own].iter().chain(&tile.overhang) {
                let content = Content {
                    tile: Tile::new(shape).with_flags(tile.tile.flags),
                    roles: tile.roles,
                    source: gid,
                };
                let edges = self.layer.cell_edges([x + right, y + down]);
                let (effect, form) = shapes::split(shape);
                let splits = form == Form::FULL && !matches!(shape, Shape::OneWay(_));
                let cells = merger
                    .cells_of(edges)
                    .filter(|area| area.size == [1, 1] || splits);
                let Some(area) = cells else {
                    let group = outlines_for(off_grid, (effect, tile.tile.flags, tile.roles));
                    ensure!(
                        group.paths.len() < MOST_OFF_GRID,
                        "layer \"{}\" does not line up with the other walls, and is too big to cut \
                         to their grid; give them the same offset and tile size",
                        self.layer.name
                    );
                    group.paths.push(outline_in(shape, edges));
                    continue;
                };
                for index in 0..(area.size[0] * area.size[1]) as usize {
                    if !merger.put(area.cell(index), content)? {
                        let text = "two shapes share this cell, which holds only one, so the \
                                    nearest stands for both; --solid chooses the layers";
                        let place = || self.layer.place([x, y]);
                        warnings.add_at(WarningKind::Approximation, place, 1, text.into());
                    }
                }
            }
        }
        Ok(())
    }
}

fn outlines_for<'g, 'a>(
    groups: &'g mut Vec<(Behaviour, Outlines<'a>)>,
    behaviour: Behaviour,
) -> &'g mut Outlines<'a> {
    let index = groups.iter().position(|(own, _)| *own == behaviour);
    let index = index.unwrap_or_else(|| {
        groups.push((behaviour, Outlines::default()));
        groups.len() - 1
    });
    &mut groups[index].1
}

/// Names the cell whose top left is at `[x, y]`, and the smallest object that is over it.
fn place_of([x, y]: [f64; 2], size: u32, objects: &[(&Object, [f64; 4])]) -> String {
    let size = f64::from(size);
    let over = (objects.iter())
        .filter(|(_, [l, t, r, b])| *l < x + size && *r >= x && *t < y + size && *b >= y);
    let area = |[left, top, right, bottom]: [f64; 4]| (right - left) * (bottom - top);
    match over.min_by(|a, b| area(a.1).total_cmp(&area(b.1))) {
        Some((object, _)) => format!("{}, in the cell at ({x}, {y})", object.place()),
        None => format!("the cell at ({x}, {y})"),
    }
}

/// The outline of a shape in the cell that has these edges.
fn outline_in(shape: Shape, [left, top, right, _]: [f64; 4]) -> Path {
    let path = Path::closed(shapes::split(shape).1.polygon(right - left));
    path.map(|[x, y]| [left + x, top + y])
}
