//! Masked sprites, read in place from the archive.
//!
//! Pixels are stored in vertical strips 24 wide, so that a strip's row fits one 32-bit word of the
//! screen at any bit offset. Most rows repeat, so each is stored as a one-byte index into a palette
//! of rows that neighbouring strips share. A sheet is, with numbers little-endian:
//!
//! | Bytes | Content |
//! |---|---|
//! | 6 | a frame's width and height, and the number of frames |
//! | 12 a frame | the left, top, width and height of its opaque part, and (4 bytes) where its strips start, plus [`SOLID`] if that part has no holes |
//! | 4 a strip, and 1 a row | how far on from the frame's first strip its palette is, then its rows. A frame's strips go across, and then down in bands of 256 rows |
//! | 6 a palette entry | 3 bytes of white and 3 of mask, leftmost bit first |

use core::ops::Range;

use super::canvas::{Canvas, ClippedBox, Row};
use super::geometry::{Area, area};
use crate::pack::Flips;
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
    #[doc(hidden)]
    pub fn load(archive: Archive<'a>, name: &'static str) -> Result<Self, ArchiveError> {
        let sheet = archive.get(name).and_then(Self::new);
        sheet.ok_or(ArchiveError::Picture(name))
    }

    /// The sheet that `bytes` hold, if its table of frames is whole.
    #[doc(hidden)]
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (&[width, height, frames], _) = bytes.as_chunks().0.split_first_chunk()?;
        let [width, height, frames] = [width, height, frames].map(u16::from_le_bytes);
        let sheet = Self {
            bytes,
            size: [width, height],
            frames,
        };
        let whole = (0..sheet.frames()).all(|index| sheet.find(index).is_some());
        whole.then_some(sheet)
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
    #[cfg_attr(small_code, optimize(speed))]
    pub fn frame(&self, index: usize) -> Sprite<'a> {
        self.find(index).unwrap_or(Sprite::BLANK)
    }

    // Inlined, so that the sprite is built in its final place: moving one calls `memcpy`.
    #[inline(always)]
    pub(super) fn find(&self, index: usize) -> Option<Sprite<'a>> {
        let table = self.bytes.get(6..)?.as_chunks::<12>().0;
        let slot = table.get(..self.frames())?.get(index)?;
        let half = |at: usize| u16::from_le_bytes([slot[at], slot[at + 1]]);
        let start = u32::from_le_bytes(*slot.last_chunk()?) as usize;
        Some(Sprite {
            strips: self.bytes.get(start & !SOLID..)?,
            solid: start & SOLID != 0,
            opaque: [half(0), half(2), half(4), half(6)],
            size: self.size,
            ..Sprite::BLANK
        })
    }
}

/// What a sprite's opaque pixels are drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

impl Ink {
    /// What to AND a sprite's white pixels with, and then what to XOR them with.
    #[inline(always)]
    fn masks(self) -> (u32, u32) {
        match self {
            Self::Plain => (!0, 0),
            Self::Inverted => (!0, !0),
            Self::Black => (0, 0),
            Self::White => (0, !0),
        }
    }
}

/// One frame of a [`Sheet`], and how to draw it.
#[derive(Clone, Copy, Debug)]
pub struct Sprite<'a> {
    /// Its sheet, from its first strip on.
    strips: &'a [u8],
    solid: bool,
    /// Left, top, width and height within the frame, before any flip.
    opaque: [u16; 4],
    size: [u16; 2],
    mirrored: bool,
    upside_down: bool,
    /// Whether x and y are swapped. This comes before the other two flips.
    transposed: bool,
    ink: Ink,
}

/// Sprites are equal if they are the same frame of the same sheet, drawn the same way.
impl PartialEq for Sprite<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.strips, other.strips)
            && self.opaque == other.opaque
            && (self.mirrored, self.ink) == (other.mirrored, other.ink)
            && (self.upside_down, self.transposed) == (other.upside_down, other.transposed)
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
        upside_down: false,
        transposed: false,
        ink: Ink::Plain,
    };

    /// This sprite, with left and right swapped within its frame if `mirrored`.
    pub const fn mirrored(self, mirrored: bool) -> Self {
        Self { mirrored, ..self }
    }

    /// This sprite, with top and bottom swapped within its frame if `upside_down`.
    pub const fn upside_down(self, upside_down: bool) -> Self {
        Self {
            upside_down,
            ..self
        }
    }

    /// This sprite flipped as a map's tile is. A diagonal flip and one other make a quarter turn.
    /// A diagonal flip is drawn a pixel at a time, which costs about ten times as much.
    #[inline(always)]
    pub const fn flipped(self, flips: Flips) -> Self {
        Self {
            mirrored: flips.horizontal,
            upside_down: flips.vertical,
            transposed: flips.diagonal,
            ..self
        }
    }

    /// This sprite in another ink.
    pub const fn inked(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// Its frame's width, as it is drawn.
    pub fn width(&self) -> i32 {
        self.size[usize::from(self.transposed)].into()
    }

    /// Its frame's height, as it is drawn.
    pub fn height(&self) -> i32 {
        self.size[usize::from(!self.transposed)].into()
    }

    /// Whether every pixel of its frame is opaque.
    #[doc(hidden)]
    pub fn is_solid(&self) -> bool {
        self.solid && self.opaque[2..] == self.size
    }

    /// The box round its opaque pixels when its frame's top left is at `x`, `y`.
    #[inline]
    pub fn bounds(&self, x: i32, y: i32) -> Area {
        let part = |index: usize| i32::from(self.opaque[index]);
        let (mut left, mut top, mut width, mut height) = (part(0), part(1), part(2), part(3));
        if self.transposed {
            (left, top, width, height) = (top, left, height, width);
        }
        if self.mirrored {
            left = self.width() - left - width;
        }
        if self.upside_down {
            top = self.height() - top - height;
        }
        area(x.saturating_add(left), y.saturating_add(top), width, height)
    }
}

impl Canvas<'_> {
    /// Draws a sprite with its frame's top left at `x`, `y`.
    #[inline]
    pub fn blit(&mut self, sprite: Sprite<'_>, x: i32, y: i32) {
        self.blit_by_reference(&sprite, x, y);
    }

    /// [`blit`](Self::blit) with no copy of the sprite, for a loop that draws one many times.
    #[inline(never)]
    #[cfg_attr(small_code, optimize(speed))]
    pub(super) fn blit_by_reference(&mut self, sprite: &Sprite<'_>, x: i32, y: i32) {
        let bounds = sprite.bounds(x, y);
        let Some(ClippedBox { columns, rows }) = self.touch(bounds) else {
            return;
        };
        if sprite.upside_down | sprite.transposed {
            return sprite.draw_turned(bounds, ClippedBox { columns, rows }, self.pixels);
        }
        let mut skipped = (rows.start as i32 - bounds.min_y()) as usize;
        let mut target = &mut self.pixels[rows];
        // Tiles, glyphs and most sprites are one strip, which needs none of the loops below.
        if bounds.width() <= STRIP as i32 && bounds.height() <= BAND as i32 {
            return sprite.draw_strip(0, 0, bounds, &columns, skipped, target);
        }
        while !target.is_empty() {
            let (band, rest) = target.split_at_mut(target.len().min(BAND - skipped % BAND));
            sprite.draw_band(bounds, &columns, skipped, band);
            (skipped, target) = (skipped + band.len(), rest);
        }
    }
}

impl Sprite<'_> {
    /// Draws `part` of a sprite that is upside down or transposed. These are rare, so this is kept
    /// out of the usual path.
    #[inline(never)]
    #[cfg_attr(small_code, optimize(speed))]
    fn draw_turned(&self, bounds: Area, part: ClippedBox, screen: &mut [Row]) {
        // How far a row or column of the screen is into the opaque part, with flips undone.
        let down = |y: usize| match self.upside_down {
            false => (y as i32 - bounds.min_y()) as usize,
            true => (bounds.max_y() - 1 - y as i32) as usize,
        };
        let across = |x: usize| match self.mirrored {
            false => (x as i32 - bounds.min_x()) as usize,
            true => (bounds.max_x() - 1 - x as i32) as usize,
        };
        if !self.transposed {
            for y in part.rows {
                self.draw_band(bounds, &part.columns, down(y), &mut screen[y..=y]);
            }
            return;
        }
        let (keep, flip) = self.ink.masks();
        // Each column of the screen shows one stored row.
        for x in part.columns {
            let (bit, mut loaded, mut white, mut mask) = (0x80 >> (x % 8), None, 0, 0);
            for (y, row) in part.rows.clone().zip(&mut screen[part.rows.clone()]) {
                let (strip, place) = (down(y) / STRIP, 1 << (STRIP - 1 - down(y) % STRIP));
                if loaded.replace(strip) != Some(strip) {
                    let [a, b, c, d, e, f] = self.stored_row(strip, across(x)).unwrap_or_default();
                    white = u32::from_be_bytes([0, a, b, c]) & keep ^ flip;
                    mask = u32::from_be_bytes([0, d, e, f]);
                }
                if mask & place != 0 {
                    row[x / 8] = row[x / 8] & !bit | if white & place != 0 { bit } else { 0 };
                }
            }
        }
    }

    /// The palette entry for row `y` of a strip.
    fn stored_row(&self, strip: usize, y: usize) -> Option<[u8; 6]> {
        let (band_start, strip_bytes) = self.band(y / BAND);
        let (palette, rows) = self.strip(band_start + strip * strip_bytes, y % BAND)?;
        palette.get(usize::from(*rows.first()?)).copied()
    }

    /// Where a band's strips start, and how many bytes each of them takes.
    #[inline(always)]
    fn band(&self, band: usize) -> (usize, usize) {
        let (width, height) = (usize::from(self.opaque[2]), usize::from(self.opaque[3]));
        let start = band * width.div_ceil(STRIP) * (4 + BAND);
        (start, 4 + BAND.min(height - band * BAND))
    }

    /// Draws on `columns` of `target`, from `skipped` rows down the sprite and within one band.
    #[inline(always)]
    fn draw_band(&self, bounds: Area, columns: &Range<usize>, skipped: usize, target: &mut [Row]) {
        let (start, end) = (columns.start as i32, columns.end as i32);
        let (near, far) = match self.mirrored {
            false => (start - bounds.min_x(), end - bounds.min_x()),
            true => (bounds.max_x() - end, bounds.max_x() - start),
        };
        let (above, strip_bytes) = self.band(skipped / BAND);
        for strip in near as usize / STRIP..(far as usize).div_ceil(STRIP) {
            let offset = above + strip * strip_bytes;
            self.draw_strip(strip, offset, bounds, columns, skipped % BAND, target);
        }
    }

    /// Draws one strip of a band, whose bytes are at `offset`, from `skipped` rows down the band.
    #[inline(always)]
    fn draw_strip(
        &self,
        strip: usize,
        offset: usize,
        bounds: Area,
        columns: &Range<usize>,
        skipped: usize,
        target: &mut [Row],
    ) {
        const WIDE: i32 = STRIP as i32;
        let left = match self.mirrored {
            false => bounds.min_x() + strip as i32 * WIDE,
            true => bounds.max_x() - (strip as i32 + 1) * WIDE,
        };
        let (start, end) = (columns.start as i32, columns.end as i32);
        let byte = (left.max(0) / 8).min(ROW_BYTES as i32 - 4);
        let (from, to) = (start.max(left) - byte * 8, end.min(left + WIDE) - byte * 8);
        let Some((palette, rows)) = self.strip(offset, skipped) else {
            return;
        };
        let (keep, flip) = self.ink.masks();
        let blit = StripBlit {
            palette,
            byte: byte as usize,
            turn: (left - byte * 8) as u32,
            window: u32::MAX >> from & u32::MAX << (32 - to),
            keep,
            flip,
        };
        match self.mirrored {
            false => blit.run::<false>(rows, target),
            true => blit.run::<true>(rows, target),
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

/// Where and how one strip is drawn.
struct StripBlit<'a> {
    palette: &'a [[u8; 6]],
    /// The byte offset, in each row of the screen, of the word that the strip is drawn in.
    byte: usize,
    /// How far right to rotate it. Bits that wrap round fall outside the window.
    turn: u32,
    /// The bits of that word that are within the clip.
    window: u32,
    keep: u32,
    flip: u32,
}

impl StripBlit<'_> {
    // Not inlined, so that the loop has all the registers to itself.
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
            let Some(entry) = self.palette.get(usize::from(index)) else {
                return;
            };
            // Each is one load of a word, whose fourth byte falls outside the window.
            let (Some(&white), Some(&mask)) = (entry.first_chunk(), entry.last_chunk()) else {
                return;
            };
            let mask = word(mask).rotate_left(if MIRRORED { 24 } else { 8 });
            let mask = mask.rotate_right(turn) & self.window;
            let white = word(white).rotate_right(turn) & self.keep ^ self.flip;
            if let Some(word) = row[byte..].first_chunk_mut() {
                *word = (u32::from_be_bytes(*word) & !mask | white & mask).to_be_bytes();
            }
        }
    }
}
