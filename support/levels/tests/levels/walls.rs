//! Which layers are the walls, what marks a tile, and what is said when the map is unclear.

use serde_json::json;
use warren::pack::Value;

use super::*;

/// A map of one row. Each of `tiles` is the rest of a `<tile` element; the first has gid 1.
fn map(tiles: &[&str], layers: &[(&str, &[u32])], more: &str) -> String {
    let tiles = (0..)
        .zip(tiles)
        .map(|(id, rest)| format!(r#"<tile id="{id}" {rest}</tile>"#));
    let tileset = TILESET.replace("/>", ">") + &tiles.collect::<String>() + "</tileset>";
    let layers_xml: String = layers
        .iter()
        .map(|(name, cells)| csv_layer(name, cells))
        .collect();
    tmx(layers[0].1.len() as u32, 1, &(tileset + &layers_xml + more))
}

fn pack(text: &str, flags: &[&str]) -> Outcome {
    Outcome::of(&Folder::new().project(text), flags)
}

fn properties(pairs: &[(&str, &str)]) -> String {
    let all = pairs
        .iter()
        .map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("><properties>{}</properties>", all.collect::<String>())
}

fn class(name: &str) -> String {
    format!(r#"type="{name}">"#)
}

/// A tile's letter in a layer where unmarked tiles are open, and in one where they are solid.
fn letters(tile: &str) -> String {
    let text = map(&[tile], &[("a", &[1])], "");
    let plan = |unmarked| {
        pack(&text, &["--solid", "a", "--unmarked", unmarked])
            .plan()
            .concat()
    };
    plan("open") + &plan("solid")
}

#[test]
fn the_usual_properties_mark_a_tile() {
    for (name, value, expected) in [
        ("collides", "true", "##"),
        ("isSolid", "1", "##"),
        ("ge_collide", "true", "##"),
        ("has collision", "yes", "##"),
        ("physics.solid", "true", "##"),
        ("Solid", "false", ".."),
        ("walkable", "false", "##"),
        ("passable", "true", ".."),
        ("noCollision", "true", ".."),
        ("one_way", "true", "=="),
        ("jumpThru", "true", "=="),
        ("oneway", "false", ".#"),
        ("climbable", "true", "HH"),
        ("isWater", "true", "~~"),
        ("deadly", "true", "^^"),
        ("collision", "OneWay", "=="),
        ("type", "ladder", "HH"),
        ("consolidated", "true", ".#"),
        ("wallpaper", "true", ".#"),
        ("spawn", "false", ".#"),
    ] {
        assert_eq!(
            letters(&properties(&[(name, value)])),
            expected,
            "{name} = {value}"
        );
    }
}

#[test]
fn the_usual_names_mark_a_tile() {
    for (name, expected) in [
        ("Wall", "##"),
        ("STONE_WALLS", "##"),
        ("wall torch", ".#"),
        ("BGWall", ".."),
        ("non-solid", ".."),
        ("One way platform", "=="),
        ("SemiSolid", "=="),
        ("rope_ladder", "HH"),
        ("Deep water", "~~"),
        ("SpikesUp", "^^"),
        ("coin", "^^"),
        ("stone", ".#"),
        ("slope_bottom_left", "\\\\"),
    ] {
        assert_eq!(letters(&class(name)), expected, "{name}");
    }
}

#[test]
fn marks_that_agree_add_up_and_marks_that_disagree_are_warned_of() {
    let both = |name, pairs| class(name) + &properties(pairs)[1..];
    assert_eq!(letters(&both("one_way", &[("solid", "true")])), "==");
    assert_eq!(letters(&both("spikes", &[("solid", "true")])), "##");
    assert_eq!(
        letters(&both("slope_bottom_right", &[("collides", "true")])),
        "//"
    );
    assert_eq!(
        letters(&properties(&[("collides", "true"), ("coin", "true")])),
        "##"
    );

    let text = map(
        &[&both("wall", &[("solid", "false")])],
        &[("Walls", &[1])],
        "",
    );
    let packed = pack(&text, &[]);
    assert_eq!(packed.plan(), ["."]);
    packed.warns(&["has the property \"solid\" and the name \"wall\", which disagree"]);
    let packed = pack(&text, &["--tile", "plain:0=solid"]);
    assert_eq!(packed.plan(), ["#"]);
    packed.warns(&[]);
}

#[test]
fn a_mark_that_does_not_say_enough_is_warned_of() {
    for tile in [
        class("slope"),
        properties(&[("collideLeft", "true")]),
        properties(&[("collision", "half")]),
    ] {
        let text = map(&[&tile], &[("Walls", &[1])], "");
        pack(&text, &[])
            .warns(&["which does not give a shape; it is taken as solid; --tile plain:0=SHAPE"]);
        let settled = pack(&text, &["--tile", "plain:0=half_bottom"]);
        assert_eq!(settled.row(0), [solid_box([0, 4, 0, 0])]);
        settled.warns(&[]);
    }
    let flags = map(&[&properties(&[("flags", "300")])], &[("Walls", &[1])], "");
    pack(&flags, &[]).warns(&["has flags of 300, which are ignored"]);
}

#[test]
fn a_tileset_and_a_projects_class_can_mark_their_tiles() {
    let marked = TILESET.replace("/>", &(properties(&[("solid", "true")]) + "</tileset>"));
    assert_eq!(
        pack(&tmx(2, 1, &(marked + &csv_layer("a", &[1, 0]))), &[]).plan(),
        ["#."]
    );

    let folder = Folder::new();
    let members = json!([{"name": "collides", "type": "bool", "value": true}, {"name": "hp", "type": "int", "value": 3}]);
    let project = |folders| json!({"folders": folders, "propertyTypes": [{"name": "Crate", "members": members}]});
    let overridden = class("Crate") + &properties(&[("collides", "false")])[1..];
    let object = r#"<objectgroup><object type="Crate"/></objectgroup>"#;
    let text = map(
        &[&class("Crate"), &overridden],
        &[("a", &[1, 2, 3])],
        object,
    );
    let path = folder.write("maps/one/a.tmx", text);
    let pack = || Outcome::of(&Project::read(&path).unwrap(), &[]);

    folder.write("game.tiled-project", project(["maps"]).to_string());
    assert_eq!(pack().plan(), ["#.."]);
    assert_eq!(pack().info(1, 0).properties.get("hp"), Some(Value::Int(3)));
    assert_eq!(
        pack().map.objects().next().unwrap().properties.get("hp"),
        Some(Value::Int(3))
    );
    folder.write("game.tiled-project", project(["other"]).to_string());
    pack().warns(&["nothing in the map says"]);
    folder.write("game.tiled-project", "{");
    pack().warns(&[
        "game.tiled-project are left out: its JSON is broken",
        "nothing in the map says",
    ]);
}

#[test]
fn the_object_types_of_older_versions_of_tiled_can_mark_their_tiles() {
    let xml = r#"<objecttypes><objecttype name="Crate">
<property name="collides" type="bool" default="true"/></objecttype></objecttypes>"#;
    let members = json!([{"name": "collides", "type": "bool", "value": true}]);
    let list = json!([{"name": "Crate", "properties": members}]).to_string();
    let project = json!({"folders": ["."], "objectTypesFile": "data/types.json"}).to_string();
    let text = map(&[&class("Crate")], &[("a", &[1, 2])], "");
    for files in [
        &[("objecttypes.xml", xml)][..],
        &[
            ("data/types.json", &*list),
            ("game.tiled-project", &*project),
        ],
    ] {
        let folder = Folder::new();
        for (name, contents) in files {
            folder.write(name, contents);
        }
        let project = Project::read(&folder.write("maps/a.tmx", &text)).unwrap();
        assert_eq!(Outcome::of(&project, &["--strict"]).plan(), ["#."]);
    }
}

#[test]
fn a_mark_on_a_terrain_is_warned_of() {
    let with_terrain = |name| {
        let colour = format!("<wangcolor{}</wangcolor>", properties(&[(name, "true")]));
        let sets = format!("><wangsets><wangset>{colour}</wangset></wangsets></tileset>");
        let inside = TILESET.replace("/>", &sets) + &csv_layer("Walls", &[1, 0]);
        pack(&tmx(2, 1, &inside), &[])
    };
    with_terrain("walkable").warns(&["a terrain of \"plain\" has the property \"walkable\""]);
    with_terrain("noisy").warns(&[]);
}

#[test]
fn layers_with_equally_good_names_are_merged_with_ladders_and_ledges() {
    let layers: [(&str, &[u32]); 6] = [
        ("Background walls", &[1, 1, 1, 1, 1, 1]),
        ("Walls", &[1, 0, 0, 0, 0, 0]),
        ("Obstacles 2", &[0, 2, 0, 0, 0, 0]),
        ("One-way platforms", &[3, 0, 3, 3, 0, 0]),
        ("Ladders", &[0, 0, 0, 4, 4, 0]),
        ("Spikes", &[0, 0, 0, 0, 0, 5]),
    ];
    let packed = pack(&map(&[], &layers, ""), &[]);
    assert_eq!(packed.plan(), ["##==H^"]);
    assert!(packed.info(3, 0).tags.contains("ladder"));
    packed.warns(&[]);
    let walls = packed.walls();
    assert_eq!((walls.name, walls.visible), ("(walls)", false));
    assert_eq!(ids(&walls), [0, 1, 2, 2, 3, 4].map(Some));
    assert_eq!(shapes(&packed.map.layer("Walls").unwrap())[0], Shape::Solid);
}

#[test]
fn a_layer_that_looks_like_walls_and_is_left_out_is_warned_of() {
    let solid = properties(&[("solid", "true")]);
    let layers: [(&str, &[u32]); 3] = [
        ("Walls", &[2, 2, 2, 0]),
        ("Trees", &[1, 0, 0, 1]),
        ("Collision", &[2, 0, 0, 0]),
    ];
    let text = map(&[&solid], &layers, "");
    let packed = pack(&text, &[]);
    assert_eq!(packed.plan(), ["#..."]);
    packed.warns(&[
        "layer \"Walls\", column 1, row 0 (and 1 more): layer \"Walls\" is named like walls, but \
         another is used; --solid Collision --solid Walls adds it [conflict]",
        "layer \"Trees\", column 3, row 0: layer \"Trees\" has tiles that are marked as walls",
    ]);
    let both = pack(&text, &["--solid", "Collision", "--solid", "trees"]);
    assert_eq!(both.plan(), ["#..#"]);
    both.warns(&[]);
}

#[test]
fn marked_tiles_block_in_every_layer_and_the_rest_are_open() {
    let solid = properties(&[("collides", "true")]);
    let text = map(
        &[&solid],
        &[("Below", &[2, 2, 2, 1]), ("World", &[1, 2, 0, 0])],
        "",
    );
    let packed = pack(&text, &[]);
    assert_eq!(packed.plan(), ["#..#"]);
    packed.warns(&[]);
}

#[test]
fn a_floor_is_never_emptied_in_silence() {
    // Only the slope is marked, so the rest of its layer is taken as solid.
    let text = map(&[&class("slope_bottom_right")], &[("a", &[0, 1, 2, 2])], "");
    let packed = pack(&text, &[]);
    assert_eq!(packed.plan(), ["./##"]);
    packed.warns(&["the rest are taken as solid"]);
    for (unmarked, plan) in [("solid", "./##"), ("open", "./..")] {
        let packed = pack(&text, &["--unmarked", unmarked]);
        assert_eq!(packed.plan(), [plan]);
        packed.warns(&[]);
    }
    // One crate is marked solid, and the ground is not.
    let layers: [(&str, &[u32]); 2] = [("a", &[2, 2, 2, 2, 2, 0]), ("b", &[0, 0, 0, 0, 0, 1])];
    pack(&map(&[&class("solid")], &layers, ""), &[])
        .warns(&["unmarked ones of layer \"a\" are taken as open"]);
}

#[test]
fn every_guess_is_a_warning_that_a_flag_settles() {
    for (tiles, layer, warning, flags) in [
        ("", "a", "nothing in the map says", ["--solid", "a"]),
        (
            "",
            "Wall torches",
            "one word of its name",
            ["--solid", "Wall torches"],
        ),
        (
            "solid",
            "Walls",
            "all are taken as solid",
            ["--unmarked", "open"],
        ),
        (
            "platform",
            "Walls",
            "taken to be one-way",
            ["--tile", "platform=solid"],
        ),
        (
            "water",
            "Walls",
            "is water, and so open",
            ["--tile", "water=solid"],
        ),
        (
            "",
            "Background",
            "no layer looks like walls",
            ["--allow", "guess"],
        ),
    ] {
        let project = Folder::new().project(map(&[&class(tiles)], &[(layer, &[1, 2, 0])], ""));
        Outcome::of(&project, &[]).warns(&[warning]);
        let error = project
            .level(None)
            .unwrap()
            .pack_with(&options(&["--strict"]))
            .unwrap_err();
        assert!(format!("{error:#}").contains(warning), "{error:#}");
        Outcome::of(&project, &[flags[0], flags[1], "--strict"]).warns(&[]);
    }
}

#[test]
fn a_flag_that_names_nothing_is_refused() {
    let project = Folder::new().project(map(&[&class("shrub")], &[("Walls", &[1])], ""));
    for (flags, advice) in [
        (["--tile", "shurb=empty"], "the nearest is \"shrub\""),
        (["--tile", "plian:0=empty"], "the nearest is \"plain\""),
        (["--solid", "Wals"], "the nearest is \"Walls\""),
    ] {
        let error = project
            .level(None)
            .unwrap()
            .pack_with(&options(&flags))
            .unwrap_err();
        assert!(format!("{error:#}").contains(advice), "{error:#}");
    }
    let error = "shrub=soild"
        .parse::<warren_levels::TileRule>()
        .unwrap_err();
    assert!(error.to_string().contains("the nearest is \"solid\""));
}

#[test]
fn a_groups_properties_and_a_layers_class_reach_the_layer() {
    let inside = csv_layer("a", &[1, 0]).replace("<layer ", r#"<layer class="Rock" "#);
    let group = format!(
        r#"<group name="g" {}{inside}</group>"#,
        properties(&[("solid", "true")])
    );
    let packed = pack(&tmx(2, 1, &(TILESET.to_owned() + &group)), &[]);
    assert_eq!(packed.plan(), ["#."]);
    let expected = [
        ("class", Value::Text("Rock")),
        ("solid", Value::Text("true")),
    ];
    assert!(packed.walls().properties.iter().eq(expected));
    packed.warns(&[]);
}

#[test]
fn an_unset_item_of_a_tiled_list_keeps_its_place() {
    let list = r#"<properties><property name="to" type="list"><item type="object" value="0"/>
        <item type="object" value="1"/></property></properties><objectgroup><object id="1"/></objectgroup>"#;
    let map = Folder::new().map(tmx(1, 1, list));
    assert!(
        map.properties()
            .items("to")
            .eq([Value::Null, Value::Link(0)])
    );
}

#[test]
fn marked_tiles_in_a_backdrop_and_solid_objects_are_left_out_with_a_warning() {
    let drawn = r#"><objectgroup><object width="8" height="8"/></objectgroup>"#;
    let square = |x, more| format!(r#"<object x="{x}" y="8" width="8" height="8" {more}/>"#);
    let objects = [
        square(16, r#"gid="1""#),
        square(16, r#"type="Block""#),
        square(24, r#"type="Solid""#),
    ];
    let objects = format!(
        r#"<objectgroup name="Trees">{}</objectgroup>"#,
        objects.concat()
    );
    let text = map(
        &[drawn],
        &[("BG", &[1, 1, 0, 0]), ("a", &[1, 0, 0, 0])],
        &objects,
    );
    let packed = pack(&text, &[]);
    assert_eq!(packed.plan(), ["#..."]);
    packed.warns(&[
        "layer \"BG\", column 1, row 0: layer \"BG\" has tiles that are marked as walls",
        "object at (16, 0) (and 1 more): layer \"Trees\" has objects that look like walls",
    ]);
    assert_eq!(
        pack(&text, &["--solid", "a", "--solid", "Trees"]).plan(),
        ["#.#.", "..##"]
    );
}
