use png::{BitDepth, ColorType};

use super::*;

/// A PNG one pixel high. Any palette is black, white, and a third colour that is clear.
fn png(width: u32, colour: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 255, 255, 255, 255, 0, 255][..]);
        encoder.set_trns(&[255, 255, 0][..]);
    }
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(samples).unwrap();
    writer.finish().unwrap();
    bytes
}

fn grey(samples: &[u8]) -> Vec<u8> {
    png(
        samples.len() as u32,
        ColorType::Grayscale,
        BitDepth::Eight,
        samples,
    )
}

/// The archive of a folder with these files in it, or the whole of the error.
fn built(files: &[(&str, &[u8])]) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut entries = Entries::default();
    add(&mut entries, folder.path(), "images").map_err(|error| format!("{error:#}"))?;
    Ok(entries.into_bytes().unwrap())
}

#[test]
fn every_kind_of_png_gives_the_same_sheet() {
    use {BitDepth::*, ColorType::*};
    let opaque = built(&[("a.png", &grey(&[0, 255]))]).unwrap();
    assert_ne!(built(&[("a.png", &grey(&[255, 0]))]).unwrap(), opaque);
    for (colour, depth, samples) in [
        (Grayscale, One, &[0b0100_0000][..]),
        (Grayscale, Eight, &[127, 128]),
        (Grayscale, Sixteen, &[0, 255, 255, 0]),
        (Indexed, Four, &[0x01]),
        // The greys of the device's own screen.
        (Rgb, Eight, &[49, 47, 40, 177, 175, 168]),
        (
            Rgb,
            Sixteen,
            &[0, 0, 0, 0, 255, 255, 255, 255, 255, 255, 0, 0],
        ),
    ] {
        let file = png(2, colour, depth, samples);
        assert_eq!(
            built(&[("a.PNG", &file)]).unwrap(),
            opaque,
            "{colour:?} {depth:?}"
        );
    }
    let masked = built(&[("a.png", &png(3, Indexed, Eight, &[0, 2, 1]))]).unwrap();
    for (colour, samples) in [
        (GrayscaleAlpha, &[0, 255, 0, 0, 255, 255][..]),
        (
            Rgba,
            &[0, 0, 0, 128, 255, 255, 255, 127, 255, 255, 255, 255],
        ),
    ] {
        assert_eq!(
            built(&[("a.png", &png(3, colour, Eight, samples))]).unwrap(),
            masked
        );
    }
}

#[test]
fn hidden_files_and_an_editors_own_are_passed_over() {
    let file = grey(&[0]);
    let littered = [
        ("a.png", &file[..]),
        ("._a.png", b"x"),
        ("a.aseprite", b"x"),
        ("a.png~", b"x"),
    ];
    assert_eq!(built(&littered).unwrap(), built(&littered[..1]).unwrap());
}

#[test]
fn a_bad_picture_is_named_with_the_cause() {
    let file = grey(&[0, 0, 0]);
    for (name, bytes, cause) in [
        ("a.png", &b"GIF89a"[..], "not a PNG"),
        ("a.png", &file[..45], "damaged or cut short"),
        ("a.png", &grey(&[0; 5000]), "the most is 4096"),
        (
            "a-table-2-1.png",
            &file,
            "3×1, which is not a whole number of 2×1 frames",
        ),
        ("a-table-0-1.png", &file, "width and height"),
        ("a-table-3-1 copy.png", &file, "width and height"),
    ] {
        let error = built(&[(name, bytes)]).unwrap_err();
        assert!(error.contains(name) && error.contains(cause), "{error}");
    }
    let twice = built(&[("a.png", &file), ("a-table-1-1.png", &file)]).unwrap_err();
    assert!(
        twice.contains("also known to the game as images/a"),
        "{twice}"
    );
}
