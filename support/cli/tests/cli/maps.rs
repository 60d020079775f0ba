use std::fs;

use super::Desk;

const MAP: &str = r#"<map width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="warren.tsx"/>
<layer name="Rocks"><data encoding="csv">0,2147483649</data></layer></map>"#;

fn with_starters() -> Desk {
    let desk = Desk::new();
    for name in ["starter.tmx", "starter.ldtk", "warren.tsx"] {
        let source = warren_assets::source_dir().join("rooms").join(name);
        desk.write(name, fs::read(source).unwrap());
    }
    desk.write("map.tmx", MAP);
    desk
}

#[test]
fn inspect_describes_draws_and_prints_json() {
    let desk = with_starters();
    let said = desk.succeeds(&["inspect", "starter.ldtk", "--png", "room.png"]);
    assert!(
        said.contains("level \"my_room\": a room of") && said.contains("exit at ("),
        "{said}"
    );
    assert!(desk.read("room.png").starts_with(b"\x89PNG"));
    let printed: serde_json::Value = desk
        .succeeds(&["inspect", "map.tmx", "--json"])
        .parse()
        .unwrap();
    let expected = serde_json::json!([{
        "level": "-", "layer": "Rocks", "kind": "tile", "width": 2, "height": 1, "tile_w": 8, "tile_h": 8,
        "non_empty": 1, "flipped": 1, "bbox": "1,0,1,0", "offset_x": 0, "offset_y": 0, "infinite": 0
    }]);
    assert_eq!(printed, expected);
}

#[test]
fn pack_says_which_walls_it_chose() {
    let desk = with_starters();
    let output = desk
        .warren(&["pack", "map.tmx", "-o", "map.wwr"])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("its walls are layer \"Rocks\""));
    assert!(
        warren::pack::Map::open(&desk.read("map.wwr"))
            .unwrap()
            .layer("rocks")
            .unwrap()
            .walls
    );
    let error = desk.fails(&["pack", "map.tmx", "--solid", "rock", "-o", "map.wwr"]);
    assert!(error.contains("the nearest is \"Rocks\""), "{error}");
}

#[test]
fn a_failed_pack_leaves_the_old_output_whole() {
    let desk = with_starters();
    desk.succeeds(&["pack", "starter.tmx", "-o", "room.wwr"]);
    let good = desk.read("room.wwr");
    let text = String::from_utf8(desk.read("starter.tmx")).unwrap();
    desk.write("starter.tmx", text.replace("gid=\"13\"", "type=\"strat\""));
    let error = desk.fails(&["pack", "starter.tmx", "-o", "room.wwr"]);
    assert!(
        error.starts_with("error: starter.tmx: layer \"things\": strat (id 1)"),
        "{error}"
    );
    assert_eq!(desk.read("room.wwr"), good);
}

#[test]
fn pack_does_not_write_over_an_editors_file() {
    let desk = with_starters();
    for name in ["map.tmx", "warren.tsx", "starter.ldtk"] {
        let before = desk.read(name);
        assert!(
            desk.fails(&["pack", "map.tmx", "-o", name])
                .contains("name another")
        );
        assert_eq!(desk.read(name), before);
    }
}

#[test]
fn play_names_a_file_that_is_not_there() {
    assert!(
        Desk::new()
            .fails(&["play", "mine.tmx"])
            .contains("mine.tmx: there is no such file")
    );
}

fn with_world() -> Desk {
    let desk = with_starters();
    for name in ["map.tmx", "next.tmx"] {
        desk.write(name, MAP.replace("=\"8\"", "=\"20\""));
    }
    let maps = r#"[{"fileName": "map.tmx"}, {"fileName": "next.tmx", "x": 40}]"#;
    desk.write("all.world", format!(r#"{{"maps": {maps}}}"#));
    desk
}

#[test]
fn a_world_is_packed_whole_unless_a_level_is_chosen() {
    use warren::pack::{Map, WorldMap};
    let desk = with_world();
    // The second run replaces the first one's file, which needs no --force.
    for _ in 0..2 {
        desk.succeeds(&["pack", "all.world", "-o", "all.wwr"]);
    }
    assert_eq!(
        WorldMap::open(&desk.read("all.wwr"))
            .unwrap()
            .levels()
            .count(),
        2
    );
    desk.succeeds(&["pack", "all.world", "--level", "next", "-o", "one.wwr"]);
    assert!(Map::open(&desk.read("one.wwr")).is_ok());
    desk.succeeds(&["pack", "map.tmx", "--world", "-o", "one.wwr"]);
    assert!(WorldMap::open(&desk.read("one.wwr")).is_ok());
    assert!(
        desk.fails(&["pack", "all.world", "-o", "next.tmx"])
            .contains("name another")
    );
    assert!(
        desk.fails(&["pack", "starter.ldtk", "--world", "-o", "x.wwr"])
            .contains("it is a room")
    );

    let said = desk.succeeds(&["inspect", "all.world", "--png", "all.png", "--walls"]);
    assert!(
        said.contains("40x20 px at (0, 0); right: \"next\""),
        "{said}"
    );
    assert!(desk.read("all.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_warning_is_printed_and_strict_makes_it_an_error() {
    let desk = with_world();
    let output = desk
        .warren(&["pack", "map.tmx", "-o", "map.wwr"])
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && said.contains("\nwarning: map.tmx: layer \"Rocks\" is taken"),
        "{said}"
    );
    let good = desk.read("map.wwr");
    for command in [
        &["pack", "all.world", "-o", "map.wwr"][..],
        &["inspect", "all.world"],
    ] {
        let error = desk.fails(&[command, &["--strict"]].concat());
        assert!(error.contains("--solid Rocks confirms it"), "{error}");
        assert_eq!(desk.read("map.wwr"), good);
    }
    for flags in [["--solid", "Rocks"], ["--allow", "link,guess"]] {
        desk.succeeds(
            &[
                &["pack", "map.tmx", "--strict", "-o", "map.wwr"][..],
                &flags,
            ]
            .concat(),
        );
    }
}
