use warren_files::{decode_text, read_text};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn windows_1252(text: &str) -> Vec<u8> {
    let byte = |letter| match letter {
        '€' => 0x80,
        '…' => 0x85,
        '’' => 0x92,
        '“' => 0x93,
        '”' => 0x94,
        '–' => 0x96,
        'œ' => 0x9c,
        _ => u8::try_from(letter).unwrap(),
    };
    text.chars().map(byte).collect()
}

#[test]
fn unicode_is_read_with_or_without_its_mark() {
    for text in ["", "plain", "Café", "うさぎ 🥕 Żółć\r\n"] {
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.into(),
            marked.clone().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ] {
            assert_eq!(decode_text(&bytes).unwrap(), text);
        }
    }
}

/// One short name in a file is the least that a detector can be given to go on.
#[test]
fn a_single_name_in_windows_1252_is_read_as_it_was_typed() {
    let names = "Café|Crème brûlée|Père Noël|Niño|¿Dónde?|São João|Größe|Tür|Äpfel|Blåbær|Ø|Città|\
                 più|Cœur|À côté|Île|Bunny’s room|“Hop”|5 €|£3|90°|1–2|Wait…|© Zoë|½ turn|3×3|é|\
                 Forêt|Señor|coração|ÉTÉ|Sjö|naïve|Þór|Höhle|Straße|« là »|Niveau n°1|µs";
    let misread = |name: &&str| {
        let files = [format!("<layer name=\"{name}\"/>"), format!("# {name}\n")];
        let read = |text: &String| decode_text(&windows_1252(text)).unwrap() == *text;
        !files.iter().all(read)
    };
    let misread: Vec<&str> = names.split('|').filter(misread).collect();
    assert_eq!(misread, [""; 0]);
}

#[test]
fn a_legacy_encoding_other_than_windows_1252_is_read_too() {
    let russian =
        b"<layer name=\"\xcf\xee\xe4\xe7\xe5\xec\xe5\xeb\xfc\xe5 \xea\xf0\xee\xeb\xe8\xea\xe0\"/>";
    assert_eq!(
        decode_text(russian).unwrap(),
        "<layer name=\"Подземелье кролика\"/>"
    );
}

#[test]
fn what_cannot_be_decoded_is_refused_with_the_cure() {
    let lone_surrogate = vec![0xff, 0xfe, 0x00, 0xd8, b'a', 0];
    for bytes in [utf16("<map/>", u16::to_le_bytes), lone_surrogate] {
        let error = decode_text(&bytes).unwrap_err().to_string();
        assert!(error.ends_with("save it as UTF-8"), "{error}");
    }
}

#[test]
fn a_file_is_read_with_plain_newlines_or_named_in_the_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.txt");
    assert!(
        read_text(&path)
            .unwrap_err()
            .to_string()
            .ends_with("notes.txt")
    );
    std::fs::write(&path, "a\r\nb\rc\n").unwrap();
    assert_eq!(read_text(&path).unwrap(), "a\nb\nc\n");
}
