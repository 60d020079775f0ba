use std::fs;

use warren_files::{replace_file, replace_file_with};

#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    replace_file(&path, b"old").unwrap();
    let failed = replace_file_with(&path, |file| {
        file.write_all(&[0; 100_000])?;
        anyhow::bail!("the disk is full")
    });
    assert!(format!("{:#}", failed.unwrap_err()).ends_with("file: the disk is full"));
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_killed_writers_draft_is_removed_and_a_living_writers_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(folder.path().join(".warren-draft-killed"), "half").unwrap();
    replace_file_with(&path, |file| {
        file.write_all(b"slower")?;
        file.flush()?;
        replace_file(&path, b"quicker")
    })
    .unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"slower");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_link_to_a_file_that_is_not_there_yet_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let [link, real, ring] = ["link", "real", "ring"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("real", &link).unwrap();
    replace_file(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(real).unwrap(), b"new");

    std::os::unix::fs::symlink("ring", &ring).unwrap();
    let error = replace_file(&ring, b"new").unwrap_err();
    assert!(format!("{error:#}").contains("leads back to itself"));
}
