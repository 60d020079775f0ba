//! Each error names the file, the place and the cure.

use super::*;

#[track_caller]
fn refuses(contents: String, parts: &[&str]) {
    Folder::new().refuses(contents, parts);
}

#[test]
fn a_room_needs_a_start_and_an_exit() {
    refuses(
        room_with(&[(1, 1, 14)], ""),
        &["has no start", "add an object of type start"],
    );
    refuses(
        room_with(&[(1, 1, 13)], ""),
        &["has no exit", "add an object of type exit, or bell"],
    );
}

#[test]
fn nothing_starts_inside_anything() {
    let start = thing(7, "start", 40, 205, &[]);
    refuses(
        room_with(&[(1, 1, 14)], &start),
        &["layer \"things\": start (id 7) at (40, 205): the start is inside a wall; move it"],
    );
    refuses(
        room(&thing(3, "ball", 35, 200, &[])),
        &["ball (id 3)", "inside a start; move them apart"],
    );
    let descended = [
        ("toward", "down"),
        ("travel", "100"),
        ("returns", "yes"),
        ("start", "110"),
    ];
    let under = thing(3, "beetle", 100, 200, &[]) + &thing(4, "ratchet", 100, 100, &descended);
    refuses(room(&under), &["beetle (id 3)", "inside a ratchet"]);
    refuses(
        room(&thing(3, "coin", 100, 220, &[])),
        &["coin (id 3)", "inside a wall"],
    );
    refuses(
        room(&thing(3, "ball", 381, 0, &[])),
        &["ball (id 3)", "off the screen; move"],
    );
}

#[test]
fn an_unknown_name_is_answered_with_the_nearest() {
    refuses(
        room(&thing(3, "Bettle", 99, 0, &[])),
        &["Bettle (id 3) at (99, 0)", "the nearest is \"beetle\""],
    );
    refuses(
        room(&thing(3, "mover", 99, 0, &[("travle", "9")])),
        &["\"travle\"", "the nearest is \"travel\""],
    );
    refuses(
        room(&thing(3, "mover", 99, 0, &[("toward", "dwon")])),
        &["toward", "the nearest is \"down\""],
    );
    refuses(
        room(&thing(3, "", 99, 0, &[])),
        &["object (id 3)", "no type; set its class"],
    );
    refuses(
        room("").replacen(
            "<property ",
            r#"<property name="veiw" value="flat"/><property "#,
            1,
        ),
        &["the nearest is \"view\""],
    );
}

#[test]
fn a_link_must_lead_to_a_plate() {
    let linked = |to| room(&thing(3, "mover", 99, 0, &[("plate", to)]));
    refuses(
        linked("44"),
        &[
            "mover (id 3) at (99, 0): plate: it links to object 44, which is not in this map; choose",
        ],
    );
    refuses(linked("2"), &["mover (id 3)", "exit (id 2)", "not a plate"]);
}

#[test]
fn one_too_many_is_named() {
    let many = |kind, count| {
        room(
            &(0..count)
                .map(|n| thing(10 + n, kind, 20 * (n as i32 % 19), 0, &[]))
                .collect::<String>(),
        )
    };
    assert_eq!(Folder::new().room(many("mover", 10)).movers.len(), 10);
    refuses(
        many("mover", 11),
        &["mover (id 20) at (200, 0): more than 10 movers and ratchets; remove"],
    );
    refuses(many("ball", 5), &["ball (id 14)", "more than 4 balls"]);
    refuses(many("bell", 1), &["more than 1 exit or bell"]);
    refuses(many("coin", 600), &["602 objects", "remove"]);
}

#[test]
fn values_out_of_range_say_the_range() {
    let with = |kind, name, value| room(&thing(3, kind, 99, 0, &[(name, value)]));
    refuses(
        with("mover", "travel", "0"),
        &["travel is \"0\"; give a whole number from 1 to 800"],
    );
    refuses(
        with("mover", "degrees", "0"),
        &["mover (id 3)", "give 10 or more"],
    );
    refuses(with("mover", "start", "61"), &["beyond its track"]);
    refuses(with("mover", "moss", "perhaps"), &["give true or false"]);
    refuses(with("kicker", "kick_x", "17"), &["from -16 to 16"]);
    refuses(with("kicker", "kick_y", "0"), &["no kick"]);
    refuses(
        room(r#"<object type="mover" x="5" y="5" width="3" height="9"/>"#),
        &["4 to 800 px"],
    );
    refuses(
        room(r#"<object type="mover" x="500" y="5" width="9" height="9"/>"#),
        &["must cross the room"],
    );
    refuses(
        room(r#"<object type="mover" width="9" height="9" rotation="90"/>"#),
        &["rotation to 0"],
    );
}

#[test]
fn tanks_and_corks_that_cannot_work_are_refused() {
    let boxed = |kind: &str, [x, y, width, height]: [i32; 4]| {
        format!(r#"<object type="{kind}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
    };
    let tank = boxed("tank", [60, 100, 100, 120]);
    let corks = |count: i32| (0..count).map(|nth| boxed("cork", [20 * nth, 0, 20, 20]));
    let others = (0..5).map(|nth| {
        thing(
            9 + nth,
            ["ball", "beetle"][nth as usize % 2],
            20 * nth as i32,
            40,
            &[],
        )
    });
    for (objects, message) in [
        (boxed("tank", [60, 100, 19, 120]), "at least 20 px wide"),
        (
            boxed("tank", [300, 100, 120, 120]),
            "move all of it into the room",
        ),
        (
            tank + &boxed("tank", [159, 100, 40, 40]),
            "the tank is inside a tank",
        ),
        (
            thing(3, "tank", 60, 100, &[("start", "21")]),
            "no more than its height",
        ),
        (
            thing(3, "tank", 60, 100, &[("low", "21")]),
            "no more than its height",
        ),
        (
            thing(3, "tank", 60, 100, &[("degrees", "0")]),
            "give 10 or more",
        ),
        (
            boxed("cork", [60, 100, 30, 20]),
            "a multiple of 20 px, up to 120",
        ),
        (
            boxed("cork", [60, 40, 20, 140]),
            "a multiple of 20 px, up to 120",
        ),
        (
            boxed("cork", [380, 100, 40, 20]),
            "move all of it into the room",
        ),
        (
            boxed("cork", [60, 181, 20, 40]),
            "the cork is inside a wall",
        ),
        (
            boxed("cork", [0, 200, 40, 20]),
            "the cork is inside a start",
        ),
        (corks(5).collect(), "more than 4 corks"),
        (
            corks(4).chain(others).collect(),
            "more than 8 balls, beetles and corks",
        ),
    ] {
        refuses(room(&objects), &[message]);
    }
}

#[test]
fn a_rooms_own_properties_and_tiles_are_checked() {
    let with = |name: &str, value: &str| {
        room("").replacen(
            "<property ",
            &format!(r#"<property name="{name}" value="{value}"/><property "#),
            1,
        )
    };
    refuses(
        with("name", &"a".repeat(25)),
        &["25 characters long; shorten it to 24"],
    );
    refuses(with("hint", "兎"), &["'兎'", "font"]);
    refuses(with("id", "a b"), &["use only letters"]);
    refuses(with("chapter", "7"), &["from 1 to 6"]);
    refuses(
        room("").replacen("value=\"1\"", "value=\"2\"", 1),
        &["version 1", "newer warren"],
    );
    refuses(
        room_with(&[(3, 4, 99)], ""),
        &[
            "layer \"terrain\": the tile at column 3, row 4",
            "paint with",
        ],
    );
    refuses(
        room_with(&[(3, 4, 3 | 1 << 30)], ""),
        &["column 3, row 4", "only face up"],
    );
    refuses(
        room("").replace("tilewidth=\"20\"", "tilewidth=\"16\""),
        &["16x20 px; resize"],
    );
}

#[test]
fn maps_that_the_core_cannot_hold_are_refused() {
    for orientation in ["isometric", "staggered", "hexagonal"] {
        refuses(
            tmx(1, 1, "").replace("orthogonal", orientation),
            &[orientation, "set Orientation to Orthogonal"],
        );
    }
    let map = tmx(1, 1, &(TILESET.to_owned() + &csv_layer("a", &[1])));
    refuses(
        map.replacen("tileheight=\"8\"", "tileheight=\"9\"", 1),
        &["layer \"a\"", "8x9", "square"],
    );
}

#[test]
fn a_missing_file_is_named_and_watched_for() {
    let folder = Folder::new();
    let map = tmx(1, 1, r#"<tileset firstgid="1" source="art/gone.tsx"/>"#);
    folder.refuses(
        &map,
        &["the tileset \"art/gone.tsx\" is missing; put it at"],
    );
    let (path, mut files) = (folder.write("a.tmx", map), Vec::new());
    assert!(Project::read_noting(&path, &mut files).is_err());
    assert_eq!(files, [path, folder.0.path().join("art/gone.tsx")]);
    refuses(
        tmx(1, 1, &csv_layer("a", &[1])),
        &[
            "layer \"a\": column 0, row 0",
            "tileset of tile 1 is missing",
        ],
    );
    let object =
        r#"<objectgroup name="o"><object id="4" template="t.tx" x="1" y="2"/></objectgroup>"#;
    refuses(
        tmx(1, 1, object),
        &["layer \"o\": object (id 4) at (1, 2): the template \"t.tx\" is missing"],
    );
}

#[test]
fn broken_and_mistaken_files_are_told_apart() {
    let layer = |data: &str| tmx(2, 1, &format!(r#"{TILESET}<layer name="a">{data}</layer>"#));
    refuses(
        layer(r#"<data encoding="csv">1</data>"#),
        &["layer \"a\": it holds 1 cells where its size calls for 2"],
    );
    refuses(
        layer(r#"<data encoding="csv">1,x</data>"#),
        &["cell 2 is \"x\""],
    );
    refuses(
        layer(r#"<data encoding="base64" compression="zlib">AAAA</data>"#),
        &["damaged"],
    );
    refuses(
        layer(r#"<data encoding="base64" compression="lz4">AAAA</data>"#),
        &["\"lz4\" is unknown"],
    );
    refuses(
        "<map>\n<layer>\n</map>".into(),
        &["line 3", "XML is broken"],
    );
    refuses("{\"layers\": [\n".into(), &["JSON is broken", "line 2"]);
    refuses(String::new(), &["empty"]);
    refuses(TILESET.into(), &["tileset", "give a map"]);
    Folder::new().refuses(
        fs::read(fixture("room-1.wwr")).unwrap(),
        &["packed already"],
    );
}

#[test]
fn damaged_sources_never_panic() {
    let folder = Folder::new();
    let mut random = fastrand::Rng::with_seed(4);
    let words = [
        "-1",
        "0",
        "4294967295",
        "2147483647",
        "-2147483648",
        "1e300",
        "0.5",
        "null",
        "[]",
        "\"\"",
        "",
    ];
    let mut outcomes = [0; 2];
    for path in [
        source("starter.tmx"),
        source("starter.ldtk"),
        fixture("map-1.tmx"),
    ] {
        let text = fs::read_to_string(path).unwrap();
        let digits: Vec<usize> = text
            .match_indices(char::is_numeric)
            .map(|(at, _)| at)
            .collect();
        for _ in 0..300 {
            let at = *random.choice(&digits).unwrap();
            let start = text[..at].trim_end_matches(char::is_numeric);
            let end = text[at..].trim_start_matches(char::is_numeric);
            let path = folder.write("map", [start, random.choice(words).unwrap(), end].concat());
            let described = Project::read(&path).map(|project| project.to_string());
            outcomes[usize::from(described.is_ok())] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}
