//! Cuts a drawing into cells, by scanlines.
//!
//! The drawing is the union of any number of outlines. Each cell sees only the area that is covered
//! in it, so two boxes that make a full tile are a full tile, and a long ramp is a run of slopes.

use anyhow::Result;
use warren::Side;

use super::fit::{Fit, Spans, slip};
use super::form::Effect;
use crate::geometry::{self, Path, Polygon};
use crate::limits::{Effort, REACH};

/// The fewest scanlines across a cell.
const LINES: u32 = 32;

/// Calls `found` for each cell that the paths cover part of. Cell (0, 0) starts at (0, 0).
pub fn rasterise(
    paths: Vec<Path>,
    effect: Effect,
    size: u32,
    effort: &Effort,
    mut found: impl FnMut([i32; 2], Fit) -> Result<()>,
) -> Result<()> {
    // A whole number of scanlines to a pixel, so that edges on whole pixels are measured exactly.
    let line_count = (size * LINES.div_ceil(size)) as usize;
    let size = f64::from(size);
    let mut polygons = Vec::new();
    for path in paths {
        // A one-way box is cut as its face alone, or it would block again at each grid line.
        let path = match effect {
            Effect::OneWay(side) => path.face(side),
            _ => path,
        };
        add_polygons(path, size, &mut polygons, effort)?;
    }
    let extent = |polygon: Polygon| Some((geometry::bounds(&polygon)?, polygon));
    let polygons: Vec<_> = polygons.into_iter().filter_map(extent).collect();
    let Some(all) = (polygons.iter().map(|(bounds, _)| *bounds)).reduce(geometry::union) else {
        return Ok(());
    };

    let cells = |from: f64, to: f64| (from / size).floor() as i32..(to / size).ceil() as i32;
    let (mut across, mut within) = (
        vec![Spans::new(); line_count],
        vec![Spans::new(); line_count],
    );
    for row in cells(all[1], all[3]) {
        let top = f64::from(row) * size;
        let in_row = polygons.iter();
        let in_row = in_row.filter(|(bounds, _)| bounds[1] < top + size && bounds[3] > top);
        let in_row: Vec<&Polygon> = in_row.map(|(_, polygon)| polygon).collect();
        let corners: usize = in_row.iter().map(|polygon| polygon.len()).sum();
        effort.spend(polygons.len() + (1 + 4 * corners) * line_count)?;
        let line_above = across[line_count - 1].clone();
        for (index, spans) in across.iter_mut().enumerate() {
            let y = top + (index as f64 + 0.5) * size / line_count as f64;
            scan(&in_row, y, spans);
        }

        let mut columns: Spans = across.iter().flatten().copied().collect();
        for span in &mut columns {
            *span = [
                (span[0] / size).floor() * size,
                (span[1] / size).ceil() * size,
            ];
        }
        unite(&mut columns);
        for column in columns.into_iter().flat_map(|[from, to]| cells(from, to)) {
            let left = f64::from(column) * size;
            for (spans, clipped) in across.iter().zip(&mut within) {
                clip(spans, [left, left + size], clipped);
            }
            // Only the surface of one-way stairs blocks, and not the cells beneath it.
            let is_beneath = |span: &[f64; 2]| span[0] < left + size && span[1] > left;
            if effect == Effect::OneWay(Side::Top) && line_above.iter().any(is_beneath) {
                continue;
            }
            // Only a drawing that is not a box is compared with every slope.
            let is_box = within
                .iter()
                .filter(|spans| !spans.is_empty())
                .collect::<Vec<_>>();
            let is_box = is_box.windows(2).all(|pair| pair[0] == pair[1]);
            let spans = line_count + within.iter().map(Vec::len).sum::<usize>();
            effort.spend(spans * if is_box { 2 } else { 32 })?;
            if let Some(fit) = Fit::of(&within, size) {
                found([column, row], fit)?;
            }
        }
    }
    Ok(())
}

/// A closed path is a polygon. An open one has no inside, so a level or upright part of it becomes
/// a bar one pixel thick, and a sloping part becomes the ground beneath it.
fn add_polygons(path: Path, size: f64, out: &mut Vec<Polygon>, effort: &Effort) -> Result<()> {
    let far = 4.0 * REACH as f64;
    let path = path.map(|point| point.map(|along| along.clamp(-far, far)));
    let snap = |along: f64| {
        let line = (along / size).round() * size;
        if (along - line).abs() < slip(size) {
            line
        } else {
            along
        }
    };
    let snapped: Polygon = path.points.iter().map(|point| point.map(snap)).collect();
    if path.closed {
        // Snapping would flatten a thin bar that straddles a grid line.
        let is_flat = geometry::bounds(&snapped).is_some_and(|[l, t, r, b]| l == r || t == b);
        out.push(if is_flat { path.points } else { snapped });
        return Ok(());
    }
    for pair in snapped.windows(2) {
        let (upper, lower) = match pair[0][1] <= pair[1][1] {
            true => (pair[0], pair[1]),
            false => (pair[1], pair[0]),
        };
        let [left, right] = [upper[0].min(lower[0]), upper[0].max(lower[0])];
        if lower[1] - upper[1] < 1.0 || right - left < 1.0 {
            let [right, bottom] = [right.max(left + 1.0), lower[1].max(upper[1] + 1.0)];
            out.push(geometry::rectangle([left, upper[1], right, bottom]));
            continue;
        }
        let x_at =
            |y: f64| upper[0] + (lower[0] - upper[0]) * (y - upper[1]) / (lower[1] - upper[1]);
        for row in (upper[1] / size).floor() as i32..(lower[1] / size).ceil() as i32 {
            effort.spend(1024)?;
            let floor = f64::from(row + 1) * size;
            let (from, to) = ((floor - size).max(upper[1]), floor.min(lower[1]));
            let (start, end) = (x_at(from), x_at(to));
            out.push(vec![[start, from], [end, to], [end, floor], [start, floor]]);
        }
    }
    Ok(())
}

/// Sets `spans` to where the line at height `y` is inside any of the polygons.
fn scan(polygons: &[&Polygon], y: f64, spans: &mut Spans) {
    spans.clear();
    let mut crossings = Vec::new();
    for polygon in polygons {
        crossings.clear();
        for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            if (from[1] <= y) != (to[1] <= y) {
                crossings.push(from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1]));
            }
        }
        crossings.sort_by(f64::total_cmp);
        spans.extend(crossings.as_chunks::<2>().0);
    }
    unite(spans);
}

/// Sorts spans, and joins those that overlap or touch.
fn unite(spans: &mut Spans) {
    spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
    spans.dedup_by(|next, kept| {
        let touches = next[0] <= kept[1];
        if touches {
            kept[1] = kept[1].max(next[1]);
        }
        touches
    });
}

/// Sets `clipped` to the parts of `spans` that are in a cell, measured from the cell's left.
fn clip(spans: &Spans, [left, right]: [f64; 2], clipped: &mut Spans) {
    clipped.clear();
    let first = spans.partition_point(|span| span[1] <= left);
    let inside = spans[first..].iter().take_while(|span| span[0] < right);
    let inside = inside.map(|span| [span[0].max(left) - left, span[1].min(right) - left]);
    // Rounding in a rotation leaves slivers.
    clipped.extend(inside.filter(|span| span[1] - span[0] > 1e-6));
}
