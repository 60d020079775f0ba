//! Masked sprites, read in place from the archive.
//!
//! Pixels come in upright strips 24 wide, so that a strip's row fits one word of the screen however
//! it is shifted. Most rows occur many times, so a strip names each of its rows by one byte, from a
//! palette that it shares with its neighbours. A sheet is, with numbers little-endian:
//!
//! | Bytes | Content |
//! |---|---|
//! | 6 | a frame's width and height, and the number of frames |
//! | 12 a frame | the left, top, width and height of its opaque part, and (4 bytes) where its strips start, plus [`SOLID`] if that part has no holes |
//! | 4 a strip, and 1 a row | how far on from the frame's first strip its palette is, then its rows. A frame's strips go across, and then down in bands of 256 rows |
//! | 6 a palette entry | 3 bytes of white and 3 of mask, leftmost bit first |

use core::ops::Range;

use super::canvas::{Patch, Row};
use super::{Canvas, area};
use crate::gfx::geometry::Area;
use crate::platform::ROW_BYTES;
use crate::platform::archive::{Archive, ArchiveError};

/// The width of the strips in which a sprite's pixels are stored.
pub const STRIP: usize = 24;
/// The most rows in a strip, which is as many as a palette can tell apart.
pub const BAND: usize = 256;
/// Marks a frame whose opaque part has no holes.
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
        let whole = |sheet: &Self| (0..sheet.frames()).all(|index| sheet.find(index).is_some());
        let sheet = archive.get(name).and_then(Self::new).filter(whole);
        sheet.ok_or(ArchiveError::Picture(name))
    }

    /// The sheet that `bytes` hold. Any frame that is damaged is blank.
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let [width, height, frames] = halves(bytes.first_chunk::<6>()?);
        Some(Self {
            bytes,
            size: [width, height],
            frames,
        })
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

    #[cfg_attr(small_code, optimize(speed))]
    fn find(&self, index: usize) -> Option<Sprite<'a>> {
        let table = self.bytes.get(6..)?.as_chunks::<12>().0;
        let slot = table.get(..self.frames())?.get(index)?;
        let [left, top, width, height, low, high] = halves(slot);
        let start = usize::from(high) << 16 | usize::from(low);
        Some(Sprite {
            strips: self.bytes.get(start & !SOLID..)?,
            solid: start & SOLID != 0,
            opaque: [left, top, width, height],
            size: self.size,
            ..Sprite::BLANK
        })
    }
}

#[inline(always)]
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
    /// Its sheet, from its first strip on.
    strips: &'a [u8],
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
        core::ptr::eq(self.strips, other.strips)
            && self.opaque == other.opaque
            && (self.mirrored, self.ink) == (other.mirrored, other.ink)
    }
}

impl Sprite<'_> {
    /// A sprite that draws nothing.
    pub const BLANK: Self = Self {
        strips: &[],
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
        let part = |index: usize| i32::from(self.opaque[index]);
        let (mut left, top, width, height) = (part(0), part(1), part(2), part(3));
        if self.mirrored {
            left = i32::from(self.size[0]) - left - width;
        }
        area(x.saturating_add(left), y.saturating_add(top), width, height)
    }
}

impl Canvas<'_> {
    /// Draws a sprite with its frame's top left at `x`, `y`.
    #[cfg_attr(small_code, optimize(speed))]
    pub fn blit(&mut self, sprite: Sprite<'_>, x: i32, y: i32) {
        let bounds = sprite.bounds(x, y);
        let Some(Patch { columns, rows }) = self.touch(bounds) else {
            return;
        };
        let mut skipped = (rows.start as i32 - bounds.min_y()) as usize;
        let mut target = &mut self.pixels[rows];
        while !target.is_empty() {
            let (band, rest) = target.split_at_mut(target.len().min(BAND - skipped % BAND));
            sprite.draw_band(bounds, &columns, skipped, band);
            (skipped, target) = (skipped + band.len(), rest);
        }
    }
}

impl Sprite<'_> {
    /// Draws on `columns` of `target`, from `skipped` rows down the sprite and within one band.
    #[inline]
    fn draw_band(&self, bounds: Area, columns: &Range<usize>, skipped: usize, target: &mut [Row]) {
        const WIDE: i32 = STRIP as i32;
        let (start, end) = (columns.start as i32, columns.end as i32);
        let (near, far) = match self.mirrored {
            false => (start - bounds.min_x(), end - bounds.min_x()),
            true => (bounds.max_x() - end, bounds.max_x() - start),
        };
        let (keep, flip) = match self.ink {
            Ink::Plain => (!0, 0),
            Ink::Inverted => (!0, !0),
            Ink::Black => (0, 0),
            Ink::White => (0, !0),
        };
        let band = skipped / BAND;
        let above = band * (bounds.width() as usize).div_ceil(STRIP) * (4 + BAND);
        let strip_bytes = 4 + BAND.min(bounds.height() as usize - band * BAND);
        for strip in near as usize / STRIP..(far as usize).div_ceil(STRIP) {
            let left = match self.mirrored {
                false => bounds.min_x() + strip as i32 * WIDE,
                true => bounds.max_x() - (strip as i32 + 1) * WIDE,
            };
            let byte = (left.max(0) / 8).min(ROW_BYTES as i32 - 4);
            let (from, to) = (start.max(left) - byte * 8, end.min(left + WIDE) - byte * 8);
            let Some((palette, rows)) = self.strip(above + strip * strip_bytes, skipped % BAND)
            else {
                return;
            };
            let pass = Pass {
                palette,
                byte: byte as usize,
                turn: (left - byte * 8) as u32,
                window: u32::MAX >> from & u32::MAX << (32 - to),
                keep,
                flip,
            };
            match self.mirrored {
                false => pass.run::<false>(rows, target),
                true => pass.run::<true>(rows, target),
            }
        }
    }

    /// The palette of the strip at `offset`, and its rows but for the first `skipped`.
    #[inline]
    fn strip(&self, offset: usize, skipped: usize) -> Option<(&[[u8; 6]], &[u8])> {
        let (palette, rows) = self.strips.get(offset..)?.split_first_chunk()?;
        let palette = self.strips.get(u32::from_le_bytes(*palette) as usize..)?;
        Some((palette.as_chunks().0, rows.get(skipped..)?))
    }
}

/// How one strip lands on the screen.
struct Pass<'a> {
    palette: &'a [[u8; 6]],
    /// Where in each row the word that it lands in starts.
    byte: usize,
    /// How far right to rotate it. Bits that wrap round fall outside the window.
    turn: u32,
    window: u32,
    keep: u32,
    flip: u32,
}

impl Pass<'_> {
    // Out of line, the loop has the registers to itself.
    #[inline(never)]
    #[cfg_attr(small_code, optimize(speed))]
    fn run<const MIRRORED: bool>(&self, rows: &[u8], target: &mut [Row]) {
        let byte = self.byte.min(ROW_BYTES - 4);
        let turn = self.turn.wrapping_sub(if MIRRORED { 8 } else { 0 });
        let word = |bytes| match MIRRORED {
            false => u32::from_be_bytes(bytes),
            true => u32::from_be_bytes(bytes).reverse_bits(),
        };
        for (&index, row) in rows.iter().zip(target) {
            let Some(&[a, b, c, d, e, f]) = self.palette.get(usize::from(index)) else {
                return;
            };
            let mask = word([c, d, e, f]).rotate_left(if MIRRORED { 24 } else { 8 });
            let mask = mask.rotate_right(turn) & self.window;
            let white = word([a, b, c, d]).rotate_right(turn) & self.keep ^ self.flip;
            if let Some(word) = row[byte..].first_chunk_mut() {
                *word = (u32::from_be_bytes(*word) & !mask | white & mask).to_be_bytes();
            }
        }
    }
}
