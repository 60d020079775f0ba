//! What shapes are filled with. Patterns are fixed to the screen, because a dither that moves by a
//! pixel flashes on this display.

/// An 8×8 pattern of pixels that are made black, made white, inverted or left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    clear: [u8; 8],
    flip: [u8; 8],
}

impl Paint {
    /// Solid black.
    pub const BLACK: Self = Self::pattern([0; 8]);
    /// Solid white.
    pub const WHITE: Self = Self::pattern([0xff; 8]);
    /// A checker.
    pub const GREY: Self = Self::shade(32);
    /// Swaps black and white.
    pub const INVERT: Self = Self {
        clear: [0; 8],
        flip: [0xff; 8],
    };

    /// Eight rows of eight pixels, in which 1 is white and the top bit is leftmost.
    pub const fn pattern(rows: [u8; 8]) -> Self {
        Self {
            clear: [0xff; 8],
            flip: rows,
        }
    }

    /// An ordered dither in which `white` of every 64 pixels are white.
    pub const fn shade(white: u8) -> Self {
        let mut rows = [0; 8];
        let mut pixel = 0_u8;
        while pixel < 64 {
            let (x, y) = (pixel % 8, pixel / 8);
            // A Bayer matrix interleaves the bits of x ^ y and y, lowest first.
            let a = x ^ y;
            let rank = (a & 1) << 5 | (y & 1) << 4 | (a & 2) << 2 | (y & 2) << 1;
            if rank | (a & 4) >> 1 | (y & 4) >> 2 < white {
                rows[y as usize] |= 0x80 >> x;
            }
            pixel += 1;
        }
        Self::pattern(rows)
    }

    /// This paint where `stencil` is white, leaving the other pixels alone.
    pub const fn through(self, stencil: Self) -> Self {
        let stencil = u64::from_ne_bytes(stencil.flip);
        Self {
            clear: (u64::from_ne_bytes(self.clear) & stencil).to_ne_bytes(),
            flip: (u64::from_ne_bytes(self.flip) & stencil).to_ne_bytes(),
        }
    }

    /// The bits of any word, if this is solid black or solid white.
    #[inline(always)]
    pub(super) fn plain(&self) -> Option<u32> {
        match (
            u64::from_ne_bytes(self.clear),
            u64::from_ne_bytes(self.flip),
        ) {
            (u64::MAX, flip @ (0 | u64::MAX)) => Some(flip as u32),
            _ => None,
        }
    }

    /// The bits to clear and then to flip, in any word of row `y`.
    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> (u32, u32) {
        let spread = |rows: &[u8; 8]| u32::from(rows[y % 8]) * 0x0101_0101;
        (spread(&self.clear), spread(&self.flip))
    }
}
