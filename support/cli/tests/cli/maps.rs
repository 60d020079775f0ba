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
