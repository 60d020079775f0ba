//! The canvas: it clips what is drawn on a frame, and records which rows were drawn on.
//! Pixels are written 32 at a time.

use core::ops::Range;

use super::geometry::{Area, area};
use super::paint::Paint;
use crate::platform::{FRAME_BYTES, Frame, HEIGHT, ROW_BYTES, Rows, WIDTH};

pub(super) type Row = [u8; ROW_BYTES];

/// A box that lies on the screen and is not empty.
#[derive(Clone)]
pub(super) struct ClippedBox {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl ClippedBox {
    /// The index of each 32-bit word of a row that the box overlaps, with a mask of the bits that
    /// it covers. The mask is in the byte order of the frame.
    #[inline(always)]
    fn words(&self) -> impl Iterator<Item = (usize, u32)> + use<> {
        let Range { start, end } = self.columns;
        (start / 32..end.div_ceil(32).min(ROW_BYTES / 4)).map(move |word| {
            let left = u32::MAX >> start.saturating_sub(word * 32);
            let right = u32::MAX << (word * 32 + 32).saturating_sub(end);
            (word, (left & right).to_be())
        })
    }
}

/// Draws on a [`Frame`]. Whatever falls outside the screen or the clip is left out.
pub struct Canvas<'f> {
    pub(super) pixels: &'f mut [Row],
    /// Left, top, right, bottom. It never reaches beyond the screen.
    clip: [i32; 4],
    touched: Rows,
}

impl<'f> Canvas<'f> {
    /// A canvas over the whole of `frame`, with no row touched yet.
    pub fn new(frame: &'f mut Frame) -> Self {
        Self {
            pixels: frame.as_chunks_mut().0,
            clip: [0, 0, WIDTH as i32, HEIGHT as i32],
            touched: Rows::NONE,
        }
    }

    /// The rows that have been drawn on.
    pub fn rows(&self) -> Rows {
        self.touched
    }

    /// The part of the screen that can be drawn on now.
    pub fn clip(&self) -> Area {
        let [left, top, right, bottom] = self.clip;
        area(left, top, right - left, bottom - top)
    }

    /// Runs `draw` with the clip narrowed to `to`, unless that leaves nothing.
    #[inline]
    pub fn clipped(&mut self, to: Area, draw: impl FnOnce(&mut Self)) {
        if let Some(ClippedBox { columns, rows }) = self.visible(to) {
            let (left, right) = (columns.start as i32, columns.end as i32);
            let (top, bottom) = (rows.start as i32, rows.end as i32);
            let wide = core::mem::replace(&mut self.clip, [left, top, right, bottom]);
            draw(self);
            self.clip = wide;
        }
    }

    /// Fills a box.
    #[cfg_attr(small_code, optimize(speed))]
    pub fn fill(&mut self, area: Area, paint: Paint) {
        let Some(part) = self.touch(area) else {
            return;
        };
        if let Some(bits) = paint.plain() {
            let rows = &mut self.pixels[part.rows.clone()];
            for (word, mask) in part.words() {
                if mask == u32::MAX {
                    for row in rows.iter_mut() {
                        row.as_chunks_mut().0[word] = bits.to_ne_bytes();
                    }
                    continue;
                }
                for row in rows.iter_mut() {
                    let word = &mut row.as_chunks_mut().0[word];
                    *word = (u32::from_ne_bytes(*word) & !mask | bits & mask).to_ne_bytes();
                }
            }
            return;
        }
        // A pattern repeats every eight rows, and may leave some of them alone.
        for y in part.rows.clone().take(8) {
            let (clear, flip) = paint.row(y);
            if clear | flip == 0 {
                continue;
            }
            for (word, mask) in part.words() {
                for row in self.pixels[y..part.rows.end].iter_mut().step_by(8) {
                    let word = &mut row.as_chunks_mut().0[word];
                    let old = u32::from_ne_bytes(*word);
                    *word = (old & !(clear & mask) ^ flip & mask).to_ne_bytes();
                }
            }
        }
    }

    /// Fills a box white, but for a black band down each side, `margin` in and `width` wide. For a
    /// tall box, one pass is much less work than three.
    #[doc(hidden)]
    #[cfg_attr(small_code, optimize(speed))]
    pub fn fill_between_bands(&mut self, area: Area, margin: i32, width: i32) {
        let Some(part) = self.touch(area) else {
            return;
        };
        let starts = [area.min_x() + margin, area.max_x() - margin - width];
        let rows = &mut self.pixels[part.rows.clone()];
        for (word, mask) in part.words() {
            let from = |x: i32| u32::MAX.unbounded_shr((x - 32 * word as i32).max(0) as u32);
            let band = |start: i32| from(start) & !from(start + width);
            let white = !(band(starts[0]) | band(starts[1])).to_be() & mask;
            for row in rows.iter_mut() {
                let word = &mut row.as_chunks_mut().0[word];
                *word = (u32::from_ne_bytes(*word) & !mask | white).to_ne_bytes();
            }
        }
    }

    /// Copies a box of `still` to the same place here.
    #[doc(hidden)]
    #[cfg_attr(small_code, optimize(speed))]
    pub fn restore(&mut self, still: &Still, area: Area) {
        let Some(part) = self.touch(area) else {
            return;
        };
        let source: &[Row] = &still.0.as_chunks().0[part.rows.clone()];
        let target = &mut self.pixels[part.rows.clone()];
        if part.columns == (0..WIDTH) {
            // Copies this short are compiled to plain loads and stores, which beat `memcpy`.
            for (to, from) in target.iter_mut().zip(source) {
                to[..16].copy_from_slice(&from[..16]);
                to[16..32].copy_from_slice(&from[16..32]);
                to[32..48].copy_from_slice(&from[32..48]);
                to[48..WIDTH / 8].copy_from_slice(&from[48..WIDTH / 8]);
            }
            return;
        }
        for (word, mask) in part.words() {
            if mask == u32::MAX {
                for (to, from) in target.iter_mut().zip(source) {
                    to.as_chunks_mut::<4>().0[word] = from.as_chunks().0[word];
                }
                continue;
            }
            for (to, from) in target.iter_mut().zip(source) {
                let from = u32::from_ne_bytes(from.as_chunks().0[word]);
                let to = &mut to.as_chunks_mut().0[word];
                *to = (u32::from_ne_bytes(*to) & !mask | from & mask).to_ne_bytes();
            }
        }
    }

    /// Clips `area`, and records the rows of what is left as drawn on.
    #[inline(always)]
    pub(super) fn touch(&mut self, area: Area) -> Option<ClippedBox> {
        let part = self.visible(area)?;
        self.touched.mark(part.rows.clone());
        Some(part)
    }

    #[inline(always)]
    fn visible(&self, area: Area) -> Option<ClippedBox> {
        let [left, top, right, bottom] = self.clip;
        let (x, y) = area.origin.to_tuple();
        let (left, right) = (left.max(x), right.min(x.saturating_add(area.size.width)));
        let (top, bottom) = (top.max(y), bottom.min(y.saturating_add(area.size.height)));
        (left < right && top < bottom).then_some(ClippedBox {
            columns: left as usize..right as usize,
            rows: top as usize..bottom as usize,
        })
    }
}

/// An off-screen copy of the background, from which [`Canvas::restore`] erases moving sprites.
/// It is too big for the device's stack.
#[repr(align(4))]
pub struct Still(pub(super) Frame);

impl Still {
    /// All black.
    pub const EMPTY: Self = Self([0; FRAME_BYTES]);

    /// A canvas to draw it with.
    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::new(&mut self.0)
    }

    pub(super) fn rows(&self) -> &[Row] {
        self.0.as_chunks().0
    }
}
