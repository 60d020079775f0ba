//! Finding entries, and refusing archives that are not whole.

use warren::game::internals::*;

/// An archive in format 1 with the entries `a/1`, `a/2` and `b`, and a picture of two pixels.
fn fixture() -> Vec<u8> {
    let mut bytes = b"WWAR".to_vec();
    let index = [
        [80, 83, 83, 86],
        [86, 89, 89, 89],
        [89, 90, 90, 92],
        [92, 93, 93, 122],
    ];
    let words = [1, 4, 93].into_iter().chain(index.concat());
    bytes.extend(words.flat_map(u32::to_le_bytes));
    bytes.extend(b"a/1onea/2bhip");
    bytes.extend([2, 0, 1, 0, 1, 0]);
    bytes.extend([0, 0, 0, 0, 2, 0, 1, 0, 18, 0, 0, 0x80]);
    bytes.extend([5, 0, 0, 0, 0]);
    bytes.extend([0x80, 0, 0, 0xc0, 0, 0]);
    bytes
}

#[test]
fn entries_are_found_by_name_and_listed_by_prefix() {
    let bytes = fixture();
    let archive = Archive::new(&bytes).unwrap();
    assert_eq!(archive.get("b"), Some(&b"hi"[..]));
    assert_eq!(
        [archive.get("a"), archive.get("z"), archive.get("")],
        [None; 3]
    );
    let listed: Vec<_> = archive.under("a/").collect();
    assert_eq!(listed, [("1", &b"one"[..]), ("2", &b""[..])]);
    let picture = Sheet::load(archive, "p").unwrap().frame(0);
    assert_eq!(
        super::canvas::sketch(3, 1, |canvas| canvas.blit(picture, 0, 0)),
        [".#."]
    );
}

#[test]
fn a_missing_or_damaged_picture_is_named() {
    let bytes = fixture();
    for name in ["nothing", "a/1"] {
        let error = Sheet::load(Archive::new(&bytes).unwrap(), name).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("the picture {name} is missing or damaged")
        );
    }
}

#[test]
fn an_archive_that_is_cut_short_or_of_another_version_is_refused() {
    let mut bytes = fixture();
    for length in 0..bytes.len() {
        assert_eq!(
            Archive::new(&bytes[..length]).err(),
            Some(ArchiveError::Damaged)
        );
    }
    bytes[4] = 2;
    assert_eq!(Archive::new(&bytes).err(), Some(ArchiveError::Version(2)));
}

#[test]
fn any_damaged_byte_is_refused_or_drawn_without_a_panic() {
    let (mut frame, mut drawn) = ([0; warren::game::FRAME_BYTES], 0);
    for (at, value) in (0..fixture().len()).flat_map(|at| (0..=255).map(move |value| (at, value))) {
        let mut bytes = fixture();
        bytes[at] = value;
        if let Ok(sheet) = Archive::new(&bytes).and_then(|archive| Sheet::load(archive, "p")) {
            Canvas::new(&mut frame).blit(sheet.frame(0).mirrored(value % 2 == 0), -1, 0);
            drawn += 1;
        }
    }
    assert!(drawn > fixture().len());
}
