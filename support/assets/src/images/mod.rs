//! Turns each PNG under `Source/images` into a sheet.

#[cfg(test)]
mod tests;
mod writer;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::Picture;
use crate::archive::Entries;
use writer::Writer;

/// Adds the PNGs in `folder` and below it, named `prefix/NAME`. Hidden files, and files of other
/// kinds such as an editor's own, are passed over.
pub(crate) fn add(entries: &mut Entries, folder: &Path, prefix: &str) -> Result<()> {
    let unreadable = || format!("cannot read the folder {}", folder.display());
    for entry in std::fs::read_dir(folder).with_context(unreadable)? {
        let path = entry.with_context(unreadable)?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') {
            continue;
        }
        if path.is_dir() {
            add(entries, &path, &format!("{prefix}/{name}"))?;
        } else if let Some((stem, kind)) = name.rsplit_once('.')
            && kind.eq_ignore_ascii_case("png")
        {
            let picture = Picture::read(&path)?;
            sheet(stem, &picture)
                .and_then(|(name, sheet)| entries.add(format!("{prefix}/{name}"), sheet))
                .with_context(|| format!("cannot use the picture {}", path.display()))?;
        }
    }
    Ok(())
}

/// A sheet's name and bytes.
fn sheet<'n>(stem: &'n str, picture: &Picture) -> Result<(&'n str, Vec<u8>)> {
    let (across, down) = (picture.width(), picture.height());
    let (name, (width, height)) = match stem.rsplit_once("-table-") {
        Some((name, size)) => (name, frame_size(size)?),
        None => (stem, (across, down)),
    };
    ensure!(
        across % width == 0 && down % height == 0,
        "it is {across}×{down}, which is not a whole number of {width}×{height} frames"
    );
    let row = |top| (0..across).step_by(width).map(move |left| [left, top]);
    let corners: Vec<_> = (0..down).step_by(height).flat_map(row).collect();
    Ok((name, cut(picture, [width, height], &corners)?))
}

/// The bytes of a sheet that has a frame of this size with its top left at each of `corners`.
pub(crate) fn cut(
    picture: &Picture,
    [width, height]: [usize; 2],
    corners: &[[usize; 2]],
) -> Result<Vec<u8>> {
    let frames = corners.len();
    ensure!(
        frames <= usize::from(u16::MAX),
        "it has {frames} frames, and the most is {}",
        u16::MAX
    );
    let mut sheet = Writer::default();
    for [left, top] in corners {
        sheet.add(width, height, |x, y| {
            (x < width).then(|| picture.white(left + x, top + y))?
        });
    }
    Ok(sheet.into_bytes(width, height))
}

fn frame_size(text: &str) -> Result<(usize, usize)> {
    let number = |text: &str| text.parse().ok().filter(|&number| number > 0);
    text.split_once('-')
        .and_then(|(width, height)| number(width).zip(number(height)))
        .context(
            "a table's name must end in its frames' width and height, as in coin-table-16-16.png",
        )
}
