//! The page must get back exactly the pictures and sounds that were packed, whatever they are.

use std::fs::{self, File};
use std::path::Path;

use serde_json::json;
use warren_assets::Sample;
use warren_bundle::{pack_assets, pack_sounds};

use crate::{SITE, node, root};

fn assert_assets_unpack(packed: &[u8], archive: &[u8]) {
    let unpacked = node("unpack.js", &json!({ "assets": packed }));
    assert_eq!(unpacked, format!("{:x}\n", md5::compute(archive)));
}

fn assert_sounds_unpack(packed: &[u8], samples: &[Sample]) {
    let line = |Sample {
                    name, rate, pcm, ..
                }: &Sample| {
        let bytes: Vec<u8> = pcm.iter().flat_map(|value| value.to_le_bytes()).collect();
        format!("{name} {rate} {:x}\n", md5::compute(bytes))
    };
    let wanted: String = samples.iter().map(line).collect();
    assert_eq!(node("unpack.js", &json!({ "sounds": packed })), wanted);
}

#[test]
fn the_page_unpacks_the_games_assets_and_sounds_exactly() {
    let source = root().join("Source");
    let archive = warren_assets::build(&source).unwrap();
    assert_assets_unpack(&SITE.files["assets.bin"], &archive);
    let samples = warren_assets::all_sounds(&source).unwrap();
    assert_sounds_unpack(&SITE.files["sounds.bin"], &samples);
}

/// Writes a picture whose pixels are 0 for clear, 1 for black and 2 for white.
fn write_png(path: &Path, width: u32, pixels: &[u8]) {
    let file = File::create(path).unwrap();
    let mut png = png::Encoder::new(file, width, pixels.len() as u32 / width);
    png.set_color(png::ColorType::GrayscaleAlpha);
    let colour = |&pixel: &u8| [[0, 0], [0, 255], [255, 255]][usize::from(pixel)];
    let bytes: Vec<u8> = pixels.iter().flat_map(colour).collect();
    png.write_header()
        .unwrap()
        .write_image_data(&bytes)
        .unwrap();
}

#[test]
fn random_pictures_of_awkward_sizes_unpack_exactly() {
    let (source, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(18));
    let images = source.path().join("images");
    fs::create_dir(&images).unwrap();
    // Around the width of a strip, the height of a band, and the size of the screen.
    for (width, height) in [
        (1, 1),
        (2, 9),
        (23, 5),
        (24, 257),
        (25, 24),
        (401, 3),
        (50, 330),
    ] {
        let mut frames: Vec<Vec<u8>> = Vec::new();
        for index in 0..12 {
            // Noise with holes, solid noise and an empty frame; then copies, some of them changed.
            let mut frame = match index {
                0..3 => {
                    let colours = [0..3, 1..3, 0..1][index].clone();
                    (0..width * height)
                        .map(|_| random.u8(colours.clone()))
                        .collect()
                }
                _ => random.choice(&frames).unwrap().clone(),
            };
            for _ in 0..index / 6 * 3 {
                frame[random.u32(0..width * height) as usize] = random.u8(0..3);
            }
            frames.push(frame);
        }
        let name = format!("é{width}-table-{width}-{height}.png");
        write_png(&images.join(name), width, &frames.concat());
    }
    let nothing = tempfile::tempdir().unwrap();
    for source in [source, nothing] {
        let archive =
            warren_assets::build_images_and_maps(source.path(), &mut Default::default()).unwrap();
        assert_assets_unpack(&pack_assets(&archive).unwrap(), &archive);
    }
}

#[test]
fn noise_silence_and_the_loudest_sounds_unpack_exactly() {
    let mut random = fastrand::Rng::with_seed(18);
    let mut sample = warren_assets::all_sounds(&root().join("Source"))
        .unwrap()
        .remove(0);
    let mut samples = Vec::new();
    for length in [1, 23, 2048, 2049, 5000] {
        for shape in 0..4 {
            let value = |at: usize| match shape {
                0 => 0,
                1 => random.i16(..),
                2 => [i16::MIN, i16::MAX][random.usize(0..2)],
                _ => random.i16(..) >> (at / 50 % 16),
            };
            sample.pcm = (0..length).map(value).collect();
            samples.push(sample.clone());
        }
    }
    assert_sounds_unpack(&pack_sounds(&samples).unwrap(), &samples);
    assert_sounds_unpack(&pack_sounds(&[]).unwrap(), &[]);
}
