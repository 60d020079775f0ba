use serde_json::{Value as Json, json};
use warren::pack::Value;
use warren::{Corner, Fixed, point, rect};

use super::*;

pub fn layer(kind: &str, name: &str, more: Json) -> Json {
    let mut layer = json!({"__type": kind, "__identifier": name, "__cWid": 3, "__cHei": 1, "__gridSize": 8,
        "layerDefUid": 1, "__tilesetDefUid": 2, "gridTiles": null, "somethingNew": [{"a": null}]});
    layer
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    layer
}

pub fn level(name: &str, layers: Json) -> Json {
    json!({"identifier": name, "iid": name, "externalRelPath": null, "layerInstances": layers})
}

pub fn project(levels: Json) -> Json {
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
    let only = level("Only", json!([layer("Entities", "Things", entities)]));
    let map = Folder::new().map(project(json!([only, level("Other", json!([]))])).to_string());
    let lever = map.objects().next().unwrap();
    assert_eq!(
        (lever.kind, lever.layer, lever.rect),
        ("Lever", "Things", rect(108, 0, 8, 16))
    );
    let expected = [
        ("far", Value::Text("x")),
        ("far.level", Value::Text("Other")),
        ("near", Value::Null),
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

/// A project with an IntGrid of `cells`, whose values have `names`, and with `tiles` painted on it.
fn grid(layer_name: &str, names: &[&str], cells: [u32; 3], tiles: Json, tileset: Json) -> Project {
    let more = json!({"intGridCsv": cells, "autoLayerTiles": tiles});
    let mut root = project(json!([level(
        "Only",
        json!([layer("IntGrid", layer_name, more)])
    )]));
    let value = |(name, value): (&&str, u32)| {
        let (group, name) = name
            .split_once('/')
            .map_or((0, *name), |(_, name)| (7, name));
        json!({"value": value, "identifier": name, "groupUid": group})
    };
    let definition = &mut root["defs"]["layers"][0];
    definition["intGridValues"] = names.iter().zip(1..).map(value).collect();
    definition["intGridValuesGroups"] = json!([{"uid": 7, "identifier": "Hazards"}]);
    for (key, value) in tileset.as_object().into_iter().flatten() {
        root["defs"]["tilesets"][0][key] = value.clone();
    }
    Folder::new().project(root.to_string())
}

#[test]
fn a_value_is_known_by_its_name_or_its_group_and_an_unknown_one_is_warned_of() {
    let names = ["Bricks", "Hazards/saw", "bush"];
    let packed = Outcome::of(&grid("Grid", &names, [1, 2, 3], json!([]), json!({})), &[]);
    assert_eq!(packed.plan(), ["#^#"]);
    assert!(
        packed
            .info(1, 0)
            .tags
            .iter()
            .eq(["saw", "Hazards", "hazard"])
    );
    packed.warns(&["column 2, row 0: value \"bush\" is taken as solid"]);
}

#[test]
fn the_rest_of_a_full_grid_that_names_its_walls_is_floor() {
    let project = grid("Grid", &["wall", "grass"], [1, 2, 2], json!([]), json!({}));
    let packed = Outcome::of(&project, &[]);
    assert_eq!(packed.plan(), ["#.."]);
    packed.warns(&["value \"grass\" is taken as open"]);
}

#[test]
fn tags_decide_over_an_int_grid_that_is_not_named_as_walls() {
    let tags = json!({"enumTags": [{"enumValueId": "Solid", "tileIds": [0]}]});
    let tiles = json!([tile(0, 9, 0), tile(0, 0, 0), tile(8, 1, 0), tile(16, 2, 0)]);
    let project = grid(
        "Tiles",
        &["Rock", "Pillar", "Ladder"],
        [1, 2, 3],
        tiles,
        tags,
    );
    let packed = Outcome::of(&project, &[]);
    assert_eq!(packed.plan(), ["#.H"]);
    packed.warns(&["column 1, row 0: value \"Pillar\" is taken as open"]);
    assert_eq!(Outcome::of(&project, &["--solid", "Tiles"]).plan(), ["##H"]);
    Outcome::of(&project, &["--unmarked", "open"]).warns(&[]);
}

#[test]
fn custom_data_is_kept_whole_and_read_in_its_usual_forms() {
    let forms = [
        "solid: true\ncode = 007",
        r#"{"oneWay": true, "speed": 1.5}"#,
        "ladder",
    ];
    let data = (0..)
        .zip(forms)
        .map(|(id, data)| json!({"tileId": id, "data": data}));
    let tiles = json!([tile(0, 0, 0), tile(8, 1, 0), tile(16, 2, 0)]);
    let project = grid(
        "Grid",
        &[],
        [0; 3],
        tiles,
        json!({"customData": data.collect::<Json>()}),
    );
    let packed = Outcome::of(&project, &[]);
    assert_eq!(packed.plan(), ["#=H"]);
    let property = |x, name| packed.info(x, 0).properties.get(name).unwrap();
    assert_eq!(property(0, "code"), Value::Text("007"));
    assert_eq!(property(1, "speed"), Value::Number(Fixed::ratio(3, 2)));
    assert_eq!(property(1, "customData"), Value::Text(forms[1]));
}

#[test]
fn a_wall_between_cells_is_warned_of_and_a_layer_of_huge_tiles_is_left_out() {
    let off_grid = layer("Tiles", "Walls", json!({"gridTiles": [tile(3, 1, 0)]}));
    let sky = layer(
        "Tiles",
        "Sky",
        json!({"__gridSize": 400, "gridTiles": [tile(0, 1, 0)]}),
    );
    let packed = Outcome::of(
        &Folder::new().project(one_level(json!([off_grid, sky]))),
        &[],
    );
    assert_eq!(packed.plan(), ["#.."]);
    packed.warns(&["layer \"Sky\" is left out", "is placed between cells"]);
}

#[test]
fn an_entity_that_is_drawn_as_an_ellipse_is_one() {
    let entities = json!({"visible": false, "entityInstances": [{"__identifier": "Pond", "iid": "p", "px": [0, 0]}]});
    let mut root = project(json!([level(
        "Only",
        json!([layer("Entities", "Things", entities)])
    )]));
    root["defs"]["entities"] = json!([{"identifier": "Pond", "renderMode": "Ellipse"}]);
    let pond = Folder::new()
        .map(root.to_string())
        .objects()
        .next()
        .unwrap();
    assert_eq!(
        (pond.id, pond.outline, pond.visible),
        ("p", warren::pack::Outline::Ellipse, false)
    );
}
