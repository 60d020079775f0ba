//! A folder's files held in memory: reading them, zipping them, and replacing a folder with them so
//! that an interruption leaves the old folder or the new one.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

/// The file in `target` that a build keeps locked while it runs.
pub(crate) const BUILD_LOCK: &str = "pdx.lock";

/// Each file's bytes, by its path with `/` between folders.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Waits for any other build in `target`, and keeps later ones waiting until the result is dropped.
pub(crate) fn lock_for_build(target: &Path) -> Result<File> {
    let lock = fs::create_dir_all(target).and_then(|()| File::create(target.join(BUILD_LOCK)));
    let lock = lock.with_context(|| format!("cannot write in {}", target.display()))?;
    lock.lock().context("cannot wait for another build")?;
    Ok(lock)
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a file, and waits until the disk has it.
pub(crate) fn write_through(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

pub(crate) fn remove_folder(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot remove {}", folder.display())),
    }
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to)
        .with_context(|| format!("cannot move {} to {}", from.display(), to.display()))
}

/// Reads every file below `folder`, except hidden ones such as `.DS_Store`.
pub fn read_folder(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    let context = || format!("cannot read {}", folder.display());
    for entry in fs::read_dir(folder).with_context(context)? {
        let entry = entry.with_context(context)?;
        let (path, name) = (entry.path(), entry.file_name().display().to_string());
        if name.starts_with('.') {
            continue;
        }
        if path.is_dir() {
            let below = read_folder(&path)?.into_iter();
            files.extend(below.map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        } else {
            files.insert(name, read(&path)?);
        }
    }
    Ok(files)
}

/// Makes `folder` hold `files` and nothing else, each written by `write`. The caller must hold a
/// lock that keeps other writers away.
///
/// The files are written to `staging.new`, which then changes places with `folder`. Where the
/// file system cannot do that in one step, the old folder waits at `staging.old` between two
/// renames, and [`restore_folder`] puts it back if they are interrupted.
pub(crate) fn replace_folder(
    folder: &Path,
    staging: &Path,
    files: &Files,
    mut write: impl FnMut(&Path, &[u8]) -> io::Result<()>,
) -> Result<()> {
    restore_folder(folder, staging)?;
    let [new, old] = ["new", "old"].map(|end| staging.with_added_extension(end));
    remove_folder(&old)?;
    remove_folder(&new)?;

    for (name, bytes) in files {
        let path = new.join(name);
        let parent = fs::create_dir_all(path.parent().unwrap_or(&new));
        if let Err(error) = parent.and_then(|()| write(&path, bytes)) {
            // The first error is the one to report, and the next call tries this again.
            _ = remove_folder(&new);
            return Err(error).with_context(|| format!("cannot write {}", path.display()));
        }
    }

    if !folder.exists() {
        return rename(&new, folder);
    }
    if exchange(&new, folder).is_err() {
        rename(folder, &old)?;
        rename(&new, folder).inspect_err(|_| _ = rename(&old, folder))?;
        // `staging.old` must always be whole, so it is deleted under the other name.
        rename(&old, &new)?;
    }
    remove_folder(&new)
}

/// Puts `folder` back if [`replace_folder`] was interrupted while it was moved aside.
pub(crate) fn restore_folder(folder: &Path, staging: &Path) -> Result<()> {
    let old = staging.with_added_extension("old");
    if old.exists() && !folder.exists() {
        rename(&old, folder)?;
    }
    Ok(())
}

/// Swaps two folders in one step.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};

    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A zip of `files`, inside a folder called `top` unless that is empty. It holds
/// no dates and nothing of this computer.
pub(crate) fn zip(top: &str, files: &Files) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut folders = Vec::new();
    for (name, bytes) in files {
        let path = match top {
            "" => name.clone(),
            _ => format!("{top}/{name}"),
        };
        for (end, _) in path.match_indices('/') {
            let folder = path[..=end].to_owned();
            if !folders.contains(&folder) {
                zip.add_directory(&folder, options.unix_permissions(0o755))?;
                folders.push(folder);
            }
        }
        zip.start_file(path, options.unix_permissions(0o644))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub(crate) fn zlib(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub fn files(list: &[(&str, &str)]) -> Files {
        let owned = |&(name, text): &(&str, &str)| (name.to_owned(), text.into());
        list.iter().map(owned).collect()
    }

    #[test]
    fn a_folder_is_replaced_whole_or_not_at_all() {
        let top = tempfile::tempdir().unwrap();
        let folder = top.path().join("game");
        let first = files(&[("a", "1"), ("gone/b", "2")]);
        let second = files(&[("a", "3"), ("c", "4")]);
        replace_folder(&folder, &folder, &first, write_through).unwrap();

        let fail_at_c = |path: &Path, bytes: &[u8]| match path.ends_with("c") {
            true => Err(io::Error::other("unplugged")),
            false => fs::write(path, bytes),
        };
        replace_folder(&folder, &folder, &second, fail_at_c).unwrap_err();
        assert_eq!(read_folder(&folder).unwrap(), first);

        // As if cut short between the two moves.
        fs::rename(&folder, top.path().join("game.old")).unwrap();
        replace_folder(&folder, &folder, &second, fail_at_c).unwrap_err();
        assert_eq!(read_folder(&folder).unwrap(), first);

        replace_folder(&folder, &folder, &second, write_through).unwrap();
        assert_eq!(read_folder(&folder).unwrap(), second);
        assert_eq!(fs::read_dir(top.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_zip_holds_one_folder_and_no_dates() {
        let bytes = zip("G.pdx", &files(&[("s/b", "2"), ("a", "1"), ("s/c", "3")])).unwrap();
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        let mut listed = Vec::new();
        for index in 0..archive.len() {
            let mut entry = archive.by_index(index).unwrap();
            assert_eq!(entry.last_modified(), Some(DateTime::DEFAULT));
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            listed.push(name + &io::read_to_string(&mut entry).unwrap());
        }
        assert_eq!(
            listed,
            ["G.pdx/", "G.pdx/a1", "G.pdx/s/", "G.pdx/s/b2", "G.pdx/s/c3"]
        );
    }
}
