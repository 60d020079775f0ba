use serde_json::{Value as Json, json};
use warren::pack::Value;
use warren::{Corner, Fixed, point, rect};

use super::*;

fn layer(kind: &str, name: &str, more: Json) -> Json {
    let mut layer = json!({"__type": kind, "__identifier": name, "__cWid": 3, "__cHei": 1, "__gridSize": 8,
        "layerDefUid": 1, "__tilesetDefUid": 2, "gridTiles": null, "somethingNew": [{"a": null}]});
    layer
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    layer
}

fn level(name: &str, layers: Json) -> Json {
    json!({"identifier": name, "iid": name, "externalRelPath": null, "layerInstances": layers})
}

fn project(levels: Json) -> Json {
    let values =
        json!([{"value": 1, "identifier": null}, {"value": 2, "identifier": "Slope_top_left"}]);
    json!({"jsonVersion": "1.5.3", "levels": levels, "worlds": [], "defs": {
        "layers": [{"__type": "IntGrid", "identifier": "Grid", "uid": 1, "gridSize": 8, "intGridValues": values}],
        "tilesets": [{"identifier": "Art", "uid": 2, "relPath": null, "tileGridSize": 8,
            "enumTags": [{"enumValueId": "slope_bottom_left", "tileIds": [4]}],
            "customData": [{"tileId": 5, "data": "shape = solid\r\nflags = 6"}]}]}})
}

fn one_level(layers: Json) -> String {
    project(json!([level("Only", layers)])).to_string()
}

fn tile(x: i32, id: u32, flips: u32) -> Json {
    json!({"px": [x, 0], "src": [0, 0], "f": flips, "t": id, "d": [1]})
}

#[test]
fn an_int_grid_is_the_walls_and_its_auto_tiles_a_layer_in_front() {
    let more =
        json!({"intGridCsv": [1, 0, 2], "autoLayerTiles": [tile(8, 9, 0)], "__pxTotalOffsetY": -4});
    let (folder, text) = (
        Folder::new(),
        one_level(json!([layer("IntGrid", "Grid", more)])),
    );
    let [grid, art] = folder.map(&text).layers().collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!(
        (grid.walls, grid.origin, ids(&grid)),
        (true, point(0, -4), vec![Some(1), None, Some(2)])
    );
    assert_eq!(
        shapes(&grid),
        [Shape::Solid, Shape::Empty, Shape::Slope(Corner::TopLeft)]
    );
    assert_eq!(
        (art.name, art.walls, ids(&art)),
        ("Grid/tiles", false, vec![None, Some(9), None])
    );
    let [row] = &folder.project(text).summary()[..] else {
        panic!()
    };
    assert_eq!((row.kind, row.non_empty, row.offset_y), ("IntGrid", 2, -4));
}

#[test]
fn stacked_and_flipped_tiles_are_all_kept() {
    let tiles = json!({"gridTiles": [tile(0, 4, 1), tile(0, 7, 0), tile(8, 4, 2), tile(16, 5, 0)]});
    let beyond = json!({"autoLayerTiles": [tile(-3, 1, 0)]});
    let text = one_level(json!([
        layer("Tiles", "Front", tiles),
        layer("AutoLayer", "Back", beyond)
    ]));
    let folder = Folder::new();
    let [back, front, over] = folder.map(&text).layers().collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!((back.origin, ids(&back)[0]), (point(-8, 0), Some(1)));
    assert_eq!(
        shapes(&front),
        [
            Shape::Slope(Corner::BottomRight),
            Shape::Slope(Corner::TopLeft),
            Shape::Solid
        ]
    );
    assert_eq!(front.tile(numbers(&front).last().unwrap()).flags, 6);
    assert_eq!(
        (over.name, ids(&over)),
        ("Front", vec![Some(7), None, None])
    );
    let row = &folder.project(text).summary()[0];
    assert_eq!((&*row.layer, row.non_empty, row.flipped), ("Front", 3, 2));
}

#[test]
fn entities_have_their_pivots_offsets_fields_and_references() {
    let field = |name, kind, value| json!({"__identifier": name, "__type": kind, "__value": value});
    let fields = [
        field(
            "far",
            "EntityRef",
            json!({"entityIid": "x", "levelIid": "Other"}),
        ),
        field(
            "near",
            "Array<EntityRef>",
            json!([null, {"entityIid": "b", "levelIid": "Only"}]),
        ),
        field("nothing", "String", json!(null)),
        field("path", "Point", json!({"cx": 2, "cy": 1})),
        field("speed", "Float", json!(2)),
    ];
    let entities = json!({"__pxTotalOffsetX": 100, "entityInstances": [
        {"__identifier": "Lever", "iid": "a", "px": [12, 16], "__pivot": [0.5, 1], "width": 8, "height": 16, "fieldInstances": fields},
        {"__identifier": "Door", "iid": "b", "px": [0, 0]}]});
    let map = Folder::new().map(one_level(json!([layer("Entities", "Things", entities)])));
    let lever = map.objects().next().unwrap();
    assert_eq!(
        (lever.kind, lever.layer, lever.rect),
        ("Lever", "Things", rect(108, 0, 8, 16))
    );
    let expected = [
        ("far", Value::Text("x")),
        ("near", Value::Link(1)),
        ("path", Value::Point(point(116, 8))),
        ("speed", Value::Number(Fixed::new(2))),
    ];
    assert_eq!(lever.properties.iter().collect::<Vec<_>>(), expected);
}

#[test]
fn levels_are_found_in_worlds_and_in_files_of_their_own() {
    let grid = |cells: [u32; 3]| json!([layer("IntGrid", "Grid", json!({"intGridCsv": cells}))]);
    let outside = json!({"identifier": "Cave", "layerInstances": null, "externalRelPath": "Map\\0001-cave.ldtkl"});
    let mut root = project(json!([]));
    root["worlds"] = json!([{"identifier": "Up", "levels": [level("Hill", grid([1, 0, 0]))]}, {"identifier": "Down", "levels": [outside]}]);
    let folder = Folder::new();
    folder.refuses(
        root.to_string(),
        &["level \"Down/Cave\"", "0001-cave.ldtkl\" is missing"],
    );
    let cave = level("Cave", grid([0, 1, 1])).to_string();
    folder.refuses(&cave, &["give the .ldtk file"]);
    folder.write("map/0001-Cave.ldtkl", cave);

    let project = folder.project(root.to_string());
    assert_eq!(project.level(None).unwrap().name(), Some("Up/Hill"));
    assert_eq!(
        project.level(Some("cave")).unwrap().summary()[0].bbox,
        "1,0,2,0"
    );
    let error = project.level(Some("Up/Hall")).unwrap_err().to_string();
    assert!(error.contains("the nearest is \"Up/Hill\""), "{error}");
}
