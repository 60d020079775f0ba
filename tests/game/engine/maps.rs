//! Maps, worlds and tilesets on their way from `Source/maps` to the game.

use warren::gfx::{Assets, Canvas, Paint, SCREEN};
use warren::platform::FRAME_BYTES;
use warren_assets::{MapNotes, Picture};
use warren_replay::is_white;

use super::{build, build_noting};

fn picture_file() -> std::path::PathBuf {
    warren_assets::source_dir().join("images/font-small-table-16-16.png")
}

/// A map of one cell, whose tileset has these further attributes.
fn tiled_map(cutting: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="10" tileheight="10">
        <tileset firstgid="1" name="rock" tilewidth="10" tileheight="10" {cutting}>
        <image source="../art/Rock.png"/></tileset>
        <layer name="Walls" width="1" height="1"><data encoding="csv">1</data></layer></map>"#
    )
}

#[test]
fn a_tileset_is_cut_as_the_editor_cuts_it_wherever_its_picture_is() {
    let (png, picture) = (
        std::fs::read(picture_file()).unwrap(),
        Picture::read(&picture_file()).unwrap(),
    );
    let map = tiled_map(r#"margin="3" spacing="2""#);
    let archive = build(&[("maps/cave.tmx", map.as_bytes()), ("art/Rock.png", &png)]).unwrap();
    let assets = Assets::open(&archive).unwrap();
    let sheets: Vec<_> = assets.tilesets(&assets.map("cave").unwrap()).collect();

    let starts = |length: usize| (3..=length - 10).step_by(12);
    let corners =
        starts(picture.height()).flat_map(|y| starts(picture.width()).map(move |x| (x, y)));
    let corners: Vec<_> = corners.collect();
    assert_eq!((sheets.len(), sheets[0].frames()), (1, corners.len()));
    let mut frame = [0; FRAME_BYTES];
    for (id, (left, top)) in corners.into_iter().enumerate() {
        let mut canvas = Canvas::new(&mut frame);
        canvas.fill(SCREEN, Paint::WHITE);
        canvas.blit(sheets[0].frame(id), 0, 0);
        for (x, y) in (0..100).map(|pixel| (pixel % 10, pixel / 10)) {
            let white = picture.white(left + x, top + y).unwrap_or(true);
            assert_eq!(is_white(&frame, x, y), white, "tile {id}");
        }
    }
}

#[test]
fn a_tileset_that_is_missing_broken_or_ambiguous_is_named() {
    let (plain, spaced) = (tiled_map(""), tiled_map(r#"spacing="1""#));
    let (a, b) = (
        ("maps/a.tmx", plain.as_bytes()),
        ("maps/b.tmx", spaced.as_bytes()),
    );
    let mut notes = MapNotes::default();
    build_noting(&[a], &mut notes).unwrap();
    assert!(
        notes
            .warnings
            .concat()
            .contains("\"rock\" will not be drawn")
    );

    let said = build(&[a, ("art/Rock.png", b"GIF89a")]).unwrap_err();
    assert!(
        said.contains("a.tmx") && said.contains("Rock.png"),
        "{said}"
    );

    let png = std::fs::read(picture_file()).unwrap();
    let said = build(&[a, b, ("art/Rock.png", &png)]).unwrap_err();
    assert!(
        said.contains("b.tmx") && said.contains("same name"),
        "{said}"
    );
    assert!(build(&[a, ("maps/c.tmx", a.1), ("art/Rock.png", &png)]).is_ok());
}

#[test]
fn a_level_of_a_world_is_found_alone_or_with_its_neighbours() {
    let map = tiled_map("");
    let world = br#"{"type": "world", "maps": [
        {"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 10, "y": 0}]}"#;
    let starter = warren_assets::source_dir().join("rooms/starter.ldtk");
    let ldtk = std::fs::read_to_string(starter)
        .unwrap()
        .replace("warren_room", "plain");
    let archive = build(&[
        ("maps/a.tmx", map.as_bytes()),
        ("maps/b.tmx", map.as_bytes()),
        ("maps/land.world", world),
        ("maps/sea.ldtk", ldtk.as_bytes()),
        ("maps/sea/backups/old.ldtk", b"stale"),
    ])
    .unwrap();
    let assets = Assets::open(&archive).unwrap();
    for name in ["a", "land/b", "sea/my_room"] {
        assert!(assets.map(name).unwrap().layers().count() > 0, "{name}");
    }
    let first = assets.world("land").unwrap().find("a").unwrap();
    assert_eq!(first.neighbours().count(), 1);
    assert!(assets.map("sea/b").is_err());
    assert!(
        assets
            .world("a")
            .unwrap_err()
            .to_string()
            .contains("a.ldtk")
    );
}
