//! The same file, as other systems and other people save it.

use super::*;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn marks_line_endings_and_encodings_change_nothing() {
    let folder = Folder::new();
    for path in [
        source("starter.tmx"),
        source("starter.ldtk"),
        fixture("map-1.tmx"),
    ] {
        let text = fs::read_to_string(path).unwrap().replace("My Room", "Café");
        let marked = format!("\u{feff}{text}");
        let variants = [
            marked.clone().into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace('é', "e\u{301}").into_bytes(),
            text.chars()
                .map(|letter| u8::try_from(letter).unwrap())
                .collect(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ];
        let clean = folder.bytes(&text);
        for (index, variant) in variants.iter().enumerate() {
            assert!(
                folder.bytes(variant) == clean,
                "variant {index} of {text:.200}"
            );
        }
    }
}

#[test]
fn a_tileset_is_found_however_its_path_is_spelled() {
    let folder = Folder::new();
    let tileset = fs::read_to_string(source("warren.tsx")).unwrap();
    folder.write(
        "De\u{301}cor/Tile Sets/warren.tsx",
        format!("\u{feff}{}", tileset.replace('\n', "\r\n")),
    );
    let clean = folder.bytes(room(""));
    for path in [
        "Décor\\Tile Sets\\warren.tsx",
        "DÉCOR/tile sets/Warren.TSX",
        ".\\décor\\..\\WARREN.tsx",
    ] {
        assert_eq!(
            folder.bytes(room("").replace("warren.tsx", path)),
            clean,
            "{path}"
        );
    }
}

#[test]
fn names_in_a_room_may_have_any_case_and_accents() {
    let folder = Folder::new();
    let clean = fs::read_to_string(fixture("room-1.tmx")).unwrap();
    let mut loud = clean
        .replace("One of Each", "Oné of Each")
        .replace("\"beetle\"", "\"Béetle\"");
    for word in
        "warren_room chapter view flat earth ramp_top_left mover plate2 toward left kick_x terrain"
            .split(' ')
    {
        assert!(loud.contains(&format!("\"{word}\"")), "{word}");
        loud = loud.replace(
            &format!("\"{word}\""),
            &format!("\"{}\"", word.to_uppercase()),
        );
    }
    assert_eq!(folder.bytes(loud), folder.bytes(clean));
}
