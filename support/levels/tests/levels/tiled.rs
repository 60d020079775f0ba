use std::io::Write;

use base64::Engine;
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::json;
use warren::pack::{Outline, Value};
use warren::{Corner, Fixed, Rules, Side, Tile, point, rect, vector};

use super::*;

const H: u32 = 1 << 31;
const V: u32 = 1 << 30;
const D: u32 = 1 << 29;
const HEX: u32 = 1 << 28;

pub fn encoded(bytes: &[u8], compression: &str) -> String {
    let level = flate2::Compression::fast();
    let packed = match compression {
        "gzip" => {
            let mut encoder = GzEncoder::new(Vec::new(), level);
            encoder.write_all(bytes).unwrap();
            encoder.finish().unwrap()
        }
        "zlib" => {
            let mut encoder = ZlibEncoder::new(Vec::new(), level);
            encoder.write_all(bytes).unwrap();
            encoder.finish().unwrap()
        }
        "zstd" => {
            ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => bytes.into(),
    };
    base64::engine::general_purpose::STANDARD.encode(packed)
}

fn tmj(columns: u32, rows: u32, layers: serde_json::Value) -> String {
    let tileset = json!({"firstgid": 1, "name": "plain", "tilewidth": 8, "tileheight": 8});
    json!({"width": columns, "height": rows, "tilewidth": 8, "tileheight": 8, "tilesets": [tileset], "layers": layers})
        .to_string()
}

#[test]
fn every_encoding_of_both_formats_gives_the_same_bytes() {
    let folder = Folder::new();
    let cells = [1, 0, 3 | H, 0, 300 | V | D, 2];
    let expected = folder.bytes(tmx(3, 2, &(TILESET.to_owned() + &csv_layer("a", &cells))));
    let layer = Map::open(&expected).unwrap().layer("A").unwrap();
    assert_eq!(
        ids(&layer),
        [Some(0), None, Some(2), None, Some(299), Some(1)]
    );

    let xml = |data: String| tmx(3, 2, &format!(r#"{TILESET}<layer name="a">{data}</layer>"#));
    let elements = cells.map(|gid| match gid {
        0 => "\n <tile/>".into(),
        _ => format!("\n <tile gid=\"{gid}\"/>"),
    });
    assert_eq!(
        folder.bytes(xml(format!("<data>{}\n</data>", elements.concat()))),
        expected
    );
    let array = json!([{"type": "tilelayer", "name": "a", "data": cells}]);
    assert_eq!(folder.bytes(tmj(3, 2, array)), expected);
    for compression in ["", "gzip", "zlib", "zstd"] {
        let data = encoded(cells.map(u32::to_le_bytes).as_flattened(), compression);
        let (first, rest) = data.split_at(9);
        let wrapped = format!(
            r#"<data encoding="base64" compression="{compression}">
  {first}
  {rest} </data>"#
        );
        assert_eq!(folder.bytes(xml(wrapped)), expected, "{compression}");
        let layers = json!([{"type": "tilelayer", "name": "a", "encoding": "base64", "compression": compression, "data": data}]);
        assert_eq!(folder.bytes(tmj(3, 2, layers)), expected, "{compression}");
    }
}

fn shaped(tile: &str, cells: &[u32]) -> Vec<Shape> {
    let tileset = format!(
        r#"<tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0">{tile}</tile></tileset>"#
    );
    let map = Folder::new().map(tmx(
        cells.len() as u32,
        1,
        &(tileset + &csv_layer("a", cells)),
    ));
    shapes(&map.layer("a").unwrap())
}

fn shape_property(name: &str) -> String {
    format!(r#"<properties><property name="shape" value="{name}"/></properties>"#)
}

/// As drawn; mirrored; upside down; half a turn; a quarter turn right and left; the two diagonals.
const TURNS: [u32; 8] = [
    1,
    1 | H,
    1 | V,
    1 | H | V,
    1 | D | H,
    1 | D | V,
    1 | D,
    1 | D | H | V,
];

#[test]
fn a_slope_turns_with_its_picture() {
    use Corner::*;
    let expected = [
        BottomLeft,
        BottomRight,
        TopLeft,
        TopRight,
        TopLeft,
        BottomRight,
        TopRight,
        BottomLeft,
    ];
    assert_eq!(
        shaped(&shape_property("slope_bottom_left"), &TURNS),
        expected.map(Shape::Slope)
    );
    let drawn = r#"<objectgroup><object x="0" y="8"><polygon points="0,0 8,0 0,-8"/></object></objectgroup>"#;
    assert_eq!(shaped(drawn, &TURNS), expected.map(Shape::Slope));
}

#[test]
fn a_one_way_tile_turns_with_its_picture() {
    use Side::*;
    let expected = [Top, Top, Bottom, Bottom, Right, Left, Left, Right];
    assert_eq!(
        shaped(&shape_property("One Way Top"), &TURNS),
        expected.map(Shape::OneWay)
    );
}

#[test]
fn a_sensor_takes_its_box_from_the_collision_editor_and_turns() {
    let tile = shape_property("sensor")
        + r#"<objectgroup><object x="1" y="4" width="5" height="4"/></objectgroup>"#;
    let sensor = |[left, top, right, bottom]: [u8; 4]| Shape::Sensor {
        left,
        top,
        right,
        bottom,
    };
    let expected = [[1, 4, 2, 0], [2, 4, 1, 0], [0, 1, 4, 2]].map(sensor);
    assert_eq!(shaped(&tile, &[1, 1 | H, 1 | D | H]), expected);
}

#[test]
fn the_fourth_flag_changes_nothing() {
    let folder = Folder::new();
    let with =
        |cells: &[u32]| folder.bytes(tmx(3, 1, &(TILESET.to_owned() + &csv_layer("a", cells))));
    assert_eq!(with(&[2 | HEX, HEX | H, 2]), with(&[2, 0, 2]));
}

#[test]
fn tilesets_and_templates_of_either_format_serve_maps_of_either() {
    let folder = Folder::new();
    let tile = json!({"id": 2, "class": "gem", "properties": [{"name": "worth", "type": "int", "value": 5}]});
    let set = json!({"name": "gems", "tilewidth": 8, "tileheight": 16, "image": "gone.png", "tiles": [tile]});
    folder.write("sets/gems.tsj", set.to_string());
    let object = json!({"gid": 3, "name": "ruby", "properties": [{"name": "red", "type": "bool", "value": true}]});
    let template =
        json!({"tileset": {"firstgid": 1, "source": "../sets/gems.tsj"}, "object": object});
    folder.write("kinds/ruby.tj", template.to_string());
    folder.write(
        "kinds/door.tx",
        r#"<template><tileset firstgid="1" source="../warren.tsx"/><object gid="14" width="20" height="20"/></template>"#,
    );

    let xml = tmx(
        1,
        1,
        &format!(
            r#"{TILESET}<tileset firstgid="10" source="sets/gems.tsj"/><objectgroup name="o">
<object id="1" template="kinds/ruby.tj" x="4" y="20"><properties><property name="worth" type="int" value="9"/></properties></object>
<object id="2" template="kinds/door.tx" x="0" y="40" width="30"/></objectgroup>"#
        ),
    );
    let map = folder.map(&xml);
    assert!(map.tilesets().eq(["plain", "gems", "warren"]));
    let [ruby, door] = map.objects().collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!(
        (ruby.kind, ruby.name, ruby.rect),
        ("gem", "ruby", rect(4, 4, 8, 16))
    );
    assert!(
        ruby.properties
            .iter()
            .eq([("red", Value::Bool(true)), ("worth", Value::Int(9))])
    );
    assert!(matches!(ruby.outline, Outline::Tile(tile) if (tile.tileset, tile.id) == (1, 2)));
    assert_eq!((door.kind, door.rect), ("exit", rect(0, 20, 30, 20)));
    assert!(matches!(door.outline, Outline::Tile(tile) if (tile.tileset, tile.id) == (2, 13)));

    let json = json!({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 10, "source": "sets/gems.tsj"}, {"firstgid": 1, "name": "plain", "tilewidth": 8, "tileheight": 8}],
        "layers": [{"type": "objectgroup", "name": "o", "objects": [
            {"id": 1, "template": "kinds/ruby.tj", "x": 4, "y": 20, "properties": [{"name": "worth", "type": "int", "value": 9}]},
            {"id": 2, "template": "kinds/door.tx", "x": 0, "y": 40, "width": 30}]}]});
    assert_eq!(folder.bytes(json.to_string()), folder.bytes(xml));
}

#[test]
fn an_infinite_map_keeps_its_negative_chunks_in_place() {
    let folder = Folder::new();
    let xml = tmx(5, 5, &format!(
        r#"{TILESET}<layer name="walls"><data encoding="csv">
<chunk x="-4" y="-2" width="2" height="2">0,0,0,1</chunk><chunk x="0" y="0" width="2" height="2">2,0,0,0</chunk>
</data></layer><layer name="bare"><data encoding="csv"/></layer>"#)).replace("<map ", r#"<map infinite="1" "#);
    let rows = folder.project(&xml).summary();
    assert_eq!(
        (&*rows[0].bbox, rows[0].infinite, &*rows[1].bbox),
        ("-3,-1,0,0", 1, "-")
    );
    let mut table = [Tile::EMPTY; 3];
    let walls = folder.map(xml).layer("walls").unwrap();
    let tiles = walls.tile_map(&mut table).unwrap();
    let sweep = tiles.sweep(rect(20, -6, 4, 4), vector(-100, 0), Rules::DEFAULT);
    assert_eq!(sweep.position, point(-16, -6));
}

#[test]
fn offsets_sum_through_groups() {
    let folder = Folder::new();
    let xml = tmx(
        1,
        1,
        &format!(
            r#"{TILESET}<group name="g" offsetx="10" offsety="-3"><group name="h" offsetx="5" visible="0">
<layer name="a" offsety="1"><data encoding="csv">1</data></layer>
<objectgroup name="o" offsetx="0.5"><object id="1" class="door" x="1" y="2"/></objectgroup></group></group>"#
        ),
    );
    let map = folder.map(&xml);
    let (layer, object) = (map.layer("g/h/a").unwrap(), map.objects().next().unwrap());
    assert_eq!((layer.origin, layer.visible), (point(15, -2), false));
    assert_eq!((object.kind, object.layer), ("door", "g/h/o"));
    assert_eq!(object.rect.origin, point(Fixed::ratio(33, 2), -1));

    let json = tmj(
        1,
        1,
        json!([{"type": "group", "name": "g", "offsetx": 10, "offsety": -3, "layers": [
        {"type": "group", "name": "h", "offsetx": 5, "visible": false, "layers": [
            {"type": "tilelayer", "name": "a", "offsety": 1, "data": [1]},
            {"type": "imagelayer", "name": "sky", "image": "gone.png"},
            {"type": "objectgroup", "name": "o", "offsetx": 0.5, "objects": [{"id": 1, "class": "door", "x": 1, "y": 2}]}]}]}]),
    );
    assert_eq!(folder.bytes(json), folder.bytes(xml));
}

#[test]
fn every_object_is_placed_by_its_top_left() {
    let gid = 1 | H | V | D | HEX;
    let map = Folder::new().map(tmx(1, 1, &format!(
        r#"{TILESET}<tileset firstgid="5" tilewidth="8" tileheight="8" objectalignment="center"/><objectgroup>
<object gid="{gid}" x="10" y="30" width="8" height="16"/>
<object gid="5" x="10" y="30" width="8" height="16"/>
<object gid="1" x="10" y="30" width="8" height="16" rotation="90"/>
<object x="10" y="30"><polyline points="0,0 -4,6 3,-2"/></object>
<object x="10" y="30" width="6" height="4"><ellipse/></object>
<object x="10" y="30" width="6" height="4"><text>Fish &amp; chips&#33;</text></object></objectgroup>"#)));
    let objects: Vec<_> = map.objects().collect();
    let boxes = [
        (10, 14, 8, 16),
        (6, 22, 8, 16),
        (26, 30, 8, 16),
        (6, 28, 7, 8),
        (10, 30, 6, 4),
        (10, 30, 6, 4),
    ];
    let found: Vec<_> = objects.iter().map(|object| object.rect).collect();
    assert_eq!(
        found,
        boxes.map(|(x, y, width, height)| rect(x, y, width, height))
    );
    let Outline::Tile(tile) = objects[0].outline else {
        panic!()
    };
    assert!(tile.id == 0 && tile.flips.horizontal && tile.flips.vertical && tile.flips.diagonal);
    assert_eq!(objects[2].rotation, Fixed::new(90));
    assert!(
        objects[3]
            .points()
            .eq([point(4, 2), point(0, 8), point(7, 0)])
    );
    assert_eq!(objects[4].outline, Outline::Ellipse);
    assert_eq!(
        objects[5].properties.get("text"),
        Some(Value::Text("Fish & chips!"))
    );
}

#[test]
fn properties_keep_their_types_in_both_formats() {
    let folder = Folder::new();
    let xml = tmx(
        1,
        1,
        &format!(
            r#"{TILESET}<properties>
<property name="big" type="float" value="100000.5"/><property name="boss" type="object" value="7"/>
<property name="half" type="float" value="0.5"/><property name="nobody" type="object" value="0"/>
<property name="poem">one
two</property>
<property name="stats" type="class"><properties><property name="hp" type="int" value="3"/></properties></property>
<property name="times" type="list"><item type="int" value="4"/><item type="int" value="2"/></property>
</properties><objectgroup><object id="3"/><object id="7"/></objectgroup>"#
        ),
    );
    let expected = [
        ("big", Value::Text("100000.5")),
        ("boss", Value::Link(1)),
        ("half", Value::Number(Fixed::ratio(1, 2))),
        ("poem", Value::Text("one\ntwo")),
        ("stats.hp", Value::Int(3)),
        ("times", Value::Int(4)),
        ("times", Value::Int(2)),
    ];
    assert_eq!(
        folder.map(&xml).properties().iter().collect::<Vec<_>>(),
        expected
    );

    let mut json: serde_json::Value = tmj(
        1,
        1,
        json!([{"type": "objectgroup", "objects": [{"id": 3}, {"id": 7}]}]),
    )
    .parse()
    .unwrap();
    json["properties"] = json!([
        {"name": "times", "type": "list", "value": [{"type": "int", "value": 4}, {"type": "int", "value": 2}]},
        {"name": "big", "type": "float", "value": 100000.5}, {"name": "boss", "type": "object", "value": 7},
        {"name": "half", "type": "float", "value": 0.5}, {"name": "nobody", "type": "object", "value": 0},
        {"name": "poem", "type": "string", "value": "one\ntwo"}, {"name": "stats", "type": "class", "value": {"hp": 3}}]);
    assert_eq!(folder.bytes(json.to_string()), folder.bytes(xml));
}

#[test]
fn the_walls_are_the_layer_asked_for_or_the_likeliest() {
    let folder = Folder::new();
    let walls = |layers: &[String], asked| {
        let project = folder.project(tmx(3, 1, &(TILESET.to_owned() + &layers.concat())));
        let packed = project.level(None).unwrap().pack(asked).unwrap();
        let mut walls = Map::open(&packed.bytes)
            .unwrap()
            .layers()
            .filter(|layer| layer.walls);
        let found = walls
            .next()
            .map(|layer| (layer.name.to_owned(), shapes(&layer)[0]));
        assert_eq!(found.is_some(), packed.walls.is_some());
        found.map(|(name, shape)| (shape == Shape::Solid).then_some(name).unwrap())
    };
    let (floor, trees) = (
        csv_layer("floor", &[1, 1, 1]),
        csv_layer("trees", &[1, 1, 0]),
    );
    let named = csv_layer("Collisions", &[1, 0, 0]);
    let marked = csv_layer("b", &[1, 0, 0]).replace(
        "<data",
        r#"<properties><property name="Solid" type="bool" value="true"/></properties><data"#,
    );
    let all = [floor, trees, named, marked];
    assert_eq!(walls(&all[..1], None), None);
    assert_eq!(walls(&all[..2], None).unwrap(), "trees");
    assert_eq!(walls(&all[..3], None).unwrap(), "Collisions");
    assert_eq!(walls(&all, None).unwrap(), "b");
    assert_eq!(walls(&all, Some("FLOOR")).unwrap(), "floor");
}

#[test]
fn a_picture_shows_turned_tiles_from_their_image_or_their_shapes() {
    let folder = Folder::new();
    let xml = room_with(&[(0, 0, 5 | H | V), (1, 0, 2)], "");
    let corners = |xml: &str| {
        let png = folder.project(xml).level(None).unwrap().to_png().unwrap();
        let (width, pixels) = decode_png(png);
        [(2, 2), (17, 17), (21, 4), (200, 100)].map(|(x, y)| pixels[y * width + x])
    };
    let tileset = fs::read_to_string(source("warren.tsx")).unwrap();
    folder.write("warren.tsx", tileset.replace("ramp_", "slope_"));
    let [solid, open, _, paper] = corners(&xml);
    assert!(solid != paper && open == paper);
    folder.write("WARREN.PNG", fs::read(source("warren.png")).unwrap());
    assert_eq!(corners(&xml), [[84, 60, 48], paper, [72, 168, 72], paper]);
}
