//! Lays frames out side by side as one picture.

use anyhow::Result;
use warren::game::{Frame, HEIGHT, WIDTH};
use warren_files::Output;
use warren_replay::is_white;

const GUTTER: usize = 8;
/// Near enough the Playdate's screen: its black, the gutter, and its white.
const PALETTE: [u8; 9] = [0x31, 0x2f, 0x28, 0x80, 0x60, 0x20, 0xd6, 0xd3, 0xcb];

/// Writes frames to a PNG, `columns` to a row, each pixel `scale` times as big.
pub fn write(output: &Output, frames: &[Frame], columns: usize, scale: usize) -> Result<()> {
    let columns = columns.min(frames.len()).max(1);
    let cell = [WIDTH * scale + GUTTER, HEIGHT * scale + GUTTER];
    let (width, height) = (
        cell[0] * columns + GUTTER,
        cell[1] * frames.len().div_ceil(columns) + GUTTER,
    );
    let mut pixels = vec![1; width * height];
    for (at, frame) in frames.iter().enumerate() {
        let (left, top) = (
            GUTTER + at % columns * cell[0],
            GUTTER + at / columns * cell[1],
        );
        for y in 0..HEIGHT * scale {
            for x in 0..WIDTH * scale {
                pixels[(top + y) * width + left + x] =
                    2 * u8::from(is_white(frame, x / scale, y / scale));
            }
        }
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&PALETTE[..]);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    output.write(&file)
}
