//! Turns frames into PNG pictures and GIF films.

use std::io::Write;
use std::ops::Range;

use anyhow::{Result, ensure};
use warren::platform::{FRAME_RATE, Frame, HEIGHT, ROW_BYTES, WIDTH};

const MOST_SCALE: usize = 16;
/// A frame's length in hundredths of a second, which is how a GIF counts time.
const TICKS: u16 = (100 / FRAME_RATE) as u16;
/// Black, white, and a colour that stands for "as before".
const PALETTE: [u8; 9] = [0, 0, 0, 255, 255, 255, 128, 128, 128];
const UNCHANGED: u8 = 2;

/// Whether a pixel is white. Panics if it is outside the frame.
pub fn is_white(frame: &Frame, x: usize, y: usize) -> bool {
    frame[y * ROW_BYTES + x / 8] & (0x80 >> (x % 8)) != 0
}

/// A hash of a frame's visible pixels, for telling whether two frames are the same. The emulator
/// works out the same number, a row at a time.
pub fn hash_frame(frame: &Frame) -> u32 {
    let rows = frame.chunks(ROW_BYTES).zip(0..).map(|(row, y)| {
        let little_endian = |bytes: &[u8]| {
            bytes
                .iter()
                .rfold(0, |word, &byte| word << 8 | u32::from(byte))
        };
        let words = [y]
            .into_iter()
            .chain(row[..WIDTH / 8].chunks(4).map(little_endian))
            .chain([0]);
        words.fold(1, |hash: u32, word| {
            let product = (hash ^ word).wrapping_mul(0x9e37_79b1);
            product ^ product >> 15
        })
    });
    rows.fold(0, u32::wrapping_add)
}

fn check_scale(scale: usize) -> Result<()> {
    ensure!(
        (1..=MOST_SCALE).contains(&scale),
        "the scale must be from 1 to {MOST_SCALE}, not {scale}"
    );
    Ok(())
}

/// A frame as a 1-bit PNG, 400×240 times `scale`.
pub fn png(frame: &Frame, scale: usize) -> Result<Vec<u8>> {
    check_scale(scale)?;
    let (width, height) = (WIDTH * scale, HEIGHT * scale);
    let mut bits = vec![0; width * height / 8];
    for pixel in 0..width * height {
        let white = is_white(frame, pixel % width / scale, pixel / width / scale);
        bits[pixel / 8] |= u8::from(white) << (7 - pixel % 8);
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_depth(png::BitDepth::One);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bits)?;
    writer.finish()?;
    Ok(file)
}

/// A looping GIF being written at the game's own speed. Only what changes is stored.
pub struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    scale: usize,
    shown: Option<Box<Frame>>,
    /// The latest picture, held back until it is known how long it lasts.
    waiting: Option<gif::Frame<'static>>,
}

impl<W: Write> Gif<W> {
    /// Starts a film of 400×240 times `scale`.
    pub fn new(out: W, scale: usize) -> Result<Self> {
        check_scale(scale)?;
        let (width, height) = ((WIDTH * scale) as u16, (HEIGHT * scale) as u16);
        let mut encoder = gif::Encoder::new(out, width, height, &PALETTE)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            encoder,
            scale,
            shown: None,
            waiting: None,
        })
    }

    /// Shows `frame` for a fiftieth of a second.
    pub fn add(&mut self, frame: &Frame) -> Result<()> {
        let changed = match &self.shown {
            Some(shown) => changed_area(shown, frame),
            None => Some((0..WIDTH, 0..HEIGHT)),
        };
        if let (None, Some(waiting)) = (&changed, &mut self.waiting)
            && let Some(longer) = waiting.delay.checked_add(TICKS)
        {
            waiting.delay = longer;
            return Ok(());
        }
        let (columns, rows) = changed.unwrap_or((0..1, 0..1));
        let patch = patch(self.shown.as_deref(), frame, columns, rows, self.scale);
        if let Some(finished) = self.waiting.replace(patch) {
            self.encoder.write_frame(&finished)?;
        }
        self.shown = Some(Box::new(*frame));
        Ok(())
    }

    /// Ends the film, which must have at least one frame.
    pub fn finish(mut self) -> Result<W> {
        let Some(last) = &self.waiting else {
            anyhow::bail!("a GIF needs at least one frame");
        };
        self.encoder.write_frame(last)?;
        Ok(self.encoder.into_inner()?)
    }
}

/// Part of `frame`, transparent where it is the same as `shown`. It is outside the generic `Gif` so
/// that it is compiled here, optimised, and not in each caller's package.
fn patch(
    shown: Option<&Frame>,
    frame: &Frame,
    x: Range<usize>,
    y: Range<usize>,
    scale: usize,
) -> gif::Frame<'static> {
    let mut pixels = Vec::with_capacity(x.len() * y.len() * scale * scale);
    for row in y.clone() {
        let start = pixels.len();
        for column in x.clone() {
            let white = is_white(frame, column, row);
            let was = shown.map(|old| is_white(old, column, row));
            let colour = if was == Some(white) {
                UNCHANGED
            } else {
                white.into()
            };
            pixels.extend(std::iter::repeat_n(colour, scale));
        }
        let end = pixels.len();
        (1..scale).for_each(|_| pixels.extend_from_within(start..end));
    }
    gif::Frame {
        delay: TICKS,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        left: (x.start * scale) as u16,
        top: (y.start * scale) as u16,
        width: (x.len() * scale) as u16,
        height: (y.len() * scale) as u16,
        buffer: pixels.into(),
        ..gif::Frame::default()
    }
}

/// The columns and rows of a box round every visible byte that differs.
fn changed_area(old: &Frame, new: &Frame) -> Option<(Range<usize>, Range<usize>)> {
    let (mut left, mut right, mut top, mut bottom) = (WIDTH, 0, HEIGHT, 0);
    for (y, (old, new)) in old.chunks(ROW_BYTES).zip(new.chunks(ROW_BYTES)).enumerate() {
        if old == new {
            continue;
        }
        for byte in (0..WIDTH / 8).filter(|&byte| old[byte] != new[byte]) {
            (left, right) = (left.min(byte * 8), right.max(byte * 8 + 8));
            (top, bottom) = (top.min(y), y + 1);
        }
    }
    (left < right).then_some((left..right, top..bottom))
}
