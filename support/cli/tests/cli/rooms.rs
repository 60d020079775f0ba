//! `warren check` and `warren pack-set`, on rooms as a maker would draw them.

use warren::game::internals::{Heading, PACKAGE_DIR, RoomSet};

use crate::Desk;

/// A flat corridor one tile high, from column 1 to column 8, with the start at its left and the
/// exit at its right.
pub fn corridor(name: &str, objects: &str) -> String {
    let tile = |at: usize| {
        if at / 20 == 5 && (1..9).contains(&(at % 20)) {
            "0"
        } else {
            "1"
        }
    };
    let tiles = (0..240).map(tile).collect::<Vec<_>>().join(",");
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="20" height="12" tilewidth="20" tileheight="20">
 <properties>
  <property name="warren_room" type="int" value="1"/>
  <property name="name" value="{name}"/>
  <property name="view" value="flat"/>
 </properties>
 <tileset firstgid="1" source="{PACKAGE_DIR}/Source/rooms/warren.tsx"/>
 <layer id="1" name="terrain" width="20" height="12"><data encoding="csv">{tiles}</data></layer>
 <objectgroup id="2" name="things">
  <object id="1" type="start" x="40" y="100" width="20" height="20"/>
  <object id="2" type="exit" x="160" y="100" width="20" height="20"/>
  {objects}
 </objectgroup>
</map>"#
    )
}

const COIN: &str = r#"<object id="3" type="coin" x="20" y="100" width="20" height="20"/>"#;
const DEAD_END: &str = r#"<object id="5" type="dead_end" x="20" y="100" width="20" height="20"/>"#;

fn gate(travel: i32) -> String {
    format!(
        r#"<object id="4" type="mover" x="100" y="100" width="20" height="20">
   <properties><property name="travel" type="int" value="{travel}"/></properties></object>"#
    )
}

/// The answer on the line with this label.
fn answer<'r>(report: &'r str, label: &str) -> &'r str {
    let found = report
        .lines()
        .find_map(|line| line.trim().strip_prefix(label));
    found
        .unwrap_or_else(|| panic!("no `{label}` in {report}"))
        .trim()
}

#[test]
fn check_finds_each_way_out_and_its_replay_plays() {
    let desk = Desk::new();
    desk.write("my room.tmx", corridor("Gated", &(gate(20) + COIN)));
    let report = desk.succeeds(&["check", "my room.tmx"]);
    assert!(answer(&report, "falls to no winding").starts_with("no: all "));
    for (label, name) in [
        ("can be finished without its coin", "finish"),
        ("can be finished with its coin", "coin"),
        ("falls to cranking flat out", "flat-out"),
    ] {
        let (said, replay) = (answer(&report, label), format!("my room.{name}.replay"));
        assert!(
            said.starts_with("yes, in ") && said.ends_with(&replay),
            "{said}"
        );
        // A room that is opened from a file starts again once it has been finished.
        desk.write(
            "longer.replay",
            [desk.read(&replay), b"400 - 0\n".to_vec()].concat(),
        );
        let frames = desk.succeeds(&[
            "replay",
            "longer.replay",
            "--room",
            "my room.tmx",
            "--frames",
        ]);
        assert!(frames.contains("\tleaving\tgated"), "{name}");
    }
    assert!(!desk.path("my room.no-winding.replay").exists());
}

#[test]
fn check_tells_a_room_with_no_way_out_from_a_search_that_gave_up() {
    let desk = Desk::new();
    desk.write("shut.tmx", corridor("Shut", &gate(4)));
    assert!(
        desk.fails(&["check", "shut.tmx"])
            .contains("\"Shut\" has no way out")
    );
    desk.write("open.tmx", corridor("Open", &gate(20)));
    let said = desk.fails(&["check", "open.tmx", "--states", "3"]);
    assert!(
        said.contains("gave up") && said.contains("--states"),
        "{said}"
    );
}

#[test]
fn check_counts_a_shortcut_as_a_way_out() {
    let desk = Desk::new();
    let starter = format!("{PACKAGE_DIR}/Source/rooms/starter.tmx");
    let report = desk.succeeds(&["check", &starter, "--states", "2000", "--replays", "."]);
    for label in [
        "falls to cranking flat out",
        "can be finished without its coin",
    ] {
        assert!(answer(&report, label).starts_with("yes"), "{report}");
    }
}

#[test]
fn check_catches_a_dead_end_that_is_not_one() {
    let desk = Desk::new();
    desk.write("room.tmx", corridor("Fibber", DEAD_END));
    let said = desk.fails(&["check", "room.tmx", "--replays", "found/here"]);
    assert!(
        said.contains("hopeless while it can still be finished"),
        "{said}"
    );
    assert!(desk.path("found/here/room.dead-end.replay").is_file());
}

#[test]
fn a_set_holds_rooms_from_any_kind_of_file_in_order() {
    let desk = Desk::new();
    desk.write("b.tmx", corridor("Bee", ""));
    desk.write("a.tmx", corridor("Ay", COIN));
    desk.succeeds(&["pack", "a.tmx", "-o", "a.wwr"]);
    let ldtk = format!("{PACKAGE_DIR}/Source/rooms/starter.ldtk");
    for _ in 0..2 {
        desk.succeeds(&[
            "pack-set", "--name", "Zoë's", "b.tmx", &ldtk, "a.wwr", "-o", "set.wwr",
        ]);
    }
    let bytes = desk.read("set.wwr");
    let set = RoomSet::read(&bytes).unwrap();
    let names: Vec<_> = set
        .rooms()
        .map(|room| Heading::read(room).unwrap().name)
        .collect();
    assert_eq!(
        (set.name, &names[..]),
        (Some("Zoe's"), &["Bee", "My Room", "Ay"][..])
    );
    assert_eq!(set.rooms().last().unwrap(), desk.read("a.wwr"));
}

#[test]
fn pack_set_names_what_is_wrong_and_writes_nothing() {
    let desk = Desk::new();
    desk.write("room.tmx", corridor("Room", ""));
    desk.write(
        "map.tmx",
        corridor("Map", "").replace("warren_room", "other"),
    );
    let fails = |name, files: &[&str]| {
        desk.fails(&[&["pack-set", "--name", name, "-o", "set.wwr"], files].concat())
    };
    assert!(fails("Set", &["room.tmx", "map.tmx"]).contains("map.tmx: it is a plain map"));
    assert!(fails("Set", &["room.tmx", "gone.tmx"]).contains("gone.tmx"));
    assert!(fails("Set", &["room.tmx"; 25]).contains("25 rooms"));
    assert!(
        fails("A name that is far too long to show", &["room.tmx"]).contains("shorten it to 24")
    );
    assert!(!desk.path("set.wwr").exists());
    desk.fails(&["pack-set", "--name", "Set", "room.tmx", "-o", "room.tmx"]);
    assert_eq!(desk.read("room.tmx"), corridor("Room", "").as_bytes());
}
