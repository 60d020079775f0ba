//! Writes the files that commands make, so that a failure leaves what was there before.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Replaces the file at `path` with `bytes`, wholly or not at all.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| Ok(file.write_all(bytes)?))
}

/// Replaces the file at `path` with what `fill` writes, wholly or not at all.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
) -> Result<()> {
    replace(path, fill).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    let fill = |file: &File| {
        let mut buffered = BufWriter::new(file);
        fill(&mut buffered)?;
        anyhow::Ok(buffered.flush()?)
    };
    let old = fs::metadata(path).ok();
    if let Some(old) = old.as_ref().filter(|old| !old.is_file()) {
        ensure!(!old.is_dir(), "it is a folder");
        // A pipe or a device is written to, never replaced.
        return fill(&File::options().write(true).open(path)?);
    }
    // A link stays a link: the file that it names is the one replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    let folder = folder.unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    // Made as any new file is, rather than private as temporary files usually are.
    let draft = tempfile::Builder::new()
        .prefix(".warren-")
        .make_in(folder, |draft| File::create_new(draft))?;
    fill(draft.as_file())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// Refuses to write `output` over the `input` that it is made from.
pub fn check_apart(input: &Path, output: &Path) -> Result<()> {
    let same = matches!((input.canonicalize(), output.canonicalize()), (Ok(a), Ok(b)) if a == b);
    ensure!(
        !same,
        "{} is the file being read: name another to write",
        output.display()
    );
    Ok(())
}
