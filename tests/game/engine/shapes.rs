//! Shapes that lie partly or far outside the screen.

use fastrand::Rng;
use warren::gfx::{Assets, Canvas, Font, Paint, Spot, area};
use warren::platform::{FRAME_BYTES, Frame};

fn drawn(draw: impl FnOnce(&mut Canvas)) -> Frame {
    let mut frame = [0; FRAME_BYTES];
    draw(&mut Canvas::new(&mut frame));
    frame
}

#[test]
fn a_line_that_leaves_the_screen_keeps_every_pixel_that_is_on_it() {
    let mut rng = Rng::with_seed(1);
    for round in 0..400 {
        let reach = [300, 15_000][round % 2];
        let middle = Spot::new(rng.i32(0..400), rng.i32(0..240));
        let half = euclid::vec2(rng.i32(-reach..reach), rng.i32(1..reach));
        let (from, to) = [(middle - half, middle + half), (middle + half, middle)][rng.usize(..2)];
        let (run, width) = (to - from, rng.i32(1..5));
        let steps = run.x.abs().max(run.y.abs());
        let dot_by_dot = drawn(|canvas| {
            for step in 0..=steps {
                let along = |length: i32| {
                    (f64::from(length) * f64::from(step) / f64::from(steps) + 0.5).floor() as i32
                };
                let (x, y) = (from.x + along(run.x), from.y + along(run.y));
                let pen = area(x - width / 2, y - width / 2, width, width);
                canvas.fill(pen, Paint::WHITE);
            }
        });
        let line = drawn(|canvas| canvas.line(from, to, width, Paint::WHITE));
        assert!(line == dot_by_dot, "{from:?} to {to:?}");
    }
}

#[test]
fn an_outline_thicker_than_its_box_inverts_just_the_box() {
    for of in [area(10, 10, 5, 40), area(10, 10, 40, 5), area(9, 9, 2, 2)] {
        let outline = drawn(|canvas| canvas.outline(of, 3, Paint::INVERT));
        assert!(outline == drawn(|canvas| canvas.fill(of, Paint::WHITE)));
    }
}

/// This build checks for overflow, so a sum that wraps fails the test.
#[test]
fn no_number_makes_drawing_panic() {
    let png = std::fs::read(warren_assets::source_dir().join("images/font-small-table-16-16.png"));
    let archive = super::build(&[("images/font-table-16-16.png", &png.unwrap())]).unwrap();
    let sheet = Assets::open(&archive).unwrap().sheet("font").unwrap();
    let (font, mut rng) = (Font::new(sheet, 1), Rng::with_seed(2));
    let numbers = [i32::MIN, -40_000, -1, 0, 1, 100, 40_000, i32::MAX];
    let mut frame = [0; FRAME_BYTES];
    let mut canvas = Canvas::new(&mut frame);
    for _ in 0..600 {
        let [x, y, across, down, size] = [(); 5].map(|()| numbers[rng.usize(..numbers.len())]);
        let (of, at, paint) = (area(x, y, across, down), Spot::new(x, y), Paint::WHITE);
        canvas.outline(of, size, paint);
        canvas.line(at, Spot::new(across, down), size.min(9), paint);
        canvas.line(at, at, size, paint);
        canvas.ring(at, across, size, paint);
        canvas.iris(at, size);
        canvas.clipped(of, |canvas| canvas.panel(of, size));
        canvas.blit(sheet.frame(33).mirrored(true), x, y);
        canvas.text_centred(font, "far", x, y);
        canvas.text_right(font, "far", x, y);
        assert!(font.wrap("far away", size).count() > 0);
    }
    assert_eq!(canvas.rows(), warren::platform::Rows::ALL);
}
