//! Lays levels out on a page, and draws their layers, objects, walls and links.

use std::collections::BTreeMap;
use std::slice;

use anyhow::Result;
use warren::pack::{Map, WorldMap};

use super::page::{Colour, Page};
use super::shapes::draw_walls;
use super::tiles::TilePainter;
use crate::geometry::{self, Path};
use crate::model::{LayerKind, Level, Object, Outline, Value};
use crate::options::Options;
use crate::pack::Packed;
use crate::project::Project;
use crate::walls::Resolver;
use crate::write::Targets;

const PAPER: Colour = [232, 228, 216, 255];
/// What lies between the levels of a world.
const VOID: Colour = [64, 66, 74, 255];
const BORDER: Colour = [0, 0, 0, 160];
const MARKER: Colour = [224, 0, 128, 255];
const LINK: Colour = [0, 200, 220, 255];
/// The space round a world, and between one world or depth and the next, in pixels.
const MARGIN: f64 = 16.0;

impl Level {
    /// Draws its visible layers and its objects, as a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        self.draw(None)
    }

    /// As [`to_png`](Self::to_png), with the walls of `packed` drawn over it.
    pub fn to_png_with_walls(&self, packed: &Packed) -> Result<Vec<u8>> {
        self.draw(Some(Map::open(&packed.bytes)?))
    }

    fn draw(&self, packed: Option<Map<'_>>) -> Result<Vec<u8>> {
        let layers = (self.layers.iter()).map(|layer| layer.edges(layer.grid.area));
        let all = layers.chain(self.objects.iter().map(Object::edges));
        let mut page = Page::new(all.reduce(geometry::union).unwrap_or_default(), PAPER);
        draw_levels(
            &mut page,
            slice::from_ref(self),
            &[[0.0; 2]],
            Vec::from_iter(packed),
        );
        page.to_png()
    }
}

impl Project {
    /// Draws every level in its place, with a line for each link between levels, as a PNG file.
    /// Each of LDtk's worlds and depths is drawn below the last. If `packed` is given, it must be
    /// from [`pack_world`](Self::pack_world), and its walls are drawn over the levels.
    pub fn world_to_png(&self, packed: Option<&Packed>) -> Result<Vec<u8>> {
        let levels = self.levels();
        let shifts = lay_out(levels);
        let placed = |(level, shift): (&Level, &[f64; 2])| {
            [0, 1, 2, 3].map(|edge| f64::from(level.placement.bounds[edge]) + shift[edge % 2])
        };
        let boxes: Vec<[f64; 4]> = levels.iter().zip(&shifts).map(placed).collect();
        let [left, top, right, bottom] = boxes
            .iter()
            .copied()
            .reduce(geometry::union)
            .unwrap_or_default();
        let mut page = Page::new(
            [left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN],
            VOID,
        );
        for &edges in &boxes {
            page.fill(edges, |_| PAPER);
        }
        let mut maps = Vec::new();
        if let Some(packed) = packed {
            for level in WorldMap::open(&packed.bytes)?.levels() {
                maps.push(level.open()?);
            }
        }
        draw_levels(&mut page, levels, &shifts, maps);
        page.shift = [0.0; 2];
        for &edges in &boxes {
            page.line(&closed(geometry::rectangle(edges)), BORDER);
        }
        draw_links(&mut page, levels, &shifts);
        page.to_png()
    }
}

/// Where each level's (0, 0) goes on the page.
fn lay_out(levels: &[Level]) -> Vec<[f64; 2]> {
    let group = |level: &Level| (level.placement.world, level.placement.depth);
    let mut extents = BTreeMap::new();
    for level in levels {
        let edges = level.placement.edges().map(|edge| edge as f64);
        let all = extents.entry(group(level)).or_insert(edges);
        *all = geometry::union(*all, edges);
    }
    let mut next_top = 0.0;
    let shifts = extents.into_iter().map(|(group, [left, top, _, bottom])| {
        let shift = [-left, next_top - top];
        next_top += bottom - top + 2.0 * MARGIN;
        (group, shift)
    });
    let shifts: BTreeMap<_, _> = shifts.collect();
    let place = |level: &Level| {
        [0, 1].map(|axis| shifts[&group(level)][axis] + f64::from(level.placement.position[axis]))
    };
    levels.iter().map(place).collect()
}

/// `maps` is empty, or has the packed form of each level.
fn draw_levels(page: &mut Page, levels: &[Level], shifts: &[[f64; 2]], maps: Vec<Map<'_>>) {
    let options = Options::default();
    let mut painter = TilePainter::new(Resolver::new(&options));
    for (level, &shift) in levels.iter().zip(shifts) {
        page.shift = shift;
        draw_tiles(page, level, &mut painter);
    }
    if !maps.is_empty() {
        page.fade();
    }
    for (index, (level, &shift)) in levels.iter().zip(shifts).enumerate() {
        page.shift = shift;
        if let Some(walls) = maps.get(index).and_then(Map::walls) {
            draw_walls(page, &walls);
        }
        for object in &level.objects {
            page.line(&marker(object), MARKER);
        }
    }
}

fn draw_tiles(page: &mut Page, level: &Level, painter: &mut TilePainter<'_>) {
    for layer in level.layers.iter().filter(|layer| layer.visible) {
        // Without their images, the tiles over an IntGrid would only hide it.
        let mut first = layer.grid.tiles().take(1);
        if layer.kind != LayerKind::IntGridTiles
            || first.any(|(_, gid)| painter.has_image(level, gid))
        {
            for (cell, gid) in layer.grid.tiles() {
                painter.draw_in_cell(page, level, layer, cell, gid);
            }
        }
    }
    for object in level.objects.iter().filter(|object| !object.hidden) {
        if let (Outline::Tile(gid), 0.0) = (object.outline, object.rotation) {
            painter.draw(page, level, gid, object.edges());
        }
    }
}

/// The line that marks an object.
fn marker(object: &Object) -> Vec<[f64; 2]> {
    if object.size == [0.0; 2] {
        let diamond = [[-3.0, 0.0], [0.0, -3.0], [3.0, 0.0], [0.0, 3.0]];
        return closed(diamond.map(|point| object.to_level(point)).into());
    }
    // A line is drawn to the right of its points and below them, so this keeps it inside the box.
    let path = Path::of(&Object {
        size: object
            .size
            .map(|side| if side > 1.0 { side - 1.0 } else { side }),
        ..object.clone()
    });
    if path.closed {
        closed(path.points)
    } else {
        path.points
    }
}

fn closed(mut points: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    points.extend(points.first().copied());
    points
}

fn draw_links(page: &mut Page, levels: &[Level], shifts: &[[f64; 2]]) {
    let middle = |level: usize, object: Option<usize>| {
        let bounds = levels[level].placement.bounds.map(f64::from);
        let edges = object.map_or(bounds, |object| levels[level].objects[object].edges());
        [0, 1].map(|axis| shifts[level][axis] + (edges[axis] + edges[axis + 2]) / 2.0)
    };
    let targets = Targets::of(levels);
    for (level, from) in levels.iter().enumerate() {
        for (object, from) in from.objects.iter().enumerate() {
            for (_, value) in &from.properties.0 {
                if let Value::FarLink(link) = value
                    && let Some((to_level, to_object)) = targets.find(link)
                {
                    page.line(
                        &[middle(level, Some(object)), middle(to_level, to_object)],
                        LINK,
                    );
                }
            }
        }
    }
}
