//! Writes a new game's title on its launcher card.

use std::io::Cursor;

use anyhow::{Context, Result};
use warren::gfx::{Assets, Canvas, Font, Paint, SCREEN};
use warren::platform::FRAME_BYTES;
use warren_replay::is_white;

use crate::game::EMBEDDED;

/// The middle of the blank sign on each template's card, and the width that is free on it.
const SIGN_CENTRE: (usize, usize) = (175, 42);
const SIGN_WIDTH: usize = 300;

/// `card` is a PNG in 8-bit grey. Returns it with `title` on its sign, at double size if that fits.
pub fn with_title(card: &[u8], title: &str) -> Result<Vec<u8>> {
    let font = Font::new(Assets::open(EMBEDDED.assets)?.sheet("font-large")?, 2);
    let mut text = [0; FRAME_BYTES];
    let mut canvas = Canvas::new(&mut text);
    canvas.fill(SCREEN, Paint::WHITE);
    canvas.text(font, title, 0, 0);
    let (width, height) = (
        (font.width(title) as usize).min(SIGN_WIDTH),
        font.height() as usize,
    );
    let scale = (SIGN_WIDTH / width.max(1)).min(2);

    let mut reader = png::Decoder::new(Cursor::new(card)).read_info()?;
    let mut pixels = vec![
        0;
        reader
            .output_buffer_size()
            .context("the card is too large")?
    ];
    let size = reader.next_frame(&mut pixels)?;
    let (left, top) = (
        SIGN_CENTRE.0 - width * scale / 2,
        SIGN_CENTRE.1 - height * scale / 2,
    );
    for (y, row) in pixels
        .chunks_mut(size.line_size)
        .skip(top)
        .take(height * scale)
        .enumerate()
    {
        for (x, pixel) in row.iter_mut().skip(left).take(width * scale).enumerate() {
            if !is_white(&text, x / scale, y / scale) {
                *pixel = 0;
            }
        }
    }

    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, size.width, size.height).write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}
