//! Files that would take too much memory are refused before they do.

use super::*;

#[test]
fn a_file_over_64_mb_is_not_read() {
    let folder = Folder::new();
    let path = folder.write("huge.tsx", "");
    fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    assert!(format!("{:#}", pack(&path).unwrap_err()).contains("over 64 MB"));
    folder.refuses(
        tmx(1, 1, r#"<tileset firstgid="1" source="huge.tsx"/>"#),
        &["huge.tsx", "over 64 MB"],
    );
}

#[test]
fn a_map_may_reach_the_edge_of_the_cores_range_and_no_further() {
    let folder = Folder::new();
    let row = |columns| {
        tmx(
            columns,
            1,
            &(TILESET.to_owned() + &csv_layer("a", &vec![1; columns as usize])),
        )
    };
    assert_eq!(folder.map(row(2048)).layer("a").unwrap().columns, 2048);
    folder.refuses(row(2049), &["layer \"a\"", "(16392, 8)", "only 16384 px"]);
    folder.refuses(
        tmx(u32::MAX, u32::MAX, &csv_layer("a", &[])),
        &["only 16384 px"],
    );
    let far = r#"<layer name="a"><data encoding="csv"><chunk x="-2000000000" y="0" width="1" height="1">1</chunk></data></layer>"#;
    folder.refuses(tmx(1, 1, far), &["chunk at", "only 16384 px"]);
    folder.refuses(
        tmx(1, 1, r#"<objectgroup><object x="1e9"/></objectgroup>"#),
        &["only 16384 px"],
    );
}

#[test]
fn tiny_tiles_cannot_buy_a_huge_grid() {
    let map = tmx(16_000, 16_000, &csv_layer("a", &[])).replace("=\"8\"", "=\"1\"");
    Folder::new().refuses(map, &["more than 16777216 cells"]);
}

#[test]
fn decompression_stops_at_the_layers_size() {
    for compression in ["gzip", "zlib", "zstd"] {
        let data = tiled::encoded(&vec![0; 1 << 20], compression);
        let layer = format!(
            r#"<layer name="a"><data encoding="base64" compression="{compression}">{data}</data></layer>"#
        );
        Folder::new().refuses(tmx(2, 2, &layer), &["layer \"a\"", "more than the 4 cells"]);
    }
}

#[test]
fn deep_nesting_is_refused() {
    let folder = Folder::new();
    folder.refuses(
        tmx(1, 1, &"<group>".repeat(100_000)),
        &["nested more than 100 deep"],
    );
    folder.refuses(
        "{\"layers\":[".repeat(100_000),
        &["nested more than 100 deep"],
    );
    let deep = "<group name=\"g\">".repeat(90) + &csv_layer("a", &[0]) + &"</group>".repeat(90);
    assert_eq!(
        folder.project(tmx(1, 1, &deep)).summary()[0].layer.len(),
        181
    );
}

#[test]
fn a_huge_name_is_refused() {
    let layer = csv_layer(&"a".repeat((1 << 20) + 1), &[0]);
    Folder::new().refuses(tmx(1, 1, &layer), &["line 1", "over 1 MB"]);
}

#[test]
fn entities_are_not_expanded() {
    let text =
        r#"<!DOCTYPE map [<!ENTITY a "aaaa">]>"#.to_owned() + &tmx(1, 1, r#"<layer name="&a;"/>"#);
    Folder::new().refuses(text, &["XML is broken"]);
}

#[test]
fn a_template_cannot_multiply_without_bound() {
    let folder = Folder::new();
    let words = "a".repeat(1 << 20);
    folder.write("t.tx", format!(r#"<template><object><properties><property name="a" value="{words}"/></properties></object></template>"#));
    let objects = r#"<object template="t.tx"/>"#.repeat(1000);
    folder.refuses(
        tmx(1, 1, &format!("<objectgroup>{objects}</objectgroup>")),
        &["too much in it"],
    );
}
