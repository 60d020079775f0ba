//! Turns each PNG under `Source/images` into a sheet, laid out as the game's `sheet` module says.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use warren::game::insides::{SOLID, STRIP};

use crate::Picture;
use crate::archive::Entries;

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
    let columns = across / width;
    let frames = columns * (down / height);
    ensure!(
        frames <= usize::from(u16::MAX),
        "it has {frames} frames, and the most is {}",
        u16::MAX
    );
    let (mut numbers, mut pixels) = (vec![width, height, frames], Vec::new());
    for frame in 0..frames {
        let (left, top) = (frame % columns * width, frame / columns * height);
        let white = |x: usize, y: usize| (x < width).then(|| picture.white(left + x, top + y))?;
        let opaque = opaque_part(width, height, white);
        let start = 6 + 12 * frames + pixels.len();
        let solid = write_strips(opaque, white, &mut pixels);
        let start = if solid { start | SOLID } else { start };
        numbers.extend(opaque);
        numbers.extend([start & 0xffff, start >> 16]);
    }
    let header = numbers.into_iter().flat_map(|n| (n as u16).to_le_bytes());
    Ok((name, header.chain(pixels).collect()))
}

fn frame_size(text: &str) -> Result<(usize, usize)> {
    let number = |text: &str| text.parse().ok().filter(|&number| number > 0);
    text.split_once('-')
        .and_then(|(width, height)| number(width).zip(number(height)))
        .context(
            "a table's name must end in its frames' width and height, as in coin-table-16-16.png",
        )
}

/// The left, top, width and height of the box round a frame's opaque pixels.
fn opaque_part(
    width: usize,
    height: usize,
    white: impl Fn(usize, usize) -> Option<bool>,
) -> [usize; 4] {
    let extent = |length: usize, used: &dyn Fn(usize) -> bool| {
        let first = (0..length).position(used).unwrap_or(0);
        let end = (0..length).rposition(used).map_or(0, |last| last + 1);
        (first, end - first)
    };
    let (left, across) = extent(width, &|x| (0..height).any(|y| white(x, y).is_some()));
    let (top, down) = extent(height, &|y| (0..width).any(|x| white(x, y).is_some()));
    [left, top, across, down]
}

/// Writes a frame's pixels, and returns whether it needed no masks.
fn write_strips(
    [left, top, width, height]: [usize; 4],
    white: impl Fn(usize, usize) -> Option<bool>,
    out: &mut Vec<u8>,
) -> bool {
    let solid = (top..top + height).all(|y| (left..left + width).all(|x| white(x, y).is_some()));
    for strip in (left..left + width).step_by(STRIP) {
        for y in top..top + height {
            let bits = |set: fn(Option<bool>) -> bool| {
                let row = (strip..strip + STRIP).map(|x| u32::from(set(white(x, y))));
                row.fold(0, |bits, bit| bits << 1 | bit).to_be_bytes()
            };
            out.extend(&bits(|pixel| pixel == Some(true))[1..]);
            if !solid {
                out.extend(&bits(|pixel| pixel.is_some())[1..]);
            }
        }
    }
    solid
}

#[cfg(test)]
mod tests;
