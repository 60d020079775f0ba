//! Turns the launcher's PNG pictures into the Playdate's `.pdi`.
//!
//! ```text
//!  0  "Playdate IMG", u32 flags (compressed)
//! 16  u32 each: unpacked size, width, height, 0
//! 32  zlib of eight u16 (width, height, stride, four crops, flags), the rows, the mask's rows
//! ```

use anyhow::{Context, Result, ensure};
use warren_assets::Picture;

use crate::files::zlib;

const COMPRESSED: u32 = 0x8000_0000;
const OPAQUE: u16 = 4;
const MASKED: u16 = 7;

/// The pictures without which the launcher shows only the game's name.
pub const REQUIRED: [&str; 3] = ["card.png", "icon.png", "launchImage.png"];

/// The pictures that fill the screen while the game loads, in the card view and in the list view.
const MUST_BE_OPAQUE: [&str; 2] = ["launchImage.png", "launchImage-list.png"];

/// The size that the launcher expects of the picture at `name` in its folder.
fn expected_size(name: &str) -> Option<(usize, usize)> {
    match name.split(['/', '.']).next()? {
        "card" | "card-pressed" | "card-highlighted" => Some((350, 155)),
        "icon" | "icon-pressed" | "icon-highlighted" => Some((32, 32)),
        "launchImage" | "launchImage-list" | "launchImages" | "wrapping-pattern" => {
            Some((400, 240))
        }
        _ => None,
    }
}

/// Converts the launcher picture `name`, and checks that the launcher can use it.
pub fn pack_launcher_picture(name: &str, picture: &Picture) -> Result<Vec<u8>> {
    let (width, height) =
        expected_size(name).context("the launcher has no picture of that name")?;
    let (found_width, found_height) = (picture.width(), picture.height());
    ensure!(
        (found_width, found_height) == (width, height),
        "it is {found_width}×{found_height}, and the launcher needs {width}×{height}"
    );
    let opaque = (0..height).all(|y| (0..width).all(|x| picture.white(x, y).is_some()));
    ensure!(
        opaque || !MUST_BE_OPAQUE.contains(&name),
        "it has transparent pixels, and a launch image may not"
    );

    let stride = width.div_ceil(8);
    let [width, height, row] = [width, height, stride].map(|size| size as u16);
    let flags = if opaque { OPAQUE } else { MASKED };
    let header = [width, height, row, 0, 0, 0, 0, flags];
    let mut cell: Vec<u8> = header.into_iter().flat_map(u16::to_le_bytes).collect();
    cell.extend(rows(picture, |pixel| pixel == Some(true)));
    if !opaque {
        cell.extend(rows(picture, |pixel| pixel.is_some()));
    }
    // Panic's compiler leaves room to read the last row by words.
    cell.resize(cell.len() + stride.next_multiple_of(4) - stride, 0);

    let mut file = b"Playdate IMG".to_vec();
    let numbers = [
        COMPRESSED,
        cell.len() as u32,
        width.into(),
        height.into(),
        0,
    ];
    file.extend(numbers.into_iter().flat_map(u32::to_le_bytes));
    file.extend(zlib(&cell)?);
    Ok(file)
}

/// One bit for each pixel, with each row padded to whole bytes.
fn rows(picture: &Picture, is_set: fn(Option<bool>) -> bool) -> impl Iterator<Item = u8> {
    let byte = move |x, y| {
        let bits = (0..8).map(|bit| u8::from(is_set(picture.white(x + bit, y))) << (7 - bit));
        bits.sum::<u8>()
    };
    let row = move |y| (0..picture.width()).step_by(8).map(move |x| byte(x, y));
    (0..picture.height()).flat_map(row)
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use png::ColorType;

    use super::*;

    /// A PNG whose first pixels are `start`, and whose other bytes are all 255.
    fn png(width: u32, height: u32, colour: ColorType, start: &[u8]) -> Picture {
        let mut pixels = start.to_vec();
        pixels.resize((width * height) as usize * colour.samples(), 255);
        let mut file = tempfile::NamedTempFile::new().unwrap();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(colour);
        let mut writer = encoder.write_header().unwrap();
        writer.write_image_data(&pixels).unwrap();
        writer.finish().unwrap();
        Picture::read(file.path()).unwrap()
    }

    fn cell(pdi: &[u8]) -> Vec<u8> {
        let mut cell = Vec::new();
        let mut decoder = flate2::read::ZlibDecoder::new(&pdi[32..]);
        decoder.read_to_end(&mut cell).unwrap();
        assert_eq!(pdi[16..20], (cell.len() as u32).to_le_bytes());
        cell
    }

    #[test]
    fn an_opaque_picture_has_no_mask_whatever_its_colour_type() {
        let grey = png(400, 240, ColorType::Grayscale, &[0, 255, 0]);
        let rgb = png(400, 240, ColorType::Rgb, &[0, 0, 0, 250, 250, 250, 9, 9, 9]);
        let pdi = pack_launcher_picture("launchImage.png", &grey).unwrap();
        assert_eq!(pdi, pack_launcher_picture("launchImage.png", &rgb).unwrap());
        assert_eq!(&pdi[..16], b"Playdate IMG\0\0\0\x80");
        assert_eq!(pdi[20..32], [144, 1, 0, 0, 240, 0, 0, 0, 0, 0, 0, 0]);
        let cell = cell(&pdi);
        assert_eq!(cell[..6], [144, 1, 240, 0, 50, 0]);
        assert_eq!(cell[14..18], [4, 0, 0b0101_1111, 255]);
        assert_eq!(cell.len(), 16 + 50 * 240 + 2);
    }

    #[test]
    fn transparency_becomes_a_mask_after_the_rows() {
        let png = png(350, 155, ColorType::GrayscaleAlpha, &[0, 255, 255, 0]);
        let cell = cell(&pack_launcher_picture("card-highlighted/1.png", &png).unwrap());
        assert_eq!(cell[14..17], [7, 0, 0b0011_1111]);
        assert_eq!(cell[16 + 43], 0b1111_1100, "350 pixels end in mid-byte");
        assert_eq!(cell[16 + 44 * 155], 0b1011_1111);
        assert_eq!(cell.len(), 16 + 2 * 44 * 155);
    }

    #[test]
    fn every_picture_that_panic_documents_is_accepted() {
        let card = ["card", "card-pressed", "card-highlighted/1"];
        let icon = ["icon", "icon-pressed", "icon-highlighted/1"];
        let screen = [
            "launchImage",
            "launchImage-list",
            "launchImages/1",
            "wrapping-pattern",
        ];
        for (names, width, height) in [(&card[..], 350, 155), (&icon, 32, 32), (&screen, 400, 240)]
        {
            let picture = png(width, height, ColorType::Grayscale, &[]);
            for name in names {
                pack_launcher_picture(&format!("{name}.png"), &picture).expect(name);
            }
        }
    }

    /// Panic documents that an animation with no `loopCount` loops for ever, but not what 0 means.
    #[test]
    fn our_card_animation_gives_no_loop_count() {
        let path = warren_assets::source_dir().join("launcher/card-highlighted/animation.txt");
        let text = warren_files::read_text(&path).unwrap();
        assert!(text.contains("frames = ") && !text.contains("loopCount"));
    }

    #[test]
    fn pictures_that_the_launcher_cannot_use_are_refused() {
        let clear = png(400, 240, ColorType::GrayscaleAlpha, &[0, 0]);
        for (name, cause) in [
            ("icon.png", "400×240, and the launcher needs 32×32"),
            ("launchImage.png", "transparent"),
            ("launchImage-list.png", "transparent"),
            ("crad.png", "no picture of that name"),
        ] {
            let error = pack_launcher_picture(name, &clear).unwrap_err().to_string();
            assert!(error.contains(cause), "{name}: {error}");
        }
    }
}
