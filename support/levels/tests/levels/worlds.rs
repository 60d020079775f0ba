//! Whole worlds, from both editors.

use serde_json::{Value as Json, json};
use warren::pack::{Adjacency, Error, Value, WorldMap};
use warren::{Corner, Side, point, rect, vector};

use super::*;
use crate::ldtk::{layer, level, project};

/// An LDtk level of 24x8 px.
fn placed(name: &str, [x, y, depth]: [i32; 3]) -> Json {
    let mut level = level(
        name,
        json!([layer("IntGrid", "Grid", json!({"intGridCsv": [1, 0, 0]}))]),
    );
    for (key, value) in [
        ("worldX", x),
        ("worldY", y),
        ("worldDepth", depth),
        ("pxWid", 24),
        ("pxHei", 8),
    ] {
        level[key] = value.into();
    }
    level
}

fn world_of(project: &Project) -> (WorldMap<'static>, Vec<String>) {
    let packed = project.pack_world(&Options::default()).unwrap();
    let warnings = packed.warnings.iter().map(ToString::to_string).collect();
    (WorldMap::open(packed.bytes.leak()).unwrap(), warnings)
}

fn ldtk_world(root: Json) -> WorldMap<'static> {
    world_of(&Folder::new().project(root.to_string())).0
}

#[test]
fn levels_know_their_places_and_neighbours() {
    let far = 1_000_000;
    let places = [
        [0, 0, 0],
        [24, 4, 0],
        [-24, -8, 0],
        [4, 8, 0],
        [2, 2, 1],
        [20, -4, 0],
        [-25, 1, 0],
        [24, 0, 1],
    ];
    let levels = (0..)
        .zip(places)
        .map(|(n, [x, y, depth])| placed(&format!("L{n}"), [far + x, y, depth]));
    let world = ldtk_world(project(levels.collect()));
    let home = world.find("l0").unwrap();
    assert_eq!(
        (home.position.to_tuple(), home.bounds),
        ((far, 0), rect(0, 0, 24, 8))
    );
    let expected = [
        (1, Adjacency::Side(Side::Right)),
        (2, Adjacency::Corner(Corner::TopLeft)),
        (3, Adjacency::Side(Side::Bottom)),
        (4, Adjacency::Above),
        (5, Adjacency::Overlapping),
    ];
    assert_eq!(home.neighbours().collect::<Vec<_>>(), expected);

    let crossing = |x, y| {
        world
            .crossing(&home, point(x, y))
            .map(|(level, shift)| (level.name, shift))
    };
    assert_eq!(crossing(23, 6), None);
    assert_eq!(crossing(24, 6), Some(("L1", vector(-24, -4))));
    assert_eq!(crossing(-1, -1), Some(("L2", vector(24, 8))));
    // Only the level above is there.
    assert_eq!(crossing(3, 9), None);
}

#[test]
fn neighbours_are_those_that_a_test_of_every_pair_finds() {
    let mut random = fastrand::Rng::with_seed(3);
    for (across, down) in [(40, 3), (2, 60)] {
        let places: Vec<_> = (0..60)
            .map(|_| [12 * random.i32(0..across), 4 * random.i32(0..down), 0])
            .collect();
        let world = ldtk_world(project(
            places.iter().map(|&place| placed("a", place)).collect(),
        ));
        for (level, [x, y, _]) in world.levels().zip(&places) {
            let touches = |&other: &usize| {
                other != level.index
                    && (places[other][0] - x).abs() <= 24
                    && (places[other][1] - y).abs() <= 8
            };
            assert!(
                level
                    .neighbours()
                    .map(|(index, _)| index)
                    .eq((0..60).filter(touches))
            );
        }
    }
}

#[test]
fn a_linear_world_is_laid_end_to_end_and_worlds_do_not_touch() {
    let two = || [placed("A", [-1, -1, 0]), placed("B", [-1, -1, 0])];
    let mut root = project(json!([]));
    root["worlds"] = json!([
        {"identifier": "Across", "worldLayout": "LinearHorizontal", "levels": two()},
        {"identifier": "Down", "worldLayout": "LinearVertical", "levels": two()}]);
    let world = ldtk_world(root);
    let places = world.levels().map(|level| level.position.to_tuple());
    assert!(places.eq([(0, 0), (24, 0), (0, 0), (0, 8)]));
    assert!(
        world
            .find("Down/A")
            .unwrap()
            .neighbours()
            .eq([(3, Adjacency::Side(Side::Bottom))])
    );
    assert_eq!(world.find("b").unwrap().name, "Across/B");
}

#[test]
fn every_level_of_a_project_takes_the_same_layer_as_its_walls() {
    let layers = |cells: [u32; 3], trees: Json| {
        json!([
            layer("IntGrid", "Grid", json!({"intGridCsv": cells})),
            layer("Tiles", "Trees", json!({"gridTiles": trees}))
        ])
    };
    let tree = json!([{"px": [0, 0], "t": 1}]);
    let levels = json!([
        level("Meadow", layers([0; 3], tree)),
        level("Cave", layers([1; 3], json!([])))
    ]);
    let packed = Outcome::of(&Folder::new().project(project(levels).to_string()), &[]);
    assert_eq!(
        (packed.walls().name, packed.plan()),
        ("Grid", vec!["...".into()])
    );
}

#[test]
fn opening_one_level_does_not_read_the_others() {
    let levels = (0..3).map(|n| placed(&format!("L{n}"), [24 * n, 0, 0]));
    let project = Folder::new().project(project(levels.collect()).to_string());
    let mut bytes = project.pack_world(&Options::default()).unwrap().bytes;
    let alone = project.level(Some("L2")).unwrap().pack(None).unwrap().bytes;
    let end = bytes.len() - alone.len();
    assert_eq!(bytes[end..], alone);
    bytes[end - 2 * alone.len()..end].fill(0xff);
    let world = WorldMap::open(&bytes).unwrap();
    let opens: Vec<bool> = world.levels().map(|level| level.open().is_ok()).collect();
    assert_eq!(opens, [false, false, true]);
    assert_eq!(Map::open(&bytes).err(), Some(Error::IsWorld));
    assert_eq!(WorldMap::open(&alone).err(), Some(Error::IsMap));
}

fn tiled_level(objects: &str) -> String {
    let tileset = r#"<tileset firstgid="1" source="warren.tsx"/>"#;
    tmx(
        2,
        1,
        &format!(
            "{tileset}{}<objectgroup>{objects}</objectgroup>",
            csv_layer("Walls", &[1, 0])
        ),
    )
    .replace("warren.tsx", "plain.tsx")
}

fn tiled_folder() -> Folder {
    let folder = Folder::new();
    folder.write("plain.tsx", TILESET);
    folder
}

#[test]
fn a_tiled_world_lists_maps_and_matches_patterns() {
    let folder = tiled_folder();
    for name in [
        "m-0-0.tmx",
        "m-1-0.tmx",
        "m--1-2.tmx",
        "m-1-0.tmx.bak",
        "other.tmx",
    ] {
        folder.write(name, tiled_level(""));
    }
    folder.write(
        "caves/deep.tmx",
        tiled_level("").replace("plain.tsx", "../plain.tsx"),
    );
    let pattern = json!({"regexp": r"m-(-?\d+)-(\d+)\.tmx", "multiplierX": 16, "multiplierY": 8, "offsetX": 100});
    let maps = json!([{"fileName": "caves\\deep.tmx", "x": 100, "y": 8}, {"fileName": "m-0-0.tmx", "x": 100}]);
    let project =
        folder.project(json!({"maps": maps, "patterns": [pattern], "type": "world"}).to_string());
    let (world, warnings) = world_of(&project);
    let found: Vec<_> = world
        .levels()
        .map(|level| (level.name, level.position.to_tuple()))
        .collect();
    assert_eq!(
        found,
        [
            ("caves/deep", (100, 8)),
            ("m-0-0", (100, 0)),
            ("m--1-2", (84, 16)),
            ("m-1-0", (116, 0))
        ]
    );
    assert_eq!(world.level(1).unwrap().neighbours().count(), 2);
    assert_eq!(warnings, [""; 0]);
    for name in ["deep", "caves/deep.tmx"] {
        assert_eq!(
            project.level(Some(name)).unwrap().name(),
            Some("caves/deep")
        );
    }
}

#[test]
fn a_file_property_that_names_a_map_of_the_world_is_a_link() {
    let folder = tiled_folder();
    let link = |(name, to)| format!(r#"<property name="{name}" type="file" value="{to}"/>"#);
    let links = [
        ("a", "b.tmx"),
        ("b", "b.tmx#exit"),
        ("c", "./b.tmx#4"),
        ("d", "b.tmx#gone"),
        ("e", "song.wav"),
        ("f", "gone.tmx#exit"),
    ];
    let door = format!(
        "<object><properties>{}</properties></object>",
        links.map(link).concat()
    );
    folder.write("a.tmx", tiled_level(&door));
    folder.write(
        "b.tmx",
        tiled_level(r#"<object id="4"/><object id="5" name="exit"/>"#),
    );
    let maps = json!({"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 99}]});
    let (world, warnings) = world_of(&folder.project(maps.to_string()));
    let door = world
        .level(0)
        .unwrap()
        .open()
        .unwrap()
        .objects()
        .next()
        .unwrap();
    let to = |object| Value::LevelLink { level: 1, object };
    let values = door.properties.iter().map(|(_, value)| value);
    assert!(values.eq([
        to(None),
        to(Some(1)),
        to(Some(0)),
        Value::Null,
        Value::Text("song.wav"),
        Value::Text("gone.tmx#exit")
    ]));
    let [warning, outside] = &warnings[..] else {
        panic!("{warnings:?}")
    };
    assert!(outside.contains("\"f\" names \"gone.tmx#exit\", which is not in the world"));
    assert!(warning.contains(
        "a.tmx: layer \"\": object at (0, 0): the property \"d\" links to \"gone\" in level \"b\""
    ));
}

#[test]
fn a_broken_tiled_world_names_the_place_and_the_cause() {
    let folder = tiled_folder();
    folder.write("m-x.tmx", "<map");
    for (world, parts) in [
        (json!({"maps": []}), &["it has no levels"][..]),
        (json!({"maps": [{"x": 1}]}), &["map 1", "no fileName"]),
        (
            json!({"maps": [{"fileName": "gone.tmx"}]}),
            &["the map \"gone.tmx\" is missing"],
        ),
        (
            json!({"maps": [{"fileName": "m-x.tmx"}]}),
            &["m-x.tmx", "XML is broken"],
        ),
        (
            json!({"patterns": [{"regexp": "("}]}),
            &["pattern 1", "not valid"],
        ),
        (
            json!({"patterns": [{"regexp": "m"}]}),
            &["must capture two numbers"],
        ),
        (
            json!({"patterns": [{"regexp": "(m)-(x)"}]}),
            &["it matches \"m-x.tmx\""],
        ),
    ] {
        folder.refuses(world.to_string(), parts);
    }
}

#[test]
fn a_world_past_the_limits_is_refused_before_its_levels_are_read() {
    let folder = tiled_folder();
    let listed = |count| json!({"maps": (0..count).map(|n| json!({"fileName": format!("{n}.tmx")})).collect::<Json>()});
    folder.refuses(listed(10_001).to_string(), &["more than 10000 levels"]);
    folder.refuses(
        json!({"levels": vec![json!({}); 10_001]}).to_string(),
        &["more than 10000 levels"],
    );
    for number in 0..9 {
        let file = fs::File::create(folder.0.path().join(format!("{number}.tmx"))).unwrap();
        file.set_len(60 << 20).unwrap();
    }
    folder.refuses(listed(9).to_string(), &["over 512 MB together"]);

    let heap = project(vec![json!({"layerInstances": [], "pxWid": 8, "pxHei": 8}); 1100].into());
    let error = folder
        .project(heap.to_string())
        .pack_world(&Options::default())
        .unwrap_err();
    assert!(format!("{error:#}").contains("lie on top of one another"));
}

#[test]
fn one_warning_stands_for_all_the_levels_that_it_applies_to() {
    let folder = tiled_folder();
    folder.write(
        "plain.tsx",
        TILESET.replace("/>", r#"><tile id="0" type="ramp"/></tileset>"#),
    );
    let maps = (0..5).map(|n| {
        folder.write(&format!("{n}.tmx"), tiled_level(""));
        json!({"fileName": format!("{n}.tmx"), "x": 16 * n})
    });
    let world = json!({"maps": maps.collect::<Json>()}).to_string();
    let (_, warnings) = world_of(&folder.project(world));
    let [warning] = &warnings[..] else {
        panic!("{warnings:?}")
    };
    assert!(
        warning.contains("0.tmx: layer \"Walls\", column 0, row 0 (and 4 more)"),
        "{warning}"
    );
}

#[test]
fn a_picture_of_a_world_shows_each_level_in_its_place_with_its_walls() {
    let levels = json!([placed("A", [0, 0, 0]), placed("B", [24, 8, 0])]);
    let project = Folder::new().project(project(levels).to_string());
    let packed = project.pack_world(&Options::default()).unwrap();
    let pixels = |packed| {
        let (width, pixels) = decode_png(project.world_to_png(packed).unwrap());
        assert_eq!((width, pixels.len() / width), (48 + 32, 16 + 32));
        [(4, 4), (28, 12), (12, 4), (36, 12), (28, 4)]
            .map(|(x, y)| pixels[(16 + y) * width + 16 + x])
    };
    let [wall, other_wall, open, other_open, void] = pixels(Some(&packed));
    assert!(wall == other_wall && open == other_open && void != open);
    let redness = |[red, green, _]: [u8; 3]| i32::from(red) - i32::from(green);
    assert!(redness(wall) > 50 && redness(open) == 0 && pixels(None)[0] != wall);
}

#[test]
fn a_project_can_be_read_on_one_thread_and_packed_on_others() {
    let read = std::thread::spawn(|| Project::read(&fixture("world-2.world")).unwrap());
    let project = read.join().unwrap();
    std::thread::scope(|scope| {
        for level in project.levels() {
            scope.spawn(|| assert!(Map::open(&level.pack(None).unwrap().bytes).is_ok()));
        }
    });
}
