//! `Save`, on a disk that fails.

use warren::platform::{Save, SaveError};

use crate::disk::Disk;

fn load(disk: &Disk) -> Result<Option<Vec<u8>>, SaveError> {
    let mut save: Save = Save::DEFAULT;
    save.load(&mut disk.clone()).map(|data| data.map(Vec::from))
}

fn store(disk: &mut Disk, data: &[u8]) -> Result<(), SaveError> {
    let mut save: Save = Save::DEFAULT;
    save.store(disk, data)
}

#[test]
fn a_power_cut_at_any_moment_leaves_the_old_save_or_the_new() {
    let mut disk = Disk::default();
    assert_eq!(load(&disk), Ok(None));
    store(&mut disk, b"first").unwrap();
    let mut old = &b"first"[..];
    for new in [&b"second, longer"[..], b"", b"fourth"] {
        for power in 0.. {
            let mut cut = disk.clone();
            cut.power = Some(power);
            let stored = store(&mut cut, new);
            cut.power = None;
            let found = load(&cut).unwrap().unwrap();
            assert!(
                found == new || (found == old && stored.is_err()),
                "cut after {power}"
            );
            // A second cut, in the next write, must not lose the file that survived the first.
            cut.power = Some(8);
            store(&mut cut, b"never finished").unwrap_err();
            cut.power = None;
            assert_eq!(load(&cut), Ok(Some(found)));
            if stored.is_ok() {
                break;
            }
        }
        store(&mut disk, new).unwrap();
        old = new;
    }
}

#[test]
fn any_damaged_byte_falls_back_to_the_save_before() {
    let mut disk = Disk::default();
    store(&mut disk, b"old").unwrap();
    store(&mut disk, b"new").unwrap();
    for at in 0..disk.files["save-b.bin"].len() {
        let mut damaged = disk.clone();
        damaged.files.get_mut("save-b.bin").unwrap()[at] ^= 0x40;
        assert_eq!(load(&damaged), Ok(Some(b"old".into())), "byte {at}");
        damaged.files.remove("save-a.bin");
        assert_eq!(load(&damaged), Err(SaveError::Damaged));
    }
}

#[test]
fn a_save_that_could_not_be_loaded_is_not_written_over() {
    let mut disk = Disk::default();
    store(&mut disk, &[7; 100]).unwrap();
    let before = disk.files.clone();

    let mut small = Save::<32>::DEFAULT;
    assert_eq!(small.load(&mut disk), Err(SaveError::TooLarge));
    assert_eq!(small.store(&mut disk, b"x"), Err(SaveError::TooLarge));
    assert_eq!(store(&mut disk, &[0; 1009]), Err(SaveError::TooLarge));

    let mut save: Save = Save::DEFAULT;
    disk.unreadable.insert("save-a.bin".into());
    assert_eq!(save.load(&mut disk), Err(SaveError::Storage));
    disk.unreadable.clear();
    assert_eq!(save.store(&mut disk, b"x"), Err(SaveError::Storage));
    assert_eq!(disk.files, before);

    disk.files.get_mut("save-a.bin").unwrap()[3] = b'2';
    assert_eq!(store(&mut disk, b"x"), Err(SaveError::Newer));
}

#[test]
fn version_1_opens_and_its_serial_number_wraps() {
    let mut disk = Disk::default();
    disk.files.insert(
        "save-b.bin".into(),
        b"WSV1\xa7\x66\x7d\x2b\xff\xff\xff\xff\x02\0\0\0hi".into(),
    );
    assert_eq!(load(&disk), Ok(Some(b"hi".into())));
    store(&mut disk, b"later").unwrap();
    assert_eq!(load(&disk), Ok(Some(b"later".into())));
}
