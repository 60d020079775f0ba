//! The canvas against a reference that works a pixel at a time.

use fastrand::Rng;
use warren::game::internals::*;
use warren::game::{FRAME_BYTES, Frame, HEIGHT, ROW_BYTES, Rows};
use warren_assets::Picture;
use warren_replay::is_white;

pub fn noise(rng: &mut Rng) -> Frame {
    std::array::from_fn(|_| rng.u8(..))
}

fn any_area(rng: &mut Rng) -> Area {
    let most = [8, 40, 500][rng.usize(..3)];
    area(
        rng.i32(-40..420),
        rng.i32(-40..260),
        rng.i32(-2..most),
        rng.i32(-2..most),
    )
}

pub fn marked(rows: Rows) -> Vec<usize> {
    rows.runs().flatten().collect()
}

/// Checks that `draw`, under a random clip, sets just the pixels that `expected` has a value for.
fn check(
    rng: &mut Rng,
    draw: impl FnOnce(&mut Canvas<'_>),
    expected: impl Fn(Spot, bool) -> Option<bool>,
) {
    let clip = if rng.bool() { any_area(rng) } else { SCREEN };
    let before = noise(rng);
    let mut after = before;
    let mut canvas = Canvas::new(&mut after);
    canvas.clipped(clip, draw);
    let rows = marked(canvas.rows());
    for y in 0..HEIGHT {
        for x in 0..ROW_BYTES * 8 {
            let (at, was) = (Spot::new(x as i32, y as i32), is_white(&before, x, y));
            let open = clip.contains(at) && SCREEN.contains(at);
            let wanted = open.then(|| expected(at, was)).flatten().unwrap_or(was);
            assert_eq!(is_white(&after, x, y), wanted, "at {at:?} within {clip:?}");
            assert!(
                wanted == was || rows.binary_search(&y).is_ok(),
                "row {y} is not marked"
            );
        }
    }
}

#[test]
fn fills_keep_their_pattern_fixed_to_the_screen() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..100 {
        let (to, rows, holes) = (
            any_area(rng),
            rng.u64(..).to_le_bytes(),
            rng.u64(..).to_le_bytes(),
        );
        let bit = |rows: [u8; 8], at: Spot| rows[at.y as usize % 8] << (at.x % 8) & 0x80 != 0;
        let paint = Paint::pattern(rows).through(Paint::pattern(holes));
        check(
            rng,
            |canvas| canvas.fill(to, paint),
            |at, _| (to.contains(at) && bit(holes, at)).then(|| bit(rows, at)),
        );
        check(
            rng,
            |canvas| canvas.fill(to, Paint::INVERT),
            |at, was| to.contains(at).then_some(!was),
        );
    }
}

#[test]
fn a_box_between_bands_is_black_in_just_those_columns() {
    let rng = &mut Rng::with_seed(7);
    for _ in 0..100 {
        let (to, margin, width) = (any_area(rng), rng.i32(0..40), rng.i32(0..40));
        let in_band = |depth| (margin..margin + width).contains(&depth);
        let white = |x| !in_band(x - to.min_x()) && !in_band(to.max_x() - 1 - x);
        check(
            rng,
            |canvas| canvas.fill_between_bands(to, margin, width),
            |at, _| to.contains(at).then(|| white(at.x)),
        );
    }
}

#[test]
fn a_shade_has_as_many_white_pixels_as_it_says() {
    for white in 0..=64 {
        let mut frame = [0; FRAME_BYTES];
        Canvas::new(&mut frame).fill(area(3, 5, 8, 8), Paint::shade(white));
        assert_eq!(
            frame.iter().map(|byte| byte.count_ones()).sum::<u32>(),
            u32::from(white)
        );
    }
}

#[test]
fn sprites_match_their_png_at_any_place_mirrored_and_inked() {
    let rng = &mut Rng::with_seed(2);
    for (name, file) in [
        ("images/bunny", "bunny-table-40-40.png"),
        ("images/cellar/earth", "cellar/earth-table-20-20.png"),
        ("images/cellar/floor", "cellar/floor.png"),
        ("images/front/burrow", "front/burrow.png"),
    ] {
        let picture =
            Picture::read(&warren_assets::source_dir().join("images").join(file)).unwrap();
        let sheet = Sheet::load(super::archive(), name).unwrap();
        let (width, height) = (sheet.width(), sheet.height());
        for _ in 0..120 {
            let (frame, mirrored) = (rng.usize(..sheet.frames()), rng.bool());
            let ink = [Ink::Plain, Ink::Inverted, Ink::Black, Ink::White][rng.usize(..4)];
            let x = [rng.i32(-width..8), rng.i32(0..400), rng.i32(360..402)][rng.usize(..3)];
            let to = area(x, rng.i32(-height..242), width, height);
            let columns = picture.width() / width as usize;
            let expected = |at: Spot, _| {
                let (x, y) = to.contains(at).then(|| (at - to.origin).to_tuple())?;
                let x = if mirrored { width - 1 - x } else { x };
                let white = picture.white(
                    frame % columns * width as usize + x as usize,
                    frame / columns * height as usize + y as usize,
                )?;
                Some([white, !white, false, true][ink as usize])
            };
            let sprite = sheet.frame(frame).mirrored(mirrored).inked(ink);
            check(
                rng,
                |canvas| canvas.blit(sprite, to.min_x(), to.min_y()),
                expected,
            );
        }
    }
}

#[test]
fn restoring_copies_just_the_box() {
    let rng = &mut Rng::with_seed(3);
    let (mut still, mut same) = (Box::new(Still::EMPTY), [0; FRAME_BYTES]);
    let backdrop = Sheet::load(super::archive(), "images/tower/backdrop").unwrap();
    still.canvas().blit(backdrop.frame(0), 0, 0);
    Canvas::new(&mut same).blit(backdrop.frame(0), 0, 0);
    for _ in 0..100 {
        let to = any_area(rng);
        let expected = |at: Spot, _| {
            to.contains(at)
                .then(|| is_white(&same, at.x as usize, at.y as usize))
        };
        check(rng, |canvas| canvas.restore(&still, to), expected);
    }
}

#[test]
fn a_disc_holds_the_pixels_whose_middles_are_in_it_and_the_iris_blacks_out_the_rest() {
    let rng = &mut Rng::with_seed(4);
    for _ in 0..60 {
        let (centre, radius) = (any_area(rng).origin, rng.i32(0..200));
        let inside = |at: Spot| {
            ((at - centre) * 2 + euclid::vec2(1, 1)).square_length() <= 4 * radius * radius
        };
        check(
            rng,
            |canvas| canvas.disc(centre, radius, Paint::INVERT),
            |at, was| inside(at).then_some(!was),
        );
        check(
            rng,
            |canvas| canvas.iris(centre, radius),
            |at, _| (!inside(at)).then_some(false),
        );
    }
}

/// The top left of a frame, with `#` for black.
pub fn sketch(width: usize, height: usize, draw: impl FnOnce(&mut Canvas<'_>)) -> Vec<String> {
    let mut frame = [0xff; FRAME_BYTES];
    draw(&mut Canvas::new(&mut frame));
    let pixel = |x, y| if is_white(&frame, x, y) { '.' } else { '#' };
    (0..height)
        .map(|y| (0..width).map(|x| pixel(x, y)).collect())
        .collect()
}

#[test]
#[rustfmt::skip]
fn lines_include_both_ends_and_panels_are_rounded() {
    let drawn = sketch(18, 7, |canvas| {
        canvas.line(Spot::new(0, 0), Spot::new(6, 2), 1, Paint::BLACK);
        canvas.line(Spot::new(6, 6), Spot::new(1, 6), 2, Paint::BLACK);
        canvas.panel(area(9, 0, 9, 7), 3);
    });
    assert_eq!(drawn, [
        "##........#######.",
        "..###....#########",
        ".....##..##.....##",
        ".........##.....##",
        ".........##.....##",
        "#######..#########",
        "#######...#######.",
    ]);
}

#[test]
fn places_far_off_the_screen_draw_nothing() {
    let bunny = Sheet::load(super::archive(), "images/bunny").unwrap();
    let mut frame = [0; FRAME_BYTES];
    let mut canvas = Canvas::new(&mut frame);
    for far in [i32::MIN, i32::MAX] {
        canvas.fill(area(far, far, 50, 50), Paint::WHITE);
        canvas.blit(bunny.frame(0).mirrored(true), far, 0);
        canvas.blit(bunny.frame(usize::MAX), 0, 0);
    }
    assert!(marked(canvas.rows()).is_empty());
}

#[test]
fn damage_covers_every_box_however_many_there_are() {
    let rng = &mut Rng::with_seed(5);
    let boxes: Vec<_> = (0..200)
        .map(|_| area(rng.i32(0..390), rng.i32(0..230), 6, 6))
        .collect();
    let mut damage = Damage::NONE;
    boxes.iter().for_each(|&each| damage.add(each));
    let merged: Vec<_> = std::iter::from_fn(|| damage.pop()).collect();
    assert!(
        boxes
            .iter()
            .all(|each| merged.iter().any(|big| big.contains_rect(each)))
    );
}
