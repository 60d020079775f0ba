//! Plain maps, which are walked rather than played.

use warren::game::{SystemEvent, internals};
use warren::{Point, point};
use warren_levels::Project;

use crate::campaign::THIRTY;
use crate::pictures::complaint;
use crate::player::*;

/// Packs a sketch: `#` is a wall, `/` and `=` a slope and a ledge, and `.` a tile of the floor.
fn packed(size: i32, rows: &[&str], objects: &str) -> Vec<u8> {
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
        layer("walls", "#/="),
    );
    let text = format!(
        r#"<map width="{columns}" height="{rows}" tilewidth="{size}" tileheight="{size}">
<tileset firstgid="1" tilewidth="{size}" tileheight="{size}">
<tile id="1" type="slope_bottom_right"/><tile id="2" type="one_way_top"/></tileset>
{floor}{walls}<objectgroup>{objects}</objectgroup></map>"#
    );
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let project = Project::read(file.path()).unwrap();
    project.level(None).unwrap().pack(None).unwrap().bytes
}

fn walking(bytes: &[u8]) -> Player<'_> {
    let mut player = Player::new(&THIRTY);
    player.runner.game.open_packed(bytes).unwrap();
    player.hold(NONE, 1);
    player
}

fn place(player: &Player<'_>) -> Point {
    internals::walking(&player.runner.game).unwrap().origin
}

#[test]
fn the_bunny_is_dropped_in_the_open_and_stops_flush_at_any_tile_size() {
    for size in [1, 3, 8, 16, 50, 256] {
        let bytes = packed(size, &["######", "#..###", "######"], "");
        let mut player = walking(&bytes);
        let body = size.min(16);
        player.hold(LEFT | UP | A, 100);
        assert_eq!(place(&player), point(size, size), "{size}");
        player.hold(RIGHT | DOWN | A, 100);
        assert_eq!(
            place(&player),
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
    assert_eq!(place(&player), point(10, 20));
    player.hold(RIGHT | UP, 100);
    assert_eq!(place(&player), point(80, 0));
    player.runner.handle(SystemEvent::RestartRoom);
    assert_eq!(place(&player), point(10, 20));
}

#[test]
fn a_solid_map_is_walked_round() {
    let bytes = packed(16, &["##", "##"], "");
    let mut player = walking(&bytes);
    player.hold(RIGHT, 100);
    assert_eq!(place(&player), point(48, -16));
}

#[test]
fn damaged_bytes_leave_the_last_map_in_play() {
    let bytes = packed(16, &["#...#"], "");
    let mut player = walking(&bytes);
    assert!(player.runner.game.open_packed(&bytes[..40]).is_err());
    player.hold(LEFT, 50);
    assert_eq!(place(&player), point(16, 0));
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
