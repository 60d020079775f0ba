use serde_json::Value as Json;
use warren::game::internals::schema::{ObjectKind, Setting, TERRAINS, Takes};
use warren::game::internals::{Area, Bellows, Kicker, Mover, ShaftDrive, Spot, Terrain, View};
use warren::{Fixed, Side, Sides, vector};

use super::*;

#[test]
fn the_starter_packs_to_the_same_bytes_from_both_editors() {
    assert_eq!(
        pack(&source("starter.tmx")).unwrap(),
        pack(&source("starter.ldtk")).unwrap()
    );
}

#[test]
fn a_room_of_version_1_packs_and_reads_as_it_always_has() {
    let bytes = fs::read(fixture("room-1.wwr")).unwrap();
    assert_eq!(pack(&fixture("room-1.tmx")).unwrap(), bytes);
    let mut room = Room::EMPTY;
    room.read(&bytes).unwrap();
    assert_eq!(
        (&*room.id, &*room.name, &*room.caption),
        ("all", "One of Each", "Hold {B}")
    );
    assert_eq!((room.chapter, room.view, room.bell), (5, View::Flat, true));
    assert_eq!(room.terrain[0][..13], TERRAINS.map(|(terrain, _)| terrain));
    let spot = |x| Spot::new(x, 200);
    assert_eq!(
        (room.start, room.exit, room.coin),
        (spot(0), spot(20), Some(spot(40)))
    );
    assert_eq!(room.plates, [spot(60), spot(80)]);
    assert_eq!(
        [room.balls[0], room.beetles[0], room.levers[0]],
        [100, 120, 140].map(spot)
    );
    let drive = |degrees, plates| ShaftDrive { degrees, plates };
    let plain = Mover {
        area: Area::new(Spot::new(100, 100), (40, 4).into()),
        toward: Side::Top,
        travel: 60,
        start: 0,
        drive: drive(360, 0),
        returns: false,
        ratchet: true,
        teeth: Sides::NONE,
        moss: false,
        ledge: false,
    };
    let changed = Mover {
        area: Area::new(Spot::new(203, 100), (20, 30).into()),
        toward: Side::Left,
        travel: 50,
        start: 70,
        drive: drive(-720, 0b11),
        returns: true,
        ratchet: false,
        teeth: Sides::from(Side::Left).with(Side::Bottom),
        moss: true,
        ledge: true,
    };
    assert_eq!(room.movers, [changed, plain]);
    let kick = vector(Fixed::ratio(5, 2), -8);
    assert_eq!(
        room.kickers,
        [Kicker {
            spot: spot(160),
            drive: drive(90, 0b10),
            kick,
            range: 100
        }]
    );
    assert_eq!(
        room.bellows,
        [Bellows {
            spot: spot(180),
            toward: Side::Right,
            drive: drive(360, 0)
        }]
    );
}

#[test]
fn how_a_room_was_drawn_leaves_no_trace() {
    let folder = Folder::new();
    let plain = room(
        &[
            thing(3, "plate", 100, 200, &[]),
            thing(4, "plate", 140, 200, &[]),
            thing(
                5,
                "mover",
                200,
                100,
                &[("plate", "3"), ("plate2", "4"), ("teeth", "up,left")],
            ),
        ]
        .concat(),
    );
    let otherwise = room_with(
        &[(18, 10, 14)],
        &[
            thing(
                9,
                "MOVER",
                200,
                100,
                &[
                    ("Plate 3", "b"),
                    ("plate4", "8"),
                    ("Teeth", "Left Top"),
                    ("travel", "60.0"),
                    ("notes", "x"),
                ],
            ),
            r#"<object id="7" name="B" gid="17" x="140.3" y="219.8" width="20" height="20"/>"#
                .into(),
            r#"<object id="8" class="Plate" x="104" y="214" width="12" height="6"/>"#.into(),
            r#"<object id="1" type="start" x="33" y="205"><point/></object>"#.into(),
            r#"<object id="2" x="0" y="0"><text>remember this</text></object>"#.into(),
        ]
        .concat(),
    );
    assert_eq!(folder.bytes(otherwise), folder.bytes(plain));
}

#[test]
fn flipped_ramps_thorns_and_bellows_turn_with_their_pictures() {
    let (h, v, d) = (1 << 31, 1 << 30, 1 << 29);
    let tiles = [
        (0, 0, 5 | h),
        (1, 0, 5 | v),
        (2, 0, 9 | v),
        (3, 0, 9 | d | h),
        (4, 0, 3 | h),
        (5, 0, 23 | h),
    ];
    let room = Folder::new().room(room_with(
        &[&tiles[..], &[(1, 10, 13), (9, 10, 14)]].concat(),
        "",
    ));
    use Terrain::*;
    assert_eq!(
        room.terrain[0][..6],
        [
            RampBottomLeft,
            RampTopRight,
            ThornsTop,
            ThornsLeft,
            Ledge,
            Air
        ]
    );
    assert_eq!(room.bellows[0].toward, Side::Left);
}

#[test]
fn a_hint_keeps_the_fonts_arrows_and_loses_curly_quotes() {
    let hint = r#"<property name="hint" value="“Go” ← or →"/><property "#;
    let room = Folder::new().room(room("").replacen("<property ", hint, 1));
    assert_eq!(room.caption, "\"Go\" ← or →");
}

#[test]
fn a_room_with_no_name_is_called_after_its_file() {
    let mut read = Room::EMPTY;
    read.read(&pack(&Folder::new().write("Zoë's_big-Day.tmx", room(""))).unwrap())
        .unwrap();
    assert_eq!((&*read.name, &*read.id), ("Zoe's big Day", "zoes-big-day"));
}

#[test]
fn a_body_may_touch_a_ramp_and_a_mover_may_overlap_earth() {
    let objects = thing(1, "start", 82, 200, &[])
        + &thing(2, "exit", 0, 0, &[])
        + &thing(3, "mover", 390, 230, &[]);
    let folder = Folder::new();
    assert_eq!(folder.room(room_with(&[(5, 10, 5)], &objects)).start.x, 82);
    folder.refuses(
        room_with(&[(5, 10, 5)], &objects.replace("82", "83")),
        &["start is inside a wall"],
    );
}

#[test]
fn a_tank_and_a_cork_keep_their_boxes_and_a_tank_starts_no_lower_than_low() {
    let objects = thing(3, "plate", 300, 200, &[])
        + r#"<object gid="26" x="60" y="220" width="40" height="60"/>
<object gid="25" x="50" y="220" width="150" height="90"><properties>
<property name="low" type="int" value="30"/><property name="degrees" type="int" value="-200"/>
<property name="plate" type="object" value="3"/></properties></object>"#;
    let room = Folder::new().room(room(&objects));
    let (tank, drive) = (room.tanks[0], room.tanks[0].drive);
    assert_eq!(tank.area, warren::game::internals::area(50, 130, 150, 90));
    assert_eq!(
        (tank.low, tank.start, drive.degrees, drive.plates),
        (30, 30, -200, 1)
    );
    assert_eq!(
        room.corks[0].body(),
        warren::game::internals::area(62, 160, 36, 60)
    );
}

/// A default as the editors and the manual spell it.
fn default(setting: &Setting) -> String {
    match setting.takes {
        Takes::Bool => (setting.default != 0).to_string(),
        Takes::Side => ["left", "right", "up", "down"][setting.default as usize].into(),
        Takes::Sides => String::new(),
        _ => setting.default.to_string(),
    }
}

fn json(name: &str) -> Json {
    fs::read_to_string(source(name)).unwrap().parse().unwrap()
}

fn named<'a>(list: &'a Json, key: &str, name: &str) -> &'a Json {
    let mut items = list.as_array().unwrap().iter();
    items
        .find(|item| item[key] == name)
        .unwrap_or_else(|| panic!("no {name}"))
}

#[test]
fn the_editors_offer_every_type_and_property_with_the_games_defaults() {
    let (tiled, ldtk) = (json("warren.tiled-project"), json("starter.ldtk"));
    let tileset = fs::read_to_string(source("warren.tsx")).unwrap();
    let spelled = |value: &Json| value.to_string().replace('"', "");
    for thing in ObjectKind::ALL {
        let members = &named(&tiled["propertyTypes"], "name", thing.name())["members"];
        let fields = &named(&ldtk["defs"]["entities"], "identifier", thing.name())["fieldDefs"];
        // A dead end is drawn as a plain rectangle, so it has no tile.
        let mut tiles = tileset.split("<tile ");
        let tile = tiles.find(|tile| tile.contains(&format!("type=\"{}\"", thing.name())));
        assert_eq!(tile.is_none(), thing == ObjectKind::DeadEnd);
        assert_eq!(members.as_array().unwrap().len(), thing.settings().len());
        for setting in thing.settings() {
            let (name, default) = (setting.name, default(setting));
            assert_eq!(spelled(&named(members, "name", name)["value"]), default);
            if let Some(tile) = tile {
                assert_eq!(tile.matches("<property ").count(), thing.settings().len());
                let line = tile
                    .lines()
                    .find(|line| line.contains(&format!("name=\"{name}\"")));
                assert!(
                    line.unwrap().contains(&format!("value=\"{default}\"")),
                    "{line:?}"
                );
            }
            match setting.takes {
                Takes::Plate => assert_eq!(named(fields, "identifier", "plate")["isArray"], true),
                Takes::Mover => {
                    assert_eq!(named(fields, "identifier", name)["__type"], "EntityRef")
                }
                Takes::Sides => assert_eq!(named(fields, "identifier", name)["isArray"], true),
                _ => assert_eq!(
                    spelled(&named(fields, "identifier", name)["defaultOverride"]["params"][0]),
                    default
                ),
            }
        }
    }
    let values = &named(&ldtk["defs"]["layers"], "identifier", "terrain")["intGridValues"];
    for (number, &(terrain, name)) in TERRAINS.iter().enumerate().skip(1) {
        assert_eq!(terrain as usize, number);
        assert_eq!(named(values, "identifier", name)["value"], number);
        assert!(tileset.contains(&format!("id=\"{}\" type=\"{name}\"", number - 1)));
    }
}

#[test]
fn the_manual_gives_every_type_and_property_with_the_games_limits_and_defaults() {
    let manual = fs::read_to_string(Path::new(PACKAGE_DIR).join("docs/rooms.md")).unwrap();
    let rows: Vec<Vec<&str>> = manual
        .lines()
        .map(|line| line.split(" | ").collect())
        .collect();
    for (thing, number) in ObjectKind::ALL.into_iter().zip(13..) {
        let number = if thing == ObjectKind::DeadEnd {
            "none".into()
        } else {
            number.to_string()
        };
        let row = format!("| {number} | `{}` | {} |", thing.name(), thing.limit().0);
        assert!(manual.contains(&row), "{row}");
        for setting in thing.settings() {
            let name = format!("`{}`", setting.name);
            let row = rows.iter().find(|row| {
                row.len() == 4 && row[0].contains(&name) && row[1].contains(thing.name())
            });
            let expected = match setting.takes {
                Takes::Plate | Takes::Mover | Takes::Sides => "none".into(),
                _ => default(setting),
            };
            assert_eq!(row.expect(&name)[2].trim_matches('`'), expected);
        }
    }
}

/// A room with these map properties as well.
fn with_properties(properties: &[(&str, &str)]) -> String {
    let added = (properties.iter())
        .map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    room("").replacen("<property ", &(added.collect::<String>() + "<property "), 1)
}

#[test]
fn a_room_carries_its_author_hints_and_time_to_beat() {
    let room = Folder::new().room(with_properties(&[
        ("Author", "Zoë"),
        ("nudge", "Look ↑"),
        ("Coin Nudge", "Under the lift"),
        ("time_to_beat", "12"),
    ]));
    let hints = [&room.hints.nudge, &room.hints.idea, &room.hints.coin];
    assert_eq!(hints, ["Look ↑", "", "Under the lift"]);
    assert_eq!((&*room.author, room.time_to_beat), ("Zoe", Some(600)));
}

#[test]
fn empty_extras_leave_a_rooms_bytes_and_so_its_record_as_they_were() {
    let bytes =
        |properties| pack(&Folder::new().write("a.tmx", with_properties(properties))).unwrap();
    let blank = [
        ("caption", "Go"),
        ("author", ""),
        ("idea", " "),
        ("time_to_beat", "0"),
    ];
    assert_eq!(bytes(&blank), bytes(&[("hint", "Go")]));
}

#[test]
fn extras_that_cannot_be_shown_are_refused() {
    let refuses =
        |properties: &[_], words: &[_]| Folder::new().refuses(with_properties(properties), words);
    let long = "x".repeat(151);
    refuses(&[("idea", &*long)], &["idea", "shorten it to 150"]);
    refuses(
        &[("time_to_beat", "1.5")],
        &["time_to_beat", "whole number"],
    );
    refuses(&[("hint", "One"), ("caption", "Two")], &["remove hint"]);
}

#[test]
fn a_dead_end_follows_its_links_to_the_right_movers() {
    let things = |ratchet, gate| {
        let dead_end = [("ratchet", ratchet), ("past", "30"), ("gate", gate)];
        // The two movers share a box, so only their properties decide their order.
        thing(7, "dead_end", 0, 0, &dead_end)
            + &thing(8, "mover", 200, 100, &[("travel", "90")])
            + &thing(9, "mover", 200, 100, &[("travel", "80")])
            + &thing(10, "ratchet", 100, 20, &[])
    };
    let folder = Folder::new();
    let read = folder.room(room(&things("10", "8")));
    let (ratchet, gate) = (
        read.dead_ends[0].ratchet.unwrap(),
        read.dead_ends[0].gate.unwrap(),
    );
    assert!(read.movers[ratchet.0].ratchet && ratchet.1 == 30);
    assert_eq!((read.movers[gate.0].travel, gate.1), (90, 16));
    folder.refuses(
        room(&things("9", "8")),
        &["can come back", "link ratchet to a ratchet"],
    );
    folder.refuses(room(&things("10", "7")), &["gate", "not a mover"]);
}
