//! Reads a PNG of any kind as black, white and clear pixels.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// The most pixels across or down a picture.
const LARGEST: u32 = 4096;

/// A picture in one bit, with a mask.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<Option<bool>>,
}

impl Picture {
    /// Reads a PNG. Pixels less than half opaque are clear; the rest become black or white,
    /// whichever is nearer.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).map_err(anyhow::Error::from);
        let picture = bytes.and_then(|bytes| Self::decode(&bytes));
        picture.with_context(|| format!("cannot read the picture {}", path.display()))
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        ensure!(
            bytes.starts_with(b"\x89PNG"),
            "it is not a PNG file; export it as one"
        );
        const DAMAGED: &str = "it is damaged or cut short";
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().context(DAMAGED)?;
        let (width, height) = reader.info().size();
        ensure!(
            width <= LARGEST && height <= LARGEST,
            "it is {width}×{height}, and the most is {LARGEST}×{LARGEST}"
        );
        let mut samples = vec![0; reader.output_buffer_size().context(DAMAGED)?];
        let frame = reader.next_frame(&mut samples).context(DAMAGED)?;
        ensure!((frame.width, frame.height) == (width, height), DAMAGED);
        let pixels = samples.chunks_exact(frame.color_type.samples());
        Ok(Self {
            width: width as usize,
            height: height as usize,
            pixels: pixels.map(one_bit).collect(),
        })
    }

    /// Pixels across.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Pixels down.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether a pixel is white, or `None` if it is clear or outside the picture.
    pub fn white(&self, x: usize, y: usize) -> Option<bool> {
        (x < self.width && y < self.height).then(|| self.pixels[y * self.width + x])?
    }
}

/// `samples` is grey or red, green and blue, and then perhaps alpha.
fn one_bit(samples: &[u8]) -> Option<bool> {
    let (colour, alpha) = samples.split_at(if samples.len() < 3 { 1 } else { 3 });
    let weighted = colour.iter().cycle().zip([299, 587, 114]);
    let light: u32 = weighted.map(|(&part, by)| u32::from(part) * by).sum();
    let opaque = alpha.first().is_none_or(|&alpha| alpha >= 128);
    opaque.then_some(light >= 128_000)
}
