use std::io::Cursor;

use warren::game::{FRAME_BYTES, Frame, HEIGHT, WIDTH};
use warren_replay::{Gif, is_white};

fn pixels(frame: &Frame, scale: usize) -> Vec<bool> {
    let width = WIDTH * scale;
    let pixel = |index| is_white(frame, index % width / scale, index / width / scale);
    (0..width * HEIGHT * scale).map(pixel).collect()
}

fn film(frames: &[Frame], scale: usize) -> Vec<u8> {
    let mut gif = Gif::new(Vec::new(), scale).unwrap();
    frames.iter().for_each(|frame| gif.add(frame).unwrap());
    gif.finish().unwrap()
}

/// What a viewer shows, and for how many hundredths of a second.
fn watch(gif: &[u8]) -> Vec<(Vec<bool>, u16)> {
    let mut decoder = gif::DecodeOptions::new().read_info(gif).unwrap();
    let palette = decoder.global_palette().unwrap().to_vec();
    let width = usize::from(decoder.width());
    let mut screen = vec![false; width * usize::from(decoder.height())];
    let mut shown = Vec::new();
    while let Some(patch) = decoder.read_next_frame().unwrap() {
        let [left, top, across] = [patch.left, patch.top, patch.width].map(usize::from);
        for (index, &colour) in patch.buffer.iter().enumerate() {
            if Some(colour) != patch.transparent {
                let white = palette[usize::from(colour) * 3] == 255;
                screen[(top + index / across) * width + left + index % across] = white;
            }
        }
        shown.push((screen.clone(), patch.delay));
    }
    shown
}

fn noise(random: &mut fastrand::Rng) -> Frame {
    std::array::from_fn(|_| random.u8(..))
}

#[test]
fn a_png_is_the_visible_frame_at_any_scale() {
    let mut frame = noise(&mut fastrand::Rng::with_seed(1));
    frame[52] = 0x80;
    assert!(is_white(&frame, 0, 1) && !is_white(&frame, 7, 1));
    for scale in [1, 3] {
        let mut decoder =
            png::Decoder::new(Cursor::new(warren_replay::png(&frame, scale).unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut greys = vec![0; reader.output_buffer_size().unwrap()];
        assert_eq!(
            reader.next_frame(&mut greys).unwrap().width as usize,
            400 * scale
        );
        assert!(
            greys
                .iter()
                .map(|&grey| grey == 255)
                .eq(pixels(&frame, scale))
        );
    }
    assert!(warren_replay::png(&frame, 0).is_err());
}

#[test]
fn a_gif_shows_every_frame_for_a_fiftieth_of_a_second() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut frame = noise(&mut random);
    let mut next = |_| {
        (0..random.usize(..3)).for_each(|_| frame[random.usize(..FRAME_BYTES)] = random.u8(..));
        frame
    };
    let frames: Vec<Frame> = (0..30).map(&mut next).collect();
    for scale in [1, 2] {
        let shown = watch(&film(&frames, scale));
        let hundredths = shown
            .iter()
            .flat_map(|(screen, time)| vec![screen.clone(); (*time).into()]);
        let wanted = frames
            .iter()
            .flat_map(|frame| vec![pixels(frame, scale); 2]);
        assert!(hundredths.eq(wanted));
    }
}

#[test]
fn a_gif_stores_only_what_changes() {
    let mut frames = vec![noise(&mut fastrand::Rng::with_seed(3)); 50];
    let still = film(&frames[..1], 1).len();
    assert_eq!(film(&frames, 1).len(), still);
    frames[49][1000] ^= 1;
    assert!(film(&frames, 1).len() < still + 40);
}

#[test]
fn a_still_too_long_for_one_gif_frame_keeps_its_length() {
    let mut gif = Gif::new(Vec::new(), 1).unwrap();
    (0..33_000).for_each(|_| gif.add(&[0; FRAME_BYTES]).unwrap());
    let shown = watch(&gif.finish().unwrap());
    assert_eq!(
        shown.iter().map(|(_, time)| u32::from(*time)).sum::<u32>(),
        66_000
    );
}
