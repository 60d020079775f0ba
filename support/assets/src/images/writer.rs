//! Lays out a sheet as the game's `sheet` module describes.

use std::collections::{HashMap, HashSet};

use warren::game::internals::{BAND, SOLID, STRIP};

/// A row of a strip: its white and its mask.
type Row = [u8; 6];

/// A sheet that is being written.
#[derive(Default)]
pub(super) struct Writer {
    /// Each frame's opaque part, and where in `strips` it starts, perhaps marked as solid.
    frames: Vec<([usize; 4], usize)>,
    strips: Vec<u8>,
    /// For each strip, where in `strips` it and its frame start, and where in `rows` its palette does.
    palettes: Vec<[usize; 3]>,
    /// Every palette, one after another.
    rows: Vec<Row>,
    /// The rows of the last palette, which can still grow.
    palette: HashMap<Row, u8>,
    /// Where each frame so far starts, so that one that comes again is stored once.
    known: HashMap<Vec<Vec<Row>>, usize>,
}

impl Writer {
    /// Adds a frame, given whether each pixel is white or clear.
    pub(super) fn add(
        &mut self,
        width: usize,
        height: usize,
        white: impl Fn(usize, usize) -> Option<bool>,
    ) {
        let opaque @ [left, top, width, height] = opaque_part(width, height, &white);
        let (across, down) = (left..left + width, top..top + height);
        let solid = down
            .clone()
            .all(|y| across.clone().all(|x| white(x, y).is_some()));
        let mut strips = Vec::new();
        for band in down.clone().step_by(BAND) {
            for x in across.clone().step_by(STRIP) {
                let rows = (band..down.end).take(BAND);
                strips.push(
                    rows.map(|y| row(|bit| white(x + bit, y)))
                        .collect::<Vec<_>>(),
                );
            }
        }
        let start = self.known.get(&strips).copied().unwrap_or_else(|| {
            let start = self.strips.len();
            strips.iter().for_each(|strip| self.add_strip(start, strip));
            self.known.insert(strips, start);
            start
        });
        self.frames
            .push((opaque, if solid { start | SOLID } else { start }));
    }

    fn add_strip(&mut self, frame: usize, strip: &[Row]) {
        let new = strip.iter().filter(|row| !self.palette.contains_key(*row));
        if self.palette.len() + new.collect::<HashSet<_>>().len() > BAND {
            self.palette.clear();
        }
        let palette = self.rows.len() - self.palette.len();
        self.palettes.push([self.strips.len(), frame, palette]);
        self.strips.extend([0; 4]);
        for &row in strip {
            self.strips
                .push(*self.palette.entry(row).or_insert_with(|| {
                    self.rows.push(row);
                    (self.rows.len() - 1 - palette) as u8
                }));
        }
    }

    pub(super) fn into_bytes(mut self, width: usize, height: usize) -> Vec<u8> {
        for [strip, frame, palette] in self.palettes {
            let distance = self.strips.len() - frame + palette * size_of::<Row>();
            self.strips[strip..][..4].copy_from_slice(&(distance as u32).to_le_bytes());
        }
        let mut numbers = vec![width, height, self.frames.len()];
        for &(opaque, start) in &self.frames {
            let start = start + 6 + 12 * self.frames.len();
            numbers.extend(opaque);
            numbers.extend([start & 0xffff, start >> 16]);
        }
        let header = numbers.into_iter().flat_map(|n| (n as u16).to_le_bytes());
        header
            .chain(self.strips)
            .chain(self.rows.into_flattened())
            .collect()
    }
}

fn row(white: impl Fn(usize) -> Option<bool>) -> Row {
    let bits = |set: fn(Option<bool>) -> bool| {
        let row = (0..STRIP).map(|x| u32::from(set(white(x))));
        row.fold(0, |bits, bit| bits << 1 | bit).to_be_bytes()
    };
    let [_, a, b, c] = bits(|pixel| pixel == Some(true));
    let [_, d, e, f] = bits(|pixel| pixel.is_some());
    [a, b, c, d, e, f]
}

/// The left, top, width and height of the box round a frame's opaque pixels.
fn opaque_part(
    width: usize,
    height: usize,
    white: impl Fn(usize, usize) -> Option<bool>,
) -> [usize; 4] {
    let extent = |length: usize, used: &dyn Fn(usize) -> bool| {
        let first = (0..length).position(used).unwrap_or(0);
        let end = (0..length).rposition(used).map_or(0, |last| last + 1);
        (first, end - first)
    };
    let (left, across) = extent(width, &|x| (0..height).any(|y| white(x, y).is_some()));
    let (top, down) = extent(height, &|y| (0..width).any(|x| white(x, y).is_some()));
    [left, top, across, down]
}
