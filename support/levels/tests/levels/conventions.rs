//! Small maps that follow other engines' conventions, packed with no flags.

use warren::pack::{Outline, Value, WorldMap};
use warren::{Corner, Gradient, Side, Tile};

use super::*;

fn project(name: &str) -> Project {
    Project::read(&fixture("conventions").join(name)).unwrap()
}

fn open(name: &str) -> Outcome {
    Outcome::of(&project(name), &[])
}

#[test]
fn one_drawn_slope_leaves_the_floor_solid() {
    let packed = open("one-drawn-slope.tmx");
    assert_eq!(packed.plan(), [".../", "####"]);
    packed.warns(&[]);
    assert_eq!(
        packed.rules,
        [
            "4 solid, by the property \"collides\"",
            "1 slope, as drawn in the collision editor"
        ]
    );
}

#[test]
fn a_tile_that_does_not_collide_is_open_and_keeps_its_properties() {
    let packed = open("collides-false.tmx");
    assert_eq!(packed.plan(), ["....", "####"]);
    let spike = packed.info(1, 0);
    assert_eq!(spike.properties.get("isSpike"), Some(Value::Bool(true)));
    assert!(spike.tags.contains("hazard"));
    packed.warns(&[]);
}

#[test]
fn thin_boxes_gentle_slopes_and_several_boxes_are_read_from_the_collision_editor() {
    let packed = open("drawn-shapes.tmx");
    let slope = Shape::GentleSlope {
        corner: Corner::BottomRight,
        gradient: Gradient::OneInTwo,
        piece: 0,
    };
    assert_eq!(
        packed.row(1),
        [Shape::Solid, solid_box([0, 0, 0, 12]), slope, Shape::Solid]
    );
    packed.warns(&[]);
}

#[test]
fn a_layers_name_matches_by_whole_words() {
    let packed = open("wallpaper.tmx");
    assert_eq!(packed.walls().name, "Collision");
    assert_eq!(packed.plan(), ["....", "####"]);
    packed.warns(&[]);
}

#[test]
fn a_decorations_own_shape_is_only_a_warning() {
    let packed = open("foreign-shape.tmx");
    assert_eq!(packed.plan(), ["....", "####"]);
    packed.warns(&["foreign-shape.tmx: layer \"Decor\", column 1, row 0: tile 1 of \"t\" has the shape \"round\""]);
}

#[test]
fn a_link_to_a_deleted_object_is_null_and_a_warning() {
    let packed = open("deleted-link.tmx");
    packed
        .warns(&["layer \"O\": object (id 1) at (0, 0): the property \"door\" links to object 7"]);
    let object = packed.map.objects().next().unwrap();
    assert_eq!(object.properties.get("door"), Some(Value::Null));
}

#[test]
fn visibility_capsules_and_the_properties_of_object_layers_are_kept() {
    let map = open("hidden-capsule.tmx").map;
    let (object, layer) = (
        map.objects().next().unwrap(),
        map.object_layers().next().unwrap(),
    );
    assert_eq!(
        (object.id, object.visible, object.outline),
        ("1", false, Outline::Capsule)
    );
    assert_eq!((layer.name, layer.visible), (object.layer, false));
    assert_eq!(layer.properties.get("team"), Some(Value::Text("red")));
}

#[test]
fn a_tile_keeps_all_its_tags() {
    let packed = open("two-tags.ldtk");
    assert_eq!(packed.plan(), ["....", "##.."]);
    assert!(packed.info(1, 1).tags.iter().eq(["Solid", "Ice"]));
    assert!(!packed.info(0, 1).tags.contains("ice"));
    packed.warns(&[]);
}

#[test]
fn a_door_finds_its_target_in_a_world_and_from_a_level_alone() {
    let project = project("door-to-another-level.ldtk");
    let door = Outcome::of(&project, &[]).map.objects().next().unwrap();
    assert!(door.tags.contains("exit"));
    let expected = [
        ("to", Value::Text("door-b")),
        ("to.level", Value::Text("B")),
    ];
    assert!(door.properties.iter().eq(expected));
    let other = project.level(Some("B")).unwrap().pack(None).unwrap().bytes;
    assert_eq!(
        Map::open(&other).unwrap().objects().next().unwrap().id,
        "door-b"
    );

    let bytes = project.pack_world(&Options::default()).unwrap().bytes;
    let world = WorldMap::open(&bytes).unwrap();
    let first_object = |level| {
        world
            .level(level)
            .unwrap()
            .open()
            .unwrap()
            .objects()
            .next()
            .unwrap()
    };
    let (level, object) = (1, Some(0));
    assert!(
        first_object(0)
            .properties
            .iter()
            .eq([("to", Value::LevelLink { level, object })])
    );
    assert_eq!(first_object(level).id, "door-b");
}

#[test]
fn ladders_and_water_are_open_and_can_be_given_flags_by_name() {
    let packed = open("ladder-and-water.ldtk");
    assert_eq!(packed.plan(), [".H~=", "####"]);
    assert_eq!(packed.row(0)[3], Shape::OneWay(Side::Top));
    assert_eq!(
        [1, 2, 3].map(|x| packed.info(x, 0).name),
        ["ladder", "water", "OneWay"]
    );
    packed.warns(&[]);

    let (walls, flags) = (packed.walls(), [("ladder", 1), ("Water", 2), ("dirt", 4)]);
    let short = walls
        .tile_map_with_flags(&mut [Tile::EMPTY; 4], &flags)
        .err();
    assert_eq!(short, Some(warren::pack::Error::TableTooShort(5)));
    let mut table = [Tile::EMPTY; 5];
    let tiles = walls.tile_map_with_flags(&mut table, &flags).unwrap();
    let found = [(0, 0), (1, 0), (2, 0), (3, 0), (0, 1)].map(|at| tiles.get_tile(at.into()).flags);
    assert_eq!(found, [0, 1, 2, 0, 4]);
}

#[test]
fn an_int_grid_that_disagrees_with_its_tiles_says_so_and_offers_both() {
    let project = project("grid-against-tags.ldtk");
    let packed = Outcome::of(&project, &["--allow", "guess"]);
    assert_eq!(packed.plan(), [".#..", "####"]);
    packed.warns(&["level \"A\": layer \"Walls\", column 1, row 0: value \"shrub\" blocks, but"]);
    let offers = "--solid Walls --unmarked solid confirms it, and --solid Walls/tiles --unmarked open follows the tags";
    assert!(packed.warnings[0].contains(offers));

    let by_grid = Outcome::of(&project, &["--solid", "Walls", "--unmarked", "solid"]);
    let by_tags = Outcome::of(&project, &["--solid", "Walls/tiles", "--unmarked", "open"]);
    let by_name = Outcome::of(&project, &["--tile", "shrub=empty"]);
    for (packed, top) in [(by_grid, ".#.."), (by_tags, "...."), (by_name, "....")] {
        assert_eq!(packed.plan(), [top, "####"]);
        packed.warns(&[]);
    }
}

#[test]
fn a_null_keeps_its_place_in_an_array() {
    let object = open("null-in-array.ldtk").map.objects().next().unwrap();
    let slots = object.properties.items("slots");
    assert!(slots.eq([Value::Int(5), Value::Null, Value::Int(7)]));
}
