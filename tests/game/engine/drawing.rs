//! Flips, tile layers and scrolling, each against a reference that works a pixel at a time.

use std::sync::LazyLock;

use fastrand::Rng;
use warren::gfx::{
    Assets, Camera, Canvas, Ink, Paint, SCREEN, ScrollCache, Spot, area, layer_area,
};
use warren::pack::Flips;
use warren::platform::{FRAME_BYTES, Frame};
use warren::point;
use warren_assets::Picture;
use warren_replay::is_white;

use super::build;

const COLUMNS: i32 = 40;
const ROWS: i32 = 24;
/// The frames of the picture that serves as a tileset. It has holes, and is wider than a strip.
const TILE: i32 = 32;

fn picture_file() -> std::path::PathBuf {
    warren_assets::source_dir().join("images/beetle-table-32-32.png")
}

static PICTURE: LazyLock<Picture> = LazyLock::new(|| Picture::read(&picture_file()).unwrap());

/// Each cell as Tiled numbers it: 0 for none, or a tile from 1 with flips in the top three bits.
static CELLS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut rng = Rng::with_seed(1);
    let cell = |_| {
        rng.u32(0..5)
            .checked_sub(1)
            .map_or(0, |tile| (tile + 1) | rng.u32(..8) << 29)
    };
    (0..COLUMNS * ROWS).map(cell).collect()
});

static ARCHIVE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let cells: Vec<String> = CELLS.iter().map(u32::to_string).collect();
    let map = format!(
        r#"<map orientation="orthogonal" width="{COLUMNS}" height="{ROWS}" tilewidth="32" tileheight="32">
        <tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="4" columns="4"/>
        <layer name="a" width="{COLUMNS}" height="{ROWS}" offsetx="-70" offsety="9">
        <data encoding="csv">{}</data></layer></map>"#,
        cells.join(",")
    );
    let png = std::fs::read(picture_file()).unwrap();
    let files = [
        ("maps/cave/deep.tmx", map.as_bytes()),
        ("images/tiles-table-32-32.png", &png),
        ("images/whole.png", &png),
    ];
    build(&files).unwrap()
});

fn flips(bits: u32) -> Flips {
    Flips {
        horizontal: bits & 4 != 0,
        vertical: bits & 2 != 0,
        diagonal: bits & 1 != 0,
    }
}

/// The pixel of an unflipped picture that shows at `x`, `y` of a flipped one, of this size.
fn unflip((x, y): (i32, i32), (width, height): (i32, i32), flips: Flips) -> (usize, usize) {
    let x = if flips.horizontal { width - 1 - x } else { x } as usize;
    let y = if flips.vertical { height - 1 - y } else { y } as usize;
    if flips.diagonal { (y, x) } else { (x, y) }
}

#[track_caller]
fn assert_pixels(frame: &Frame, white: impl Fn(i32, i32) -> bool) {
    for (x, y) in (0..240).flat_map(|y| (0..400).map(move |x| (x, y))) {
        assert_eq!(
            is_white(frame, x as usize, y as usize),
            white(x, y),
            "at {x}, {y}"
        );
    }
}

#[test]
fn a_sprite_is_drawn_in_all_eight_flips_under_any_clip() {
    let sprite = Assets::open(&ARCHIVE)
        .unwrap()
        .sheet("whole")
        .unwrap()
        .frame(0);
    assert_ne!(sprite.width(), sprite.height());
    let mut rng = Rng::with_seed(2);
    for round in 0..64 {
        let (flips, inverted) = (flips(round % 8), rng.bool());
        let sprite = sprite
            .flipped(flips)
            .inked(if inverted { Ink::Inverted } else { Ink::Plain });
        let place = area(
            rng.i32(-40..300),
            rng.i32(-40..150),
            sprite.width(),
            sprite.height(),
        );
        let clip = area(
            rng.i32(-50..120),
            rng.i32(-50..80),
            rng.i32(100..500),
            rng.i32(50..300),
        );
        let before: Frame = std::array::from_fn(|_| rng.u8(..));
        let mut frame = before;
        Canvas::new(&mut frame).clipped(clip, |canvas| {
            canvas.blit(sprite, place.min_x(), place.min_y())
        });
        assert_pixels(&frame, |x, y| {
            let at = Spot::new(x, y);
            let drawn = (place.contains(at) && clip.contains(at)).then(|| {
                let (x, y) = unflip((at - place.origin).to_tuple(), place.size.to_tuple(), flips);
                PICTURE.white(x, y).map(|white| white != inverted)
            });
            drawn
                .flatten()
                .unwrap_or(is_white(&before, x as usize, y as usize))
        });
    }
}

/// Whether a pixel of the world is white, with the layer drawn over white.
fn world_pixel(x: i32, y: i32) -> bool {
    let (x, y) = (x + 70, y - 9);
    if !area(0, 0, COLUMNS * TILE, ROWS * TILE).contains(Spot::new(x, y)) {
        return true;
    }
    let cell = CELLS[(y / TILE * COLUMNS + x / TILE) as usize];
    let Some(tile) = (cell as usize & 7).checked_sub(1) else {
        return true;
    };
    let (x, y) = unflip((x % TILE, y % TILE), (TILE, TILE), flips(cell >> 29));
    let across = PICTURE.width() / 32;
    PICTURE
        .white(tile % across * 32 + x, tile / across * 32 + y)
        .unwrap_or(true)
}

#[test]
fn a_scrolled_tile_layer_is_right_after_any_moves_and_changes() {
    let assets = Assets::open(&ARCHIVE).unwrap();
    let (tiles, map) = (
        assets.sheet("tiles").unwrap(),
        assets.map("cave/deep").unwrap(),
    );
    let layer = map.layer("a").unwrap();
    assert_eq!(
        layer_area(&layer),
        area(-70, 9, COLUMNS * TILE, ROWS * TILE)
    );
    let (mut cache, mut camera, mut rng) = (
        Box::new(ScrollCache::EMPTY),
        Camera::ORIGIN,
        Rng::with_seed(3),
    );
    let (mut frame, mut blot) = ([0; FRAME_BYTES], area(0, 0, 0, 0));
    for _ in 0..150 {
        if rng.u8(..4) == 0 {
            cache.invalidate(blot);
            blot = area(rng.i32(-30..420), rng.i32(-30..260), 25, 25)
                .translate(camera.top_left.to_vector());
            cache.invalidate(blot);
        }
        let mut step =
            || [0, 0, 1, -1, 31, -31, 32, rng.i32(-9..9), rng.i32(-260..260)][rng.usize(..9)];
        let to = camera.top_left + euclid::vec2(step(), step());
        camera.top_left = to.clamp(Spot::new(-200, -100), Spot::new(1000, 650));
        cache.draw(&mut Canvas::new(&mut frame), camera, |canvas| {
            canvas.fill(SCREEN, Paint::WHITE);
            canvas.tile_layer(&layer, &[tiles], camera);
            canvas.fill(blot.translate(-camera.top_left.to_vector()), Paint::BLACK);
        });
        assert_pixels(&frame, |x, y| {
            let at = camera.top_left + euclid::vec2(x, y);
            world_pixel(at.x, at.y) && !blot.contains(at)
        });
    }
}

#[test]
fn a_small_move_paints_only_the_edges_that_it_uncovers() {
    let (mut cache, mut camera, mut frame) = (
        Box::new(ScrollCache::EMPTY),
        Camera::ORIGIN,
        [0; FRAME_BYTES],
    );
    let mut painted = |x, y| {
        camera.top_left = Spot::new(x, y);
        let mut parts = Vec::new();
        cache.draw(&mut Canvas::new(&mut frame), camera, |canvas| {
            parts.push(canvas.clip())
        });
        parts
    };
    assert_eq!(painted(0, 0), [SCREEN]);
    assert_eq!(painted(0, 0), []);
    assert_eq!(painted(3, -2), [area(397, 0, 3, 240), area(0, 0, 400, 2)]);
    assert_eq!(painted(i32::MIN, i32::MAX), [SCREEN]);
}

#[test]
fn the_camera_has_slack_and_centres_a_small_level() {
    let mut camera = Camera::ORIGIN;
    camera.follow(point(220, 100), 24, 24);
    assert_eq!(camera.top_left, Spot::new(0, 0));
    camera.follow(point(230, 90), 24, 24);
    assert_eq!(camera.top_left, Spot::new(6, -6));
    camera.keep_within(area(0, 0, 300, 480));
    assert_eq!(camera.top_left, Spot::new(-50, 0));
}

#[test]
fn an_asset_that_is_missing_or_cannot_be_built_is_named() {
    let assets = Assets::open(&ARCHIVE).unwrap();
    assert!(
        assets
            .sheet("tile")
            .unwrap_err()
            .to_string()
            .contains("Source/images/tile.png")
    );
    assert!(
        assets
            .map("cave")
            .unwrap_err()
            .to_string()
            .contains("\"cave\" in Source/maps")
    );
    for name in ["maps/broken.tmx", "maps/broken.json", "images/broken.png"] {
        assert!(build(&[(name, b"<map")]).unwrap_err().contains(name));
    }
    assert!(build(&[]).is_ok());
}
