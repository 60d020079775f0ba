//! Masked sprites, read in place from the archive.
//!
//! A sheet is little-endian: a frame's width and height and the number of frames (2 bytes each);
//! then for each frame the left, top, width and height of its opaque part (2 bytes each) and where
//! its pixels start (4). Pixels come in upright strips 24 wide, so that a strip's row fits one word
//! of the screen however it is shifted. A row is 3 bytes of white and 3 of mask, leftmost bit first.
//! A frame whose opaque part has no holes has no masks, and [`SOLID`] added to its start.

use super::canvas::Row;
use super::{Canvas, area};
use crate::game::ROW_BYTES;
use crate::game::archive::{Archive, ArchiveError};
use crate::game::room::Area;

/// The width of the strips in which a sprite's pixels are stored.
pub const STRIP: usize = 24;
/// Marks a frame that is stored without masks.
pub const SOLID: usize = 1 << 31;

/// The frames of one picture in `Source/images`, numbered across and then down from 0.
#[derive(Clone, Copy, Debug)]
pub struct Sheet<'a> {
    bytes: &'a [u8],
    size: [u16; 2],
    frames: u16,
}

impl<'a> Sheet<'a> {
    /// A sheet with no frames, which draws nothing.
    pub const EMPTY: Self = Self {
        bytes: &[],
        size: [0; 2],
        frames: 0,
    };

    /// Finds a sheet: `images/bunny` is `Source/images/bunny.png` or `bunny-table-W-H.png`.
    pub fn load(archive: Archive<'a>, name: &'static str) -> Result<Self, ArchiveError> {
        let sheet = archive.get(name).and_then(|bytes| {
            let [width, height, frames] = halves(bytes.first_chunk::<6>()?);
            let size = [width, height];
            let sheet = Self {
                bytes,
                size,
                frames,
            };
            let whole = (0..sheet.frames()).all(|index| sheet.find(index).is_some());
            whole.then_some(sheet)
        });
        sheet.ok_or(ArchiveError::Picture(name))
    }

    /// A frame's width.
    pub fn width(&self) -> i32 {
        self.size[0].into()
    }

    /// A frame's height.
    pub fn height(&self) -> i32 {
        self.size[1].into()
    }

    /// How many frames there are.
    pub fn frames(&self) -> usize {
        self.frames.into()
    }

    /// A frame. One that the sheet does not have is blank.
    pub fn frame(&self, index: usize) -> Sprite<'a> {
        self.find(index).unwrap_or(Sprite::BLANK)
    }

    #[inline]
    fn find(&self, index: usize) -> Option<Sprite<'a>> {
        let table = self.bytes.get(6..)?.as_chunks::<12>().0;
        let slot = table.get(..self.frames())?.get(index)?;
        let [left, top, width, height, low, high] = halves(slot);
        let start = usize::from(high) << 16 | usize::from(low);
        let solid = start & SOLID != 0;
        let rows = usize::from(width).div_ceil(STRIP) * usize::from(height);
        let pixels = self.bytes.get(start & !SOLID..)?;
        Some(Sprite {
            rows: pixels.get(..rows * if solid { 3 } else { 6 })?,
            solid,
            opaque: [left, top, width, height],
            size: self.size,
            ..Sprite::BLANK
        })
    }
}

#[inline]
fn halves<const BYTES: usize, const N: usize>(bytes: &[u8; BYTES]) -> [u16; N] {
    core::array::from_fn(|index| u16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]))
}

/// What a sprite's opaque pixels are drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// As the artist drew them.
    Plain,
    /// With black and white swapped.
    Inverted,
    /// All black.
    Black,
    /// All white.
    White,
}

/// One frame of a [`Sheet`], and how to draw it.
#[derive(Clone, Copy, Debug)]
pub struct Sprite<'a> {
    rows: &'a [u8],
    solid: bool,
    /// Left, top, width and height within the frame, before any mirroring.
    opaque: [u16; 4],
    size: [u16; 2],
    mirrored: bool,
    ink: Ink,
}

/// Sprites are equal if they are the same frame of the same sheet, drawn the same way.
impl PartialEq for Sprite<'_> {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.rows, other.rows)
            && (self.mirrored, self.ink) == (other.mirrored, other.ink)
    }
}

impl Sprite<'_> {
    /// A sprite that draws nothing.
    pub const BLANK: Self = Self {
        rows: &[],
        solid: false,
        opaque: [0; 4],
        size: [0; 2],
        mirrored: false,
        ink: Ink::Plain,
    };

    /// This sprite, with left and right swapped within its frame if `mirrored`.
    pub const fn mirrored(self, mirrored: bool) -> Self {
        Self { mirrored, ..self }
    }

    /// This sprite in another ink.
    pub const fn inked(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// Its frame's width.
    pub fn width(&self) -> i32 {
        self.size[0].into()
    }

    /// Its frame's height.
    pub fn height(&self) -> i32 {
        self.size[1].into()
    }

    /// Whether every pixel of its frame is opaque.
    pub fn is_solid(&self) -> bool {
        self.solid && self.opaque[2..] == self.size
    }

    /// The box round its opaque pixels when its frame's top left is at `x`, `y`.
    #[inline]
    pub fn bounds(&self, x: i32, y: i32) -> Area {
        let [mut left, top, width, height] = self.opaque.map(i32::from);
        if self.mirrored {
            left = i32::from(self.size[0]) - left - width;
        }
        area(x.saturating_add(left), y.saturating_add(top), width, height)
    }
}

impl Canvas<'_> {
    /// Draws a sprite with its frame's top left at `x`, `y`.
    pub fn blit(&mut self, sprite: Sprite<'_>, x: i32, y: i32) {
        let bounds = sprite.bounds(x, y);
        let Some(patch) = self.touch(bounds) else {
            return;
        };
        let (start, end) = (patch.columns.start as i32, patch.columns.end as i32);
        let skipped = (patch.rows.start as i32 - bounds.min_y()) as usize;
        let target = &mut self.pixels[patch.rows];
        let (keep, flip) = match sprite.ink {
            Ink::Plain => (!0, 0),
            Ink::Inverted => (!0, !0),
            Ink::Black => (0, 0),
            Ink::White => (0, !0),
        };
        const WIDE: i32 = STRIP as i32;
        let (near, far) = match sprite.mirrored {
            false => (start - bounds.min_x(), end - bounds.min_x()),
            true => (bounds.max_x() - end, bounds.max_x() - start),
        };
        for strip in near / WIDE..(far + WIDE - 1) / WIDE {
            let left = match sprite.mirrored {
                false => bounds.min_x() + strip * WIDE,
                true => bounds.max_x() - (strip + 1) * WIDE,
            };
            let byte = (left.max(0) / 8).min(ROW_BYTES as i32 - 4);
            let (from, to) = (start.max(left) - byte * 8, end.min(left + WIDE) - byte * 8);
            let pass = Pass {
                byte: byte as usize,
                turn: (left - byte * 8) as u32,
                window: u32::MAX >> from & u32::MAX << (32 - to),
                keep,
                flip,
            };
            let first = strip as usize * bounds.height() as usize + skipped;
            match (sprite.solid, sprite.mirrored) {
                (false, false) => pass.run::<6, false>(sprite.rows, first, target),
                (false, true) => pass.run::<6, true>(sprite.rows, first, target),
                (true, false) => pass.run::<3, false>(sprite.rows, first, target),
                (true, true) => pass.run::<3, true>(sprite.rows, first, target),
            }
        }
    }
}

/// How one strip lands on the screen.
struct Pass {
    /// Where in each row the word that it lands in starts.
    byte: usize,
    /// How far right to rotate it. Bits that wrap round fall outside the window.
    turn: u32,
    window: u32,
    keep: u32,
    flip: u32,
}

impl Pass {
    #[inline]
    fn run<const BYTES: usize, const MIRRORED: bool>(
        &self,
        rows: &[u8],
        first: usize,
        target: &mut [Row],
    ) {
        let source = rows.as_chunks::<BYTES>().0.get(first..).unwrap_or_default();
        let byte = self.byte.min(ROW_BYTES - 4);
        let place = |bits: u32, spare: u32| match MIRRORED {
            false => bits.rotate_right(self.turn.wrapping_sub(spare)),
            true => bits
                .reverse_bits()
                .rotate_right(self.turn.wrapping_add(spare).wrapping_sub(8)),
        };
        for (bytes, row) in source.iter().zip(target) {
            let (white, mask) = match bytes[..] {
                [a, b, c, d, e, f] => ([a, b, c, d], [c, d, e, f]),
                [a, b, c] => ([a, b, c, 0], [0xff; 4]),
                _ => return,
            };
            let white = place(u32::from_be_bytes(white), 0) & self.keep ^ self.flip;
            let mask = place(u32::from_be_bytes(mask), 8) & self.window;
            if let Some(word) = row[byte..].first_chunk_mut() {
                *word = (u32::from_be_bytes(*word) & !mask | white & mask).to_be_bytes();
            }
        }
    }
}
