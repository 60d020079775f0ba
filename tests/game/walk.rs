//! Plain maps, which are walked rather than played.

use warren::game::{SystemEvent, internals};
use warren::{Point, point};
use warren_levels::Project;

use crate::campaign::THIRTY;
use crate::pictures::complaint;
use crate::player::*;

/// A map from a sketch: `#` is a wall, `/` and `=` a slope and a ledge, `H` and `~` a ladder and
/// water, `1` and `2` a gentle slope, `_` a slab, `s` stairs, and `.` a tile of the floor.
fn tmx(size: i32, rows: &[&str], objects: &str) -> String {
    let layer = |name, tiles: &str| {
        let number = |cell| tiles.find(cell).map_or(0, |index| index + 1).to_string();
        let cells: Vec<String> = rows.concat().chars().map(number).collect();
        format!(
            r#"<layer name="{name}"><data encoding="csv">{}</data></layer>"#,
            cells.join(",")
        )
    };
    let (columns, rows, floor, walls) = (
        rows[0].len(),
        rows.len(),
        layer("floor", "."),
        layer("walls", "#/=H~12_s"),
    );
    format!(
        r#"<map width="{columns}" height="{rows}" tilewidth="{size}" tileheight="{size}">
<tileset firstgid="1" tilewidth="{size}" tileheight="{size}">
<tile id="1" type="slope_bottom_right"/><tile id="2" type="one_way_top"/>
<tile id="3" type="ladder"/><tile id="4" type="water"/><tile id="5" type="slope_bottom_right_1_of_2"/>
<tile id="6" type="slope_bottom_right_2_of_2"/><tile id="7" type="half_bottom"/>
<tile id="8" type="one_way_slope_bottom_left"/></tileset>
{floor}{walls}<objectgroup>{objects}</objectgroup></map>"#
    )
}

fn packed(size: i32, rows: &[&str], objects: &str) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, tmx(size, rows, objects)).unwrap();
    let project = Project::read(file.path()).unwrap();
    project.level(None).unwrap().pack(None).unwrap().bytes
}

fn walking(bytes: &[u8]) -> Player<'_> {
    let mut player = Player::new(&THIRTY);
    player.runner.game.open_packed(bytes).unwrap();
    player.hold(NONE, 1);
    player
}

fn place(player: &mut Player<'_>) -> Point {
    internals::in_walk(&mut player.runner.game)
        .unwrap()
        .body()
        .origin
}

fn level<'a>(player: &mut Player<'a>) -> &'a str {
    internals::in_walk(&mut player.runner.game)
        .unwrap()
        .level_name()
        .unwrap()
}

/// Packs levels of 16 px tiles as a world. Each is a name, a position, a sketch and objects.
fn world(levels: &[(&str, [i32; 2], &[&str], &str)]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let maps = levels.iter().map(|(name, [x, y], rows, objects)| {
        let name = format!("{name}.tmx");
        std::fs::write(folder.path().join(&name), tmx(16, rows, objects)).unwrap();
        serde_json::json!({"fileName": name, "x": x, "y": y})
    });
    let text = serde_json::json!({"maps": maps.collect::<Vec<_>>()}).to_string();
    let path = folder.path().join("all.world");
    std::fs::write(&path, text).unwrap();
    let packed = Project::read(&path)
        .unwrap()
        .pack_world(&Default::default());
    packed.unwrap().bytes
}

const START: &str = r#"<object name="start" x="16" y="16" width="16" height="16"/>"#;

fn door(name: &str, x: i32, y: i32, to: &str) -> String {
    format!(
        r#"<object name="{name}" x="{x}" y="{y}" width="16" height="16"><properties>
<property name="to" type="file" value="{to}"/></properties></object>"#
    )
}

#[test]
fn the_bunny_is_dropped_in_the_open_and_stops_flush_at_any_tile_size() {
    for size in [1, 3, 8, 16, 50, 256] {
        let bytes = packed(size, &["######", "#..###", "######"], "");
        let mut player = walking(&bytes);
        let body = size.min(16);
        player.hold(LEFT | UP | A, 100);
        assert_eq!(place(&mut player), point(size, size), "{size}");
        player.hold(RIGHT | DOWN | A, 100);
        assert_eq!(
            place(&mut player),
            point(3 * size - body, 2 * size - body),
            "{size}"
        );
    }
}

#[test]
fn it_starts_at_a_player_object_and_stays_within_the_map() {
    let start = r#"<object type="PlayerSpawn" x="10" y="20" width="16" height="16"/>"#;
    let bytes = packed(32, &["...", "...", "..#"], start);
    let mut player = walking(&bytes);
    assert_eq!(place(&mut player), point(10, 20));
    player.hold(RIGHT | UP, 100);
    assert_eq!(place(&mut player), point(80, 0));
    player.runner.handle(SystemEvent::RestartRoom);
    assert_eq!(place(&mut player), point(10, 20));
}

#[test]
fn a_solid_map_is_walked_round() {
    let bytes = packed(16, &["##", "##"], "");
    let mut player = walking(&bytes);
    player.hold(RIGHT, 100);
    assert_eq!(place(&mut player), point(48, -16));
}

#[test]
fn damaged_bytes_leave_the_last_map_in_play() {
    let bytes = packed(16, &["#...#"], "");
    let mut player = walking(&bytes);
    assert!(player.runner.game.open_packed(&bytes[..40]).is_err());
    player.hold(LEFT, 50);
    assert_eq!(place(&mut player), point(16, 0));
}

#[test]
fn the_camera_follows_and_objects_are_marked() {
    let rows = [
        "########################################",
        "#..........#...........................#",
        "#..........#..............====.........#",
        "#......................................#",
        "#......................................#",
        "#..........#...................../######",
        "#..........#..................../#######",
        "############.......        ...../#######",
        "############.......        ....#########",
        "########################################",
    ];
    let objects = r#"<object name="start" x="40" y="80"/><object type="chest" x="720" y="60" width="24" height="20"/>
<object name="patrol" x="500" y="150"><polyline points="0,0 60,40 120,10"/></object>"#;
    let bytes = packed(24, &rows, objects);
    let mut player = walking(&bytes);
    player.hold(RIGHT, 310);
    assert_eq!(complaint("plain-map", player.runner.display()), None);
}

#[test]
fn the_bunny_crosses_a_border_only_where_both_levels_are_open() {
    let bytes = world(&[
        ("west", [0, 0], &["....", "....", "....", "...."], START),
        ("east", [64, 16], &["...", "#.."], ""),
    ]);
    let mut player = walking(&bytes);
    player.hold(RIGHT, 100);
    assert_eq!(
        (level(&mut player), place(&mut player)),
        ("east", point(32, 0))
    );
    player.hold(LEFT, 100);
    assert_eq!(
        (level(&mut player), place(&mut player)),
        ("west", point(0, 16))
    );
    // Beside the wall of the next level, and then below that level.
    player.hold(DOWN, 8);
    player.hold(RIGHT, 100);
    assert_eq!(
        (level(&mut player), place(&mut player)),
        ("west", point(48, 32))
    );
    player.hold(DOWN, 20);
    assert_eq!(
        (level(&mut player), place(&mut player)),
        ("west", point(48, 48))
    );
}

#[test]
fn from_the_side_it_runs_jumps_and_falls_into_the_level_below() {
    let bytes = world(&[
        (
            "top",
            [0, 0],
            &["......", "......", "......", "...#..", "#####."],
            START,
        ),
        ("pit", [64, 80], &["#.#", "#.#", "###"], ""),
    ]);
    let mut player = walking(&bytes);
    player.hold(B, 1);
    player.hold(RIGHT, 100);
    assert_eq!(place(&mut player), point(32, 48));
    player.hold(RIGHT | A, 20);
    player.hold(RIGHT, 200);
    assert_eq!(
        (level(&mut player), place(&mut player)),
        ("pit", point(16, 16))
    );
}

#[test]
fn from_the_side_it_climbs_a_ladder_and_drops_through_a_ledge() {
    let start = r#"<object name="start" x="16" y="96" width="16" height="16"/>"#;
    let rows = [
        "....", ".H==", ".H..", ".H..", ".H..", ".H..", ".H..", "####",
    ];
    let bytes = packed(16, &rows, start);
    let mut player = walking(&bytes);
    player.hold(B, 1);
    player.hold(UP, 200);
    assert_eq!(place(&mut player), point(16, 0));
    player.hold(RIGHT, 100);
    assert_eq!(place(&mut player), point(48, 0));
    player.hold(DOWN, 100);
    assert_eq!(place(&mut player), point(48, 96));
}

#[test]
fn a_bunny_that_falls_out_of_the_world_comes_back() {
    let bytes = packed(16, &["....", "....", "##.."], START);
    let mut player = walking(&bytes);
    player.hold(B, 1);
    player.hold(RIGHT, 20);
    assert!(place(&mut player).x > 32.into());
    player.hold(NONE, 100);
    assert_eq!(place(&mut player), point(16, 16));
}

#[test]
fn a_door_leads_to_its_target_in_either_view() {
    let rows: &[&str] = &["#####", "#...#", "#####"];
    let bytes = world(&[
        (
            "house",
            [0, 0],
            rows,
            &(START.to_owned() + &door("front", 48, 16, "shop.tmx#in")),
        ),
        (
            "shop",
            [900, 0],
            rows,
            &door("in", 32, 16, "house.tmx#front"),
        ),
    ]);
    let mut player = walking(&bytes);
    player.hold(A, 1);
    player.hold(RIGHT, 30);
    assert_eq!(level(&mut player), "house");
    player.hold(A, 10);
    assert_eq!(
        (level(&mut player), place(&mut player)),
        ("shop", point(32, 16))
    );
    player.hold(B, 1);
    player.hold(UP, 10);
    assert_eq!(
        (level(&mut player), place(&mut player)),
        ("house", point(48, 16))
    );
}

#[test]
fn a_damaged_level_cannot_be_entered() {
    let rows: &[&str] = &["...", "...", "..."];
    let mut bytes = world(&[("good", [0, 0], rows, START), ("bad", [48, 0], rows, "")]);
    *bytes.last_mut().unwrap() ^= 1;
    let mut player = walking(&bytes);
    player.hold(RIGHT, 100);
    assert_eq!(level(&mut player), "good");
}

#[test]
fn every_shape_a_neighbour_and_a_door_are_shown() {
    let rows = [
        "#...................",
        "#...................",
        "#.......====H===s...",
        "#...........H....s..",
        "#...........H.....s.",
        "#....12##...H..__...",
        "#..12####...H..##...",
        "#########~~~########",
        "#########~~~########",
        "####################",
    ];
    let objects = door("start", 16, 96, "cellar.tmx");
    let bytes = world(&[
        ("yard", [0, 0], &rows, &objects),
        ("cellar", [320, 48], &["....", "....", "....", "...."], ""),
    ]);
    let mut player = walking(&bytes);
    player.hold(B, 1);
    player.hold(NONE, 5);
    assert_eq!(complaint("plain-world", player.runner.display()), None);
}

#[test]
fn the_top_of_the_level_below_is_a_floor() {
    let bytes = world(&[
        ("up", [0, 0], &["...", "...", "..."], START),
        ("down", [0, 48], &["###"], ""),
    ]);
    let mut player = walking(&bytes);
    player.hold(B, 1);
    player.hold(NONE, 50);
    assert_eq!(
        (level(&mut player), place(&mut player)),
        ("up", point(16, 32))
    );
    player.hold(A, 5);
    assert!(place(&mut player).y < 16.into());
}
