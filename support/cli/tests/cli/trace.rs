//! `warren trace`.

use std::fs;
use std::path::Path;

use warren::game::internals::PACKAGE_DIR;

use crate::Desk;

const WALL: &str = r##"{"name": "wall", "tile": 8, "map": ["..#"], "box": [0, 0, 6.5, 6], "moves": [[50, 0.25]]}"##;

fn with(more: &str) -> String {
    format!("{}, {more}}}", WALL.strip_suffix('}').unwrap())
}

fn version_2(more: &str) -> String {
    with(&format!(r#""version": 2, {more}"#))
}

#[test]
fn a_file_of_each_version_ends_where_it_expects_and_is_drawn() {
    for (version, count) in [(1, 4), (2, 18)] {
        let (desk, root) = (Desk::new(), env!("CARGO_MANIFEST_DIR"));
        let cases = format!("{root}/tests/fixtures/cases-v{version}.jsonl");
        let printed = desk.succeeds(&["trace", &cases, "--png", "."]);
        assert_eq!(printed.lines().count(), count);
        assert_eq!(fs::read_dir(desk.path(".")).unwrap().count(), count);
    }
}

#[test]
fn a_version_may_have_a_decimal_point_as_any_whole_number_may() {
    let desk = Desk::new();
    desk.write("c.jsonl", with(r#""version": 2.0, "nudge": 0.0"#));
    assert_eq!(desk.succeeds(&["trace", "c.jsonl"]), "wall\t9.5\t0.25\n");
    desk.write("c.jsonl", with(r#""version": 1.5"#));
    assert!(desk.fails(&["trace", "c.jsonl"]).contains("version 1.5"));
}

#[test]
fn prints_each_name_and_its_exact_end() {
    let desk = Desk::new();
    let tiny = WALL.replace("[[50, 0.25]]", "[[0.3, 1.52587890625e-5], [-3E-1, 0]]");
    desk.write(
        "c.jsonl",
        format!(
            "\u{feff}{WALL}\r\n\r\n{tiny}\r\n{}",
            with(r#""version": 1"#)
        ),
    );
    assert_eq!(
        desk.succeeds(&["trace", "c.jsonl"]),
        "wall\t9.5\t0.25\nwall\t0\t0.0000152587890625\nwall\t9.5\t0.25\n"
    );
}

#[test]
fn a_miss_fails_after_every_case_has_been_run_and_drawn() {
    let desk = Desk::new();
    desk.write(
        "c.jsonl",
        [
            with(r#""expect": [9.5, 0]"#),
            with(r#""expect": [9.5, 0.25]"#),
        ]
        .join("\n"),
    );
    let said = desk.fails(&["trace", "c.jsonl", "--png", "new/folder"]);
    assert!(said.contains("1 of 2 cases missed"), "{said}");
    assert!(
        said.contains("c.jsonl:1: `wall` ends at 9.5, 0.25 but expects 9.5, 0"),
        "{said}"
    );
    assert_ne!(
        desk.read("new/folder/wall.png"),
        desk.read("new/folder/wall-2.png")
    );
}

#[test]
fn an_error_names_the_file_the_line_and_the_cause() {
    let desk = Desk::new();
    for (line, cause) in [
        (WALL.replace("..#", "..x"), "`map`: row 1 has 'x'"),
        (
            WALL.replace("..#", r#"..#", ".."#),
            "row 2 is 2 long, and row 1 is 3",
        ),
        (WALL.replace("..#", r"#\."), r"the slope \ is written \\"),
        (
            WALL.replace(": 8", ": 0"),
            "`tile`: 0 is not a whole number from 1 to 256",
        ),
        (WALL.replace(": 8", ": 7.5"), "`tile`: 7.5 is not"),
        (WALL.replace("6.5", "-1"), "`box`: it is -1 by 6"),
        (WALL.replace("6.5, ", ""), "is not [x, y, width, height]"),
        (
            WALL.replace("50", "9e3"),
            "`moves`: move 1: 9e3 is beyond ±8192",
        ),
        (WALL.replace("50", "\"50\""), "\"50\" is not a number"),
        (
            WALL.replace("wall", r"a\tb"),
            "`name`: a name cannot hold a tab",
        ),
        (WALL.replace(r#""tile": 8, "#, ""), "missing field `tile`"),
        (with(r#""expects": [0, 0]"#), "unknown field `expects`"),
        (with(r#""tile": 4"#), "duplicate field `tile`"),
        (
            with(r#""corner": "slide""#),
            "is neither \"stop\" nor \"land\"",
        ),
        (
            with(r#""new": 1, "version": 3"#),
            "version 3, and only 1 and 2",
        ),
        (with(r#""nudge": 2"#), "`nudge` needs \"version\": 2"),
        (
            WALL.replace("..#", ".ab"),
            "other letters need \"version\": 2",
        ),
        (
            version_2(r#""tiles": {}"#).replace("..#", "..x"),
            "row 1 has 'x', which is not a built-in letter",
        ),
        (
            version_2(r#""tiles": ["solid"]"#),
            "`tiles`: [\"solid\"] is not an object",
        ),
        (
            version_2(r#""tiles": {"xy": "solid"}"#),
            "the key \"xy\" is not one letter",
        ),
        (
            version_2(r#""tiles": {"x": "solid", "x": "empty"}"#),
            "'x' is defined twice",
        ),
        (
            version_2(r#""tiles": {"x": 1}"#),
            "`tiles`: 'x': 1 is not the name of a shape",
        ),
        (version_2(r#""tiles": {"x": "half_botom"}"#), "half_bottom"),
        (
            version_2(r#""tiles": {"x": "slope_top_left_3_of_2"}"#),
            "no shape is named",
        ),
        (
            version_2(r#""tiles": {"x": "box_4_0_4_0"}"#),
            "leave nothing of a tile of 8 px",
        ),
        (
            version_2(r#""slopes": "slide""#),
            "`slopes`: \"slide\" is not \"ground\"",
        ),
        (
            version_2(r#""drop_through": 1"#),
            "`drop_through`: 1 is not true or false",
        ),
        (
            version_2(r#""nudge": 256"#),
            "`nudge`: 256 is not a whole number from 0 to 255",
        ),
        (
            version_2(r#""nudge": 1, "nudge_sides": ["up"]"#),
            "`nudge_sides`: \"up\" is not \"left\"",
        ),
        (
            version_2(r#""nudge_sides": ["top"]"#),
            "does nothing without `nudge`",
        ),
        (WALL[..30].into(), "all on one line"),
        ("[1, 2]".into(), "a case is a JSON object"),
    ] {
        desk.write("c.jsonl", format!("{WALL}\n\n{line}\n"));
        let said = desk.fails(&["trace", "c.jsonl"]);
        assert!(
            said.starts_with("error: c.jsonl:3: ") && said.contains(cause),
            "{said}"
        );
    }
    desk.write("c.jsonl", "\n");
    assert!(
        desk.fails(&["trace", "c.jsonl"])
            .contains("c.jsonl has no cases")
    );
    assert!(
        desk.fails(&["trace", "none.jsonl"])
            .contains("cannot read none.jsonl")
    );
}

#[test]
fn extreme_cases_are_drawn_and_any_name_stays_in_the_folder() {
    let desk = Desk::new();
    let cases = [
        r#"{"name": "../up/Über", "tile": 1, "map": [], "box": [-16384, 16000, 40, 40], "moves": [[8192, -8000]]}"#,
        r##"{"name": "", "tile": 256, "map": ["#"], "box": [300, 0, 0.0001, 1024], "moves": []}"##,
    ];
    desk.write("c.jsonl", cases.join("\n"));
    desk.succeeds(&["trace", "c.jsonl", "--png", "out"]);
    for name in ["out/up-über.png", "out/case.png"] {
        assert!(desk.read(name).starts_with(b"\x89PNG"));
    }
}

#[test]
fn the_cores_own_cases_all_end_where_they_expect() {
    let cases = Path::new(PACKAGE_DIR).join("tests/cases.jsonl");
    let printed = Desk::new().succeeds(&["trace", cases.to_str().unwrap()]);
    assert_eq!(
        printed.lines().count(),
        fs::read_to_string(cases).unwrap().lines().count()
    );
    assert!(printed.contains("small body does not tunnel\t25.5\t17\n"));
}

fn pixels(path: &Path) -> Vec<u8> {
    let file = std::io::Cursor::new(fs::read(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn the_guides_pictures_are_what_its_cases_give() {
    let (desk, guide) = (Desk::new(), Path::new(PACKAGE_DIR).join("docs/sweep"));
    let cases = guide.join("cases.jsonl");
    let printed = desk.succeeds(&["trace", cases.to_str().unwrap(), "--png", "."]);
    let drawn: Vec<_> = fs::read_dir(desk.path("."))
        .unwrap()
        .map(Result::unwrap)
        .collect();
    assert_eq!(drawn.len(), printed.lines().count());
    for picture in drawn {
        let name = picture.file_name();
        assert!(
            pixels(&picture.path()) == pixels(&guide.join(&name)),
            "{name:?} is out of date: run `warren trace docs/sweep/cases.jsonl --png docs/sweep`"
        );
    }
}
